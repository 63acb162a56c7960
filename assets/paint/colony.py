"""The sheets of the isometric colony."""

from collections.abc import Sequence
from pathlib import Path

import colony_buildings
import colony_land
import colony_people
import colony_props
from canvas import Canvas


def _sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    width, height = rows[0][0].width, rows[0][0].height
    sheet = Canvas(width * len(rows[0]), height * len(rows))
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            sheet.paste(tile, column * width, row * height)
    return sheet


def write(folder: Path) -> None:
    sheets = {
        "ground": [colony_land.with_rims(row) for row in colony_land.ground()],
        "cliffs": [colony_land.with_rims(row) for row in colony_land.cliffs()],
        "props": [colony_props.props()],
        "buildings": [colony_buildings.buildings()],
        "settlers": colony_people.settlers(),
    }
    for name, rows in sheets.items():
        _sheet(rows).save(folder / f"{name}.png")

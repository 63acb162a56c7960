"""The sheets of the isometric colony."""

from pathlib import Path

import colony_buildings
import colony_land
import colony_people
import colony_props
from canvas import sheet


def write(folder: Path) -> None:
    sheets = {
        "ground": [colony_land.with_rims(row) for row in colony_land.ground()],
        "cliffs": [colony_land.with_rims(row) for row in colony_land.cliffs()],
        "props": [colony_props.props()],
        "buildings": [colony_buildings.buildings()],
        "settlers": colony_people.settlers(),
    }
    for name, rows in sheets.items():
        sheet(rows).save(folder / f"{name}.png")

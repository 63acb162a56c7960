"""Overlays for the island's glass, lit from within."""

from pathlib import Path

import cottage
import props
import roof
from canvas import Canvas
from palette import GOLD, RED, WATER, WHITE, Color
from shapes import Mask, box, ellipse
from tiled import Tileset

# The top left corner of each window's glass, from that of the cottage.
WALL_WINDOWS = ((27, 91), (106, 91))
SKYLIGHTS = ((28, 57), (106, 57))
GABLE = (72, 76)


def _painted(picture: Canvas, area: Mask, colors: list[Color]) -> Mask:
    return {point for point in area if picture.get(*point) in colors}


def _glow(canvas: Canvas, glass: Mask, x: float, y: float, radius: float) -> None:
    canvas.fill(glass, RED[4])
    for scale, color in ((1.25, GOLD[2]), (0.85, GOLD[3]), (0.4, WHITE)):
        canvas.fill(glass & ellipse(x, y, radius * scale, radius * scale * 0.9), color)


def windows() -> Canvas:
    """The panes that show while the roof is on, in a picture of the cottage's size."""
    house = cottage.picture(0)
    house.paste(roof.tiles(), 0, 0)
    house.paste(roof.trim(), 0, 0)
    canvas = Canvas(house.width, house.height)
    for x, y in WALL_WINDOWS + SKYLIGHTS:
        _glow(canvas, _painted(house, box(x, y, 11, 9), WATER), x + 5.5, y + 5.5, 5.5)
    _glow(canvas, _painted(house, ellipse(*GABLE, 5, 5), GOLD), *GABLE, 4.5)
    return canvas


def lantern_glass() -> Canvas:
    """The street lamp's glass, where it is in the lamp's tile."""
    tiles = Tileset("lamp", (32, 40))
    tiles.add_prop(props.drawn(props.LAMP))
    lamp = tiles.pictures[0]
    glass = _painted(lamp, lamp.mask(), [*GOLD, WHITE])
    x, y = (sum(point[axis] + 0.5 for point in glass) / len(glass) for axis in (0, 1))
    canvas = Canvas(lamp.width, lamp.height)
    canvas.fill(glass, GOLD[2])
    canvas.fill(glass & ellipse(x, y, 3, 2.8), GOLD[3])
    canvas.fill(glass & ellipse(x, y, 1.7, 1.9), WHITE)
    return canvas


def write(folder: Path) -> None:
    windows().save(folder / "windows.png")
    lantern_glass().save(folder / "lantern-glass.png")

"""The light that the island's glass gives off, for its tilesets' emission maps."""

from canvas import Canvas
from palette import GOLD, RED, WATER, WHITE, Color
from shapes import Mask, Point, box, ellipse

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


def _panes(picture: Canvas, corners: tuple[Point, ...]) -> Canvas:
    canvas = Canvas(picture.width, picture.height)
    for x, y in corners:
        _glow(canvas, _painted(picture, box(x, y, 11, 9), WATER), x + 5.5, y + 5.5, 5.5)
    return canvas


def wall_windows(cottage: Canvas) -> Canvas:
    """The lit panes of a picture of the cottage with no roof."""
    return _panes(cottage, WALL_WINDOWS)


def roof_windows(trim: Canvas) -> Canvas:
    """The lit panes of a picture of the roof's trim."""
    canvas = _panes(trim, SKYLIGHTS)
    _glow(canvas, _painted(trim, ellipse(*GABLE, 5, 5), GOLD), *GABLE, 4.5)
    return canvas


def lantern_glass(lamp: Canvas) -> Canvas:
    """The lit glass of the street lamp's tile."""
    glass = _painted(lamp, lamp.mask(), [*GOLD, WHITE])
    x, y = (sum(point[axis] + 0.5 for point in glass) / len(glass) for axis in (0, 1))
    canvas = Canvas(lamp.width, lamp.height)
    canvas.fill(glass, GOLD[2])
    canvas.fill(glass & ellipse(x, y, 3, 2.8), GOLD[3])
    canvas.fill(glass & ellipse(x, y, 1.7, 1.9), WHITE)
    return canvas

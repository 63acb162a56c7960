"""A picture painted together with its normal map."""

from __future__ import annotations

import math
from collections.abc import Iterable

from canvas import Canvas
from palette import Color
from shapes import Mask, Point, box, grow

Tilt = tuple[float, float]
"""How far a unit normal points right and up."""

FLAT: Tilt = (0, 0)
FRONT: Tilt = (0, -0.25)
"""An upright face leans to the floor before it, where its light comes from."""

# Tilts are rounded to this many steps each way, so that a sheet fits an indexed PNG.
STEPS = 8
STEEPEST = 0.9


def _encoded(tilt: Tilt) -> Color:
    scale = STEPS / max(1, math.hypot(*tilt) / STEEPEST)
    x, y = (round(part * scale) / STEPS for part in tilt)
    z = math.sqrt(1 - x * x - y * y)
    return (round(128 + x * 127), round(128 + y * 127), round(128 + z * 127), 255)


def _outward(mask: Mask, x: int, y: int, reach: int) -> Tilt:
    """The way out of `mask` in `reach` pixels, as a unit vector or zero."""
    right = ((x + reach, y) not in mask) - ((x - reach, y) not in mask)
    up = ((x, y - reach) not in mask) - ((x, y + reach) not in mask)
    length = math.hypot(right, up) or 1
    return (right / length, up / length)


class Relief:
    """Unshaded colours, and the way that each pixel faces."""

    def __init__(self, width: int, height: int) -> None:
        self.colors = Canvas(width, height)
        self.tilts: dict[Point, Tilt] = {}

    def face(self, points: Iterable[Point], color: Color, tilt: Tilt = FLAT) -> None:
        for point in points:
            self.colors.put(*point, color)
            self.tilts[point] = tilt

    def stain(self, points: Iterable[Point], color: Color) -> None:
        """Recolours what is already painted, and keeps its shape."""
        self.colors.fill(set(points) & self.colors.mask(), color)

    def lean(self, points: Iterable[Point], right: float, up: float) -> None:
        for point in points:
            x, y = self.tilts.get(point, FLAT)
            self.tilts[point] = (x + right, y + up)

    def bevel(self, mask: Mask, *slopes: float) -> None:
        """Slopes each ring of `mask` outwards, from the edge in. Negative slopes make a pit."""
        for x, y in mask:
            for reach, slope in enumerate(slopes, 1):
                right, up = _outward(mask, x, y, reach)
                if right or up:
                    self.lean([(x, y)], right * slope, up * slope)
                    break

    def block(self, mask: Mask, color: Color, tilt: Tilt = FLAT) -> None:
        self.face(mask, color, tilt)
        self.bevel(mask, 0.6)

    def turned(self, mask: Mask, color: Color, up: float = FRONT[1]) -> None:
        """A shape that is round about an upright axis."""
        for y in {y for _, y in mask}:
            row = [i for i, j in mask if j == y]
            middle, radius = (min(row) + max(row)) / 2, (max(row) - min(row) + 1) / 2
            for x in row:
                self.face([(x, y)], color, ((x - middle) / radius * math.sqrt(1 - up * up), up))

    def groove(self, points: Mask, color: Color) -> None:
        """A cut whose banks slope into it."""
        banks = grow(points) - points
        for x, y in banks:
            right = ((x + 1, y) in points) - ((x - 1, y) in points)
            up = ((x, y - 1) in points) - ((x, y + 1) in points)
            self.lean([(x, y)], right * 0.45, up * 0.45)
        self.face(points, color)

    def outline(self, color: Color) -> Relief:
        painted = self.colors.mask()
        edge = grow(painted) - painted
        self.face(edge, color)
        for x, y in edge:
            right, up = _outward(painted, x, y, 1)
            self.lean([(x, y)], right * 0.7, up * 0.7)
        return self

    def normals(self) -> Canvas:
        """Red is right and green is up. It is opaque, and flat where there is no paint."""
        size = (self.colors.width, self.colors.height)
        canvas = Canvas(*size, _encoded(FLAT))
        for point in self.colors.mask():
            canvas.put(*point, _encoded(self.tilts.get(point, FLAT)))
        return canvas


def rounded(x: int, y: int, width: int, height: int) -> Mask:
    """A box without its corner pixels."""
    return box(x + 1, y, width - 2, height) | box(x, y + 1, width, height - 2)


def marks(art: str, chars: str, x: int = 0, y: int = 0) -> Mask:
    """Where `chars` are in `art`, which has a row a word and its top left corner at (x, y)."""
    rows = enumerate(art.split())
    return {(x + i, y + j) for j, row in rows for i, char in enumerate(row) if char in chars}

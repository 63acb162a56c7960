"""Sets of pixels or cells, and smooth noise to shape them with."""

import math
from collections.abc import Sequence
from random import Random

from PIL import Image, ImageDraw

Point = tuple[int, int]
Mask = set[Point]

CELL = 16


def box(x: int, y: int, width: int, height: int) -> Mask:
    return {(x + i, y + j) for j in range(height) for i in range(width)}


def ellipse(cx: float, cy: float, rx: float, ry: float) -> Mask:
    bounds = box(int(cx - rx) - 1, int(cy - ry) - 1, int(2 * rx) + 3, int(2 * ry) + 3)
    return {(x, y) for x, y in bounds if math.hypot((x + 0.5 - cx) / rx, (y + 0.5 - cy) / ry) <= 1}


def polygon(corners: Sequence[Point]) -> Mask:
    """The filled polygon, its border included."""
    left, top = min(x for x, _ in corners), min(y for _, y in corners)
    moved = [(x - left, y - top) for x, y in corners]
    image = Image.new("L", (max(x for x, _ in moved) + 1, max(y for _, y in moved) + 1))
    ImageDraw.Draw(image).polygon(moved, fill=1)
    width = image.width
    return {(left + i % width, top + i // width) for i, on in enumerate(image.tobytes()) if on}


def line(x0: int, y0: int, x1: int, y1: int) -> Mask:
    steps = max(abs(x1 - x0), abs(y1 - y0), 1)
    return {
        (math.floor(x0 + (x1 - x0) * i / steps + 0.5), math.floor(y0 + (y1 - y0) * i / steps + 0.5))
        for i in range(steps + 1)
    }


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    return {(x + dx, y + dy) for x, y in mask}


def rim(mask: Mask, dx: int, dy: int) -> Mask:
    """The part of `mask` from which a step of (dx, dy) leaves it."""
    return {(x, y) for x, y in mask if (x + dx, y + dy) not in mask}


def border(mask: Mask) -> Mask:
    return rim(mask, 1, 0) | rim(mask, -1, 0) | rim(mask, 0, 1) | rim(mask, 0, -1)


def grow(mask: Mask) -> Mask:
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


class Noise:
    """Value noise in 0..1 that repeats every `width` by `height` pixels."""

    def __init__(self, seed: int, width: int, height: int, columns: int, rows: int) -> None:
        rng = Random(seed)
        self.step = (width / columns, height / rows)
        self.knots = [[rng.random() for _ in range(columns)] for _ in range(rows)]

    def at(self, x: float, y: float = 0) -> float:
        column, u = divmod(x / self.step[0], 1)
        row, v = divmod(y / self.step[1], 1)
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        total = 0.0
        for j, weight in ((0, 1 - v), (1, v)):
            knots = self.knots[(int(row) + j) % len(self.knots)]
            left, right = knots[int(column) % len(knots)], knots[(int(column) + 1) % len(knots)]
            total += weight * (left + (right - left) * u)
        return total

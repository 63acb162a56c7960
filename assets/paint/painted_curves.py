"""Curves and outlines. A point is a complex number, x + yj, with y down."""

import cmath
import math
from collections.abc import Sequence

import numpy as np

Points = list[complex]


def heading(degrees: float) -> complex:
    """The unit vector this far clockwise from right. Up is -90."""
    return cmath.rect(1, math.radians(degrees))


def spline(knots: Sequence[complex], steps: int = 10) -> Points:
    """A Catmull-Rom curve. A knot given twice is a corner."""
    padded = [knots[0], *knots, knots[-1]]
    points = []
    for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:]):
        if b == c:
            continue
        for t in (index / steps for index in range(steps)):
            cubic = 2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)
            points.append(b + t / 2 * (c - a + t * cubic))
    return [*points, knots[-1]]


def curve(knots: str, steps: int = 10) -> Points:
    """The spline through knots written as `x,y x,y`. A `!` after one makes it a corner."""
    points: Points = []
    for knot in knots.split():
        x, y = knot.rstrip("!").split(",")
        points += [complex(float(x), float(y))] * (1 + knot.count("!"))
    return spline(points, steps)


def arc(start: complex, degrees: float, length: float, turn: float, steps: int = 10) -> Points:
    """A stem that sets out towards `degrees` and turns by `turn`, mostly near its tip."""
    points = [start]
    for index in range(steps):
        bend = turn * ((index + 0.5) / steps) ** 1.5
        points.append(points[-1] + heading(degrees + bend) * length / steps)
    return points


def tangents(path: Points) -> Points:
    spans = [after - before for before, after in zip([path[0], *path], [*path[1:], path[-1]])]
    return [span / (abs(span) or 1) for span in spans]


def spread(values: Sequence[float], count: int) -> list[float]:
    """`values`, interpolated to `count` evenly spaced samples."""
    places = np.linspace(0, len(values) - 1, count)
    return [float(value) for value in np.interp(places, range(len(values)), values)]


def ribbon(path: Points, radii: Sequence[float]) -> Points:
    """The outline of a stroke whose half width passes through `radii`."""
    sides = [way * 1j * radius for way, radius in zip(tangents(path), spread(radii, len(path)))]
    left = [point + side for point, side in zip(path, sides)]
    right = [point - side for point, side in zip(path, sides)]
    return left + right[::-1]


_LEAF = curve("0,0! .2,.75 .5,.95 .8,.5 1,0! .75,-.6 .45,-1 .15,-.65 0,0!", 2)


def leaf(stalk: complex, degrees: float, length: float, radius: float) -> Points:
    way = heading(degrees)
    return [stalk + way * complex(point.real * length, point.imag * radius) for point in _LEAF]


def oval(middle: complex, across: float, down: float) -> Points:
    ways = (heading(degrees) for degrees in range(0, 360, 15))
    return [middle + complex(way.real * across, way.imag * down) for way in ways]

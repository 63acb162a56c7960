"""Leaves, grass, ferns and vines. A `tone` is a place on a ramp, from shadow to light."""

import math
from random import Random

from painted_curves import Points, arc, heading, leaf, oval, ribbon, spline, tangents
from painted_fields import Ramp
from painted_picture import Sketch


class Plants:
    def __init__(self, sketch: Sketch, ramp: Ramp, random: Random) -> None:
        self.sketch = sketch
        self.random = random
        self.colors = ramp([index / 31 for index in range(32)])

    def fill(self, outline: Points, tone: float) -> None:
        self.sketch.fill(outline, self.colors[min(31, max(0, round(tone * 31)))])

    def clump(self, middle: complex, radius: float, size: float, tone: float, light: float) -> None:
        """A low dome of leaves of length `size`, brighter by `light` at its upper right."""
        random = self.random
        self.fill(oval(middle, radius * 0.85, radius * 0.36), tone)
        spots = [
            heading(random.uniform(0, 360)) * math.sqrt(random.random())
            for _ in range(int(11 * (radius / size) ** 2) + 6)
        ]
        for spot in sorted(spots, key=lambda spot: -spot.imag):
            lit = max(0, 0.3 + spot.real * 0.3 - spot.imag * 0.65 + random.gauss(0, 0.07))
            down = spot.imag * (0.6 if spot.imag < 0 else 0.36)
            angle = 90 - spot.real * 75 + random.gauss(0, 24)
            length = size * random.uniform(0.7, 1.3)
            stalk = middle + complex(spot.real, down) * radius - heading(angle) * length * 0.3
            self.fill(leaf(stalk, angle, length, length * 0.25), tone + light * round(lit**2 * 5) / 5)

    def crown(self, middle: complex, radius: float, size: float, tone: float, light: float) -> None:
        """A wide heap of clumps."""
        random = self.random
        spots = [heading(index * 137.5) * math.sqrt(index / 12) for index in range(13)]
        for spot in sorted(spots, key=lambda spot: -spot.imag + random.gauss(0, 0.3)):
            down = spot.imag * (0.42 if spot.imag < 0 else 0.2) + random.gauss(0, 0.04)
            place = middle + complex(spot.real * 0.85 + random.gauss(0, 0.08), down) * radius
            lit = 0.6 + spot.real * 0.3 - spot.imag * 0.3
            self.clump(
                place, radius * random.uniform(0.24, 0.42), size, tone + light * lit * 0.2, light * lit
            )

    def blade(self, root: complex, degrees: float, length: float, radius: float, tone: float) -> None:
        turn = (degrees + 90) * 1.3 + self.random.gauss(8, 20)
        self.fill(ribbon(arc(root, degrees, length, turn, 7), (radius, radius * 0.8, 0)), tone)

    def grass(self, root: complex, height: float, blades: int, radius: float, tone: float) -> None:
        random = self.random
        for _ in range(blades):
            side = random.uniform(-1, 1)
            length = height * random.uniform(0.45, 1)
            shade = tone + random.gauss(0, 0.05)
            self.blade(root + side * height * 0.2, -90 + side * 26, length, radius, shade)

    def fern(self, root: complex, degrees: float, length: float, turn: float, tone: float) -> None:
        stem = arc(root, degrees, length, turn, 19)
        self.fill(ribbon(stem, (length * 0.009, 0.2)), tone)
        for index, (point, way) in enumerate(zip(stem, tangents(stem))):
            if index < 3:
                continue
            share = (index - 2) / 17
            size = length * 0.2 * (math.sin(math.pi * share**0.6) * 0.88 + 0.12)
            angle = math.degrees(math.atan2(way.imag, way.real))
            for side in (-1, 1):
                outline = leaf(point, angle + side * (72 - share * 35), size, length * 0.012 + size * 0.05)
                self.fill(outline, tone + share * 0.14 - side * 0.03)

    def ferns(self, root: complex, length: float, tone: float) -> None:
        for side in (-0.15, 0.25, -0.55, 0.6, -1, 1):
            lean = side * 48 + self.random.gauss(0, 6)
            size = length * self.random.uniform(0.7, 1)
            self.fern(root, lean - 90, size, math.copysign(75, side), tone + side * 0.05)

    def vine(self, top: complex, length: float, size: float, tone: float, light: float) -> None:
        """A hanging strand whose leaves shrink and brighten towards its tip."""
        random = self.random
        knots = [top + complex(random.gauss(0, size * 0.2), length * index / 3) for index in range(4)]
        stem = spline(knots, max(2, int(length / size * 0.9)))
        self.fill(ribbon(stem, (size * 0.07, size * 0.03)), tone)
        for index, point in enumerate(stem):
            share = index / len(stem)
            angle = 90 + (-1) ** index * random.uniform(20, 60) * (1.1 - share * 0.6)
            reach = size * (1.15 - share * 0.6) * random.uniform(0.7, 1.2)
            self.fill(leaf(point, angle, reach, reach * 0.27), tone + light * share + random.gauss(0, 0.03))

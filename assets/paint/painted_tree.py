"""The glade's great tree: twisted cords of wood under a canopy hung with wisteria."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from painted_curves import Points, curve, leaf, spread, tangents
from painted_fields import Ramp, bell, field, noise, rgb, step
from painted_ground import TURF
from painted_picture import Picture, Sketch
from painted_plants import Plants

BARK = Ramp("0b1029 151b3d 232a52 3c3a66 684c74 b06f7c f2ab88")
LEAVES = Ramp("0a1430 0e2240 143a54 1f5c68 3f8a7c 9dbd88 f4dc9c")
BLOSSOM = Ramp("232a60 484291 8466b8 cf94cf ffc9dc fff0e6")

TRUNK = curve("340,760 345,700 350,610 325,490 335,370 350,270", 50)
TRUNK_RADII = (112, 106, 98, 88, 84, 88, 70)
# The knots and radii of each limb, and then of each root.
LIMBS = (
    ("345,470 420,365 530,305 650,305 760,268 870,258 940,228 985,185", (58, 42, 29, 22, 16, 11, 4)),
    ("350,380 400,250 480,160 590,105 720,50", (58, 46, 32, 20, 10)),
    ("335,360 315,220 340,110 310,-20", (56, 44, 36, 30)),
    ("330,430 260,310 180,235 120,150 95,80", (56, 42, 28, 17, 9)),
    ("610,305 680,235 770,185 830,120", (15, 11, 8, 4)),
    ("215,265 150,275 85,235", (16, 10, 4)),
    ("385,590 430,715 500,772 580,790 660,816", (40, 40, 26, 14, 4)),
    ("305,590 255,715 180,772 105,790 40,816", (40, 40, 26, 14, 4)),
    ("375,640 395,740 450,792 520,818", (62, 50, 26, 6)),
    ("320,640 300,745 250,795 185,820", (62, 50, 24, 6)),
)
# The middle, radius and brightness of each heap of leaves in front of the limbs.
CROWNS = (
    (330 + 30j, 170, 0.4),
    (560 + 35j, 160, 0.5),
    (175 + 70j, 125, 0.45),
    (770 + 50j, 150, 0.6),
    (440 + 95j, 105, 0.55),
    (270 + 125j, 110, 0.55),
    (690 + 95j, 90, 0.65),
    (108 + 218j, 80, 0.55),
    (590 + 130j, 95, 0.7),
    (860 + 125j, 115, 0.8),
    (985 + 195j, 85, 0.85),
)


class Wood:
    """A height map of tubes, with the direction of the grain in degrees."""

    def __init__(self, like: Picture) -> None:
        self.like = like
        self.height = np.full(like.alpha.shape, -99.0)
        self.inside = np.full(like.alpha.shape, -99.0)
        self.grain = np.zeros(like.alpha.shape)

    def tube(self, path: Points, radii: Sequence[float], lifts: Sequence[float] = (0,)) -> None:
        count = len(path)
        for point, way, radius, lift in zip(path, tangents(path), spread(radii, count), spread(lifts, count)):
            top, bottom, left, right = (
                max(0, int((middle + side * (radius + 4)) * self.like.scale))
                for middle in (point.imag, point.real)
                for side in (-1, 1)
            )
            box = np.s_[top:bottom, left:right]
            distance = np.hypot(self.like.x[box] - point.real, self.like.y[box] - point.imag)
            height = np.sqrt(np.maximum(radius**2 - distance**2, 0)) + lift
            above = (height > self.height[box]) & (distance < radius + 2)
            self.height[box][above] = height[above]
            self.grain[box][above] = math.degrees(math.atan2(way.imag, way.real))
            self.inside[box] = np.maximum(self.inside[box], radius - distance)

    def twisted(self, path: Points, radii: Sequence[float], cords: int, random: Random) -> None:
        """A tube with thinner ones that wind around it."""
        self.tube(path, radii)
        sizes = spread(radii, len(path))
        for cord in range(cords):
            phase = (cord + random.uniform(-0.3, 0.3)) * math.tau / cords
            twist = random.uniform(2.2, 3.2)
            girth = random.uniform(0.22, 0.36)
            angles = spread((phase, phase + twist), len(path))
            points = [
                point + way * 1j * size * 0.82 * math.sin(angle)
                for point, way, size, angle in zip(path, tangents(path), sizes, angles)
            ]
            lifts = [size * 0.82 * math.cos(angle) for size, angle in zip(sizes, angles)]
            ends = spread((0.2, 1, 1, 1, 1, 1, 0.6), len(path))
            self.tube(points, [size * girth * end for size, end in zip(sizes, ends)], lifts)


def _trunk(like: Picture, random: Random) -> Picture:
    wood = Wood(like)
    wood.twisted(TRUNK, TRUNK_RADII, 12, random)
    for knots, radii in LIMBS:
        wood.twisted(curve(knots, 50), radii, 6, random)
    picture = like.blank()
    height = np.maximum(wood.height, 0)
    down, across = np.gradient(picture.blurred(height, 1.6), 1 / like.scale)
    length = np.sqrt(across**2 + down**2 + 1)
    sunlit = np.clip((-across * 0.9 + down * 0.15 - 0.12) / length, 0, 1)
    skylit = np.clip((across * 0.75 + down * 0.5) / length, 0, 1)
    hollow = np.clip((height - picture.blurred(height, 9)) / 7, -1, 0.6)
    sunward = picture.blurred(field(np.clip(-across, -1, 1)), 26)
    fissures = picture.blurred(noise(height, 5, 1.6, 14), 0.8) * abs(np.sin(np.radians(wood.grain))) ** 3
    tone = 0.25 + fissures * 0.03 + sunlit**1.5 * (0.45 + sunward * 0.45) + hollow * 0.17 + sunward * 0.1
    tone *= 0.45 + 0.55 * step(120, 400, picture.y)
    picture.lay(step(-0.8, 0.8, wood.inside), BARK(tone))
    picture.glaze(skylit**2 * 0.42 * step(-0.5, 0.2, hollow), rgb("2f5f86"))
    moss = noise(height, 2, 14, 14, 3) * 0.3 + down / length + step(600, 830, picture.y) * 0.3
    picture.glaze(step(0.55, 0.95, moss) * 0.85, LEAVES(0.28 + sunlit * 0.5 + hollow * 0.15))
    picture.brush(1, wood.grain, 30, 0.8)
    picture.glaze(step(210, 60, picture.y) * 0.9, LEAVES(0.1))
    picture.glaze(picture.rim(-10, 4) * step(190, 380, picture.y) * 0.9, rgb("ffc596"))
    picture.glaze(
        picture.rim(80, 7) * step(190, 260, picture.y) * bell(picture.distance(760 + 300j), 230) * 0.8,
        rgb("f09a70"),
    )
    picture.fade(step(822, 814, picture.y))
    return picture


def _skirt(like: Picture, random: Random) -> Picture:
    """The shaded grass that beds the roots into the ground."""
    sketch = Sketch(like)
    turf = Plants(sketch, TURF, random)
    for y, tone in ((814, 0.44), (822, 0.4), (832, 0.38)):
        for x in range(40, 680, 11):
            shade = float(bell(x - 300, 270))
            root = complex(x, y + random.uniform(-5, 6))
            turf.grass(root, random.uniform(12, 22) + shade * 12, 6, 1.6, tone + 0.25 - shade * 0.3)
    return sketch.picture()


def tree() -> Picture:
    random = Random(6)
    picture = Picture(1120, 840)

    sketch = Sketch(picture)
    plants = Plants(sketch, LEAVES, random)
    for place, radius in ((200 + 130j, 145), (420 + 110j, 190), (640 + 120j, 150), (810 + 70j, 140)):
        plants.crown(place, radius, 22, 0.12, 0.2)
    blossoms = Plants(sketch, BLOSSOM, random)
    for x, y in ((110, 190), (190, 170), (530, 160), (620, 150), (720, 140), (880, 150), (985, 205)):
        for _ in range(6):
            top = complex(x + random.uniform(-48, 48), y + random.uniform(-20, 10))
            length = random.uniform(60, 150)
            blossoms.vine(top, length, 15, 0.1, 0.45)
            blossoms.vine(top + 2, length, 11, 0.25, 0.5 + x / 4000)
    picture.put(sketch.picture())
    picture.put(_trunk(picture, random))

    sketch = Sketch(picture)
    plants = Plants(sketch, LEAVES, random)
    for x, y in ((500, 335), (528, 330), (585, 322), (175, 275), (140, 278)):
        plants.vine(complex(x, y), random.uniform(70, 170), 12, 0.25, 0.45)
    for place, radius, light in CROWNS:
        plants.crown(place, radius, 16, 0.1, light)
    ivy = curve("262,730 285,640 270,560 300,480 290,400 310,340", 9)
    for index, point in enumerate(ivy):
        for _ in range(3):
            stalk = point + complex(random.gauss(0, 13 - index * 0.2), random.gauss(0, 5))
            plants.fill(
                leaf(stalk, random.gauss(90, 45), random.uniform(9, 15), 4), random.uniform(0.25, 0.52)
            )
    for x in (135, 215, 545):
        plants.ferns(complex(x, 812), random.uniform(65, 95), 0.28 + x / 2500)
    leaves = sketch.picture()
    leaves.glaze(leaves.rim(-30, 3) * bell(leaves.x - 1050, 420) * 0.6, rgb("ffd09c"))
    picture.put(leaves)
    picture.put(_skirt(picture, random))
    return picture

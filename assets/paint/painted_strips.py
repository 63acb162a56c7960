"""The glade's parallax strips: mountains, wooded hills and tall trees. Each wraps in x."""

import math
from random import Random

import numpy as np

from painted_curves import Points, arc, heading, ribbon, spline
from painted_fields import Field, Ramp, bell, field, noise, rgb, step
from painted_picture import Picture, Sketch
from painted_plants import Plants

# The y of the lake's far edge in the middle strip.
SHORE = 316


def _skyline(like: Picture, peaks: str, seed: int, roughness: float) -> Field:
    """The y of a ridge in each column, through `peaks` written as `x,y x,y`."""
    knots = field([[float(part) for part in peak.split(",")] for peak in peaks.split()])
    line = np.interp(like.x[:1], knots[:, 0], knots[:, 1], period=like.width)
    return field(like.blurred(line, 7) + noise(line, seed, 14, 1, 4) * roughness)


def far() -> Picture:
    picture = Picture(2000, 480, 0.5, wrap=True)
    # The skyline, rock and haze of each range, from the back.
    ranges = (
        (
            "0,120 160,50 330,150 560,95 690,25 760,90 810,80 960,195 1100,232 1230,180 1330,85 1375,105 "
            "1470,10 1560,110 1640,90 1820,180",
            Ramp("6f65a6 9276ae d096ab"),
            "efb0a8",
        ),
        (
            "0,200 240,160 420,220 640,165 760,205 850,190 1040,275 1200,268 1400,200 1480,215 1600,150 "
            "1800,230",
            Ramp("5e5d9f 7f6ca8 c48fa9"),
            "dea4ac",
        ),
    )
    for seed, (peaks, rock, haze) in enumerate(ranges):
        ridge = picture.blank()
        line = _skyline(ridge, peaks, seed, 6)
        depth = ridge.y - line
        # A face is lit where the skyline above it falls to the right. Spurs wander as they descend.
        slope = ridge.blurred(np.roll(line, -2, 1) - np.roll(line, 2, 1), 4)[0] / 8
        wander = noise(depth, seed + 5, 16, 9, 3) * np.clip(depth, 0, 110) * 0.28
        facing = np.interp(ridge.x + wander - depth * 0.25, ridge.x[0], slope, period=ridge.width)
        ridge.lay(step(-1.5, 1.5, depth), rock(0.15 + step(0, 0.5, facing) * 0.55))
        ridge.glaze(step(0, 230, depth * 0.5 + (ridge.y - 90 - seed * 80) * 0.6), rgb(haze))
        ridge.brush(seed, np.where(facing > 0, 38, -38), 40, 0.5)
        ridge.glaze(ridge.rim(-40, 3) * bell(ridge.x - 1090, 420) * 0.4, rgb("ffd6b4"))
        picture.put(ridge)
    picture.glaze(bell(picture.distance(1090 + 210j), 130) * 0.6, rgb("ffc8a0"))
    picture.glaze(step(340, 400, picture.y), rgb("dea4ac"))
    return picture


def _parasol(plants: Plants, root: complex, height: float, size: float) -> None:
    """A leaning tree with a few flat crowns."""
    random = plants.random
    lean = random.uniform(-0.25, 0.25)
    knots = (0.1j, lean * 0.6 - 0.3j, lean * 0.2 - 0.6j, lean - 0.92j)
    trunk = spline([root + knot * height for knot in knots])
    plants.fill(ribbon(trunk, [height * share for share in (0.06, 0.028, 0.02, 0.008)]), 0.1)
    side = random.choice((-1, 1))
    for fork in (13, 17, 21):
        side = -side
        limb = arc(trunk[fork], -90 + side * 35, height * random.uniform(0.26, 0.4), side * 50)
        plants.fill(ribbon(limb, (height * 0.015, height * 0.005)), 0.1)
        plants.crown(limb[-1] - height * 0.03j, height * random.uniform(0.14, 0.2), size, 0.1, 0.6)
    plants.crown(trunk[-1], height * 0.26, size, 0.1, 0.7)


def _fir(plants: Plants, root: complex, height: float) -> None:
    plants.fill(ribbon([root + 10j, root - height * 1j], (height * 0.04, 0)), 0.1)
    for tier in range(11):
        share = (tier + 1) / 11
        for side in (-1, 1):
            reach = height * (0.04 + share * 0.24) * plants.random.uniform(0.7, 1.2)
            bough = arc(root - height * (0.97 - share * 0.9) * 1j, 90 - side * 42, reach, -side * 35, 4)
            plants.fill(ribbon(bough, (reach * 0.22, reach * 0.18, 0)), 0.15 + side * 0.08)


def _lake(picture: Picture) -> None:
    """Floods the picture below `SHORE` with its own rippled reflection, and the sun's."""
    ripples = noise(picture.y, 8, 13, 0.7)
    depth = picture.y - SHORE
    rows = np.clip((SHORE - depth * 1.5 + ripples * 3) * picture.scale, 0, len(depth) - 1).astype(int)
    columns = np.arange(depth.shape[1])
    water = picture.blank()
    glare = bell(picture.x - 1090, 330)
    water.lay(1, Ramp("9088bc d9a0b4 ffc9a8")(glare - depth / 330 + ripples * 0.04))
    water.glaze(picture.alpha[rows, columns] * 0.7, picture.straight()[rows, columns] * 0.93)
    glitter = bell(picture.x - 1090, 60) * 2.2 + glare * 0.7 + ripples * 0.8
    water.glaze(step(1.5, 2.6, glitter), rgb("fff2cc"))
    water.glaze(bell(depth, 2.5) * glare * 0.5, rgb("ffd4bc"))
    picture.lay(step(-1, 1, depth), water.straight())


def middle() -> Picture:
    random = Random(4)
    picture = Picture(2000, 520, 0.5, wrap=True)

    sketch = Sketch(picture)
    plants = Plants(sketch, Ramp("55579a 7a6ca8 d49eac"), random)
    line = _skyline(picture, "0,235 300,215 600,235 850,280 1080,306 1300,290 1520,225 1750,240", 2, 2)
    for _ in range(330):
        x = random.uniform(0, 1999)
        clearing = 1 - 0.75 * float(bell(x - 1090, 150))
        height = random.uniform(30, 70) * (1 + 0.45 * math.sin(x * math.tau / 250)) * clearing
        _fir(plants, complex(x, line[0, int(x / 2)] + 10), height)
    picture.put(sketch.picture())
    picture.lay(step(0, 4, picture.y - line), rgb("5a5a9c"))
    picture.glaze(0.12 + step(-30, 90, picture.y - line) * 0.72, rgb("b08db3"))
    _lake(picture)

    sketch = Sketch(picture)
    plants = Plants(sketch, Ramp("424f8d 555c9b 8a74a9 e0a4a8"), random)
    line = _skyline(picture, "0,330 260,315 520,335 700,365 860,435 1230,445 1390,375 1600,315", 3, 3)
    for x, height in ((90, 230), (250, 170), (590, 250), (725, 185), (1385, 175), (1490, 250), (1800, 200)):
        _parasol(plants, complex(x, line[0, x // 2]), height, 10)
    for x in range(0, 2000, 45):
        plants.crown(
            complex(x, line[0, x // 2] + random.uniform(0, 16)), random.uniform(30, 65), 10, 0.1, 0.6
        )
    hills = picture.blank()
    hills.lay(step(6, 10, picture.y - line), rgb("475290"))
    hills.put(sketch.picture())
    hills.glaze(hills.rim(-60, 3) * 0.5, rgb("f3b6a8"))
    hills.glaze(0.08 + step(-60, 110, picture.y - line) * 0.92, rgb("7f80b7"))
    picture.put(hills)
    return picture


def _tall_trunk(plants: Plants, x: float, radius: float, lean: float) -> Points:
    random = plants.random
    knots = [complex(x + lean * index + random.gauss(0, 9), 790 - index * 168) for index in range(6)]
    trunk = spline(knots)
    plants.fill(ribbon(trunk, [radius * share for share in (3, 1.5, 1.05, 0.9, 0.85, 0.8, 0.75, 0.7)]), 0.2)
    side = random.choice((-1, 1))
    for fork in (23, 29, 35):
        side = -side
        start = trunk[fork + random.randrange(4)]
        way = heading(-90 + side * random.uniform(25, 42))
        limb = spline(
            [
                start + way * complex(along, side * off)
                for along, off in ((0, -4), (70, 10), (170, 6), (330, -35))
            ]
        )
        plants.fill(ribbon(limb, (radius * 0.5, radius * 0.3, radius * 0.2, 1.5)), 0.2)
    return trunk


def near() -> Picture:
    random = Random(9)
    picture = Picture(2400, 800, 0.625, wrap=True)
    # Two rows of trees, from the back. A trunk is its x, its radius and its lean.
    rows = (
        (
            Ramp("35497f 3d548a 5a6a9f a98bb0"),
            ((205, 11, 8), (585, 11, -4), (1590, 12, -2), (1790, 10, 9), (2180, 12, -8)),
        ),
        (
            Ramp("172c54 1f3b65 2f5a7d 6b8ea3"),
            ((70, 27, -8), (1510, 22, 12), (1720, 32, -5), (2020, 25, 10), (2310, 18, 4)),
        ),
    )
    for depth, (ramp, trunks) in enumerate(rows):
        sketch = Sketch(picture)
        plants = Plants(sketch, ramp, random)
        tops = [_tall_trunk(plants, *trunk)[-1] for trunk in trunks]
        row = sketch.picture()
        row.glaze(row.rim(0, 9 + depth * 8) * 0.8, ramp(0.72))
        row.glaze(step(0.3, 1.2, noise(row.y, depth, 1.6, 22)) * 0.4, ramp(0))
        row.glaze(step(420, 120, row.y) * 0.75, ramp(0.1))
        row.brush(depth, 90, 44)
        row.glaze(row.rim(-10, 3) * step(150, 380, row.y) * 0.8, rgb("eeaaa4"))

        sketch = Sketch(picture)
        plants = Plants(sketch, ramp, random)
        for top in tops:
            for _ in range(5):
                plants.vine(
                    top + complex(random.uniform(-190, 190), 90), random.uniform(110, 290), 13, 0.2, 0.3
                )
            for offset in (-135 + 170j, 130 + 150j, -70 + 90j, 80 + 70j, 110j):
                place = top + offset + (10 - depth * 55) * 1j + random.gauss(0, 20)
                plants.crown(place, random.uniform(95, 140), 16, 0.08, 0.85)
        for x in range(depth * 40, 2400, 80):
            glade = float(step(170, 480, abs(x - 1050)))
            place = complex(x, 760 + depth * 12 - glade * random.uniform(30, 85))
            plants.crown(place, random.uniform(55, 95), 15, 0.2, 0.75)
            if random.random() < 0.3:
                plants.ferns(place, random.uniform(70, 115), 0.3)
        row.lay(step(750, 765, row.y), ramp(0.2))
        row.put(sketch.picture())
        row.glaze(row.rim(-55, 3) * step(350, 600, row.y) * 0.45, rgb("f3bcae"))
        row.glaze(row.rim(80, 4) * step(330, 220, row.y) * 0.22, rgb("b880b0"))
        row.glaze(step(380, 760, row.y) * (0.36 - depth * 0.22), rgb("7482b6"))
        row.glaze(step(690 + depth * 20, 790, row.y), rgb("436a98"))
        picture.put(row)
    return picture

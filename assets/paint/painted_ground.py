"""The glade's mossy bank, the tufts that grow on it and the dark ferns in front."""

from random import Random

from painted_curves import arc, curve, heading, leaf, oval, ribbon, spline
from painted_fields import Ramp, bell, noise, rgb, step
from painted_picture import Picture, Sketch, sheet
from painted_plants import Plants

TURF = Ramp("091229 0d203c 12384f 1c5a62 3a7f74 8fac80 f5d49c")
STONE = Ramp("0b132d 18244a 2d3c66 5b608c")
BLUE = Ramp("1b4f8a 3aa0d0 8fe8f0 f0ffff")
ROSE = Ramp("6a3f8f d06fae ffb3cc fff0e6")
GOLD = Ramp("8f4a4a f09a58 ffd98a fffbe0")
WALKING_LINE = 40


def _mushroom(glow: Plants, root: complex, height: float) -> None:
    stem = arc(root, -90 + glow.random.uniform(-22, 22), height, glow.random.uniform(-25, 25))
    glow.fill(ribbon(stem, (height * 0.1, height * 0.06)), 0.25)
    cap = curve("-1,.1! -.7,-.5 0,-.8 .7,-.5 1,.1! 0,.22 -1,.1!", 4)
    glow.fill([stem[-1] + point * height * 0.5 for point in cap], 0.5)
    glow.fill([stem[-1] + (point * 0.68 + 0.1 - 0.22j) * height * 0.5 for point in cap], 0.8)


def ground() -> Picture:
    random = Random(3)
    picture = Picture(1600, 200, wrap=True)
    patches = noise(picture.y, 4, 60, 7, 2)
    sunny = noise(picture.y[:1], 8, 70, 1)[0]
    tone = 0.8 * bell(picture.y - WALKING_LINE, 34) + patches * 0.05 * step(130, 60, picture.y)
    picture.lay(step(-1, 1, picture.y - WALKING_LINE + 3), TURF(tone + 0.16 * step(190, 80, picture.y)))
    picture.brush(2, 0, 30)

    sketch = Sketch(picture)
    plants = Plants(sketch, TURF, random)
    for _ in range(400):
        x = random.uniform(0, 1599)
        plants.grass(
            complex(x, WALKING_LINE + 1),
            random.uniform(6, 15) + random.random() ** 5 * 20,
            5,
            1.2,
            0.78 + sunny[int(x)] * 0.08,
        )
    picture.put(sketch.picture())

    # Mossy stones.
    for x in range(60, 1600, 190):
        middle = complex(x + random.uniform(-50, 50), random.uniform(108, 135))
        size = random.uniform(36, 68)
        ways = [heading(turn) * random.uniform(0.85, 1.1) for turn in range(0, 360, 45)]
        knots = [middle + complex(way.real, way.imag * 0.62) * size for way in ways]
        stone = picture.blank()
        stone.lay(stone.mask(spline([*knots, knots[0]])), STONE(0.15 + step(125, 70, picture.y) * 0.3))
        stone.glaze(stone.rim(-60, 16) * 0.75, STONE(0.85))
        stone.glaze(step(0.4, 0.6, stone.rim(-85, 9) + patches * 0.15), TURF(0.4 + stone.rim(-70, 4) * 0.3))
        stone.brush(x, -15, 16)
        picture.put(stone)

    sketch = Sketch(picture)
    plants = Plants(sketch, TURF, random)
    # Rows of grass that grow larger and darker towards the viewer.
    for y, count, shade in ((48, 110, 0.76), (58, 90, 0.62), (70, 60, 0.47), (84, 40, 0.35), (150, 30, 0.2)):
        for _ in range(count):
            x = random.uniform(0, 1599)
            root = complex(x, y + random.uniform(-4, 6))
            plants.grass(root, y * 0.3, 8, 1 + y / 90, shade + sunny[int(x)] * 0.05)
    for x in range(140, 1600, 190):
        plants.crown(complex(x + random.uniform(-40, 40), random.uniform(105, 135)), 55, 15, 0.12, 0.36)
    picture.put(sketch.picture())
    picture.glaze(step(105, 180, picture.y), TURF(0.02))

    sketch = Sketch(picture)
    glow = Plants(sketch, BLUE, random)
    for x, y in ((215, 112), (640, 122), (905, 104), (1290, 118)):
        for offset, height in ((0, 24), (-17, 15), (15, 12), (30, 8)):
            _mushroom(glow, complex(x + offset, y), height * random.uniform(0.8, 1.2))
        for _ in range(14):
            size = random.uniform(1, 2.2)
            glow.fill(oval(complex(random.gauss(x + 90, 70), random.uniform(62, 100)), size, size), 0.7)
    lights = sketch.picture()
    picture.glaze(picture.blurred(lights.alpha, 15) * 2, BLUE(0.25))
    picture.put(lights)
    return picture


def _tuft(kind: int) -> Picture:
    """A cell of `tufts`: plumes, bluebells, pink lilies or golden seed heads."""
    random = Random(kind + 20)
    picture = Picture(160, 128)
    sketch = Sketch(picture)
    plants = Plants(sketch, TURF, random)
    petals = Plants(sketch, (GOLD, BLUE, ROSE, GOLD)[kind], random)
    for side, length in ((-1, 68), (0.9, 76), (-0.45, 92), (0.25, 106)):
        stem = arc(80 + side * 6 + 128j, -90 + side * 9, length, side * 22 + (kind == 1) * side * 25, 16)
        plants.fill(ribbon(stem, (1.3, 0.6)), 0.55)
        if kind == 0:
            for index in range(40):
                angle = -85 + side * 28 + random.uniform(-32, 32)
                petals.fill(leaf(stem[11 + index % 6], angle, 11, 1), 0.4 + index / 80)
        elif kind == 1:
            for index, point in enumerate(stem[10::3]):
                for turn, tone in ((-24, 0.35), (24, 0.55), (0, 0.85)):
                    petals.fill(leaf(point, 90 + (-1) ** index * 35 + turn, 13 - index, 3), tone)
        elif kind == 2:
            for turn, tone in (
                (-70, 0.3),
                (70, 0.5),
                (-20, 0.4),
                (22, 0.55),
                (-44, 0.62),
                (46, 0.8),
                (0, 0.9),
            ):
                petals.fill(leaf(stem[-1] + 2j, turn - 90 + side * 28, 15, 3.4), tone)
        else:
            for radius, tone in ((5.5, 0.35), (4.2, 0.7), (2.4, 1)):
                petals.fill(oval(stem[-1], radius, radius * 1.15), tone)
            plants.fill(leaf(stem[8], -90 + side * 40, 20, 3), 0.62)
    for height, shade in ((62, 0.72), (52, 0.52), (36, 0.38)):
        for _ in range(9):
            side = random.uniform(-1, 1)
            plants.blade(
                80 + side * 11 + 128j,
                -92 + side * 14,
                height * random.uniform(0.6, 1),
                1.9,
                shade + side * 0.08,
            )
    picture.put(sketch.picture())
    picture.glaze(picture.rim(170, 2) * 0.3, TURF(0.3))
    picture.glaze(step(95, 128, picture.y) * 0.7, TURF(0.45))
    picture.fade(step(128, 120, picture.y))
    return picture


def tufts() -> Picture:
    return sheet([_tuft(kind) for kind in range(4)])


def front() -> Picture:
    random = Random(5)
    picture = Picture(2000, 280, 0.5, wrap=True)
    sketch = Sketch(picture)
    plants = Plants(sketch, Ramp("050918 08122a 10284a"), random)
    for x, length in ((60, 290), (250, 170), (760, 120), (1370, 150), (1590, 290), (1830, 190)):
        plants.ferns(complex(x, 295), length, 0.2)
    for x in range(0, 2000, 55):
        plants.grass(complex(x, 290), random.uniform(40, 105), 7, 4, 0.1)
    picture.put(sketch.picture())
    picture.glaze(picture.rim(-60, 4) * step(260, 80, picture.y) * 0.55, rgb("27587a"))
    picture.soften(1.7)
    return picture

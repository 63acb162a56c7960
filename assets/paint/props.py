"""Built things that stand on one cell."""

from canvas import Canvas
from palette import EARTH, GOLD, GREEN, INK, RED, STONE, WATER, WHITE, pick
from shapes import box, ellipse, line, polygon, rim

KEY = {
    "o": INK, "0": EARTH[0], "1": EARTH[1], "2": EARTH[2], "3": EARTH[3], "4": EARTH[4],
    "5": EARTH[5], "6": EARTH[6], "a": STONE[1], "b": STONE[2], "c": STONE[3], "d": STONE[4],
    "y": GOLD[1], "Y": GOLD[2], "W": GOLD[3], "w": WHITE, "q": RED[1], "r": RED[2],
    "R": RED[3], "g": GREEN[2], "G": GREEN[4], "u": WATER[1], "U": WATER[3],
}  # fmt: skip

LAMP = """
    ....oo.... ...ocbo... ..ocbbao.. .ocbbbaao. oooooooooo .oWwWWYyo. .oWwwWYyo.
    .oWwwWYyo. .oYWWYYyo. ..oYYYyo.. ..oooooo.. ...ocao... ..ocbaao.. ...ocao...
    ...obao... ...obao... ...obao... ...obao... ...obao... ...obao... ...obao...
    ...obao... ...obao... ...ocao... ..ocbaao.. ..obbaao.. .ocbbaaao. .oooooooo.
"""
SIGN = """
    ......0000......
    .00000043000000.
    0555555555555430
    0544444444144430
    0541111111114430
    0544444444144330
    0433443333333320
    0222222222222220
    .00000011000000.
    ......0210......
    ......0320......
    ......0320......
    .....G0320g.....
    .....gg000g.....
"""
BARREL = """
    ....000000....
    ..0045555400..
    .045222222430.
    05423333332430
    05433443333320
    04553333334320
    0c344555443210
    0dc3332322aba0
    04ddcccbbbba10
    04534333232210
    04534333232210
    04534333232210
    0c434333232210
    0dc3433323aba0
    .0ddcccbbbba0.
    .034333232210.
    ..0022212100..
    ....000000....
"""
SACK = """
    ...00.000... ..05506540.. ...055440... ....0rq0.... ...056540... ..05665440..
    .0566554430. 056655544430 056555544330 055555444330 045544443320 .0443333220.
    ..00000000..
"""
JAR = """
    ..000000.. .0RRRRrr0. .0R0000q0. ..0Rrrq0.. .0RRrrrq0. 0R5Rrrrqq0 0R5Rrrrqq0
    06655544q0 0RRrrrrqq0 .0rrrrqq0. ..0qqqq0.. ...0000...
"""
STUMP = """
    ...00000000... ..0555555540.. .055433334540. .054355553440. .035433334420.
    .033555544210. .033232221210. .032332122110. 03323221221110 00000000000000
"""
SCARECROW = """
    .......0000.......
    ......0WYYy0......
    .....00rrrq00.....
    ...00WWYYYYyy00...
    ...0yyyyyyyyyy0...
    ....0055554400....
    .....06o66o50.....
    .....06666550.....
    ......051140......
    .00000rRRrrq00000.
    0YWUUUUUUuuuuuuYy0
    Y0YuuuUUUuuuuuuy0y
    .00000UU54uu00000.
    .....0UU44uu0.....
    .....0Uuuuuu0.....
    .....0YyYyYy0.....
    ......003200......
    .......0320.......
    .......0320.......
    .......0320.......
    .......0000.......
"""


def drawn(art: str) -> Canvas:
    return Canvas.from_text(art, KEY)


def crate() -> Canvas:
    canvas = Canvas(16, 20)
    canvas.bevel(1, 1, 14, 6, EARTH[3], EARTH[4], EARTH[5])
    canvas.rect(2, 3, 12, 1, EARTH[3])
    canvas.bevel(1, 7, 14, 12, EARTH[1], EARTH[3], EARTH[4])
    canvas.bevel(3, 9, 10, 8, EARTH[2], EARTH[2], EARTH[1])
    canvas.fill(line(4, 16, 12, 10), EARTH[1])
    canvas.fill(line(3, 16, 12, 9) | line(3, 15, 11, 9), EARTH[3])
    canvas.fill({(2, 8), (13, 8), (2, 17), (13, 17)}, STONE[1])
    return canvas.outlined(EARTH[0])


def crate_stack() -> Canvas:
    canvas = Canvas(16, 32)
    canvas.paste(crate(), 0, 12)
    canvas.paste(crate(), 0, 0)
    return canvas


def well() -> Canvas:
    canvas = Canvas(28, 38)
    wall = ellipse(14, 32, 11, 5) | box(3, 25, 22, 7)
    for x, y in wall:
        course, depth = divmod(y - round(3 - ((x - 13.5) / 6.5) ** 2), 3)
        joint = depth == 0 or (x + course * 3) % 6 == 0
        canvas.put(x, y, pick(STONE, 4.6 - x / 10 - joint))
    canvas.fill(ellipse(14, 25, 11, 5), STONE[4])
    canvas.fill(rim(ellipse(14, 25, 11, 5), -1, 1), STONE[5])
    canvas.fill(ellipse(14, 25, 8, 3), STONE[0])
    canvas.fill(ellipse(14, 26.5, 6, 1.5), WATER[1])
    for x in (3, 22):
        canvas.bevel(x, 11, 3, 15, EARTH[1], EARTH[2], EARTH[3])
    canvas.rect(6, 15, 16, 2, EARTH[2])
    canvas.rect(12, 14, 4, 4, EARTH[5])
    canvas.rect(14, 18, 1, 7, EARTH[4])
    roof = polygon([(5, 1), (22, 1), (26, 11), (1, 11)])
    for x, y in roof:
        joint = y % 4 == 3 or (x + y // 4 * 2) % 4 == 0
        canvas.put(x, y, pick(RED, 3.9 - x / 19 - joint))
    canvas.fill(rim(roof, 0, -1) | rim(roof, -1, 0), RED[4])
    return canvas.outlined(INK)


def pillar(height: int, mossy: bool) -> Canvas:
    """A fluted column. A mossy one is broken off at the top."""
    canvas = Canvas(16, height)
    canvas.bevel(1, height - 6, 14, 5, STONE[1], STONE[3], STONE[4])
    for x, tone in enumerate((4, 5, 4, 3, 4, 3, 2, 3, 2, 1)):
        top = 1 + (0, 0, 0, 1, 2, 2, 4, 4, 3, 5)[x] * mossy
        canvas.rect(3 + x, top, 1, height - 5 - top, STONE[tone])
        canvas.rect(3 + x, top, 1, 2, STONE[5])
    canvas.rect(3, height // 2, 10, 1, STONE[2])
    if mossy:
        for x, y in ((3, 6), (5, 9), (4, 12), (3, 15), (10, 5)):
            canvas.bevel(x, height - y, 3, 3, GREEN[2], GREEN[3], GREEN[5])
    else:
        canvas.bevel(1, 1, 14, 7, STONE[2], STONE[4], STONE[5])
        canvas.rect(1, 6, 14, 2, STONE[3])
        canvas.rect(3, 8, 10, 1, STONE[1])
    return canvas.outlined(STONE[0])


def crystal() -> Canvas:
    """The stone that keeps the island up, on its plinth."""
    canvas = Canvas(20, 34)
    canvas.bevel(1, 28, 18, 5, STONE[1], STONE[3], STONE[4])
    canvas.bevel(3, 23, 14, 6, STONE[2], STONE[4], STONE[5])
    canvas.fill(
        polygon([(9, 1), (10, 1), (15, 8), (14, 18), (11, 25), (8, 25), (5, 18), (4, 8)]), WATER[4]
    )
    canvas.fill(polygon([(11, 9), (15, 8), (14, 18), (11, 25), (10, 25)]), WATER[2])
    canvas.fill(polygon([(10, 1), (15, 8), (11, 9)]), WATER[3])
    canvas.fill(polygon([(9, 1), (8, 9), (7, 19), (5, 17), (4, 8)]), WATER[5])
    canvas.fill(line(8, 4, 6, 8) | line(6, 8, 6, 13), WHITE)
    return canvas.outlined(STONE[0])


def chest() -> Canvas:
    canvas = Canvas(18, 15)
    canvas.bevel(1, 1, 16, 7, RED[1], RED[2], RED[3])
    canvas.bevel(1, 8, 16, 6, RED[0], RED[1], RED[1])
    for x in (2, 14):
        canvas.bevel(x, 1, 2, 13, GOLD[1], GOLD[2], GOLD[2])
    canvas.rect(1, 7, 16, 1, RED[0])
    canvas.bevel(7, 6, 4, 5, GOLD[1], GOLD[2], GOLD[3])
    canvas.rect(8, 8, 2, 1, INK)
    return canvas.outlined(INK)

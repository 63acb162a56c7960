"""Side-view tiles that join on any side, and the backdrops of a cave and a night."""

from random import Random

from canvas import Canvas
from palette import CYAN, EARTH, GOLD, GREEN, INK, MEADOW, PINE, STONE, WHITE, Ramp, pick, ramp
from shapes import CELL, Noise, box, ellipse, polygon, rim, shift

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
"""A tile's index has a bit for each of these, which is set where it has a neighbour."""

DEEP = ramp("17142b 1d1a36 252243 2f2c52")
NIGHT = ramp("141a3c 19224b 1f2c5b 283a6c 35497c 475c8c")


def ledge(joins: int, body: Ramp, turf: Ramp) -> Canvas:
    """One of the 16 tiles of a set. `body` has five tones, and `turf` three."""
    rng, solid = Random(joins * 7 + 1), box(0, 0, CELL, CELL)
    is_open = [not joins >> bit & 1 for bit in range(4)]
    for bit, (x, y) in enumerate(((15, 0), (15, 15), (0, 15), (0, 0))):
        if is_open[bit] and is_open[(bit + 1) % 4]:
            solid -= {(i, j) for i, j in solid if abs(i - x) + abs(j - y) < 2}
    around = set(solid)
    for (dx, dy), open_side in zip(SIDES, is_open):
        if not open_side:
            around |= shift(box(0, 0, CELL, CELL), dx * CELL, dy * CELL)

    tile = Canvas(CELL, CELL)
    tile.fill(solid, body[2])
    for x, y in ((4, 4), (12, 7), (6, 12)):
        x, y = x + rng.randint(-1, 1), y + rng.randint(-1, 1)
        if joins != 15 and rng.random() < 0.5:
            stone = ellipse(x, y, 2.4, 1.7)
            tile.fill(shift(stone, 0, 1) & solid, body[1])
            tile.fill(stone & solid, body[3])
        else:
            tile.rect(x - 1, y, rng.randint(2, 3), 1, body[rng.choice((1, 1, 3))])
    tile.fill(rim(around, -2, 0) & solid, body[3])
    tile.fill((rim(around, 3, 0) | rim(around, 0, 3)) & solid, body[1])
    tile.fill((rim(around, 1, 0) | rim(around, -1, 0) | rim(around, 0, 1)) & solid, body[0])
    if is_open[0]:
        for x in range(CELL):
            drop = (0, 1, 2, 1, 0, 2, 3, 1)[x % 8]
            for depth, color in ((7, body[1]), (5, turf[0]), (3, turf[1])):
                tile.fill(box(x, 0, 1, depth + drop) & solid, color)
            tile.fill(box(x, 0, 1, 1 + drop // 2) & solid, turf[2])
    return tile


def earth(joins: int) -> Canvas:
    return ledge(joins, EARTH, (GREEN[2], MEADOW[1], MEADOW[4]))


def rock(joins: int) -> Canvas:
    return ledge(joins, [INK, *STONE], (PINE[1], PINE[2], PINE[4]))


def grass(seed: int) -> Canvas:
    tile, rng = Canvas(CELL, CELL), Random(seed)
    for color, tallest in ((GREEN[2], 11), (MEADOW[1], 8), (MEADOW[3], 5)):
        for x in range(rng.randint(1, 3), 15, 3):
            height, lean = rng.randint(tallest // 2, tallest), rng.choice((-2, 1, 2))
            tile.fill({(x + lean * i * i // height**2, 15 - i) for i in range(height)}, color)
    return tile


def crystals() -> Canvas:
    tile = Canvas(CELL, CELL)
    for x, top, lean in ((4, 8, -2), (12, 9, 2), (8, 3, 0)):
        shard = polygon([(x - 2, 15), (x - 2 + lean, top + 2), (x + lean, top), (x + 2 + lean, top + 2), (x + 2, 15)])
        tile.fill(shard, CYAN[2])
        tile.fill(rim(shard, 2, 0), CYAN[1])
        tile.fill(rim(shard, -1, -1), CYAN[3])
    return tile


def coin(frame: int) -> Canvas:
    tile, disc = Canvas(CELL, CELL), ellipse(8, 8, (4.5, 3.2, 1.2, 3.2)[frame], 4.5)
    tile.fill(disc, GOLD[2])
    tile.fill(rim(disc, 1, 1), GOLD[1])
    tile.fill(rim(disc, -1, -1), GOLD[3])
    return tile.outlined(GOLD[0])


def cavern(depth: int) -> Canvas:
    """Teeth of rock from above and below, which wrap both ways. Depth 0 is the farther."""
    canvas, rng = Canvas(256, 192, wrap_x=True), Random(depth + 3)
    for edge, down in ((0, 1), (191, -1)):
        swell = Noise(depth * 2 + edge, 256, 1, 6, 1)
        teeth = {(x, edge + down * y) for x in range(256) for y in range(round(14 + (30 - depth * 12) * swell.at(x)))}
        for x in range(0, 256, 19 + depth * 13):
            half, length = rng.randint(5, 10), rng.randint(44, 92 - depth * 18)
            teeth |= polygon([(x - half, edge), (x + rng.randint(-2, 2), edge + down * length), (x + half, edge)])
        teeth = {(x % 256, y) for x, y in teeth}
        canvas.fill(teeth, DEEP[1 + depth])
        canvas.fill({(x, y) for x, y in teeth if ((x - 1) % 256, y) not in teeth}, DEEP[2 + depth])
    return canvas


def night() -> Canvas:
    canvas, rng = Canvas(384, 192, wrap_x=True), Random(8)
    for x, y in box(0, 0, 384, 192):
        canvas.put(x, y, pick(NIGHT, y / 24 + ((0, 2), (3, 1))[y % 2][x % 2] * 0.09))
    for _ in range(110):
        canvas.put(rng.randrange(384), int(rng.random() ** 1.6 * 120), rng.choice((WHITE, NIGHT[5], STONE[4])))
    canvas.fill(ellipse(290, 44, 11, 11) - ellipse(296, 40, 10, 10), GOLD[3])
    return canvas

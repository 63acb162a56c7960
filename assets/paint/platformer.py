"""The platformer's level: an LDtk project, its tiles and its distant scenery."""

import math
from pathlib import Path
from random import Random

import foliage
import knight
import ledges
from canvas import Canvas, sheet
from ldtk import Project, Rule
from palette import (
    CLOUD, EARTH, GOLD, GREEN, INK, MEADOW, PINK, RED, STONE, VIOLET, WATER, WHITE, Color, pick,
    ramp,
)  # fmt: skip
from shapes import CELL, Noise, Point, box, ellipse, line, rim, shift
from sky import cumulus

# `#` is earth, `o` a coin, `@` the start and `F` the flag.
PLAN = """
    #....................................................................#
    #....................................................................#
    #....................................................................#
    #....................................................................#
    #......................................oo.....o.....................##
    ##....................................####...###....................##
    ##....o..........................oo...................o.............##
    ##...###...................o....####.................###..##........##
    ##................................................................F.##
    ####......................####...........##########............#######
    ####......@...o.o.o.....######.........#############.........#########
    ####################################################....o...##########
    ######################################################################
    ######################################################################
"""
SLIMES = (((37, 10), 22.0, (31, 10)), ((49, 8), 28.0, (42, 8)), ((58, 11), 34.0, (53, 11)))
"""Where each starts, its speed in pixels a second, and where it turns round."""

HEIGHT, STRIP, BLOCK = 224, 384, 32
"""The scenery is strips that wrap in x, cut into square blocks."""

SKY = ramp("5a9fdf 66abe4 75b8e9 87c5ed 9cd2f0 b3dff2 cbeaf2 e1f3ee")
RANGE = ramp("7c9ccf 8aabd8 a0bfe2 c3d9ef f4f9fa")
DOWNS = ramp("7db3b8 8cc1b8 a3d0bb")
WOODS = ramp("3f7f7c 498d80 579d85 6aae8a 83bf90 a2d09a")

GRASS, FLOWERS, VINES, STONES, COIN, FLAG = 16, 19, 22, 24, 26, 31
"""The first tile of each kind. Tiles 0 to 15 are earth."""


def _flowers(seed: int, petal: Color) -> Canvas:
    tile, rng = Canvas(CELL, CELL), Random(seed)
    for x, top in ((3, rng.randint(9, 11)), (8, rng.randint(6, 8)), (12, rng.randint(10, 12))):
        tile.fill(line(x, top, x, 15) | {(x + 1, 14), (x + 2, 13)}, GREEN[2])
        tile.fill({(x - 1, top), (x + 1, top), (x, top - 1), (x, top + 1)}, petal)
        tile.put(x, top, GOLD[1])
    return tile


def _vines(seed: int) -> Canvas:
    tile, rng = Canvas(CELL, CELL), Random(seed)
    for root, length in ((4, rng.randint(7, 10)), (10, rng.randint(12, 15))):
        for y in range(length):
            x = root + round(math.sin(y * 0.6 + seed))
            tile.put(x, y, GREEN[1])
            if y % 3 == 1:
                left = x + 1 if y % 2 else x - 2
                tile.rect(left, y, 2, 2, GREEN[2])
                tile.put(left, y, GREEN[5])
    return tile


def _stones(seed: int) -> Canvas:
    tile = ledges.earth(15)
    for stone in (ellipse(6 + seed * 4, 9 - seed * 3, 3.6 - seed, 2.4), ellipse(12, 13, 1.8, 1.2)):
        tile.fill(shift(stone, 0, 1), EARTH[1])
        tile.fill(stone, EARTH[3])
        tile.fill(rim(stone, -1, -1) & rim(stone, 0, -1), EARTH[4])
    return tile


def _flag() -> Canvas:
    flag = Canvas(CELL, 2 * CELL)
    for i in range(11):
        top, tall = 5 + round(math.sin(i * 0.7)) + i // 3, 9 - i // 3 * 2
        flag.rect(4 + i, top, 1, tall, RED[2 if 3 < i < 7 else 3])
        flag.put(4 + i, top + tall - 1, RED[1])
    flag.fill({(6, 9), (7, 9), (8, 9), (7, 8), (7, 10)}, GOLD[3])
    flag.rect(2, 3, 1, 26, STONE[5])
    flag.rect(3, 3, 1, 26, STONE[3])
    flag.bevel(2, 1, 2, 3, GOLD[1], GOLD[2], GOLD[3])
    flag.bevel(1, 28, 5, 4, STONE[2], STONE[3], STONE[4])
    return flag.outlined(INK)


def _tiles() -> Canvas:
    tiles = [ledges.earth(joins) for joins in range(16)]
    tiles += [ledges.grass(seed) for seed in range(3)]
    tiles += [_flowers(seed, petal) for seed, petal in enumerate((WHITE, PINK[4], GOLD[3]))]
    tiles += [_vines(0), _vines(3), _stones(0), _stones(1)]
    tiles += [ledges.coin(frame) for frame in range(4)]
    tiles += [Canvas(CELL, CELL)] * (40 - len(tiles))
    picture = sheet([tiles[i : i + 8] for i in range(0, 40, 8)])
    picture.paste(_flag(), FLAG % 8 * CELL, FLAG // 8 * CELL)
    return picture


def _sky(width: int) -> Canvas:
    column = Canvas(2, HEIGHT)
    for x, y in box(0, 0, 2, HEIGHT):
        column.put(x, y, pick(SKY, y / 19 + ((0, 2), (3, 1))[y % 2][x] * 0.09))
    return sheet([[column] * (width // 2)])


def _hills() -> Canvas:
    """Clouds over snowy peaks, with downs at their feet."""
    canvas = Canvas(STRIP, HEIGHT, wrap_x=True)
    for seed, (x, y, width) in enumerate(
        ((8, 50, 70), (110, 14, 52), (168, 62, 46), (250, 36, 78), (340, 6, 40))
    ):
        canvas.paste(cumulus(width, (CLOUD[1], CLOUD[2], CLOUD[3], WHITE), seed, flat=True), x, y)
    peaks = ((120, 76), (300, 84), (44, 102), (226, 100), (166, 112), (356, 110))
    for seed, (middle, top) in enumerate(peaks):
        rough = Noise(seed, STRIP, 1, 60, 1)
        for dx in range(-90, 91):
            crest = top + abs(dx) * 0.78 + rough.at(dx) * min(5, abs(dx) / 2)
            for y in range(round(crest), 170):
                depth = y - top
                is_lit = dx < depth * 0.2 + (rough.at(y + 99) - 0.5) * min(10, depth)
                is_snow = top < 101 and y < top / 2 + 52 + rough.at(dx * 2.2) * 10
                canvas.put(middle + dx, y, RANGE[3 + is_lit if is_snow else is_lit + (top < 90)])
    for x in range(STRIP):
        turn = x / STRIP * math.tau
        top = round(136 + math.sin(turn * 3) * 6 + math.sin(turn * 5 + 1) * 3)
        canvas.rect(x, top, 1, HEIGHT, DOWNS[1])
        canvas.rect(x, top, 1, round(4 + math.cos(turn * 3) * 3), DOWNS[2])
        canvas.rect(x, round(148 + math.sin(turn * 4 + 2) * 5), 1, HEIGHT, DOWNS[0])
    return canvas


def _trees() -> Canvas:
    """Trees in the haze, standing in a hedge."""
    canvas, rng = Canvas(STRIP, HEIGHT, wrap_x=True), Random(4)
    trees = ((10, 1.15), (58, 0.75), (140, 0.9), (226, 0.7), (256, 1.3), (326, 0.8))
    for seed, (x, scale) in enumerate(trees):
        tree = foliage.broadleaf(seed, WOODS, scale)
        for at in tree.mask():
            if tree.get(*at) in EARTH:
                tree.put(*at, pick(WOODS, EARTH.index(tree.get(*at)) - 1))
        canvas.paste(tree, x, 170 - tree.height)
    for level, tone in ((168, 3), (178, 2), (190, 1)):
        canvas.rect(0, level, STRIP, HEIGHT, WOODS[tone])
        for x in range(0, STRIP, 12):
            bush = ellipse(x + rng.randint(-3, 3), level + rng.randint(0, 4), 10, rng.randint(6, 9))
            canvas.fill(bush, WOODS[tone])
            canvas.fill({(i, j) for i, j in rim(bush, -1, -2) if j < level}, WOODS[tone + 1])
    return canvas


def _ground_rules() -> list[Rule]:
    rules = [
        Rule("?#? ### ?#?", STONES, every=(5, 2), phase=(1, 0)),
        Rule("?#? ### ?#?", STONES + 1, every=(3, 2), phase=(0, 1)),
    ]
    for joins in range(16):
        up, right, down, left = (".#"[joins >> bit & 1] for bit in range(4))
        rules.append(Rule(f"?{up}? {left}#{right} ?{down}?", joins))
    return rules


def _front_rules() -> list[Rule]:
    """Plants keep off the ends of a ledge where they are nudged sideways."""
    top, middle, under = "??? ?.? ?#?", "??? ... ###", "?#? ?.? ???"
    return [
        Rule(middle, GRASS, (5, 1), (3, 0), (5, 3), alpha=0.6, is_final=False),
        Rule(top, FLOWERS, (7, 1), (5, 0), (0, 1)),
        Rule(top, FLOWERS + 1, (9, 1), (8, 0), (0, 1)),
        Rule(middle, FLOWERS + 2, (11, 1), (4, 0), (-3, 1)),
        Rule(middle, GRASS + 1, (4, 1), (1, 0), (-4, 2)),
        Rule(top, GRASS + 2, (4, 1), (3, 0), (0, 3)),
        Rule(under, VINES, (3, 1), (0, 0), (0, -2), fills_outside=False),
        Rule(under, VINES + 1, (3, 1), (2, 0), (1, -4), fills_outside=False),
    ]


def write(folder: Path) -> None:
    rows = PLAN.split()
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    project = Project(folder, "Meadow", (len(rows[0]), len(rows)))
    tiles = project.tileset("Tiles", _tiles(), CELL)

    for name, strip, parallax in (("Hills", _hills(), 0.8), ("Trees", _trees(), 0.45)):
        columns = STRIP // BLOCK
        cells: dict[Point, int] = {
            (x, y): y * columns + x % columns
            for x, y in box(0, 0, project.width // BLOCK, HEIGHT // BLOCK)
            if not strip.crop(x % columns * BLOCK, y * BLOCK, BLOCK, BLOCK).is_blank()
        }
        project.tiles(name, project.tileset(name, strip, BLOCK), cells, parallax)

    earth = {at for at, mark in marks.items() if mark == "#"}
    ground = project.int_grid("Ground", "earth", EARTH[2], earth, tiles, _ground_rules())

    things = project.entities("Things")
    kinds = {
        "@": project.entity("Start", WATER[3], (CELL, 24)),
        "o": project.entity("Coin", GOLD[2], tile=(tiles, COIN)),
        "F": project.entity("Flag", RED[3], (CELL, 2 * CELL), (tiles, FLAG)),
    }
    for at, mark in sorted(marks.items()):
        if mark in kinds:
            project.place(things, kinds[mark], at)
    fields = [project.field("speed", "Float"), project.field("turn", "Point")]
    slime = project.entity("Slime", VIOLET[2], fields=fields)
    for at, speed, turn in SLIMES:
        project.place(things, slime, at, speed, turn)

    project.auto_layer("Front", ground, tiles, _front_rules())
    _sky(project.width).save(folder / "sky.png")
    project.save("platformer.ldtk", SKY[3], "sky.png")
    knight.write(folder)

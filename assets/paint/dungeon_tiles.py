"""The dungeon's floors, walls and decals."""

from collections.abc import Sequence
from random import Random

from palette import (
    BRICK, COPING, CYAN, EARTH, FLAGSTONE, GOLD, INK, MARBLE, MOSS, RED, STONE, WATER, faded,
)  # fmt: skip
from relief import FRONT, Relief, marks, rounded
from shapes import CELL, Mask, border, box, ellipse, grow, line, shift

TILE = box(0, 0, CELL, CELL)

# The stones of one cell: x, y, width, height, with a joint to the right and below.
Layout = Sequence[tuple[int, int, int, int]]
FLAGS: Sequence[Layout] = (
    ((0, 0, 16, 16),),
    ((0, 0, 16, 9), (0, 9, 7, 7), (7, 9, 9, 7)),
    ((0, 0, 9, 16), (9, 0, 7, 7), (9, 7, 7, 9)),
    ((0, 0, 10, 7), (10, 0, 6, 7), (0, 7, 16, 9)),
    ((0, 0, 7, 9), (7, 0, 9, 9), (0, 9, 10, 7), (10, 9, 6, 7)),
)
CAPS: Sequence[Layout] = (
    ((0, 0, 16, 16),),
    ((0, 0, 16, 8), (0, 8, 16, 8)),
    ((0, 0, 16, 16),),
    ((0, 0, 8, 16), (8, 0, 8, 16)),
)

# Each course of bricks is its top and its height. Each wall is the joints of its courses.
# The first and last joint of the middle course are the same in all, so that any two walls meet.
COURSES = ((0, 5), (5, 6), (11, 5))
JOINTS = (
    ((-1, 7, 15), (-5, 3, 11, 19), (-1, 8, 15)),
    ((-1, 8, 15), (-5, 3, 11, 19), (-1, 5, 15)),
    ((-1, 6, 15), (-5, 3, 11, 19), (-1, 7, 15)),
    ((-1, 9, 15), (-5, 3, 11, 19), (-1, 6, 15)),
)

CRACK = """
    .....#.......... .....#.......... ......#......... ......#.......#. ......##....##..
    .......#..##.... .......###...... ......###....... ....##..#....... ..##.....#......
    ##.......#...... .........##..... ........#..#.... ........#...#... .......#........
"""
BREACH = """
    .........#...... ..........#..... ..#.......#..... ...#.....##..... ...#########....
    ...#########.... ...#########.##. ...##########..# .###########.... #..#########....
    ...#########.... ......#....#.... .....##.....#... .....#......#... ....#........#..
    ....#...........
"""
FLOOR_MOSS = """
    ................ .......ab....... ......abba...... .......aba...... ........a.......
    ..ab.....a...... .abcb...aba..... abccba.abcbaaa.. .abbbaabbccbba.. ..aabbbabbbba...
    ....aba..aaa.... .....a...a...... .........ab..... ........abcb.... .......aabba....
"""
WALL_MOSS = """
    .abbcbba..abcba. abcbbba....abba. .abbaba.....ab.. ..ab.a......a... ..ab........a...
    ...a............ ...b............ ...a............ ................ ..........ab....
    .......aaabcba.. ........abbba... ..ab.....aba.... .abcba....a..ba. abbcbbaa.aabbcba
    aabbbaaaabbbbaaa
"""
BANNER = """
    rrrrrrrrrr ryrrrrrryr ryrrYrrryr ryrrYYrryr ryrYYYYryr ryrYWWYryr ryrrYYrryr
    ryrrrrrryr ryrrrrrryr rryrrrryrr .rryrryrr. ..rryyrr.. ....rr....
"""
SKULL = ".#####. ####### #oo#oo# #oo#oo# .##o##. ..###.. ..#.#.."
BONES = (
    (8, 7, "....#. ....## ...#.. ..#... ##.... .#...."),
    (2, 11, "#...# ##### #...#"),
    (11, 3, "##. ..#"),
)
RUNE = "...##... ...##... .######. #..##..# #..##..# .######. ...##... ...##..."


def _worn(x: int, y: int, width: int, height: int, rng: Random) -> Mask:
    """A stone that has lost some of its corners."""
    stone = box(x, y, width, height)
    for corner in sorted(stone - rounded(x, y, width, height)):
        wear = rng.random()
        if wear > 0.85 and min(width, height) > 6:
            stone -= grow({corner})
        elif wear > 0.25:
            stone.remove(corner)
    return stone


def _flecks(stone: Mask, rng: Random, spacing: int) -> list[Mask]:
    inner = stone - border(stone)
    spots = rng.sample(sorted(inner), len(inner) // spacing)
    return [box(x, y, rng.choice((1, 2, 2, 3)), 1) & inner for x, y in spots]


def _floor(layout: Layout, seed: int) -> Relief:
    tile, rng = Relief(CELL, CELL), Random(seed)
    tile.face(TILE, FLAGSTONE[1])
    for i, (x, y, width, height) in enumerate(layout):
        stone = _worn(x, y, width - 1, height - 1, rng)
        tone = (3, 4, 2, 3)[(i + seed) % 4]
        tile.face(stone, FLAGSTONE[tone])
        tile.bevel(stone, 0.45, 0.1)
        for j, fleck in enumerate(_flecks(stone, rng, 22)):
            tile.stain(fleck, FLAGSTONE[tone + 1 if j % 2 or tone == 2 else tone - 1])
            if j % 3 == 0:
                tile.lean(fleck, 0, -0.2)
                tile.lean(shift(fleck, 0, 1), 0, 0.2)
    return tile


def _cracked_floor() -> Relief:
    tile = _floor(FLAGS[0], 4)
    tile.groove(marks(CRACK, "#"), FLAGSTONE[0])
    return tile


def _overgrown(tile: Relief, art: str) -> Relief:
    tile.face(marks(art, "abc"), MOSS[0])
    tile.bevel(marks(art, "abc"), 0.45, 0.2)
    tile.stain(marks(art, "b"), MOSS[1])
    tile.stain(marks(art, "c"), MOSS[2])
    return tile


def _rubble() -> Relief:
    tile = _floor(FLAGS[3], 7)
    tile.face(ellipse(8, 8.5, 6, 5), FLAGSTONE[1])
    stones = (
        (rounded(7, 2, 5, 4), BRICK[3]),
        (rounded(2, 5, 6, 5), BRICK[4]),
        (rounded(9, 8, 5, 4), BRICK[2]),
        (box(5, 11, 3, 2), BRICK[3]),
        (box(2, 2, 2, 2), BRICK[4]),
        (box(13, 5, 2, 1), BRICK[4]),
        (box(10, 13, 2, 1), BRICK[5]),
    )
    for stone, color in stones:
        tile.face(grow(stone), FLAGSTONE[0])
        tile.face(stone, color)
        tile.bevel(stone, 0.75, 0.25)
    return tile


def _wall(variant: int) -> Relief:
    tile, rng = Relief(CELL, CELL), Random(variant + 20)
    tile.face(TILE, BRICK[0], FRONT)
    for course, ((top, height), joints) in enumerate(zip(COURSES, JOINTS[variant])):
        for i, (left, right) in enumerate(zip(joints, joints[1:])):
            place = (left + 1, top, right - left - 1, height - 1)
            shared = left < -1 or right > CELL
            brick = box(*place) if shared else box(*place) - _chip(*place, rng)
            tone = 3 if shared else (4, 2, 3, 4, 3)[(variant * 2 + course * 3 + i) % 5]
            tile.face(brick, BRICK[tone], FRONT)
            tile.bevel(brick, 0.6)
            if not shared:
                for fleck in _flecks(brick, rng, 11):
                    tile.stain(fleck, BRICK[tone + 1])
    return tile


def _chip(x: int, y: int, width: int, height: int, rng: Random) -> Mask:
    corners = sorted(box(x, y, width, height) - rounded(x, y, width, height))
    return set(rng.sample(corners, rng.randrange(3)))


def _banner() -> Relief:
    tile, cloth = _wall(0), marks(BANNER, "ryYW", 3, 2)
    tile.face(grow(cloth), RED[0], FRONT)
    for x, y in cloth:
        fold = (-0.55, -0.25, 0.35, 0.1, -0.3, -0.1, 0.3, -0.35, 0.2, 0.55)[x - 3]
        tile.face([(x, y)], RED[2], (fold, FRONT[1]))
    for char, color in (("y", GOLD[1]), ("Y", GOLD[2]), ("W", GOLD[3])):
        tile.stain(marks(BANNER, char, 3, 2), color)
    tile.face(box(1, 0, 14, 3) - cloth, EARTH[0], FRONT)
    tile.face(box(2, 1, 12, 1), EARTH[3])
    tile.block(box(1, 0, 2, 2) | box(13, 0, 2, 2), GOLD[2])
    return tile


def _grate() -> Relief:
    tile = _wall(2)
    opening = ellipse(8, 7, 5, 4.4) | box(3, 7, 10, 6)
    arch = (ellipse(8, 7, 7.2, 6.6) | box(1, 7, 14, 6)) - opening
    tile.face(grow(arch), BRICK[0], FRONT)
    tile.block(arch, MARBLE[3], FRONT)
    tile.stain({(4, 2), (4, 3), (11, 2), (11, 3), (1, 7), (2, 7), (13, 7), (14, 7)}, MARBLE[1])
    tile.face(opening, INK)
    tile.face(box(3, 8, 10, 1), STONE[2], FRONT)
    for x in (4, 6, 9, 11):
        tile.face(box(x, 0, 1, CELL) & opening, STONE[3], ((x - 7.5) / 8, FRONT[1]))
    tile.face(box(0, 15, CELL, 1), BRICK[0], FRONT)
    tile.block(box(1, 13, 14, 2), MARBLE[3], FRONT)
    return tile


def _breakable() -> Relief:
    tile, gap = _wall(1), marks(BREACH, "#")
    tile.stain({p for p in grow(gap) if tile.colors.get(*p) != BRICK[0]}, BRICK[5])
    tile.groove(gap, INK)
    tile.block(box(4, 8, 3, 2) | box(4, 7, 2, 1), BRICK[3], FRONT)
    tile.block(box(9, 5, 2, 2) | {(8, 5)}, BRICK[2], FRONT)
    tile.block(box(8, 9, 2, 1), BRICK[1], FRONT)
    return tile


def _top(variant: int) -> Relief:
    tile, rng = Relief(CELL, CELL), Random(variant + 40)
    tile.face(TILE, COPING[0])
    for x, y, width, height in CAPS[variant]:
        stone = rounded(x, y, width - 1, height - 1)
        tile.face(stone, COPING[2])
        tile.bevel(stone, 0.7, 0.35)
        for fleck in _flecks(stone - border(stone), rng, 30):
            tile.stain(fleck, COPING[3])
            tile.lean(fleck, 0, -0.25)
            tile.lean(shift(fleck, 0, 1), 0, 0.25)
    if variant == 2:
        tile.groove(line(10, 1, 9, 4) | line(9, 4, 11, 6), COPING[1])
    return tile


def _cracked_top() -> Relief:
    tile = _top(0)
    crack = line(6, 0, 5, 3) | line(5, 3, 9, 8) | line(9, 8, 8, 11) | line(8, 11, 9, 15)
    crack |= line(6, 3, 10, 8) | line(10, 7, 14, 5) | line(8, 10, 4, 11) | line(4, 11, 2, 13)
    tile.stain(grow(crack), COPING[4])
    tile.groove(crack, INK)
    return tile


def _bones() -> Relief:
    tile = Relief(CELL, CELL)
    skull = marks(SKULL, "#o", 1, 1)
    tile.face(skull, EARTH[6])
    tile.bevel(skull, 0.6, 0.25)
    tile.face(marks(SKULL, "o", 1, 1), EARTH[0])
    for x, y, art in BONES:
        tile.block(marks(art, "#", x, y), EARTH[6])
    return tile.outline(faded(INK, 150))


def _puddle() -> Relief:
    tile = Relief(CELL, CELL)
    water = ellipse(7, 7, 6, 3.4) | ellipse(10, 10, 5, 2.8) | ellipse(3.5, 13.5, 1.8, 1)
    tile.face(grow(water), faded(WATER[0], 110))
    tile.bevel(grow(water), -0.4)
    tile.face(water, faded(WATER[3], 200))
    ripple = border(ellipse(7.5, 7.5, 4, 2.4)) & (box(0, 0, 7, 8) | box(8, 8, 8, 8))
    tile.face(ripple, faded(WATER[5], 225))
    tile.lean(ripple & box(0, 0, 7, 8), -0.25, 0.35)
    tile.lean(ripple & box(8, 8, 8, 8), 0.25, -0.35)
    return tile


def _rune() -> Relief:
    tile = Relief(CELL, CELL)
    ring, sign = border(ellipse(8, 8, 7.2, 7.2)), marks(RUNE, "#", 4, 4)
    tile.face(ellipse(8, 8, 8, 8), faded(CYAN[0], 150))
    tile.groove(ring, CYAN[2])
    tile.face(sign, CYAN[3])
    tile.stain(box(7, 6, 2, 4), CYAN[4])
    return tile


def tiles() -> list[list[Relief]]:
    """A row of floors, one of wall fronts, and one of wall tops and decals."""
    floors = [_floor(layout, seed) for seed, layout in enumerate(FLAGS)]
    floors += [_cracked_floor(), _overgrown(_floor(FLAGS[4], 8), FLOOR_MOSS), _rubble()]
    fronts = [_wall(variant) for variant in range(4)]
    fronts += [_overgrown(_wall(3), WALL_MOSS), _banner(), _grate(), _breakable()]
    tops = [_top(variant) for variant in range(4)]
    return [floors, fronts, tops + [_cracked_top(), _bones(), _puddle(), _rune()]]

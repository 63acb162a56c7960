"""What stands in the dungeon: 16x32 tiles with the foot on the bottom edge."""

from collections.abc import Sequence

from palette import CYAN, EARTH, FLAGSTONE, GOLD, INK, MARBLE, MOSS, RED, STONE, VIOLET, WATER, Ramp
from relief import FRONT, Relief, Tilt, marks, rounded
from shapes import Mask, Point, box, grow, rim, shift

SIZE = (16, 32)
TOP: Tilt = (0, 0.25)

# A crystal is its tip, its foot and its half width.
Shard = tuple[Point, Point, int]
SPIRE: Sequence[Shard] = (((8, 8), (7, 28), 3), ((2, 17), (5, 29), 2), ((13, 19), (10, 29), 2))
SPRAY: Sequence[Shard] = (((12, 14), (9, 28), 2), ((4, 11), (6, 28), 3), ((13, 22), (10, 29), 2))


def _rows(top: int, radii: Sequence[int]) -> Mask:
    """A shape that is symmetric about the middle of the tile."""
    return {point for j, r in enumerate(radii) for point in box(8 - r, top + j, 2 * r, 1)}


def _band(y: int, radius: int, height: int = 1) -> Mask:
    """The near half of a ring, which sags in the middle."""
    columns = range(8 - radius, 8 + radius)
    return {(x, y + j + (abs(x - 7.5) < radius - 2)) for x in columns for j in range(height)}


def _slab(prop: Relief, y: int, depth: int, height: int) -> None:
    prop.block(box(1, y, 14, depth), MARBLE[4], TOP)
    prop.face(box(1, y + depth, 14, height), MARBLE[2], (0, -0.55))
    prop.lean(box(1, y + depth, 1, height), -0.5, 0)
    prop.lean(box(14, y + depth, 1, height), 0.5, 0)


def _column(top: int) -> Relief:
    prop = Relief(*SIZE)
    _slab(prop, 24, 5, 2)
    foot = _rows(23, (6, 6, 6, 5))
    prop.stain(grow(foot), MARBLE[1])
    prop.turned(foot, MARBLE[3], 0.3)
    prop.lean(rim(foot, 0, 1), 0, -0.7)
    shaft = box(3, top, 10, 24 - top) | _band(23, 5)
    prop.turned(shaft, MARBLE[4], -0.12)
    prop.stain({(x, y) for x, y in shaft if x in (4, 6, 9, 11)}, MARBLE[2])
    prop.stain(_band(23, 5), MARBLE[1])
    return prop


def _pillar() -> Relief:
    prop = _column(9)
    prop.turned(_rows(7, (6, 6)), MARBLE[3], -0.4)
    prop.stain(_band(9, 5) | box(3, 9, 10, 1), GOLD[1])
    prop.stain(box(5, 9, 6, 1), GOLD[2])
    _slab(prop, 1, 4, 2)
    prop.stain(box(2, 7, 12, 1), MARBLE[1])
    return prop.outline(MARBLE[0])


def _stump() -> Relief:
    prop = _column(17)
    fracture = "aa........ aaab...... aaabb..... aabbbbc..c .abbbccccc ...bbcccc. .....cc..."
    for char, tone, tilt in (("a", 3, (-0.3, 0.5)), ("b", 2, (0.55, 0.3)), ("c", 3, (-0.1, 0.45))):
        prop.face(marks(fracture, char, 3, 13), MARBLE[tone], tilt)
    broken = marks(fracture, "abc", 3, 13)
    prop.stain(shift(broken, 0, 1) - broken, STONE[2])
    moss = "..b... .bab.. baaab. abaaba .a..a."
    prop.block(marks(moss, "ab", 1, 24), MOSS[1])
    prop.stain(marks(moss, "b", 1, 24), MOSS[2])
    return prop.outline(MARBLE[0])


def _brazier() -> Relief:
    prop = Relief(*SIZE)
    prop.turned(_rows(28, (3, 5, 5)), STONE[3], 0.25)
    prop.lean(box(3, 30, 10, 1), 0, -0.7)
    prop.turned(_rows(24, (2, 1, 1, 2)), STONE[3])
    prop.turned(_rows(26, (2,)), GOLD[1])
    prop.turned(_rows(18, (7, 7, 6, 6, 5, 3)), STONE[3], -0.5)
    prop.stain({(3, 21), (6, 22), (9, 22), (12, 21)}, GOLD[2])
    lip, coals = _rows(15, (5, 7, 7, 7, 6, 4)), _rows(16, (4, 6, 5, 3))
    prop.block(lip, GOLD[2])
    prop.face(coals, RED[0])
    embers = "..a.bb.a.... .ab.cb.bb.a. ..a.b.cc.a.. ....a.b....."
    for char, color in (("a", RED[2]), ("b", RED[3]), ("c", GOLD[2])):
        prop.stain(marks(embers, char, 2, 16), color)
    return prop.outline(INK)


def _barrel() -> Relief:
    prop = Relief(*SIZE)
    body = _rows(16, (6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 6, 6, 5, 4))
    prop.turned(body, EARTH[4], -0.12)
    prop.lean(body & box(0, 26, 16, 5), 0, -0.3)
    prop.stain({(x, y) for x, y in body if 4 < x < 8 or x > 11}, EARTH[3])
    prop.stain({(x, y) for x, y in body if x in (2, 5, 8, 11, 13)}, EARTH[2])
    for y in (20, 26):
        prop.stain(_band(y, 7), STONE[4])
        prop.lean(_band(y, 7), 0, 0.4)
        prop.stain(_band(y + 1, 7), STONE[2])
    lid = _rows(14, (3, 5, 5, 3))
    prop.block(_rows(13, (4, 6, 6, 6, 6, 4)), EARTH[5], TOP)
    prop.face(lid, EARTH[3], TOP)
    prop.bevel(lid, -0.5)
    prop.stain({(x, y) for x, y in lid if x in (6, 9)}, EARTH[2])
    return prop.outline(EARTH[0])


def _chest() -> Relief:
    prop = Relief(*SIZE)
    lid, body = box(1, 18, 14, 6) | box(2, 17, 12, 1), box(1, 25, 14, 6)
    for x, y in lid:
        prop.face([(x, y)], RED[2 if y in (19, 22) else 3], (0, 0.8 - (y - 17) * 0.22))
    prop.face(body, RED[2], FRONT)
    prop.stain(box(1, 27, 14, 1), RED[1])
    prop.face(box(1, 24, 14, 1), RED[0], FRONT)
    prop.stain(box(1, 23, 14, 1) | box(1, 30, 14, 1), GOLD[1])
    for x in (2, 12):
        prop.stain(box(x, 17, 2, 14) - box(0, 24, 16, 1), GOLD[2])
        prop.lean(box(x, 17, 1, 14), -0.35, 0)
        prop.lean(box(x + 1, 17, 1, 14), 0.35, 0)
    prop.lean(rim(lid | body, -1, 0), -0.6, 0)
    prop.lean(rim(lid | body, 1, 0), 0.6, 0)
    prop.block(box(6, 22, 4, 5) | box(7, 27, 2, 1), GOLD[3], FRONT)
    prop.face(box(7, 24, 2, 2), EARTH[0])
    return prop.outline(INK)


def _shard(prop: Relief, shard: Shard, colors: Ramp) -> None:
    """A prism that shows three sides, under a point."""
    (tip_x, tip_y), (foot_x, foot_y), radius = shard
    facets: dict[tuple[int, bool], Mask] = {}
    for y in range(tip_y, foot_y + 1):
        down = y - tip_y
        axis = round(tip_x + (foot_x - tip_x) * down / (foot_y - tip_y))
        reach = min(radius, (down + 1) * 2 // 3, foot_y - y + 1)
        for out in range(-reach, reach + 1):
            side = 0 if abs(out) < radius - 1 else out // abs(out)
            facets.setdefault((side, down + abs(out) // 2 < radius * 2), set()).add((axis + out, y))
    whole = set[Point]().union(*facets.values()) & box(1, 0, 14, 31)
    prop.face(grow(whole), colors[0])
    for (side, pointed), facet in facets.items():
        tilt = (side * 0.7, 0.55 if pointed else -0.2)
        prop.face(facet & whole, colors[2 + (side == 0) + pointed], tilt)
    prop.stain({(x, y) for x, y in whole if y > foot_y - 4 + abs(x - foot_x) % 2}, colors[1])


def _crystals(shards: Sequence[Shard], colors: Ramp) -> Relief:
    prop = Relief(*SIZE)
    for shard in shards:
        _shard(prop, shard, colors)
    for x, y, width in ((1, 28, 5), (10, 28, 5), (6, 29, 4)):
        rock = rounded(x, y, width, 4) & box(0, 0, 16, 31)
        prop.face(grow(rock), STONE[0])
        prop.block(rock, FLAGSTONE[2])
    return prop


def _urn() -> Relief:
    prop = Relief(*SIZE)
    radii = (3, 3, 4, 5, 6, 6, 6, 6, 6, 5, 5, 4, 3, 4)
    ups = (-0.3, 0.1, 0.65, 0.6, 0.4, 0.2, 0, -0.1, -0.25, -0.4, -0.5, -0.6, -0.6, 0.1)
    for y, (radius, up) in enumerate(zip(radii, ups), 17):
        prop.turned(_rows(y, (radius,)), RED[4], up)
    prop.stain(_rows(17, (3,)) | _rows(29, (3,)), RED[2])
    prop.stain(_band(21, 6, 5), EARTH[6])
    prop.stain(_band(22, 6, 3), WATER[2])
    prop.stain({(2, 23), (4, 24), (6, 24), (9, 24), (11, 24), (13, 23)}, EARTH[6])
    prop.block(_rows(13, (3, 4, 4, 3)), RED[5], TOP)
    prop.face(_rows(14, (2, 2)), EARTH[0])
    return prop.outline(EARTH[0])


def props() -> list[Relief]:
    """A pillar, its stump, a brazier, a barrel, a chest, cyan and violet crystals and an urn."""
    crystals = [_crystals(SPIRE, CYAN), _crystals(SPRAY, VIOLET)]
    return [_pillar(), _stump(), _brazier(), _barrel(), _chest(), *crystals, _urn()]

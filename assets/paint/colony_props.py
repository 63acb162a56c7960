"""The colony's trees, bushes and stones: 32x48 tiles with the foot at (16, 40)."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas
from foliage import LEAFY, Lobe, canopy
from palette import EARTH, GREEN, PINE, RED, STONE, Ramp, pick
from shapes import Mask, box, rim, shift

OAK: Sequence[Lobe] = (
    (16, 9, 6.2), (9.5, 13, 5.6), (22.5, 13, 5.6), (9, 20, 4.6), (23, 20, 4.6),
    (12, 23, 5), (20, 23, 5), (15, 16, 6.2),
)  # fmt: skip
BIRCH: Sequence[Lobe] = (
    (16, 7, 4.6), (12, 13, 5), (20, 13, 5), (10, 21, 4.8), (22, 21, 4.8), (17, 24, 4.8),
    (15, 17, 5.4),
)  # fmt: skip
BUSH: Sequence[Lobe] = ((11, 7, 4), (7, 10, 3.4), (16, 10, 3.4), (11, 11, 3.8))

OAK_TRUNK = """
    ..1111.. ..1111.. ..2111.. ..2211.. ..3221.. ..3221.. ..3321.. ..3221.. ..3231..
    .332211. 33232211 ..32.21.
"""
BIRCH_TRUNK = """
    .aaaa. .aaaa. .baaa. .bbaa. .cbba. .oobb. .ccbb. .ccbb. .ccoa. .ccbb. cccbba .cb.a.
"""
BOULDER = """
    ......44444.......
    ....444444444.....
    ...44444444442....
    ..5444444444222...
    ..3554444442222...
    .333355555222221..
    .333333333222221..
    .332333333222211..
    33332333322221444.
    33332333322214442.
    3GG333333222135521
    GggG33333222133221
    .gggG3322221133221
    ...ggg2222111.221.
    ......22211.......
"""
STONES = (
    (8, 36, "..444.. .544442 3355422 3333221 .33221."),
    (18, 39, ".444. 35522 33221 .221."),
    (13, 43, "542 321"),
    (19, 35, "54 32"),
)
STONE_KEY = {str(i): color for i, color in enumerate(STONE)} | {"g": GREEN[2], "G": GREEN[4]}


def _padded(picture: Canvas) -> Canvas:
    result = Canvas(picture.width + 2, picture.height + 2)
    result.paste(picture, 1, 1)
    return result


def _stand(picture: Canvas, bottom: int) -> Canvas:
    tile, picture = Canvas(32, 48), picture.trimmed()
    tile.paste(picture, 16 - picture.width // 2, bottom - picture.height)
    return tile


def _tree(trunk: Canvas, lobes: Sequence[Lobe], colors: Ramp, seed: int) -> Canvas:
    tile = _stand(_padded(trunk).outlined(EARTH[0]), 43)
    leaves = canopy((32, 32), lobes, colors, Random(seed))
    tile.paste(leaves.outlined(colors[0]), 0, 1)
    return tile


def _pine(trunk: Canvas, tiers: Sequence[tuple[int, int]], tip: int) -> Canvas:
    """Each tier, from the top down, is its half width and the row of its widest part."""
    needles = Canvas(32, 48)
    for reach, hem in reversed(tiers):
        top = max(tip, hem - 11)
        skirt: Mask = set()
        for x in range(16 - reach, 16 + reach):
            out = abs(x - 15.5) / reach
            start = top + round((hem - top) * out - 0.6)
            tooth = (1, 0, -1, 0)[int(abs(x - 15.5) + reach) % 4]
            end = hem + 1 + round(reach * 0.3 * math.sqrt(1 - out**2)) + tooth
            skirt |= box(x, start, 1, max(1, end - start))
        needles.fill(shift(skirt, 1, 2) & needles.mask(), PINE[1])
        for x, y in skirt:
            across = (x - 15.5) / max(2, reach * min(1, (y - top) / (hem - top)))
            streak = 0.5 * math.sin(across * reach * 1.2 + hem)
            needles.put(x, y, pick(PINE, max(1, 3.5 - across * 1.5 + streak)))
        needles.fill({(x, y) for x, y in rim(skirt, 0, 1) if x < 15}, PINE[4])
    tile = _stand(_padded(trunk).outlined(EARTH[0]), 43)
    tile.paste(needles.outlined(PINE[0]), 0, 0)
    return tile


def _bush(seed: int, colors: Ramp, berries: Sequence[tuple[int, int]] = ()) -> Canvas:
    leaves = canopy((24, 18), BUSH, colors, Random(seed))
    berry = Canvas.from_text("lr rd", {"l": RED[5], "r": RED[3], "d": RED[1]})
    for x, y in berries:
        leaves.paste(berry, x, y)
    return _stand(leaves.outlined(colors[0]), 44)


def _stone(art: str) -> Canvas:
    return _padded(Canvas.from_text(art, STONE_KEY)).outlined(STONE[0])


def _stones() -> Canvas:
    tile = Canvas(32, 48)
    for x, y, art in STONES:
        tile.paste(_stone(art), x - 1, y - 1)
    return tile


def props() -> list[Canvas]:
    """An oak, a birch, two pines, a bush, a boulder, stones and a berry bush."""
    bark = {str(i): color for i, color in enumerate(EARTH)}
    bark |= {"o": STONE[1], "a": STONE[2], "b": STONE[4], "c": STONE[5]}
    oak = Canvas.from_text(OAK_TRUNK, bark)
    pale = [GREEN[i] for i in (0, 2, 3, 4, 6, 7)]
    dark = [GREEN[i] for i in (0, 1, 2, 2, 3, 4)]
    berries = ((9, 5), (13, 7), (5, 9), (9, 10), (16, 10), (12, 12))
    return [
        _tree(oak, OAK, LEAFY, 2),
        _tree(Canvas.from_text(BIRCH_TRUNK, bark), BIRCH, pale, 5),
        _pine(oak, ((5, 9), (8, 16), (10, 23), (12, 30)), 1),
        _pine(oak, ((5, 17), (8, 24), (10, 31)), 10),
        _bush(1, LEAFY),
        _stand(_stone(BOULDER), 45),
        _stones(),
        _bush(4, dark, berries),
    ]

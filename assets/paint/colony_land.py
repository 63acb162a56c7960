"""The colony's land: 32x16 diamonds, the cliffs under them and the rims behind them."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from canvas import Canvas
from palette import (
    EARTH, GOLD, GREEN, HILL, MEADOW, PEAK, PINK, SEA, STONE, WATER, WHITE, Color, Ramp, pick,
)  # fmt: skip
from shapes import Mask, Point, box, rim

WIDTH, HEIGHT, TERRACE, COLUMNS = 32, 16, 12, 4
FACE = WIDTH // 2
DIAMOND: Mask = {
    (x, y) for x, y in box(0, 0, WIDTH, HEIGHT) if abs(x - 15.5) / 16 + abs(y - 7.5) / 8 < 1
}

Mark = tuple[int, int, str]
"""A small drawing and its top left corner."""

# Marks keep off the diamond's edge, so any two variants meet in one flat colour.
SAND: Sequence[Sequence[Mark]] = (
    ((19, 9, "dd"),),
    ((9, 6, ".lll... d...dd."), (18, 11, "d")),
    ((17, 4, "ll kd"), (8, 8, "d")),
    ((13, 10, "..ll. dd..d"), (23, 7, "l"), (13, 4, "d")),
)
GRASS: Sequence[Sequence[Mark]] = (
    ((10, 8, "d.d"),),
    ((16, 4, "..l.. l.d.l d.d.d .d.d."),),
    ((6, 6, "l.l d.d .d."), (18, 11, "dd")),
    ((13, 10, ".l..l ld.ld d..d."), (23, 7, "l d")),
)
LUSH: Sequence[Sequence[Mark]] = (
    ((8, 6, "l...l d.l.d .ddd."), (20, 9, "d.d")),
    ((18, 5, ".w. wyw .w. .d."), (11, 9, "l.l d.d")),
    ((14, 9, "..l.. l.d.l .d.d."), (13, 3, "l d"), (24, 7, "dd")),
    ((8, 6, "p d"), (12, 8, "y d"), (17, 3, "l.l d.d"), (19, 10, "l d")),
)
HIGHLAND: Sequence[Sequence[Mark]] = (
    ((19, 8, "d.d .d."), (10, 6, "dd")),
    ((7, 6, "..llll.. llmmmmll .kkmmmk. ...kkk.."), (21, 8, "d")),
    ((16, 3, "lm kk"), (12, 10, ".ggg. ggddg"), (23, 8, "l")),
    ((16, 9, "h.h.. dhd.h .d.d."), (7, 7, "gg"), (14, 4, "dd")),
)

# A ripple swells, spreads and fades.
RIPPLE = ("....... ...dd..", "....... .dllld.", "dd...dd ..ddd..", "d.....d .......")

# How far turf hangs over a face. The ends agree, so that faces join.
HEMS = ("2321232212343212", "2234321123221232", "2123322343212322", "2332123212232122")


def _diamond(base: Color, marks: Sequence[Mark], key: Mapping[str, Color]) -> Canvas:
    tile = Canvas(WIDTH, HEIGHT)
    tile.fill(DIAMOND, base)
    for x, y, art in marks:
        tile.paste(Canvas.from_text(art, key), x, y)
    if tile.mask() != DIAMOND:
        raise ValueError(f"a mark leaves the diamond: {marks}")
    return tile


def _water(base: Color, key: Mapping[str, Color], ripples: Sequence[Point]) -> list[Canvas]:
    """Each ripple is a frame ahead of the last, so the sea as a whole does not pulse."""
    return [
        _diamond(base, [(x, y, RIPPLE[(frame + i) % 4]) for i, (x, y) in enumerate(ripples)], key)
        for frame in range(COLUMNS)
    ]


def ground() -> list[list[Canvas]]:
    """Rows of deep water, shallows, sand, grass, meadow and highland.

    A column is a frame of the water and a variant of the land.
    """
    flowers = {"w": WHITE, "y": GOLD[2], "p": PINK[4]}
    heath = {"g": MEADOW[4], "h": PEAK[3]}
    land = (
        (EARTH[5], SAND, {"l": EARTH[6], "d": EARTH[4], "k": EARTH[3]}),
        (GREEN[5], GRASS, {"l": GREEN[6], "d": GREEN[4]}),
        (GREEN[4], LUSH, {"l": GREEN[5], "d": GREEN[3]} | flowers),
        (HILL[3], HIGHLAND, {"l": STONE[5], "m": STONE[4], "k": HILL[1], "d": HILL[2]} | heath),
    )
    return [
        _water(SEA[0], {"d": SEA[1], "l": SEA[2]}, ((12, 2), (4, 7), (19, 6), (13, 11))),
        _water(WATER[3], {"d": WATER[4], "l": SEA[4]}, ((16, 4), (7, 8))),
        *([_diamond(base, marks, key) for marks in variants] for base, variants, key in land),
    ]


def _crags(colors: Ramp, light: int, rng: Random) -> Canvas:
    """A face of upright blocks. Those across its ends are the same on every face."""
    centres: list[Point] = [(0, 3), (FACE, 3), (1, 10), (FACE + 1, 10)]
    centres += [(5, rng.randint(1, 5)), (11, rng.randint(1, 6)), (rng.randint(7, 10), 10)]
    blocks: list[Mask] = [set() for _ in centres]
    for x, y in box(-3, -2, FACE + 6, TERRACE + 4):
        gaps = [math.hypot(x - cx, (y - cy) * 0.7) for cx, cy in centres]
        blocks[gaps.index(min(gaps))].add((x, y))
    face = Canvas(FACE, TERRACE)
    for block in blocks:
        cracks = rim(block, 1, 0) | rim(block, 0, 1)
        body = block - cracks
        face.fill(cracks, pick(colors, light - 2))
        face.fill(body, colors[light])
        face.fill(rim(body, 1, 1), colors[light - 1])
        face.fill(rim(body, -1, 0) & rim(body, 0, -2), colors[light + 1])
    return face


def _earth(lit: bool, stony: bool, rng: Random) -> Canvas:
    face = _crags(EARTH, 2 + lit, rng)
    if stony:
        key = {"l": STONE[3 + lit], "m": STONE[2 + lit], "d": STONE[1 + lit], "o": EARTH[lit]}
        face.paste(Canvas.from_text(".ll. lmmd .ddo", key), rng.randint(3, 9), rng.randint(6, 8))
    return face


def _sandstone(lit: bool, rng: Random) -> Canvas:
    light = 3 + lit
    face = Canvas(FACE, TERRACE, EARTH[light])
    for y in (3, 7, 11):
        start, length = rng.randint(2, 7), rng.randint(4, 6)
        bed = {(x, y - (start <= x < start + length)) for x in range(FACE)}
        face.fill(bed | box(rng.randint(1, 14), y - 2, 1, 2), EARTH[light - 1])
        face.rect(start + 1, y, length - 2, 1, EARTH[light + 1])
    face.rect(0, 0, FACE, 1, EARTH[4 + lit * 2])
    return face


def _turf(face: Canvas, hem: str, lit: bool, tone: int) -> None:
    for x, drop in enumerate(map(int, hem)):
        face.put(x, drop + 1, EARTH[lit])
        face.rect(x, 0, 1, drop + 1, GREEN[1 + lit])
        face.rect(x, 0, 1, drop, GREEN[2 + lit])
        face.put(x, 0, GREEN[tone + 1 if lit else tone - 2])


def _face(row: int, column: int, lit: bool) -> Canvas:
    rng = Random(row * 16 + column * 2 + lit)
    if row < 2:  # The columns are frames, and the earth must keep still.
        face = _crags(EARTH, 2 + lit, Random(lit))
        face.rect(0, 0, FACE, 2, WATER[row + lit])
    elif row == 2:
        face = _sandstone(lit, rng)
    elif row < 5:
        face = _earth(lit, (column + lit) % 2 == 0, rng)
        _turf(face, HEMS[(column + lit) % COLUMNS], lit, 8 - row)
    else:
        face = _crags(STONE, 2 + lit, rng)
        for x, drop in enumerate(map(int, HEMS[column])):
            face.rect(x, 0, 1, drop - 1, HILL[2 if lit else 0])
        face.rect(0, 0, FACE, 1, STONE[5] if lit else HILL[1])
    return face


def cliffs() -> list[list[Canvas]]:
    """The ground's tiles, each on a face `TERRACE` pixels tall.

    The diamond has no pixel in its first and last columns, but the faces do: without
    them a ridge would have a gap at every cell.
    """
    rows = []
    for row, tops in enumerate(ground()):
        tiles = [Canvas(WIDTH, HEIGHT + TERRACE) for _ in tops]
        for column, tile in enumerate(tiles):
            tile.paste(tops[column], 0, 0)
            left, right = _face(row, column, True), _face(row, column, False)
            for x in range(FACE):
                tile.paste(left.crop(x, 0, 1, TERRACE), x, 8 + (x + 1) // 2)
                tile.paste(right.crop(x, 0, 1, TERRACE), FACE + x, 16 - (x + 1) // 2)
        rows.append(tiles)
    return rows


def with_rims(tiles: Sequence[Canvas]) -> list[Canvas]:
    """The tiles as they are, then with a line along the upper left edge, the upper right, and both."""
    edge = rim(DIAMOND, 0, -1)
    # Each line takes both pixels of the apex, or a run of them would have gaps.
    left, right = {p for p in edge if p[0] <= FACE}, {p for p in edge if p[0] >= FACE - 1}
    result = list(tiles)
    for line in (left, right, edge):
        for tile in tiles:
            result.append(tile.copy())
            result[-1].fill(line, STONE[1])
    return result

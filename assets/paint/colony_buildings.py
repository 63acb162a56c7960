"""The colony's buildings: 32x64 tiles that stand on the diamond centred at (16, 56)."""

import math
from collections.abc import Iterator

from canvas import Canvas
from palette import EARTH, GOLD, GREEN, INK, PINK, RED, STONE, WATER, WHITE, Ramp, pick
from shapes import Mask, Point, box, ellipse, shift

KEY = {str(i): color for i, color in enumerate(EARTH)} | {
    "a": STONE[1], "b": STONE[2], "c": STONE[3], "d": STONE[4], "e": STONE[5],
    "o": INK, "w": WHITE, "Y": GOLD[3], "y": GOLD[2], "z": GOLD[1], "g": GREEN[2], "G": GREEN[4],
    "p": PINK[3], "q": RED[1], "r": RED[2], "R": RED[3], "O": RED[4],
    "U": WATER[0], "u": WATER[1], "v": WATER[3], "V": WATER[5],
}  # fmt: skip
THATCH = [EARTH[1], EARTH[2], GOLD[0], GOLD[1], GOLD[2], GOLD[3]]

# Walls are drawn square on, and slanted when they are put up.
HOUSE_FRONT = """
    2555555555552
    2555555555552
    2555555555552
    3666666666663
    3666666666663
    3611111666663
    361vvv1611113
    361vuu161Vv13
    361vuu161vu13
    361vuu161vu13
    361vuy16pGRG3
    361vuu1622223
    d61vuu1666663
    ee1vuu1eedeed
    dc1uuU1cddcdc
"""
HOUSE_GABLE = """
    ......1......
    .....313.....
    .....333.....
    ....33433....
    ....34443....
    ...3411143...
    ...341Y143...
    ..3441y1443..
    ..344111443..
    .34444444443.
    .34444444443.
    2222222222221
    2333333333331
    2444444444441
    2444444444441
    2441111111441
    2441YY1YY1441
    2441Yy1Yy1441
    2441yz1yz1441
    2442222222441
    2444444444441
    2444444444441
    2222222222221
    cccbccbccbccb
    bbabbabbabbab
"""
CHIMNEY = ".eeee. eeooed deeedc dddbbb cccaaa ddcbab dddbbb 1cdbb1 .1dbq. ..1q.."
FLAG = """
    y..........
    3ORR.......
    3ORRRr..Rr.
    3RRyRrrRRrr
    3RRRRrrRr..
    3rr.rqqrrq.
    3....qq....
    2..........
    3..........
    3..........
    3..........
    2..........
    2..........
    2..........
"""


def _text(art: str) -> Canvas:
    return Canvas.from_text(art, KEY)


def _slant(canvas: Canvas, wall: Canvas, left: int, top: int, slope: int) -> None:
    """Pastes `wall` running down to the right if `slope` is 1, or up if it is -1."""
    for x in range(wall.width):
        step = (x + (slope < 0)) // 2
        canvas.paste(wall.crop(x, 0, 1, wall.height), left + x, top + slope * step)


def _drum(radius: int, base: int, height: int) -> Iterator[tuple[int, int, float, int]]:
    """The near side of a cylinder: x, y, the way across from -1 to 1, and the height up."""
    for x in range(16 - radius, 16 + radius):
        across = (x - 15.5) / radius
        foot = base + round(radius / 2 * math.sqrt(1 - across**2)) - 1
        for up in range(height):
            yield x, foot - up, across, up


def _roundness(across: float) -> int:
    """How many steps of shade a cylinder has this far across."""
    return (across < -0.85) + (across > 0.05) + (across > 0.6)


def _masonry(canvas: Canvas, radius: int, base: int, height: int) -> None:
    for x, y, across, up in _drum(radius, base, height):
        course, level = divmod(up, 3)
        stone, along = divmod(round(math.asin(across) * radius * 0.85) + course * 3, 5)
        tone = 4 - _roundness(across)
        if level == 0 or along == 0:
            tone -= 1
        elif (stone * 3 + course * 5) % 4 == 0 and level == 2:
            tone += 1
        canvas.put(x, y, STONE[tone])


def _slope(canvas: Canvas, ridge: Point, length: int, run: int, rows: int, colors: Ramp) -> None:
    """A tiled roof whose eaves lie `run` pixels to the left of its ridge."""
    x, y = ridge
    for px, py in box(0, 0, 32, 64):
        down = py - y - (px - x) // 2
        along = px - x + round(down * run / (rows - 1))
        if 0 <= down < rows and 0 <= along < length:
            course, level = divmod(down, 4)
            joint = (px + course * 3) % 4 == 0
            tone = (2, 4, 3, 3)[level] - (joint and level > 0)
            if down == 0 or along == length - 1:
                tone = 5 if down == 0 else 4
            elif down == rows - 1:
                tone = 1
            canvas.put(px, py, colors[tone])


def hut() -> Canvas:
    walls = Canvas(32, 64)
    for x, y, across, up in _drum(11, 55, 14):
        tone = 6 - _roundness(across) - (up > 9)
        walls.put(x, y, EARTH[tone - 3 if x in (6, 18, 24) else tone])
    _masonry(walls, 11, 55, 3)
    walls.paste(_text(".2332. 23oo32 3oooo2 3oooo2 3oooo2 3o00o2 .01102 ...112"), 10, 52)
    walls.paste(_text("111 1Y1 1y1 22."), 20, 51)
    roof = Canvas(32, 64)
    for radius, hem, top in ((14.5, 44, 29), (11, 39, 27), (6.8, 34, 26)):
        layer: Mask = set()
        for x in range(round(16 - radius), round(16 + radius)):
            out = min(1, abs(x - 15.5) / radius)
            start = top + round((hem - top - 1) * out**1.35)
            end = hem + round(radius * 0.42 * math.sqrt(1 - out**2)) + (x * 5 % 7 < 3)
            layer |= box(x, start, 1, max(1, end - start))
        under = shift(layer, 0, 1) & roof.mask()
        for x, y in sorted(layer | under):
            across = (x - 15.5) / max(2, (y - 25) * 0.75)
            straw = math.sin(across * 15 + hem) * 0.6
            light = 4.1 - min(1, max(-0.6, across)) * 1.5 + (straw if (x, y) in layer else -1.7)
            roof.put(x, y, pick(THATCH, max(1, light)))
    roof.paste(_text("Y.yz Yyzz .yz. .21."), 14, 24)
    walls.fill(shift(roof.mask(), 0, 1) & walls.mask(), EARTH[1])
    walls.paste(roof, 0, 0)
    return walls.outlined(EARTH[0])


def house() -> Canvas:
    tile = Canvas(32, 64)
    _slant(tile, _text(HOUSE_FRONT), 3, 41, 1)
    _slant(tile, _text(HOUSE_GABLE), 16, 37, -1)
    roof = Canvas(32, 64)
    far = {(23 + i * 7 // 10, 32 + i) for i in range(11)}
    roof.fill(shift(far, -1, 1), RED[0])
    roof.fill(far | shift(far, 0, -1), RED[2])
    _slope(roof, (9, 24), 15, 8, 21, RED)
    tile.fill(shift(roof.mask(), 0, 1) & tile.mask(), EARTH[1])
    tile.paste(roof, 0, 0)
    tile.paste(_text(CHIMNEY), 11, 21)
    return tile.outlined(EARTH[0])


def tower() -> Canvas:
    tile = Canvas(32, 64)
    _masonry(tile, 11, 55, 6)
    tile.fill(ellipse(16, 49, 11, 5.5), STONE[4])
    _masonry(tile, 10, 49, 26)
    for x, y, across, up in _drum(10, 29, 3):
        tile.put(x, y, pick(STONE, max(1, 2 - (across > 0.05))))
    deck = ellipse(16, 21, 12, 6)
    tile.fill(deck, STONE[2])
    tile.fill(ellipse(16, 23, 10, 5), EARTH[3])
    tile.fill({(x, y) for x, y in ellipse(16, 23, 10, 5) if (y - x // 2) % 3 == 0}, EARTH[2])
    for x, y in ((6, 15), (11, 12), (17, 12), (22, 15)):
        tile.paste(_text("eeee cccb cccb cccb"), x, y)
    tile.paste(_text(FLAG), 15, 1)
    tile.rect(15, 15, 1, 8, EARTH[1])
    _masonry(tile, 12, 26, 5)
    for x, y, across, up in _drum(12, 21, 4):
        merlon = x in (4, 5, 8, 9, 10, 14, 15, 16, 17, 21, 22, 23, 26, 27)
        if merlon:
            tile.put(x, y, STONE[5 if up == 3 else 4 - _roundness(across)])
        elif up == 0:
            tile.put(x, y + 1, STONE[5 - _roundness(across)])
    door = "..eee.. .e111d. e13321d d13221c e13221d d11111c e132y1d d13221c .13221d ...221c"
    tile.paste(_text(door), 10, 50)
    tile.paste(_text(".e. eoc doc doc .e."), 11, 38)
    tile.paste(_text(".a. aYa aya aya .c."), 20, 41)
    tile.paste(_text("..g. .gG. ..gg .Gg. gGgg Ggg. .gGg ..gg"), 6, 48)
    return tile.outlined(STONE[0])


def well() -> Canvas:
    tile = Canvas(32, 64)
    _masonry(tile, 10, 56, 6)
    mouth = ellipse(16, 50, 7, 3.2)
    tile.fill(ellipse(16, 50, 10, 5), STONE[5])
    tile.fill(mouth, STONE[1])
    tile.fill(mouth & shift(mouth, 0, 2), WATER[2])
    tile.rect(12, 51, 3, 1, WATER[4])
    for x, top, bottom in ((7, 33, 49), (23, 38, 53)):
        tile.rect(x, top, 1, bottom - top, EARTH[3])
        tile.rect(x + 1, top, 1, bottom - top, EARTH[2])
    tile.paste(_text("..4. ..4. d11b 4332 .32."), 14, 40)
    tile.paste(_text("....uu.... ...32uu... ...321uu.. ..33211uu. ..33211.uu .3221....."), 19, 32)
    _slope(tile, (8, 24), 16, 5, 11, WATER)
    tile.paste(_text("G... gG.. .ggG"), 7, 55)
    return tile.outlined(STONE[0])


def buildings() -> list[Canvas]:
    return [hut(), house(), tower(), well()]

"""The island's surface: grass, paths and water, with soft edges between them."""

import math
from random import Random

from PIL import Image, ImageFilter

import plan
from canvas import Canvas
from palette import EARTH, GREEN, PINK, WATER, WHITE
from shapes import CELL, Mask, border, box, ellipse, grow, rim, shift
from tiled import FRAMES

TUFTS = ("l...l.. d.l.d.l .dd.dd.", "..l.. l.d.l d.d.d .d.d.", "l.l d.d .d.", ".l..l ld.ld d..d.")
PEBBLES = (
    ".lll. llmmd .kkk.",
    "ll.... kd.... ....ll ....dd",
    ".ddd... ddddd.. ....... ....ddd",
    "...ll. ...kk. ...... dd....",
)


def rounded(cells: Mask, level: int = 128, ragged: float = 10) -> Mask:
    """The pixels of `cells`, with corners rounded off and a wavy edge.

    A cell's result depends only on its eight neighbours, so edges repeat as tiles.
    A higher `level`, out of 255, draws the edge further in.
    """
    small = Image.new("L", plan.SIZE)
    for cell in cells:
        small.putpixel(cell, 255)
    field = small.resize((small.width * CELL, small.height * CELL), Image.Resampling.NEAREST)
    field = field.filter(ImageFilter.BoxBlur(6)).filter(ImageFilter.BoxBlur(3))
    wave = [
        math.sin(i * math.tau / CELL) * 0.6 + math.sin(i * math.tau / 8 + 1) for i in range(CELL)
    ]
    width = field.width
    return {
        (i % width, i // width)
        for i, value in enumerate(field.tobytes())
        if value and value > level + ragged * (wave[i % CELL] + wave[(i // width + 5) % CELL])
    }


def _blades(edge: Mask, dy: int) -> Mask:
    """Points of grass that reach up or down from a level edge."""
    lengths = (0, 1, 2, 0, 0, 1, 0, 0, 2, 1, 0, 0, 1, 2, 0, 0)
    return {(x, y + dy * i) for x, y in edge for i in range(lengths[x % CELL] + 1)}


def _grass(canvas: Canvas, land: Mask) -> None:
    canvas.fill(land, GREEN[5])
    lush = rounded(plan.LUSH, ragged=14)
    lush |= _blades(rim(lush, 0, -1), -1)
    lush -= _blades(rim(lush, 0, 1), -1)
    canvas.fill(lush & land, GREEN[4])
    rng = Random(3)
    busy = plan.PATHS | plan.WATER | border(plan.LAND)
    for x, y in sorted(plan.LAND - busy):
        if rng.random() < (0.75 if (x, y) in plan.LUSH else 0.4):
            dark, light = (3, 5) if (x, y) in plan.LUSH else (4, 6)
            kind = rng.randrange(len(TUFTS) * 2)
            tuft = Canvas.from_text(TUFTS[kind // 2], {"d": GREEN[dark], "l": GREEN[light]})
            canvas.paste(tuft, x * CELL + 1 + kind * 3 % 8, y * CELL + 1 + kind * 7 % 11)


def _paths(canvas: Canvas, land: Mask) -> None:
    dirt = rounded(plan.PATHS, level=120, ragged=7)
    dirt -= _blades(shift(rim(dirt, 0, 1), 0, 1), -1)
    dirt &= land
    rng = Random(5)
    # Turf creeps in from the verges, so that long straight runs wander a little.
    for x, y in sorted(plan.PATHS):
        for dx, dy in ((0, -1), (0, 1), (-1, 0), (1, 0)):
            run = {(x + dy, y + dx), (x - dy, y - dx), (x - dx, y - dy)}
            if (x + dx, y + dy) not in plan.PATHS and run <= plan.PATHS and rng.random() < 0.45:
                cx, cy = x * CELL + 8 + dx * 9, y * CELL + 8 + dy * 9
                dirt -= ellipse(cx, cy, 4 if dx else 8, 4 if dy else 8)
    canvas.fill((grow(dirt) - dirt) & land, GREEN[4])
    canvas.fill(shift(rim(dirt, 0, -1), 0, -1) & land, GREEN[3])
    canvas.fill(dirt, EARTH[5])
    canvas.fill(rim(dirt, 0, -2) | rim(dirt, -2, 0) | border(dirt), EARTH[4])
    key = {"l": EARTH[6], "m": EARTH[5], "d": EARTH[4], "k": EARTH[3]}
    for x, y in sorted(plan.PATHS):
        if rng.random() < 0.65:
            kind = rng.randrange(len(PEBBLES))
            pebble = Canvas.from_text(PEBBLES[kind], key)
            canvas.paste(pebble, x * CELL + 4 + kind * 3 % 5, y * CELL + 5 + kind * 3 % 4)


def _coast(canvas: Canvas, land: Mask) -> None:
    edge = border(land)
    canvas.fill(rim(land, 0, -3) | rim(land, -2, 0), GREEN[6])
    canvas.fill(rim(land, 0, 5) - rim(land, 0, 4), GREEN[6])
    canvas.fill(rim(land, 0, 4) | rim(land, 3, 0), GREEN[3])
    canvas.fill(rim(land, 0, 2), GREEN[2])
    canvas.fill(edge, GREEN[1])


def _water(canvas: Canvas, land: Mask) -> list[Canvas]:
    # The stream runs on past the coast, so that its mouth stays square.
    cells = plan.WATER | shift(plan.STREAM, 0, 2)
    basin = rounded(cells, level=140, ragged=5)
    bank = rim(basin, 0, -4) - shift(basin, 0, CELL)
    surface = basin - bank
    canvas.fill(grow(grow(basin)) & land, GREEN[3])
    canvas.fill(grow(basin) & land, GREEN[2])
    canvas.fill(bank, EARTH[2])
    canvas.fill(rim(basin, 0, -2) & bank, EARTH[1])
    canvas.fill(surface & land, WATER[4])
    canvas.fill(rounded(cells, level=238, ragged=4) & surface & land, WATER[3])
    canvas.fill(rim(surface, 0, -3) & land, WATER[3])
    deep = rounded(plan.DEEP, level=120)
    canvas.fill(deep, WATER[2])
    shore = border(surface)
    open_water = (surface - grow(grow(shore))) & land
    frames = []
    for frame in range(FRAMES):
        picture = canvas.copy()
        lapping = {(x, y) for x, y in grow(shore) & surface if (x + y + frame * 4) % CELL < 6}
        picture.fill((shore | lapping) & land, WATER[5])
        for cx, cy in sorted(plan.WATER):
            turn = cx * 3 + cy * 5
            spots = (
                ((4, 4), (11, 12)) if (cx, cy) in plan.STREAM else ((4 + turn % 8, turn * 7 % 13),)
            )
            for x, y in spots:
                if (cx, cy) in plan.STREAM:
                    ripple = {(x, (y + frame * 4 + i) % CELL) for i in range(4)}
                else:
                    reach = (1, 2, 3, 2)[(frame + turn) % FRAMES]
                    ripple = box(x - reach, y + 1, reach * 2, 1)
                    ripple |= {(x - reach - 1, y), (x + reach, y)}
                picture.fill(shift(ripple, cx * CELL, cy * CELL) & open_water, WATER[4])
        for i, (cx, cy) in enumerate(plan.LILIES):
            _lily(picture, cx * CELL + 8, cy * CELL + 7 + frame // 2, flower=i < 2)
        frames.append(picture)
    return frames


def _lily(canvas: Canvas, x: int, y: int, flower: bool) -> None:
    pad = ellipse(x, y, 5, 3.4) - {(x + 1, y), (x + 2, y + 1), (x + 3, y + 1), (x + 3, y + 2)}
    canvas.fill(shift(pad, 0, 1), WATER[2])
    canvas.fill(pad, GREEN[3])
    canvas.fill(rim(pad, -1, -1), GREEN[5])
    if flower:
        key = {"w": WHITE, "p": PINK[4], "d": PINK[2]}
        canvas.paste(Canvas.from_text("..w.. p.w.p ppwpp .ddd.", key), x - 3, y - 4)


def land_pixels() -> Mask:
    land = rounded(plan.LAND, level=104, ragged=8)
    return land - _blades(rim(land, 0, 1), -1) | shift(rim(land, 0, 1), 0, -2) & land


def surface(land: Mask) -> list[Canvas]:
    """The frames of the whole map's surface."""
    canvas = Canvas(plan.SIZE[0] * CELL, plan.SIZE[1] * CELL)
    _grass(canvas, land)
    _paths(canvas, land)
    _coast(canvas, land)
    return _water(canvas, land)

"""Low things on the island's surface: flowers, the garden, bridges and paving."""

from random import Random

import plan
from canvas import Canvas
from palette import EARTH, GOLD, GREEN, PINK, RED, STONE, WATER, WHITE
from shapes import CELL, Mask, border, box, grow, rim

KEY = {
    "k": GREEN[1], "g": GREEN[2], "G": GREEN[3], "l": GREEN[6], "L": GREEN[7], "w": WHITE,
    "r": RED[2], "R": RED[3], "O": RED[4], "q": RED[1], "e": EARTH[1], "E": EARTH[5],
}  # fmt: skip
PETALS = ((WHITE, STONE[5]), (PINK[4], PINK[2]), (GOLD[3], GOLD[1]), (WATER[5], WATER[3]))
CROPS = (
    "...kkkk... .kkGllGkk. kGGlLLlGgk kGlGllGGgk kGGlGGGggk .kgGGGggk. ..kkkkkk..",
    ".l..l..l.. .Gl.G.lG.. ..GlGlG... ...gGg.... ..qORRq... ..qRRrq... ...qqq....",
    "....kG.... ..qqkgqq.. .qOOROORq. qOOROORRrq qOROORRrrq qRRrRRrrrq .qqqqqqqq.",
)
MUSHROOMS = "..qqq..... .qRwRq.... qwRRrwq... qqqqqqq... ..eEe..qq. ..eEe.qRwq ...e...E.."
REEDS = "..e...... ..e...e.. ..e...e.. ..G...e.. l.G.l.G.. G.G.G.G.l .GgG..gG. .ggg.ggg."


def _flowers(kind: int, count: int, frame: int) -> Canvas:
    tile = Canvas(CELL, CELL)
    light, dark = PETALS[kind]
    key = KEY | {"p": light, "d": dark, "y": RED[4] if kind == 2 else GOLD[2]}
    spots = ((1, 1), (9, 4), (3, 8)) if count > 1 else ((2 + kind * 2, 2 + kind * 3 % 5),)
    for i, (x, y) in enumerate(spots[:count]):
        sway = int(count > 1 and (frame + i) % 4 < 2)
        tile.paste(Canvas.from_text("G.g.G .GgG.", key), x, y + 5)
        tile.paste(Canvas.from_text(".pp.. .pppp ppypd pppd. .Gdd.", key), x + sway, y)
    return tile


def _fence(canvas: Canvas, posts: Mask) -> None:
    for cx, cy in sorted(posts):
        x, y = cx * CELL, cy * CELL
        for start, neighbour in ((0, cx - 1), (8, cx + 1)):
            if (neighbour, cy) in posts:
                for rail in (4, 9):
                    for i, tone in enumerate((5, 3, 0)):
                        canvas.rect(x + start, y + rail + i, 8, 1, EARTH[tone])
        for start, neighbour in ((0, cy - 1), (8, cy + 1)):
            if (cx, neighbour) in posts:
                for i, tone in enumerate((0, 4, 2, 0)):
                    canvas.rect(x + 6 + i, y + start, 1, 8, EARTH[tone])
        canvas.fill(grow(box(x + 6, y + 2, 4, 12)), EARTH[0])
        canvas.bevel(x + 6, y + 2, 4, 12, EARTH[2], EARTH[3], EARTH[4])
        canvas.rect(x + 6, y + 2, 4, 2, EARTH[5])


def _garden(canvas: Canvas) -> Mask:
    left, top, width, height = plan.GARDEN
    for row, crop in enumerate(CROPS):
        x, y = (left + 1) * CELL, (top + 1 + row) * CELL
        bed = grow(box(x + 1, y + 3, (width - 2) * CELL - 2, 11))
        canvas.fill(bed, EARTH[2])
        canvas.fill(rim(bed, 0, -1), EARTH[3])
        canvas.fill(rim(bed, 0, 2), EARTH[1])
        for column in range(width - 2):
            if (left + 1 + column, top + 1 + row) not in plan.PROPS["scarecrow"]:
                canvas.paste(Canvas.from_text(crop, KEY), x + column * CELL + 3, y + 4)
    posts = border(box(*plan.GARDEN)) - {(left + width - 1, top + 2)}
    _fence(canvas, posts)
    return posts


def _bridge(length: int) -> Canvas:
    """A deck two cells wide, with four more pixels above and below for the rails."""
    width = length * CELL
    canvas = Canvas(width, 2 * CELL + 8)
    canvas.rect(3, 6, width - 6, 30, EARTH[0])
    for i, x in enumerate(range(4, width - 4, 4)):
        tone = (4, 3, 4, 4)[i % 4]
        top, bottom = 7 + (i % 4 == 2), 33 - (i % 4 == 1)
        canvas.rect(x, top, 4 - (x + 8 >= width), bottom - top, EARTH[2])
        canvas.rect(x, top, 3, bottom - top, EARTH[tone])
        canvas.rect(x, top + i % 4 * 4, 1, 9, EARTH[tone + 1])
        canvas.rect(x, bottom, 3, 2, EARTH[1])
        canvas.fill({(x + 1, 11), (x + 1, 29)}, EARTH[2])
    posts = (2, width // 2 - 2, width - 6) if length > 4 else (2, width - 6)
    for y in (1, 28):
        for start, end in zip(posts, posts[1:]):
            for x in range(start + 2, end + 2):
                along = (x - start - 2) / (end - start)
                sag = round(12 * along * (1 - along))
                canvas.put(x, y + 2 + sag, EARTH[6 if x % 3 else 4])
                canvas.put(x, y + 3 + sag, EARTH[1])
        for x in posts:
            canvas.fill(grow(box(x, y, 4, 10)), EARTH[0])
            canvas.bevel(x, y, 4, 10, EARTH[1], EARTH[2], EARTH[3])
            canvas.rect(x, y, 4, 2, EARTH[5])
    return canvas


def _paving(canvas: Canvas, rng: Random) -> None:
    for cx, cy in sorted(plan.PAVING):
        for x, y, width, height in ((0, 0, 9, 7), (10, 0, 5, 7), (0, 8, 6, 7), (7, 8, 8, 7)):
            if rng.random() < 0.85:
                x, y = cx * CELL + x, cy * CELL + y
                canvas.rect(x + 1, y + 1, width, height, GREEN[3])
                canvas.bevel(x, y, width, height, STONE[3], STONE[4], STONE[5])


def bridge_cells() -> Mask:
    return {cell for x, y, length in plan.BRIDGES for cell in box(x, y, length, 2)}


def paint_bridges(canvas: Canvas) -> None:
    for x, y, length in plan.BRIDGES:
        canvas.paste(_bridge(length), x * CELL, y * CELL - 4)


def paint(canvas: Canvas, frame: int, taken: Mask) -> Mask:
    """Paints one frame, growing nothing on `taken`, and returns the cells that block the way."""
    rng = Random(21)
    _paving(canvas, rng)
    taken = taken | plan.PATHS | plan.WATER | plan.PAVING | box(*plan.GARDEN) | border(plan.LAND)
    shore = grow(plan.POND)
    for x, y in sorted(plan.LAND - taken):
        roll, kind = rng.random(), (x // 4 + y // 3 + (rng.random() < 0.25)) % len(PETALS)
        if (x, y) in plan.FLOWER_BEDS:
            canvas.paste(_flowers(kind, 3, frame), x * CELL, y * CELL)
        elif (x, y) in shore and roll < 0.5:
            canvas.paste(Canvas.from_text(REEDS, KEY), x * CELL + 4, y * CELL + 5)
        elif (x, y) in plan.LUSH and roll < 0.07:
            canvas.paste(Canvas.from_text(MUSHROOMS, KEY), x * CELL + 3, y * CELL + 5)
        elif roll < 0.1:
            canvas.paste(_flowers(kind, 1 + (roll < 0.03), frame), x * CELL, y * CELL)
    return _garden(canvas)

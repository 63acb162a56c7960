"""The cottage's roof, in the same coordinates as its walls."""

from canvas import Canvas
from cottage import masonry, window
from palette import CLOUD, EARTH, GOLD, INK, RED, SHADE, STONE, faded, pick
from shapes import Mask, border, box, ellipse, grow, line, polygon, rim, shift

SIZE = (144, 96)
CHIMNEY = (98, 10)

# How much lighter or darker each pixel of one shingle is.
SHINGLE = ("-0000000", "-0110000", "-0100000", "-0000000", "--00000-", "00-----0")


def _shingles(canvas: Canvas, slope: Mask, tone: int, turned: bool = False) -> None:
    for x, y in slope:
        along, down = (y, abs(x * 2 - 143) // 2) if turned else (x, y)
        row = down // 6
        column, u = divmod(along + row % 2 * 4, 8)
        mark = {"0": 0, "1": 1, "-": -1}[SHINGLE[down % 6][u]]
        scatter = (column * 7 + row * row * 3 + column * row) % 11
        if mark == 1 and scatter > 3:
            mark = 0
        weathered = scatter == 0 and mark == 0 and tone < 4
        canvas.put(x, y, pick(RED, tone + mark + weathered))


def tiles() -> Canvas:
    canvas = Canvas(*SIZE)
    whole = polygon([(5, 7), (138, 7), (141, 10), (141, 84), (2, 84), (2, 10)])
    _shingles(canvas, whole, 3)
    _shingles(canvas, whole & polygon([(2, 7), (141, 7), (113, 28), (30, 28)]), 2)
    _shingles(canvas, whole & polygon([(2, 7), (30, 28), (2, 84)]), 4, turned=True)
    _shingles(canvas, whole & polygon([(141, 7), (113, 28), (141, 84)]), 2, turned=True)
    ridges = grow(
        line(30, 28, 113, 28) | line(4, 9, 30, 28) | line(139, 9, 113, 28)
        | line(30, 28, 3, 83) | line(113, 28, 140, 83)
    )  # fmt: skip
    canvas.fill(shift(ridges, 1, 1) & whole, RED[1])
    canvas.fill(ridges & whole, RED[4])
    canvas.fill(rim(ridges, 0, -1) & box(0, 0, 114, 90) & whole, RED[5])
    canvas.rect(2, 83, 140, 2, EARTH[2])
    canvas.rect(2, 82, 140, 1, RED[1])
    return canvas.outlined(RED[0])


def _gable(canvas: Canvas) -> None:
    west = polygon([(71, 40), (71, 58), (45, 84), (45, 66)])
    east = {(143 - x, y) for x, y in west}
    canvas.fill(shift(east, 5, 2) & box(0, 0, 144, 83), SHADE)
    _shingles(canvas, west, 4, turned=True)
    _shingles(canvas, east, 2, turned=True)
    canvas.fill(border(west | east), RED[0])
    canvas.rect(71, 41, 2, 17, RED[5])
    face = polygon([(71, 58), (72, 58), (98, 84), (45, 84)])
    canvas.fill(face, EARTH[6])
    canvas.fill(rim(face, 0, -9), EARTH[4])
    canvas.fill(rim(face, 0, -6), EARTH[0])
    canvas.fill(rim(face, 0, -5), EARTH[2])
    canvas.fill(rim(face, 0, -2), EARTH[4])
    canvas.bevel(52, 84, 40, 4, EARTH[0], EARTH[2], EARTH[3])
    canvas.fill(ellipse(72, 76, 6, 6), EARTH[1])
    canvas.fill(ellipse(72, 76, 4.5, 4.5), GOLD[2])
    canvas.fill(ellipse(71, 75, 3, 3), GOLD[3])
    canvas.fill(box(71, 71, 2, 10) | box(67, 76, 10, 1), EARTH[2])


def trim() -> Canvas:
    """The gable, skylights and chimney."""
    canvas = Canvas(*SIZE)
    _gable(canvas)
    for x in (27, 105):
        canvas.rect(x + 1, 57, 16, 14, SHADE)
        canvas.bevel(x - 1, 55, 15, 13, EARTH[0], EARTH[2], EARTH[4])
        window(canvas, x, 56)
    x, y = CHIMNEY
    canvas.fill(
        polygon(
            [(x + 6, y + 12), (x + 12, y + 16), (x + 12, y + 31), (x - 3, y + 31), (x - 7, y + 27)]
        ),
        SHADE,
    )
    canvas.rect(x - 7, y + 6, 14, 22, STONE[0])
    masonry(canvas, x - 6, y + 8, 12, 19)
    canvas.paste(Canvas(3, 19, SHADE), x + 3, y + 8)
    canvas.fill(grow(box(x - 7, y, 14, 8)), STONE[0])
    canvas.bevel(x - 7, y, 14, 8, STONE[3], STONE[4], STONE[5])
    canvas.rect(x - 4, y + 2, 8, 3, INK)
    return canvas


def smoke(frame: int) -> Canvas:
    """Puffs that rise from the bottom left."""
    canvas = Canvas(32, 36)
    for puff in range(3):
        age = puff * 4 + frame
        radius = 2.2 + age * 0.3
        ball = ellipse(8 + age * age / 9, 33 - age * 2.4, radius, radius)
        canvas.fill(ball, faded(CLOUD[3], 230 - age * 18))
        canvas.fill(rim(ball, 1, 1), faded(CLOUD[1], 230 - age * 18))
    return canvas

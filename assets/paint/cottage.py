"""The cottage without its roof: front wall, room and furniture."""

from canvas import Canvas
from palette import EARTH, GOLD, GREEN, INK, PINK, RED, SHADE, STONE, WATER, WHITE, pick
from shapes import CELL, Mask, border, box, ellipse, grow, line, polygon, rim

# In cells from the cottage's top left corner.
SIZE = (9, 7)
STAIRS = (7, 2)
STAIRS_TOP = (6, 3)
DOORWAY = box(4, 5, 1, 2)
FURNITURE = box(1, 2, 1, 2) | {(1, 4), (7, 4)}
SOLID: Mask = box(0, 0, *SIZE) - box(1, 2, 7, 3) - DOORWAY | FURNITURE


def masonry(canvas: Canvas, x: int, y: int, width: int, height: int) -> None:
    wall = Canvas(width, height, STONE[2])
    for row, top in enumerate(range(0, height, 4)):
        for i, left in enumerate(range(-(row % 2) * 4, width, 8)):
            tone = 3 + ((i + row) % 2 == 0)
            wall.rect(left, top, 7, 3, STONE[tone])
            wall.rect(left, top, 4, 1, STONE[tone + 1])
    canvas.paste(wall, x, y)


def window(canvas: Canvas, x: int, y: int) -> None:
    canvas.rect(x, y, 13, 11, EARTH[1])
    canvas.rect(x + 1, y + 1, 11, 9, WATER[3])
    canvas.rect(x + 1, y + 1, 11, 2, WATER[1])
    canvas.fill(line(x + 2, y + 7, x + 6, y + 3) | line(x + 7, y + 9, x + 11, y + 5), WATER[5])
    canvas.fill(box(x + 6, y + 1, 1, 9) | box(x + 1, y + 5, 11, 1), EARTH[6])


def _room(canvas: Canvas) -> None:
    canvas.rect(16, 12, 112, 20, EARTH[5])
    canvas.rect(16, 12, 112, 2, EARTH[4])
    for x in range(16, 128, 4):
        canvas.bevel(x, 25, 4, 7, EARTH[1], EARTH[2], EARTH[2])
    canvas.rect(16, 24, 112, 1, EARTH[3])
    canvas.rect(16, 32, 112, 48, EARTH[3])
    for row, y in enumerate(range(32, 80, 4)):
        canvas.rect(16, y + 3, 112, 1, EARTH[2])
        for x in range(19 + row % 4 * 13 % 32, 124, 32):
            canvas.rect(x, y, 1, 3, EARTH[2])
            canvas.rect(x + 1, y, 5, 1, EARTH[4])
    canvas.paste(Canvas(112, 2, SHADE), 16, 32)
    canvas.paste(Canvas(2, 46, SHADE), 16, 34)
    window(canvas, 18, 13)
    window(canvas, 112, 13)
    for radius, color in ((21, RED[1]), (20, RED[2]), (17, GOLD[2]), (15.5, WATER[1]), (8, RED[3])):
        canvas.fill(ellipse(72, 57, radius, radius * 0.58), color)


def _hearth(canvas: Canvas, frame: int) -> None:
    canvas.rect(87, 12, 22, 23, STONE[0])
    masonry(canvas, 88, 12, 20, 22)
    canvas.bevel(86, 18, 24, 3, EARTH[1], EARTH[3], EARTH[4])
    canvas.fill(ellipse(98, 28, 6, 5) | box(92, 28, 12, 6), INK)
    for i in range(8):
        height = (2, 4, 6, 7, 6, 7, 4, 2)[i] + (i * 3 + frame * 5) % 4 - 1
        for j in range(height):
            canvas.put(94 + i, 32 - j, pick((RED[3], GOLD[2], GOLD[3]), (height - j) / 2.5))
    canvas.rect(93, 33, 10, 1, EARTH[2])


def _furniture(canvas: Canvas) -> None:
    canvas.rect(16, 29, 17, 34, EARTH[0])
    canvas.bevel(17, 30, 15, 32, EARTH[1], EARTH[2], EARTH[4])
    canvas.rect(18, 34, 13, 12, STONE[4])
    canvas.bevel(19, 35, 11, 6, STONE[5], WHITE, WHITE)
    canvas.bevel(17, 43, 15, 15, WATER[0], WATER[1], WATER[2])
    canvas.fill({(x, y) for x, y in box(18, 46, 12, 11) if (x // 3 + y // 3) % 2}, WATER[2])
    canvas.rect(17, 43, 15, 2, WHITE)

    canvas.rect(40, 13, 28, 22, EARTH[0])
    canvas.bevel(41, 14, 26, 20, EARTH[1], EARTH[2], EARTH[4])
    spines = (RED[2], WATER[2], GOLD[2], GREEN[3], PINK[2], EARTH[6], RED[3])
    for shelf, y in enumerate((17, 25)):
        canvas.rect(43, y, 22, 7, EARTH[0])
        for i in range(10 - shelf * 2):
            gap = 1 + i * 5 % 3
            canvas.rect(43 + i * 2, y + gap, 2, 7 - gap, spines[(i + shelf * 3) % 7])
    canvas.bevel(72, 15, 10, 8, GOLD[0], WATER[4], GOLD[1])
    canvas.rect(73, 20, 8, 2, GREEN[3])

    table = ellipse(24, 71, 7, 5)
    canvas.fill(grow(table) | box(19, 73, 3, 7) | box(26, 73, 3, 7), EARTH[0])
    canvas.fill(table, EARTH[5])
    canvas.fill(rim(table, 0, 2), EARTH[2])
    canvas.fill(ellipse(22, 70, 3.5, 2.4), WHITE)
    canvas.rect(21, 69, 3, 2, GOLD[1])
    canvas.bevel(26, 66, 3, 4, WATER[1], WATER[2], WATER[4])

    canvas.fill(grow(box(117, 73, 6, 5) | ellipse(120, 68, 5.5, 5)), EARTH[0])
    canvas.bevel(117, 73, 6, 5, RED[1], RED[3], RED[4])
    for x, y, radius, tone in ((120, 68, 5.2, 2), (119, 67, 3.6, 3), (118, 66, 2, 6)):
        canvas.fill(ellipse(x, y, radius, radius), GREEN[tone])

    x, y = STAIRS[0] * CELL, STAIRS[1] * CELL
    canvas.bevel(x, y, CELL, CELL, EARTH[1], INK, EARTH[4])
    for step in range(4):
        canvas.rect(x + 1 + step * 3, y + 2 + step * 2, 3, 13 - step * 2, STONE[3 - step])
        canvas.rect(x + 1 + step * 3, y + 2 + step * 2, 2, 13 - step * 2, STONE[4 - step])


def _front(canvas: Canvas) -> None:
    canvas.rect(6, 84, 132, 28, EARTH[0])
    canvas.rect(7, 85, 130, 20, EARTH[6])
    canvas.rect(7, 85, 130, 4, EARTH[4])
    masonry(canvas, 7, 104, 130, 7)
    for x in (7, 54, 86, 133):
        canvas.bevel(x, 85, 4, 19, EARTH[1], EARTH[2], EARTH[3])
    for x in (26, 105):
        window(canvas, x, 90)
        for shutter in (x - 5, x + 13):
            canvas.bevel(shutter, 90, 5, 11, WATER[0], WATER[1], WATER[2])
        canvas.bevel(x - 2, 102, 17, 4, EARTH[0], EARTH[2], EARTH[3])
        canvas.rect(x - 1, 100, 15, 2, GREEN[2])
        for i in range(4):
            canvas.rect(x - 1 + i * 4, 99 + i % 2, 2, 2, (PINK[3], GOLD[2], RED[3], WHITE)[i])
    canvas.bevel(61, 85, 22, 27, EARTH[0], EARTH[2], EARTH[3])
    canvas.rect(63, 80, 18, 32, EARTH[0])
    for y, color in ((80, EARTH[2]), (84, EARTH[1]), (87, INK), (99, EARTH[0]), (104, EARTH[1])):
        canvas.rect(64, y, 16, 112 - y, color)
    canvas.fill(polygon([(64, 88), (67, 90), (67, 104), (64, 107)]), WATER[2])
    canvas.fill(line(64, 88, 64, 107), WATER[3])
    canvas.put(66, 98, GOLD[2])
    canvas.bevel(62, 108, 20, 4, STONE[2], STONE[4], STONE[5])


def picture(frame: int) -> Canvas:
    canvas = Canvas(SIZE[0] * CELL, SIZE[1] * CELL)
    canvas.rect(138, 16, 6, 96, SHADE)
    walls = box(6, 8, 132, 77) - box(16, 12, 112, 68)
    _room(canvas)
    canvas.fill(walls, EARTH[1])
    canvas.fill(rim(walls, -2, -2), EARTH[2])
    canvas.fill(border(walls), EARTH[0])
    _hearth(canvas, frame)
    _furniture(canvas)
    _front(canvas)
    return canvas

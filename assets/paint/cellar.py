"""Paints and assembles cellar.tmx."""

import math
from pathlib import Path
from random import Random

import props
from canvas import Canvas
from palette import EARTH, GOLD, GREEN, INK, PINE, PINK, RED, STONE, WATER, WHITE, faded, rgb
from shapes import CELL, Mask, border, box, ellipse, grow, line, rim, shift
from tiled import FRAMES, TileMap, Tileset

SIZE = (20, 13)
DARK = rgb("15101f")
FIRELIGHT = rgb("ff801c")
FLOOR = box(1, 3, 12, 7) | box(13, 5, 6, 7) | box(5, 10, 8, 2)
WALLS = (shift(FLOOR, 0, -1) | shift(FLOOR, 0, -2)) - FLOOR
STAIRS, SPAWN = (3, 2), (3, 4)
TORCHES = ((1, 2), (5, 2), (11, 2), (14, 4), (17, 4))
CANDLES = ((8, 9),)

# The flagstones of one cell: x, y, width, height.
FLAGS = (
    ((0, 0, 16, 8), (0, 8, 8, 8), (8, 8, 8, 8)),
    ((0, 0, 10, 8), (10, 0, 6, 8), (0, 8, 16, 8)),
    ((0, 0, 16, 16),),
    ((0, 0, 7, 16), (7, 0, 9, 9), (7, 9, 9, 7)),
)
FLAMES = (
    "..r... ..rr.. .rYr.. .rYYr. rYWYr. rYWWYr .YwWY.",
    "...r.. ...r.. ..rYr. .rYYr. .rYWYr rYWWYr .YWwY.",
    "....r. ...... ..rr.. .rYYr. rYWWYr rYwWYr .YwwY.",
    ".r.... ..r... .rYr.. rYYr.. rYWYr. rYWWYr .YwWY.",
)


def _pixels(cells: Mask) -> Mask:
    return {pixel for x, y in cells for pixel in box(x * CELL, y * CELL, CELL, CELL)}


def _ground() -> Canvas:
    canvas, rng = Canvas(SIZE[0] * CELL, SIZE[1] * CELL), Random(4)
    room = _pixels(FLOOR | WALLS)
    coping = {(x + i, y + j) for x, y in border(room) for i, j in box(-6, -6, 13, 13)} - room
    for x, y in coping:
        canvas.put(x, y, STONE[1 if x % 8 == 7 or y % 8 == 7 else 2])
    canvas.fill(border(coping), STONE[0])
    for cx, cy in sorted(FLOOR):
        left, top = cx * CELL, cy * CELL
        canvas.rect(left, top, CELL, CELL, STONE[0])
        for x, y, width, height in rng.choice(FLAGS):
            canvas.rect(left + x, top + y, width - 1, height - 1, STONE[1])
            canvas.rect(left + x + 1, top + y, width // 2, 1, STONE[2])
            canvas.put(left + x + width - 2, top + y + height - 2, STONE[0])
    for cx, cy in sorted(WALLS):
        tile, odd = Canvas(CELL, CELL, EARTH[0], wrap_x=True), rng.randrange(12)
        for i in range(8):
            x, y = i % 2 * 8 + i // 2 % 2 * 4, i // 2 * 4
            tone = 1 + (i == odd and x < 12)
            tile.rect(x, y, 7, 3, EARTH[tone])
            tile.rect(x, y, 4, 1, EARTH[tone + 1])
        canvas.paste(tile, cx * CELL, cy * CELL)
    shade, floor = Canvas(canvas.width, canvas.height), _pixels(FLOOR)
    shade.fill(rim(floor, 0, -5) | rim(floor, -3, 0) | rim(room, 0, -4), faded(INK, 110))
    canvas.paste(shade, 0, 0)

    x, y = STAIRS[0] * CELL, (STAIRS[1] - 1) * CELL
    canvas.bevel(x - 3, y + 1, 22, 31, STONE[1], STONE[2], STONE[3])
    canvas.rect(x - 1, y + 4, 18, 28, INK)
    for step in range(5):
        inset, top = (4 - step) // 2, y + 7 + step * 5
        tread = (4, 4, 3, 3, 2)[step]
        canvas.rect(x + inset, top, CELL - inset * 2, 5, STONE[0])
        canvas.bevel(x + inset, top, CELL - inset * 2, 4, *STONE[tread - 1 : tread + 2])
    return canvas


def _details(frame: int) -> Canvas:
    canvas = Canvas(SIZE[0] * CELL, SIZE[1] * CELL)
    canvas.rect(106, 24, 60, 24, INK)
    canvas.bevel(107, 25, 58, 23, EARTH[1], EARTH[2], EARTH[3])
    for shelf, y in enumerate((27, 37)):
        canvas.rect(109, y, 54, 8, INK)
        for i in range(9):
            if (i + shelf * 3) % 7 != 4:
                glass = (GREEN[2], RED[2], GOLD[1], WATER[2], PINK[2])[(i * 2 + shelf) % 5]
                canvas.fill(box(110 + i * 6, y + 3, 4, 5) | box(111 + i * 6, y + 1, 2, 2), glass)
                canvas.put(110 + i * 6, y + 4, EARTH[6])

    canvas.bevel(236, 116, 40, 40, RED[0], RED[1], RED[1])
    canvas.fill(border(box(239, 119, 34, 34)), GOLD[0])
    diamond = {(x, y) for x, y in box(240, 120, 32, 32) if abs(x - 255.5) + abs(y - 135.5) < 13}
    canvas.fill(diamond, RED[0])
    canvas.fill(border(diamond), GOLD[0])

    puddle = ellipse(170, 172, 13, 5) | ellipse(180, 177, 10, 4)
    canvas.fill(grow(puddle), STONE[0])
    canvas.fill(puddle, WATER[0])
    canvas.fill(border(ellipse(170, 172, 2 + frame * 2, 1 + frame * 0.8)), WATER[1])
    for x, y in ((20, 100), (90, 183), (196, 88), (148, 166), (290, 150), (68, 148)):
        canvas.paste(
            Canvas.from_text(".bb...b baab.ba .aa....", {"a": PINE[1], "b": PINE[2]}), x, y
        )
    for x, y, side in ((16, 16, 1), (303, 48, -1), (207, 16, -1)):
        web = line(x, y, x + side * 9, y + 9) | line(x + side * 12, y, x, y + 12)
        canvas.fill(web | line(x + side * 6, y, x, y + 6), faded(STONE[4], 120))

    for i, (cx, cy) in enumerate(TORCHES):
        x, y = cx * CELL, cy * CELL
        canvas.paste(props.drawn("occbao .obao. .o32o. .o21o. ..oo.."), x + 5, y + 2)
        canvas.paste(props.drawn(FLAMES[(frame + i) % FRAMES].replace("r", "R")), x + 5, y - 5)
    return canvas


def _table() -> Canvas:
    canvas = Canvas(24, 24)
    for x in (3, 18):
        canvas.bevel(x, 17, 3, 6, EARTH[1], EARTH[2], EARTH[2])
    canvas.bevel(1, 7, 22, 11, EARTH[1], EARTH[3], EARTH[4])
    canvas.rect(1, 15, 22, 2, EARTH[2])
    canvas.bevel(3, 9, 7, 4, GOLD[1], GOLD[2], GOLD[3])
    canvas.bevel(12, 5, 3, 7, EARTH[5], WHITE, WHITE)
    canvas = canvas.outlined(EARTH[0])
    canvas.paste(props.drawn(".Y. YWY .w."), 12, 1)
    return canvas


def _glow() -> Canvas:
    """Stepped pools of warm light, to be added to what is below."""
    canvas = Canvas(SIZE[0] * CELL, SIZE[1] * CELL)
    lights = [(x * CELL + 8, y * CELL + 10, 58) for x, y in TORCHES]
    lights += [(x * CELL + 9, y * CELL + 2, 52) for x, y in CANDLES]
    for x, y in _pixels(FLOOR | WALLS):
        light = sum(max(0, 1 - math.hypot(x - i, y - j) / reach) ** 1.5 for i, j, reach in lights)
        level = min(7, int(light * 8 + 0.3 + (x + y) % 2 * 0.25))
        if level:
            canvas.put(x, y, faded(FIRELIGHT, level * 12))
    return canvas


def write(folder: Path) -> None:
    tiles, things = Tileset("cellar", frame_ms=130), Tileset("stores", (32, 40), columns=8)
    ground = tiles.cut([_ground()], box(0, 0, *SIZE) - FLOOR - {STAIRS})
    details = tiles.cut([_details(frame) for frame in range(FRAMES)])
    barrels = [(11, 3), (12, 3), (12, 4), (1, 8), (1, 9), (2, 9), (18, 11), (17, 11), (18, 10)]
    stores = (
        (props.drawn(props.BARREL), barrels),
        (props.crate(), [(2, 6), (6, 11), (5, 10), (13, 11), (18, 6)]),
        (props.crate_stack(), [(1, 6), (5, 11), (18, 5)]),
        (props.drawn(props.SACK), [(1, 7), (7, 11), (10, 3), (14, 11)]),
        (props.drawn(props.JAR), [(6, 3), (3, 9), (13, 5)]),
        (props.pillar(38, mossy=False), [(6, 7), (11, 7)]),
        (props.chest(), [(16, 5)]),
        (_table(), list(CANDLES)),
    )  # fmt: skip
    standing = {cell: things.add_prop(picture) for picture, cells in stores for cell in cells}

    world = TileMap(folder, SIZE, DARK, (tiles, things))
    world.tiles("Ground", ground)
    world.tiles("Details", details)
    world.tiles("Props", standing)
    objects = world.layer("objectgroup", "Objects")
    world.point(objects, "spawn", SPAWN)
    world.stairs(objects, STAIRS, "island.tmx", "from-cellar")
    world.image("Glow", _glow(), mode="add")
    world.save("cellar.tmx")

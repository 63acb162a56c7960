"""The side-view set: strips that wrap in x, the sun, ground tiles, trees and rocks."""

import math
from pathlib import Path
from random import Random

import foliage
from canvas import Canvas
from palette import DUSK, EARTH, GOLD, GREEN, HILL, MEADOW, PEAK, PINE, PINK, WHITE, faded, pick
from shapes import CELL, Noise, box, ellipse, line, rim, shift
from sky import cumulus

HEIGHT = 180


def _strip(width: int) -> Canvas:
    return Canvas(width, HEIGHT, wrap_x=True)


def _sky() -> Canvas:
    canvas = _strip(320)
    for x, y in box(0, 0, 320, HEIGHT):
        dither = ((0, 2), (3, 1))[y % 2][x % 2] * 0.11
        canvas.put(x, y, pick(DUSK, y / 12 + dither + 0.1))
    return canvas


def _sun() -> Canvas:
    canvas = Canvas(32, 32)
    for radius, alpha in ((16, 26), (14, 56), (12, 100), (10, 170), (8.5, 255)):
        canvas.fill(ellipse(16, 16, radius, radius), faded(GOLD[3], alpha))
    canvas.fill(ellipse(16, 16, 7.3, 7.3), WHITE)
    return canvas


def _clouds() -> Canvas:
    canvas = _strip(384)
    colors = (DUSK[4], DUSK[5], DUSK[7], WHITE)
    for seed, (x, y, width) in enumerate(
        ((14, 18, 76), (128, 44, 44), (196, 10, 56), (290, 34, 68))
    ):
        cloud = cumulus(width, colors, seed + 7, flat=True)
        canvas.paste(cloud, x, y)
        canvas.fill(ellipse(x + width * 0.8, y + cloud.height + 3, width * 0.3, 0.8), DUSK[5])
    for x, y, reach in ((100, 64, 22), (250, 58, 18), (160, 20, 12), (370, 68, 24)):
        canvas.fill(
            ellipse(x, y + 0.5, reach, 1.2) | ellipse(x + 9, y + 2.5, reach * 0.7, 1.1), DUSK[7]
        )
    return canvas


def _mountains() -> Canvas:
    canvas, rng = _strip(384), Random(2)
    peaks = (
        (95, 74),
        (215, 76),
        (345, 72),
        (45, 56),
        (160, 63),
        (280, 55),
        (120, 86),
        (236, 88),
        (372, 84),
    )
    for seed, (px, top) in enumerate(peaks):
        rough, spur = Noise(seed, 384, 1, 56, 1), Noise(seed + 20, 180, 1, 30, 1)
        west, east, far = rng.uniform(0.62, 0.8), rng.uniform(0.62, 0.8), seed < 3
        for dx in range(-110, 111):
            crest = top + abs(dx) * (west if dx < 0 else east) + rough.at(dx) * min(5, abs(dx) / 2)
            for y in range(round(crest), HEIGHT):
                depth = y - top
                ridge = dx - depth * 0.2 - (spur.at(y) - 0.5) * min(13, depth)
                # Gullies fan out from the summit and break up both faces.
                gully = rough.at(dx / (depth + 6) * 30 + spur.at(y) * 3 + 100) > 0.58 and depth > 8
                lit = ridge < 0
                tone = 3 - (not lit) if far else 3 - gully if lit else int(gully)
                if top < 70 and depth < 10 + rough.at(dx * 2.6) * 11:
                    tone = 4 if lit else 2
                haze = y + (dx + px + y) % 2 * 3
                canvas.put(
                    px + dx, y, PEAK[3 if haze > 114 else max(2, tone) if haze > 104 else tone]
                )
    return canvas


def _hills() -> Canvas:
    canvas, rng = _strip(320), Random(6)
    for rank, (level, waves, phase) in enumerate(((104, 2, 0.6), (113, 3, 2.9))):
        turns = [x / 320 * math.tau for x in range(320)]
        tops = [
            round(level + math.sin(t * waves + phase) * 5 + math.sin(t * 5 + rank) * 2)
            for t in turns
        ]
        for x, top in enumerate(tops):
            sunward = -math.cos(turns[x] * waves + phase)
            canvas.rect(x, top, 1, HEIGHT, HILL[2 - rank])
            canvas.rect(x, top, 1, max(1, round(3 + sunward * 5)), HILL[3 - rank])
        for _ in range(8):
            start = rng.randrange(320)
            for x in range(start, start + rng.randint(2, 5) * 4, 4):
                foot, height = tops[x % 320] + rng.randint(2, 4), rng.randint(4, 6)
                for i in range(height):
                    canvas.rect(x - i // 3, foot - height + i, 1 + i // 3 * 2, 1, HILL[1 - rank])
    return canvas


def _forest() -> Canvas:
    canvas, rng = _strip(256), Random(9)
    swell = Noise(3, 256, 1, 6, 1)
    canvas.rect(0, 118, 256, HEIGHT, PINE[2])
    ranks = (
        (104, (PINE[2], PINE[3], PINE[4])),
        (109, (PINE[2], GREEN[2], MEADOW[1])),
        (124, (PINE[1], PINE[2], GREEN[2])),
    )
    for level, (dark, body, light) in ranks:
        places = list(range(0, 256, 6))
        rng.shuffle(places)
        for place in places:
            x, top = (
                place + rng.randint(-2, 2),
                level + round(swell.at(place) * 6) + rng.randint(1, 4),
            )
            if rng.random() < (0.75 if level == 104 else 0.2):
                tree = set()
                for i in range(26):
                    reach = min(7, i // 4 + i % 4 // 2)
                    tree |= box(x - reach, top + i, reach * 2 + 1, 1)
            else:
                tree = ellipse(x, top + 6, 4.5, 4) | ellipse(x - 3, top + 11, 5, 4.5)
                tree |= ellipse(x + 3, top + 11, 5, 4.5) | ellipse(x, top + 18, 8, 8)
            canvas.fill(tree, body)
            canvas.fill(rim(tree, 3, 1), dark)
            canvas.fill(
                {(i, j) for i, j in rim(tree, -1, -2) if i <= x + 1 and j < top + 13}, light
            )
    return canvas


def _meadow() -> Canvas:
    canvas, rng = _strip(256), Random(11)
    drifts = Noise(5, 256, 64, 5, 14)
    for x, y in box(0, 122, 256, HEIGHT - 122):
        canvas.put(x, y, pick(MEADOW[2:], 2.0 - min(y - 122, 16) / 11 + drifts.at(x, y) * 0.9))
    for _ in range(70):
        x, y = rng.randrange(256), rng.randint(128, 178)
        blades = (
            {(0, 0), (1, 0)} if y < 140 else {(0, -1), (1, 0), (2, -2), (2, -1), (3, 0), (4, -1)}
        )
        canvas.fill(shift(blades, x, y), MEADOW[2 if y < 140 else 1])
    for _ in range(9):
        x, y, petal = (
            rng.randrange(256),
            rng.randint(132, 172),
            rng.choice((WHITE, GOLD[3], PINK[4])),
        )
        canvas.fill({(x, y), (x + 4, y + 1), (x + 7, y - 1)}, petal)
    return canvas


def _foreground() -> Canvas:
    canvas, rng = _strip(288), Random(14)
    swell = Noise(1, 288, 1, 9, 1)
    for color, tallest in ((PINE[2], 17), (PINE[1], 13), (PINE[0], 8)):
        for x in range(0, 288, 3):
            height = round(3 + tallest * swell.at(x) ** 1.5 * rng.uniform(0.5, 1))
            lean = rng.uniform(-0.5, 0.5) * height
            for i in range(height):
                along = i / height
                canvas.rect(x + round(lean * along**2), 179 - i, 3 - int(along * 3), 1, color)
        if color == PINE[2]:
            for x in (30, 136, 214):
                for lean, height in ((-23, 13), (-11, 21), (13, 20), (25, 11)):
                    _frond(canvas, x, lean, height)
    canvas.rect(0, 178, 288, 2, PINE[0])
    return canvas


def _frond(canvas: Canvas, root: int, lean: int, height: int) -> None:
    """An arching stem with leaflets that hang from it like the teeth of a comb."""
    side, span = (1 if lean > 0 else -1), abs(lean)
    last = HEIGHT
    for i in range(span + 1):
        x, y = root + i * side, HEIGHT - round(height * math.sin((i / span) ** 0.65 * 1.9))
        canvas.fill(line(x - side, last + 1, x, y + 1), PINE[1])
        if i % 2 == 0:
            canvas.rect(x, y, 1, 3 + round(5 * (1 - i / span)), PINE[1])
        canvas.fill(line(x - side, last, x, y), PINE[2])
        last = y


def _ground() -> Canvas:
    sheet, rng = Canvas(4 * CELL, 2 * CELL), Random(17)
    for column, row in sorted(box(0, 0, 4, 2)):
        tile = Canvas(CELL, CELL, EARTH[2])
        for x, y in ((3, 3), (11, 6), (5, 11), (12, 13)):
            x, y = x + rng.randint(-1, 1), y + rng.randint(-1, 1)
            if rng.random() < 0.4:
                stone = ellipse(x, y, rng.uniform(2, 3), 1.8)
                tile.fill(shift(stone, 0, 1), EARTH[1])
                tile.fill(stone, EARTH[3])
                tile.fill(rim(stone, -1, -1) & rim(stone, 0, -1), EARTH[4])
            else:
                tile.rect(x - 1, y, rng.randint(2, 3), 1, EARTH[rng.choice((1, 1, 3))])
        if row == 0:
            hem = [n for _ in range(4) for n in (0, 1, rng.randint(1, 3), rng.randint(0, 1))]
            for x, drop in enumerate(hem):
                tile.rect(x, 0, 1, 7 + drop, EARTH[1])
                tile.rect(x, 0, 1, 5 + drop, GREEN[2])
                tile.rect(x, 0, 1, 3 + drop, MEADOW[1])
                tile.rect(x, 0, 1, 1 + drop // 2, MEADOW[4])
        sheet.paste(tile, column * CELL, row * CELL)
    return sheet


def write(folder: Path) -> None:
    sunlit = (GREEN[0], GREEN[1], GREEN[2], MEADOW[0], MEADOW[2], MEADOW[4])
    pictures = {
        "sky": _sky(),
        "sun": _sun(),
        "clouds": _clouds(),
        "mountains": _mountains(),
        "hills": _hills(),
        "forest": _forest(),
        "meadow": _meadow(),
        "foreground": _foreground(),
        "ground": _ground(),
        "tree-0": foliage.broadleaf(2, sunlit, 1.1),
        "tree-1": foliage.pine(4),
        "tree-2": foliage.broadleaf(8, foliage.AMBER, 0.66),
        "rock-0": foliage.rock(26, 18, 1),
        "rock-1": foliage.rock(18, 13, 5),
        "rock-2": foliage.rock(11, 8, 3),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")

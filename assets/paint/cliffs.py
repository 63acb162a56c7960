"""The rock that hangs under the island, and the waterfall."""

from random import Random

import plan
from canvas import Canvas
from palette import EARTH, GREEN, STONE, WATER, Ramp, faded
from shapes import CELL, Mask, Point, box, ellipse, polygon, rim, shift
from tiled import FRAMES

# Ranks of crags from the farthest to the nearest: shortest and longest drop, how far
# they keep from the island's east and west ends, and colours from outline to highlight.
RANKS: tuple[tuple[int, int, int, Ramp], ...] = (
    (40, 64, 36, (STONE[0], STONE[1], STONE[2], STONE[3], STONE[3])),
    (29, 44, 17, (STONE[0], EARTH[0], EARTH[1], EARTH[2], EARTH[2])),
    (17, 29, 5, (EARTH[0], EARTH[1], EARTH[2], EARTH[3], EARTH[4])),
)


def _crag(canvas: Canvas, at: Point, drop: int, colors: Ramp, under: Mask, rng: Random) -> None:
    x, y = at
    left, right, tip = x - rng.randint(8, 11), x + rng.randint(8, 11), x + rng.randint(-3, 3)
    knee, foot = y + drop - rng.randint(9, 15), y + drop
    body = under & polygon([
        (left, y - 24), (right, y - 24), (right, knee - 3), (right - 3, knee + 5),
        (tip + 2, foot - 1), (tip - 1, foot), (left + 3, knee + 6), (left, knee),
    ])  # fmt: skip
    ridge = x + rng.randint(1, 3)
    lit = polygon(
        [(left, y - 24), (x - 3, y - 24), (x - 3, knee + 2), (tip - 1, foot), (left, foot)]
    )
    dark = polygon(
        [(ridge + 2, y - 24), (right, y - 24), (right, foot), (tip + 1, foot), (ridge + 2, knee)]
    )
    canvas.fill(body, colors[2])
    canvas.fill(body & lit, colors[3])
    canvas.fill(body & dark, colors[1])
    for level in range(y + rng.randint(-14, -6), foot - 7, rng.randint(9, 13)):
        crack = {
            (i, level + (i > x - 3) + (i > ridge + 2)) for i in range(left, x + rng.randint(0, 6))
        }
        canvas.fill(crack & body, colors[1])
        canvas.fill(shift(crack, 0, 1) & body & lit, colors[4])
    canvas.fill(rim(body, 1, 0) | rim(body, 0, 1) | rim(body, -1, 0), colors[0])


def _vine(canvas: Canvas, x: int, y: int, length: int) -> None:
    canvas.rect(x, y, 1, length, GREEN[1])
    for i in range(2, length, 3):
        side = -2 if i % 2 else 1
        canvas.rect(x + side, y + i, 2, 2, GREEN[2])
        canvas.put(x + side, y + i, GREEN[4])


def _waterfall(canvas: Canvas, frame: int) -> None:
    left = min(x for x, _ in plan.STREAM) * CELL + 1
    top = (max(y for _, y in plan.STREAM) + 1) * CELL - 3
    rng = Random(8)
    for x in range(0, 30, 2):
        phase, length = rng.randrange(32), rng.randint(88, 112) - abs(x - 14)
        for y in range(length):
            step = (y - frame * 8 + phase) % 32
            tone = 6 if step < 4 else 5 if step < 13 or x == 0 else 3 if x > 23 else 4
            tone = 6 if y < 6 + (phase + frame) % 3 else min(6, tone + (y > 60))
            alpha = min(255, (length - y) // 10 * 55 + 45)
            canvas.paste(Canvas(2, 1, faded(WATER[tone], alpha)), left + x, top + y)


def _lip(land: Mask) -> list[Point]:
    """The south-facing edge, less the lone bumps of east and west coasts, which carry no rock."""
    edge = rim(land, 0, 1)
    open_edge = {(x, y) for x, y in edge if not {(x - 3, y + 12), (x + 3, y + 12)} & land}
    return sorted((x, y) for x, y in edge if box(x - 7, y - 48, 15, 64) & open_edge)


def underside(land: Mask) -> list[Canvas]:
    """The frames of everything that hangs below `land`, a set of pixels."""
    canvas = Canvas(plan.SIZE[0] * CELL, plan.SIZE[1] * CELL)
    rng = Random(12)
    lip = _lip(land)
    under = {(x, y + i) for x, y in lip for i in range(-6, 80)}
    for shortest, longest, margin, colors in RANKS:
        roots: list[Point] = []
        for x, y in lip:
            inland = all(
                any((x + side, y - up) in land for up in range(0, 72, 8))
                for side in (-margin, margin)
            )
            if inland and all(abs(x - i) > 14 or abs(y - j) > 18 for i, j in roots):
                roots.append((x, y))
        rng.shuffle(roots)
        for root in sorted(roots, key=lambda root: root[1] // 8):
            _crag(canvas, root, rng.randint(shortest, longest), colors, under, rng)

    soil: Mask = set()
    for x, y in lip:
        soil |= box(x, y - 1, 1, 6 + (0, 1, 1, 2, 2, 2, 1, 0, 0, 1, 1, 1, 0, -1, -1, 0)[x % CELL])
    canvas.fill(soil, EARTH[1])
    canvas.fill(rim(soil, 0, 1) | shift(set(lip), 0, 1), EARTH[0])
    for x, y in lip:
        if rng.random() < 0.022:
            _vine(canvas, x, y, rng.randint(10, 28))
        elif rng.random() < 0.03:
            canvas.fill(ellipse(x, y + 4, 2, 1.4), EARTH[3])

    frames = [canvas.copy() for _ in range(FRAMES)]
    for frame, picture in enumerate(frames):
        _waterfall(picture, frame)
    return frames

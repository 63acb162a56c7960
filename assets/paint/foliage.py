"""Trees and bushes."""

import math
from collections.abc import Sequence
from random import Random

from canvas import Canvas
from palette import EARTH, GOLD, GREEN, PINE, PINK, RED, STONE, WHITE, Color, Ramp, pick
from shapes import Mask, Point, box, ellipse, line, polygon, rim, shift

Lobe = tuple[float, float, float]
"""A ball of leaves: its centre and radius."""

LEAFY = [GREEN[i] for i in (0, 1, 2, 3, 5, 6)]
AMBER = [RED[0], RED[1], RED[2], GOLD[1], GOLD[2], GOLD[3]]

_LEAF = box(-1, -1, 3, 3) | box(-2, 0, 5, 1) | {(0, 2), (-2, 1)}
_CROWN: Sequence[Lobe] = (
    (24, 12, 10), (14, 18, 9), (34, 18, 9), (10, 28, 7.5), (38, 28, 7.5),
    (17, 33, 8), (31, 33, 8), (23, 23, 10),
)  # fmt: skip


def canopy(size: Point, lobes: Sequence[Lobe], colors: Ramp, rng: Random) -> Canvas:
    """Lobes of overlapping leaves, each leaf one flat colour. Later lobes are nearer."""
    canvas = Canvas(*size)
    for cx, cy, radius in lobes:
        leaves: list[tuple[float, int, int]] = []
        for row, y in enumerate(range(round(cy - radius), round(cy + radius) + 1, 3)):
            for x in range(round(cx - radius) + row % 2 * 2, round(cx + radius) + 1, 4):
                u, v = (x - cx) / radius, (y - cy) / radius
                if math.hypot(u, v) < 0.95:
                    overall = (0.5 - x / size[0]) * 1.3 + (0.5 - y / size[1]) * 2.2
                    light = 3.4 - u * 0.9 - v * 1.5 + overall + rng.uniform(-0.25, 0.25)
                    leaves.append((light, x + rng.randint(-1, 0), y))
        ball = ellipse(cx, cy, radius, radius)
        canvas.fill(ball, colors[3 if cy < size[1] * 0.45 else 2])
        canvas.fill(rim(ball, 1, 3), colors[1])
        for light, x, y in sorted(leaves):
            canvas.fill(shift(_LEAF, x, y), pick(colors, max(1, light)))
    return canvas


def _trunk(canvas: Canvas, top: int, half: int, bark: Ramp) -> None:
    middle, bottom = canvas.width // 2, canvas.height - 2
    wood = Canvas(canvas.width, canvas.height)
    for y in range(top, bottom + 1):
        reach = half + {0: 3, 1: 2, 2: 1, 3: 1}.get(bottom - y, 0)
        for x in range(-reach, reach):
            tone = 3.7 - (x + reach) / reach * 1.3 - (y < top + 9 + x % 2)
            groove = x % 3 == 0 and (y + x * 2) % 7 < 3
            wood.put(middle + x, y, pick(bark, max(1, tone - groove)))
    canvas.paste(wood.outlined(bark[0]), 0, 0)


def broadleaf(seed: int, colors: Ramp, scale: float = 1, fruit: Color | None = None) -> Canvas:
    rng = Random(seed)
    width, crown = round(24 * scale) * 2 + 4, round(44 * scale) + 3
    lobes = [
        (x * scale + 2, y * scale + 2 + rng.uniform(-1, 1), r * scale - 0.4) for x, y, r in _CROWN
    ]
    tree = Canvas(width, round(56 * scale) + 2)
    _trunk(tree, crown - 10, max(2, round(3.6 * scale)), EARTH)
    leaves = canopy((width, crown + 2), lobes, colors, rng)
    if fruit:
        for x, y, _ in lobes:
            left, top = round(x) + rng.randint(-3, 1), round(y) + rng.randint(-1, 2)
            leaves.rect(left, top + 1, 3, 3, colors[1])
            leaves.bevel(left, top, 3, 3, RED[1], fruit, fruit)
            leaves.put(left, top, RED[5])
    tree.paste(leaves.outlined(colors[0]), 0, 0)
    return tree.trimmed()


def blossom(seed: int, scale: float = 0.9) -> Canvas:
    return broadleaf(seed, PINK, scale)


def pine(tiers: int, colors: Ramp = PINE) -> Canvas:
    width, height = 16 + tiers * 4 + 2, tiers * 9 + 15
    tree, needles, middle = Canvas(width, height), Canvas(width, height), width // 2
    _trunk(tree, height - 14, 2, EARTH)
    for tier in reversed(range(tiers)):
        reach, hem = 6 + round(tier * 2.5), 11 + tier * 9
        top = max(1, hem - 17)
        skirt: Mask = set()
        for x in range(-reach, reach):
            out = abs(x + 0.5) / reach
            tooth = (2, 1, 0, 1)[int(abs(x + 0.5) + tier * 2) % 4]
            start = top + round((hem - top - 2) * out**0.85)
            skirt |= box(middle + x, start, 1, max(1, hem + 2 - round(out**2 * 3) + tooth - start))
        needles.fill(shift(skirt, 1, 2) & needles.mask(), colors[1])
        for x, y in skirt:
            across = (x - middle) / max(2, reach * (y - top) / (hem - top))
            streak = 0.55 * math.sin(across * reach * 1.1 + tier * 2)
            needles.put(x, y, pick(colors, max(1, 3.5 - across * 1.5 + streak - tier * 0.1)))
        needles.fill({(x, y) for x, y in rim(skirt, 0, 1) if x >= middle}, colors[2])
    tree.paste(needles.outlined(colors[0]), 0, 0)
    return tree.trimmed()


def bush(seed: int, bloom: Color | None = None) -> Canvas:
    lobes = ((11, 8, 4.5), (16, 9, 4.5), (7, 13, 4.5), (18, 14, 4.5), (12, 14, 4.5))
    leaves = canopy((26, 19), lobes, LEAFY, Random(seed))
    if bloom:
        for x, y in ((9, 7), (15, 6), (6, 12), (13, 12), (18, 11)):
            leaves.fill(line(x - 1, y, x + 1, y) | line(x, y - 1, x, y + 1), bloom)
            leaves.put(x, y, GOLD[2] if bloom == WHITE else WHITE)
    picture = Canvas(26, 20)
    picture.paste(leaves, 0, 0)
    return picture.outlined(GREEN[0]).trimmed()


def rock(width: int, height: int, seed: int) -> Canvas:
    """A boulder with a lit top, a shaded right face and moss at its foot."""
    rng = Random(seed)

    def facet(*corners: tuple[float, float]) -> Mask:
        return polygon(
            [(1 + round(u * (width - 3)), 1 + round(v * (height - 3))) for u, v in corners]
        )

    peak, knee = rng.uniform(0.2, 0.35), rng.uniform(0.52, 0.66)
    body = facet(
        (0.05, 1), (0, 0.7), (0.1, 0.28), (peak, 0), (0.68, 0.04), (0.9, 0.35), (1, 0.8), (0.93, 1)
    )
    top = facet((0.1, 0.28), (peak, 0), (0.68, 0.04), (0.76, 0.2), (knee, 0.4), (0.25, 0.44))
    side = facet((knee, 0.45), (0.8, 0.15), (1, 0.35), (1, 1), (knee + 0.1, 1))
    canvas = Canvas(width, height)
    canvas.fill(body, STONE[3])
    canvas.fill((side | rim(body, 0, 2)) & body, STONE[2])
    canvas.fill(rim(body, 1, 1) & side, STONE[1])
    canvas.fill(top & body, STONE[4])
    canvas.fill(rim(top & body, 0, 1) - side - shift(side, -2, 0), STONE[5])
    if height > 12:
        x, y = width // 3, height // 2 + 1
        canvas.fill(line(x, y, x + 2, y + 2) | line(x + 2, y + 2, x + 1, y + 4), STONE[2])
    moss = ellipse(3, height - 1, width / 4, height / 4 + 1) & body
    canvas.fill(moss, GREEN[2])
    canvas.fill(rim(moss, 0, -1), GREEN[4])
    return canvas.outlined(STONE[0])

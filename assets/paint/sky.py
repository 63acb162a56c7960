"""What lies below and above the island: sea, mist and clouds. All repeat both ways."""

import math
from random import Random

from canvas import Canvas
from palette import CLOUD, EARTH, PINE, SEA, Ramp, faded, pick
from shapes import Mask, Noise, box, ellipse, grow, rim, shift


def cumulus(width: int, colors: Ramp, seed: int, flat: bool = False) -> Canvas:
    """A heap of puffs in four colours. A `flat` one has a level base, as seen from the side."""
    rng = Random(seed)
    height = width // 2 + 8
    canvas, base = Canvas(width + 16, height + 10), height - 6
    puffs: list[tuple[float, float, float]] = []
    for rank, (count, span, lift) in enumerate(((2, 0.2, 0.17), (4, 0.56, 0.08), (6, 0.86, 0.0))):
        for i in range(count):
            along = i / (count - 1) - 0.5
            radius = (
                width
                * (0.135 - rank * 0.018)
                * rng.uniform(0.8, 1.15)
                * (1 - abs(along) * 0.2 * rank * 2)
            )
            x = 8 + width * (0.5 + along * span + rng.uniform(-0.03, 0.03))
            puffs.append((x, base - width * (lift + rng.uniform(0, 0.035)), radius))
    keep = box(0, 0, canvas.width, base + 2 if flat else canvas.height)
    canvas.fill(ellipse(8 + width / 2, base - 1, width * 0.46, width * 0.07) & keep, colors[1])
    for x, y, radius in puffs:
        puff = ellipse(x, y, radius * 1.35, radius) & keep
        canvas.fill(puff, colors[1])
        canvas.fill(
            puff & ellipse(x - radius * 0.15, y - radius * 0.35, radius * 1.35, radius), colors[2]
        )
        canvas.fill(
            puff & ellipse(x - radius * 0.45, y - radius * 0.75, radius * 1.15, radius * 0.8),
            colors[3],
        )
    whole = canvas.mask()
    canvas.fill(rim(whole, 0, 3), colors[1])
    canvas.fill(rim(whole, 0, 1), colors[0])
    return canvas.trimmed()


def _islet(canvas: Canvas, x: int, y: int, size: int, rng: Random) -> None:
    land: Mask = set()
    for _ in range(5):
        cx, cy = x + rng.uniform(-size, size), y + rng.uniform(-size, size) / 2
        land |= ellipse(cx, cy, size * 0.75, size * 0.45)
    rings = [land]
    for _ in range(8):
        rings.append(grow(rings[-1]))
    for ring, color in ((8, SEA[3]), (4, SEA[4]), (2, SEA[5]), (1, EARTH[5])):
        canvas.fill(rings[ring], color)
    canvas.fill(land, PINE[4])
    for px, py in sorted(land - rim(land, 0, 2) - rim(land, 2, 0)):
        if rng.random() < 0.09:
            canvas.rect(px, py - 1, 2, 2, PINE[3])
            canvas.put(px, py - 1, PINE[5])


def sea() -> Canvas:
    size, rng = 384, Random(31)
    canvas = Canvas(size, size, wrap_x=True, wrap_y=True)
    deeps, swell = Noise(2, size, size, 4, 6), Noise(4, size, size, 24, 128)
    for x, y in box(0, 0, size, size):
        canvas.put(x, y, pick(SEA[:3], deeps.at(x, y) * 2.7 + swell.at(x, y) * 0.6))
    for row in range(32):
        for column in range(16):
            x, y = column * 24 + row % 2 * 12 + rng.randint(-7, 7), row * 12 + rng.randint(-3, 3)
            if rng.random() < 0.7:
                length = rng.choice((3, 5, 7))
                crest = {
                    (x + i, y - round(math.sin(i / (length - 1) * math.pi))) for i in range(length)
                }
                canvas.fill(crest, SEA[4 if rng.random() < 0.25 else 3])
                if length == 7 and rng.random() < 0.4:
                    canvas.rect(x + 2, y - 1, 2, 1, SEA[5])
    for x, y, radius in ((140, 90, 10), (170, 108, 4), (338, 204, 7)):
        _islet(canvas, x, y, radius, rng)
    return canvas


def mist() -> Canvas:
    canvas = Canvas(512, 384, wrap_x=True, wrap_y=True)
    colors = [faded(color, alpha) for color, alpha in zip(CLOUD, (170, 205, 225, 235))]
    places = ((20, 50, 104), (200, 110, 56), (370, 90, 120), (130, 200, 72), (0, 322, 96),
              (236, 346, 100), (400, 250, 64), (430, 362, 44))  # fmt: skip
    for seed, (x, y, width) in enumerate(places):
        canvas.paste(cumulus(width, colors, seed), x, y)
    return canvas


def clouds() -> Canvas:
    canvas = Canvas(768, 576, wrap_x=True, wrap_y=True)
    for seed, (x, y, width) in enumerate(((40, 60, 150), (470, 200, 120), (200, 400, 170))):
        shape = shift(cumulus(width, CLOUD, seed + 40).mask(), x, y)
        for alpha in (22, 42, 62, 80):
            canvas.fill(shape, faded(CLOUD[3], alpha))
            shape -= rim(shape, 3, 0) | rim(shape, -3, 0) | rim(shape, 0, 3) | rim(shape, 0, -2)
    return canvas

"""Small straight-alpha PNG files from pictures."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from painted_fields import Field, field
from painted_picture import Picture

# The weights of red, green, blue and alpha in the distance between colours. A step in the alpha
# of an edge shows less than a step in a gradient.
WEIGHTS = field([0.9, 1.2, 0.8, 0.6])


def _bytes(values: Field) -> NDArray[np.uint8]:
    return np.asarray(np.rint(np.clip(values, 0, 1) * 255), dtype=np.uint8)


def _nearest(samples: Field, centers: Field) -> NDArray[np.intp]:
    lengths = (centers**2).sum(1)
    blocks = np.array_split(samples, len(samples) // 8192 + 1)
    return np.concatenate([(lengths - 2 * block @ centers.T).argmin(1) for block in blocks])


def _cluster(samples: Field, count: int) -> Field:
    """K-means, seeded as k-means++ is so that small accents get colours of their own."""
    random = np.random.RandomState(0)
    samples = samples[random.permutation(len(samples))[:40000]]
    centers = np.zeros((count, 4))
    gaps = np.ones(len(samples))
    for index in range(count):
        centers[index] = samples[random.choice(len(samples), p=gaps / gaps.sum())]
        gaps = np.minimum(gaps, ((samples - centers[index]) ** 2).sum(1) + 1e-12)
    for _ in range(12):
        owners = _nearest(samples, centers)
        for owner in np.unique(owners):
            centers[owner] = samples[owners == owner].mean(0)
    return centers


def save_indexed(picture: Picture, path: Path, colors: int) -> None:
    """Saves with a palette. Entry 0 is clear, and opaque pixels stay opaque."""
    alpha = picture.alpha.ravel()
    samples = np.dstack([picture.color, picture.alpha]).reshape(-1, 4) * WEIGHTS
    solid = alpha > 0.94
    sheer = (alpha > 0.02) & ~solid
    sheer_colors = round(colors * float(np.clip(sheer.sum() / (sheer | solid).sum(), 0.45, 0.7)))
    indices = np.zeros(len(alpha), np.uint8)
    palette = np.zeros((1, 4))
    for part, count in ((sheer, sheer_colors), (solid, colors - 1 - sheer_colors)):
        centers = _cluster(samples[part], count)
        centers = centers[np.argsort(centers.sum(1), kind="stable")]
        indices[part] = _nearest(samples[part], centers) + len(palette)
        entries = centers / WEIGHTS
        entries[:, :3] /= entries[:, 3:]
        if part is solid:
            entries[:, 3] = 1
        palette = np.vstack([palette, entries])
    image = Image.frombytes("P", picture.alpha.shape[::-1], indices.tobytes())
    image.putpalette(_bytes(palette).tobytes(), "RGBA")
    image.save(path, optimize=True)


def save_smooth(picture: Picture, path: Path) -> None:
    """Saves with eight bits to a channel, for gradients that a palette would band."""
    pixels = _bytes(np.dstack([picture.straight(), picture.alpha]))
    image = Image.fromarray(pixels)
    if (pixels[..., 3] == 255).all():
        image = image.convert("RGB")
    image.save(path, optimize=True)


def save_white(picture: Picture, path: Path) -> None:
    """Saves only the alpha, on white, for a picture that is tinted when drawn."""
    pixels = _bytes(np.dstack([np.ones_like(picture.alpha), picture.alpha]))
    Image.fromarray(pixels).save(path, optimize=True)

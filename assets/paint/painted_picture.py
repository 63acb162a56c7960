"""A picture in floating point, and the sketch on which antialiased shapes are drawn for it."""

from random import Random

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw

from painted_curves import Points, heading, leaf
from painted_fields import Field, blur, field, rgb

SUPERSAMPLING = 3
WHITE = rgb("ffffff")


class Picture:
    """Premultiplied colour. Sizes and points are in scene units, of `scale` pixels each."""

    def __init__(self, width: int, height: int, scale: float = 1, wrap: bool = False) -> None:
        self.width = width
        self.height = height
        self.scale = scale
        self.wrap = wrap
        self.alpha: Field = np.zeros((round(height * scale), round(width * scale)))
        self.color: Field = np.zeros((*self.alpha.shape, 3))
        rows, columns = np.indices(self.alpha.shape)
        self.x = field((columns + 0.5) / scale)
        self.y = field((rows + 0.5) / scale)

    def blank(self) -> "Picture":
        return Picture(self.width, self.height, self.scale, self.wrap)

    def distance(self, point: complex, squash: float = 1) -> Field:
        return field(np.hypot(self.x - point.real, (self.y - point.imag) * squash))

    def blurred(self, values: Field, sigma: float) -> Field:
        return blur(values, sigma * self.scale, self.wrap)

    def straight(self) -> Field:
        return field(np.clip(self.color / np.maximum(self.alpha, 1e-4)[..., None], 0, 1))

    def mask(self, *outlines: Points) -> Field:
        sketch = Sketch(self)
        for outline in outlines:
            sketch.fill(outline, WHITE)
        return sketch.picture().alpha

    def lay(self, mask: ArrayLike, color: Field) -> None:
        """Paints over the picture."""
        cover = np.clip(field(mask), 0, 1)
        self.color += (color - self.color) * cover[..., None]
        self.alpha += (1 - self.alpha) * cover

    def glaze(self, mask: ArrayLike, color: Field) -> None:
        """Paints over the picture and keeps its alpha."""
        cover = np.clip(field(mask), 0, 1)
        self.color += (color * self.alpha[..., None] - self.color) * cover[..., None]

    def fade(self, mask: ArrayLike) -> None:
        self.alpha *= field(mask)
        self.color *= field(mask)[..., None]

    def put(self, above: "Picture") -> None:
        self.lay(above.alpha, above.straight())

    def soften(self, sigma: float) -> None:
        self.alpha = np.clip(self.blurred(self.alpha, sigma), 0, 1)
        self.color = np.stack([self.blurred(self.color[..., c], sigma) for c in range(3)], -1)

    def rim(self, degrees: float, depth: float) -> Field:
        """A mask of the edges that face towards `degrees`."""
        shift = heading(degrees) * depth * self.scale
        rows, columns = self.alpha.shape
        down = np.clip(np.arange(rows) + round(shift.imag), 0, rows - 1)
        across = np.arange(columns) + round(shift.real)
        across = across % columns if self.wrap else np.clip(across, 0, columns - 1)
        return field(np.clip(1 - self.blurred(self.alpha, depth * 0.45)[down][:, across], 0, 1))

    def brush(self, seed: int, degrees: ArrayLike, length: float, strength: float = 0.7) -> None:
        """Repaints in dabs that point towards `degrees`, each of the colour under its middle."""
        random = Random(seed)
        colors = self.straight()
        flow = np.broadcast_to(field(degrees), self.alpha.shape)
        solid = np.argwhere(self.alpha > 0.6)
        sketch = Sketch(self)
        for _ in range(int(len(solid) * 8 / (length * self.scale) ** 2)):
            row, column = solid[random.randrange(len(solid))]
            angle = float(flow[row, column]) + random.gauss(0, 7)
            size = length * random.uniform(0.5, 1.4)
            start = complex(column, row) / self.scale - heading(angle) * size / 2
            color = colors[row, column] * random.gauss(1, 0.025)
            sketch.fill(leaf(start, angle, size, size * random.uniform(0.06, 0.15)), color)
        dabs = sketch.picture()
        self.glaze(dabs.alpha * strength, dabs.straight())


class Sketch:
    """Opaque shapes, in the units and at the size of a picture."""

    def __init__(self, like: Picture) -> None:
        self.like = like
        rows, columns = like.alpha.shape
        self.image = Image.new("RGBA", (columns * SUPERSAMPLING, rows * SUPERSAMPLING))
        self.draw = ImageDraw.Draw(self.image)

    def fill(self, outline: Points, color: Field) -> None:
        ink = (*(min(255, max(0, round(channel * 255))) for channel in color.tolist()), 255)
        zoom = self.like.scale * SUPERSAMPLING
        width = self.like.width
        shifts = [0]
        if self.like.wrap:
            shifts += [width] * any(point.real < 1 for point in outline)
            shifts += [-width] * any(point.real > width - 1 for point in outline)
        for shift in shifts:
            corners = [((point.real + shift) * zoom // 1, point.imag * zoom // 1) for point in outline]
            self.draw.polygon(corners, ink)

    def picture(self) -> Picture:
        pixels = np.asarray(self.image.convert("RGBa").reduce(SUPERSAMPLING)) / 255
        picture = self.like.blank()
        picture.color = pixels[..., :3].copy()
        picture.alpha = pixels[..., 3].copy()
        return picture


def sheet(cells: list[Picture]) -> Picture:
    """Pictures of one size, side by side."""
    row = Picture(cells[0].width * len(cells), cells[0].height, cells[0].scale)
    row.color = np.hstack([cell.color for cell in cells])
    row.alpha = np.hstack([cell.alpha for cell in cells])
    return row

"""A picture and the few brushes that paint on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import cast

from PIL import Image

from palette import CLEAR, Color
from shapes import Mask, Point, grow


class Canvas:
    """An RGBA picture. Strokes that leave it are clipped, or wrap where asked."""

    def __init__(
        self,
        width: int,
        height: int,
        color: Color = CLEAR,
        *,
        wrap_x: bool = False,
        wrap_y: bool = False,
    ) -> None:
        self.width, self.height = width, height
        self.wrap_x, self.wrap_y = wrap_x, wrap_y
        self.image = Image.new("RGBA", (width, height), color)

    @staticmethod
    def from_text(art: str, key: Mapping[str, Color]) -> Canvas:
        """One pixel a character and one row a word. A dot is transparent."""
        rows = art.split()
        if len({len(row) for row in rows}) != 1:
            raise ValueError(f"rows differ in length:\n{art}")
        canvas = Canvas(len(rows[0]), len(rows))
        for y, row in enumerate(rows):
            for x, char in enumerate(row):
                if char != ".":
                    canvas.put(x, y, key[char])
        return canvas

    @staticmethod
    def from_image(image: Image.Image) -> Canvas:
        canvas = Canvas(image.width, image.height)
        canvas.image = image
        return canvas

    def get(self, x: int, y: int) -> Color:
        if 0 <= x < self.width and 0 <= y < self.height:
            return cast(Color, self.image.getpixel((x, y)))
        return CLEAR

    def put(self, x: int, y: int, color: Color) -> None:
        if self.wrap_x:
            x %= self.width
        if self.wrap_y:
            y %= self.height
        if 0 <= x < self.width and 0 <= y < self.height:
            self.image.putpixel((x, y), color)

    def fill(self, points: Iterable[Point], color: Color) -> None:
        for x, y in points:
            self.put(x, y, color)

    def rect(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        self.fill(((x + i, y + j) for j in range(height) for i in range(width)), color)

    def bevel(
        self, x: int, y: int, width: int, height: int, dark: Color, body: Color, light: Color
    ) -> None:
        """A rectangle lit from the top left."""
        self.rect(x, y, width, height, dark)
        self.rect(x, y, width - 1, height - 1, light)
        self.rect(x + 1, y + 1, width - 2, height - 2, body)

    def paste(self, other: Canvas, x: int, y: int) -> None:
        """Blends `other` over this picture with its top left corner at (x, y)."""
        for dx in (-self.width, 0, self.width) if self.wrap_x else (0,):
            for dy in (-self.height, 0, self.height) if self.wrap_y else (0,):
                self.image.alpha_composite(other.image, (x + dx, y + dy))

    def mask(self) -> Mask:
        """Every pixel that has paint on it."""
        alpha = self.image.getchannel("A").tobytes()
        return {(i % self.width, i // self.width) for i, a in enumerate(alpha) if a}

    def outlined(self, color: Color) -> Canvas:
        result, painted = self.copy(), self.mask()
        result.fill(grow(painted) - painted, color)
        return result

    def copy(self) -> Canvas:
        return Canvas.from_image(self.image.copy())

    def crop(self, x: int, y: int, width: int, height: int) -> Canvas:
        return Canvas.from_image(self.image.crop((x, y, x + width, y + height)))

    def trimmed(self) -> Canvas:
        return Canvas.from_image(self.image.crop(self.image.getbbox()))

    def mirrored(self) -> Canvas:
        return Canvas.from_image(self.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))

    def is_blank(self) -> bool:
        return self.image.getbbox() is None

    def save(self, path: Path) -> None:
        """Writes a lossless indexed PNG."""
        data = self.image.tobytes()
        pixels = [data[i : i + 4] if data[i + 3] else bytes(4) for i in range(0, len(data), 4)]
        colors = sorted(set(pixels), key=lambda color: (color[3], color))
        if len(colors) > 256:
            raise ValueError(f"{path.name} has {len(colors)} colours, over 256")
        index = {color: i for i, color in enumerate(colors)}
        indexed = Image.frombytes("P", self.image.size, bytes(index[p] for p in pixels))
        indexed.putpalette(b"".join(colors), "RGBA")
        indexed.save(path, optimize=True)


def sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Lays out tiles of one size."""
    width, height = rows[0][0].width, rows[0][0].height
    result = Canvas(width * len(rows[0]), height * len(rows))
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            result.paste(tile, column * width, row * height)
    return result

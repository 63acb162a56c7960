"""Says what the web host's pages should show."""

import math
import subprocess
from collections.abc import Iterator

from PIL import Image

# The canvas, less the page's own scroll bar.
MAP_AREA = (0, 0, 960, 534)
BLEND_MAP = "tests/fixtures/maps/blend-soft-light.tmx"
ISLAND = "assets/island/island.tmx"


def native(path: str, center: str, zoom: str = "2", *more: str) -> Image.Image:
    output = "target/shots/host-web-native.png"
    view = ["--center", center, "--size", "960x540", "--zoom", zoom]
    subprocess.run(["target/debug/multiplane", "render", path, "-o", output, *view, *more], check=True)
    picture = Image.open(output)
    return Image.alpha_composite(Image.new("RGBA", picture.size, "black"), picture).crop(MAP_AREA)


def at_night(island: Image.Image) -> Image.Image:
    """What the manual's formulas make of the page's lantern, house and scanlines."""
    lit = bytearray(island.convert("RGB").tobytes())
    for row in range(island.height):
        for column in range(island.width):
            x, y = (column - 479.5) / 2, (row - 269.5) / 2
            # The house's near wall is 192 to the left, from 48 above the lantern to 32 below it.
            is_shadowed = x < -192 and -48 < y * -192 / x < 32
            share = 0 if is_shadowed else 1.2 * max(1 - math.hypot(x, y) / 280, 0) ** 2
            for at, (ambient, lamp) in enumerate([(50, 255), (60, 170), (120, 90)], 3 * (row * island.width + column)):
                lit[at] = round(min(lit[at] * (ambient + lamp * share) / 255, 255) * (1 - 0.15 * (row % 2)))
    return Image.frombytes("RGB", island.size, bytes(lit))


def sampler() -> Image.Image:
    """What web/src/sampler.rs should draw."""
    picture = Image.new("RGB", MAP_AREA[2:])
    for red in range(256):
        picture.paste((red, 0, 0), (32 + red, 32, 33 + red, 160))
    picture.paste((0, 0, 255), (32, 64, 288, 96))
    picture.paste((32, 32, 32), (320, 32, 448, 160))
    picture.paste((0, 128, 0), (502, 32, 552, 122))
    for left in [512, 532]:
        for top, bottom in [(42, 92), (102, 112)]:
            picture.paste((128, 128, 128), (left, top, left + 10, bottom))
    return picture


def cases() -> Iterator[tuple[str, Image.Image]]:
    """The options of each page, and the picture that it should show: mostly the native program's."""
    blended = native(BLEND_MAP, "72,56")
    # A canvas that is multisampled or has no alpha is a hard one for a blend mode to copy from.
    for canvas in ["", "&alpha", "&antialias", "&alpha&antialias"]:
        yield f"still&day&map=/{BLEND_MAP}{canvas}", blended
    island = native(ISLAND, "512,352")
    yield "still&day", island
    yield "still", at_night(island)
    # SwiftShader has only 4 sub-pixel bits.
    yield "still&day&zoom=1.0625", native(ISLAND, "512,352", "1.0625")
    yield "still&day&zoom=1&map=sampler", sampler()
    level = "assets/platformer/platformer.ldtk"
    yield f"still&day&map=/{level}", native(level, "560,112", "2", "--level", "Meadow", "--entities")
    for sprite, middle in [("assets/platformer/hero.aseprite", "24,16"), ("tests/fixtures/sheets/hash.json", "24,26")]:
        yield f"still&day&zoom=8&map=/{sprite}", native(sprite, middle, "8")

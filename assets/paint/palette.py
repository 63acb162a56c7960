"""The colours every picture shares.

Ramps run from dark to light. Shadows lean to violet and highlights to yellow.
"""

from collections.abc import Sequence

Color = tuple[int, int, int, int]
Ramp = Sequence[Color]


def rgb(code: str) -> Color:
    value = int(code, 16)
    return (value >> 16, value >> 8 & 255, value & 255, 255)


def ramp(codes: str) -> list[Color]:
    return [rgb(code) for code in codes.split()]


def faded(color: Color, alpha: int) -> Color:
    return (color[0], color[1], color[2], alpha)


def pick(colors: Ramp, index: float) -> Color:
    """The ramp's colour at `index`, held at either end."""
    return colors[max(0, min(len(colors) - 1, int(index)))]


CLEAR: Color = (0, 0, 0, 0)
INK = rgb("251a33")
WHITE = rgb("fffbea")
SHADE = faded(INK, 64)

GREEN = ramp("1b3a44 235a4b 357d4b 519e4b 6bb34e 82c455 b0dc68 e0f094")
PINE = ramp("182c40 1b4650 226458 348662 5aab6a 96d080")
EARTH = ramp("3f2738 623b3f 8a5742 b17b4f d3a669 e6c486 f6e3b0")
STONE = ramp("2d2a47 444263 626385 878ba5 b1b6c3 dddfda")
WATER = ramp("253b78 2c5aa2 3579bd 3f9bd3 63c2e2 a5e4ee e4f8f6")
RED = ramp("54213f 852c42 b4423f d8623f ee8d52 f9b872")
PINK = ramp("582c5c 91477f c76697 ec92b1 fabfcc ffe6e0")
GOLD = ramp("a85f35 dd9435 f7c348 fde887")
SKIN = ramp("c97a62 f0ac85 fdd5ab")
MOOR = ramp("223245 263a4a 29434d 2d4c50 3a6058")

# Things seen through a lot of air.
SEA = ramp("356db4 3a79be 4187c7 4f9dd0 72bcdc b0dfeb")
CLOUD = ramp("93b4e0 b7d0ee dceaf7 fcfdfb")
DUSK = ramp("5d6fb4 7380c0 908fc8 b09dca d0a9c4 ebb7b7 f9c9a8 fddca5 ffedbb")
PEAK = ramp("716ca6 8378af 9d88b8 bd93b0 ffe9d2")
HILL = ramp("627c96 70909a 8aa59a aebc98")
MEADOW = ramp("5f9149 7ca74c 93b852 a5c359 c2d26c")

# Things that the renderer lights, so paler than they will look.
FLAGSTONE = ramp("565a76 717690 969db0 9fa6b7 a9afbd b6bbc4")
BRICK = ramp("654a58 987470 bb9683 cba78d d9b999 ead2ae")
COPING = ramp("3c2e48 52405a 6e5868 7b6470 a58b88")
MARBLE = ramp("2d2a47 9c93a3 cfc6c2 e6ddd0 f8f1df")
MOSS = ramp("47704f 6a9a55 8cb95e b3d474")
CYAN = ramp("1f5078 35a5cf 55d3e8 97f0f2 e6fffb")
VIOLET = ramp("44286e 8a52d1 b279f0 d5aafa f8e8ff")

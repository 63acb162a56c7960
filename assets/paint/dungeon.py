"""The dungeon's sheets, with normal maps, and its flames and light cookie."""

import math
from collections.abc import Sequence
from pathlib import Path

import dungeon_props
import dungeon_tiles
from canvas import Canvas, sheet
from palette import EARTH, GOLD, INK, RED, STONE, WHITE
from relief import Relief
from shapes import CELL, box, ellipse

FIRE = {"r": RED[3], "y": GOLD[1], "Y": GOLD[2], "W": GOLD[3], "w": WHITE}
BLAZE = (
    """
    ............ .....r...... .....r...... ....rr...r.. ....ryr..... ...ryyr..... ...ryYyr....
    .r.ryYYr.r.. .rryYWYyrr.. .ryYYWWYyrr. .ryYWWWYYyr. ryYYWwwWYyr. ryYWwwwWWYyr
    .yYWwwwwWYy. ..yYWwwWYy..
    """,
    """
    .....r...... .........y.. ............ ......r..... ......rr.... ..r..ryr.... ..r..ryyr...
    ..rrryYyr... .ryryYYYr.r. .ryyYWWYyrr. .ryYYWWWYyr. .ryYWwwWYYyr ryYWWwwwWYyr
    .yYWwwwwWYy. ..yYWwwWYy..
    """,
    """
    ............ .......r.... ......rr.... ..r...ryr... .....ryyr... .....ryYr... ....ryYYr.r.
    ...ryYWYyrr. ..ryYYWYyyr. .rryYWWWYyr. .ryYWWwWYyr. ryYYWwwWWYyr ryYWwwwwWYyr
    .yYWwwwwWYy. ..yYWwwWYy..
    """,
    """
    .......r.... ..y......... ............ .....r...... .....rr...r. ....ryr..... ....ryyr.r..
    ...ryYyr.rr. ...ryYYyryr. .rryYWYYyyr. .ryYWWWYYyr. ryYYWwwWYyr. ryYWwwwWWYyr
    .yYWwwwwWYy. ..yYWwwWYy..
    """,
)
TORCH_FIRE = (
    "...... ..r... ..rr.. .ryr.. .rYyr. ryWYr. rYwWyr yWwwWy .YWWY.",
    "..r... ...... ...r.. ..ryr. .ryYr. .rYWyr ryWwYr yWwwWy .YWWY.",
    "...... ....r. ...rr. ..ryr. ..rYyr .ryWYr rYWwYr yWwwWy .YWWY.",
    "....y. ...... ..r... .rr... .ryyr. ryYYr. rYwWyr yWwwWy .YWWY.",
)
HANDLE = "oddcco .occo. .o32o. .o32o. .o32o. .o21o. ..oo.."
HANDLE_KEY = {"o": INK, "c": STONE[2], "d": STONE[4], "1": EARTH[1], "2": EARTH[2], "3": EARTH[3]}


def _flames() -> Canvas:
    blazes, torches = ([Canvas(CELL, CELL) for _ in BLAZE] for _ in range(2))
    for frame, art in zip(blazes, BLAZE):
        frame.paste(Canvas.from_text(art, FIRE), 2, 1)
    for frame, art in zip(torches, TORCH_FIRE):
        frame.paste(Canvas.from_text(HANDLE, HANDLE_KEY), 5, 9)
        frame.paste(Canvas.from_text(art, FIRE), 5, 0)
    return sheet([blazes, torches])


def _cookie() -> Canvas:
    """The light of an arched window with three bars and a rail."""
    panes = ellipse(16, 14, 11, 11) | box(5, 14, 22, 15)
    panes -= box(9, 0, 2, 32) | box(15, 0, 2, 32) | box(21, 0, 2, 32) | box(0, 15, 32, 2)
    canvas, blur = Canvas(32, 32), (1, 10, 1)
    for x, y in box(0, 0, 32, 32):
        near = box(x - 1, y - 1, 3, 3) & panes
        light = sum(blur[i - x + 1] * blur[j - y + 1] for i, j in near) / sum(blur) ** 2
        fade = min(1, max(0, (19 - math.hypot(x - 15.5, y - 15.5)) / 9))
        level = round(min(1, light / 0.9) * fade * 15) * 17
        canvas.put(x, y, (level, level, level, 255))
    return canvas


def _save(rows: Sequence[Sequence[Relief]], folder: Path, name: str) -> None:
    sheet([[tile.colors for tile in row] for row in rows]).save(folder / f"{name}.png")
    sheet([[tile.normals() for tile in row] for row in rows]).save(folder / f"{name}-normals.png")


def write(folder: Path) -> None:
    _save(dungeon_tiles.tiles(), folder, "tiles")
    _save([dungeon_props.props()], folder, "props")
    _flames().save(folder / "flames.png")
    _cookie().save(folder / "grate.png")

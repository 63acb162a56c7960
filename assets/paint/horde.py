"""The sheets of the horde: a moor at night, what stands on it, and the witch's magic."""

from pathlib import Path
from random import Random

import foliage
import horde_creatures
from canvas import Canvas, sheet
from palette import CYAN, GOLD, INK, MOOR, PINE, PINK, STONE, WHITE, faded, pick
from shapes import Noise, ellipse

PROP_KEY = {"m": PINE[3], "y": GOLD[3], "g": GOLD[1]} | dict(zip("1234", STONE[1:]))
GRAVE = """
    ..44443..
    .4333332.
    433313322
    433111322
    433313322
    433313322
    433333322
    4m3333222
    mm3m32222
    m22222111
"""
CROSS = """
    ...432...
    ...432...
    444433332
    322332222
    ...432...
    ...432...
    ...432...
    ...432...
    ...m32...
    ..4m332..
    .mm33221.
"""
SHRINE = """
    ....43....
    ..444332..
    4444333322
    .12222211.
    ..3gyyg2..
    ..3yyyy2..
    ..3gyyg2..
    .44433322.
    ...2211...
    ...4332...
    ...4332...
    ...4332...
    ...4m32...
    ...mm32...
    ..4m3322..
    .m4333221.
"""

MAGIC_KEY = {"w": WHITE} | dict(zip("123", CYAN[1:])) | dict(zip("pqr", PINK[2:]))
BOLT = "......1221. 1.11223ww32 ......1221."
SPARK = "ww ww"
GEMS = (
    "..r.. .rrq. rrqqp rqqqp .qqp. ..p..",
    "..w.. .wwq. wwrqp wrqqp .qqp. ..p..",
    "..r.. .rrw. rrwww rwwrp .wrp. ..p..",
    "..r.. .rrq. rrqqr rqqww .qww. ..w..",
)


def _ground(side: int = 384) -> Canvas:
    """Turf in patches, with tufts, pebbles and flowers. It wraps on both axes."""
    canvas, rng = Canvas(side, side, wrap_x=True, wrap_y=True), Random(3)
    broad, fine = Noise(1, side, side, 5, 7), Noise(2, side, side, 32, 48)

    def tone(x: int, y: int) -> float:
        return 0.5 + 2.4 * broad.at(x, y) + 0.8 * fine.at(x, y)

    for y in range(side):
        for x in range(side):
            canvas.put(x, y, pick(MOOR[:4], tone(x, y)))
    for _ in range(900):
        x, y = rng.randrange(side), rng.randrange(side)
        blades = [(x - 2, y - 1), (x - 1, y), (x + 1, y), (x + 1, y - 1), (x + 1, y - 2)]
        canvas.fill(blades[rng.choice((0, 0, 2)) :], pick(MOOR, tone(x, y) + 1))
    for _ in range(50):
        x, y = rng.randrange(side), rng.randrange(side)
        canvas.rect(x, y + 1, 4, 2, MOOR[0])
        canvas.rect(x, y, 3, 2, STONE[1])
        canvas.rect(x, y, 2, 1, STONE[2])
        x, y = rng.randrange(side), rng.randrange(side)
        canvas.fill([(x, y), (x + 4, y + 2), (x - 2, y + 3)], PINK[1])
    return canvas


def _prop(figure: Canvas) -> Canvas:
    tile = Canvas(48, 64)
    tile.fill(ellipse(24, 61, figure.width * 0.35 + 3, 3), faded(INK, 90))
    tile.paste(figure, (48 - figure.width) // 2, 62 - figure.height)
    return tile


def _padded(figure: Canvas, width: int, height: int) -> Canvas:
    result = Canvas(width, height)
    result.paste(figure, (width - figure.width) // 2, (height - figure.height) // 2)
    return result


def _stone(art: str) -> Canvas:
    return _padded(Canvas.from_text(art, PROP_KEY), 16, 20).outlined(INK).trimmed()


def _magic() -> list[list[Canvas]]:
    """Row 0: a bolt, a spark and a puff. Row 1: a gem that glints."""
    bolt, spark, *gems = (
        _padded(Canvas.from_text(art, MAGIC_KEY), 12, 12) for art in (BOLT, SPARK, *GEMS)
    )
    puff = Canvas(12, 12)
    puff.fill(ellipse(4, 7, 3, 3) | ellipse(8, 7, 3, 2.5) | ellipse(6, 4.5, 3, 3), STONE[4])
    puff.fill(ellipse(4, 6, 2, 2) | ellipse(6, 4, 2.5, 2.5), WHITE)
    return [[bolt, spark, puff, Canvas(12, 12)], [gem.outlined(INK) for gem in gems]]


def write(folder: Path) -> None:
    props = [foliage.pine(3), foliage.pine(4), *(_stone(art) for art in (GRAVE, CROSS, SHRINE))]
    _ground().save(folder / "ground.png")
    sheet([[_prop(figure) for figure in props]]).save(folder / "props.png")
    sheet(horde_creatures.enemies()).save(folder / "enemies.png")
    sheet([horde_creatures.witch()]).save(folder / "witch.png")
    sheet(_magic()).save(folder / "magic.png")

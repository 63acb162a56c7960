"""The colony's settlers: 12x18 frames, drawn 10x16 and then outlined."""

from collections.abc import Mapping
from typing import NamedTuple

from canvas import Canvas
from palette import EARTH, GOLD, INK, PINK, RED, SKIN, STONE, WATER, WHITE, Color, Ramp
from people import COMMON


class Settler(NamedTuple):
    """A head and body facing down-right and up-right, and their colours."""

    front: str
    back: str
    hair: Ramp
    clothes: Ramp
    sleeve: Color
    legs: Ramp
    skin: Ramp = SKIN[1:]


FARMER = Settler(
    """
    ...WWYy...
    ..WWYYyy..
    ..RRrrrq..
    WWWYYYYYyy
    .z11ssssz.
    .21SoSSoS.
    .1sSoSSoS.
    ..spSSSs..
    ..wBwwbk..
    ..wBBBba..
    ..BBBYba..
    ..Bbbbba..
    ..bbbbaa..
    """,
    """
    ...WWYy...
    ..WWYYyy..
    ..RRrrrq..
    WWWYYYYYyy
    .yyyyyyzz.
    .2332221S.
    .222221SS.
    ..11111s..
    ..Bwwwbk..
    ..wBwbkk..
    ..BBbbba..
    ..Bbbbba..
    ..bbbbaa..
    """,
    EARTH[1:4], (WATER[0], WATER[1], WATER[2]), WHITE, (WATER[0], WATER[1]),
)  # fmt: skip
BAKER = Settler(
    """
    ...wwww...
    ..wwwwwwk.
    .wwww3332.
    .ww332S22.
    .k32SSSSS.
    k32SoSSoS.
    .2sSoSSoS.
    .2spSSSs..
    ..BBwwba..
    ..BBwwwa..
    ..bbwwwk..
    .BBbwwwka.
    .Bbbbwwaa.
    """,
    """
    ...wwww...
    ..wwwwwwk.
    .wwwwwwwk.
    .wwwwwwk2.
    .kwwwkk22.
    .2kwk221S.
    .3w2k21SS.
    .222211s..
    ..B21bba..
    ..BB1bba..
    ..wwwkkk..
    .BBwbwbaa.
    .Bbbbbbaa.
    """,
    (GOLD[0], GOLD[1], GOLD[2]), RED[1:4], RED[3], SKIN[:2],
)  # fmt: skip
MASON = Settler(
    """
    ..........
    ...3332...
    ..3332222.
    .RRRRrrrq.
    r21sSSSSS.
    .21SoSSoS.
    .1sSoSSoS.
    ..1SSSS1..
    ..B1221a..
    ..BB11ba..
    ..BBbbba..
    ..eeewee..
    ..Bbbbaa..
    """,
    """
    ..........
    ...3332...
    ..3332222.
    .23322221.
    .RRRrrrqq.
    .2Rr2211S.
    .r21q11SS.
    ..11111s..
    ..BBBbba..
    ..BBbbba..
    ..Bbbbba..
    ..eeeeee..
    ..Bbbbaa..
    """,
    STONE[:3], GOLD[:3], GOLD[2], EARTH[1:3], (EARTH[3], SKIN[0]),
)  # fmt: skip
HERBALIST = Settler(
    """
    ..........
    ...BBBb...
    ..BBBBBbb.
    .BBb3332b.
    .Bb32SSS2.
    .Bb2oSSoS.
    .bbSoSSoS.
    .abpSSSs..
    ..BBbYba..
    ..BBbwba..
    ..Bbbwba..
    .BBbbwbaa.
    .Bbbawwaa.
    """,
    """
    ..........
    ...BBBb...
    ..BBBBBbb.
    .BBBBBbba.
    .BBBbbba2.
    .BBbbbbaS.
    .bBabbaaS.
    .babaaaa..
    ..Bbbbea..
    ..fffeba..
    ..fffeba..
    .Bfeeebaa.
    .Bbbbbbaa.
    """,
    RED[2:5], PINK[1:4], PINK[3], STONE[1:3],
)  # fmt: skip

# Standing, then each stride, from row 13. On a diagonal one foot lands higher than the other.
FRONT_LEGS = (
    "..ll.nn... ..ff.ee... ..fff.....",
    ".nn..ll... .ee..ll... ......fff.",
    "..ll.nnee. .ll....ee. .fff......",
)
BACK_LEGS = (
    "..ll.nn... ..ff.nn... .....eee..",
    "..ll.nnee. .ll....... .ff.......",
    "..lff.n... .....nn... ....ee....",
)
# The arms for the same poses, from row 8.
ARMS = (
    ".......... .m......a. .m......a. .S......s.",
    ".......... .m......a. ..mS....s. ..........",
    ".......... .m......a. mm......as S.........",
)


def _key(settler: Settler) -> Mapping[str, Color]:
    key = COMMON | {"k": STONE[4], "m": settler.sleeve}
    ramps = (
        ("123", settler.hair), ("abB", settler.clothes), ("nl", settler.legs), ("sS", settler.skin)
    )  # fmt: skip
    for chars, colors in ramps:
        key.update(zip(chars, colors))
    return key


def _frame(body: str, legs: str, step: int, key: Mapping[str, Color]) -> Canvas:
    frame, top = Canvas(12, 18), 1 + min(step, 1)
    frame.paste(Canvas.from_text(legs, key), 1, 14)
    frame.paste(Canvas.from_text(body, key), 1, top)
    frame.paste(Canvas.from_text(ARMS[step], key), 1, top + 8)
    return frame.outlined(INK)


def settlers() -> list[list[Canvas]]:
    """Two rows a settler, front then back. Columns: stand, step, stand, step."""
    return [
        [_frame(body, legs[step], step, _key(settler)) for step in (0, 1, 0, 2)]
        for settler in (FARMER, BAKER, MASON, HERBALIST)
        for body, legs in ((settler.front, FRONT_LEGS), (settler.back, BACK_LEGS))
    ]

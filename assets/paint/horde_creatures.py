"""The horde and the witch who fights it: 18x20 frames that face right, four to a walk."""

from collections.abc import Sequence

from canvas import Canvas
from palette import CYAN, EARTH, GOLD, GREEN, INK, RED, SKIN, STONE, VIOLET, WATER, WHITE
from palette import Ramp, faded
from shapes import ellipse

WIDTH, HEIGHT = 18, 20
# The digits 1 to 3 are a creature's own colours, from dark to light.
KEY = {
    "o": INK, "w": WHITE, "y": GOLD[3], "g": GOLD[1], "r": RED[3], "e": EARTH[1], "E": EARTH[3],
    "s": SKIN[2], "c": CYAN[3],
}  # fmt: skip

SLIME = (
    "..2332.. .233322. 2332o2o2 2222o2o2 22222222 .111111.",
    "...2332... .23333222. 22322o22o2 2222222222 .11111111.",
    "..2332.. .233322. 2332o2o2 2222o2o2 22222222 .111111.",
    "..33.. .3332. 23o2o2 23o2o2 222222 222221 .1111. ......",
)
BAT = (
    "3..........3 23..2..2..32 223.2222.322 .1222y2y221. ..1.2222.1.. .....11..... ............",
    "............ ....2..2.... ..3.2222.3.. 33222y2y2233 2121.22.1212 ............ ............",
    "....2..2.... ....2222.... ...32y2y3... ..32222223.. .321.11.123. .21......12. .1........1.",
    "............ ....2..2.... ..3.2222.3.. 33222y2y2233 2121.22.1212 ............ ............",
)
IMP = """
    .w....w.
    .w3332w.
    .333222.
    .32y22y.
    1.22oo2.
    1.2222..
    .122222.
"""
IMP_LEGS = ("..2..1.. ..2..1..", ".2....1.", "...21... ...21...", ".1....2.")
SKELETON = """
    .33333..
    3333333.
    32o33o3w
    .23323.w
    ..2.2..w
    .3333.3E
    2.121...
    ..333...
"""
SKELETON_LEGS = ("..3.2... ..3.2...", ".3...2..", "...3.... ..23....", ".2...3..")
OGRE = """
    ....w.....w.....
    ....w33333w..EE.
    ....3333322.EEEe
    ..113o23o22.EEee
    .33132r22r21.Ee.
    333312222221.Ee.
    33221wooow122Ee.
    32222111112222e.
    321233332221.22.
    33123333222..e..
    22.eeeygeee.....
    ...EEEEEeee.....
"""
OGRE_LEGS = (
    "...222..111..... ...222..111..... ...2222.1111....",
    "..222....111.... ..2222...1111...",
    "....222111...... ....222111...... ....222211......",
    "..111....222.... ..1111...2222...",
)
WITCH = """
    ...33.......
    ....332.....
    ....3322..c.
    ...ggygg.cwc
    .33333222.c.
    ..rrssss..E.
    ..rrsoso..E.
    .rrrssss..E.
    .rr3ww2222s.
    ..333222..E.
    ..s33222..e.
    ..333222..e.
    .3332221..e.
"""
WITCH_LEGS = (
    "...E..e..... ...EE.ee....",
    "..EE...ee...",
    "....Ee...... ....EEe.....",
    "..ee...EE...",
)


def _walk(body: str, legs: Sequence[str]) -> list[str]:
    """A stride's legs are a row shorter, so the body bobs."""
    return [f"{body} {pose}" for pose in legs]


def _frames(poses: Sequence[str], colors: Ramp, lift: int = 0) -> list[Canvas]:
    frames = []
    for pose in poses:
        figure = Canvas.from_text(pose, KEY | dict(zip("123", colors)))
        frame = Canvas(WIDTH, HEIGHT)
        frame.paste(figure, (WIDTH - figure.width) // 2, HEIGHT - 2 - lift - figure.height)
        frames.append(frame.outlined(INK))
    return frames


def _on_shadow(frame: Canvas, radius: float) -> Canvas:
    result = Canvas(WIDTH, HEIGHT)
    result.fill(ellipse(WIDTH / 2, HEIGHT - 2, radius, 2), faded(INK, 90))
    result.paste(frame, 0, 0)
    return result


def _blanched(frame: Canvas) -> Canvas:
    """White inside its outline, so that a multiplied colour shows at full strength."""
    result = frame.copy()
    result.fill((point for point in frame.mask() if frame.get(*point) != INK), WHITE)
    return result


def enemies() -> list[list[Canvas]]:
    """A row a kind: slime, imp, skeleton, bat, ogre. Columns 4 to 7 are its walk in white."""
    kinds = (
        (_frames(SLIME, (GREEN[2], GREEN[4], GREEN[6])), 5),
        (_frames(_walk(IMP, IMP_LEGS), RED[1:4]), 5),
        (_frames(_walk(SKELETON, SKELETON_LEGS), STONE[2:5]), 5),
        (_frames(BAT, VIOLET[:3], lift=4), 3),
        (_frames(_walk(OGRE, OGRE_LEGS), GOLD[:3]), 8),
    )
    return [
        [_on_shadow(frame, radius) for frame in walk + [_blanched(frame) for frame in walk]]
        for walk, radius in kinds
    ]


def witch() -> list[Canvas]:
    walk = _frames(_walk(WITCH, WITCH_LEGS), (WATER[2], WATER[4], WATER[6]))
    return [_on_shadow(frame, 6) for frame in walk]

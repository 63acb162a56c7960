"""The platformer's knight and slime, as Aseprite files. Both face right."""

import math
from dataclasses import dataclass
from pathlib import Path

import aseprite
from aseprite import HIDDEN, PING_PONG, Frame, Slice, Tag
from canvas import Canvas
from palette import CYAN, EARTH, GOLD, INK, PINK, RED, SKIN, STONE, VIOLET, WATER, WHITE, faded
from shapes import Mask, Point, box, ellipse, line, polygon, rim, shift

SIZE = (48, 32)
KEY = {
    "o": INK, "2": STONE[2], "3": STONE[3], "4": STONE[4], "5": STONE[5], "w": WHITE,
    "Y": GOLD[2], "y": GOLD[1], "S": SKIN[2], "s": SKIN[1], "p": PINK[3], "h": EARTH[1],
    "R": RED[3], "r": RED[2], "q": RED[1], "B": WATER[3], "b": WATER[1], "a": WATER[0],
}  # fmt: skip
HEAD = """
    ...oooooo...
    ..o45w554o..
    .o45w55443o.
    o3455444433o
    o344yYYYYYyo
    o334yhhshsho
    o233ySoSSoSo
    o233ySoSSoSo
    .o22spSSSSpo
    ..oooosssso.
"""
TORSO = """
    .oRRRrrro.
    .oqrrrqqo.
    .obBBBYbo.
    .obBBBbbo.
    .ohhhYYho.
    .obBBbbao.
    ..oooooo..
"""
PLUMES = (
    "...ooo.. ..oRRRo. .oRrrrYo oRrqoo.. orqo.... oqo..... .o......",
    "..oooo.. .oRRRRo. oRrrrrYo orqooo.. oqo..... .o...... ........",
    ".oooo... oRRRRoo. orrrrrYo .ooqqo.. ...oo... ........ ........",
)


@dataclass(frozen=True)
class Pose:
    """`lean` moves all but the feet, which count from the middle of the canvas's bottom row.

    `hand` counts from the shoulder, and `cape` from the neck to its hem. `blade` is in degrees,
    anticlockwise from the right.
    """

    ms: int
    lean: Point = (0, 0)
    near: Point = (-3, 0)
    far: Point = (1, 0)
    hand: Point = (4, 2)
    blade: int = 27
    cape: Point = (-5, 8)
    plume: int = 0
    arc: int = 0


IDLE = (
    Pose(320),
    Pose(160, cape=(-6, 8), plume=1),
    Pose(320, lean=(0, 1), cape=(-7, 7), plume=1),
)
RUN = (
    Pose(80, (1, 0), (4, -1), (-6, -2), (-2, 2), 180, (-11, 4), 1),
    Pose(80, (1, 1), (1, 0), (-4, -2), (-1, 2), 180, (-12, 2), 2),
    Pose(80, (1, -1), (-3, 0), (2, -3), (0, 3), 190, (-11, 5), 1),
    Pose(80, (1, 0), (-6, -2), (4, -1), (1, 3), 190, (-10, 5), 1),
    Pose(80, (1, 1), (-4, -2), (1, 0), (0, 2), 190, (-12, 3), 2),
    Pose(80, (1, -1), (2, -3), (-3, 0), (-1, 3), 180, (-12, 5), 1),
)
JUMP = (
    Pose(90, (0, -2), (-3, 0), (2, -2), (-2, 3), 205, (-4, 10)),
    Pose(120, (0, -1), (-4, -1), (3, -3), (-2, 2), 198, (-6, 9)),
)
FALL = (
    Pose(110, (0, -1), (-3, -2), (3, -1), (-3, 1), 180, (-11, 1), 1),
    Pose(110, (0, -1), (-4, -1), (2, 0), (-4, 0), 162, (-11, -4), 2),
)
ATTACK = (
    Pose(90, (-1, 0), (-5, 0), (2, 0), (-5, -2), 135, (-4, 8)),
    Pose(70, (2, 1), (-5, 0), (4, 0), (6, 1), 0, (-12, 2), 2, arc=1),
    Pose(80, (3, 2), (-5, 0), (4, 0), (5, 1), -25, (-11, 0), 2, arc=2),
    Pose(100, (1, 1), (-4, 0), (2, 0), (4, 2), 0, (-8, 6), 1),
)


def _hand(pose: Pose) -> Point:
    return (23 + pose.lean[0] + pose.hand[0], 22 + pose.lean[1] + pose.hand[1])


def _cape(pose: Pose) -> Canvas:
    dx, dy = pose.cape
    hem = [(dx + 1, dy - 3), (dx - 1, dy), (dx + 2, dy + 1), (dx + 3, dy + 2)]
    cloth = polygon([(1, 0), (-1, 0), (dx // 2 - 1, dy // 3), *hem, (1, 6)])
    cloth = shift(cloth, 21 + pose.lean[0], 20 + pose.lean[1])
    canvas = Canvas(*SIZE)
    canvas.fill(cloth, RED[2])
    canvas.fill(rim(cloth, 1, 2), RED[1])
    canvas.fill(rim(cloth, 0, -1), RED[3])
    return canvas.outlined(INK)


def _leg(hip: Point, foot: Point, tone: int) -> Canvas:
    canvas, x, y = Canvas(*SIZE), 24 + foot[0], 30 + foot[1]
    shin = line(*hip, x, y - 1)
    canvas.fill(shin | shift(shin, 1, 0), STONE[3 + tone * 2])
    canvas.fill(box(x, y - 1, 2, 2) | {(x + 2, y)}, EARTH[2 + tone])
    return canvas.outlined(INK)


def _body(pose: Pose) -> Canvas:
    canvas, (dx, dy) = Canvas(*SIZE), pose.lean
    canvas.paste(_leg((24 + dx, 26 + dy), pose.far, 0), 0, 0)
    canvas.paste(_leg((22 + dx, 26 + dy), pose.near, 1), 0, 0)
    canvas.paste(Canvas.from_text(TORSO, KEY), 19 + dx, 20 + dy)
    canvas.paste(Canvas.from_text(HEAD, KEY), 18 + dx, 10 + dy)
    canvas.paste(Canvas.from_text(PLUMES[pose.plume], KEY), 16 + dx, 8 + dy)
    arm = line(22 + dx, 22 + dy, *_hand(pose))
    canvas.fill(shift(arm, 0, 1), STONE[1])
    canvas.fill(arm | box(21 + dx, 22 + dy, 2, 1), STONE[4])
    return canvas


def _arc(stage: int) -> Canvas:
    """The sweep of the blade, and then what is left of it."""
    canvas, outer = Canvas(*SIZE), ellipse(29, 18, 17, 13.5)
    if stage == 1:
        sweep = {(x, y) for x, y in outer - ellipse(24, 17.5, 14, 12) if x > 22 and y < 24}
        canvas.fill(sweep, CYAN[3])
        canvas.fill(sweep - ellipse(26, 18, 15, 12.5), WHITE)
    elif stage == 2:
        sweep = {(x, y) for x, y in outer - ellipse(27, 15, 17.5, 14) if x > 33 and y > 14}
        canvas.fill(sweep, faded(CYAN[3], 190))
        canvas.fill({(44, 11), (46, 14), (41, 8)}, WHITE)
    return canvas


def _sword(pose: Pose) -> Canvas:
    (x, y), turn = _hand(pose), math.radians(pose.blade)

    def at(along: float, across: float = 0) -> Point:
        u, v = math.cos(turn), -math.sin(turn)
        return (x + round(u * along - v * across), y + round(v * along + u * across))

    steel, reach = Canvas(*SIZE), 12 if pose.arc else 10
    steel.fill(shift(line(*at(2), *at(reach - 1)), 0, 1), STONE[4])
    steel.fill(line(*at(2), *at(reach)), WHITE)
    guard = line(*at(2, -1), *at(2, 1))
    steel.fill(guard | shift(guard, 0, 1), GOLD[2])
    canvas = _arc(pose.arc)
    canvas.paste(steel.outlined(INK), 0, 0)
    canvas.fill({at(0), at(1)}, SKIN[2])
    canvas.fill(shift({at(0), at(1)}, 0, 1), SKIN[1])
    return canvas


def knight() -> list[Tag]:
    def frames(poses: tuple[Pose, ...]) -> list[Frame]:
        return [Frame((_cape(pose), _body(pose), _sword(pose)), pose.ms) for pose in poses]

    return [
        Tag("idle", frames(IDLE), PING_PONG),
        Tag("run", frames(RUN)),
        Tag("jump", frames(JUMP), repeat=1),
        Tag("fall", frames(FALL), repeat=1),
        Tag("attack", frames(ATTACK), repeat=1),
    ]


def _jelly(shape: Mask) -> Canvas:
    canvas = Canvas(16, 16)
    canvas.fill(shape, VIOLET[2])
    canvas.fill(rim(shape, 1, 2), VIOLET[1])
    canvas.fill(rim(shape, 0, -1), VIOLET[3])
    return canvas.outlined(VIOLET[0])


def _blob(half: float, height: int, eyes: int) -> Canvas:
    dome = ellipse(8, 15 - height * 0.3, half, height * 0.7)
    canvas, top = _jelly({(x, y) for x, y in dome if y < 15}), 15 - height
    canvas.fill({(5, top + 2), (6, top + 2), (5, top + 3)} & dome, VIOLET[4])
    for x in (8, 11):
        canvas.rect(x, top + height // 2 - eyes // 2, 1, eyes, INK)
    return canvas


def slime() -> list[Tag]:
    crawl = [(_blob(7, 7, 2), 170), (_blob(6.2, 9, 2), 110), (_blob(5.4, 11, 2), 170)]
    burst = box(2, 13, 12, 2) | box(4, 11, 2, 2) | box(10, 11, 2, 2)
    burst |= box(1, 7, 2, 2) | box(7, 5, 2, 3) | box(13, 8, 2, 2)
    drops = box(4, 14, 8, 1) | {(1, 5), (7, 2), (8, 2), (14, 6)}
    last = Canvas(16, 16)
    last.fill({(1, 12), (14, 13), (6, 15), (7, 15), (9, 15)}, faded(VIOLET[2], 150))
    splat = [(_blob(7.2, 4, 1), 70), (_jelly(burst), 80), (_jelly(drops), 90), (last, 100)]
    return [
        Tag("crawl", [Frame([picture], ms) for picture, ms in crawl], PING_PONG),
        Tag("splat", [Frame([picture], ms) for picture, ms in splat], repeat=1),
    ]


def write(folder: Path) -> None:
    tags = knight()
    slash = sum(len(tag.frames) for tag in tags) - len(ATTACK) + 1
    hit = {0: HIDDEN, slash: (28, 6, 18, 24), slash + 1: (30, 16, 16, 16), slash + 2: HIDDEN}
    slices = [Slice("feet", {0: (18, 10, 12, 22)}, pivot=(6, 22)), Slice("hit", hit)]
    aseprite.save(folder / "hero.aseprite", ("Cape", "Body", "Sword"), tags, slices)
    aseprite.save(folder / "slime.aseprite", ("Slime",), slime())

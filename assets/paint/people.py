"""The two walkers: 16x24 frames, a column a step and a row a facing."""

from collections.abc import Mapping, Sequence

from canvas import Canvas
from palette import (
    EARTH, GOLD, GREEN, INK, PINE, PINK, RED, SKIN, STONE, VIOLET, WATER, WHITE, Color,
)  # fmt: skip

# Each is the head and body seen from the front, the left and behind.
HERO = (
    """
    ......oo.oo.....
    ....oo33o33oo...
    ...o334433322o..
    ..o33443333222o.
    .o233333332222o.
    .o233233323221o.
    .o222s222s2s21o.
    .o12SSsSSSSs11o.
    .os2SoSSSSoS1so.
    .osSSoSSSSoSsso.
    ..ospSSSSSSpso..
    ...oosSSSSsoo...
    ...oRRrrrrrqo...
    ..oBBqRRrqqbao..
    ..oBaBBbrqbaao..
    ..owaBbbbqbawo..
    ..oSo11YY11oso..
    ...ooBbbbbaoo...
    ....obbbaaao....
    """,
    """
    ......oo.oo.....
    ....oo33o33oo...
    ...o344433332o..
    ..o34433333222o.
    .o333333332222o.
    .o233233322221o.
    ..o2s22s222211o.
    ..oSSSSS222211o.
    ..oSoSSS2Ss11o..
    ..oSoSSSSSs11o..
    ..oSSSpSSs11o...
    ...oosSSssooo...
    ....oRRrrrqRro..
    ....oBqqqqaorqo.
    ....oBbbbbao.o..
    ....oBbbbbao....
    ....oY11111o....
    ....oBbbbbao....
    ....obbbaaao....
    """,
    """
    ......oo.oo.....
    ....oo33o33oo...
    ...o334433322o..
    ..o33443333222o.
    .o234333332222o.
    .o233333322221o.
    .o233232232221o.
    .o222222222211o.
    .os22122121111o.
    .os11111111_1so.
    ..oo11_11_11oo..
    ...oossssssoo...
    ...oRRRrrrrqo...
    ..oBBqqRrqqbao..
    ..oBaBbRrabaao..
    ..owaBbbqabawo..
    ..oSo111111oso..
    ...ooBbbbbaoo...
    ....obbbaaao....
    """,
)
FRIEND = (
    """
    .....oooooo.....
    ....oWWYYYyo....
    ...oWYYYYYyyo...
    .oooRRrrrrqqooo.
    oWWYYYYYYYYYyyyo
    oYYYyyyyyyyyyyzo
    .ooz11111111zoo.
    .o32S2SSS2Ss21o.
    .o32SoSSSSoS21o.
    .o32SoSSSSoS21o.
    .o32pSSSSSSp21o.
    .o32osSSSSso21o.
    .oYyoBwwwwboyzo.
    ..o2BBbwwbba1o..
    ..oBaBwwwwbaao..
    ..oSaBwwwwbaso..
    ..ooBBwwwwbaoo..
    ..oBBbbwwbbaao..
    ..oBbbbbbbaaao..
    """,
    """
    .....oooooo.....
    ....oWWYYYyo....
    ...oWYYYYYyyo...
    .oooRRrrrrqqooo.
    oWWYYYYYYYYYyyyo
    oYYYyyyyyyyyyyzo
    .oo1111111111oo.
    ..o2SS2S33221o..
    ..oSoSSS33221o..
    ..oSoSSSS3221o..
    ..oSSSpSs3221o..
    ...oosSSso321o..
    ....owwBbaoYyo..
    ....owBbbao32o..
    ....owBbbaao1o..
    ....owBbbbaoo...
    ...owwBbbbaao...
    ...owBBbbbaao...
    ...oBBbbbaaao...
    """,
    """
    .....oooooo.....
    ....oWWYYYyo....
    ...oWYYYYYyyo...
    .oooRRrrrrqqooo.
    oWWYYYYRrYYYyyyo
    oYYYyyRyyryyyyzo
    .ooz11q11q11zoo.
    .o332322122221o.
    .o333322122221o.
    .o333221112221o.
    .o3322o11o1221o.
    .o32oossssoo21o.
    .oYyoBBbbbboyzo.
    ..o2BBbbbbba1o..
    ..oBaBbbbbbaao..
    ..oSawwWWwwaso..
    ..ooBBwbbwbaoo..
    ..oBBbbbbbbaao..
    ..oBbbbbbbaaao..
    """,
)

# Standing, left foot forward, right foot forward. They start on row 19.
FRONT_LEGS = (
    "....olloolko.... ....olloolko.... ....offoofeo.... ...offeoofeeo... ...oooo..oooo...",
    "....olloolko.... ....ofeoolko.... ....ooooolko.... ........offeo... ........ooooo...",
    "....olloolko.... ....olloofeo.... ....ollooooo.... ...offeo........ ...ooooo........",
)
SIDE_LEGS = (
    ".....olllko..... .....ollkko..... .....offeeo..... ....offfeeo..... ....ooooooo.....",
    "....ollllkko.... ....olllokkko... ..ooollo.okeeo.. ..offfeo..oeeo.. ...ooooo..ooo...",
    "....okklllko.... ....okkkolllo... ..oookko.olffo.. ..oeeeeo..ofeo.. ...ooooo..ooo...",
)
SIDE_ARMS = (
    "..aBa.. ..aBa.. ..awa.. ..oSo..",
    "...aBa. ....aBo ....owo ....oSo",
    "..aBa.. oaBBa.. SSwa... oo.....",
)

COMMON = {
    "o": INK, "S": SKIN[2], "s": SKIN[1], "p": PINK[3], "w": WHITE, "W": GOLD[3],
    "Y": GOLD[2], "y": GOLD[1], "z": GOLD[0], "R": RED[3], "r": RED[2], "q": RED[1],
    "f": EARTH[3], "e": EARTH[1], "_": EARTH[0],
}  # fmt: skip
HERO_KEY = COMMON | {
    "1": EARTH[1], "2": EARTH[2], "3": EARTH[3], "4": EARTH[4],
    "B": WATER[3], "b": WATER[1], "a": WATER[0], "l": STONE[5], "k": STONE[3],
}  # fmt: skip
FRIEND_KEY = COMMON | {
    "1": RED[1], "2": RED[2], "3": RED[3],
    "B": PINK[3], "b": PINK[2], "a": PINK[1], "l": SKIN[2], "k": SKIN[0],
}  # fmt: skip


def _frame(body: str, step: int, sideways: bool, key: Mapping[str, Color]) -> Canvas:
    frame, dip = Canvas(16, 24), min(step, 1)
    frame.paste(Canvas.from_text((SIDE_LEGS if sideways else FRONT_LEGS)[step], key), 0, 19)
    frame.paste(Canvas.from_text(body, key), 0, dip)
    if sideways:
        frame.paste(Canvas.from_text(SIDE_ARMS[step], key), 4, 14 + dip)
    elif step:
        hand = Canvas.from_text("oBao oSSo osso .oo.", key)
        frame.paste(hand, 2 if step == 1 else 10, 16)
    return frame


def _sheet(views: Sequence[str], key: Mapping[str, Color]) -> Canvas:
    front, side, back = views
    sheet = Canvas(64, 96)
    for column, step in enumerate((0, 1, 0, 2)):
        other = -step % 3
        frames = (
            _frame(front, step, False, key),
            _frame(side, step, True, key),
            _frame(side, other, True, key).mirrored(),
            _frame(back, other, False, key),
        )
        for row, frame in enumerate(frames):
            sheet.paste(frame, column * 16, row * 24)
    return sheet


def hero() -> Canvas:
    return _sheet(HERO, HERO_KEY)


def friend() -> Canvas:
    return _sheet(FRIEND, FRIEND_KEY)


def teams() -> Canvas:
    """The colours of the hero's tunic, scarf and trousers, over five rows that replace them."""
    rows = (
        [HERO_KEY[char] for char in "abBqrRkl"],
        [RED[0], RED[2], RED[3], STONE[3], STONE[5], WHITE, STONE[1], STONE[2]],
        [GREEN[1], GREEN[3], GREEN[5], GOLD[0], GOLD[2], GOLD[3], EARTH[3], EARTH[5]],
        [GOLD[0], GOLD[2], GOLD[3], WATER[0], WATER[1], WATER[3], EARTH[1], EARTH[2]],
        [VIOLET[0], VIOLET[1], VIOLET[2], PINE[2], PINE[4], PINE[5], STONE[0], STONE[1]],
        [STONE[3], STONE[5], WHITE, STONE[0], STONE[1], STONE[2], STONE[0], STONE[1]],
    )
    canvas = Canvas(len(rows[0]), len(rows))
    for y, row in enumerate(rows):
        for x, color in enumerate(row):
            canvas.put(x, y, color)
    return canvas

"""The masked wanderer as a cut-out puppet, and the scarf. assets/README.md gives the pivots."""

import numpy as np

from painted_curves import curve, leaf, oval, ribbon
from painted_fields import Field, Ramp, bell, rgb, step
from painted_picture import Picture, sheet

CELL = 144
CLOAK = Ramp("2a1238 5c1a44 a02a4a de4c4c ff9468")
CLOTH = Ramp("121430 22244c 3e3c6c 7a6490")
IVORY = Ramp("8e86b4 dcd0dc fff6e6")
GOLD = Ramp("9a4e48 e8964e ffd07c fff2c4")


def _piece(knots: str, ramp: Ramp, tone: float, depth: float) -> Picture:
    """A shape lit from the upper right, rounded to `depth` pixels from its edge."""
    piece = Picture(CELL, CELL)
    piece.lay(piece.mask(curve(knots)), ramp(tone))
    piece.glaze(1, ramp(tone + piece.rim(-25, depth) * 0.3 - piece.rim(160, depth * 1.4) * 0.28))
    return piece


def _stroke(picture: Picture, knots: str, radii: tuple[float, ...]) -> Field:
    return picture.mask(ribbon(curve(knots), radii))


def _rim_lit(picture: Picture) -> Picture:
    picture.glaze(picture.rim(-25, 1.6) * 0.8, rgb("ffd9a4"))
    picture.glaze(picture.rim(190, 1.4) * 0.4, rgb("6f8fd0"))
    return picture


def _body() -> Picture:
    body = _piece(
        "62,54! 53,70 45,96 30,126! 44,124 52,131! 64,126 76,131! 86,125 97,124! 93,98 90,72 83,54!",
        CLOAK,
        0.55,
        9,
    )
    for knots in ("64,66 56,98 44,126", "72,70 69,100 63,128", "82,74 84,100 85,126"):
        fold = body.blurred(_stroke(body, knots, (0, 2, 4)), 0.9)
        body.glaze(fold * 0.6, CLOAK(0.15))
        body.glaze(np.roll(fold, -5, 1) * 0.35, CLOAK(0.82))
    body.brush(1, 100, 13, 0.5)
    body.glaze(_stroke(body, "33,119 45,118 53,123 64,120 76,123 86,118 97,117", (1.1, 1.1)), GOLD(0.5))
    for x, y in ((44, 111), (55, 114), (66, 112), (77, 114), (88, 110)):
        body.glaze(body.mask(leaf(complex(x, y + 3), -84, 8, 2)), GOLD(0.3 + (x - 44) / 110))
    mantle = _piece("62,52! 53,65 44,84! 60,85 78,81 94,74! 90,62 83,52!", CLOAK, 0.62, 6)
    body.glaze(np.roll(body.blurred(mantle.alpha, 2), 4, 0) * 0.7, CLOAK(0.08))
    body.put(mantle)
    hood = _piece(
        "62,58! 55,46 52,34 44,26 31,23! 46,15 64,12 82,15 94,25 100,36! 95,48 86,58!", CLOAK, 0.6, 7
    )
    hood.glaze(hood.blurred(_stroke(hood, "44,22 58,28 63,42 66,54", (0, 2, 0)), 1) * 0.5, CLOAK(0.2))
    hood.brush(2, 30, 10, 0.5)
    hood.glaze(hood.mask(curve("99,35! 88,26 76,28 71,40 76,53 88,57! 96,48 99,35!")), CLOAK(0))
    body.put(hood)
    fox = "76,15! 86,27! 92,27! 97,17! 99,32 99,41 105,49! 97,53 86,53 76,46! 77,33 76,15!"
    face = _piece(fox, IVORY, 0.8, 4)
    ears = (leaf(81.5 + 31j, -108, 12, 2), leaf(95.5 + 30j, -84, 9, 1.1))
    face.glaze(face.mask(*ears, leaf(92 + 38j, -104, 8, 1.4)), CLOAK(0.72))
    face.glaze(_stroke(face, "79,45 84,46 88,49", (0, 0.9, 0)), CLOAK(0.72))
    eyes = (leaf(91.5 + 43j, 203, 10, 1.6), leaf(95.5 + 42j, -50, 5, 1.1))
    face.glaze(face.mask(*eyes, oval(103.5 + 48.5j, 2, 1.6)), rgb("171a44"))
    body.put(face)
    collar = _piece("58,52! 72,56 89,54! 91,59 86,64 70,65 56,60 58,52!", GOLD, 0.6, 3)
    collar.glaze(_stroke(collar, "58,56 72,61 88,58", (0, 0.8, 0)) * 0.6, GOLD(0.1))
    body.put(collar)
    return _rim_lit(body)


def _leg() -> Picture:
    leg = _piece("72,33! 80,38 81,54 79,70 76,88! 68,88! 66,70 63,54 64,38 72,33!", CLOTH, 0.35, 4)
    boot = _piece("66,74! 79,73! 77,84 77,94 84,99 89,104! 67,104! 68,92 66,74!", CLOTH, 0.45, 3)
    for y in (77, 82, 87):
        boot.glaze(_stroke(boot, f"65,{y + 2} 80,{y - 1}", (1.2, 1.2)) * 0.85, IVORY(0.25))
    leg.put(boot)
    return _rim_lit(leg)


def _arm() -> Picture:
    arm = _piece("68,70! 76,70! 76,78 78,83 75,88 69,88 67,83 68,70!", CLOTH, 0.5, 3)
    sleeve = _piece("72,34! 78,38 79,54 82,74! 72,76 61,74! 64,54 66,38 72,34!", CLOAK, 0.6, 4)
    sleeve.glaze(sleeve.rim(180, 2) * 0.7, CLOAK(0.1))
    sleeve.glaze(_stroke(sleeve, "60,70 72,72 83,70", (1.2, 1.2)), GOLD(0.55))
    arm.put(sleeve)
    arm.glaze(arm.rim(0, 1.5) * step(40, 60, arm.y) * 0.7, rgb("ffd9a4"))
    return arm


def _sword() -> Picture:
    sword = _piece("14,70! 36,69.5! 36,74.5! 14,74!", CLOTH, 0.5, 2)
    blade = _piece("36,68.5! 76,68.5 108,66 130,61! 112,72 78,76 36,75!", IVORY, 0.9, 2)
    blade.glaze(_stroke(blade, "36,70 76,70 108,67.5 128,62", (1.8, 1.8, 0)), rgb("6fb8e0"))
    sword.lay(sword.blurred(blade.alpha, 2.2) * 0.6, rgb("8fe8f8"))
    sword.put(blade)
    sword.put(_piece("38,61! 39,72 38,83! 33,72 38,61!", GOLD, 0.6, 2))
    sword.lay(sword.mask(oval(13 + 72j, 3.2, 3.2)), GOLD(0.6))
    return sword


def hero() -> Picture:
    return sheet([_body(), _leg(), _arm(), _sword()])


def scarf() -> Picture:
    """Tied at the right, with its free end at the left."""
    picture = Picture(160, 32)
    cloth = picture.mask(curve("159,11! 120,9 70,7 30,6 2,5! 20,16! 3,27! 30,26 70,25 120,23 159,21!"))
    folds = np.sin(picture.x / 11 + picture.y / 4) * 0.12
    picture.lay(cloth, GOLD(0.6 + folds - (picture.y - 16) / 55))
    picture.brush(1, 0, 14, 0.5)
    chevron = picture.x + abs(picture.y - 16) * 0.9
    picture.glaze(step(0.3, 0.6, bell(chevron - 38, 3) + bell(chevron - 48, 1.6)) * 0.9, CLOAK(0.65))
    picture.glaze(picture.rim(-90, 1.5) * 0.7, GOLD(1))
    return picture

"""The glade's rope, paper lantern, sword trail and spark."""

import numpy as np

from painted_curves import curve, oval, ribbon
from painted_fields import Ramp, bell, noise, step
from painted_picture import WHITE, Picture

HEMP = Ramp("2a1c38 6a4450 b98468 f4cc94")
PAPER = Ramp("8c2848 dc5040 ff9448 ffd47c fffbe0")


def rope() -> Picture:
    picture = Picture(64, 16, wrap=True)
    across = picture.y - 8
    twist = (picture.x + across * 1.2) * np.pi / 16
    strand = abs(np.sin(twist)) ** 0.7
    tone = 0.12 + strand * 0.55 - across * 0.045 + np.sin(twist * 8) * 0.05
    picture.lay(step(0.8, -0.8, abs(across) - 4.6 - strand * 1.6), HEMP(tone))
    return picture


def lantern() -> Picture:
    picture = Picture(96, 144)
    wood = HEMP(0.05 + bell(picture.x - 54, 9) * 0.3)
    picture.lay(step(1.8, 0.6, abs(picture.distance(48 + 13j) - 7)), HEMP(0.45))
    picture.lay(picture.mask(ribbon([48 + 92j, 48 + 112j], (0.8, 0.8))), PAPER(0.3))
    tassel = picture.mask(curve("48,108! 52,116 54,138! 48,140 42,138! 44,116 48,108!"))
    picture.lay(tassel, PAPER(0.2 + np.sin(picture.x * 2) * 0.08 + step(135, 108, picture.y) * 0.2))
    picture.lay(picture.mask(oval(48 + 108j, 3, 3)), PAPER(0.7))
    paper = picture.blank()
    heat = bell(paper.distance(48 + 63j, 0.9), 30) + noise(paper.y, 1, 3, 1.5) * 0.015
    paper.lay(
        paper.mask(curve("34,24! 18,37 13,58 18,80 34,94! 62,94! 78,80 83,58 78,37 62,24!")),
        PAPER(heat * 1.05),
    )
    bulge = np.sqrt(np.clip(1 - ((paper.x - 48) / 38) ** 2, 0, 1))
    ribs = np.cos((paper.y - 59) / (0.75 + bulge * 0.3) * 0.8)
    paper.glaze(step(0.7, 1, ribs) * 0.26, PAPER(0.15))
    picture.put(paper)
    caps = ("35,19! 61,19! 64,26! 48,25 32,26! 35,19!", "32,92! 48,93 64,92! 60,99! 36,99! 32,92!")
    picture.lay(picture.mask(*(curve(knots) for knots in caps)), wood)
    return picture


def trail() -> Picture:
    picture = Picture(192, 48)
    along = picture.x / 192
    streaks = noise(picture.y, 2, 40, 0.9) * 0.13
    body = np.exp(-picture.y / (5 + along * 19)) * (1 + streaks)
    heat = np.clip(body + bell(picture.y - 3, 2.5) * 0.6, 0, 1)
    edges = step(0, 2.5, picture.y) * step(47.5, 28, picture.y) * step(192, 186, picture.x)
    picture.lay(heat * along**1.4 * edges, Ramp("6a7cf0 58c8f4 b4f6ff ffffff")(heat))
    return picture


def spark() -> Picture:
    picture = Picture(64, 64)
    distance = picture.distance(32 + 32j)
    picture.lay((bell(distance, 5) * 0.7 + bell(distance, 16) * 0.42) * step(31, 20, distance), WHITE)
    return picture

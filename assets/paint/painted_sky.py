"""The glade's sky, and the mist and sunbeams that hang in its air."""

import numpy as np

from painted_fields import Ramp, bell, noise, rgb, step
from painted_picture import WHITE, Picture

SUN = 1090 + 488j
AIR = Ramp("14224d 1f356a 374b88 67639f a77aa8 e598a0 ffc49c ffe6b4 fff8dc")
CLOUD = Ramp("3d4883 8a6aa3 e28fa2 ffbd9f ffe6b8 fffbe6")


def sky() -> Picture:
    picture = Picture(1600, 900, 0.25)
    y = np.minimum(picture.y, 640)
    sun = np.hypot(picture.x - SUN.real, (y - SUN.imag) * 1.35)
    warmth = y / 640 * 0.55 + bell(sun, 680) * 0.24 + bell(sun, 230) * 0.12 - 0.02
    picture.lay(1, AIR(warmth))
    density = noise(y, 21, 20, 4.2, 4)
    # The banks of cloud rise to the right, by fractions of a pixel in each column.
    rows = np.arange(len(y))
    for column in range(y.shape[1]):
        rise = column * 0.1 - 12 * np.sin(column / 150)
        density[:, column] = np.interp(rows + rise, rows, density[:, column])
    density += noise(y, 4, 2.4, 1.3) * 0.1 + 0.45 - step(400, 600, y) * 3 - step(240, 0, y) * 1.5
    underside = np.clip(density - np.roll(density, -3, 0), -0.5, 1.2)
    picture.glaze(step(0.2, 0.9, density) * 0.75, CLOUD(warmth * 1.05 - 0.17 + underside * 0.2))
    disc = picture.distance(SUN)
    picture.glaze(bell(disc, 130) * 0.6, rgb("ffe2a8"))
    picture.glaze(step(53, 39, disc), rgb("fffbe6"))
    picture.glaze(step(600, 680, picture.y), rgb("b98aa8"))
    return picture


def mist() -> Picture:
    picture = Picture(1600, 240, 0.2, wrap=True)
    billow = noise(picture.y, 3, 16, 3.5, 3)
    band = bell(picture.y - 130 + billow * 15, 55) * step(0, 50, picture.y) * step(238, 180, picture.y)
    picture.lay(band * (0.7 + billow * 0.14), WHITE)
    return picture


def shafts() -> Picture:
    """Beams that fan out from the middle, which goes over the sun."""
    picture = Picture(1600, 800, 0.125)
    angle = np.degrees(np.arctan2(picture.y - 400, picture.x - 800))
    rays = noise(np.zeros((1, 360)), 6, 2.2, 1)[0]
    beams = step(-0.4, 1.6, np.interp(angle, np.arange(360), rays, period=360))
    reach = step(790, 120, picture.distance(800 + 400j, 2))
    picture.lay(beams * reach * step(40, 240, picture.distance(800 + 400j)), WHITE)
    return picture

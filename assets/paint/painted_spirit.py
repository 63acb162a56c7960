"""The koi dragon, lying straight along y = 100 with its head at the right, and its glow."""

from random import Random

import numpy as np

from painted_curves import Points, arc, curve, leaf, oval, ribbon, spline
from painted_fields import Field, Ramp, field, noise, rgb, step
from painted_picture import Picture, Sketch

PEARL = Ramp("5468b4 74a8d8 bfe6f0 ffffff fff6dc")
CORAL = Ramp("b8487c f0687a ff9c80 ffd0a0")
VEIL = Ramp("f4ffff b8f4f4 7cd4ec a8b0f4 ffc0dc")
HEAD = "520,80 546,77 566,73 584,77 598,87 614,89 625,91 629,99 624,109 606,114 582,123 554,122 520,121"


def _girth(x: Field) -> Field:
    return field(np.interp(x, (95, 160, 260, 360, 440, 490, 545), (1, 7, 15, 21, 24, 22, 19)))


def _fin(picture: Picture, rays: list[Points], radius: float) -> None:
    """Sheer plumes, each white at its root and coloured at its tip."""
    for ray in rays:
        along = picture.distance(ray[0]) / abs(ray[-1] - ray[0])
        plume = picture.mask(ribbon(ray, (radius * 0.3, radius * 0.8, radius, radius * 0.55, 0)))
        picture.lay(plume * np.clip(0.8 - along * 0.3, 0, 1), VEIL(along))
        picture.lay(picture.mask(ribbon(ray, (0.8, 0.5, 0))) * 0.55, VEIL(along * 0.3))


def _sweep(root: complex, reach: complex, wave: float) -> Points:
    """A ray that leaves the body steeply and then streams back."""
    shares = ((0, 0), (0.22, 0.45), (0.5, 0.72 + wave), (0.78, 0.8), (1, 1 - wave * 2))
    return spline([root + complex(reach.real * x, reach.imag * y) for x, y in shares])


def _tail_ray(root: complex, tip: complex) -> Points:
    """A ray that fans out slowly, with a ripple."""
    reach = tip - root
    shares = ((0, 0, 0), (0.3, 0.16, 0), (0.55, 0.6, -4), (0.8, 0.88, 3), (1, 1, -5))
    return spline([root + complex(reach.real * x, reach.imag * y + ripple) for x, y, ripple in shares])


def _body(like: Picture) -> Picture:
    body = like.blank()
    girth = body.blurred(_girth(body.x), 10)
    trunk = step(0.7, -0.7, abs(body.y - 100) - girth) * step(95, 110, body.x) * step(548, 540, body.x)
    height = (100 - body.y) / girth
    tone = 0.58 + height * 0.36
    body.lay(np.maximum(trunk, body.mask(curve(HEAD))), PEARL(tone))
    marks = noise(body.y, 7, 8, 6, 2) * 0.45 + np.sin(body.x**1.3 / 150) * 0.6 + height
    body.glaze(step(0.5, 0.65, marks) * step(535, 505, body.x), CORAL(tone - 0.25))
    body.brush(3, 0, 14, 0.5)
    scales = []
    for column, x in enumerate(range(150, 525, 8)):
        size = float(_girth(field(x)))
        for row in range(-2, 2):
            middle = complex(x, 100 + (row + 0.25 + column % 2 / 2) * size * 0.42)
            scales.append(
                ribbon(spline([middle - size * 0.2j, middle - 4.5, middle + size * 0.2j], 4), (0, 0.6, 0))
            )
    body.glaze(body.mask(*scales) * 0.3, rgb("6a7fc8"))
    body.glaze(body.rim(90, 2.5) * 0.8, rgb("b8fbff"))
    body.glaze(body.rim(-90, 2) * 0.8, rgb("fffbe8"))
    body.glaze(body.mask(curve("552,76! 572,81 596,88! 584,77 570,71 552,76!")), CORAL(0.4))
    body.glaze(body.mask(ribbon(curve("594,98 583,93 572,91 558,86"), (0.5, 3.6, 2, 0))), CORAL(0.4))
    body.glaze(body.mask(leaf(593 + 97j, 194, 18, 3.4)), rgb("1c2658"))
    body.glaze(body.mask(oval(585 + 94j, 1.5, 1.4)), rgb("d8ffff"))
    mouth = ribbon(curve("627,104 612,107 598,107 590,104"), (0.4, 0.8, 0.2))
    body.glaze(body.mask(mouth, leaf(625 + 96j, 200, 6, 1.3)) * 0.75, rgb("4a5aa0"))
    return body


def spirit() -> Picture:
    random = Random(2)
    picture = Picture(640, 200)
    tips = (40 + 34j, 44 + 164j, 16 + 54j, 20 + 144j, 6 + 78j, 8 + 120j, 26 + 100j)
    _fin(picture, [_tail_ray(152 + 100j, tip) for tip in tips], 10)
    for x in range(215, 545, 11):
        size = float(_girth(field(x)))
        lift = size * (0.95 + 0.35 * np.sin(x / 32)) * random.uniform(0.9, 1.15)
        _fin(picture, [_sweep(complex(x, 104 - size), complex(-48 - size, -lift - 4), 0.05)], 6)
    _fin(picture, [_sweep(305 + 114j, complex(-60 - ray * 12, 48 - ray * 10), 0.06) for ray in range(4)], 6)
    antlers = Sketch(picture)
    for shift, code in ((9 - 1j, "d89a78"), (0, "ffe2a4")):
        for knots, radius in (
            ("568,84 552,60 524,46 496,28", 3.4),
            ("551,60 548,42 536,24", 2.2),
            ("528,48 508,50 490,45", 1.8),
        ):
            antlers.fill(
                ribbon([point + shift for point in curve(knots)], (radius, radius * 0.7, 0.2)), rgb(code)
            )
    picture.put(antlers.picture())
    picture.put(_body(picture))
    _fin(picture, [_sweep(482 + 112j, complex(-72 - ray * 17, 76 - ray * 12), 0.06) for ray in range(5)], 8)
    _fin(
        picture, [arc(560 + (92 + ray * 6) * 1j, 205 - ray * 17, 52, ray * 12 - 14) for ray in range(5)], 4.5
    )
    whiskers = ("616,108 606,132 578,148 546,152 516,172", "618,102 598,119 570,128 540,128 510,138")
    picture.lay(picture.mask(*(ribbon(curve(knots), (1, 0.7, 0.1)) for knots in whiskers)), rgb("fff0c4"))
    return picture


def glow(creature: Picture) -> Picture:
    halo = Picture(640, 200, 0.25)
    cover = field(creature.alpha.reshape(50, 4, 160, 4).mean((1, 3)))
    margin = step(2, 26, np.minimum(halo.x, 640 - halo.x)) * step(2, 36, np.minimum(halo.y, 200 - halo.y))
    halo.lay((halo.blurred(cover, 20) * 0.85 + halo.blurred(cover, 7) * 0.3) * margin, rgb("ffffff"))
    return halo

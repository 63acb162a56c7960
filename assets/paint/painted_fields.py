"""Arrays with a number or a colour for each pixel: gradients, blurs and noise."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Field = NDArray[np.float64]


def field(values: ArrayLike) -> Field:
    return np.asarray(values, dtype=np.float64)


def rgb(code: str) -> Field:
    """The colour `rrggbb`, with channels from 0 to 1."""
    return field(list(bytes.fromhex(code))) / 255


class Ramp:
    """A gradient through evenly spaced colours, from 0 to 1."""

    def __init__(self, codes: str) -> None:
        self.stops = field([rgb(code) for code in codes.split()])

    def __call__(self, at: ArrayLike) -> Field:
        places = np.linspace(0, 1, len(self.stops))
        return np.stack([np.interp(field(at), places, channel) for channel in self.stops.T], -1)


def step(start: float, end: float, at: ArrayLike) -> Field:
    """Smoothstep. It falls if `start` is greater than `end`."""
    share = np.clip((field(at) - start) / (end - start), 0, 1)
    return field(share * share * (3 - 2 * share))


def bell(distance: ArrayLike, radius: float) -> Field:
    return field(np.exp(-((field(distance) / radius) ** 2)))


def _periodic_blur(values: Field, across: float, down: float) -> Field:
    rows = np.fft.fftfreq(values.shape[0])[:, None] * down
    columns = np.fft.rfftfreq(values.shape[1])[None, :] * across
    gain = np.exp(-2 * np.pi**2 * (rows**2 + columns**2))
    return field(np.fft.irfft2(np.fft.rfft2(values) * gain, values.shape))


def blur(values: Field, sigma: float, wrap: bool = False) -> Field:
    """A Gaussian blur. Edges are extended, or joined in x if `wrap` is set."""
    top = int(sigma * 3) + 2
    left = 0 if wrap else top
    soft = _periodic_blur(np.pad(values, ((top, top), (left, left)), "edge"), sigma, sigma)
    return soft[top:-top, left : left + values.shape[1]]


def noise(like: Field, seed: int, across: float, down: float, octaves: int = 1) -> Field:
    """Noise of unit deviation that wraps on both axes, with features of these sizes in pixels."""
    # RandomState, unlike Generator, gives the same numbers in every version of NumPy.
    white = np.random.RandomState(seed).standard_normal(like.shape)
    total = np.zeros(like.shape)
    for octave in range(octaves):
        layer = _periodic_blur(white, across / 2.2**octave, down / 2.2**octave)
        total += (layer - layer.mean()) / layer.std() * 0.5**octave
    return field(total / total.std())

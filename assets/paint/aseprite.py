"""Writes RGBA Aseprite files with layers, tags and slices."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from canvas import Canvas
from palette import CLEAR, Color
from shapes import Point

FORWARD, PING_PONG = 0, 2

Bounds = tuple[int, int, int, int]
HIDDEN: Bounds = (0, 0, 0, 0)


@dataclass(frozen=True)
class Frame:
    """A picture of the whole canvas for each layer, from the bottom up."""

    layers: Sequence[Canvas]
    ms: int


@dataclass(frozen=True)
class Tag:
    """An animation. A `repeat` of 0 is endless."""

    name: str
    frames: Sequence[Frame]
    direction: int = FORWARD
    repeat: int = 0


@dataclass(frozen=True)
class Slice:
    """Each key holds from its frame to the next. The pivot counts from the slice's corner."""

    name: str
    keys: Mapping[int, Bounds]
    pivot: Point | None = None


def _text(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def _layer(name: str) -> bytes:
    visible_and_editable = 3
    return _chunk(0x2004, struct.pack("<H10xB3x", visible_and_editable, 255) + _text(name))


def _palette(colors: Sequence[Color]) -> bytes:
    entries = b"".join(struct.pack("<2x4B", *color) for color in colors)
    return _chunk(0x2019, struct.pack("<3I8x", len(colors), 0, len(colors) - 1) + entries)


def _tags(tags: Sequence[Tag]) -> bytes:
    body, first = struct.pack("<H8x", len(tags)), 0
    for tag in tags:
        last = first + len(tag.frames) - 1
        body += struct.pack("<HHBH10x", first, last, tag.direction, tag.repeat) + _text(tag.name)
        first = last + 1
    return _chunk(0x2018, body)


def _slice(part: Slice) -> bytes:
    body = struct.pack("<II4x", len(part.keys), 2 if part.pivot else 0) + _text(part.name)
    for frame, bounds in sorted(part.keys.items()):
        body += struct.pack("<IiiII", frame, *bounds)
        if part.pivot:
            body += struct.pack("<ii", *part.pivot)
    return _chunk(0x2022, body)


def _cels(index: int, frame: Frame, seen: dict[tuple[int, bytes], int]) -> list[bytes]:
    """A picture that its layer has shown before becomes a link to that frame."""
    cels = []
    for layer, picture in enumerate(frame.layers):
        bounds = picture.image.getbbox()
        if bounds is None:
            continue
        first = seen.setdefault((layer, picture.image.tobytes()), index)
        if first == index:
            paint = picture.trimmed().image
            kind, data = 2, struct.pack("<HH", *paint.size) + zlib.compress(paint.tobytes(), 9)
        else:
            kind, data = 1, struct.pack("<H", first)
        cels.append(_chunk(0x2005, struct.pack("<HhhBH7x", layer, *bounds[:2], 255, kind) + data))
    return cels


def save(
    path: Path, layers: Sequence[str], tags: Sequence[Tag], slices: Sequence[Slice] = ()
) -> None:
    """The file's frames are those of `tags`, in order."""
    frames = [frame for tag in tags for frame in tag.frames]
    pictures = [picture for frame in frames for picture in frame.layers]
    colors = [CLEAR, *sorted({p.get(x, y) for p in pictures for x, y in p.mask()})]
    setup = [_palette(colors), *map(_layer, layers), _tags(tags), *map(_slice, slices)]
    seen: dict[tuple[int, bytes], int] = {}
    body = b""
    for index, frame in enumerate(frames):
        chunks = ([] if index else setup) + _cels(index, frame, seen)
        size, count = 16 + sum(map(len, chunks)), len(chunks)
        body += struct.pack("<IHHH2xI", size, 0xF1FA, count, frame.ms, count) + b"".join(chunks)
    width, height = pictures[0].image.size
    header = struct.pack("<I5HIH", 128 + len(body), 0xA5E0, len(frames), width, height, 32, 1, 100)
    # The palette's size, square pixels and a grid of 16.
    header += struct.pack("<12xHBB4xHH", len(colors), 1, 1, 16, 16)
    path.write_bytes(header.ljust(128, b"\0") + body)

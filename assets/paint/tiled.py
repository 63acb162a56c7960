"""Cuts pictures into tilesets and writes Tiled's TSX and TMX files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canvas import Canvas
from palette import Color
from shapes import CELL, Mask, Point

FRAMES = 4
"""How many frames every animation has."""


def _child(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})


def _write(root: Element, path: Path) -> None:
    indent(root, " ")
    text = tostring(root, encoding="unicode")
    path.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())


class Tileset:
    """A sheet that holds each distinct tile once. Wide tiles are centred on their cell."""

    def __init__(
        self, name: str, size: Point = (CELL, CELL), columns: int = 16, frame_ms: int = 180
    ) -> None:
        self.name, self.size, self.columns, self.frame_ms = name, size, columns, frame_ms
        self.pictures: list[Canvas] = []
        self.emission: dict[int, Canvas] = {}
        self.solid: set[int] = set()
        self.animated: set[int] = set()
        self.extras: list[Element] = []
        self._known: dict[tuple[tuple[bytes, ...], bool], int] = {}

    def add(self, frames: Sequence[Canvas], solid: bool) -> "Tile":
        pixels = tuple(frame.image.tobytes() for frame in frames)
        if len(set(pixels)) == 1:
            frames, pixels = frames[:1], pixels[:1]
        if (pixels, solid) not in self._known:
            first = self._known[pixels, solid] = len(self.pictures)
            self.pictures.extend(frames)
            if solid:
                self.solid.add(first)
            if len(frames) > 1:
                self.animated.add(first)
        return self, self._known[pixels, solid]

    def add_prop(self, picture: Canvas) -> "Tile":
        """Adds a solid tile with `picture` standing in the middle of its bottom row."""
        picture, tile = picture.trimmed(), Canvas(*self.size)
        if picture.width > tile.width or picture.height > tile.height:
            raise ValueError(f"a {picture.image.size} picture does not fit {self.name}")
        tile.paste(picture, (tile.width - picture.width) // 2, tile.height - picture.height)
        return self.add([tile], solid=True)

    def cut(self, frames: Sequence[Canvas], solid: Mask | None = None) -> "Cells":
        """Cuts the frames of a map-sized picture into tiles, leaving out blank cells."""
        cells: Cells = {}
        for y in range(frames[0].height // CELL):
            for x in range(frames[0].width // CELL):
                parts = [frame.crop(x * CELL, y * CELL, CELL, CELL) for frame in frames]
                if not all(part.is_blank() for part in parts):
                    cells[x, y] = self.add(parts, solid is not None and (x, y) in solid)
        return cells

    def light(self, cells: "Cells", emission: Canvas, corner: Point) -> None:
        """Gives the tiles under a picture, whose corner is at a cell, their parts of it to emit."""
        for y in range(emission.height // CELL):
            for x in range(emission.width // CELL):
                part = emission.crop(x * CELL, y * CELL, CELL, CELL)
                if not part.is_blank():
                    _, first = cells[corner[0] + x, corner[1] + y]
                    for frame in range(FRAMES if first in self.animated else 1):
                        self.emission[first + frame] = part

    def tile_count(self) -> int:
        return -(-len(self.pictures) // self.columns) * self.columns

    def _sheet(self, pictures: Mapping[int, Canvas]) -> Canvas:
        width, height = self.size
        sheet = Canvas(self.columns * width, self.tile_count() // self.columns * height)
        for i, picture in pictures.items():
            sheet.paste(picture, i % self.columns * width, i // self.columns * height)
        return sheet

    def save(self, folder: Path) -> None:
        width, height = self.size
        sheet = self._sheet(dict(enumerate(self.pictures)))
        sheet.save(folder / f"{self.name}.png")
        if self.emission:
            self._sheet(self.emission).save(folder / f"{self.name}-emission.png")

        root = Element("tileset", version="1.8", name=self.name)
        root.attrib.update(tilewidth=str(width), tileheight=str(height))
        root.attrib.update(tilecount=str(self.tile_count()), columns=str(self.columns))
        if width != CELL:
            _child(root, "tileoffset", x=(CELL - width) // 2, y=0)
        _child(root, "image", source=f"{self.name}.png", width=sheet.width, height=sheet.height)
        for i in sorted(self.solid | self.animated):
            tile = _child(root, "tile", id=i)
            if i in self.solid:
                properties = _child(tile, "properties")
                _child(properties, "property", name="solid", type="bool", value="true")
            if i in self.animated:
                animation = _child(tile, "animation")
                for frame in range(FRAMES):
                    _child(animation, "frame", tileid=i + frame, duration=self.frame_ms)
        root.extend(self.extras)
        _write(root, folder / f"{self.name}.tsx")


Tile = tuple[Tileset, int]
Cells = dict[Point, Tile]


class TileMap:
    """A finite orthogonal map. Fill the tilesets first, then add layers from the bottom up."""

    def __init__(
        self, folder: Path, size: Point, background: Color, tilesets: Sequence[Tileset]
    ) -> None:
        self.folder, self.size = folder, size
        self.root = Element("map", version="1.8", orientation="orthogonal")
        self.root.attrib.update(renderorder="right-down", width=str(size[0]), height=str(size[1]))
        self.root.attrib.update(tilewidth=str(CELL), tileheight=str(CELL), infinite="0")
        self.root.set("backgroundcolor", "#" + bytes(background[:3]).hex())
        self._layers = self._objects = 0
        self._first_gid: dict[Tileset, int] = {}
        gid = 1
        for tileset in tilesets:
            tileset.save(folder)
            _child(self.root, "tileset", firstgid=gid, source=f"{tileset.name}.tsx")
            self._first_gid[tileset] = gid
            gid += tileset.tile_count()

    def layer(
        self, tag: str, name: str, parent: Element | None = None, **attributes: object
    ) -> Element:
        self._layers += 1
        parent = self.root if parent is None else parent
        return _child(parent, tag, id=self._layers, name=name, **attributes)

    def tiles(self, name: str, cells: Mapping[Point, Tile], parent: Element | None = None) -> None:
        width, height = self.size
        gids = {cell: self._first_gid[tileset] + i for cell, (tileset, i) in cells.items()}
        rows = (",".join(str(gids.get((x, y), 0)) for x in range(width)) for y in range(height))
        layer = self.layer("layer", name, parent, width=width, height=height)
        _child(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def image(self, name: str, picture: Canvas, **attributes: object) -> None:
        source = f"{name.lower()}.png"
        picture.save(self.folder / source)
        layer = self.layer("imagelayer", name, None, **attributes)
        _child(layer, "image", source=source, width=picture.width, height=picture.height)

    def backdrop(self, name: str, picture: Canvas, parallax: float) -> None:
        self.image(name, picture, parallaxx=parallax, parallaxy=parallax, repeatx=1, repeaty=1)

    def point(self, layer: Element, name: str, cell: Point) -> None:
        self._objects += 1
        x, y = (n * CELL + CELL // 2 for n in cell)
        _child(_child(layer, "object", id=self._objects, name=name, x=x, y=y), "point")

    def tile_object(self, layer: Element, kind: str, tile: Tile, cell: Point) -> None:
        self._objects += 1
        gid, x, y = self._first_gid[tile[0]] + tile[1], cell[0] * CELL, (cell[1] + 1) * CELL
        _child(layer, "object", id=self._objects, type=kind, gid=gid, x=x, y=y, width=CELL, height=CELL)

    def area(self, layer: Element, name: str, cell: Point, size: Point) -> Element:
        self._objects += 1
        x, y, width, height = (n * CELL for n in cell + size)
        return _child(
            layer, "object", id=self._objects, name=name, x=x, y=y, width=width, height=height
        )

    def stairs(self, layer: Element, cell: Point, target: str, arrive: str) -> None:
        door = self.area(layer, "stairs", cell, (1, 1))
        door.set("type", "door")
        properties = _child(door, "properties")
        _child(properties, "property", name="arrive", value=arrive)
        _child(properties, "property", name="map", type="file", value=target)

    def save(self, name: str) -> None:
        self.root.set("nextlayerid", str(self._layers + 1))
        self.root.set("nextobjectid", str(self._objects + 1))
        _write(self.root, self.folder / name)

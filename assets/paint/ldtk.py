"""Writes an LDtk 1.5.3 project of one level, with every key that the editor writes."""

import json
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

from canvas import Canvas
from palette import Color
from shapes import CELL, Mask, Point, box

Json = dict[str, Any]

HEADER = {
    "fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
    "schema": "https://ldtk.io/files/JSON_SCHEMA.json",
    "appAuthor": "Sebastien 'deepnight' Benard", "appVersion": "1.5.3", "url": "https://ldtk.io",
}  # fmt: skip


@dataclass(frozen=True)
class Rule:
    """An auto-layer rule. `pattern` is three rows of `#` (filled), `.` (empty) and `?` (either).

    It applies to one cell in `every`, starting at `phase`, and moves its tile by `nudge` pixels.
    Cells outside the level count as filled if `fills_outside`, and otherwise match only `?`.
    """

    pattern: str
    tile: int
    every: Point = (1, 1)
    phase: Point = (0, 0)
    nudge: Point = (0, 0)
    alpha: float = 1
    is_final: bool = True
    fills_outside: bool = True

    def values(self) -> list[int]:
        return [{"#": 1, ".": -1, "?": 0}[mark] for mark in self.pattern.replace(" ", "")]

    def matches(self, x: int, y: int, filled: Mask, empty: Mask) -> bool:
        if (x - self.phase[0]) % self.every[0] or (y - self.phase[1]) % self.every[1]:
            return False
        for i, value in enumerate(self.values()):
            at = (x + i % 3 - 1, y + i // 3 - 1)
            is_filled = at in filled or (self.fills_outside and at not in empty)
            if (value > 0 and not is_filled) or (value < 0 and at not in empty):
                return False
        return True


def _iid(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, name))


def _hex(color: Color) -> str:
    return "#{:02X}{:02X}{:02X}".format(*color[:3])


def _source(tileset: Json, tile: int) -> list[int]:
    row, column = divmod(tile, tileset["__cWid"])
    return [column * tileset["tileGridSize"], row * tileset["tileGridSize"]]


def _tile(tileset: Json, tile: int, px: Point, data: list[int], alpha: float = 1) -> Json:
    return {"px": px, "src": _source(tileset, tile), "f": 0, "t": tile, "d": data, "a": alpha}


def _field(definition: Json, value: float | Point) -> Json:
    stored: object = value
    edited: Json = {"id": "V_Float", "params": [value]}
    if isinstance(value, tuple):
        stored = {"cx": value[0], "cy": value[1]}
        edited = {"id": "V_String", "params": [f"{value[0]},{value[1]}"]}
    return {
        "__identifier": definition["identifier"], "__type": definition["__type"],
        "__value": stored, "__tile": None, "defUid": definition["uid"],
        "realEditorValues": [edited],
    }  # fmt: skip


class Project:
    """Add layers from the bottom up. `size` is the level's, in cells."""

    def __init__(self, folder: Path, level: str, size: Point) -> None:
        self.folder, self.level, self.size = folder, level, size
        self.width, self.height = size[0] * CELL, size[1] * CELL
        self.last_uid, self.placed = 0, 0
        self.layers: list[Json] = []
        self.defs: dict[str, list[Json]] = {
            key: []
            for key in ("layers", "entities", "tilesets", "enums", "externalEnums", "levelFields")
        }

    def _uid(self) -> int:
        self.last_uid += 1
        return self.last_uid

    def tileset(self, name: str, picture: Canvas, grid: int) -> Json:
        """Saves the picture beside the project."""
        file = f"{name.lower()}.png"
        picture.save(self.folder / file)
        columns, rows = picture.width // grid, picture.height // grid
        opaque, averages = "", ""
        for row, column in sorted(box(0, 0, rows, columns)):
            tile = picture.crop(column * grid, row * grid, grid, grid).image
            r, g, b, a = tile.resize((1, 1), Image.Resampling.BOX).tobytes()
            opaque += str(int(min(tile.getchannel("A").tobytes()) == 255))
            averages += "".join(f"{channel >> 4:x}" for channel in (a, r, g, b))
        self.defs["tilesets"].append({
            "__cWid": columns, "__cHei": rows, "identifier": name, "uid": self._uid(),
            "relPath": file, "embedAtlas": None, "pxWid": picture.width, "pxHei": picture.height,
            "tileGridSize": grid, "spacing": 0, "padding": 0, "tags": [],
            "tagsSourceEnumUid": None, "enumTags": [], "customData": [], "savedSelections": [],
            "cachedPixelData": {"opaqueTiles": opaque, "averageColors": averages},
        })  # fmt: skip
        return self.defs["tilesets"][-1]

    def _layer(self, name: str, kind: str, tileset: Json | None) -> tuple[Json, Json]:
        """Adds a definition and its instance, above those so far."""
        uid, grid = self._uid(), tileset["tileGridSize"] if tileset else CELL
        tileset_uid = tileset["uid"] if tileset else None
        definition: Json = {
            "__type": kind, "identifier": name, "type": kind, "uid": uid, "doc": None,
            "uiColor": None, "gridSize": grid, "guideGridWid": 0, "guideGridHei": 0,
            "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": False,
            "hideFieldsWhenInactive": False, "canSelectWhenInactive": True,
            "renderInWorldView": True, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0,
            "parallaxFactorY": 0, "parallaxScaling": False, "requiredTags": [], "excludedTags": [],
            "autoTilesKilledByOtherLayerUid": None, "uiFilterTags": [], "useAsyncRender": False,
            "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
            "autoSourceLayerDefUid": None, "tilesetDefUid": tileset_uid, "tilePivotX": 0,
            "tilePivotY": 0, "biomeFieldUid": None,
        }  # fmt: skip
        instance: Json = {
            "__identifier": name, "__type": kind, "__cWid": -(-self.width // grid),
            "__cHei": -(-self.height // grid), "__gridSize": grid, "__opacity": 1,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": tileset_uid,
            "__tilesetRelPath": tileset["relPath"] if tileset else None,
            "iid": _iid(f"layer {name}"), "levelId": 0, "layerDefUid": uid, "pxOffsetX": 0,
            "pxOffsetY": 0, "visible": True, "optionalRules": [], "intGridCsv": [],
            "autoLayerTiles": [], "seed": uid, "overrideTilesetUid": None, "gridTiles": [],
            "entityInstances": [],
        }  # fmt: skip
        self.defs["layers"].insert(0, definition)
        self.layers.insert(0, instance)
        return definition, instance

    def tiles(self, name: str, tileset: Json, cells: Mapping[Point, int], parallax: float) -> None:
        definition, layer = self._layer(name, "Tiles", tileset)
        definition["parallaxFactorX"], grid = parallax, layer["__gridSize"]
        for y, x in sorted((y, x) for x, y in cells):
            data = [y * layer["__cWid"] + x]
            layer["gridTiles"].append(_tile(tileset, cells[x, y], (x * grid, y * grid), data))

    def int_grid(
        self, name: str, value: str, color: Color, filled: Mask, tileset: Json, rules: list[Rule]
    ) -> Json:
        """A layer that holds 1, named `value`, in the `filled` cells."""
        definition, layer = self._layer(name, "IntGrid", tileset)
        definition["intGridValues"] = [
            {"value": 1, "identifier": value, "color": _hex(color), "tile": None, "groupUid": 0}
        ]
        columns, rows = self.size
        layer["intGridCsv"] = [int((x, y) in filled) for y in range(rows) for x in range(columns)]
        self._run(rules, definition, layer, tileset, filled)
        return layer

    def auto_layer(self, name: str, source: Json, tileset: Json, rules: list[Rule]) -> None:
        """A layer whose rules read the IntGrid layer `source`."""
        definition, layer = self._layer(name, "AutoLayer", tileset)
        definition["autoSourceLayerDefUid"], columns = source["layerDefUid"], self.size[0]
        filled = {(i % columns, i // columns) for i, on in enumerate(source["intGridCsv"]) if on}
        self._run(rules, definition, layer, tileset, filled)

    def _run(
        self, rules: list[Rule], definition: Json, layer: Json, tileset: Json, filled: Mask
    ) -> None:
        """Stores the rules and their results. Earlier rules draw over later ones."""
        free, stored = box(0, 0, *self.size), []
        empty = free - filled
        for rule in rules:
            uid, (dx, dy) = self._uid(), rule.nudge
            cells = sorted((y, x) for x, y in free if rule.matches(x, y, filled, empty))
            layer["autoLayerTiles"][:0] = [
                _tile(
                    tileset, rule.tile, (x * CELL + dx, y * CELL + dy),
                    [uid, y * self.size[0] + x], rule.alpha,
                )
                for y, x in cells
            ]  # fmt: skip
            if rule.is_final:
                free -= {(x, y) for y, x in cells}
            stored.append({
                "uid": uid, "active": True, "size": 3, "tileRectsIds": [[rule.tile]],
                "alpha": rule.alpha, "chance": 1, "breakOnMatch": rule.is_final,
                "pattern": rule.values(), "flipX": False, "flipY": False,
                "xModulo": rule.every[0], "yModulo": rule.every[1], "xOffset": rule.phase[0],
                "yOffset": rule.phase[1], "tileXOffset": dx, "tileYOffset": dy,
                "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0, "tileRandomYMax": 0,
                "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0,
                "outOfBoundsValue": 1 if rule.fills_outside else None, "invalidated": False,
                "perlinActive": False, "perlinSeed": uid, "perlinScale": 0.2, "perlinOctaves": 2,
            })  # fmt: skip
        definition["autoRuleGroups"].append({
            "uid": self._uid(), "name": layer["__identifier"], "color": None, "icon": None,
            "active": True, "isOptional": False, "rules": stored, "usesWizard": False,
            "requiredBiomeValues": [], "biomeRequirementMode": 0,
        })  # fmt: skip

    def field(self, name: str, kind: str) -> Json:
        """The definition of a `Float` or a `Point` field."""
        is_point = kind == "Point"
        return {
            "identifier": name, "doc": None, "__type": kind, "uid": self._uid(),
            "type": f"F_{kind}", "isArray": False, "canBeNull": is_point, "arrayMinLength": None,
            "arrayMaxLength": None,
            "editorDisplayMode": "PointStar" if is_point else "NameAndValue",
            "editorDisplayScale": 1, "editorDisplayPos": "Above",
            "editorLinkStyle": "StraightArrow", "editorDisplayColor": None,
            "editorAlwaysShow": False, "editorShowInWorld": True, "editorCutLongValues": True,
            "editorTextSuffix": None, "editorTextPrefix": None, "useForSmartColor": False,
            "exportToToc": False, "searchable": False, "min": None, "max": None, "regex": None,
            "acceptFileTypes": None, "defaultOverride": None, "textLanguageMode": None,
            "symmetricalRef": False, "autoChainRef": True, "allowOutOfLevelRef": True,
            "allowedRefs": "OnlySame", "allowedRefsEntityUid": None, "allowedRefTags": [],
            "tilesetUid": None,
        }  # fmt: skip

    def entity(
        self,
        name: str,
        color: Color,
        size: Point = (CELL, CELL),
        tile: tuple[Json, int] | None = None,
        fields: Sequence[Json] = (),
    ) -> Json:
        """Defines an entity with its pivot at its feet. `tile` is its picture's top left tile."""
        rect: Json | None = None
        if tile:
            x, y = _source(*tile)
            rect = {"tilesetUid": tile[0]["uid"], "x": x, "y": y, "w": size[0], "h": size[1]}
        self.defs["entities"].append({
            "identifier": name, "uid": self._uid(), "tags": [], "exportToToc": False,
            "allowOutOfBounds": False, "doc": None, "width": size[0], "height": size[1],
            "resizableX": False, "resizableY": False, "minWidth": None, "maxWidth": None,
            "minHeight": None, "maxHeight": None, "keepAspectRatio": False, "tileOpacity": 1,
            "fillOpacity": 0.08 if rect else 1, "lineOpacity": 0 if rect else 1, "hollow": False,
            "color": _hex(color), "renderMode": "Tile" if rect else "Rectangle", "showName": True,
            "tilesetId": rect["tilesetUid"] if rect else None, "tileRenderMode": "FitInside",
            "tileRect": rect, "uiTileRect": None, "nineSliceBorders": [], "maxCount": 0,
            "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 1,
            "fieldDefs": list(fields),
        })  # fmt: skip
        return self.defs["entities"][-1]

    def entities(self, name: str) -> Json:
        return self._layer(name, "Entities", None)[1]

    def place(self, layer: Json, entity: Json, cell: Point, *values: float | Point) -> None:
        """Stands an entity on the bottom of a cell, with a value for each of its fields."""
        x, y = cell[0] * CELL + CELL // 2, (cell[1] + 1) * CELL
        self.placed += 1
        fields = [_field(*pair) for pair in zip(entity["fieldDefs"], values, strict=True)]
        layer["entityInstances"].append({
            "__identifier": entity["identifier"], "__grid": cell, "__pivot": [0.5, 1],
            "__tags": [], "__tile": entity["tileRect"], "__smartColor": entity["color"],
            "iid": _iid(f"entity {self.placed}"), "width": entity["width"],
            "height": entity["height"], "defUid": entity["uid"], "px": [x, y],
            "fieldInstances": fields, "__worldX": x, "__worldY": y,
        })  # fmt: skip

    def save(self, file: str, color: Color, background: str) -> None:
        """`background` names a picture of the level's size."""
        whole = [0, 0, self.width, self.height]
        level: Json = {
            "identifier": self.level, "iid": _iid(f"level {self.level}"), "uid": 0, "worldX": 0,
            "worldY": 0, "worldDepth": 0, "pxWid": self.width, "pxHei": self.height,
            "__bgColor": _hex(color), "bgColor": None, "useAutoIdentifier": False,
            "bgRelPath": background, "bgPos": "Unscaled", "bgPivotX": 0, "bgPivotY": 0,
            "__smartColor": _hex(color),
            "__bgPos": {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": whole},
            "externalRelPath": None, "fieldInstances": [], "layerInstances": self.layers,
            "__neighbours": [],
        }  # fmt: skip
        project: Json = {
            "__header__": HEADER, "iid": _iid(file), "jsonVersion": "1.5.3", "appBuildId": 499504,
            "nextUid": self.last_uid + 1, "identifierStyle": "Free", "toc": [],
            "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256,
            "defaultLevelWidth": 256, "defaultLevelHeight": 256, "defaultPivotX": 0.5,
            "defaultPivotY": 1, "defaultGridSize": CELL, "defaultEntityWidth": CELL,
            "defaultEntityHeight": CELL, "bgColor": "#40465B", "defaultLevelBgColor": _hex(color),
            "minifyJson": True, "externalLevels": False, "exportTiled": False,
            "simplifiedExport": False, "imageExportMode": "None", "exportLevelBg": True,
            "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10,
            "backupRelPath": None, "levelNamePattern": "Level_%idx", "tutorialDesc": None,
            "customCommands": [], "flags": [], "defs": self.defs, "levels": [level], "worlds": [],
            "dummyWorldIid": _iid(f"world {file}"),
        }  # fmt: skip
        (self.folder / file).write_text(json.dumps(project, separators=(",", ":")) + "\n")

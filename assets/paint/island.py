"""Assembles island.tmx."""

from pathlib import Path

import cliffs
import cottage
import details
import dusk
import foliage
import plan
import props
import roof
import sky
import terrain
from canvas import Canvas
from palette import CLEAR, PINK, RED, SEA, WHITE
from shapes import CELL, Mask, Point, box, shift
from tiled import FRAMES, Cells, TileMap, Tileset

LEFT, TOP = plan.COTTAGE[0] * CELL, plan.COTTAGE[1] * CELL


def _blank() -> Canvas:
    return Canvas(plan.SIZE[0] * CELL, plan.SIZE[1] * CELL)


def _in_cottage(cell: Point) -> Point:
    return (plan.COTTAGE[0] + cell[0], plan.COTTAGE[1] + cell[1])


def _props(trees: Tileset, things: Tileset) -> Cells:
    tall = {
        "oak": foliage.broadleaf(1, foliage.LEAFY, 0.95),
        "old oak": foliage.broadleaf(6, foliage.LEAFY, 0.98),
        "apple": foliage.broadleaf(3, foliage.LEAFY, 0.8, RED[3]),
        "blossom": foliage.blossom(4),
        "amber": foliage.broadleaf(5, foliage.AMBER, 0.85),
        "pine": foliage.pine(5),
        "young pine": foliage.pine(3),
    }
    short = {
        "bush": foliage.bush(1),
        "rose bush": foliage.bush(2, PINK[3]),
        "daisy bush": foliage.bush(3, WHITE),
        "boulder": foliage.rock(22, 17, 1),
        "stone": foliage.rock(14, 11, 2),
        "well": props.well(),
        "lamp": props.drawn(props.LAMP),
        "sign": props.drawn(props.SIGN),
        "barrel": props.drawn(props.BARREL),
        "crate": props.crate(),
        "stump": props.drawn(props.STUMP),
        "scarecrow": props.drawn(props.SCARECROW),
        "pillar": props.pillar(36, mossy=False),
        "ruin": props.pillar(24, mossy=True),
        "crystal": props.crystal(),
        "chest": props.chest(),
    }
    tiles = {name: trees.add_prop(picture) for name, picture in tall.items()}
    tiles |= {name: things.add_prop(picture) for name, picture in short.items()}
    _, lamp = tiles["lamp"]
    things.emission[lamp] = dusk.lantern_glass(things.pictures[lamp])
    return {cell: tiles[name] for name, cells in plan.PROPS.items() for cell in cells}


def _land(cliff_tiles: Tileset, ground_tiles: Tileset) -> tuple[Cells, Cells]:
    """The Cliffs and Ground layers. Cells that are much air go on Cliffs."""
    land = terrain.land_pixels()
    bridges = details.bridge_cells()
    firm = bridges | {
        (x, y) for x, y in plan.LAND if len(box(x * CELL, y * CELL, CELL, CELL) & land) > 200
    }
    below, above = cliffs.underside(land), terrain.surface(land)
    for rock, grass in zip(below, above):
        details.paint_bridges(grass)
        for x, y in box(0, 0, *plan.SIZE) - firm:
            rock.paste(grass.crop(x * CELL, y * CELL, CELL, CELL), x * CELL, y * CELL)
            grass.image.paste(CLEAR, (x * CELL, y * CELL, (x + 1) * CELL, (y + 1) * CELL))
        # Rock that the ground hides would only add tiles.
        hidden = grass.image.getchannel("A").point([0] * 255 + [255])
        rock.image.paste(CLEAR, mask=hidden)
    return cliff_tiles.cut(below), ground_tiles.cut(above, plan.WATER - bridges)


def _details(tiles: Tileset, taken: Mask) -> Cells:
    frames = [_blank() for _ in range(FRAMES)]
    solid = shift(cottage.SOLID, *plan.COTTAGE)
    for frame, canvas in enumerate(frames):
        solid |= details.paint(canvas, frame, taken | box(*plan.COTTAGE, *cottage.SIZE))
        canvas.paste(cottage.picture(frame), LEFT, TOP)
    return tiles.cut(frames, solid)


def _roof(tiles: Tileset) -> tuple[Cells, Cells]:
    shingles, trim = _blank(), [_blank() for _ in range(FRAMES)]
    shingles.paste(roof.tiles(), LEFT, TOP)
    for frame, canvas in enumerate(trim):
        canvas.paste(roof.trim(), LEFT, TOP)
        canvas.paste(roof.smoke(frame), LEFT + roof.CHIMNEY[0] - 8, TOP + roof.CHIMNEY[1] - 32)
    return tiles.cut([shingles]), tiles.cut(trim)


def write(folder: Path) -> None:
    cliff_tiles, ground_tiles = Tileset("cliffs", frame_ms=110), Tileset("ground")
    detail_tiles, roof_tiles = Tileset("details", frame_ms=240), Tileset("roof")
    trees, things = Tileset("trees", (48, 64), columns=7), Tileset("props", (32, 40), columns=8)
    standing = _props(trees, things)
    rock, ground = _land(cliff_tiles, ground_tiles)
    low = _details(detail_tiles, set(standing))
    shingles, trim = _roof(roof_tiles)
    detail_tiles.light(low, dusk.wall_windows(cottage.picture(0)), plan.COTTAGE)
    roof_tiles.light(trim, dusk.roof_windows(roof.trim()), plan.COTTAGE)
    if adrift := standing.keys() - ground.keys():
        raise ValueError(f"props stand on air at {sorted(adrift)}")

    tilesets = (cliff_tiles, ground_tiles, detail_tiles, roof_tiles, trees, things)
    world = TileMap(folder, plan.SIZE, SEA[1], tilesets)
    world.backdrop("Sea", sky.sea(), 0.4)
    world.backdrop("Mist", sky.mist(), 0.65)
    world.tiles("Cliffs", rock)
    world.tiles("Ground", ground)
    world.tiles("Details", low)
    world.tiles("Props", standing)
    objects = world.layer("objectgroup", "Objects")
    world.point(objects, "spawn", plan.SPAWN)
    world.point(objects, "from-cellar", _in_cottage(cottage.STAIRS_TOP))
    world.area(objects, "indoors", _in_cottage((1, 1)), (7, 5))
    world.stairs(objects, _in_cottage(cottage.STAIRS), "cellar.tmx", "spawn")
    group = world.layer("group", "Roof")
    world.tiles("Tiles", shingles, group)
    world.tiles("Trim", trim, group)
    world.backdrop("Clouds", sky.clouds(), 1.5)
    world.save("island.tmx")

"""A side-view world of four rooms, each with a backdrop of its own."""

import json
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

import ledges
from palette import DUSK, Color
from shapes import CELL, Point
from tiled import FRAMES, Cells, TileMap, Tileset

# `#` is earth and `%` rock, `"` grass, `*` crystals, `o` a coin and `@` the start.
MEADOW = """
    ..............................
    ..............................
    ..............................
    ..................oo..........
    .................####.........
    .............o................
    ............###...............
    ##............................
    ###."..."@......."..""....."..
    ##############################
    ##############################
    ##############################
"""
CAVE = """
    %%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%....%%%%.....%%%%%%%
    %%%%................%%%%%%
    %%..........oo.........%%%
    %..........%%%%...........
    ..........................
    .......%%.........o.......
    ...*...%%*.....*.....*....
    %%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%%%%%%%
"""
SHAFT = """
    %%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%
    %%%%%%.......%%%%%%%
    %%%...............%%
    %%..................
    %%..................
    %%..............*...
    %%...oo.......%%%%%%
    %%........%%....%%%%
    %%..%%%%..........%%
    %%................%%
    %%.......%%%......%%
    %%%............o..%%
    %.............%%%%%%
    .........%%%.....%%%
    ..................%%
    ...*.%%%......*..*%%
    %%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%
    %%%%%%%%%%%%%%%%%%%%
"""
RIDGE = """
    %%........................
    %%........................
    %%........................
    %.........................
    ..................ooo.....
    ........................##
    ..."...."........"####..##
    ###########.."..##########
    ##########################
    ##########################
    ##########################
    ##########################
"""


def _marks(plan: str) -> dict[Point, str]:
    return {(x, y): mark for y, row in enumerate(plan.split()) for x, mark in enumerate(row)}


def _joins(marks: dict[Point, str], x: int, y: int) -> int:
    """Ground goes on past the edges of a room."""
    beside = (marks.get((x + dx, y + dy), "#") for dx, dy in ledges.SIDES)
    return sum(1 << bit for bit, mark in enumerate(beside) if mark in "#%")


def _terrain_sets() -> Element:
    sets = Element("wangsets")
    ground = SubElement(sets, "wangset", name="Ground", type="edge", tile="-1")
    for name, color in (("Earth", "#8a5742"), ("Rock", "#444263")):
        SubElement(ground, "wangcolor", name=name, color=color, tile="-1", probability="1")
    for index in range(32):
        sides = ((index >> bit & 1) * (1 + index // 16) for bit in range(4))
        if index % 16:
            SubElement(ground, "wangtile", tileid=str(index), wangid=",".join(f"{side},0" for side in sides))
    return sets


def write(folder: Path) -> None:
    tiles = Tileset("ledges", frame_ms=130)
    earth = [tiles.add([ledges.earth(joins)], solid=False) for joins in range(16)]
    rock = [tiles.add([ledges.rock(joins)], solid=False) for joins in range(16)]
    grass = [tiles.add([ledges.grass(seed)], solid=False) for seed in range(3)]
    crystals = tiles.add([ledges.crystals()], solid=False)
    coin = tiles.add([ledges.coin(frame) for frame in range(FRAMES)], solid=False)
    tiles.extras.append(_terrain_sets())
    for name, picture in (("far", ledges.cavern(0)), ("near", ledges.cavern(1)), ("night", ledges.night())):
        picture.save(folder / f"{name}.png")

    factors = {"sky": 0, "clouds": 0.05, "mountains": 0.1, "hills": 0.25, "forest": 0.5}
    day = [(f"../valley/{name}", factor) for name, factor in factors.items()]
    cave = [("far", 0.3), ("near", 0.6)]
    night = [("night", 0.05), ("../valley/mountains", 0.15), ("../valley/forest", 0.5)]
    rooms: list[tuple[str, str, Point, Color, list[tuple[str, float]]]] = [
        ("meadow", MEADOW, (0, 0), DUSK[0], day),
        ("cave", CAVE, (30, 0), ledges.DEEP[0], cave),
        ("shaft", SHAFT, (56, -8), ledges.DEEP[0], cave),
        ("ridge", RIDGE, (76, -8), ledges.NIGHT[0], night),
    ]
    places = []
    for name, plan, corner, background, backdrops in rooms:
        marks, size = _marks(plan), (len(plan.split()[0]), len(plan.split()))
        room = TileMap(folder, size, background, [tiles])
        room.root.set("parallaxoriginx", "160")
        for source, factor in backdrops:
            layer = room.layer("imagelayer", Path(source).name.title(), parallaxx=factor, repeatx=1)
            if backdrops is cave:
                layer.set("repeaty", "1")
            elif backdrops is night and source != "night":
                layer.set("tintcolor", "#4a568f")
            SubElement(layer, "image", source=f"{source}.png")
        ground: Cells = {at: (earth if mark == "#" else rock)[_joins(marks, *at)]
                         for at, mark in marks.items() if mark in "#%"}
        room.tiles("Ground", ground)
        things = room.layer("objectgroup", "Things")
        for at, mark in marks.items():
            if mark == "o":
                room.tile_object(things, "coin", coin, at)
            elif mark == "@":
                room.point(things, "start", at)
        room.tiles("Front", {at: crystals if mark == "*" else grass[at[0] % 3]
                             for at, mark in marks.items() if mark in '*"'})
        room.save(f"{name}.tmx")
        x, y, width, height = (n * CELL for n in corner + size)
        places.append({"fileName": f"{name}.tmx", "x": x, "y": y, "width": width, "height": height})
    (folder / "rooms.world").write_text(json.dumps({"maps": places, "type": "world"}, indent=4) + "\n")

//! Square maps of one layer, from Tiled and from LDtk.

use super::{Files, Format, joined, png};
use crate::Result;
use crate::stage::{TILE, sheet};
use crate::table::Row;

pub const TMX: &str = "map.tmx";
const CELLS: [usize; 2] = [50 * 50, 700 * 700];

pub fn rows() -> Vec<Row> {
    let cells = Format {
        name: "Tiled TMX",
        unit: "cell",
        sizes: CELLS,
        files: tmx,
        open: |loader| loader.open(TMX),
    };
    let json =
        Format { name: "Tiled JSON", files: tmj, open: |loader| loader.open("map.tmj"), ..cells };
    let objects = Format {
        name: "Tiled objects",
        unit: "object",
        sizes: [150, 15_000],
        files: objects,
        ..cells
    };
    let level = Format {
        name: "LDtk",
        unit: "cell",
        sizes: [50 * 50, 300 * 300],
        files: ldtk,
        open: |loader| loader.open_ldtk("game.ldtk", "Level"),
    };
    [cells.rows(), json.rows(), objects.rows(), level.rows()].into_iter().flatten().collect()
}

/// The index in the sheet of the tile in a cell.
fn tile_in(cell: usize, edit: u8) -> u32 {
    if cell == 0 { edit.into() } else { fastrand::Rng::with_seed(cell as u64).u32(..TILE * TILE) }
}

fn gids(cells: usize, edit: u8) -> String {
    joined(cells, ",", |cell| (tile_in(cell, edit) + 1).to_string())
}

fn with_sheet(name: &'static str, text: String) -> Result<Files> {
    Ok(vec![(name, text.into_bytes()), ("tiles.png", png(&sheet()?)?)])
}

fn tmx_of(side: usize, layer: &str) -> Result<Files> {
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="{TILE}" tileheight="{TILE}">
        <tileset firstgid="1" tilewidth="{TILE}" tileheight="{TILE}"><image source="tiles.png"/></tileset>
        {layer}</map>"#
    );
    with_sheet(TMX, text)
}

pub fn tmx(cells: usize, edit: u8) -> Result<Files> {
    let layer =
        format!(r#"<layer id="1"><data encoding="csv">{}</data></layer>"#, gids(cells, edit));
    tmx_of(cells.isqrt(), &layer)
}

/// Tile objects, each with a property.
fn objects(count: usize, edit: u8) -> Result<Files> {
    let objects = joined(count, "\n", |at| {
        let [x, y] = [at % 100, at / 100].map(|place| place as u32 * TILE);
        format!(
            r#"<object id="{}" type="Chest" gid="{}" x="{x}" y="{y}" width="{TILE}" height="{TILE}">
            <properties><property name="coins" type="int" value="{at}"/></properties></object>"#,
            at + 1,
            tile_in(at, edit) + 1
        )
    });
    tmx_of(100, &format!(r#"<objectgroup id="1">{objects}</objectgroup>"#))
}

fn tmj(cells: usize, edit: u8) -> Result<Files> {
    let size = format!(r#""width": {0}, "height": {0}"#, cells.isqrt());
    let tile_size = format!(r#""tilewidth": {TILE}, "tileheight": {TILE}"#);
    let text = format!(
        r#"{{"type": "map", {size}, {tile_size},
        "tilesets": [{{"firstgid": 1, {tile_size}, "image": "tiles.png"}}],
        "layers": [{{"type": "tilelayer", "id": 1, {size}, "data": [{}]}}]}}"#,
        gids(cells, edit)
    );
    with_sheet("map.tmj", text)
}

fn ldtk(cells: usize, edit: u8) -> Result<Files> {
    let side = cells.isqrt() as u32;
    let pixel_of = |place: u32, columns: u32| [place % columns * TILE, place / columns * TILE];
    let tiles = joined(cells, ",\n", |cell| {
        let tile = tile_in(cell, edit);
        let [px, src] = [pixel_of(cell as u32, side), pixel_of(tile, TILE)];
        format!(r#"{{"px": {px:?}, "src": {src:?}, "f": 0, "t": {tile}, "d": [{cell}], "a": 1}}"#)
    });
    let [sheet_side, level_side] = [TILE * TILE, side * TILE];
    let text = format!(
        r#"{{"defs": {{"layers": [{{"uid": 1}}], "tilesets": [{{"uid": 2, "relPath": "tiles.png",
            "pxWid": {sheet_side}, "pxHei": {sheet_side}, "tileGridSize": {TILE}}}]}},
        "levels": [{{"identifier": "Level", "iid": "a", "pxWid": {level_side}, "pxHei": {level_side},
            "layerInstances": [{{"__identifier": "Ground", "iid": "b", "__type": "Tiles", "layerDefUid": 1,
            "__cWid": {side}, "__cHei": {side}, "__gridSize": {TILE}, "__tilesetDefUid": 2,
            "gridTiles": [{tiles}]}}]}}]}}"#
    );
    with_sheet("game.ldtk", text)
}

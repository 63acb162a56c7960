use std::collections::BTreeMap;

use crate::art::{Tile, Tileset};

/// A tileset that a level uses.
#[derive(Clone, Debug)]
pub struct LevelTileset {
    pub(super) name: String,
    pub(super) tileset: Tileset,
    pub(super) tiles: BTreeMap<u32, TileData>,
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug)]
pub struct TileData {
    pub(super) tags: Vec<String>,
    pub(super) text: String,
}

impl LevelTileset {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its tiles, numbered row by row. That is as in LDtk, unless the image ends in part of a column,
    /// which only LDtk counts.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// What it says about one of its tiles, however that is flipped, moved or cut.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tiles.get(&self.tileset.index_of(tile)?)
    }
}

impl TileData {
    /// The values of its tileset's enum that it is marked with.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// Its custom data, which may be empty.
    #[doc(alias = "custom_data")]
    pub fn text(&self) -> &str {
        &self.text
    }
}

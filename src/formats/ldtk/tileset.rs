use std::collections::BTreeMap;

use crate::art::{Tile, Tileset};

/// A tileset that a level uses.
#[derive(Clone, Debug)]
pub struct LevelTileset {
    pub(super) name: String,
    pub(super) tileset: Tileset,
    pub(super) tiles: BTreeMap<u32, TileData>,
}

/// The enum tags and custom data that an LDtk tileset gives one of its tiles.
#[derive(Clone, Debug)]
pub struct TileData {
    pub(super) tags: Vec<String>,
    pub(super) text: String,
}

impl LevelTileset {
    /// The tileset's identifier in LDtk.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tiles to draw with, numbered row by row. The indices match LDtk's tile ids, unless the
    /// image ends in a partial column: LDtk counts that column, and this tileset does not.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// A tile's enum tags and custom data, however the tile is flipped, offset or cropped. Returns
    /// `None` if the tile has neither, or is from another tileset.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tiles.get(&self.tileset.index_of(tile)?)
    }
}

impl TileData {
    /// The enum values that the tile is tagged with.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// The tile's custom data, which may be empty.
    #[doc(alias = "custom_data")]
    pub fn text(&self) -> &str {
        &self.text
    }
}

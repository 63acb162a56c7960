use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Object, TerrainSet};
use crate::art::{Tile, Tileset};
use crate::loading::Properties;

/// A Tiled tileset: its tiles, and the data that goes with them.
#[derive(Clone, Debug)]
pub struct MapTileset {
    pub(super) name: Arc<str>,
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) tileset: Tileset,
    pub(super) tiles: Arc<BTreeMap<u32, TileData>>,
    pub(super) terrain_sets: Arc<[TerrainSet]>,
}

impl MapTileset {
    /// The tileset's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The tileset's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The tileset's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// A tile's class, properties and collision shapes, however the tile is flipped. Returns `None`
    /// if this tileset has no entry for the tile.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tiles.get(&self.tileset.index_of(tile)?)
    }

    /// The tileset's terrain sets, which older versions of Tiled call Wang sets.
    pub fn terrain_sets(&self) -> &[TerrainSet] {
        &self.terrain_sets
    }

    /// The tiles to draw with. Each tile's index is its id in Tiled.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }
}

/// The class, properties and collision shapes that a Tiled tileset gives one of its tiles.
#[derive(Clone, Debug)]
pub struct TileData {
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    /// The properties without the defaults of the tile's class, for tile objects to inherit. An
    /// object may have a different class from its tile.
    pub(super) own_properties: Properties,
    pub(super) shapes: Vec<Object>,
}

impl TileData {
    /// The tile's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The tile's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The tile's collision shapes, in pixels from the top left corner of its unflipped picture.
    /// [`MapData::shapes_in_cell`](super::MapData::shapes_in_cell) places them in a grid.
    pub fn shapes(&self) -> &[Object] {
        &self.shapes
    }
}

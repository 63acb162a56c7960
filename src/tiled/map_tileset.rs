use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Object, TerrainSet};
use crate::art::{Tile, Tileset};
use crate::loading::Properties;

/// A tileset that a map uses.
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
    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// What it says about one of its tiles, however that is flipped.
    pub fn tile_data(&self, tile: &Tile) -> Option<&TileData> {
        self.tiles.get(&self.tileset.index_of(tile)?)
    }

    /// Its terrain sets, which were once called Wang sets.
    pub fn terrain_sets(&self) -> &[TerrainSet] {
        &self.terrain_sets
    }

    /// Its tiles, each with its id in Tiled as its index.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }
}

/// What a tileset says about one of its tiles.
#[derive(Clone, Debug)]
pub struct TileData {
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    /// Without the defaults of its class, which its objects need not share.
    pub(super) own_properties: Properties,
    pub(super) shapes: Vec<Object>,
}

impl TileData {
    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its collision shapes, in pixels from the top left of its picture as painted, before any
    /// flip.
    pub fn shapes(&self) -> &[Object] {
        &self.shapes
    }
}

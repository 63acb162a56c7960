use std::collections::HashSet;
use std::sync::Arc;

use crate::art::{Flip, Tileset};
use crate::base::{Color, Result};
use crate::loading::Properties;
use crate::terrain;
use crate::terrain::{Kind, WangSet};

/// One of a tileset's terrain sets. To paint with it, call [`wang_set`](Self::wang_set).
#[derive(Clone, Debug)]
pub struct TerrainSet {
    pub(super) name: Arc<str>,
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) kind: Kind,
    pub(super) terrains: Vec<Terrain>,
    pub(super) tileset: Tileset,
    pub(super) tiles: Vec<WangTile>,
    pub(super) transformations: Transformations,
}

/// One terrain of a [`TerrainSet`], such as grass or water. Tiled's files call it a Wang colour.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(super) name: Arc<str>,
    pub(super) class: Arc<str>,
    pub(super) properties: Properties,
    pub(super) color: Option<Color>,
    pub(super) probability: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct WangTile {
    pub index: u32,
    pub flip: Flip,
    pub colors: [u8; 8],
    pub probability: f64,
}

/// The flips and rotations that a tileset allows for its tiles.
#[derive(Clone, Debug, Default)]
pub(super) struct Transformations {
    pub flips: Vec<Flip>,
    pub prefers_untransformed: bool,
}

impl TerrainSet {
    /// The terrain set's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The terrain set's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The terrain set's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Whether the set puts terrain on the corners of its tiles, on their sides, or on both.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The set's terrains. They are numbered from 1, so terrain 1 is at index 0.
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    /// Finds a terrain by its name, and returns the number to paint it with.
    pub fn number_of(&self, name: &str) -> Option<u8> {
        self.terrains
            .iter()
            .zip(1..=u8::MAX)
            .find(|(terrain, _)| *terrain.name == *name)
            .map(|(_, number)| number)
    }

    /// Makes a [`WangSet`] to paint this terrain with. Its tiles are weighted by their
    /// probabilities as in Tiled, and include the flips and rotations that the tileset allows.
    ///
    /// Fails if [`Tileset::tile`] fails for one of the tiles, for example because its image is
    /// damaged.
    pub fn wang_set(&self) -> Result<WangSet> {
        let Transformations { flips, prefers_untransformed } = &self.transformations;
        let taken: HashSet<_> = self.tiles.iter().map(|tile| tile.colors).collect();
        let mut tiles = Vec::new();
        for &WangTile { index, flip, colors, probability } in &self.tiles {
            let tile = self.tileset.tile(index)?.flipped(flip);
            let used = colors
                .iter()
                .filter_map(|color| self.terrains.get(usize::from(*color).checked_sub(1)?));
            let weight = probability * used.map(|terrain| terrain.probability).product::<f64>();
            for &flip in flips {
                let colors = terrain::flipped(colors, flip);
                if !prefers_untransformed || !taken.contains(&colors) {
                    tiles.push((tile.clone().flipped(flip), colors, weight));
                }
            }
            tiles.push((tile, colors, weight));
        }
        Ok(WangSet::new(self.kind, tiles))
    }
}

impl Terrain {
    /// The terrain's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The terrain's class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// The terrain's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The colour that marks the terrain in Tiled, which can be useful for a minimap.
    pub fn color(&self) -> Option<Color> {
        self.color
    }
}

use std::collections::HashSet;
use std::sync::Arc;

use crate::art::{Flip, Tileset};
use crate::base::{Color, Result};
use crate::loading::Properties;
use crate::terrain;
use crate::terrain::{Kind, WangSet};

/// One of a tileset's terrain sets, as the file has it.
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

/// One terrain of a [`TerrainSet`], which the file calls a colour.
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

/// How a tileset lets its tiles be laid down.
#[derive(Clone, Debug, Default)]
pub(super) struct Transformations {
    pub flips: Vec<Flip>,
    pub prefers_untransformed: bool,
}

impl TerrainSet {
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

    /// Which spots of its tiles count.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Number 1, number 2 and so on.
    pub fn terrains(&self) -> &[Terrain] {
        &self.terrains
    }

    /// The number to paint a terrain with, by its name.
    pub fn number_of(&self, name: &str) -> Option<u8> {
        self.terrains
            .iter()
            .zip(1..=u8::MAX)
            .find(|(it, _)| *it.name == *name)
            .map(|(_, number)| number)
    }

    /// Its tiles to paint with, weighted as in Tiled, and flipped and turned as the tileset allows. It
    /// fails where [`Tileset::tile`] would.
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

    /// What Tiled marks it with, which suits a minimap.
    pub fn color(&self) -> Option<Color> {
        self.color
    }
}

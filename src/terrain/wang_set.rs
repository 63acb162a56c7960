use std::collections::BTreeMap;
use std::fmt;

use nalgebra_glm::IVec2;
use rustc_hash::FxHashMap;

use super::painter::Painter;
use super::spot::{self, DIRECTIONS};
use super::{Kind, Spot};
use crate::layer::GridLayer;
use crate::tileset::{Flip, Tile};

/// The distance between two colours that no chain of tiles joins.
pub(super) const APART: u8 = u8::MAX;

/// Tiles, and the terrain that each has at its corners and sides. A terrain is a *colour*, counted
/// from 1, and 0 is none.
///
/// Make one in code, or [from a Tiled tileset](crate::tiled::TerrainSet::wang_set).
#[derive(Clone)]
pub struct WangSet {
    pub(super) kind: Kind,
    /// By a tileset's lineage, an index and a flip.
    colors: FxHashMap<(u64, u32, Flip), [u8; 8]>,
    /// The tiles that may be chosen, with their weights.
    pub(super) choices: BTreeMap<[u8; 8], Vec<(Tile, f64)>>,
    /// How many transitions lie between any two colours, where those of one tile are one apart.
    distances: Vec<Vec<u8>>,
    seed: u64,
}

impl WangSet {
    /// Takes each tile with its colours, in the order of [`Spot`], and its weight.
    ///
    /// Of the tiles that fit a cell, one is chosen in proportion to its weight. One whose weight is 0
    /// is recognised, but never chosen.
    pub fn new(kind: Kind, tiles: impl IntoIterator<Item = (Tile, [u8; 8], f64)>) -> Self {
        let (mut colors, mut choices) = (FxHashMap::default(), BTreeMap::<_, Vec<_>>::new());
        for (tile, given, weight) in tiles {
            let mut own = [0; 8];
            for spot in kind.spots() {
                own[spot] = given[spot];
            }
            colors.insert((tile.tileset().lineage(), tile.index(), tile.flip()), own);
            if weight > 0.0 {
                choices.entry(own).or_default().push((tile, weight.min(1e300)));
            }
        }
        let distances = distances(kind, colors.values());
        Self { kind, colors, choices, distances, seed: 0 }
    }

    /// The same, making other choices. A choice depends only on the seed, the cell and the tiles that
    /// fit it.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The colours of one of its tiles, however that is flipped.
    pub fn colors_of(&self, tile: &Tile) -> Option<[u8; 8]> {
        let with = |flip| self.colors.get(&(tile.tileset().lineage(), tile.index(), flip)).copied();
        with(tile.flip()).or_else(|| Some(spot::flipped(with(Flip::NONE)?, tile.flip())))
    }

    /// The colour at a spot of a cell, if that has one of its tiles.
    pub fn color_at(&self, grid: &GridLayer, cell: impl Into<IVec2>, spot: Spot) -> Option<u8> {
        Some(self.colors_of(grid.get(cell)?)?[spot as usize])
    }

    /// Paints one corner or side, and gives the cells that share it tiles to fit.
    ///
    /// Where the set has no such tile it takes the nearest, and mends the cells around that in turn. That
    /// is how a shore gets between grass and water. A cell that is left with no colour is emptied,
    /// unless there is a tile for that. A spot that does not count in the set, or a colour that it lacks,
    /// changes nothing.
    pub fn paint(&self, grid: &mut GridLayer, cell: impl Into<IVec2>, spot: Spot, color: u8) {
        let spots = self.kind.spots().filter(|it| *it == spot as usize);
        Painter::new(self, grid, cell.into(), color).paint(spots);
    }

    /// As [`paint`](Self::paint), for all the spots of a cell at once.
    pub fn paint_cell(&self, grid: &mut GridLayer, cell: impl Into<IVec2>, color: u8) {
        Painter::new(self, grid, cell.into(), color).paint(self.kind.spots());
    }

    /// Fills one cell and no other, and joins it to the neighbours that have its colour: for walls, pipes
    /// and ground to dig, in an edge or a mixed set of colours against none. Colour 0 empties the cell.
    ///
    /// A cell that is joined to nothing takes the tile with no colours, or else the nearest to that.
    pub fn connect(&self, grid: &mut GridLayer, cell: impl Into<IVec2>, color: u8) {
        let (center, orientation) = (cell.into(), grid.orientation());
        let color_in = |cell: IVec2| match grid.get(cell).and_then(|tile| self.colors_of(tile)) {
            _ if cell == center => color,
            Some(colors) => colors.into_iter().find(|it| *it > 0).unwrap_or(color.max(1)),
            None => 0,
        };
        let around = DIRECTIONS.into_iter().chain([[0, 0]]);
        let mut changes = Vec::new();
        for cell in around.filter_map(|it| spot::step(orientation, center, it)) {
            let own = color_in(cell);
            let is_joined = |way| spot::step(orientation, cell, way).map(color_in) == Some(own);
            let wanted = DIRECTIONS.map(|[x, y]| {
                if [[x, 0], [0, y], [x, y]].into_iter().all(is_joined) { own } else { 0 }
            });
            let misfit = |colors: &&[u8; 8]| {
                self.kind.spots().filter(|&at| colors[at] != wanted[at]).count()
            };
            let of_own =
                self.choices.keys().filter(|colors| colors.iter().all(|it| [0, own].contains(it)));
            changes.extend(
                of_own.min_by_key(misfit).filter(|_| own > 0).map(|colors| (cell, *colors)),
            );
        }
        if color == 0 {
            grid.clear_cell(center);
        }
        for (cell, colors) in changes {
            self.lay(grid, cell, colors);
        }
    }

    pub(super) fn distance(&self, from: u8, to: u8) -> u8 {
        let row = self.distances.get(usize::from(from));
        row.and_then(|row| row.get(usize::from(to))).copied().unwrap_or(APART)
    }

    /// Gives a cell a tile of these colours, unless it has one. If there is none, it is emptied.
    pub(super) fn lay(&self, grid: &mut GridLayer, cell: IVec2, colors: [u8; 8]) {
        if grid.get(cell).and_then(|tile| self.colors_of(tile)) == Some(colors) {
            return;
        }
        let Some(tiles) = self.choices.get(&colors) else { return grid.clear_cell(cell) };
        let mut rest = self.chance(cell) * tiles.iter().map(|(_, weight)| weight).sum::<f64>();
        let chosen = tiles.iter().find(|(_, weight)| {
            rest -= weight;
            rest < 0.0
        });
        grid.set(cell, &chosen.unwrap_or(&tiles[0]).0);
    }

    /// From 0 up to 1. It is the same on every machine and in every release.
    fn chance(&self, cell: IVec2) -> f64 {
        let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        (mix(mix(self.seed) ^ place) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl fmt::Debug for WangSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WangSet({:?}, {} tiles)", self.kind, self.colors.len())
    }
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// By Floyd and Warshall's method.
fn distances<'a>(kind: Kind, tiles: impl Iterator<Item = &'a [u8; 8]> + Clone) -> Vec<Vec<u8>> {
    let count = 1 + usize::from(tiles.clone().flatten().copied().max().unwrap_or(0));
    let mut table = vec![vec![APART; count]; count];
    table[0][0] = 0;
    for colors in tiles {
        let own = kind.spots().map(|spot| usize::from(colors[spot]));
        for (from, to) in own.clone().flat_map(|from| own.clone().map(move |to| (from, to))) {
            table[from][to] = u8::from(from != to);
        }
    }
    for via in 0..count {
        let onwards = table[via].clone();
        for row in &mut table {
            let first = row[via];
            for (distance, second) in row.iter_mut().zip(&onwards) {
                *distance = first.saturating_add(*second).min(*distance);
            }
        }
    }
    table
}

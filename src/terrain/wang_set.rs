use std::collections::BTreeMap;
use std::fmt;

use nalgebra_glm::IVec2;
use rustc_hash::FxHashMap;

use super::spot::DIRECTIONS;
use super::{Kind, Spot, spot};
use crate::art::{Flip, PictureId, Tile};
use crate::base::Vec2Like;
use crate::layer::GridLayer;

/// The distance between two terrains that no chain of tiles joins.
pub(super) const APART: u8 = u8::MAX;

/// A set of tiles for autotiling, with the terrain at each tile's corners and sides. Terrains are
/// numbered from 1, and 0 means no terrain.
///
/// Make a set in code, or [from a Tiled tileset](crate::tiled::TerrainSet::wang_set).
#[derive(Clone)]
pub struct WangSet {
    pub(super) kind: Kind,
    /// The terrains of each tile, by its picture, its flip and its turns.
    terrains: FxHashMap<(PictureId, Flip, i32), [u8; 8]>,
    /// The tiles that may be chosen, with their weights, by their terrains.
    pub(super) choices: BTreeMap<[u8; 8], Vec<(Tile, f64)>>,
    /// The fewest transitions between any two terrains. Terrains that share a tile are 1 apart.
    distances: Vec<Vec<u8>>,
    seed: u64,
}

impl WangSet {
    /// Creates a set. Each item is a tile, its eight terrains in the order of [`Spot`], and a
    /// weight. Terrains at the spots that `kind` does not use are ignored.
    ///
    /// If several tiles fit a cell, one is chosen at random in proportion to its weight. A tile
    /// with a weight of 0 is recognised in a grid, but never chosen.
    pub fn new(kind: Kind, tiles: impl IntoIterator<Item = (Tile, [u8; 8], f64)>) -> Self {
        let mut terrains = FxHashMap::default();
        let mut choices = BTreeMap::<_, Vec<_>>::new();
        for (tile, given, weight) in tiles {
            let mut own = [0; 8];
            for spot in kind.spots() {
                own[spot] = given[spot];
            }
            terrains.insert((tile.picture_id(), tile.flip(), tile.turns()), own);
            if weight > 0.0 {
                choices.entry(own).or_default().push((tile, weight.min(1e300)));
            }
        }
        let distances = distances(kind, terrains.values());
        Self { kind, terrains, choices, distances, seed: 0 }
    }

    /// Returns the set with another seed for its random choices. The default is 0. A choice depends
    /// only on the seed, the cell and the tiles that fit the cell.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A tile's terrains in the order of [`Spot`], or `None` if the tile is not in the set. The
    /// terrains follow the tile's flips. A [turned](Tile::turned) tile that the set does not list
    /// has the terrains of the unturned one.
    pub fn terrains_of(&self, tile: &Tile) -> Option<[u8; 8]> {
        let with = |flip, turns| self.terrains.get(&(tile.picture_id(), flip, turns)).copied();
        with(tile.flip(), tile.turns())
            .or_else(|| with(tile.flip(), 0))
            .or_else(|| Some(spot::flipped(with(Flip::NONE, 0)?, tile.flip())))
    }

    /// The terrain at a spot of a cell, or `None` if the cell has no tile from this set.
    pub fn terrain_at(&self, grid: &GridLayer, cell: impl Vec2Like<i32>, spot: Spot) -> Option<u8> {
        Some(self.terrains_of(grid.get(cell)?)?[spot as usize])
    }

    /// Fills one cell with `terrain`, and joins it to the neighbours that have the same terrain.
    /// Terrain 0 empties the cell. Returns the cells that changed.
    ///
    /// Use this for walls, pipes and ground to dig, with an edge or a mixed set whose tiles each
    /// show one terrain against none. Neighbours may get new tiles, but unlike with
    /// [`paint`](Self::paint), no empty neighbour is filled.
    ///
    /// A cell that is joined to nothing takes the tile that has no terrain, or else the closest
    /// tile to that. A tile with no terrain joins to any terrain, so a set that has such a tile
    /// should have only one terrain.
    pub fn connect(
        &self,
        grid: &mut GridLayer,
        cell: impl Vec2Like<i32>,
        terrain: u8,
    ) -> Vec<IVec2> {
        if self.distance(terrain, terrain) == APART {
            return Vec::new();
        }
        let center = cell.into_glm();
        let orientation = grid.orientation();
        let terrain_in = |cell: IVec2| match grid.get(cell).and_then(|tile| self.terrains_of(tile))
        {
            _ if cell == center => terrain,
            Some(terrains) => {
                terrains.into_iter().find(|found| *found > 0).unwrap_or(terrain.max(1))
            }
            None => 0,
        };
        let around = DIRECTIONS.into_iter().chain([[0, 0]]);
        let mut changes = Vec::new();
        for cell in around.filter_map(|way| spot::step(orientation, center, way)) {
            let own = terrain_in(cell);
            if own == 0 {
                continue;
            }
            let joins = DIRECTIONS
                .map(|way| spot::step(orientation, cell, way).map(terrain_in) == Some(own));
            let mut wanted = [0; 8];
            for spot in self.kind.spots() {
                // A corner is filled only if both sides next to it are filled.
                let has_sides = spot % 2 == 0 || (joins[spot - 1] && joins[(spot + 1) % 8]);
                wanted[spot] = if joins[spot] && has_sides { own } else { 0 };
            }
            changes.extend(self.nearest_of_one(own, wanted).map(|terrains| (cell, terrains)));
        }
        let is_emptied = terrain == 0 && grid.get(center).is_some();
        if is_emptied {
            grid.clear_cell(center);
        }
        changes.retain(|(cell, terrains)| self.lay(grid, *cell, *terrains));
        changes.into_iter().map(|(cell, _)| cell).chain(is_emptied.then_some(center)).collect()
    }

    /// Of the choices whose only terrain is `own`, the one that differs from `wanted` in the fewest
    /// spots.
    fn nearest_of_one(&self, own: u8, wanted: [u8; 8]) -> Option<[u8; 8]> {
        if self.choices.contains_key(&wanted) {
            return Some(wanted);
        }
        let misfit =
            |terrains: &[u8; 8]| self.kind.spots().filter(|&at| terrains[at] != wanted[at]).count();
        let is_of_own = |terrains: &[u8; 8]| terrains.iter().all(|spot| [0, own].contains(spot));
        self.choices.keys().copied().filter(is_of_own).min_by_key(misfit)
    }

    pub(super) fn distance(&self, from: u8, to: u8) -> u8 {
        let row = self.distances.get(usize::from(from));
        row.and_then(|row| row.get(usize::from(to))).copied().unwrap_or(APART)
    }

    /// Gives a cell a tile with these terrains, unless its tile already has them. Empties the cell
    /// if the set has no such tile. Returns whether the cell changed.
    pub(super) fn lay(&self, grid: &mut GridLayer, cell: IVec2, terrains: [u8; 8]) -> bool {
        if grid.get(cell).and_then(|tile| self.terrains_of(tile)) == Some(terrains) {
            return false;
        }
        let Some(tiles) = self.choices.get(&terrains) else {
            let had_tile = grid.get(cell).is_some();
            grid.clear_cell(cell);
            return had_tile;
        };
        let mut rest = self.chance(cell) * tiles.iter().map(|(_, weight)| weight).sum::<f64>();
        let chosen = tiles.iter().find(|(_, weight)| {
            rest -= weight;
            rest < 0.0
        });
        grid.set(cell, &chosen.unwrap_or(&tiles[0]).0);
        true
    }

    /// A cell's random number, in `0.0..1.0`. It must be the same on every machine and in every
    /// release.
    fn chance(&self, cell: IVec2) -> f64 {
        let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        (mix(mix(self.seed) ^ place) >> 11) as f64 / (1u64 << 53) as f64
    }
}

impl fmt::Debug for WangSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WangSet({:?}, {} tiles)", self.kind, self.terrains.len())
    }
}

/// One step of SplitMix64.
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}

/// Finds the fewest transitions between every two terrains, by the Floyd-Warshall algorithm.
fn distances<'a>(kind: Kind, tiles: impl Iterator<Item = &'a [u8; 8]> + Clone) -> Vec<Vec<u8>> {
    let count = 1 + usize::from(tiles.clone().flatten().copied().max().unwrap_or(0));
    let mut table = vec![vec![APART; count]; count];
    table[0][0] = 0;
    for terrains in tiles {
        let own = kind.spots().map(|spot| usize::from(terrains[spot]));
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

//! A grid's *tiers*: whole sheets of cells, each drawn over the one below.
//!
//! A cell of a tier holds one tile. Most grids have only the ground tier. An LDtk layer may stack
//! any number of tiles in a cell, so its grid has as many tiers as the stacks need. All tiers share
//! the grid's settings, lifts and colours, and each tier has its own vertices.

use std::ops::Deref;

use super::cells::Cells;
#[cfg(feature = "loading")]
use super::cells::{cells_of, chunks_over};
use super::colors::CellColors;
use super::tier_cells::TierCells;
#[cfg(feature = "loading")]
use crate::art::Tile;
use crate::base::{Area, Identity};
use crate::layer::grid::GridLayer;

/// One tier's cells, with the grid that holds the settings and the geometry.
#[derive(Clone, Copy)]
pub(crate) struct Tier<'a> {
    pub grid: &'a GridLayer,
    pub identity: &'a Identity,
    pub cells: &'a Cells,
    pub colors: &'a CellColors,
}

#[cfg(feature = "loading")]
impl Tier<'_> {
    /// The tier's filled cells, except those where `other` has the same tile and opacity.
    pub fn filled_unlike(&self, other: Option<Tier<'_>>) -> Vec<[i64; 2]> {
        let mut unlike = Vec::new();
        for (place, chunk) in self.cells.chunks_in(chunks_over(&self.cells.extent)) {
            let beside = other.and_then(|other| Some((other, other.cells.chunk(place)?)));
            for (index, cell) in cells_of(place).points().enumerate() {
                let Some(tile) = self.cells.palette.tile(chunk.numbers[index]) else { continue };
                let is_alike = beside.is_some_and(|(other, its_chunk)| {
                    let its_tile = other.cells.palette.tile(its_chunk.numbers[index]);
                    its_tile.is_some_and(|its_tile| its_tile.key() == tile.key())
                        && other.colors.opacity(cell) == self.colors.opacity(cell)
                });
                if !is_alike {
                    unlike.push(cell);
                }
            }
        }
        unlike
    }
}

impl Deref for Tier<'_> {
    type Target = GridLayer;

    fn deref(&self) -> &GridLayer {
        self.grid
    }
}

impl GridLayer {
    /// A tier by its height, where the ground is 0.
    #[inline]
    pub(crate) fn tier(&self, height: usize) -> Tier<'_> {
        let TierCells { identity, cells, colors } =
            height.checked_sub(1).map_or(&self.ground, |above| &self.above[above]);
        Tier { grid: self, identity, cells, colors }
    }

    /// The tiers, from the ground up.
    #[inline]
    pub(crate) fn tiers(&self) -> impl DoubleEndedIterator<Item = Tier<'_>> + Clone {
        (0..self.tier_count()).map(|height| self.tier(height))
    }

    #[inline]
    pub(crate) fn tiers_mut(&mut self) -> impl Iterator<Item = &mut TierCells> {
        std::iter::once(&mut self.ground).chain(&mut self.above)
    }

    #[inline]
    pub(crate) fn tier_count(&self) -> usize {
        1 + self.above.len()
    }

    #[cfg(feature = "loading")]
    pub(crate) fn lattice(&self) -> super::lattice::Lattice {
        self.lattice
    }

    /// Changes the size or the shape of the cells, keeping their tiles, lifts and colours.
    #[cfg(feature = "loading")]
    pub(crate) fn set_lattice(&mut self, lattice: super::lattice::Lattice) {
        let paints_empty_cells = self.paints_empty_cells();
        for tier in self.tiers_mut() {
            let mut moved = tier.emptied(lattice.cell_size);
            for (cell, tile) in tier.cells.iter() {
                moved.cells.set(cell, tile);
                moved.colors.set_opacity(cell, tier.colors.opacity(cell));
            }
            *tier = moved;
        }
        self.lattice = lattice;
        self.set_paints_empty_cells(paints_empty_cells);
    }

    /// Puts a tile in a cell of one tier, with an opacity out of 255, and adds that tier if need
    /// be.
    #[cfg(feature = "loading")]
    pub(crate) fn set_in_tier(&mut self, height: usize, cell: [i64; 2], tile: &Tile, opacity: u8) {
        while self.tier_count() <= height {
            self.above.push(self.ground.emptied(self.lattice.cell_size));
        }
        let tier = height.checked_sub(1).map_or(&mut self.ground, |above| &mut self.above[above]);
        tier.cells.set(cell, tile);
        tier.colors.set_opacity(cell, opacity);
    }

    #[cfg(feature = "loading")]
    pub(crate) fn is_filled_in_tier(&self, height: usize, cell: [i64; 2]) -> bool {
        height < self.tier_count() && self.tier(height).cells.number(cell) != 0
    }

    /// Removes a cell's tiles from the tiers above the ground, and makes its ground tile opaque.
    #[inline]
    pub(crate) fn unstack(&mut self, cell: [i64; 2]) {
        self.ground.colors.set_opacity(cell, u8::MAX);
        for tier in &mut self.above {
            tier.cells.clear(cell);
        }
    }

    /// The bounding box of the cells that are filled in any tier.
    pub(crate) fn span(&self) -> Area {
        self.tiers().fold(Area::default(), |all, tier| all.union(&tier.cells.span()))
    }
}

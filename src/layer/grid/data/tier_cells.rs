//! The storage of one tier of a grid.

use nalgebra_glm::UVec2;

use super::cells::Cells;
use super::colors::CellColors;
use crate::base::Identity;

/// What a grid stores for one tier.
#[derive(Clone)]
pub(crate) struct TierCells {
    /// The key under which a renderer keeps this tier's state.
    pub identity: Identity,
    pub cells: Cells,
    pub colors: CellColors,
}

impl TierCells {
    pub fn new(cell_size: UVec2) -> Self {
        let identity = Identity::default();
        Self { identity, cells: Cells::new(cell_size), colors: CellColors::default() }
    }

    /// A new tier with this tier's lifts and colours, and no tiles.
    #[cfg(feature = "loading")]
    pub fn emptied(&self, cell_size: UVec2) -> Self {
        let mut empty = Self { colors: self.colors.without_opacities(), ..Self::new(cell_size) };
        for (cell, lift) in self.cells.lifted() {
            empty.cells.set_lift(cell, lift);
        }
        empty
    }
}

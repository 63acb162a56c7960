//! Skips cells that an opaque tile of a higher grid hides completely.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::Lattice;
use super::chunk_cache::Bits;
use super::mesher::Mesher;
use crate::layer::LayerView;
use crate::mesh::Mesh;

/// What a grid tells the grids below it, when its solid tiles really do hide what is behind them.
#[derive(Clone, Copy)]
pub(super) struct Cover {
    pub view: LayerView,
    pub lattice: Lattice,
    /// The layer's number, and a count of the times that cells may have stopped being solid.
    pub stamp: (u64, u64),
}

/// The higher grids whose cells lie exactly on those of one grid.
pub(super) struct Occluders<'a> {
    pub above: &'a [Mesh],
    pub view: &'a LayerView,
    pub lattice: &'a Lattice,
}

impl Occluders<'_> {
    /// Changes whenever a cell that they hid may have come into sight.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FxHasher::default();
        self.iter().for_each(|(cover, _)| cover.stamp.hash(&mut hasher));
        hasher.finish()
    }

    /// Those of a chunk's `cells` that are not hidden.
    pub fn uncovered(&self, chunk: [i64; 2], mut cells: Bits) -> Bits {
        for solid in self.iter().filter_map(|(_, grid)| grid.stable_solids(chunk)) {
            cells.iter_mut().zip(solid).for_each(|(cells, solid)| *cells &= !solid);
        }
        cells
    }

    fn iter(&self) -> impl Iterator<Item = (&Cover, &Mesher)> {
        let grids = self.above.iter().filter_map(|mesh| mesh.state.get::<Mesher>());
        let covers = grids.filter_map(|grid| Some((grid.cover.as_ref()?, grid)));
        covers.filter(|(cover, _)| cover.view.coincides_with(self.view) && cover.lattice == *self.lattice)
    }
}

//! Skips cells that an opaque tile of a higher grid hides completely.
//!
//! Grids emit their draw calls from the top down, and each records its opaque cells here for the
//! grids below. The records are merged only when some grid rebuilds its list of quads, so a steady
//! frame costs one hash for each grid.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::layer::LayerView;

/// The opaque cells of some chunks, each with the chunk's coordinates.
pub(in crate::layer) type Solids = Arc<Vec<([i64; 2], Bits)>>;

/// Grids whose cells lie exactly on each other on the screen have the same key.
type StackKey = ([u64; 9], [u32; 2]);

/// A bit for each cell of a chunk, row by row.
type Bits = [u32; 32];

/// The cells that are hidden by the grids that have been emitted so far.
#[derive(Default)]
pub(in crate::layer) struct HiddenCells {
    stacks: FxHashMap<StackKey, StackId>,
    /// By [`StackId`].
    fingerprints: Vec<u64>,
    unmerged: Vec<(StackId, Solids)>,
    merged: FxHashMap<(StackId, [i64; 2]), Bits>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::layer) struct StackId(usize);

impl HiddenCells {
    #[inline]
    pub fn clear(&mut self) {
        if !self.is_empty() {
            self.stacks.clear();
            self.fingerprints.clear();
            self.unmerged.clear();
            self.merged.clear();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stacks.is_empty()
    }

    /// The *stack* that an orthogonal grid belongs to: all the grids whose cells line up with its
    /// cells on the screen.
    pub fn stack_of(&mut self, view: &LayerView, cell_size: [u32; 2]) -> StackId {
        *self.stacks.entry((view.axes().transform_bits(), cell_size)).or_insert_with(|| {
            self.fingerprints.push(0);
            StackId(self.fingerprints.len() - 1)
        })
    }

    /// A hash that changes whenever a cell that the stack hid may have been uncovered.
    pub fn fingerprint(&self, stack: StackId) -> u64 {
        self.fingerprints[stack.0]
    }

    /// Adds a grid's opaque cells to a stack. `stamp` must be unique to the grid, and must change
    /// whenever one of its cells stops being opaque.
    pub fn add(&mut self, stack: StackId, stamp: [u64; 2], solids: &Solids) {
        self.fingerprints[stack.0] = FxBuildHasher.hash_one((self.fingerprints[stack.0], stamp));
        self.unmerged.push((stack, solids.clone()));
    }

    /// The cells of a chunk that the stack hides.
    pub fn hidden(&mut self, stack: StackId, chunk: [i64; 2]) -> Bits {
        for (stack, solids) in self.unmerged.drain(..) {
            for (chunk, solid) in solids.iter() {
                let hidden = self.merged.entry((stack, *chunk)).or_default();
                *hidden = std::array::from_fn(|row| hidden[row] | solid[row]);
            }
        }
        self.merged.get(&(stack, chunk)).copied().unwrap_or_default()
    }
}

//! Occlusion culling: what opaque layers hide of the layers under them need not be drawn.
//!
//! Layers emit their draw calls from the top down, and each records here what it covers. The
//! planner clears the record wherever the render target changes, since a layer on one target hides
//! nothing on another.

mod cells;

use std::ops::Range;

pub(super) use cells::{HiddenCells, Solids, StackId};

#[derive(Default)]
pub(crate) struct Occlusion {
    pub(super) cells: HiddenCells,
    /// The rows of the viewport, in physical pixels, that images hide from side to side.
    pub(super) rows: Range<f64>,
}

impl Occlusion {
    pub fn clear(&mut self) {
        self.cells.clear();
        self.rows = 0.0..0.0;
    }
}

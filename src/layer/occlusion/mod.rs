//! What opaque layers hide of those under them, which then need not be drawn.
//!
//! Layers emit their draws from the top down, and each leaves here what it covers. The planner clears it wherever
//! the render target changes, since a layer on one target hides nothing on another.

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

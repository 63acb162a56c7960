//! Keeps the quads of polygons and polylines that do not change.
//!
//! The plain way is to cut a path into quads in every draw, and send them all. Here a path on whole pixels is
//! cut up about the origin, and its spans move it into place. If it is the same in the next draw, those quads go into
//! the layer's table, and from then on it costs 12 bytes for every eight.

use super::quad_table::QuadSlot;
use super::shape::Figure;
use super::{Gradient, Shape};
use crate::base::{Color, Rect};

/// A path of fewer corners is quicker to cut up again than to keep.
const FEW_CORNERS: usize = 8;
/// In physical pixels from its position. Most of a path that reaches further may be out of view, and is better culled.
pub(super) const MAX_REACH: f64 = 1024.0;

/// All that a path's quads depend on, but for what all of its layer's do.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PathKey {
    number: u64,
    colors: [Color; 2],
    gradients: [Option<u64>; 2],
    width: f64,
    rotation: f64,
    opacity: f64,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CachedPath {
    /// That of the path that was last drawn from this place in the layer.
    pub key: Option<PathKey>,
    /// Whether the slot holds its quads.
    pub is_kept: bool,
    pub slot: QuadSlot,
}

impl PathKey {
    /// `None` for a shape that is not worth keeping. `reach` is the box around it in physical pixels.
    pub fn of(shape: &Shape, pixel: f64, reach: impl FnOnce() -> Rect) -> Option<Self> {
        let Figure::Path(path) = &shape.figure else { return None };
        let is_small = |reach: Rect| reach.min.abs().sup(&reach.max.abs()).max() <= MAX_REACH;
        (path.corners.len() >= FEW_CORNERS && is_small(reach())).then(|| Self {
            number: path.number,
            colors: [shape.fill(), shape.stroke()],
            gradients: [shape.fill_gradient(), shape.stroke_gradient()]
                .map(|gradient| gradient.map(Gradient::number)),
            width: shape.line_width(pixel),
            rotation: shape.placement.rotation,
            opacity: shape.placement.opacity,
        })
    }
}

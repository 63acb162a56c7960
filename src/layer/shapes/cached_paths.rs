//! Caches the quads of polygons and polylines that do not change.
//!
//! The plain way is to tessellate a path in every draw, and upload all its quads. Here a path whose
//! position snaps to whole pixels is tessellated about the origin, and its spans move it into
//! place. If the path is unchanged in the next draw, its quads go into the layer's table. From then
//! on it uploads 12 bytes for every eight quads.

use super::quad_table::QuadSlot;
use super::shape::Figure;
use super::{Gradient, Shape};
use crate::base::{Color, Rect};

/// A path with fewer corners than this is quicker to tessellate again than to cache.
const FEW_CORNERS: usize = 8;
/// How far a cached path may reach from its position, in physical pixels. Most of a larger path may
/// be out of view, and is better culled.
pub(super) const MAX_REACH: f64 = 1024.0;

/// Everything that a path's quads depend on, apart from its layer's
/// [`Conditions`](super::retained::Conditions).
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
    /// The key of the path that was last drawn from this index in the layer.
    pub key: Option<PathKey>,
    /// Whether `slot` holds that path's quads.
    pub is_kept: bool,
    pub slot: QuadSlot,
}

impl PathKey {
    /// Returns `None` for a shape that is not worth caching. `reach` gives the shape's bounding box
    /// in physical pixels, relative to its position.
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

//! The part of the outline that lies in one square of the world.
//!
//! Coordinates are rounded to whole *steps*. Walls' corners go to even steps, and the borders
//! between regions lie on odd steps. So no real face runs along a border, and any edge that does is
//! only where a wall was clipped.

use std::ops::Range;

use nalgebra_glm::DVec2;

use crate::base::{Area, Rect, math};

/// Steps per world pixel.
pub(super) const STEPS: f64 = 4096.0;
/// The side of a region, in world pixels.
const SIDE: f64 = 256.0;
/// The limit on coordinates, in world pixels. Much further out, an `f64` could not resolve a step.
const WORLD_END: f64 = 1e12;

#[derive(Default)]
pub(super) struct Region {
    /// The corners of all the region's paths, in world coordinates.
    pub corners: Vec<DVec2>,
    pub paths: Vec<Path>,
    /// How many cells were visited to compute the region.
    pub cells: u64,
    /// Whether the region's walls are unchanged since it was computed.
    pub is_current: bool,
    /// Whether a light has needed the region since unused regions were last dropped.
    pub is_used: bool,
}

/// A chain of faces. A closed path ends with its first corner, and any other path runs from border
/// to border.
pub(super) struct Path {
    pub corners: Range<usize>,
    pub bounds: Rect,
    pub is_closed: bool,
}

impl Region {
    /// The columns and rows of the regions that a box of the world touches.
    #[inline]
    pub fn keys_over(area: &Rect) -> Area {
        let key = |at: f64| math::floor((at.clamp(-WORLD_END, WORLD_END) - 1.0 / STEPS) / SIDE);
        Area::from_axes(|axis| key(area.min[axis])..key(area.max[axis]) + 1)
    }

    /// The box of the world that a block of regions covers.
    pub fn rect_of(keys: &Area) -> Rect {
        let corner = |key: [i64; 2]| key.map(|at| at as f64 * SIDE + 1.0 / STEPS);
        Rect::new(corner(keys.min), corner(keys.max))
    }

    /// Ends a path, which gets the corners pushed since the previous path ended.
    pub fn end_path(&mut self, is_closed: bool) {
        let start = self.paths.last().map_or(0, |path| path.corners.end);
        if start < self.corners.len() {
            let bounds = Rect::bounding(self.corners[start..].iter().copied());
            self.paths.push(Path { corners: start..self.corners.len(), bounds, is_closed });
        }
    }
}

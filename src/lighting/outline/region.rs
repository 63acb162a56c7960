//! The part of the outline that lies in one square of the world.
//!
//! Corners are rounded to whole *steps*. Those of walls go to even steps, and the borders between regions lie on odd ones.
//! So no face of a wall runs along a border, and whatever does run along one is only where a wall was cut.

use std::ops::Range;

use nalgebra_glm::DVec2;

use crate::base::{Area, Rect, math};

/// Steps to a world pixel.
pub(super) const STEPS: f64 = 4096.0;
/// In world pixels.
const SIDE: f64 = 256.0;
/// Further from the origin, an `f64` could not hold a step.
const WORLD_END: f64 = 1e12;

#[derive(Default)]
pub(super) struct Region {
    /// In the world.
    pub corners: Vec<DVec2>,
    pub paths: Vec<Path>,
    /// How many cells were looked at to make it.
    pub cells: u64,
    /// No wall in it has changed since it was made.
    pub is_current: bool,
    /// Light has needed it since the unused regions were last dropped.
    pub is_used: bool,
}

/// Faces that follow each other. A closed path ends with its first corner, and any other runs from border to border.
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

    /// Makes a path of the corners that have been pushed since the last one.
    pub fn end_path(&mut self, is_closed: bool) {
        let start = self.paths.last().map_or(0, |path| path.corners.end);
        if start < self.corners.len() {
            let bounds = Rect::bounding(self.corners[start..].iter().copied());
            self.paths.push(Path { corners: start..self.corners.len(), bounds, is_closed });
        }
    }
}

//! Converts an item's position in its layer to the pixel where one view draws it.

use nalgebra_glm::DVec2;

use super::quad::QuadShift;
use crate::base::math;
use crate::layer::LayerView;
use crate::layer::texel_snap::TexelSnap;

/// Adding this bias makes an item's position round as a character's does, and avoids ties.
const BIAS: f64 = TexelSnap::TIE + 1e-9;

/// Maps positions in the layer to physical pixels.
#[derive(Clone, Copy)]
pub(super) struct Locator {
    center: DVec2,
    pub scale: DVec2,
    /// The view's centre relative to its pivot, plus [`BIAS`] if items snap.
    pivot: DVec2,
    pub snap_density: Option<DVec2>,
    /// Whether items snap to whole pixels. Characters snap in the same views, so that items and
    /// characters do not jitter against each other.
    pub snaps: bool,
}

impl Locator {
    #[inline]
    pub fn new(view: &LayerView, snaps: bool) -> Self {
        let pivot = view.center_from_pivot().add_scalar(if snaps { BIAS } else { 0.0 });
        Self {
            center: view.center,
            scale: view.scale,
            pivot,
            snap_density: view.snap_density(),
            snaps,
        }
    }

    /// Where an item at this position is drawn, in physical pixels.
    #[inline]
    pub fn place(self, position: DVec2) -> DVec2 {
        let exact = self.to_pixels(position);
        if self.snaps { exact.map(|at| math::floor(at + 0.5) as f64) } else { exact }
    }

    /// The shift that moves quads from the origin to a position's [place](Self::place).
    #[inline]
    pub fn shift_to(self, position: DVec2) -> QuadShift {
        let exact = self.to_pixels(position);
        if self.snaps {
            QuadShift::whole(exact.map(math::nearest).into())
        } else {
            QuadShift::exact(exact)
        }
    }

    #[inline]
    fn to_pixels(self, position: DVec2) -> DVec2 {
        let position =
            self.snap_density.map_or(position, |density| math::snap_to_grid(position, density));
        (position - self.center).component_mul(&self.scale) + self.pivot
    }
}

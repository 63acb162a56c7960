//! Where one view draws an item that is at some position.

use nalgebra_glm::DVec2;

use super::quad::QuadShift;
use crate::base::math;
use crate::layer::LayerView;
use crate::layer::texel_snap::TexelSnap;

/// With this added, a position rounds as a character's does, and is never a tie.
const BIAS: f64 = TexelSnap::TIE + 1e-9;

/// Takes positions to physical pixels.
#[derive(Clone, Copy)]
pub(super) struct Locator {
    center: DVec2,
    pub scale: DVec2,
    /// With the bias, if it snaps.
    pivot: DVec2,
    pub snap_density: Option<DVec2>,
    /// Whether items keep to whole pixels, as characters then do, so that neither shifts against the other.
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

    /// Where an item at a position is drawn.
    #[inline]
    pub fn place(self, position: DVec2) -> DVec2 {
        let exact = self.to_pixels(position);
        if self.snaps { exact.map(|at| math::floor(at + 0.5) as f64) } else { exact }
    }

    /// What moves quads from the origin to that [place](Self::place).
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

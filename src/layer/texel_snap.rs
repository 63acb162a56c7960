use nalgebra_glm::DVec2;

use crate::base::math::{self, per_axis};

/// What `snap_to_texel` in `shaders/layer.vert` does to layer points, give or take its lean.
#[derive(Clone, Copy)]
pub(crate) struct TexelSnap {
    pub(super) origin: DVec2,
    /// Where `origin` is, in physical pixels from the pivot.
    pub(super) shift: DVec2,
    pub(super) scale: DVec2,
    /// The spacing of texels' edges on the screen, or 0 on an axis where nothing is snapped.
    pub(super) steps: DVec2,
}

impl TexelSnap {
    /// Halfway rounds up, as in the shader.
    const TIE: f64 = 4.5 / 4096.0;

    pub fn apply(&self, point: DVec2) -> DVec2 {
        per_axis(|axis| self.along(axis, point[axis]))
    }

    pub fn along(&self, axis: usize, at: f64) -> f64 {
        let step = self.steps[axis];
        if step == 0.0 {
            return at;
        }
        let on_screen = (at - self.origin[axis]) * self.scale[axis] + self.shift[axis];
        let snapped = (math::floor((on_screen - 0.5 + Self::TIE) / step) as f64 + 0.5) * step + 0.5;
        at + (snapped - on_screen) / self.scale[axis]
    }

    /// Whether two points this far apart always move by the same amount.
    #[inline]
    pub fn keeps(&self, axis: usize, distance: f64) -> bool {
        let pixels = distance * self.scale[axis];
        // A whole number of pixels is a whole number of steps, and is quicker to tell.
        let is_whole = |number: f64| (number - math::round(number)).abs() < 1e-4;
        is_whole(pixels) || self.steps[axis] == 0.0 || is_whole(pixels / self.steps[axis])
    }
}

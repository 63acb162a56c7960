use nalgebra_glm::{DMat2, DVec2};

use crate::base::math::{self, Affine, per_axis};

/// The CPU's copy of `snap_to_texel` in `shaders/common/project.vert`, for layer points. It leaves
/// out the shader's small bias.
#[derive(Clone, Copy)]
pub(crate) struct TexelSnap {
    pub(super) origin: DVec2,
    /// The position of `origin`, in physical pixels from the pivot.
    pub(super) shift: DVec2,
    pub(super) scale: DVec2,
    /// The spacing of texel edges on the screen, in physical pixels, or 0 on an axis where nothing
    /// is snapped.
    pub(super) steps: DVec2,
}

impl TexelSnap {
    /// A bias that makes a tie round up, as in the shader.
    pub const TIE: f64 = 4.5 / 4096.0;

    pub fn apply(&self, point: DVec2) -> DVec2 {
        per_axis(|axis| self.along(axis, point[axis]))
    }

    /// Snaps a sprite's position as `locate_whole` in `shaders/common/project.vert` does.
    /// `transform` takes the sprite's box to offsets from its position.
    pub fn of_sprite(&self, position: DVec2, transform: &Affine) -> DVec2 {
        let is_whole = is_whole(&transform.linear);
        per_axis(|axis| {
            let is_between = position[axis] != math::round(position[axis]);
            let rest =
                if is_whole && is_between { transform.shift[axis].rem_euclid(1.0) } else { 0.0 };
            self.along(axis, position[axis] + rest) - rest
        })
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

    /// How far a snapped point can move, in layer pixels, without crossing a pixel's centre. This
    /// allows for drivers that place vertices to a 16th of a pixel.
    pub fn slack(&self, axis: usize) -> f64 {
        (self.steps[axis] / 2.0 - 1.0 / 16.0).max(0.0) / self.scale[axis].abs()
    }
}

/// Whether every entry of a sprite's matrix is a whole number, as `is_whole` in
/// `shaders/common/sprite.vert` tests.
#[inline]
pub(super) fn is_whole(linear: &DMat2) -> bool {
    linear.iter().all(|&entry| entry == math::round(entry))
}

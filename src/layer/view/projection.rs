//! A view in the form that the vertex shader takes: small numbers, relative to a pixel's corner,
//! and snapped to texels.

use nalgebra_glm::DVec2;

use super::LayerView;
use crate::base::math::{self, Affine};
use crate::gpu::{Filter, Projection};
use crate::layer::texel_snap::TexelSnap;

impl LayerView {
    /// Whether every edge between texels is on an edge between pixels.
    pub(crate) fn is_aligned(&self) -> bool {
        let is_whole = |number: &f64, slack| (number - math::round_to_even(*number)).abs() < slack;
        self.turn.m11 * self.turn.m21 == 0.0
            && self.scale.iter().all(|scale| scale.abs() > 0.5 && is_whole(scale, 1e-9))
            && self
                .shift_of(self.center.map(f64::floor))
                .iter()
                .all(|shift| is_whole(shift, 1.0 / 512.0))
    }

    /// The CPU's copy of the vertex shader's `snap_to_texel`, for vertices that are relative to
    /// `origin`.
    pub(crate) fn texel_snap(&self, origin: DVec2) -> TexelSnap {
        TexelSnap {
            origin,
            shift: self.shift_of(origin),
            scale: self.scale,
            steps: self.snap_steps(),
        }
    }

    /// The uniforms for vertices that are relative to the layer point `origin`.
    pub(crate) fn projection(&self, origin: DVec2) -> Projection {
        // Whole strides of the camera's travel are folded into the offset here, in `f64`. The
        // shader applies parallax to what is left, which is small enough for `f32` at any distance.
        const STRIDE: f64 = 64.0;
        let travel = (self.scene.camera.center - self.scene.parallax_origin)
            .component_mul(&self.scene.zoom(true));
        let translation = math::to_f32(travel.map(|travel| {
            (travel - math::round_to_even(travel / STRIDE) * STRIDE).clamp(-STRIDE, STRIDE)
        }));
        let parallax = math::to_f32(self.parallax);
        let shift = self.shift_of(origin);
        Projection {
            translation,
            parallax,
            offset: math::to_f32(
                shift + math::to_f64(translation).component_mul(&math::to_f64(parallax)),
            ),
            scale: math::to_f32(self.scale),
            snap: math::to_f32(self.snap_steps()),
            clip: self.clip_space().columns(),
        }
    }

    /// Where a layer point is, in physical pixels from the pivot, rounded as the shader rounds it.
    #[inline]
    fn shift_of(&self, origin: DVec2) -> DVec2 {
        let shift = (origin - self.center).component_mul(&self.scale) + self.center_from_pivot();
        shift.map(|shift| math::round(shift * 4096.0) / 4096.0)
    }

    /// The transform to clip space from physical pixels along the layer's axes, relative to the
    /// pivot.
    pub(super) fn clip_space(&self) -> Affine {
        let size = self.scene.camera.picture.size().cast::<f64>();
        let linear = math::diagonal(DVec2::new(2.0 / size.x, -2.0 / size.y)) * self.turn;
        Affine { linear, shift: linear * -self.center_from_pivot() }
    }

    /// The offset from the *pivot* to the middle of the viewport, in physical pixels along the
    /// layer's axes. The pivot is the pixel corner that the shader measures from, since a viewport
    /// of an odd size has no corner in its middle.
    #[inline]
    pub(in crate::layer) fn center_from_pivot(&self) -> DVec2 {
        let size = self.scene.camera.picture.size();
        let mut past_corner = size.map(|side| f64::from(side % 2) / 2.0);
        if self.scene.camera.snaps {
            // Use the pixel corner that is nearest to a corner of the camera's snapping grid.
            past_corner += (self.past_grid_corner() - past_corner).map(math::round);
        }
        self.turn.transpose() * past_corner
    }

    /// At a scale of p/q, texels' edges fall on the screen at multiples of 1/q. Returns that
    /// spacing for the shader's `snap_to_texel`, or 0 where it does not apply.
    fn snap_steps(&self) -> DVec2 {
        if self.filter != Filter::Nearest || self.turn.m11 * self.turn.m21 != 0.0 {
            return DVec2::zeros();
        }
        self.scale.map(|scale| {
            if scale == math::round_to_even(scale) {
                return 1.0;
            }
            let is_denominator = |q: &f64| (scale * q - math::round(scale * q)).abs() < 1e-9;
            (1..=16).map(f64::from).find(is_denominator).map_or(0.0, f64::recip)
        })
    }
}

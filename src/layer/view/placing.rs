//! Makes the [`LayerView`] of a layer from its settings: parallax, offsets, anchors and zoom.

use nalgebra_glm::{DMat2, DVec2};

use super::{LayerView, SceneView, UNCLIPPED};
use crate::base::Rect;
use crate::base::math::{self, per_axis};
use crate::gpu::Filter;
use crate::layer::{Framing, Settings, ViewSize};

impl SceneView {
    /// Makes the view of a layer with these settings. `framing` gives the layer's [`Framing`] for a
    /// view of some size, if it has one.
    #[inline]
    pub(in crate::layer) fn view_with(
        &self,
        settings: &Settings,
        framing: impl FnOnce(ViewSize) -> Option<Framing>,
    ) -> LayerView {
        let camera = &self.camera;
        let zoom = self.zoom(settings.zooms);
        let turn = if settings.rotates { camera.turn } else { DMat2::identity() };
        // A viewport need not be a whole number of the camera's virtual pixels. A layer that is
        // held to the view then gets enough whole ones to cover the viewport, and those line up
        // with the viewport at the layer's anchor.
        let picture = camera.picture.size().cast::<f64>() + camera.overhang;
        let upright = picture.component_div(&zoom);
        // Snapping moves a layer by up to half a pixel along its own axes, which under rotation are
        // not the viewport's.
        let slack = if camera.snaps && turn.m21 != 0.0 { 2.0 * camera.snap_pixels() } else { 0.0 };
        let turned = (turn.abs() * picture).add_scalar(slack).component_div(&zoom);
        let framing = framing(ViewSize { upright, turned }).unwrap_or(Framing {
            size: DVec2::zeros(),
            scale: DVec2::repeat(1.0),
            anchor: settings.anchor,
            view_size: upright,
        });
        let scale = settings.scale.component_mul(&framing.scale);
        let offset = settings.offset + settings.drift_at(self.time);
        let before_picture = per_axis(|axis| {
            framing.anchor.0[axis]
                .map_or(0.0, |at| math::floor(at * camera.overhang[axis].max(0.0)) as f64)
        });
        let center = per_axis(|axis| match framing.anchor.0[axis] {
            Some(at) => {
                let off_center = (camera.overhang[axis] / 2.0 - before_picture[axis]) / zoom[axis];
                at * framing.size[axis]
                    - ((at - 0.5) * framing.view_size[axis] + off_center + offset[axis])
                        / scale[axis]
            }
            None => {
                let parallax = settings.parallax[axis];
                let origin = settings.parallax_origin[axis];
                self.center_at(axis, parallax, offset[axis] + (parallax - 1.0) * origin)
                    / scale[axis]
            }
        });
        let parallax =
            per_axis(|axis| framing.anchor.0[axis].map_or(settings.parallax[axis], |_| 0.0));
        // Layers whose offsets differ by whole pixels, such as adjacent rooms, snap by the same
        // amount, so no gap opens between them.
        let anchor = move || {
            per_axis(|axis| match framing.anchor.0[axis] {
                None => -settings.offset[axis].floor() / scale[axis],
                Some(_) => 0.0,
            })
        };
        let scale = scale.component_mul(&zoom);
        LayerView {
            scene: *self,
            center,
            scale,
            turn,
            parallax,
            filter: settings.filter,
            supersampling: 1.0,
            clip: Rect::EVERYWHERE,
            crossed_clip: UNCLIPPED,
            snap_pixels: camera.snap_pixels(),
            center_from_grid: camera.picture.size().cast::<f64>() / 2.0 + before_picture,
        }
        .snapped(anchor)
    }

    /// The view of a layer that has this parallax and default settings otherwise.
    pub fn view_at(&self, parallax: DVec2) -> LayerView {
        let center = per_axis(|axis| self.center_at(axis, parallax[axis], 0.0));
        let scale = self.zoom(true);
        let turn = self.camera.turn;
        LayerView {
            scene: *self,
            center,
            scale,
            turn,
            parallax,
            filter: Filter::Nearest,
            supersampling: 1.0,
            clip: Rect::EVERYWHERE,
            crossed_clip: UNCLIPPED,
            snap_pixels: self.camera.snap_pixels(),
            center_from_grid: self.camera.picture.size().cast() / 2.0,
        }
        .snapped(DVec2::zeros)
    }

    /// The world point that is drawn in the same place as `point`, which is on a plane with this
    /// parallax.
    #[inline]
    pub fn in_world(&self, point: DVec2, parallax: DVec2) -> DVec2 {
        if (parallax.x == 1.0) & (parallax.y == 1.0) {
            point
        } else {
            point + self.shift_to_world(parallax)
        }
    }

    #[inline(never)]
    fn shift_to_world(&self, parallax: DVec2) -> DVec2 {
        self.view_at(DVec2::repeat(1.0)).center - self.view_at(parallax).center
    }

    pub(super) fn zoom(&self, applies: bool) -> DVec2 {
        if applies {
            self.camera.zoom * self.camera.pixel
        } else {
            DVec2::repeat(self.camera.pixel)
        }
    }

    /// One coordinate of the point in the middle of the view, before the layer's scale. If a whole
    /// scene is moved far from the origin, both differences here stay small, so they lose no
    /// precision.
    pub(super) fn center_at(&self, axis: usize, parallax: f64, offset: f64) -> f64 {
        let origin = self.parallax_origin[axis];
        (origin - offset) + parallax * (self.camera.center[axis] - origin)
    }
}

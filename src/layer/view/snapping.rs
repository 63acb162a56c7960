//! Rounding to the pixels of a camera that snaps or is pixelated.

use nalgebra_glm::{DMat2, DVec2};

use super::LayerView;
use crate::base::Rect;
use crate::base::math::{self, per_axis};
use crate::gpu::Filter;
use crate::layer::Settings;

impl LayerView {
    /// A view whose layer pixels are the camera's virtual pixels. It is upright on the screen, and
    /// scrolls with this layer's parallax plane. `settings` is `None` for a plane that has no
    /// layer.
    pub(crate) fn virtual_screen(&self, settings: Option<&Settings>) -> Self {
        let scene = &self.scene;
        let camera = &scene.camera;
        let is_still = |axis: usize| camera.snaps || self.parallax[axis] == 0.0;
        let drift = settings
            .filter(|_| !camera.snaps)
            .map_or(DVec2::zeros(), |layer| layer.drift_at(scene.time));
        let travel = per_axis(|axis| {
            if is_still(axis) { 0.0 } else { scene.center_at(axis, self.parallax[axis], 0.0) }
        });
        let travel = self.turn
            * (travel - drift).component_mul(&scene.zoom(settings.is_none_or(|layer| layer.zooms)));
        let middle =
            per_axis(|axis| if is_still(axis) { self.center_from_grid[axis] } else { 0.0 });
        Self {
            center: (travel + middle) / camera.pixel,
            scale: DVec2::repeat(camera.pixel),
            turn: DMat2::identity(),
            filter: Filter::Nearest,
            ..*self
        }
    }

    /// The bounding box of all the points that snapping could move onto a layer point. Snapping
    /// moves a sprite's position and its anchor by up to half a virtual pixel each, and its edges
    /// by up to half a physical pixel.
    pub(crate) fn snapping_into(&self, point: DVec2) -> Rect {
        Rect::around(point, DVec2::repeat((1.0 + self.scene.camera.pixel) / self.scale.amin()))
    }

    /// Rounds a sprite's lift, or the offset from its position to its corner, to whole pixels if
    /// the camera snaps. Like `snapped_offset` in `shaders/common/sprite.vert`, it adds a small
    /// bias so that halves round up at any precision.
    pub(crate) fn snapped_offset(&self, offset: DVec2) -> DVec2 {
        let lean = self
            .snap_density()
            .map_or(DVec2::zeros(), |all| all.map(|density| 1.0 / (1024.0 * density)));
        self.whole_pixels(offset + lean)
    }

    /// Rounds a length in the layer to whole pixels, if the camera snaps.
    #[inline]
    pub(crate) fn whole_pixels(&self, length: DVec2) -> DVec2 {
        self.snap_density().map_or(length, |density| math::round_to_grid(length, density))
    }

    /// Moves a sprite's position onto a whole pixel, if the camera snaps.
    #[inline]
    pub(crate) fn snapped_position(&self, position: DVec2) -> DVec2 {
        self.snap_density().map_or(position, |density| math::snap_to_grid(position, density))
    }

    /// Snapping pixels per layer pixel, if the camera snaps.
    #[inline]
    pub(crate) fn snap_density(&self) -> Option<DVec2> {
        self.snap_unit().map(|unit| self.scale / unit)
    }

    /// The spacing of the grid that sprites snap to, in pixels of the render target, if they snap.
    #[inline]
    pub(crate) fn snap_unit(&self) -> Option<f64> {
        (self.snap_pixels > 0.0).then_some(self.snap_pixels)
    }

    /// How far the middle of the viewport is past a corner of the camera's snapping grid, in
    /// physical pixels along the screen's axes.
    #[inline]
    pub(super) fn past_grid_corner(&self) -> DVec2 {
        let side = self.scene.camera.grid_pixel;
        self.center_from_grid.map(|length| length - math::floor(length / side) as f64 * side)
    }

    /// Shifts the view so that the layer point `anchor` is on a whole pixel, if the camera snaps.
    #[inline]
    pub(super) fn snapped(mut self, anchor: impl FnOnce() -> DVec2) -> Self {
        if self.scene.camera.snaps && self.is_drawable() {
            let corner = self.turn.transpose() * self.past_grid_corner();
            let pivot = corner.component_div(&self.scale) + anchor();
            // A viewport of an odd size puts a snapped camera on a tie, which rounding errors must
            // not decide.
            let lean = self.scale.map(|scale| 1e-6 / scale);
            self.center = pivot - self.whole_pixels(pivot - self.center + lean);
        }
        self
    }
}

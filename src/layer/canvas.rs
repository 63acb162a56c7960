//! A canvas: a render target along a layer's own axes, on which the layer's texels are whole
//! pixels.
//!
//! Smoothing each tile separately would let the background show through where two tiles meet. So
//! tiles are drawn on a canvas with the nearest filter, and the canvas is then smoothed onto the
//! screen as one image. A pixelated camera draws everything on canvases of virtual pixels, which
//! are enlarged with no smoothing.
//!
//! For example, at zoom 2.5 a viewport of 1280x720 shows 512x288 pixels of a layer. The canvas has
//! one pixel for each of the layer's, and a margin of a pixel or two, so every tile lands on whole
//! pixels. One pass then gives each screen pixel the mean of the 0.4x0.4 canvas pixels that it
//! covers.

use nalgebra_glm::{DMat2, DVec2};

use super::view::Axes;
use super::{LayerView, Settings};
use crate::base::math::{self, Affine};
use crate::camera::Viewport;
use crate::gpu::Filter;

/// The most canvas pixels per screen pixel, on each axis. Rounding the density down still leaves it
/// over two, which is what it takes to halve the error of a single sample.
const MAX_DENSITY: f64 = 3.5;
/// The most pixels in a canvas, as a multiple of the screen's pixels. The resulting limit is
/// clamped to `PIXEL_LIMITS`.
const MAX_SCREENS: f64 = 4.0;
const PIXEL_LIMITS: [f64; 2] = [(1 << 23) as f64, (1 << 25) as f64];

#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    /// The on-screen transform of the layer that the canvas is aligned with.
    axes: Axes,
    /// Canvas pixels per layer pixel.
    density: DVec2,
    /// The position of the canvas's top left corner in the layer, in canvas pixels.
    corner: DVec2,
    pub size: [u32; 2],
    /// Whether the canvas is composited with the `Smooth` filter, rather than the nearest filter.
    pub is_smooth: bool,
}

impl Canvas {
    /// Makes a smooth canvas for a view. `finest` is the density, in canvas pixels per layer pixel,
    /// that would show all of the layer's detail.
    pub fn new(view: &LayerView, finest: DVec2, largest_texture: u32) -> Self {
        let scale = view.scale.abs();
        let visible = view.visible_rect().grown(scale.map(f64::recip));
        let room = visible.size().map(|side| f64::from(largest_texture - 2) / side);
        let mut density = finest.map(f64::ceil).inf(&(scale * MAX_DENSITY)).inf(&room);
        let screen = view.scene.camera.picture.size().cast::<f64>().product();
        let most = (MAX_SCREENS * screen).clamp(PIXEL_LIMITS[0], PIXEL_LIMITS[1]);
        density *= (most / visible.size().component_mul(&density).product()).sqrt().min(1.0);
        // A simple ratio spreads the canvas's pixels evenly over the layer's texels.
        let density = density
            .map(|along| if along >= 1.0 { along.floor() } else { 2.0 / (2.0 / along).ceil() });

        let corner = visible.min.component_mul(&density).map(f64::floor);
        let size = visible.max.component_mul(&density).map(f64::ceil) - corner;
        Self {
            axes: view.axes(),
            density,
            corner,
            size: size.map(|side| (side as u32).max(1)).into(),
            is_smooth: true,
        }
    }

    /// The virtual screen of a pixelated camera, for a layer with these settings.
    pub fn pixelated(view: &LayerView, settings: &Settings, largest_texture: u32) -> Self {
        Self::of_pixels(&view.virtual_screen(Some(settings)), largest_texture)
    }

    /// Makes a canvas for the light map. Each pixel is a square of `quantum` world pixels a side,
    /// unless that would be smaller than the camera's own pixels.
    pub fn for_light(world: &LayerView, quantum: Option<f64>, largest_texture: u32) -> Self {
        let camera = &world.scene.camera;
        let mut view = *world;
        let pixel = if camera.is_pixelated { camera.pixel } else { 1.0 };
        if let Some(side) =
            quantum.filter(|side| (pixel..1e9).contains(&(side * world.scale.amin())))
        {
            view.center /= side;
            view.scale *= side;
        } else if camera.is_pixelated {
            view = world.virtual_screen(None);
        } else {
            view.center = camera.picture.size().cast() / 2.0;
            view.scale = DVec2::repeat(1.0);
            view.turn = DMat2::identity();
        }
        Self::of_pixels(&view, largest_texture)
    }

    /// Grows the canvas to cover all that it passes over as it moves by `shift` screen pixels.
    pub fn swept_by(mut self, shift: DVec2, largest_texture: u32) -> Self {
        let shift = (self.axes.turn.transpose() * shift)
            .component_mul(&self.density)
            .component_div(&self.axes.scale);
        for axis in 0..2 {
            let more = (shift[axis].abs().ceil() as u32)
                .min(largest_texture.saturating_sub(self.size[axis]));
            self.size[axis] += more;
            self.corner[axis] -= if shift[axis] < 0.0 { more.into() } else { 0.0 };
        }
        self
    }

    fn of_pixels(view: &LayerView, largest_texture: u32) -> Self {
        Self { is_smooth: false, ..Self::new(view, DVec2::repeat(1.0), largest_texture) }
    }

    /// Whether anything drawn on this canvas would land in the same place on `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.axes.transform_bits(), self.density) == (other.axes.transform_bits(), other.density)
    }

    /// Whether a layer meant for the smooth canvas `other` can be drawn on this one instead, with
    /// its texels still on whole pixels.
    pub fn can_stand_for(&self, other: &Self) -> bool {
        self.is_smooth && self.density == other.density && self.axes.lies_on(&other.axes)
    }

    /// Converts a layer's on-screen view to the view that draws the layer on this canvas.
    pub fn view_of(&self, on_screen: &LayerView, is_crisp: bool) -> LayerView {
        let own = &self.axes;
        let mut view = *on_screen;
        let middle = (self.corner + DVec2::from(self.size.map(f64::from)) / 2.0)
            .component_div(&self.density);
        let ratio = self.density.component_div(&own.scale);
        view.turn = if view.turn == own.turn {
            DMat2::identity()
        } else {
            own.turn.transpose() * view.turn
        };
        let shift = view.turn.transpose() * (middle - own.center).component_mul(&own.scale);
        view.center += shift.component_div(&view.scale);
        view.scale = view.scale.component_div(&own.scale).component_mul(&self.density);
        view.supersampling = if self.is_smooth { ratio.product().abs() } else { 1.0 };
        if is_crisp {
            view.filter = Filter::Nearest;
        }
        let camera = &mut view.scene.camera;
        camera.picture = Viewport::new(self.size);
        camera.zoom = camera.zoom.component_mul(&ratio);
        camera.turn = own.turn.transpose() * camera.turn;
        camera.snaps = false;
        view.snap_pixels = if self.is_smooth { 0.0 } else { view.snap_pixels.min(1.0) };
        view
    }

    /// The transform from a point of the target that the canvas is composited on to a point of the
    /// canvas. Both are in OpenGL's window coordinates, with y up.
    pub fn mapping(&self) -> Affine {
        let axes @ Axes { picture, .. } = &self.axes;
        let linear =
            math::diagonal(self.density.component_div(&axes.scale)) * axes.turn.transpose();
        let bias = if self.is_smooth { DVec2::zeros() } else { axes.bias() };
        let center = (axes.center - bias).component_mul(&self.density) - self.corner;
        let across = Affine { linear, shift: center - linear * picture.rect().center() };
        picture.flip().then(&across).then(&Viewport::new(self.size).flip())
    }
}

impl LayerView {
    /// The view that a layer's sprites are really drawn in: under a pixelated camera, the canvas's
    /// view. Picking uses it to place sprites as drawing does.
    pub(crate) fn as_drawn(&self, settings: &Settings) -> Self {
        if self.scene.camera.is_pixelated {
            Canvas::pixelated(self, settings, u32::MAX).view_of(self, self.filter == Filter::Smooth)
        } else {
            *self
        }
    }
}

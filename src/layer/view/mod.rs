//! The one place where a camera, a scene and a layer's settings are turned into a transform.
//!
//! Drawing, culling and picking all start from a [`LayerView`], so they use the same transform.

mod axes;
mod clip;
mod placing;
mod projection;
mod snapping;
#[cfg(test)]
mod tests;

use nalgebra_glm::{DMat2, DMat4, DVec2};

use super::Settings;
use crate::base::math::{self, Affine};
use crate::base::{Rect, Vec2Like};
use crate::camera::{CameraState, Viewport};
use crate::gpu::Filter;
pub(crate) use axes::Axes;

const UNCLIPPED: [[f32; 2]; 2] = [[f32::NEG_INFINITY; 2], [f32::INFINITY; 2]];

/// A scene through one camera at one instant: the state that the views of all its layers share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneView {
    pub camera: CameraState,
    pub parallax_origin: DVec2,
    pub time: f64,
}

/// Converts between screen points and the points of one layer, for one camera at one instant.
///
/// Get a view from [`Scene::view`](crate::Scene::view). It is a snapshot, so get a new one after
/// the camera or the layer has changed.
///
/// Screen points are in physical pixels, from the top left of the framebuffer. Layer points are in
/// the pixels that the layer's cells or characters are placed in.
///
/// ```
/// use multiplane::{Camera, CharactersLayer, Layer, Scene, Viewport, glm::vec2};
///
/// let mut scene = Scene::new();
/// let ground = scene.add(CharactersLayer::new());
/// let far = scene.add(CharactersLayer::new().with_parallax(0.5));
/// let mut camera = Camera::new(Viewport::new([640, 360]));
/// camera.set_position([1000.0, 0.0]);
///
/// let (ground, far) = (scene.view(ground, &camera), scene.view(far, &camera));
/// assert_eq!(ground.from_screen([320.0, 180.0]), vec2(1000.0, 0.0));
/// assert_eq!(ground.to_layer([1000.0, 0.0], &far), vec2(500.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LayerView {
    pub(crate) scene: SceneView,
    /// The layer point in the middle of the viewport.
    pub(crate) center: DVec2,
    /// Physical pixels per layer pixel, along the layer's axes.
    pub(crate) scale: DVec2,
    /// The rotation from the layer's axes to the screen's.
    pub(crate) turn: DMat2,
    parallax: DVec2,
    pub(crate) filter: Filter,
    /// Pixels of the render target per screen pixel, by area.
    pub(in crate::layer) supersampling: f64,
    /// The bounding box, in layer pixels, of what the layer's groups leave unclipped.
    pub(crate) clip: Rect,
    /// The clip rectangle of those groups whose rotation differs from the layer's. It is in pixels
    /// from the middle of the viewport, along those groups' own axes.
    crossed_clip: [[f32; 2]; 2],
    /// The spacing of the grid that sprites snap to, in pixels of the render target, or 0 if they
    /// do not snap.
    pub(in crate::layer) snap_pixels: f64,
    /// The offset to the middle of the viewport from a corner of the pixel grid that the camera
    /// snaps or pixelates the layer to. It is in physical pixels, along the screen's axes.
    center_from_grid: DVec2,
}

impl LayerView {
    /// Converts a screen point, such as the pointer, to the layer point under it.
    pub fn from_screen(&self, screen: impl Vec2Like) -> DVec2 {
        let from_center = screen.into_glm() - self.scene.camera.picture.rect().center();
        self.center + (self.turn.transpose() * from_center).component_div(&self.scale)
    }

    /// Converts a layer point to a screen point.
    pub fn to_screen(&self, point: impl Vec2Like) -> DVec2 {
        self.scene.camera.picture.rect().center()
            + self.turn * (point.into_glm() - self.center).component_mul(&self.scale)
    }

    /// Converts a point of this layer to the point of another layer that is drawn in the same place
    /// on the screen.
    pub fn to_layer(&self, point: impl Vec2Like, other: &Self) -> DVec2 {
        other.from_screen(self.to_screen(point))
    }

    /// The rectangle of the layer that is in view, in layer pixels. If the view is rotated, this is
    /// its bounding box.
    pub fn visible_rect(&self) -> Rect {
        let half = self.scene.camera.picture.size().cast() / 2.0;
        Rect::around(self.center, (self.turn.abs() * half).component_div(&self.scale.abs()))
    }

    /// The matrix from layer points to OpenGL's clip space, for drawing with your own OpenGL code.
    /// It assumes that the OpenGL viewport is [the camera's picture](crate::Camera::picture).
    ///
    /// Far from the origin, multiply the matrix by your model transform in `f64` before you convert
    /// it to `f32`, or the result loses precision.
    pub fn matrix(&self) -> DMat4 {
        let linear = self.clip_space().linear * math::diagonal(self.scale);
        let mut matrix = DMat4::identity();
        matrix.fixed_view_mut::<2, 2>(0, 0).copy_from(&linear);
        matrix.fixed_view_mut::<2, 1>(0, 3).copy_from(&(linear * -self.center));
        matrix
    }

    /// Whether the viewport has an area and the transform is usable. Emitting a layer in any other
    /// view might not terminate.
    pub(crate) fn is_drawable(&self) -> bool {
        self.scene.camera.picture.size().min() > 0 && self.has_transform()
    }

    /// Whether the transform is finite, and does not squash the layer flat.
    #[inline]
    pub(crate) fn has_transform(&self) -> bool {
        self.scene.time.is_finite()
            && self.turn.iter().all(|entry| entry.is_finite())
            && (0..2).all(|axis| {
                self.center[axis].abs() < 1e15 && (1e-9..1e9).contains(&self.scale[axis].abs())
            })
    }

    /// The layer rectangle to cull against: the visible one, plus a margin for what snapping to a
    /// pixel could bring into view.
    pub(crate) fn culling_rect(&self) -> Rect {
        self.visible_rect().grown(self.scale.map(|scale| 0.6 / scale.abs()))
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.turn.m11 == 1.0 && self.turn.m21 == 0.0
    }

    /// The layer point that the pixel under the pointer samples. `None` if the layer is not drawn
    /// at that pixel.
    pub(crate) fn sampled_at(&self, settings: &Settings, pointer: DVec2) -> Option<DVec2> {
        let is_drawn = settings.is_shown()
            && self.is_drawable()
            && self.scene.camera.picture.rect().contains(pointer);
        let mut center = pointer.map(|at| at.floor() + 0.5);
        let is_shown = is_drawn && self.is_in_clip(center);
        if self.scene.camera.is_pixelated {
            let screen = self.virtual_screen(Some(settings));
            center = screen
                .to_screen((screen.from_screen(center) - screen.bias()).map(|at| at.floor() + 0.5));
        }
        is_shown.then(|| self.from_screen(center) - self.bias())
    }

    /// The transform from a pixel's centre, in OpenGL's window coordinates, to the layer point that
    /// the pixel samples, relative to `origin`.
    pub(crate) fn sampling(&self, origin: DVec2) -> Affine {
        let to_layer = self.placement(origin).inverse().moved(-self.bias());
        self.scene.camera.picture.flip().then(&to_layer)
    }

    /// The transform to the screen from layer points that are relative to `origin`.
    pub(crate) fn placement(&self, origin: DVec2) -> Affine {
        Affine { linear: self.turn * math::diagonal(self.scale), shift: self.to_screen(origin) }
    }

    /// [`to_layer`](Self::to_layer) as an affine transform. Between layers that differ only by
    /// their offsets, it is a pure translation.
    #[inline]
    pub(crate) fn map_to(&self, other: &Self) -> Affine {
        let linear = if self.turn == other.turn {
            math::diagonal(self.scale.component_div(&other.scale))
        } else {
            self.placement(self.center).then(&other.placement(other.center).inverse()).linear
        };
        Affine { linear, shift: other.center - linear * self.center }
    }

    /// One layer pixel down the layer's y axis, as a vector in OpenGL's window coordinates on the
    /// render target.
    pub(crate) fn down_on_target(&self) -> DVec2 {
        let down = self.turn.column(1) * self.scale.y;
        DVec2::new(down.x, -down.y)
    }

    /// The screen bounding box of the pixels that a layer rectangle may touch. `rect` is relative
    /// to `origin`.
    pub(crate) fn pixels_touched(&self, rect: &Rect, origin: DVec2) -> Rect {
        // Snapping moves a sprite's position and its anchor, and smoothing spreads its edges.
        rect.through(&self.placement(origin)).grown(DVec2::repeat(2.0 + self.snap_pixels))
    }

    /// Moves the view to a viewport on another render target. The same layer point stays in the
    /// middle.
    pub(crate) fn move_to(&mut self, picture: Viewport) {
        self.scene.camera.picture = picture;
    }

    /// Returns the view [moved](Self::move_to) to another viewport.
    pub(crate) fn moved_to(mut self, picture: Viewport) -> Self {
        self.move_to(picture);
        self
    }

    /// As [`Axes::bias`].
    pub(in crate::layer) fn bias(&self) -> DVec2 {
        self.axes().bias()
    }
}

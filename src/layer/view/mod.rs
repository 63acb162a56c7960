//! The one place where a camera, a scene and a layer's settings are turned into a transform.
//!
//! Drawing, culling and picking all start from a [`LayerView`], which is why they agree.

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

/// A scene as a camera finds it: all that the views of its layers share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneView {
    pub camera: CameraState,
    pub parallax_origin: DVec2,
    pub time: f64,
}

/// One layer through one camera at one instant: it converts between the screen and the layer.
///
/// Get one from [`Scene::view`](crate::Scene::view). Screen points are physical pixels from the top
/// left of the framebuffer. Layer points are the pixels that its cells or characters are placed in.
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
    /// The layer point in the middle of the picture.
    pub(crate) center: DVec2,
    /// Physical pixels to a layer pixel, along the layer's axes.
    pub(crate) scale: DVec2,
    /// Takes the layer's axes to the screen's.
    pub(crate) turn: DMat2,
    parallax: DVec2,
    pub(crate) filter: Filter,
    /// How many pixels of what it is drawn on go to one of the screen's.
    pub(in crate::layer) supersampling: f64,
    /// The box around all of the layer that its groups let show.
    pub(crate) clip: Rect,
    /// Some of those groups may not turn with the layer. This is what they let show, in pixels from the middle of
    /// the picture along their own axes.
    crossed_clip: [[f32; 2]; 2],
    /// The side of the pixels that sprites are moved onto, in those of what it is drawn on, or else 0.
    pub(in crate::layer) snap_pixels: f64,
    /// The way to the middle of the picture from a corner of the pixels that the camera snaps or pixelates it to, in physical
    /// pixels along the screen's axes.
    center_from_grid: DVec2,
}

impl LayerView {
    /// The layer point under a screen point.
    pub fn from_screen(&self, screen: impl Vec2Like) -> DVec2 {
        let from_center = screen.into_glm() - self.scene.camera.picture.rect().center();
        self.center + (self.turn.transpose() * from_center).component_div(&self.scale)
    }

    /// Where a layer point is on the screen.
    pub fn to_screen(&self, point: impl Vec2Like) -> DVec2 {
        self.scene.camera.picture.rect().center()
            + self.turn * (point.into_glm() - self.center).component_mul(&self.scale)
    }

    /// The point of another layer that is drawn in the same place as a point of this one.
    pub fn to_layer(&self, point: impl Vec2Like, other: &Self) -> DVec2 {
        other.from_screen(self.to_screen(point))
    }

    /// The part of the layer that is in view; under rotation, the box around it.
    pub fn visible_rect(&self) -> Rect {
        let half = self.scene.camera.picture.size().cast() / 2.0;
        Rect::around(self.center, (self.turn.abs() * half).component_div(&self.scale.abs()))
    }

    /// The matrix from layer points to OpenGL's clip space, for drawing of your own in
    /// [the camera's picture](crate::Camera::picture).
    ///
    /// Far from the origin, multiply it by your own transform before narrowing it to `f32`.
    pub fn matrix(&self) -> DMat4 {
        let linear = self.clip_space().linear * math::diagonal(self.scale);
        let mut matrix = DMat4::identity();
        matrix.fixed_view_mut::<2, 2>(0, 0).copy_from(&linear);
        matrix.fixed_view_mut::<2, 1>(0, 3).copy_from(&(linear * -self.center));
        matrix
    }

    /// Whether the numbers are sane enough that emitting will end and mean something.
    pub(crate) fn is_drawable(&self) -> bool {
        self.scene.camera.picture.size().min() > 0 && self.has_transform()
    }

    /// Whether its transform is finite, and does not squash the layer flat.
    #[inline]
    pub(crate) fn has_transform(&self) -> bool {
        self.scene.time.is_finite()
            && self.turn.iter().all(|entry| entry.is_finite())
            && (0..2).all(|axis| {
                self.center[axis].abs() < 1e15 && (1e-9..1e9).contains(&self.scale[axis].abs())
            })
    }

    /// What culling must keep: all that is in view, and all that snapping to a pixel could bring
    /// in.
    pub(crate) fn culling_rect(&self) -> Rect {
        self.visible_rect().grown(self.scale.map(|scale| 0.6 / scale.abs()))
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.turn.m11 == 1.0 && self.turn.m21 == 0.0
    }

    /// The layer point that the pixel under the pointer shows, if that pixel is in the picture.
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

    /// From a pixel's centre, as OpenGL counts it, to the layer point that it shows, less `origin`.
    pub(crate) fn sampling(&self, origin: DVec2) -> Affine {
        let to_layer = self.placement(origin).inverse().moved(-self.bias());
        self.scene.camera.picture.flip().then(&to_layer)
    }

    /// From a layer point, less `origin`, to the screen.
    pub(crate) fn placement(&self, origin: DVec2) -> Affine {
        Affine { linear: self.turn * math::diagonal(self.scale), shift: self.to_screen(origin) }
    }

    /// [`to_layer`](Self::to_layer) as a map. It is exact between layers that differ only by their offsets.
    #[inline]
    pub(crate) fn map_to(&self, other: &Self) -> Affine {
        let linear = if self.turn == other.turn {
            math::diagonal(self.scale.component_div(&other.scale))
        } else {
            self.placement(self.center).then(&other.placement(other.center).inverse()).linear
        };
        Affine { linear, shift: other.center - linear * self.center }
    }

    /// One pixel down the layer's y axis, in pixels of what it is drawn on, as OpenGL counts them.
    pub(crate) fn down_on_target(&self) -> DVec2 {
        let down = self.turn.column(1) * self.scale.y;
        DVec2::new(down.x, -down.y)
    }

    /// The box on the screen around all the pixels that a rectangle of the layer, less `origin`, may touch.
    pub(crate) fn pixels_touched(&self, rect: &Rect, origin: DVec2) -> Rect {
        // Snapping moves a sprite's position and its anchor, and smoothing spreads its edges.
        rect.through(&self.placement(origin)).grown(DVec2::repeat(2.0 + self.snap_pixels))
    }

    /// Puts the view in a picture that has the same middle, on another surface.
    pub(crate) fn move_to(&mut self, picture: Viewport) {
        self.scene.camera.picture = picture;
    }

    /// The same view, [moved](Self::move_to) to another picture.
    pub(crate) fn moved_to(mut self, picture: Viewport) -> Self {
        self.move_to(picture);
        self
    }

    /// As [`Axes::bias`].
    pub(in crate::layer) fn bias(&self) -> DVec2 {
        self.axes().bias()
    }
}

use std::ops::Bound;

use crate::base::Color;
use crate::camera::Camera;
use crate::effect::RenderTexture;
use crate::scene::Scene;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub orders: (Bound<i32>, Bound<i32>),
    /// What to draw into, in place of the host's framebuffer.
    pub texture: Option<&'a RenderTexture>,
    /// Whether every pixel of the host's framebuffer is known to be opaque.
    pub is_host_opaque: bool,
}

impl Request<'_> {
    pub(super) fn background(&self) -> Option<Color> {
        self.scene.background().filter(|_| self.orders.0 == Bound::Unbounded)
    }
}

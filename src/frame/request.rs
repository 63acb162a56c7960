use std::ops::Bound;

use crate::base::Color;
use crate::camera::Camera;
use crate::effect::RenderTexture;
use crate::scene::Scene;

/// The arguments of one draw.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub orders: (Bound<i32>, Bound<i32>),
    /// What to draw into, in place of the host's framebuffer.
    pub texture: Option<&'a RenderTexture>,
    /// Whether every pixel of the host's framebuffer is known to be opaque.
    pub is_host_opaque: bool,
    /// Whether the host's framebuffer is multisampled, in a context that cannot switch
    /// multisampling off.
    pub is_host_multisampled: bool,
}

impl<'a> Request<'a> {
    /// A request to draw a whole scene, on a framebuffer of which nothing is known.
    pub fn new(scene: &'a Scene, camera: &'a Camera) -> Self {
        let orders = (Bound::Unbounded, Bound::Unbounded);
        Self {
            scene,
            camera,
            orders,
            texture: None,
            is_host_opaque: false,
            is_host_multisampled: false,
        }
    }

    pub(super) fn background(&self) -> Option<Color> {
        self.scene.background().filter(|_| self.orders.0 == Bound::Unbounded)
    }
}

use std::sync::Arc;

use nalgebra_glm::UVec2;

use crate::art::Image;
use crate::base::{Identity, Result, Vec2Like};

/// A picture on the GPU, which [a renderer draws into](crate::Renderer::draw_to_texture) and
/// [a layer](crate::ImageLayer::from_texture) or [a shader](super::Shader::set) shows.
///
/// This is only its name, which clones share. Each renderer has pixels of its own for it. They are
/// transparent until it draws into them, and again after a draw has run out of memory, or has failed
/// for any cause but a shader.
#[derive(Clone, Debug)]
pub struct RenderTexture {
    identity: Arc<Identity>,
    size: UVec2,
}

impl RenderTexture {
    /// A transparent one. Every OpenGL allows 2048 pixels a side, and most allow more.
    pub fn new(size: impl Vec2Like<u32>) -> Result<Self> {
        let size = size.into_glm();
        Image::check_size(size)?;
        Ok(Self { identity: Arc::default(), size })
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.identity
    }
}

use std::sync::Arc;

use nalgebra_glm::UVec2;

use crate::art::Image;
use crate::base::{Identity, Result, Vec2Like};

/// A render target: a texture that [a renderer draws into](crate::Renderer::draw_to_texture), for
/// [a layer](crate::ImageLayer::from_texture) to show or [a shader](super::Shader::set) to read.
///
/// This value is only a handle, and its clones refer to the same texture. Each renderer keeps its
/// own pixels for the texture, which are transparent until that renderer draws into them. They
/// become transparent again if any draw runs out of memory, or fails for any reason but a shader.
#[derive(Clone, Debug)]
pub struct RenderTexture {
    identity: Arc<Identity>,
    size: UVec2,
}

impl RenderTexture {
    /// Creates a transparent texture with this size in pixels. Every driver allows 2048 pixels a
    /// side, and most allow more. Fails if the size is not valid for an [`Image`].
    pub fn new(size: impl Vec2Like<u32>) -> Result<Self> {
        let size = size.into_glm();
        Image::check_size(size)?;
        Ok(Self { identity: Arc::default(), size })
    }

    /// The width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn identity(&self) -> &Identity {
        &self.identity
    }
}

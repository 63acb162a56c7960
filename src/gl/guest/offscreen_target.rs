//! The framebuffer of an [`Offscreen`](crate::Offscreen).

use nalgebra_glm::UVec2;

use crate::art::Image;
use crate::base::{Color, Result};
use crate::gl::objects::framebuffer::{Framebuffer, HostFramebuffers};
use crate::gl::objects::texture::TexelFormat;
use crate::gl::renderer::Renderer;
use crate::gl::state::State;

pub(crate) struct OffscreenTarget(Framebuffer);

impl OffscreenTarget {
    /// Makes a transparent framebuffer, and leaves it bound.
    pub fn new(renderer: &Renderer, size: UVec2) -> Result<Self> {
        Image::check_size(size)?;
        let framebuffer =
            Framebuffer::new(&mut State::begin(&renderer.gl), TexelFormat::RGBA8, size.into())?;
        framebuffer.bind_for_reading(&renderer.gl);
        renderer.clear(Color::TRANSPARENT);
        Ok(Self(framebuffer))
    }

    pub fn resize(&mut self, renderer: &Renderer, size: UVec2) -> Result<()> {
        let bound = HostFramebuffers::find(&renderer.gl);
        let new = Self::new(renderer, size).inspect_err(|_| bound.restore(&renderer.gl))?;
        std::mem::replace(self, new).0.delete(&mut State::begin(&renderer.gl));
        Ok(())
    }

    /// Binds the framebuffer, and resets any state that the game's own OpenGL calls may have left
    /// to clip a draw or a clear.
    pub fn bind_afresh(&self, renderer: &Renderer) {
        self.0.bind_for_drawing(&renderer.gl);
        self.0.bind_for_reading(&renderer.gl);
        renderer.open_up(self.size());
    }

    pub fn size(&self) -> UVec2 {
        self.0.texture.size.into()
    }

    pub fn read(&self, renderer: &Renderer) -> Result<Image> {
        let mut rgba = renderer.read_pixels(self.size())?;
        for [color @ .., alpha] in
            rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255)
        {
            // Additive light leaves colour in excess of alpha, which straight alpha cannot hold. So
            // alpha is raised to the brightest channel.
            *alpha = color.iter().copied().fold(*alpha, u8::max);
            let alpha = u32::from(*alpha).max(1);
            *color = color.map(|channel| ((u32::from(channel) * 255 + alpha / 2) / alpha) as u8);
        }
        Image::from_rgba(self.size(), rgba)
    }
}

//! A copy of the picture so far, for the blend modes that must read it.

use glow::HasContext;

use super::context::Gl;
use super::framebuffer::{Framebuffer, HostFramebuffers};
use super::state::{State, Unit};
use super::texture::TexelFormat;
use crate::base::{Rect, Result, math};
use crate::camera::Viewport;

/// What copying needs to know of the host's framebuffer. Asking can be slow, so it is done once a layer.
pub(super) struct Source {
    host: HostFramebuffers,
    format: TexelFormat,
    picture: Viewport,
}

impl Source {
    pub fn find(gl: &Gl, picture: Viewport) -> Self {
        let format = if gl.integer(glow::SAMPLE_BUFFERS) > 0 { bound_format(gl) } else { TexelFormat::RGBA8 };
        Self { host: HostFramebuffers::find(gl), format, picture }
    }

    /// Copies a part of the screen to the same place in `copy`, and binds that for shaders to read.
    ///
    /// The place must be the same to resolve multisampling. It also lets the host's scissor stay on.
    pub fn copy(&self, state: &mut State<'_>, copy: &mut Option<Framebuffer>, part: &Rect) -> Result<()> {
        let (gl, size) = (state.gl, self.picture.framebuffer_size().map(|side| side.max(1)));
        let whole = Viewport::new(size).rect();
        let part = part.intersection(&self.picture.rect()).intersection(&whole);
        self.host.read_picture(gl);
        let bound = Framebuffer::bind(copy, state, Unit::Backdrop, self.format, size.into());
        if bound.is_ok() && !part.is_empty() {
            let [left, bottom] = [part.min.x, whole.max.y - part.max.y].map(|at| math::floor(at) as i32);
            let [right, top] = [part.max.x, whole.max.y - part.min.y].map(|at| math::ceil(at) as i32);
            let (color, exact) = (glow::COLOR_BUFFER_BIT, glow::NEAREST);
            // SAFETY: the context is current.
            unsafe { gl.blit_framebuffer(left, bottom, right, top, left, bottom, right, top, color, exact) };
        }
        self.host.restore(gl);
        bound.map(|copy| copy.texture.bind(state))
    }
}

/// Multisampling can be resolved only into the very same format.
fn bound_format(gl: &Gl) -> TexelFormat {
    let attachment = match gl.integer(glow::DRAW_BUFFER0) as u32 {
        glow::BACK if !gl.is_embedded => glow::BACK_LEFT,
        glow::FRONT => glow::FRONT_LEFT,
        attachment => attachment,
    };
    // SAFETY: the context is current.
    let bits = |name| unsafe {
        gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, attachment, name)
    };
    match [glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE, glow::FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE].map(bits) {
        [5, 0] if gl.is_embedded => TexelFormat::RGB565,
        [8, 0] => TexelFormat::RGB8,
        [10, _] => TexelFormat::RGB10_A2,
        [11, _] => TexelFormat::RG11B10F,
        [16, _] => TexelFormat::RGBA16F,
        [32, _] => TexelFormat::RGBA32F,
        _ => TexelFormat::RGBA8,
    }
}

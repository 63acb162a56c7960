//! Copies pixels from the host's framebuffer, for a blend mode to read or for layers to be drawn
//! over.
//!
//! A blit can resolve multisampling only into an identical format, which must be guessed from the
//! channel sizes. The default framebuffer of OpenGL ES or WebGL may have a format that no texture
//! can match, so `glCopyTexSubImage2D` is used there, which resolves multisampling by itself.

use glow::HasContext;

use crate::base::Result;
use crate::gl::context::{Gl, refused};
use crate::gl::objects::framebuffer::{self, Framebuffer, HostFramebuffers};
use crate::gl::objects::texture::TexelFormat;
use crate::gl::state::State;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct HostCopy {
    pub format: TexelFormat,
    is_blit: bool,
}

impl HostCopy {
    /// Chooses how to copy from the framebuffer that is bound for drawing.
    pub fn find(gl: &Gl, is_multisampled: bool) -> Self {
        let is_hard_to_blit = gl.is_embedded && (is_multisampled || cfg!(target_arch = "wasm32"));
        let is_blit = !(is_hard_to_blit && HostFramebuffers::find(gl).is_default());
        if is_blit && !is_multisampled {
            return Self { format: TexelFormat::RGBA8, is_blit };
        }
        let format = match channel_bits(gl) {
            [16, _] => TexelFormat::RGBA16F,
            [_, 0] if !is_blit => TexelFormat::RGB8,
            _ if !is_blit => TexelFormat::RGBA8,
            [5, 0] if gl.is_embedded => TexelFormat::RGB565,
            [8, 0] => TexelFormat::RGB8,
            // OpenGL ES cannot render to an `RGB10` texture.
            [10, 0] if !gl.is_embedded => TexelFormat::RGB10,
            [10, _] => TexelFormat::RGB10_A2,
            [11, _] => TexelFormat::RG11B10F,
            [32, _] => TexelFormat::RGBA32F,
            _ => TexelFormat::RGBA8,
        };
        Self { format, is_blit }
    }

    /// Tests the copy on one pixel, and fails if the driver refuses. `target` must be bound for
    /// drawing.
    pub fn check(
        self,
        state: &mut State<'_>,
        host: &HostFramebuffers,
        target: &Framebuffer,
    ) -> Result<()> {
        if state.gl.errors_of(|| self.copy(state, host, target, [0, 0, 1, 1]))[0] == glow::NO_ERROR
        {
            return Ok(());
        }
        Err(refused(
            "this draw needs a copy of the framebuffer, and OpenGL will not make one from this \
        format: try 8 bits a channel, or no multisampling",
        ))
    }

    /// Copies a rectangle to the same place in `target`, which must be bound for drawing.
    pub fn copy(
        self,
        state: &mut State<'_>,
        host: &HostFramebuffers,
        target: &Framebuffer,
        [x, y, width, height]: [i32; 4],
    ) {
        let gl = state.gl;
        host.read_from_drawn(gl);
        if self.is_blit {
            framebuffer::blit(gl, [x, y, width, height]);
        } else {
            target.texture.bind_to_change(state);
            // SAFETY: the context is current.
            unsafe { gl.copy_tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, x, y, width, height) };
        }
    }
}

/// The sizes in bits of the red and alpha channels of the framebuffer that is bound for drawing.
fn channel_bits(gl: &Gl) -> [i32; 2] {
    if gl.is_embedded {
        // Firefox raises an error if the alpha size of an attachment with no alpha is queried.
        return [glow::RED_BITS, glow::ALPHA_BITS].map(|name| gl.integer(name));
    }
    let attachment = match gl.integer(glow::DRAW_BUFFER0) as u32 {
        glow::BACK => glow::BACK_LEFT,
        glow::FRONT => glow::FRONT_LEFT,
        attachment => attachment,
    };
    // SAFETY: the context is current.
    [glow::FRAMEBUFFER_ATTACHMENT_RED_SIZE, glow::FRAMEBUFFER_ATTACHMENT_ALPHA_SIZE].map(
        |name| unsafe {
            gl.get_framebuffer_attachment_parameter_i32(glow::DRAW_FRAMEBUFFER, attachment, name)
        },
    )
}

//! The renderer's own framebuffers, and a record of the host's so that they can be bound again.

use glow::HasContext;

use super::texture::{TexelFormat, Texture};
use crate::base::{Error, ErrorKind, Result};
use crate::gl::context::{Gl, refused};
use crate::gl::state::State;

/// A texture that can be drawn into.
pub(crate) struct Framebuffer {
    attachment: Attachment,
    pub texture: Texture,
}

/// A framebuffer object for a texture that is owned elsewhere.
pub(crate) struct Attachment(glow::Framebuffer);

/// The framebuffers that the host has bound.
pub(crate) struct HostFramebuffers {
    draw: Foreign,
    read: Foreign,
}

#[cfg(not(target_arch = "wasm32"))]
type Foreign = Option<glow::Framebuffer>;
#[cfg(target_arch = "wasm32")]
type Foreign = Option<web_sys::WebGlFramebuffer>;

impl Framebuffer {
    /// Makes a texture and its framebuffer, and leaves the framebuffer bound for drawing.
    pub fn new(state: &mut State<'_>, format: TexelFormat, size: [u32; 2]) -> Result<Self> {
        let gl = state.gl;
        let [width, height] = size;
        if width.max(height) > gl.largest_texture {
            let cause = format!(
                "a framebuffer of {width}x{height} is past OpenGL's limit of {}",
                gl.largest_texture
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let texture = Texture::new(state, format, size, 0, 1)?;
        match Attachment::new(gl, &texture) {
            Ok(attachment) => Ok(Self { attachment, texture }),
            Err(error) => {
                texture.delete(state);
                Err(error)
            }
        }
    }

    pub fn bind_for_drawing(&self, gl: &Gl) {
        self.attachment.bind(gl, glow::DRAW_FRAMEBUFFER);
    }

    pub fn bind_for_reading(&self, gl: &Gl) {
        self.attachment.bind(gl, glow::READ_FRAMEBUFFER);
    }

    pub fn delete(self, state: &mut State<'_>) {
        self.attachment.delete(state.gl);
        self.texture.delete(state);
    }
}

impl Attachment {
    /// Makes a framebuffer for a texture, and leaves it bound for drawing.
    pub fn new(gl: &Gl, texture: &Texture) -> Result<Self> {
        let target = glow::DRAW_FRAMEBUFFER;
        let [width, height] = texture.size;
        // SAFETY: the context is current.
        unsafe {
            let attachment = Self(gl.create_framebuffer().map_err(refused)?);
            attachment.bind(gl, target);
            gl.framebuffer_texture_2d(
                target,
                glow::COLOR_ATTACHMENT0,
                glow::TEXTURE_2D,
                Some(texture.name),
                0,
            );
            if gl.check_framebuffer_status(target) != glow::FRAMEBUFFER_COMPLETE {
                attachment.delete(gl);
                return Err(refused(format_args!(
                    "OpenGL cannot make a framebuffer of {width}x{height}"
                )));
            }
            Ok(attachment)
        }
    }

    pub fn bind(&self, gl: &Gl, target: u32) {
        // SAFETY: the context is current.
        unsafe { gl.bind_framebuffer(target, Some(self.0)) };
    }

    pub fn delete(self, gl: &Gl) {
        // SAFETY: the context is current.
        unsafe { gl.delete_framebuffer(self.0) };
    }
}

/// Fills the framebuffer that is bound, and leaves the host's clear colour alone.
pub(crate) fn clear(gl: &Gl, color: [f32; 4]) {
    // SAFETY: the context is current, and a colour has four channels.
    unsafe { gl.clear_buffer_f32_slice(glow::COLOR, 0, &color) };
}

/// Tells the driver to discard the contents of the bound framebuffer. Returns false if the driver
/// has no such call.
pub(crate) fn invalidate(gl: &Gl) -> bool {
    if gl.can_invalidate {
        // SAFETY: the context is current, and has the function.
        unsafe { gl.invalidate_framebuffer(glow::DRAW_FRAMEBUFFER, &[glow::COLOR_ATTACHMENT0]) };
    }
    gl.can_invalidate
}

/// Copies a rectangle from the read framebuffer to the same place in the draw framebuffer.
pub(crate) fn blit(gl: &Gl, [left, bottom, width, height]: [i32; 4]) {
    let right = left + width;
    let top = bottom + height;
    let mask = glow::COLOR_BUFFER_BIT;
    // SAFETY: the context is current.
    unsafe {
        gl.blit_framebuffer(left, bottom, right, top, left, bottom, right, top, mask, glow::NEAREST)
    };
}

impl HostFramebuffers {
    pub fn find(gl: &Gl) -> Self {
        Self {
            draw: bound(gl, glow::DRAW_FRAMEBUFFER_BINDING),
            read: bound(gl, glow::READ_FRAMEBUFFER_BINDING),
        }
    }

    /// Whether the host draws into a window's or a canvas's own framebuffer.
    pub fn is_default(&self) -> bool {
        self.draw.is_none()
    }

    #[cfg(target_arch = "wasm32")]
    pub fn draws_like(&self, other: &Self) -> bool {
        self.draw == other.draw
    }

    /// Binds the host's draw framebuffer as the read framebuffer.
    pub fn read_from_drawn(&self, gl: &Gl) {
        bind(gl, glow::READ_FRAMEBUFFER, &self.draw);
    }

    pub fn restore(&self, gl: &Gl) {
        bind(gl, glow::DRAW_FRAMEBUFFER, &self.draw);
        bind(gl, glow::READ_FRAMEBUFFER, &self.read);
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn bound(gl: &Gl, binding: u32) -> Foreign {
    std::num::NonZeroU32::new(gl.integer(binding) as u32).map(glow::NativeFramebuffer)
}

#[cfg(not(target_arch = "wasm32"))]
fn bind(gl: &Gl, target: u32, framebuffer: &Foreign) {
    // SAFETY: the context is current.
    unsafe { gl.bind_framebuffer(target, *framebuffer) };
}

#[cfg(target_arch = "wasm32")]
fn bound(gl: &Gl, binding: u32) -> Foreign {
    web_sys::wasm_bindgen::JsCast::dyn_into(gl.web.get_parameter(binding).ok()?).ok()
}

#[cfg(target_arch = "wasm32")]
fn bind(gl: &Gl, target: u32, framebuffer: &Foreign) {
    gl.web.bind_framebuffer(target, framebuffer.as_ref());
}

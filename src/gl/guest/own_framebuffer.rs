//! Clears and reads the framebuffer of a `Window` or an `Offscreen`.

use glow::{HasContext, PixelPackData};
use nalgebra_glm::UVec2;

use crate::art::Image;
use crate::base::{Color, Result};
use crate::gl::Renderer;
use crate::gl::objects::framebuffer;

impl Renderer {
    pub(crate) fn clear(&self, color: Color) {
        framebuffer::clear(&self.gl, color.premultiplied(1.0));
    }

    /// The pixels of the framebuffer that is bound for reading, top row first.
    pub(crate) fn read_pixels(&self, size: UVec2) -> Result<Vec<u8>> {
        Image::check_size(size)?;
        let row = size.x as usize * 4;
        let mut rgba = vec![0; row * size.y as usize];
        #[cfg(not(target_arch = "wasm32"))]
        let _packing = PlainPacking::set(&self.gl);
        let out = PixelPackData::Slice(Some(&mut rgba));
        // SAFETY: the context is current, and with the default pack settings OpenGL writes no more
        // than `rgba` holds.
        unsafe {
            self.gl.read_pixels(
                0,
                0,
                size.x as i32,
                size.y as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                out,
            )
        };
        // OpenGL's first row is the bottom one.
        let (lower, upper) = rgba.split_at_mut(size.y as usize / 2 * row);
        for (low, high) in lower.chunks_mut(row).zip(upper.rchunks_mut(row)) {
            low.swap_with_slice(high);
        }
        Ok(rgba)
    }

    /// Resets the viewport, scissor test, rasteriser discard and colour mask, so that a clear fills
    /// a framebuffer of this size.
    pub(crate) fn open_up(&self, size: UVec2) {
        let gl = &self.gl;
        // SAFETY: the context is current.
        unsafe {
            gl.viewport(0, 0, size.x as i32, size.y as i32);
            gl.disable(glow::SCISSOR_TEST);
            gl.disable(glow::RASTERIZER_DISCARD);
            gl.color_mask(true, true, true, true);
        }
    }
}

/// A guard that sets OpenGL's default pixel packing, and restores the game's settings when it is
/// dropped.
#[cfg(not(target_arch = "wasm32"))]
struct PlainPacking<'a> {
    gl: &'a crate::gl::context::Gl,
    buffer: Option<glow::Buffer>,
    settings: [(u32, i32); 4],
}

#[cfg(not(target_arch = "wasm32"))]
impl<'a> PlainPacking<'a> {
    const DEFAULTS: [(u32, i32); 4] = [
        (glow::PACK_ALIGNMENT, 4),
        (glow::PACK_ROW_LENGTH, 0),
        (glow::PACK_SKIP_PIXELS, 0),
        (glow::PACK_SKIP_ROWS, 0),
    ];

    fn set(gl: &'a crate::gl::context::Gl) -> Self {
        let buffer = std::num::NonZeroU32::new(gl.integer(glow::PIXEL_PACK_BUFFER_BINDING) as u32);
        let settings = Self::DEFAULTS.map(|(name, _)| (name, gl.integer(name)));
        let found = Self { gl, buffer: buffer.map(glow::NativeBuffer), settings };
        found.apply(None, Self::DEFAULTS);
        found
    }

    fn apply(&self, buffer: Option<glow::Buffer>, settings: [(u32, i32); 4]) {
        // SAFETY: the context is current.
        unsafe {
            self.gl.bind_buffer(glow::PIXEL_PACK_BUFFER, buffer);
            for (name, value) in settings {
                self.gl.pixel_store_i32(name, value);
            }
        }
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Drop for PlainPacking<'_> {
    fn drop(&mut self) {
        self.apply(self.buffer, self.settings);
    }
}

#[cfg(feature = "window")]
impl Renderer {
    pub(crate) fn draws_to_window(&self) -> bool {
        self.gl.integer(glow::DRAW_FRAMEBUFFER_BINDING) == 0
    }

    /// Binds the window's framebuffer, and resets any state that the game's own OpenGL calls may
    /// have left to clip a clear.
    pub(crate) fn reset_window(&self, size: UVec2) {
        // SAFETY: the context is current.
        unsafe { self.gl.bind_framebuffer(glow::FRAMEBUFFER, None) };
        self.open_up(size);
    }

    /// Reads the window as an opaque image, and restores the game's framebuffer bindings.
    pub(crate) fn read_window(&self, size: UVec2) -> Result<Image> {
        let framebuffers = framebuffer::HostFramebuffers::find(&self.gl);
        // SAFETY: the context is current.
        unsafe { self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None) };
        let rgba = self.read_pixels(size);
        framebuffers.restore(&self.gl);

        let mut rgba = rgba?;
        for [.., alpha] in rgba.as_chunks_mut::<4>().0 {
            *alpha = 255;
        }
        Image::from_rgba(size, rgba)
    }
}

//! An index buffer of quads.

use std::ops::Range;

use glow::HasContext;

use super::context::{Gl, refused};
use super::state::State;
use crate::base::Result;
use crate::mesh::QuadIndices;

pub(super) struct IndexBuffer {
    pub name: glow::Buffer,
}

impl IndexBuffer {
    pub fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: the context is current.
        Ok(Self { name: unsafe { gl.create_buffer() }.map_err(refused)? })
    }

    /// Replaces its quads. It must be bound.
    pub fn write(&mut self, state: &mut State<'_>, quads: &[QuadIndices]) {
        let bytes = bytemuck::cast_slice(quads);
        // SAFETY: the context is current.
        unsafe { state.gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW) };
        state.stats.index_bytes += bytes.len() as u64;
    }

    /// Draws some of its quads. It must be bound, and a program for them in use.
    pub fn draw(&self, gl: &Gl, quads: &Range<u32>) {
        let offset = quads.start as usize * size_of::<QuadIndices>();
        // SAFETY: the context is current. A layer makes shapes only of what it has uploaded.
        unsafe {
            gl.draw_elements(glow::TRIANGLES, 6 * quads.len() as i32, glow::UNSIGNED_INT, offset as i32)
        };
    }
}

//! The two ways to fill a vertex buffer without waiting for draws that are still reading it.

use glow::HasContext;

use super::context::{Gl, refused};
use super::state::State;
use crate::base::Result;
use crate::mesh::CellQuad;

/// The most quads that are staged at once: 256 KiB.
const MOST_STAGED: usize = 1 << 13;

pub(super) struct Buffer {
    pub name: glow::Buffer,
    bytes: usize,
}

impl Buffer {
    pub fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: the context is current.
        Ok(Self { name: unsafe { gl.create_buffer() }.map_err(refused)?, bytes: 0 })
    }

    /// Replaces all of a `DYNAMIC_DRAW` buffer, giving up its old storage first. Leaves it bound.
    pub fn refill(&mut self, state: &mut State<'_>, target: u32, bytes: &[u8]) {
        // Asking for the same size each time lets the driver hand back storage that it has.
        if bytes.len() > self.bytes || self.bytes > (8 * bytes.len()).max(1 << 20) {
            self.bytes = bytes.len() + bytes.len() / 4;
        }
        // SAFETY: the context is current.
        unsafe {
            state.gl.bind_buffer(target, Some(self.name));
            state.gl.buffer_data_size(target, self.bytes as i32, glow::DYNAMIC_DRAW);
            state.gl.buffer_sub_data_u8_slice(target, 0, bytes);
        }
        state.stats.vertex_bytes += bytes.len() as u64;
    }

    /// Gives it new, unwritten `STATIC_DRAW` storage.
    pub fn reserve(&mut self, gl: &Gl, bytes: usize) {
        self.bytes = bytes;
        // SAFETY: the context is current.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.name));
            gl.buffer_data_size(glow::ARRAY_BUFFER, bytes as i32, glow::STATIC_DRAW);
        }
    }

    /// Writes successive stretches of `quads`, each given by its place in the buffer and its length.
    ///
    /// The GPU copies them from `staging`. A driver that saw the CPU write to static storage might
    /// stall, or move it all to slower memory.
    pub fn write_through(
        &self,
        staging: &mut Self,
        state: &mut State<'_>,
        quads: &[CellQuad],
        stretches: &[(usize, usize)],
    ) {
        let (gl, bytes) = (state.gl, |quads: usize| (quads * size_of::<CellQuad>()) as i32);
        let (mut staged, mut next) = (0..0, 0);
        // SAFETY: the context is current.
        unsafe { gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.name)) };
        for &(place, length) in stretches {
            if next + length > staged.end {
                staged = next..quads.len().min(next + length.max(MOST_STAGED));
                staging.refill(state, glow::COPY_READ_BUFFER, bytemuck::cast_slice(&quads[staged.clone()]));
            }
            let [from, to, size] = [next - staged.start, place, length].map(bytes);
            // SAFETY: the context is current.
            unsafe { gl.copy_buffer_sub_data(glow::COPY_READ_BUFFER, glow::ARRAY_BUFFER, from, to, size) };
            next += length;
        }
    }
}

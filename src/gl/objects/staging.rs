//! Writes to static vertex buffers through a dynamic staging buffer, which the GPU copies from.
//!
//! If the CPU wrote to a static buffer directly, the driver might stall, or move the buffer to
//! slower memory.

use glow::HasContext;

use super::buffer::Buffer;
use crate::base::Result;
use crate::gl::context::Gl;
use crate::gl::state::State;

const CAPACITY: usize = 256 << 10;

#[derive(Default)]
pub(crate) struct Staging {
    buffer: Option<Buffer>,
    /// Pending copies. They wait until the staging buffer is full or planning ends, since writing
    /// to a buffer that a copy is reading might stall too.
    copies: Vec<BufferCopy>,
    used: usize,
}

/// A copy of the next `bytes` staged bytes to `offset` in the buffer `to`.
struct BufferCopy {
    to: glow::Buffer,
    offset: usize,
    bytes: usize,
}

impl Staging {
    pub fn write(
        &mut self,
        state: &mut State<'_>,
        to: &Buffer,
        offset: usize,
        bytes: &[u8],
    ) -> Result<()> {
        debug_assert!(bytes.len() <= CAPACITY);
        let gl = state.gl;
        if self.used + bytes.len() > CAPACITY {
            self.flush(gl);
        }
        if self.used == 0 {
            let buffer = match &mut self.buffer {
                Some(buffer) => buffer,
                empty => empty.insert(Buffer::new(gl)?),
            };
            buffer.reserve(gl, glow::COPY_READ_BUFFER, CAPACITY, glow::DYNAMIC_DRAW)?;
        }
        // SAFETY: the context is current, and nothing else binds this target during a draw.
        unsafe { gl.buffer_sub_data_u8_slice(glow::COPY_READ_BUFFER, self.used as i32, bytes) };
        state.stats.vertex_bytes += bytes.len() as u64;
        self.used += bytes.len();
        match self.copies.last_mut() {
            Some(last) if last.to == to.name && last.offset + last.bytes == offset => {
                last.bytes += bytes.len()
            }
            _ => self.copies.push(BufferCopy { to: to.name, offset, bytes: bytes.len() }),
        }
        Ok(())
    }

    /// Makes the copies that are waiting.
    pub fn flush(&mut self, gl: &Gl) {
        let mut from = 0;
        for to_one_buffer in self.copies.chunk_by(|a, b| a.to == b.to) {
            // SAFETY: the context is current.
            unsafe { gl.bind_buffer(glow::ARRAY_BUFFER, Some(to_one_buffer[0].to)) };
            for copy in to_one_buffer {
                let [offset, bytes] = [copy.offset, copy.bytes].map(|count| count as i32);
                // SAFETY: the context is current.
                unsafe {
                    gl.copy_buffer_sub_data(
                        glow::COPY_READ_BUFFER,
                        glow::ARRAY_BUFFER,
                        from,
                        offset,
                        bytes,
                    )
                };
                from += bytes;
            }
        }
        self.copies.clear();
        self.used = 0;
    }

    /// Flushes the pending copies to a buffer whose storage is about to be replaced. Layers write
    /// one after another, so only the last copy need be checked.
    pub fn flush_if_waiting_for(&mut self, gl: &Gl, buffer: &Buffer) {
        if self.copies.last().is_some_and(|copy| copy.to == buffer.name) {
            self.flush(gl);
        }
    }

    pub fn delete(self, gl: &Gl) {
        if let Some(buffer) = self.buffer {
            buffer.delete(gl);
        }
    }
}

use glow::HasContext;

use crate::base::Result;
use crate::gl::context::{Gl, out_of_memory, refused};
use crate::gl::state::State;

pub(crate) struct Buffer {
    pub name: glow::Buffer,
    bytes: usize,
    /// The largest size that the buffer has been allocated at without an error.
    most_bytes: usize,
}

impl Buffer {
    pub fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: the context is current.
        Ok(Self { name: unsafe { gl.create_buffer() }.map_err(refused)?, bytes: 0, most_bytes: 0 })
    }

    /// Orphans the buffer: gives it new, unwritten storage, so that nothing waits for draws that
    /// still read the old. Leaves the buffer bound.
    pub fn reserve(&mut self, gl: &Gl, target: u32, bytes: usize, usage: u32) -> Result<()> {
        let name = self.name;
        // SAFETY: the context is current.
        self.resize(gl, bytes, || unsafe {
            gl.bind_buffer(target, Some(name));
            gl.buffer_data_size(target, bytes as i32, usage);
        })
    }

    /// Replaces the contents of a `DYNAMIC_DRAW` vertex buffer, leaving at least `spare` bytes
    /// after them.
    pub fn refill(&mut self, state: &mut State<'_>, bytes: &[u8], spare: usize) -> Result<()> {
        // Asking for the same size each time lets the driver recycle storage.
        let least = bytes.len() + spare;
        let fits = (least..=(8 * least).max(1 << 20)).contains(&self.bytes);
        let size = if fits { self.bytes } else { least + least / 4 };
        self.reserve(state.gl, glow::ARRAY_BUFFER, size, glow::DYNAMIC_DRAW)?;
        // SAFETY: the context is current.
        unsafe { state.gl.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, 0, bytes) };
        state.stats.vertex_bytes += bytes.len() as u64;
        Ok(())
    }

    /// Replaces the contents of a `STATIC_DRAW` index buffer, which must be bound.
    pub fn replace_indices(&mut self, state: &mut State<'_>, bytes: &[u8]) -> Result<()> {
        let gl = state.gl;
        state.stats.index_bytes += bytes.len() as u64;
        // SAFETY: the context is current.
        self.resize(gl, bytes.len(), || unsafe {
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
        })
    }

    pub fn delete(self, gl: &Gl) {
        // SAFETY: the context is current.
        unsafe { gl.delete_buffer(self.name) };
    }

    /// Makes a `call` that reallocates the buffer. Errors are checked only if the buffer has never
    /// been this large.
    fn resize(&mut self, gl: &Gl, bytes: usize, call: impl FnOnce()) -> Result<()> {
        if bytes <= self.most_bytes {
            call();
        } else if i32::try_from(bytes).is_ok() {
            gl.allocate(bytes as u64, call)?;
            self.most_bytes = bytes;
        } else {
            return Err(out_of_memory(bytes as u64));
        }
        self.bytes = bytes;
        Ok(())
    }
}

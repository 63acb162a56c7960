//! The four vertices that are shared by image layers and by passes that cover the viewport.

use glow::HasContext;

use super::buffer::Buffer;
use crate::base::Result;
use crate::gl::context::refused;
use crate::gl::state::State;

const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];

/// Sharing one vertex array saves the driver a change of vertex layout between images.
pub(crate) struct UnitSquare {
    vertex_array: glow::VertexArray,
    buffer: Buffer,
}

impl UnitSquare {
    #[cold]
    pub fn new(state: &mut State<'_>) -> Result<Self> {
        let gl = state.gl;
        let buffer = Buffer::new(gl)?;
        // SAFETY: the context is current, and with a buffer bound the offset is not a pointer.
        unsafe {
            let vertex_array = gl.create_vertex_array().map_err(refused)?;
            state.bind_vertex_array(vertex_array);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.name));
            gl.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&CORNERS),
                glow::STATIC_DRAW,
            );
            gl.vertex_attrib_pointer_f32(0, 2, glow::FLOAT, false, 0, 0);
            gl.enable_vertex_attrib_array(0);
            Ok(Self { vertex_array, buffer })
        }
    }

    /// Draws the triangle that covers the viewport.
    pub fn draw_triangle(&self, state: &mut State<'_>) {
        state.bind_vertex_array(self.vertex_array);
        // SAFETY: the context is current, and the square has four vertices.
        unsafe { state.gl.draw_arrays(glow::TRIANGLES, 0, 3) };
    }

    pub fn draw(&self, state: &mut State<'_>, instances: u32) {
        state.bind_vertex_array(self.vertex_array);
        // SAFETY: the context is current, and the square has four vertices.
        unsafe {
            // A single quad is the common case, and is cheaper without instancing.
            match instances {
                1 => state.gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4),
                _ => state.gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, instances as i32),
            }
        }
    }

    pub fn delete(self, state: &mut State<'_>) {
        // SAFETY: the context is current.
        unsafe { state.gl.delete_vertex_array(self.vertex_array) };
        self.buffer.delete(state.gl);
    }
}

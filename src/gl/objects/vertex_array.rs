//! A layer's vertex array, with its one vertex buffer and its index buffers.

use std::ops::Range;

use glow::HasContext;

use super::buffer::Buffer;
use crate::base::Result;
use crate::gl::context::{Gl, refused};
use crate::gl::state::{State, changes};
use crate::gpu::{Geometry, QuadIndices, VertexLayout, quad_indices};

const INDICES_PER_QUAD: i32 = size_of::<QuadIndices>() as i32 / 4;
/// How far the last instance can read past the end of the data, in bytes: 16 attributes of four
/// words.
const MAX_INSTANCE_BYTES: usize = 256;

pub(crate) struct VertexArray {
    name: glow::VertexArray,
    pub vertices: Buffer,
    /// The current attribute setup: the layout, the byte offset into the buffer, and the divisor.
    layout: Option<(VertexLayout, usize, u32)>,
    /// The index buffers. Indexed geometry may have several. Instanced geometry has one, for the
    /// quads of one instance.
    lists: Vec<Buffer>,
    bound_list: Option<usize>,
}

impl VertexArray {
    pub fn new(gl: &Gl) -> Result<Self> {
        // SAFETY: the context is current.
        let name = unsafe { gl.create_vertex_array() }.map_err(refused)?;
        Ok(Self {
            name,
            vertices: Buffer::new(gl)?,
            layout: None,
            lists: Vec::new(),
            bound_list: None,
        })
    }

    pub fn write_indices(
        &mut self,
        state: &mut State<'_>,
        list: usize,
        indices: &[QuadIndices],
    ) -> Result<()> {
        state.bind_vertex_array(self.name);
        while self.lists.len() <= list {
            self.lists.push(Buffer::new(state.gl)?);
        }
        self.bind_list(state, list);
        self.lists[list].replace_indices(state, bytemuck::cast_slice(indices))
    }

    pub fn stream_instances(&mut self, state: &mut State<'_>, bytes: &[u8]) -> Result<()> {
        if self.lists.is_empty() {
            let quads: [_; Geometry::MAX_QUADS_PER_INSTANCE] =
                std::array::from_fn(|at| quad_indices(at as u32));
            self.write_indices(state, 0, &quads)?;
        }
        self.vertices.refill(state, bytes, MAX_INSTANCE_BYTES)
    }

    /// Draws a range of quads from the index buffer `list`.
    pub fn draw_indexed(
        &mut self,
        state: &mut State<'_>,
        layout: VertexLayout,
        list: usize,
        quads: Range<u32>,
    ) {
        self.lay_out(state, layout, 0, 0);
        self.bind_list(state, list);
        let count = quads.len() as i32 * INDICES_PER_QUAD;
        let offset = quads.start as i32 * size_of::<QuadIndices>() as i32;
        // SAFETY: the context is current, and a layer draws only the quads that it has uploaded.
        unsafe { state.gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, offset) };
    }

    /// Draws the instances that contain a range of quads. The range must start at the first quad of
    /// an instance.
    pub fn draw_instanced(
        &mut self,
        state: &mut State<'_>,
        layout: VertexLayout,
        quads_each: u32,
        quads: Range<u32>,
    ) {
        // OpenGL ES has no base instance, so the attribute pointers are offset instead.
        self.lay_out(state, layout, (quads.start / quads_each) as usize * layout.stride(), 1);
        let count = quads_each as i32 * INDICES_PER_QUAD;
        let instances = (quads.len() as u32).div_ceil(quads_each) as i32;
        // SAFETY: as for indexed quads, and the buffer has room for the rest of the last instance.
        unsafe {
            state.gl.draw_elements_instanced(
                glow::TRIANGLES,
                count,
                glow::UNSIGNED_INT,
                0,
                instances,
            )
        };
    }

    pub fn delete(self, state: &mut State<'_>) {
        state.forget_bindings();
        // SAFETY: the context is current.
        unsafe { state.gl.delete_vertex_array(self.name) };
        self.vertices.delete(state.gl);
        for list in self.lists {
            list.delete(state.gl);
        }
    }

    /// The vertex array must be bound.
    fn bind_list(&mut self, state: &State<'_>, list: usize) {
        if changes(&mut self.bound_list, list) {
            // SAFETY: the context is current.
            unsafe {
                state.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.lists[list].name))
            };
        }
    }

    /// Binds the vertex array, and sets up its attributes if they differ. No attribute need be
    /// disabled, since a layer always uses the same number.
    #[inline]
    fn lay_out(&mut self, state: &mut State<'_>, layout: VertexLayout, start: usize, divisor: u32) {
        state.bind_vertex_array(self.name);
        if !changes(&mut self.layout, (layout, start, divisor)) {
            return;
        }
        let gl = state.gl;
        let words = i32::from(layout.words_each);
        let stride = layout.stride() as i32;
        // SAFETY: the context is current, and with a buffer bound the offsets are not pointers.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.name));
            for location in 0..u32::from(layout.attributes) {
                let offset = start as i32 + 4 * words * location as i32;
                gl.vertex_attrib_pointer_i32(location, words, glow::UNSIGNED_INT, stride, offset);
                gl.vertex_attrib_divisor(location, divisor);
                gl.enable_vertex_attrib_array(location);
            }
        }
    }
}

//! A layer's one vertex array and one vertex buffer, and the index buffers that pick from it.

use std::ops::Range;

use glow::HasContext;

use super::buffer::Buffer;
use crate::base::Result;
use crate::gl::context::{Gl, refused};
use crate::gl::state::{State, changes};
use crate::gpu::{CellVertex, Draw, Format, QuadIndices, QuadSpan, Sprite, quad_indices};

pub(crate) struct VertexArray {
    name: glow::VertexArray,
    pub vertices: Buffer,
    /// What the attributes are set up for.
    layout: Option<Layout>,
    /// A grid has one for each view. Sprites have one, for the quads of an instance.
    lists: Vec<Buffer>,
    bound_list: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Cells,
    /// An attribute to each [`Sprite`] of an instance, from so many bytes into the buffer.
    Instances(usize),
    /// One [`QuadSpan`] to an instance, from the one with this index.
    Spans(usize),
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

    pub fn write_sprites(&mut self, state: &mut State<'_>, records: &[u8]) -> Result<()> {
        if self.lists.is_empty() {
            let quads: [_; Sprite::PER_INSTANCE] =
                std::array::from_fn(|at| quad_indices(at as u32));
            self.write_indices(state, 0, &quads)?;
        }
        self.vertices.refill(state, records, Sprite::INSTANCE_BYTES)
    }

    /// A program for the draw's format must be in use.
    pub fn draw(&mut self, state: &mut State<'_>, draw: &Draw, quads: Range<u32>) {
        const INDICES: i32 = size_of::<QuadIndices>() as i32 / 4;
        let gl = state.gl;
        state.bind_vertex_array(self.name);
        if let Draw::Cells { list, .. } = draw {
            self.lay_out(state, Layout::Cells);
            self.bind_list(state, *list);
            let offset = quads.start as i32 * size_of::<QuadIndices>() as i32;
            let count = quads.len() as i32 * INDICES;
            // SAFETY: the context is current. A layer makes batches only of what it has uploaded.
            return unsafe { gl.draw_elements(glow::TRIANGLES, count, glow::UNSIGNED_INT, offset) };
        }
        let is_double = draw.format() == Format::Particles { is_styled: true };
        let each = Sprite::PER_INSTANCE >> usize::from(is_double);
        let quads = Sprite::base_for(quads.start)..quads.end;
        let layout = match draw {
            Draw::Marks { .. } => Layout::Spans(quads.start as usize / each),
            _ => Layout::Instances(quads.start as usize * Sprite::INSTANCE_BYTES / each),
        };
        self.lay_out(state, layout);
        let (count, instances) = (each as i32 * INDICES, quads.len().div_ceil(each) as i32);
        // SAFETY: as above, and the buffer has room for the rest of the last instance.
        unsafe {
            gl.draw_elements_instanced(glow::TRIANGLES, count, glow::UNSIGNED_INT, 0, instances)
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

    /// The vertex array must be bound. A layer is of one kind, so it has always as many attributes.
    #[inline]
    fn lay_out(&mut self, state: &State<'_>, layout: Layout) {
        if !changes(&mut self.layout, layout) {
            return;
        }
        let (count, bytes, start, divisor) = match layout {
            Layout::Cells => (1, size_of::<CellVertex>(), 0, 0),
            Layout::Instances(start) => (Sprite::PER_INSTANCE, size_of::<Sprite>(), start, 1),
            Layout::Spans(first) => (1, size_of::<QuadSpan>(), first * size_of::<QuadSpan>(), 1),
        };
        let (gl, words, stride) = (state.gl, bytes as i32 / 4, (count * bytes) as i32);
        // SAFETY: the context is current, and with a buffer bound the offsets are not pointers.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.name));
            for at in 0..count {
                let (location, offset) = (at as u32, (start + at * bytes) as i32);
                gl.vertex_attrib_pointer_i32(location, words, glow::UNSIGNED_INT, stride, offset);
                gl.vertex_attrib_divisor(location, divisor);
                gl.enable_vertex_attrib_array(location);
            }
        }
    }
}

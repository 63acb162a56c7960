//! A layer's one vertex array and one vertex buffer, and the index buffers that pick from it.

use glow::HasContext;

use super::buffer::Buffer;
use super::context::refused;
use super::index_buffer::IndexBuffer;
use super::state::{State, changes};
use crate::base::Result;
use crate::mesh::{CellQuad, CellVertex, Draw, Format, Quad, QuadIndices, Sprite, Uploads, quad_indices};

pub(super) struct VertexArray {
    name: glow::VertexArray,
    vertices: Buffer,
    /// What the attributes are set up for, and the [`Quad`] that they start from.
    layout: Option<(Format, u32)>,
    /// A grid has one for each view. Sprites have one, for the quads of an instance.
    lists: Vec<IndexBuffer>,
    bound_list: Option<usize>,
}

/// What all of a renderer's uploads pass through.
#[derive(Default)]
pub(super) struct Staging {
    pub buffer: Option<Buffer>,
}

/// Components, type and offset in bytes.
type Attribute = (i32, u32, usize);

impl VertexArray {
    pub fn new(state: &State<'_>) -> Result<Self> {
        // SAFETY: the context is current.
        let name = unsafe { state.gl.create_vertex_array() }.map_err(refused)?;
        Ok(Self { name, vertices: Buffer::new(state.gl)?, layout: None, lists: Vec::new(), bound_list: None })
    }

    pub fn upload(&mut self, state: &mut State<'_>, uploads: &Uploads, staging: &mut Staging) -> Result<()> {
        if let Some(capacity) = uploads.cell_capacity {
            self.vertices.reserve(state.gl, capacity * size_of::<CellQuad>());
        }
        if !uploads.cells.is_empty() {
            let buffer = match &mut staging.buffer {
                Some(buffer) => buffer,
                empty => empty.insert(Buffer::new(state.gl)?),
            };
            self.vertices.write_through(buffer, state, &uploads.cells, &uploads.cell_writes);
        }
        if let Some(list) = uploads.list {
            self.open_list(state, list)?.write(state, &uploads.indices);
        }
        if !uploads.sprites.is_empty() {
            self.vertices.refill(state, glow::ARRAY_BUFFER, bytemuck::cast_slice(&uploads.sprites));
            if self.lists.is_empty() {
                let quads: [_; Sprite::PER_INSTANCE] = std::array::from_fn(|at| quad_indices(at as u32));
                self.open_list(state, 0)?.write(state, &quads);
            }
        }
        if !uploads.quads.is_empty() {
            self.vertices.refill(state, glow::ARRAY_BUFFER, bytemuck::cast_slice(&uploads.quads));
        }
        Ok(())
    }

    /// A program for the shape's format must be in use.
    pub fn draw(&mut self, state: &mut State<'_>, draw: &Draw) {
        const INDICES: i32 = size_of::<QuadIndices>() as i32 / 4;
        let (gl, count) = (state.gl, draw.quad_count() as i32);
        state.bind_vertex_array(self.name);
        // OpenGL ES cannot start from any instance but the first, so the attributes move instead.
        let first = if let Draw::Quads(quads) = draw { quads.start } else { 0 };
        if changes(&mut self.layout, (draw.format(), first)) {
            self.lay_out(state, draw.format(), first);
        }
        // SAFETY: the context is current. A layer makes shapes only of what it has uploaded.
        unsafe {
            match draw {
                Draw::Cells { list, quads, .. } => {
                    self.bind_list(state, *list);
                    self.lists[*list].draw(gl, quads);
                }
                Draw::Sprites(_) => {
                    let each = Sprite::PER_INSTANCE as i32;
                    gl.draw_elements_instanced(
                        glow::TRIANGLES,
                        each * INDICES,
                        glow::UNSIGNED_INT,
                        0,
                        (count + each - 1) / each,
                    );
                }
                Draw::Quads(_) => gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count),
                Draw::Patch(_) => unreachable!("an image has no vertex array"),
            }
        }
    }

    pub fn delete(self, state: &mut State<'_>) {
        state.forget_bindings();
        // SAFETY: the context is current.
        unsafe {
            state.gl.delete_vertex_array(self.name);
            self.lists
                .into_iter()
                .map(|list| list.name)
                .chain([self.vertices.name])
                .for_each(|buffer| state.gl.delete_buffer(buffer));
        }
    }

    /// Binds a list, making it if need be.
    fn open_list(&mut self, state: &mut State<'_>, list: usize) -> Result<&mut IndexBuffer> {
        state.bind_vertex_array(self.name);
        while self.lists.len() <= list {
            self.lists.push(IndexBuffer::new(state.gl)?);
        }
        self.bind_list(state, list);
        Ok(&mut self.lists[list])
    }

    /// The vertex array must be bound.
    fn bind_list(&mut self, state: &State<'_>, list: usize) {
        if changes(&mut self.bound_list, list) {
            // SAFETY: the context is current.
            unsafe { state.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.lists[list].name)) };
        }
    }

    /// The vertex array must be bound.
    #[cold]
    fn lay_out(&self, state: &mut State<'_>, format: Format, first: u32) {
        const QUAD: [Attribute; 5] = [
            (4, glow::FLOAT, std::mem::offset_of!(Quad, position)),
            (4, glow::FLOAT, std::mem::offset_of!(Quad, matrix)),
            (1, glow::UNSIGNED_INT, std::mem::offset_of!(Quad, template)),
            (4, glow::UNSIGNED_BYTE, std::mem::offset_of!(Quad, tint)),
            (4, glow::UNSIGNED_BYTE, std::mem::offset_of!(Quad, flash)),
        ];
        let sprites: [Attribute; Sprite::PER_INSTANCE] =
            std::array::from_fn(|at| (3, glow::FLOAT, at * size_of::<Sprite>()));
        let (attributes, stride, divisor): (&[Attribute], usize, u32) = match format {
            Format::Cells => (&[(2, glow::UNSIGNED_INT, 0)], size_of::<CellVertex>(), 0),
            Format::Sprites => (&sprites, Sprite::PER_INSTANCE * size_of::<Sprite>(), 1),
            Format::Quads => (&QUAD, size_of::<Quad>(), 1),
            Format::Patch => unreachable!("an image has no vertex array"),
        };
        let gl = state.gl;
        // SAFETY: the context is current, and with a buffer bound the offsets are not pointers.
        unsafe {
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices.name));
            for (location, &(count, kind, offset)) in (0..).zip(attributes) {
                let (stride, offset) = (stride as i32, (first as usize * stride + offset) as i32);
                match kind {
                    glow::UNSIGNED_INT => gl.vertex_attrib_pointer_i32(location, count, kind, stride, offset),
                    _ => gl.vertex_attrib_pointer_f32(
                        location,
                        count,
                        kind,
                        kind != glow::FLOAT,
                        stride,
                        offset,
                    ),
                }
                gl.vertex_attrib_divisor(location, divisor);
                gl.enable_vertex_attrib_array(location);
            }
            (attributes.len()..sprites.len())
                .for_each(|location| gl.disable_vertex_attrib_array(location as u32));
        }
    }
}

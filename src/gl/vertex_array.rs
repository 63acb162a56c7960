//! A layer's one vertex array and one vertex buffer, and the index buffers that pick from it.

use glow::HasContext;

use super::buffer::Buffer;
use super::context::{Gl, refused};
use super::state::{State, changes};
use crate::base::Result;
use crate::mesh::{CellVertex, Draw, Format, Quad, QuadIndices, Sprite, quad_indices};

pub(super) struct VertexArray {
    name: glow::VertexArray,
    pub vertices: Buffer,
    /// What the attributes are set up for, and the [`Quad`] that they start from.
    layout: Option<(Format, u32)>,
    /// A grid has one for each view. Sprites have one, for the quads of an instance.
    lists: Vec<Buffer>,
    bound_list: Option<usize>,
}

/// Components, type and offset in bytes.
type Attribute = (i32, u32, usize);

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

    pub fn write_sprites(&mut self, state: &mut State<'_>, sprites: &[Sprite]) -> Result<()> {
        if self.lists.is_empty() {
            let quads: [_; Sprite::PER_INSTANCE] =
                std::array::from_fn(|at| quad_indices(at as u32));
            self.write_indices(state, 0, &quads)?;
        }
        self.vertices.refill(state, bytemuck::cast_slice(sprites))
    }

    /// A program for the draw's format must be in use.
    pub fn draw(&mut self, state: &mut State<'_>, draw: &Draw) {
        const INDICES: i32 = size_of::<QuadIndices>() as i32 / 4;
        let (gl, count) = (state.gl, draw.quad_count() as i32);
        state.bind_vertex_array(self.name);
        // OpenGL ES cannot start from any instance but the first, so the attributes move instead.
        let first = if let Draw::Quads(quads) = draw { quads.start } else { 0 };
        if changes(&mut self.layout, (draw.format(), first)) {
            self.lay_out(state, draw.format(), first);
        }
        // SAFETY: the context is current. A layer makes batches only of what it has uploaded.
        unsafe {
            match draw {
                Draw::Cells { list, quads, .. } => {
                    self.bind_list(state, *list);
                    let offset = quads.start as i32 * size_of::<QuadIndices>() as i32;
                    gl.draw_elements(glow::TRIANGLES, count * INDICES, glow::UNSIGNED_INT, offset);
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
                    glow::UNSIGNED_INT => {
                        gl.vertex_attrib_pointer_i32(location, count, kind, stride, offset)
                    }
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
            for location in attributes.len()..sprites.len() {
                gl.disable_vertex_attrib_array(location as u32);
            }
        }
    }
}

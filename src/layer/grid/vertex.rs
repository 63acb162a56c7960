//! What a grid's vertex buffer holds. `shaders/grid/near.vert` reads it.
//!
//! A vertex has no texture coordinate and no size. It names a *template*, and the vertex shader finds the rest in the
//! [`TemplateTable`](crate::gpu::TemplateTable).

use bytemuck::{Pod, Zeroable};

use crate::gpu::{TEMPLATE_BITS, VertexLayout};

/// A corner of a grid cell. Which corner follows from its place in the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CellVertex {
    /// The low 16 bits of the column, then of the row. The difference from a cell in view wraps
    /// round to the right answer, however far from the world's origin the two are.
    pub cell: u32,
    pub content: CellContent,
}

/// The id of a template, under 11 bits of signed lift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct CellContent(pub u32);

pub(crate) type CellQuad = [CellVertex; 4];

impl CellVertex {
    pub const LAYOUT: VertexLayout = VertexLayout { attributes: 1, words_each: 2 };

    #[inline]
    pub fn new([column, row]: [i64; 2], content: CellContent) -> Self {
        Self { cell: column as u32 & 0xFFFF | (row as u32) << 16, content }
    }
}

impl CellContent {
    pub const MAX_LIFT: i32 = (1 << (31 - TEMPLATE_BITS)) - 1;

    #[inline]
    pub fn new(template: u32, lift: i16) -> Self {
        Self(template | (lift as u32) << TEMPLATE_BITS)
    }
}

//! What a grid's vertex buffer holds. `shaders/grid/near.vert` reads it.
//!
//! A vertex has no texture coordinate and no size. It names a *template*, and the vertex shader
//! finds the rest in the [`TemplateTable`](crate::gpu::TemplateTable).

use bytemuck::{Pod, Zeroable};

use crate::gpu::{TEMPLATE_BITS, VertexLayout};

/// A corner of a cell's quad. The vertex's index in the buffer says which corner it is.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CellVertex {
    /// The low 16 bits of the column, then those of the row. The shader subtracts a cell that is in
    /// view, and the difference wraps round to the right answer however far from the origin both
    /// cells are.
    pub cell: u32,
    pub content: CellContent,
}

/// A template id in the low bits, and a signed lift in the top 11 bits.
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

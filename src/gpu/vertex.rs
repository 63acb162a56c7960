//! The layouts of vertex buffers. `shaders/layer.vert` reads them.
//!
//! None holds a texture coordinate or a size. Each names a *template*, and the vertex shader finds
//! the rest in the [`TemplateTable`](super::TemplateTable).

use bytemuck::{Pod, Zeroable};

use super::SpriteRef;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// Four [`CellVertex`]es to a cell.
    Cells,
    /// [`Sprite`]s, none of which has a style unless `is_styled`.
    Sprites {
        is_styled: bool,
    },
    /// A swarm's records as the game wrote them. A styled one is as long as two [`Sprite`]s.
    Particles {
        is_styled: bool,
    },
    /// [`QuadSpan`](super::QuadSpan)s.
    Marks(MarkNeeds),
    /// The corners of a unit square, which all images share.
    Patch,
    /// The same square, for the two [`FarMethod`](super::FarMethod)s.
    TileLookup,
    MipColors,
}

/// What a program for marks must be able to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MarkNeeds {
    pub pieces: bool,
    pub pictures: bool,
}

impl Format {
    pub fn is_styled(self) -> bool {
        matches!(self, Self::Sprites { is_styled: true } | Self::Particles { is_styled: true })
    }
}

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
    #[inline]
    pub fn new([column, row]: [i64; 2], content: CellContent) -> Self {
        Self { cell: column as u32 & 0xFFFF | (row as u32) << 16, content }
    }
}

impl CellContent {
    pub const TEMPLATE_BITS: u32 = 21;
    pub const MAX_LIFT: i32 = (1 << (31 - Self::TEMPLATE_BITS)) - 1;

    #[inline]
    pub fn new(template: u32, lift: i16) -> Self {
        Self(template | (lift as u32) << Self::TEMPLATE_BITS)
    }
}

/// A character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    pub position: [f32; 2],
    pub look: SpriteRef,
}

impl Sprite {
    /// GPUs run vertices in groups of 32 or more, and many do not fill a group from several
    /// instances.
    pub const PER_INSTANCE: usize = 8;
    /// The last instance of a draw is read whole, so a buffer has this much to spare.
    pub const INSTANCE_BYTES: usize = Self::PER_INSTANCE * size_of::<Self>();

    /// The quad that the instances of a draw start from, given the first that it wants.
    ///
    /// OpenGL ES cannot start from any instance but the first, so the attributes must move. That is
    /// costly, so draws that start near each other share a base, and skip the quads before their own.
    pub fn base_for(first: u32) -> u32 {
        first / 64 * 64
    }
}

pub(crate) type QuadIndices = [u32; 6];

/// The two triangles of a quad whose vertices go top left, top right, bottom left, bottom right.
#[inline]
pub(crate) fn quad_indices(quad: u32) -> QuadIndices {
    [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)
}

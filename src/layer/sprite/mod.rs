//! The GPU data that characters and swarms share, which `shaders/common/sprite.vert` reads.
//!
//! A [`Sprite`] is a position and one more word, and all of a layer's sprites are uploaded again
//! whenever one moves. Everything else is in a table that stays on the GPU: an [`ArtTable`] holds
//! the frames of each tile and clip, and a layer adds records of its own to that.

mod art_table;
mod calls;
mod order;
mod records;
mod stream;

use bytemuck::{Pod, Zeroable};

use crate::gpu::VertexLayout;
pub(super) use art_table::{Art, ArtTable, LoadedArt};
pub(super) use calls::add_call;
pub use order::Sort;
pub(super) use order::{Order, drop_to_feet, interleaving_of};
pub(super) use records::quarter_turns;
pub(super) use stream::SpriteStream;

#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sprite {
    /// In layer pixels, relative to the vertices' origin.
    pub position: [f32; 2],
    /// What the sprite shows: a character's look, or a particle's index.
    pub word: u32,
}

impl Sprite {
    pub const PER_INSTANCE: u32 = 8;
    pub const LAYOUT: VertexLayout =
        VertexLayout { attributes: Self::PER_INSTANCE as u8, words_each: 3 };
}

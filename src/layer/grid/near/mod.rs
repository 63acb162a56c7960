//! Draws a grid as a quad for each cell, from a static vertex buffer.

pub(super) mod buffers;
pub(super) mod chunk_cache;
pub(super) mod index_list;
pub(super) mod list_cache;
mod mapped_cells;
pub(super) mod slot;

//! Buffers, textures and framebuffers.

pub(super) mod blanks;
pub(super) mod buffer;
pub(super) mod framebuffer;
pub(super) mod samplers;
pub(super) mod staging;
pub(super) mod texture;
pub(super) mod texture_copy;
pub(super) mod unit_square;
pub(super) mod vertex_array;

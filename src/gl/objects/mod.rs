//! Buffers, textures and framebuffers.

pub(super) mod atlas;
pub(super) mod buffer;
pub(super) mod framebuffer;
pub(super) mod staging;
pub(super) mod targets;
pub(super) mod texture;
pub(super) mod unit_square;
pub(super) mod vertex_array;

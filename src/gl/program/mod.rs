//! Programs: their sources, their linking, and their uniforms.

mod custom_source;
mod custom_uniforms;
mod link;
pub(super) mod linked;
pub(super) mod programs;
mod source;
mod uniform_block;
mod variants;

//! Programs: their sources, their linking, and their uniforms.

pub(super) mod custom_source;
pub(super) mod custom_uniforms;
pub(super) mod link;
pub(super) mod programs;
pub(super) mod variant;

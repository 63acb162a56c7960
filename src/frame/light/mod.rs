//! The passes that add up lamps in a light map.

pub(super) mod lamps;
pub(super) mod light_map;
pub(super) mod normals;
pub(super) mod pipeline;
mod shadow_tables;

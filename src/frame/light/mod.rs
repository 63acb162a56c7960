//! The passes that add up the sun and the lamps in a light map.

pub(super) mod feet;
pub(super) mod lamps;
pub(super) mod light_map;
pub(super) mod normals;
pub(super) mod pipeline;
mod records;
mod shadow_tables;

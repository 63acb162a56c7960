//! What a grid stores, and the geometry of its cells. Nothing here depends on a renderer.

pub(super) mod blank;
pub(super) mod cells;
pub(super) mod colors;
pub(super) mod lattice;
pub(super) mod overhang;
pub(super) mod palette;
pub(super) mod plane;
pub(super) mod span;
pub(super) mod tier;
pub(super) mod tier_cells;

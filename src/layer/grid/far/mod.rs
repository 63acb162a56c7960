//! Draws a distant grid as one quad, over a texture that has a texel for each cell.

pub(super) mod means;
pub(super) mod quad;

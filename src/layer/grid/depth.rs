//! The depths at which a grid's cells sort among the characters that the grid is linked with.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Lattice;
use super::data::plane::Plane;
use crate::layer::{Link, Role};

/// The y offset from a cell's foot to the line that the cell sorts by.
///
/// A floor cell sorts by its far edge, so that it is drawn before any character on it or beside it.
pub(super) fn from_foot(lattice: &Lattice, link: &Link<'_>) -> f64 {
    match link.role {
        Some(Role::Floor) => lattice.outline.min.y + link.depth_bias.end,
        _ => lattice.depth_from_foot(),
    }
}

/// The depth that puts a character just behind a floor tile that is higher than the character.
/// Returns `None` unless the character is under such a tile, or in the cell behind one.
///
/// Where cells interlock, a cell's far corner is level with the middles of the cells behind it.
/// Without this depth, a character in the near half of a cell would show through the terrace in
/// front.
pub(super) fn under(
    plane: &Plane<'_>,
    feet: DVec2,
    lift: f64,
    depth_bias: &Range<f64>,
) -> Option<f64> {
    let lattice = plane.lattice;
    let outline = plane.lattice.outline;
    let is_higher = |cell: &[i64; 2]| {
        f64::from(plane.lift(*cell)) > lift
            && plane.cells.shown(plane.cells.number(plane.stored(*cell))) != 0
    };
    let own = lattice.cell_at(feet);
    let before = || lattice.cell_at(DVec2::new(feet.x, lattice.foot(own).y + outline.max.y + 0.25));
    let cell = Some(own).filter(is_higher).or_else(|| Some(before()).filter(is_higher))?;
    let far_edge = lattice.foot(cell).y + outline.min.y;
    // Characters that the same tile covers keep their order.
    let share = (feet.y - far_edge) / outline.size().y;
    (share > 0.0)
        .then_some(far_edge + depth_bias.start + (depth_bias.end - depth_bias.start) * 0.9 * share)
}

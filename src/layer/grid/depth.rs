//! Where a grid's cells come among the characters that it is linked with.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Lattice;
use super::data::plane::Plane;
use crate::layer::{Link, Role};

/// How far below its foot is the line that a cell sorts by.
///
/// A floor goes by its far edge, so that it comes before all who stand on it or beside it.
pub(super) fn from_foot(lattice: &Lattice, link: &Link<'_>) -> f64 {
    match link.role {
        Some(Role::Floor) => lattice.outline.min.y + link.depth_bias.end,
        _ => lattice.depth_from_foot(),
    }
}

/// The depth at which a character comes just before a tile of a floor that is higher than it is, if
/// it is under that tile or in the cell behind.
///
/// Cells that interlock have their far corners beside the middles of those behind them. Without
/// this, one who stood in the near half of a cell would show through the terrace before it.
pub(super) fn under(
    plane: &Plane<'_>,
    feet: DVec2,
    lift: f64,
    depth_bias: &Range<f64>,
) -> Option<f64> {
    let (lattice, outline) = (plane.lattice, plane.lattice.outline);
    let is_higher = |cell: &[i64; 2]| {
        f64::from(plane.lift(*cell)) > lift
            && plane.cells.shown(plane.cells.number(plane.stored(*cell))) != 0
    };
    let own = lattice.cell_at(feet);
    let before = || lattice.cell_at(DVec2::new(feet.x, lattice.foot(own).y + outline.max.y + 0.25));
    let cell = Some(own).filter(is_higher).or_else(|| Some(before()).filter(is_higher))?;
    let far_edge = lattice.foot(cell).y + outline.min.y;
    // Those that it covers keep their order.
    let share = (feet.y - far_edge) / outline.size().y;
    (share > 0.0)
        .then_some(far_edge + depth_bias.start + (depth_bias.end - depth_bias.start) * 0.9 * share)
}

//! The corners and sides of cells, and which cells share them.

use nalgebra_glm::{DVec2, IVec2};

use crate::art::Flip;
use crate::layer::Orientation;

/// Which [spots](Spot) of a tile have a terrain in a [`WangSet`](super::WangSet).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// The four corners, as for shores.
    Corner,
    /// The four sides, as for roads and fences.
    Edge,
    /// All eight corners and sides, as in a "blob" set of 47 tiles.
    Mixed,
}

/// A side or a corner of a cell. On a grid of diamonds or hexagons, `Top` is the upper right side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Spot {
    Top,
    TopRight,
    Right,
    BottomRight,
    Bottom,
    BottomLeft,
    Left,
    TopLeft,
}

/// The offset from the middle of a cell to each of its spots, in half cells.
pub(super) const DIRECTIONS: [[i32; 2]; 8] =
    [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];

impl Kind {
    /// The indices of the spots that this kind uses.
    pub(super) fn spots(self) -> impl Iterator<Item = usize> + Clone {
        (usize::from(self == Self::Corner)..8).step_by(if self == Self::Mixed { 1 } else { 2 })
    }
}

/// The terrains that a tile shows at each spot once it is flipped.
pub(crate) fn flipped(terrains: [u8; 8], flip: Flip) -> [u8; 8] {
    let vectors = DIRECTIONS.map(|way| DVec2::from(way.map(f64::from)));
    vectors.map(|to| {
        vectors.iter().position(|from| flip.matrix() * from == to).map_or(0, |at| terrains[at])
    })
}

/// The cell that is some steps `right` and `down` from `cell`, in the directions that spots are
/// named by. Returns `None` if its coordinates would overflow.
pub(super) fn step(
    orientation: Orientation,
    cell: IVec2,
    [right, down]: [i32; 2],
) -> Option<IVec2> {
    let mut at = cell.cast::<i64>();
    let right = i64::from(right);
    let down = i64::from(down);
    if let Some((stagger, _)) = orientation.stagger() {
        // In half cells, each step is a diagonal one.
        let along = stagger.axis();
        let across = 1 - stagger.axis();
        let halves = [right - down, right + down];
        let shift = |line: i64| (line + i64::from(stagger.shifts_even())) & 1;
        let half_cells = 2 * at[across] + shift(at[along]) + halves[across];
        at[along] += halves[along];
        at[across] = (half_cells - shift(at[along])) / 2;
    } else {
        at.x += right;
        at.y += down;
    }
    Some(IVec2::new(at.x.try_into().ok()?, at.y.try_into().ok()?))
}

//! Where the cells of a grid are, in every orientation.

use nalgebra_glm::{DMat2, DVec2, IVec2, UVec2};

use crate::base::math::{self, Affine, per_axis};
use crate::base::{Error, ErrorKind, Rect, Result};

/// How a grid's cells are laid out. These are Tiled's orientations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. Columns count down to the right, and rows down to the left, from a top corner at
    /// the layer's origin.
    Isometric,
    /// Diamonds that fill a rectangle.
    Staggered(Stagger),
    /// Hexagons.
    Hexagonal {
        /// Staggered rows make pointed tops, and staggered columns flat ones.
        stagger: Stagger,
        /// The length in pixels of the two sides that are not slanted.
        side: u32,
    },
    /// Parallelograms. The pictures in them are not sheared.
    Oblique {
        /// How many pixels each row is shifted to the right, and each column down.
        skew: [i32; 2],
    },
}

/// Which lines of a staggered or hexagonal grid are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Odd rows, to the right.
    OddRows,
    /// Even rows, to the right.
    EvenRows,
    /// Odd columns, down.
    OddColumns,
    /// Even columns, down.
    EvenColumns,
}

impl Stagger {
    /// The axis of the coordinate whose parity counts.
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::OddRows | Self::EvenRows))
    }

    pub(crate) fn shifts_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }
}

/// All orientations as one formula. A cell's *foot*, the bottom left corner of the box around it,
/// is at `first_foot + basis * cell + zigzag * parity(cell)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub orientation: Orientation,
    pub cell_size: UVec2,
    pub first_foot: DVec2,
    pub basis: DMat2,
    pub zigzag: DMat2,
    pub inverse_basis: DMat2,
    /// The box around a cell. A staggered cell of odd size is a pixel smaller than `cell_size`.
    pub box_size: DVec2,
    /// The box around a cell's shape, from its foot.
    pub outline: Rect,
    /// From a cell's foot to the corner that its column and row start from, where there is no stagger.
    to_corner: DVec2,
}

/// A lattice as a shader walks it. A cell's foot is at `unit * step`, from the vertices' origin, and
/// the cell is `floor(to_cell * step + bias)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellSteps {
    pub unit: DMat2,
    pub to_cell: DMat2,
    pub bias: f64,
    /// Only steps whose coordinates have an even sum are cells.
    pub is_checkered: bool,
    /// The middle of a cell, from its foot.
    pub center: DVec2,
    /// How far a cell reaches towards the middle of a neighbour, as a share of the way.
    pub reach: f64,
}

impl Lattice {
    pub fn new(cell_size: UVec2, orientation: Orientation) -> Result<Self> {
        let (width, height) = (f64::from(cell_size.x), f64::from(cell_size.y));
        let (mut box_size, mut zigzag) = (DVec2::new(width, height), DMat2::zeros());
        let (first_foot, basis) = match (orientation, orientation.stagger()) {
            (_, Some((stagger, side))) => {
                let (along, across) = (stagger.axis(), 1 - stagger.axis());
                let slant = ((box_size[along] - side) / 2.0).trunc();
                let half = (box_size[across] / 2.0).floor();
                box_size[along] = 2.0 * slant + side;
                box_size[across] = 2.0 * half;
                let mut first_foot = DVec2::new(0.0, box_size.y);
                zigzag[(across, along)] = if stagger.shifts_even() { -half } else { half };
                first_foot[across] += if stagger.shifts_even() { half } else { 0.0 };
                (
                    first_foot,
                    math::diagonal(per_axis(
                        |axis| if axis == along { slant + side } else { 2.0 * half },
                    )),
                )
            }
            (Orientation::Isometric, _) => (
                DVec2::new(-(width / 2.0).floor(), height),
                DMat2::new(width, -width, height, height) / 2.0,
            ),
            (Orientation::Oblique { skew: [x, y] }, _) => {
                (DVec2::new(x.into(), height), DMat2::new(width, x.into(), y.into(), height))
            }
            _ => (DVec2::new(0.0, height), math::diagonal(box_size)),
        };
        let inverse_basis =
            basis.try_inverse().filter(|_| cell_size.min() > 0).ok_or_else(|| {
                let cause = format!(
                    "cells of size {}x{} ({orientation:?}) have no area",
                    cell_size.x, cell_size.y
                );
                Error::new(ErrorKind::Argument, cause)
            })?;
        let to_corner = match orientation {
            Orientation::Isometric => -first_foot,
            _ => -basis.column(1),
        };
        let outline = match orientation.stagger() {
            Some(_) => Rect::new([0.0, -box_size.y], [box_size.x, 0.0]),
            None => {
                Rect::new([0.0; 2], [1.0; 2]).through(&Affine { linear: basis, shift: to_corner })
            }
        };
        Ok(Self {
            orientation,
            cell_size,
            first_foot,
            basis,
            zigzag,
            inverse_basis,
            box_size,
            outline,
            to_corner,
        })
    }

    /// On a whole pixel, as in Tiled, even where an isometric cell of odd size puts it between two.
    pub fn foot(&self, cell: [i64; 2]) -> DVec2 {
        let parity = per_axis(|axis| (cell[axis] & 1) as f64);
        (self.first_foot + self.basis * per_axis(|axis| cell[axis] as f64) + self.zigzag * parity)
            .map(math::round)
    }

    #[inline]
    pub fn cell_to_point(&self, cell: DVec2) -> DVec2 {
        if self.orientation.stagger().is_none() {
            return self.first_foot + self.to_corner + self.basis * cell;
        }
        let whole = [cell.x, cell.y].map(math::floor);
        self.box_corner(whole)
            + per_axis(|axis| (cell[axis] - whole[axis] as f64) * self.box_size[axis])
    }

    pub fn point_to_cell(&self, point: DVec2) -> DVec2 {
        let Some((stagger, side)) = self.orientation.stagger() else {
            // Dividing, where the inverse would multiply, keeps a point on a cell's edge on the
            // edge.
            let (basis, offset) = (self.basis, point - (self.first_foot + self.to_corner));
            return DMat2::new(basis.m22, -basis.m12, -basis.m21, basis.m11) * offset
                / basis.determinant();
        };
        let (along, across) = (stagger.axis(), 1 - stagger.axis());
        let within = |cell: [i64; 2]| (point - self.box_corner(cell)).component_div(&self.box_size);
        // 1 on a cell's outline, and less inside.
        let distance = |cell: &[i64; 2]| {
            let from_center = within(*cell).map(|at| (2.0 * at - 1.0).abs());
            let slanted = 1.0 - side / self.box_size[along];
            from_center[across].max(from_center[along] + from_center[across] * slanted)
        };
        let guess = (self.inverse_basis * (point - self.box_corner([0, 0])))
            .map(|at| math::floor(at.clamp(-1e15, 1e15)));
        let around = (0..9).map(|at| [guess.x + 1 - at % 3, guess.y + 1 - at / 3]);
        let cell = around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or_default();
        per_axis(|axis| cell[axis] as f64 + within(cell)[axis].clamp(0.0, 1.0 - 1e-6))
    }

    /// Those of a cell's shape, in turn. Where there are only four, two are there twice.
    pub fn corners(&self, cell: [i64; 2]) -> [DVec2; 6] {
        let Some((stagger, side)) = self.orientation.stagger() else {
            let first = per_axis(|axis| cell[axis] as f64);
            let steps = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 1.0]];
            return steps.map(|step| self.cell_to_point(first + DVec2::from(step)));
        };
        let (length, width) = (self.box_size[stagger.axis()], self.box_size[1 - stagger.axis()]);
        let (near, far) = ((length - side) / 2.0, (length + side) / 2.0);
        [
            [0.0, width / 2.0],
            [near, width],
            [far, width],
            [length, width / 2.0],
            [far, 0.0],
            [near, 0.0],
        ]
        .map(|at| self.box_corner(cell) + per_axis(|axis| at[axis ^ stagger.axis()]))
    }

    pub fn cell_at(&self, point: DVec2) -> [i64; 2] {
        self.point_to_cell(point).map(math::floor).into()
    }

    /// How far below its foot is the line that parts what is behind a cell from what is in front.
    ///
    /// That is its front edge if that is level. A front corner is lower than much that stands
    /// before the two edges beside it, so other cells go by their middles.
    pub fn depth_from_foot(&self) -> f64 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique { skew: [_, 0] } => 0.0,
            _ => self.cell_to_point(DVec2::repeat(0.5)).y - self.foot([0, 0]).y,
        }
    }

    /// The distance in pixels from one column to the next, and from one row to the next.
    pub fn pitch(&self) -> DVec2 {
        if self.orientation == Orientation::Isometric {
            self.cell_size.cast()
        } else {
            self.basis.diagonal()
        }
    }

    /// Feet as whole multiples of two steps, which a shader can walk in drawing order. Where cells
    /// interlock, every other such point has none, as on a chessboard.
    pub fn steps(&self) -> CellSteps {
        let mut steps = CellSteps {
            unit: self.basis,
            to_cell: DMat2::identity(),
            bias: 0.25,
            is_checkered: self.orientation == Orientation::Isometric,
            center: self.outline.center(),
            reach: 0.5,
        };
        if let Some((stagger, side)) = self.orientation.stagger() {
            let (along, across) = (stagger.axis(), 1 - stagger.axis());
            steps.unit[(across, across)] /= 2.0;
            steps.bias = if stagger.shifts_even() { 0.75 } else { 0.25 };
            steps.is_checkered = true;
            steps.reach += side / (4.0 * self.basis[(along, along)]);
        } else if steps.is_checkered {
            steps.unit = math::diagonal(self.box_size / 2.0);
        }
        CellSteps { to_cell: self.inverse_basis * steps.unit, ..steps }
    }

    fn box_corner(&self, cell: [i64; 2]) -> DVec2 {
        self.foot(cell) - DVec2::new(0.0, self.box_size.y)
    }
}

impl Orientation {
    /// With the length of the straight sides: a staggered diamond is a hexagon that has none.
    pub(crate) fn stagger(self) -> Option<(Stagger, f64)> {
        match self {
            Self::Staggered(stagger) => Some((stagger, 0.0)),
            Self::Hexagonal { stagger, side } => Some((stagger, side.into())),
            _ => None,
        }
    }
}

#[inline]
pub(crate) fn widen(cell: IVec2) -> [i64; 2] {
    [cell.x.into(), cell.y.into()]
}

/// The order of overlapping tiles on orthogonal and oblique grids. Other grids go by screen y, then
/// x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RenderOrder {
    /// Each row from left to right, and rows from top to bottom.
    #[default]
    RightDown,
    /// Each row from left to right, and rows from bottom to top.
    RightUp,
    /// Each row from right to left, and rows from top to bottom.
    LeftDown,
    /// Each row from right to left, and rows from bottom to top.
    LeftUp,
}

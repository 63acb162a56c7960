//! Where the cells of a grid are, in every orientation.

use nalgebra_glm::{DMat2, DVec2, IVec2, UVec2};

use crate::base::math::{self, Affine, per_axis};
use crate::base::{Error, ErrorKind, Rect, Result};

/// How a grid's cells are laid out. These are Tiled's orientations.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns. This is the default.
    #[default]
    Orthogonal,
    /// Diamonds on diagonal axes. Column numbers increase down and to the right, and row numbers
    /// down and to the left. The top corner of the cell `[0, 0]` is at the layer's origin.
    Isometric,
    /// Diamonds in rows and columns, with every other row or column shifted by half a cell, so that
    /// a block of cells is a rectangle on the screen.
    Staggered(Stagger),
    /// Hexagons, with every other row or column shifted by half a cell.
    Hexagonal {
        /// Which rows or columns are shifted. Staggered rows give hexagons with pointed tops, and
        /// staggered columns give flat tops.
        stagger: Stagger,
        /// The length in pixels of the two sides that are not slanted.
        side: u32,
    },
    /// Parallelograms. Only the cells' positions are skewed, and not the tiles' pictures.
    Oblique {
        /// In pixels: how far each row is shifted to the right of the row before, and how far each
        /// column is shifted down from the column before.
        skew: [i32; 2],
    },
}

/// Which rows or columns of a staggered or hexagonal grid are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Odd rows are shifted to the right.
    OddRows,
    /// Even rows are shifted to the right.
    EvenRows,
    /// Odd columns are shifted down.
    OddColumns,
    /// Even columns are shifted down.
    EvenColumns,
}

impl Stagger {
    /// The axis whose coordinate decides whether a cell is shifted: 0 for columns, or 1 for rows.
    pub(crate) fn axis(self) -> usize {
        usize::from(matches!(self, Self::OddRows | Self::EvenRows))
    }

    pub(crate) fn shifts_even(self) -> bool {
        matches!(self, Self::EvenRows | Self::EvenColumns)
    }
}

/// The geometry of a grid, as one formula for all orientations. A cell's *foot* is the bottom left
/// corner of its bounding box, and is at `first_foot + basis * cell + zigzag * parity(cell)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub orientation: Orientation,
    pub cell_size: UVec2,
    pub first_foot: DVec2,
    pub basis: DMat2,
    pub zigzag: DMat2,
    pub inverse_basis: DMat2,
    /// The size of a cell's bounding box. On a staggered or hexagonal grid, rounding can make this
    /// a pixel smaller than `cell_size`.
    pub box_size: DVec2,
    /// The bounding box of a cell's shape, relative to its foot.
    pub outline: Rect,
    /// The offset from a cell's foot to the corner that is at its whole cell coordinates. Not used
    /// by staggered or hexagonal grids.
    to_corner: DVec2,
}

/// A lattice in the form that a shader iterates over. For a whole-number vector `step`, a cell's
/// foot is at `unit * step` from the vertices' origin, and the cell's coordinates are
/// `floor(to_cell * step + bias)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CellSteps {
    pub unit: DMat2,
    pub to_cell: DMat2,
    pub bias: f64,
    /// Whether only the steps whose coordinates have an even sum are cells.
    pub is_checkered: bool,
    /// The middle of a cell, relative to its foot.
    pub center: DVec2,
    /// How far a cell reaches towards the middle of a neighbour, as a share of the way.
    pub reach: f64,
}

impl Lattice {
    pub fn new(cell_size: UVec2, orientation: Orientation) -> Result<Self> {
        let width = f64::from(cell_size.x);
        let height = f64::from(cell_size.y);
        let mut box_size = DVec2::new(width, height);
        let mut zigzag = DMat2::zeros();
        let (first_foot, basis) = match (orientation, orientation.stagger()) {
            (_, Some((stagger, side))) => {
                let along = stagger.axis();
                let across = 1 - stagger.axis();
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

    /// A cell's foot, in layer pixels. It is rounded to a whole pixel, as in Tiled, which matters
    /// for isometric cells of odd size.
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
            // Dividing by the determinant, rather than multiplying by the inverse, avoids rounding
            // a point off the cell edge that it lies on.
            let basis = self.basis;
            let offset = point - (self.first_foot + self.to_corner);
            return DMat2::new(basis.m22, -basis.m12, -basis.m21, basis.m11) * offset
                / basis.determinant();
        };
        let along = stagger.axis();
        let across = 1 - stagger.axis();
        let within = |cell: [i64; 2]| (point - self.box_corner(cell)).component_div(&self.box_size);
        // This distance is 1 on a cell's outline, and less inside.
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

    /// The corners of a cell, in order around its edge. A cell with four corners repeats two of
    /// them.
    pub fn corners(&self, cell: [i64; 2]) -> [DVec2; 6] {
        let Some((stagger, side)) = self.orientation.stagger() else {
            let first = per_axis(|axis| cell[axis] as f64);
            let steps = [[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.0, 1.0]];
            return steps.map(|step| self.cell_to_point(first + DVec2::from(step)));
        };
        let length = self.box_size[stagger.axis()];
        let width = self.box_size[1 - stagger.axis()];
        let near = (length - side) / 2.0;
        let far = (length + side) / 2.0;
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

    /// The y offset from a cell's foot to the line that separates what is drawn behind the cell
    /// from what is drawn in front.
    ///
    /// The line is the cell's front edge, if that edge is level. Any other cell uses its middle,
    /// since its front corner is lower than many points that are in front of the two edges beside
    /// that corner.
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

    /// Expresses the cells' feet as whole multiples of two vectors, so that a shader can visit them
    /// in drawing order. Where cells interlock, only every other such point is a cell, as on a
    /// chessboard.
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
            let along = stagger.axis();
            let across = 1 - stagger.axis();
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
    /// The stagger, if any, and the length of the sides that are not slanted. A staggered diamond
    /// is a hexagon in which that length is 0.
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

/// The order in which an orthogonal or oblique grid draws its tiles. Where tiles overlap, the later
/// one is on top.
///
/// Other grids ignore this setting, and draw from top to bottom and then from left to right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RenderOrder {
    /// Each row from left to right, and rows from top to bottom. This is the default.
    #[default]
    RightDown,
    /// Each row from left to right, and rows from bottom to top.
    RightUp,
    /// Each row from right to left, and rows from top to bottom.
    LeftDown,
    /// Each row from right to left, and rows from bottom to top.
    LeftUp,
}

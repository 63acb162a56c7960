//! A grid as the endless plane that the camera sees, and the order in which its cells are drawn.
//!
//! On a grid that repeats, many cells of the plane show the same *stored* cell.
//!
//! Cells are drawn along *lines*, one *step* at a time. Lines are rows and steps are columns,
//! except on an isometric grid, where a line is the cells that share a screen y. Either way, what a
//! camera sees is close to a box of steps and lines.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::cells;
use super::cells::{CHUNK_CELLS, Cells};
use super::colors::CellColors;
use super::lattice::RenderOrder;
use super::tier::Tier;
use crate::base::{Area, Color, Rect, math};
use crate::layer::grid::{Lattice, Orientation};

/// A coordinate far past any cell, yet small enough not to overflow in sums and products.
const FAR: i64 = 1 << 52;

#[derive(Clone, Copy)]
pub(crate) struct Plane<'a> {
    pub cells: &'a Cells,
    pub colors: &'a CellColors,
    pub lattice: &'a Lattice,
    pub repeat_ranges: RepeatRanges,
    /// Whether steps (index 0) and lines (index 1) are drawn from last to first.
    pub backwards: [bool; 2],
}

/// For each axis along which a grid repeats: the first cell of the repeated range, and its length.
pub(crate) type RepeatRanges = [Option<(i64, i64)>; 2];

impl<'a> Plane<'a> {
    pub fn of(Tier { grid, cells, colors, .. }: Tier<'a>) -> Self {
        let lattice = &grid.lattice;
        let repeat_ranges = [0, 1].map(|axis| {
            let span = grid.settings.repeat.axes[axis].then(|| grid.span())?;
            let pitch = lattice.pitch()[axis];
            let period = grid.settings.repeat.period(axis, span.length(axis) as f64 * pitch)?;
            let period = math::floor(period / pitch + 0.5).clamp(1, 1 << 32);
            // A staggered pattern repeats only after two lines, so its period must be even.
            let zigzags =
                lattice.orientation.stagger().is_some_and(|(stagger, _)| stagger.axis() == axis);
            Some((span.min[axis], if zigzags { period + period % 2 } else { period }))
        });
        let backwards = match (lattice.orientation, grid.render_order) {
            (Orientation::Orthogonal | Orientation::Oblique { .. }, order) => [
                matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp),
                matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp),
            ],
            _ => [false; 2],
        };
        Self { cells, colors, lattice, repeat_ranges, backwards }
    }

    pub fn repeats(&self) -> bool {
        self.repeat_ranges != [None; 2]
    }

    /// Whether the plane has anything to draw beyond the stored chunks.
    pub fn is_endless(&self) -> bool {
        self.repeats() || self.cells.blank != 0
    }

    /// Whether the cells' bounding boxes fill the plane without overlapping.
    pub fn is_orthogonal(&self) -> bool {
        self.lattice.orientation == Orientation::Orthogonal
    }

    pub fn is_isometric(&self) -> bool {
        self.lattice.orientation == Orientation::Isometric
    }

    /// The stored cell that a cell of the plane shows.
    pub fn stored(&self, cell: [i64; 2]) -> [i64; 2] {
        let fold = |at: i64, (first, period): (i64, i64)| {
            first + at.saturating_sub(first).rem_euclid(period)
        };
        [0, 1].map(|axis| {
            self.repeat_ranges[axis].map_or(cell[axis], |repeat| fold(cell[axis], repeat))
        })
    }

    /// The cells in an area of the plane that show a stored cell.
    pub fn copies_in(
        &self,
        stored: [i64; 2],
        area: Area,
    ) -> impl Iterator<Item = [i64; 2]> + use<> {
        let is_shown = self.stored(stored) == stored;
        let [columns, rows] = [0, 1].map(|axis| {
            // On an axis that does not repeat, a period longer than any area gives a single copy.
            let period = self.repeat_ranges[axis].map_or(FAR, |(_, period)| period);
            let first = area.min[axis] + (stored[axis] - area.min[axis]).rem_euclid(period);
            let end = if is_shown { area.max[axis] } else { first };
            (first..end).step_by(period.min(area.length(axis)) as usize)
        });
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// The offset from the stored cells to the copy that holds a point: whole periods, in pixels.
    pub fn periods_to(&self, point: DVec2) -> DVec2 {
        if !self.repeats() {
            return DVec2::zeros();
        }
        let cell = self.lattice.cell_at(point);
        self.lattice.basis * math::per_axis(|axis| (cell[axis] - self.stored(cell)[axis]) as f64)
    }

    /// Whether a chunk of the plane might have anything in it.
    pub fn has_chunk(&self, chunk: [i64; 2]) -> bool {
        self.is_endless() || self.cells.chunk(chunk).is_some()
    }

    /// The range of indices within a chunk outside which every chunk of the plane is empty.
    pub fn used_places(&self) -> Range<usize> {
        // Only a small grid is trimmed. A large one is likely to grow, and each new row would cause
        // all of it to be uploaded again.
        let is_small =
            self.cells.extent.length(1) <= cells::SIDE && self.repeat_ranges[1].is_none();
        if is_small && self.cells.blank == 0 { self.cells.used_places() } else { 0..CHUNK_CELLS }
    }

    /// The palette numbers that a chunk of the plane is drawn with.
    pub fn read_chunk(&self, chunk: [i64; 2]) -> [u32; CHUNK_CELLS] {
        let mut numbers = [0; CHUNK_CELLS];
        if self.repeats() {
            for (number, cell) in numbers.iter_mut().zip(cells::cells_of(chunk).points()) {
                *number = self.cells.number(self.stored(cell));
            }
        } else if let Some(stored) = self.cells.chunk(chunk) {
            numbers = stored.numbers;
        }
        if self.cells.blank != 0 {
            numbers = numbers.map(|number| self.cells.shown(number));
        }
        numbers
    }

    #[inline]
    pub fn read_colors(&self, chunk: [i64; 2], out: &mut [Color; CHUNK_CELLS]) {
        if !self.repeats() {
            return self.colors.read(chunk, out);
        }
        for (color, cell) in out.iter_mut().zip(cells::cells_of(chunk).points()) {
            *color = self.colors.shown(self.stored(cell));
        }
    }

    pub fn lift(&self, cell: [i64; 2]) -> i16 {
        if self.is_level() { 0 } else { self.cells.lift(self.stored(cell)) }
    }

    #[inline]
    pub fn is_level(&self) -> bool {
        self.cells.lifts == [0; 2]
    }

    /// Whether any tile may reach outside its cell's bounding box.
    pub fn has_overhangs(&self) -> bool {
        !self.is_level() || !self.cells.palette.overhang.is_none()
    }

    /// The lifts of a chunk of the plane.
    pub fn read_lifts(&self, chunk: [i64; 2]) -> [i16; CHUNK_CELLS] {
        let mut lifts = [0; CHUNK_CELLS];
        if self.repeats() && !self.is_level() {
            for (lift, cell) in lifts.iter_mut().zip(cells::cells_of(chunk).points()) {
                *lift = self.lift(cell);
            }
        } else if let Some(stored) =
            self.cells.chunk(chunk).and_then(|stored| stored.lifts.as_ref())
        {
            lifts = **stored;
        }
        lifts
    }

    /// Where a cell's tile stands: at its foot, raised by its lift.
    pub fn base(&self, cell: [i64; 2]) -> DVec2 {
        self.lattice.foot(cell) - DVec2::new(0.0, self.lift(cell).into())
    }

    /// The steps and lines outside which the plane is empty.
    pub fn extent(&self) -> Area {
        let everywhere = Area { min: [-FAR; 2], max: [FAR; 2] };
        self.steps_over(&if self.cells.blank == 0 {
            self.unfolded(&self.cells.extent)
        } else {
            everywhere
        })
    }

    /// The box of the plane's cells that holds all copies of a box of stored cells.
    pub fn unfolded(&self, stored: &Area) -> Area {
        Area::from_axes(|axis| self.repeat_ranges[axis].map_or(stored.range(axis), |_| -FAR..FAR))
    }

    /// A box, relative to a cell's foot, that holds any tile that could show in `rect`.
    ///
    /// One huge tile should not widen the search everywhere. So if the palette has such a tile,
    /// only the overhangs of the chunks that could reach `rect` are counted.
    pub fn reach_near(&self, rect: &Rect) -> Rect {
        let palette = &self.cells.palette;
        let cell = self.at_any_lift(&palette.cell_box());
        let anywhere = self.at_any_lift(&self.level_reach());
        let modest = (4.0 * cell.size()).sup(&(rect.size() / 4.0));
        if anywhere.size() <= modest || self.is_endless() {
            return anywhere;
        }
        let around = self.steps_touching(rect, &anywhere).intersection(&self.extent());
        let mut reach = cell;
        for (key, chunk) in self.cells.chunks_in(cells::chunks_over(&self.cells_over(&around))) {
            let own = self.at_any_lift(&chunk.overhang.reach);
            let reaches_rect = !chunk.overhang.is_none()
                && self
                    .steps_touching(rect, &own)
                    .overlaps(&self.steps_over(&cells::cells_of(key)));
            if reaches_rect {
                reach = reach.union(&own);
            }
        }
        reach
    }

    /// A box, relative to a cell's foot, that holds any tile that is not lifted.
    pub fn level_reach(&self) -> Rect {
        self.cells.palette.cell_box().union(&self.cells.palette.overhang.reach)
    }

    /// Grows a box to allow for every lift that the grid's cells may have.
    pub fn at_any_lift(&self, bounds: &Rect) -> Rect {
        let [least, most] = self.cells.lifts.map(|lift| DVec2::new(0.0, lift.into()));
        Rect::new(bounds.min - most, bounds.max - least)
    }

    /// The steps and lines of the cells whose tiles could show in `rect`, if tiles stay within
    /// `reach` of their feet.
    pub fn steps_touching(&self, rect: &Rect, reach: &Rect) -> Area {
        let lattice = self.lattice;
        let feet = reach.positions_touching(rect).moved(-lattice.first_foot);
        let inside = if self.is_isometric() {
            let half = lattice.box_size / 2.0;
            // A foot between two pixels is drawn on the later one.
            let rounding = half.map(f64::fract);
            Rect::new((feet.min - rounding).component_div(&half), feet.max.component_div(&half))
        } else {
            let zigzag = lattice.zigzag * DVec2::repeat(1.0);
            let feet = feet.union(&feet.moved(-zigzag));
            Rect::bounding(feet.corners().map(|corner| lattice.inverse_basis * corner))
        };
        let bounded = |at: i64| at.clamp(-FAR, FAR);
        Area::from_axes(|axis| {
            bounded(math::floor(inside.min[axis])) + 1..bounded(math::ceil(inside.max[axis]))
        })
    }

    /// The box of steps and lines around a box of cells.
    pub fn steps_over(&self, cells: &Area) -> Area {
        let Area { min: [left, top], max: [right, bottom] } = *cells;
        if self.is_isometric() && !cells.is_empty() {
            Area { min: [left - bottom + 1, left + top], max: [right - top, right + bottom - 1] }
        } else {
            *cells
        }
    }

    /// The box of cells around a box of steps and lines.
    pub fn cells_over(&self, steps: &Area) -> Area {
        let Area { min: [left, top], max: [right, bottom] } = *steps;
        if self.is_isometric() {
            Area {
                min: [(left + top) >> 1, (top - right) >> 1],
                max: [(right + bottom) >> 1, ((bottom - left) >> 1) + 1],
            }
        } else {
            *steps
        }
    }

    /// On a grid of staggered columns, the parity of the columns that are not shifted down. Those
    /// columns are drawn first.
    pub fn raised_parity(&self) -> Option<i64> {
        let (stagger, _) = self.lattice.orientation.stagger()?;
        (stagger.axis() == 0).then_some(stagger.shifts_even().into())
    }

    /// A sort key that puts cells in drawing order.
    pub fn rank(&self, cell: [i64; 2]) -> (i64, bool, i64) {
        let place = self.steps_over(&Area::single(cell)).min;
        let [step, line] =
            [0, 1].map(|axis| if self.backwards[axis] { -place[axis] } else { place[axis] });
        (line, self.raised_parity().is_some_and(|parity| step & 1 != parity), step)
    }
}

//! Lists of the quads around a view, in drawing order: what a grid's index buffers hold.
//!
//! The chunks in the vertex buffer are in no order, so the index list is what lets a whole layer be
//! one draw call.

use std::ops::Range;

use crate::base::Area;
use crate::gpu::{DepthRun, QuadIndices, Runs, Sorter, quad_indices};
use crate::layer::grid::data::cells::{self, Bits, SIDE};
use crate::layer::grid::data::plane::Plane;
use crate::layer::occlusion::Solids;

/// The CPU's record of one index buffer.
#[derive(Default)]
pub(crate) struct IndexList {
    /// The steps and lines that the list covers.
    pub area: Area,
    pub is_valid: bool,
    pub last_used: u64,
    /// The chunks that have quads in the list.
    pub chunks: Vec<[i64; 2]>,
    /// A fingerprint of the grids above, whose opaque tiles culled quads from the list.
    pub occluders: u64,
    /// The atlas generation in which the list's tiles were loaded.
    pub generation: u64,
    /// The cells that the list's chunks hide, and the grid's `uncoverings` when they were
    /// collected.
    pub solids: Solids,
    pub uncoverings: Option<u64>,
    /// Runs of quads that do not overlap. Empty unless the list was built with `needs_runs`.
    pub runs: Runs,
    /// If the list is sorted by depth: its quads, grouped by the y of their feet.
    pub depth_runs: Vec<DepthRun>,
    /// The number of quads before each line, in drawing order, and then the total.
    line_starts: Vec<u32>,
}

/// Scratch: for each chunk in a box, the number of its first quad and a mask of the cells to list.
#[derive(Default)]
pub(crate) struct ChunkLookup {
    chunks: Area,
    entries: Vec<(u32, Bits)>,
}

/// Scratch: each cell of a list with its quad, while they are sorted by depth.
#[derive(Default)]
pub(crate) struct DepthSorter {
    cells: Vec<([i64; 2], u32)>,
    keys: Vec<u64>,
    sorter: Sorter<([i64; 2], u32)>,
}

impl ChunkLookup {
    pub fn reset(&mut self, chunks: Area) {
        self.chunks = chunks;
        self.entries.clear();
        self.entries.resize((chunks.length(0) * chunks.length(1)) as usize, Default::default());
    }

    pub fn set(&mut self, chunk: [i64; 2], first_quad: u32, listed: Bits) {
        let at = self.place(chunk);
        self.entries[at] = (first_quad, listed);
    }

    /// The quad of the first cell in one row of a chunk, and the cells of that row to list.
    #[inline]
    fn row(&self, chunk_x: i64, y: i64) -> (u32, u32) {
        let (first_quad, listed) = &self.entries[self.place([chunk_x, y.div_euclid(SIDE)])];
        let row = y.rem_euclid(SIDE);
        (first_quad.wrapping_add((row * SIDE) as u32), listed[row as usize])
    }

    #[inline]
    fn place(&self, [x, y]: [i64; 2]) -> usize {
        ((y - self.chunks.min[1]) * self.chunks.length(0) + x - self.chunks.min[0]) as usize
    }
}

impl IndexList {
    /// Lists the quads of `area`. With `needs_runs`, it also splits them into runs with no
    /// overlaps.
    pub fn build(
        &mut self,
        plane: &Plane<'_>,
        lookup: &ChunkLookup,
        needs_runs: bool,
        out: &mut Vec<QuadIndices>,
    ) {
        out.clear();
        self.line_starts.clear();
        self.runs.clear();
        for line in self.lines(plane) {
            self.line_starts.push(out.len() as u32);
            walk(plane, lookup, line, self.area.range(0), |_, quad| out.push(quad_indices(quad)));
            if needs_runs {
                walk(plane, lookup, line, self.area.range(0), |cell, _| {
                    add_to_runs(plane, cell, &mut self.runs)
                });
            }
        }
        self.line_starts.push(out.len() as u32);
        self.is_valid = true;
    }

    /// Does what [`build`](Self::build) does, but sorts the quads by their feet, from top to
    /// bottom.
    pub fn build_by_depth(
        &mut self,
        plane: &Plane<'_>,
        lookup: &ChunkLookup,
        needs_runs: bool,
        DepthSorter { cells, keys, sorter }: &mut DepthSorter,
        out: &mut Vec<QuadIndices>,
    ) {
        cells.clear();
        for line in self.lines(plane) {
            walk(plane, lookup, line, self.area.range(0), |cell, quad| cells.push((cell, quad)));
        }
        let foot_y = |cell| plane.lattice.foot(cell).y;
        keys.clear();
        keys.extend(cells.iter().map(|&(cell, _)| (foot_y(cell) as i64 + (1 << 62)) as u64));
        if !keys.is_sorted() {
            sorter.sort(cells, keys);
            keys.sort_unstable();
        }

        out.clear();
        out.extend(cells.iter().map(|&(_, quad)| quad_indices(quad)));
        self.depth_runs.clear();
        let mut start = 0;
        for level in keys.chunk_by(|a, b| a == b) {
            let end = start + level.len() as u32;
            self.depth_runs
                .push(DepthRun { depth: foot_y(cells[start as usize].0), quads: start..end });
            start = end;
        }
        self.runs.clear();
        for &(cell, _) in cells.iter().filter(|_| needs_runs) {
            add_to_runs(plane, cell, &mut self.runs);
        }
        self.is_valid = true;
    }

    /// The depth runs whose feet have a y from `top` to `bottom`.
    pub fn depth_runs_between(&self, top: f64, bottom: f64) -> &[DepthRun] {
        let [start, end] =
            [top, bottom].map(|y| self.depth_runs.partition_point(|run| run.depth < y));
        &self.depth_runs[start..end.max(start)]
    }

    /// The list's lines, in drawing order.
    fn lines(&self, plane: &Plane<'_>) -> impl Iterator<Item = i64> + use<> {
        let Range { start, end } = self.area.range(1);
        let backwards = plane.backwards[1];
        (start..end).map(move |line| if backwards { start + end - 1 - line } else { line })
    }

    /// The quads of a range of the list's lines. The list must not be sorted by depth.
    pub fn quads(&self, plane: &Plane<'_>, lines: Range<i64>) -> Range<u32> {
        let counts = if plane.backwards[1] {
            self.area.max[1] - lines.end..self.area.max[1] - lines.start
        } else {
            lines.start - self.area.min[1]..lines.end - self.area.min[1]
        };
        self.line_starts[counts.start as usize]..self.line_starts[counts.end as usize]
    }
}

/// Adds a cell's quad to the runs. A tile that stays inside its cell counts as the cell's whole
/// box, so that the runs stay valid when another such tile replaces it.
fn add_to_runs(plane: &Plane<'_>, cell: [i64; 2], runs: &mut Runs) {
    let palette = &plane.cells.palette;
    let foot = plane.base(cell);
    match palette.overhang_of(plane.cells.shown(plane.cells.number(plane.stored(cell)))) {
        Some(bounds) => runs.push(bounds.moved(foot)),
        None if plane.is_orthogonal() && plane.lift(cell) == 0 => {
            runs.push_confined(palette.cell_box().moved(foot))
        }
        None => runs.push(palette.cell_box().moved(foot)),
    }
}

/// Visits the listed cells of one line in drawing order, each with its quad.
fn walk(
    plane: &Plane<'_>,
    lookup: &ChunkLookup,
    line: i64,
    steps: Range<i64>,
    mut visit: impl FnMut([i64; 2], u32),
) {
    const EVEN_COLUMNS: u32 = 0x5555_5555;
    if plane.is_isometric() {
        for step in (steps.start + ((steps.start + line) & 1)..steps.end).step_by(2) {
            let [x, y] = [(line + step) >> 1, (line - step) >> 1];
            let (first_quad, listed) = lookup.row(x.div_euclid(SIDE), y);
            let column = x.rem_euclid(SIDE) as u32;
            if listed >> column & 1 == 1 {
                visit([x, y], first_quad + column);
            }
        }
    } else if let Some(parity) = plane.raised_parity() {
        walk_row(lookup, line, &steps, EVEN_COLUMNS << parity, false, &mut visit);
        walk_row(lookup, line, &steps, !(EVEN_COLUMNS << parity), false, &mut visit);
    } else {
        walk_row(lookup, line, &steps, u32::MAX, plane.backwards[0], &mut visit);
    }
}

#[inline]
fn walk_row(
    lookup: &ChunkLookup,
    y: i64,
    xs: &Range<i64>,
    only: u32,
    backwards: bool,
    visit: &mut impl FnMut([i64; 2], u32),
) {
    let chunks = cells::chunks_over(&Area { min: [xs.start, y], max: [xs.end, y + 1] });
    for count in 0..chunks.length(0) {
        let chunk_x = if backwards { chunks.max[0] - 1 - count } else { chunks.min[0] + count };
        let left = chunk_x * SIDE;
        let below = |x: i64| ((1u64 << (x - left).clamp(0, SIDE)) - 1) as u32;
        let (first_quad, listed) = lookup.row(chunk_x, y);
        let bits = listed & only & below(xs.end) & !below(xs.start);
        let (mut bits, mirror) = if backwards { (bits.reverse_bits(), 31) } else { (bits, 0) };
        while bits != 0 {
            let column = bits.trailing_zeros() ^ mirror;
            visit([left + i64::from(column), y], first_quad + column);
            bits &= bits - 1;
        }
    }
}

//! One chunk in a grid's vertex buffer. Every cell has a quad, filled or not, so an edit rewrites
//! 32 bytes.

use std::ops::Range;

use super::mapped_cells::MappedCells;
use crate::base::Area;
use crate::gpu::GpuAssets;
use crate::layer::grid::data::cells::{self, Bits, CHUNK_CELLS, SIDE};
use crate::layer::grid::data::plane::Plane;
use crate::layer::grid::templates::{CellArt, GridTemplates};
use crate::layer::grid::vertex::{CellContent, CellQuad, CellVertex};

/// For this many draws after an edit, a chunk is expected to be edited again.
const RECENT_DRAWS: u64 = 120;

/// What is needed to make the quads of cells.
pub(crate) struct CellSource<'a> {
    pub plane: &'a Plane<'a>,
    pub templates: &'a mut GridTemplates,
    pub assets: &'a mut GpuAssets,
}

#[derive(Default)]
pub(crate) struct Slot {
    pub chunk: [i64; 2],
    pub filled: Bits,
    /// The cells that are completely covered by their opaque tiles.
    pub solid: Bits,
    /// The cells whose tiles stick out of them.
    pub overhanging: Bits,
    pub mapped: MappedCells,
    /// A box of steps and lines around the cells whose tiles are not loaded in `generation`.
    unloaded: Area,
    generation: u64,
    /// The revision of the cells' journal when the chunk was last read whole.
    pub revision: u64,
    pub last_used: u64,
    edited_until: u64,
    /// A CPU copy of the chunk's quads, made once the chunk has had many edits in one draw.
    pub mirror: Vec<CellQuad>,
    /// A range that covers the quads that have been edited and not yet uploaded.
    pub edited: Range<usize>,
}

/// What an edit did to a slot.
pub(crate) struct Edit {
    pub vertex: CellVertex,
    /// Whether the index lists that include the chunk must be rebuilt.
    pub changes_lists: bool,
    /// Whether the old tile or the new one sticks out of the cell.
    pub overhangs: bool,
}

impl CellSource<'_> {
    /// The facts about a cell's tile. `is_near` says whether a box of steps and lines is near
    /// enough to a view for its tiles to be loaded.
    #[inline]
    fn art_of(
        &mut self,
        cell: [i64; 2],
        number: u32,
        is_near: impl FnOnce(&Area) -> bool,
    ) -> CellArt {
        let is_near = || is_near(&self.plane.steps_over(&Area::single(cell)));
        self.templates.get(number, &self.plane.cells.palette, self.assets, is_near)
    }
}

impl Slot {
    pub fn new(chunk: [i64; 2], draw: u64) -> Self {
        Self { chunk, last_used: draw, ..Self::default() }
    }

    /// Whether a cell's occupancy, solidity or overhang has changed lately. Such a chunk has all
    /// its cells drawn, empty or not, and takes no part in occlusion culling. That costs a few
    /// quads, and lets further edits leave every index buffer as it is.
    pub fn is_recently_edited(&self, draw: u64) -> bool {
        draw < self.edited_until
    }

    /// Whether all the chunk's tiles in the steps and lines `near` are loaded.
    pub fn is_loaded(&self, near: &Area, assets: &GpuAssets) -> bool {
        self.generation == assets.textures.generation() && !self.unloaded.overlaps(near)
    }

    /// Reads all of the chunk, loads its tiles in the steps and lines `near`, and fills `out` with
    /// its quads.
    pub fn read(&mut self, source: &mut CellSource<'_>, near: &Area, out: &mut Vec<CellQuad>) {
        let numbers = source.plane.read_chunk(self.chunk);
        let lifts = source.plane.read_lifts(self.chunk);
        let [left, top] = cells::cells_of(self.chunk).min;
        self.unloaded = Area::default();
        self.mapped = MappedCells::default();
        out.clear();
        out.reserve(CHUNK_CELLS);
        for (y, row) in numbers.as_chunks::<{ SIDE as usize }>().0.iter().enumerate() {
            let mut filled = 0;
            let mut solid = 0;
            let mut overhanging = 0;
            out.extend(row.iter().enumerate().map(|(x, &number)| {
                let cell = [left + x as i64, top + y as i64];
                let art = source.art_of(cell, number, |steps| near.overlaps(steps));
                let (art, content) = art.lifted(lifts[y * SIDE as usize + x]);
                filled |= u32::from(number != 0) << x;
                solid |= u32::from(art.is_solid) << x;
                overhanging |= u32::from(art.overhangs) << x;
                if !art.maps.is_empty() {
                    self.mapped.set(y * SIDE as usize + x, art.maps);
                }
                [self.vertex(cell, art, content, source.plane); 4]
            }));
            self.filled[y] = filled;
            self.solid[y] = solid;
            self.overhanging[y] = overhanging;
        }
        self.generation = source.assets.textures.generation();
    }

    /// All the chunk's quads, as they are in the buffer.
    pub fn quads(&self, source: &mut CellSource<'_>) -> Vec<CellQuad> {
        let cells = cells::cells_of(self.chunk).points().zip(source.plane.read_chunk(self.chunk));
        let quad = |(cell, number): ([i64; 2], u32)| {
            let template = source.art_of(cell, number, |_| false).template;
            [CellVertex::new(cell, CellContent::new(template, source.plane.lift(cell))); 4]
        };
        cells.map(quad).collect()
    }

    /// Changes one cell. `is_near` says whether a box of steps and lines is in an index list.
    #[inline]
    pub fn edit(
        &mut self,
        cell: [i64; 2],
        number: u32,
        source: &mut CellSource<'_>,
        is_near: impl FnOnce(&Area) -> bool,
    ) -> Edit {
        let (art, content) = source.art_of(cell, number, is_near).lifted(source.plane.lift(cell));
        let vertex = self.vertex(cell, art, content, source.plane);
        let place = cells::place_in_chunk(cell);
        self.mapped.set(place, art.maps);
        if let Some(copy) = self.mirror.get_mut(place) {
            *copy = [vertex; 4];
        }
        let others = if self.edited.is_empty() { place..place } else { self.edited.clone() };
        self.edited = others.start.min(place)..others.end.max(place + 1);

        let row = place / SIDE as usize;
        let column = place % SIDE as usize;
        let replace = |bits: &mut Bits, is_set: bool| {
            let was_set = bits[row] >> column & 1 == 1;
            bits[row] ^= u32::from(was_set != is_set) << column;
            was_set
        };
        let was_filled = replace(&mut self.filled, number != 0);
        let was_solid = replace(&mut self.solid, art.is_solid);
        let overhung = replace(&mut self.overhanging, art.overhangs);
        let is_changed =
            (was_filled, was_solid, overhung) != (number != 0, art.is_solid, art.overhangs);

        let clock = source.assets.clock;
        let changes_lists = is_changed && !self.is_recently_edited(clock.now);
        if is_changed {
            self.edited_until = clock.now + RECENT_DRAWS.max(clock.window);
        }
        Edit { vertex, changes_lists, overhangs: overhung || art.overhangs }
    }

    #[inline]
    fn vertex(
        &mut self,
        cell: [i64; 2],
        art: CellArt,
        content: CellContent,
        plane: &Plane<'_>,
    ) -> CellVertex {
        if !art.is_loaded {
            self.unloaded = self.unloaded.union(&plane.steps_over(&Area::single(cell)));
        }
        CellVertex::new(cell, content)
    }
}

//! A grid's vertex buffer, as a cache of chunks.
//!
//! The buffer is a row of [`Slot`]s. A chunk is written to one when it first comes near a view, and
//! stays until its slot is needed.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::slot::{CellSource, Edit, Slot};
use crate::base::{Area, Result};
use crate::gpu::{DrawsId, Uploader};
use crate::layer::grid::data::cells::{self, Bits, CHUNK_CELLS, SIDE};
use crate::layer::grid::data::plane::Plane;
use crate::layer::grid::vertex::{CellQuad, CellVertex};

/// A grid may use the renderer's memory budget divided by this for chunks that are out of view.
const BUDGET_SHARE: u64 = 64;
/// Up to this many edits in a draw are uploaded one by one. With more, each chunk uploads one
/// range.
const MAX_SINGLE_EDITS: usize = 8;

#[derive(Default)]
pub(crate) struct ChunkCache {
    slots: Vec<Slot>,
    by_chunk: FxHashMap<[i64; 2], usize>,
    capacity: usize,
    /// The indices within a chunk that a slot has quads for. Only a grid of a few rows leaves any
    /// out.
    places: Range<usize>,
}

/// Writes to one grid's vertex buffer.
pub(crate) struct CellWriter<'a> {
    pub source: CellSource<'a>,
    pub scratch: &'a mut WriterScratch,
    pub draws: DrawsId,
    pub gpu: &'a mut dyn Uploader,
}

#[derive(Default)]
pub(crate) struct WriterScratch {
    quads: Vec<CellQuad>,
    /// This draw's edits, each with its slot and its index within the chunk.
    edits: Vec<(usize, usize, CellVertex)>,
    /// The chunks whose index lists this draw's edits have invalidated.
    pub changed_chunks: Vec<[i64; 2]>,
    /// The slots that may be given to other chunks, with the least recently used last.
    spare_slots: Vec<usize>,
}

/// Which chunks were evicted to make room for new ones.
#[derive(PartialEq)]
pub(crate) enum Eviction {
    None,
    /// Only chunks that no view has used recently.
    Stale,
    All,
}

impl ChunkCache {
    /// A chunk's slot, and the number that the quad of the chunk's first cell has, or would have.
    pub fn get(&self, chunk: [i64; 2]) -> Option<(&Slot, u32)> {
        self.by_chunk.get(&chunk).map(|&index| (&self.slots[index], self.quad_at(index, 0) as u32))
    }

    /// A mask of the cells that slots have quads for.
    pub fn cells_with_quads(&self) -> Bits {
        std::array::from_fn(
            |row| if self.places.contains(&(row * SIDE as usize)) { u32::MAX } else { 0 },
        )
    }

    /// Resizes slots to the rows that the grid uses. Returns whether that has emptied the cache.
    pub fn fit_slots(&mut self, plane: &Plane<'_>) -> bool {
        let places = plane.used_places();
        let is_changed = places != self.places;
        if is_changed {
            *self = Self { places, ..Self::default() };
        }
        is_changed
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.by_chunk.clear();
    }

    /// Notes that chunks were in use at a draw.
    pub fn touch(&mut self, chunks: &[[i64; 2]], draw: u64) {
        for &index in chunks.iter().filter_map(|chunk| self.by_chunk.get(chunk)) {
            self.slots[index].last_used = self.slots[index].last_used.max(draw);
        }
    }

    /// Changes a stored cell wherever it shows. Calls `report` for each chunk that may show the
    /// cell, with the edit if that chunk has a slot. `is_near` says whether a box of steps and
    /// lines is in an index list.
    pub fn edit(
        &mut self,
        stored: [i64; 2],
        number: u32,
        writer: &mut CellWriter<'_>,
        is_near: impl Fn(&Area) -> bool,
        mut report: impl FnMut([i64; 2], Option<&Edit>),
    ) {
        let plane = writer.source.plane;
        let mut edit = |index: usize, slot: &mut Slot, cell: [i64; 2]| {
            let edit = slot.edit(cell, number, &mut writer.source, &is_near);
            writer.scratch.edits.push((index, cells::place_in_chunk(cell), edit.vertex));
            edit
        };
        if plane.repeats() {
            for (index, slot) in self.slots.iter_mut().enumerate() {
                for cell in plane.copies_in(stored, cells::cells_of(slot.chunk)) {
                    report(slot.chunk, Some(&edit(index, slot, cell)));
                }
            }
        } else {
            let chunk = cells::chunk_of(stored);
            let edit =
                self.by_chunk.get(&chunk).map(|&index| edit(index, &mut self.slots[index], stored));
            report(chunk, edit.as_ref());
        }
    }

    /// Uploads this draw's edits.
    pub fn send_edits(&mut self, writer: &mut CellWriter<'_>) -> Result<()> {
        let are_few = writer.scratch.edits.len() <= MAX_SINGLE_EDITS;
        if !are_few {
            // Each chunk is uploaded when the loop first meets it, which must be at its last edit.
            writer.scratch.edits.reverse();
        }
        for (index, place, vertex) in writer.scratch.edits.drain(..) {
            let first_quad = self.quad_at(index, 0);
            let slot = &mut self.slots[index];
            let edited = std::mem::take(&mut slot.edited);
            if are_few || edited.len() == 1 {
                write_quads(
                    writer.gpu,
                    writer.draws,
                    first_quad.wrapping_add(place),
                    &[[vertex; 4]],
                )?;
            } else if !edited.is_empty() {
                if slot.mirror.is_empty() {
                    slot.mirror = slot.quads(&mut writer.source);
                }
                let first = first_quad.wrapping_add(edited.start);
                write_quads(writer.gpu, writer.draws, first, &slot.mirror[edited])?;
            }
        }
        Ok(())
    }

    /// Rewrites the chunks that changed, when it is not known which cells did. The grid must not
    /// repeat.
    pub fn refresh(&mut self, writer: &mut CellWriter<'_>) -> Result<()> {
        for index in 0..self.slots.len() {
            let slot = &self.slots[index];
            let is_stale = match writer.source.plane.cells.chunk(slot.chunk) {
                Some(chunk) => chunk.revision > slot.revision,
                None => slot.filled != Bits::default(),
            };
            if is_stale {
                self.write(index, &Area::default(), writer)?;
            }
        }
        Ok(())
    }

    /// Loads the tiles that `chunks` have in the steps and lines `near`. Returns whether any cell
    /// has stopped being solid.
    pub fn load(&mut self, chunks: &[[i64; 2]], near: &Area, writer: &mut CellWriter<'_>) -> bool {
        let mut is_uncovered = false;
        for &index in chunks.iter().filter_map(|chunk| self.by_chunk.get(chunk)) {
            let slot = &mut self.slots[index];
            if !slot.is_loaded(near, writer.source.assets) {
                let before = slot.solid;
                slot.read(&mut writer.source, near, &mut writer.scratch.quads);
                is_uncovered |=
                    before.iter().zip(slot.solid).any(|(before, now)| before & !now != 0);
            }
        }
        is_uncovered
    }

    /// Gives each of `chunks` a slot, without evicting recently used chunks unless the buffer is
    /// resized. The tiles that new chunks have in the steps and lines `near` are loaded.
    pub fn admit(
        &mut self,
        chunks: &[[i64; 2]],
        near: &Area,
        writer: &mut CellWriter<'_>,
    ) -> Result<Eviction> {
        let clock = writer.source.assets.clock;
        self.touch(chunks, clock.now);
        let spare = &mut writer.scratch.spare_slots;
        spare.clear();
        spare.reserve(self.capacity);
        spare.extend(
            (0..self.slots.len()).filter(|&index| self.slots[index].last_used < clock.recent()),
        );
        spare.sort_unstable_by_key(|&index| Reverse(self.slots[index].last_used));

        let missing = chunks.iter().filter(|chunk| !self.by_chunk.contains_key(*chunk)).count();
        let in_use = self.slots.len() - spare.len() + missing;
        let mut eviction = Eviction::None;
        if let Some(capacity) = self.better_capacity(missing, in_use, &writer.source) {
            writer.gpu.reserve_vertices(
                writer.draws,
                capacity * self.places.len() * size_of::<CellQuad>(),
            )?;
            self.capacity = capacity;
            self.clear();
            self.slots.reserve_exact(capacity);
            self.by_chunk.reserve(2 * capacity);
            eviction = Eviction::All;
        }

        for &chunk in chunks {
            if self.by_chunk.contains_key(&chunk) {
                continue;
            }
            let slot = Slot::new(chunk, clock.now);
            let index = if self.slots.len() < self.capacity {
                self.slots.push(slot);
                self.slots.len() - 1
            } else {
                let index = writer
                    .scratch
                    .spare_slots
                    .pop()
                    .expect("the capacity covers all chunks in use");
                self.by_chunk.remove(&self.slots[index].chunk);
                self.slots[index] = slot;
                eviction = Eviction::Stale;
                index
            };
            self.by_chunk.insert(chunk, index);
            self.write(index, near, writer)?;
        }
        Ok(eviction)
    }

    /// The number of slots to resize the buffer to, if it should change. The buffer exceeds its
    /// budget only for views that need more.
    fn better_capacity(
        &self,
        missing: usize,
        in_use: usize,
        source: &CellSource<'_>,
    ) -> Option<usize> {
        let chunk_bytes = (CHUNK_CELLS * size_of::<CellQuad>()) as u64;
        let budget =
            (source.assets.limits.budget / BUDGET_SHARE / chunk_bytes).min(1 << 12) as usize;
        let is_full = self.slots.len() + missing > self.capacity;
        let is_too_small = is_full && (in_use > self.capacity || self.capacity < budget);
        let is_too_large = self.capacity > budget.max(8 * in_use);
        let plane = source.plane;
        let all = if plane.is_endless() {
            budget
        } else {
            plane.cells.chunk_count().max(2 * self.capacity)
        };
        let spare = if source.assets.limits.is_memory_short { 0 } else { in_use / 2 };
        (is_too_small || is_too_large).then(|| all.min(budget).max(in_use + spare))
    }

    fn write(&mut self, index: usize, near: &Area, writer: &mut CellWriter<'_>) -> Result<()> {
        let slot = &mut self.slots[index];
        slot.read(&mut writer.source, near, &mut writer.scratch.quads);
        slot.revision = writer.source.plane.cells.journal.revision();
        slot.mirror.clear();
        let first = self.quad_at(index, self.places.start);
        write_quads(writer.gpu, writer.draws, first, &writer.scratch.quads[self.places.clone()])
    }

    /// The number of a cell's quad in the buffer. For a cell that has no quad, the result may wrap
    /// round.
    fn quad_at(&self, slot: usize, place: usize) -> usize {
        (slot * self.places.len() + place).wrapping_sub(self.places.start)
    }
}

/// Replaces quads of a grid's vertex buffer, from the one numbered `first`.
fn write_quads(
    gpu: &mut dyn Uploader,
    layer: DrawsId,
    first: usize,
    quads: &[CellQuad],
) -> Result<()> {
    gpu.write_vertices(layer, first * size_of::<CellQuad>(), bytemuck::cast_slice(quads))
}

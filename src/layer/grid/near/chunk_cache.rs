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

/// A grid keeps ground that is out of view in this share of the renderer's budget.
const BUDGET_SHARE: u64 = 64;
/// So many edits in a draw are sent one by one. More are sent as one stretch of each chunk.
const MAX_SINGLE_EDITS: usize = 8;

#[derive(Default)]
pub(crate) struct ChunkCache {
    slots: Vec<Slot>,
    by_chunk: FxHashMap<[i64; 2], usize>,
    capacity: usize,
    /// The places in a chunk that a slot has quads for. It is all of them, but in a grid of a few
    /// rows.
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
    /// Those of this draw, each with its slot and its place in the chunk.
    edits: Vec<(usize, usize, CellVertex)>,
    /// Those whose lists the edits of this draw have made wrong.
    pub changed_chunks: Vec<[i64; 2]>,
    /// The slots that may be given to other chunks, the longest unused last.
    spare_slots: Vec<usize>,
}

/// What bringing chunks in did to those that were there.
#[derive(PartialEq)]
pub(crate) enum Eviction {
    None,
    /// Only of chunks that no view has used recently.
    Stale,
    All,
}

impl ChunkCache {
    /// A chunk's slot, and the number that its first cell's quad has, or would have.
    pub fn get(&self, chunk: [i64; 2]) -> Option<(&Slot, u32)> {
        self.by_chunk.get(&chunk).map(|&index| (&self.slots[index], self.quad_at(index, 0) as u32))
    }

    /// A mask of the cells that slots have quads for.
    pub fn cells_with_quads(&self) -> Bits {
        std::array::from_fn(
            |row| if self.places.contains(&(row * SIDE as usize)) { u32::MAX } else { 0 },
        )
    }

    /// Makes slots long enough for a grid. Returns whether that has emptied them.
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

    /// Changes a stored cell wherever it shows, and tells `report` of each chunk that it may show
    /// in, with the edit if the chunk has a slot. `is_near` says whether some steps and lines are
    /// in a list.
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

    /// Sends the edits of this draw.
    pub fn send_edits(&mut self, writer: &mut CellWriter<'_>) -> Result<()> {
        let are_few = writer.scratch.edits.len() <= MAX_SINGLE_EDITS;
        if !are_few {
            // Each chunk is sent when it is first met, and that must be with its last edit.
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

    /// Loads the tiles that `chunks` have in the steps and lines `near`. Returns whether a cell
    /// turned out to be solid no more.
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

    /// Gives each of `chunks` a slot, sparing those that have been used recently. Tiles of new
    /// chunks are loaded in the steps and lines `near`.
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

    /// The buffer is larger than its budget only while views need more.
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

    /// The number of a cell's quad in the buffer. For a place that has none, it may wrap round.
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

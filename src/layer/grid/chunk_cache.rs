//! A grid's vertex buffer, as a cache of chunks.
//!
//! The buffer is a row of slots. A chunk is written to one when it first comes near a view, and stays
//! until its slot is needed. Every cell has a quad, filled or not, so an edit rewrites 32 bytes.

use rustc_hash::FxHashMap;

use super::cells::{self, CHUNK_CELLS, SIDE};
use super::plane::Plane;
use crate::mesh::{CellVertex, Uploads};

/// ChunkCache kept for ground that is out of view: 4 MiB. The buffer is larger only while views need more.
const BUDGET: usize = 128;
/// For how many draws after an edit a chunk is expected to be edited again.
const RECENT_DRAWS: u64 = 120;

/// A bit for each cell of a chunk, a row to a word.
pub(super) type Bits = [u32; SIDE as usize];

#[derive(Default)]
pub(super) struct ChunkCache {
    slots: Vec<Slot>,
    by_chunk: FxHashMap<[i64; 2], usize>,
    capacity: usize,
    /// Scratch: the slots that may be given to other chunks, the longest unused last.
    spare: Vec<usize>,
}

pub(super) struct Slot {
    chunk: [i64; 2],
    pub index: usize,
    pub filled: Bits,
    /// The cells that their tiles hide completely.
    pub solid: Bits,
    revision: u64,
    last_used: u64,
    edited_until: u64,
}

/// What bringing chunks in did to those that were there.
#[derive(PartialEq)]
pub(super) enum Eviction {
    None,
    /// Only of chunks that were last used before the draw given as `recent`.
    Stale,
    All,
}

impl Slot {
    /// An unsettled chunk has all its cells drawn, empty or not, and hides nothing. That costs a few
    /// quads with no area, and lets further edits leave every index buffer as it is.
    pub fn is_recently_edited(&self, draw: u64) -> bool {
        draw < self.edited_until
    }

    /// Rewrites one cell. Returns whether lists of this chunk's quads are now wrong.
    pub fn edit(
        &mut self,
        cell: [i64; 2],
        number: u32,
        solids: &[bool],
        draw: u64,
        uploads: &mut Uploads,
    ) -> bool {
        let place = cells::place_in_chunk(cell);
        uploads.cells.push(CellVertex::quad(cell.map(|at| at as i32), number));
        uploads.cell_writes.push((self.index * CHUNK_CELLS + place, 1));

        let (row, column) = (place / SIDE as usize, place % SIDE as usize);
        let before = (self.filled[row], self.solid[row]);
        self.filled[row] = before.0 & !(1 << column) | u32::from(number != 0) << column;
        self.solid[row] = before.1 & !(1 << column) | u32::from(solids[number as usize]) << column;
        if before == (self.filled[row], self.solid[row]) {
            return false;
        }
        let was_stable = !self.is_recently_edited(draw);
        self.edited_until = draw + RECENT_DRAWS;
        was_stable
    }

    fn write(&mut self, plane: &Plane<'_>, solids: &[bool], uploads: &mut Uploads) {
        let numbers = plane.read_chunk(self.chunk);
        let [left, top] = self.chunk.map(|at| (at * SIDE) as i32);
        for (y, row) in numbers.as_chunks::<{ SIDE as usize }>().0.iter().enumerate() {
            let bits = |is_set: &dyn Fn(u32) -> bool| {
                row.iter().rev().fold(0, |bits, &number| bits << 1 | u32::from(is_set(number)))
            };
            self.filled[y] = bits(&|number| number != 0);
            self.solid[y] = bits(&|number| solids[number as usize]);
            let quad = |(x, &number)| CellVertex::quad([left + x as i32, top + y as i32], number);
            uploads.cells.extend(row.iter().enumerate().map(quad));
        }
        uploads.cell_writes.push((self.index * CHUNK_CELLS, CHUNK_CELLS));
        self.revision = plane.cells.journal.revision();
    }
}

impl ChunkCache {
    pub fn get(&self, chunk: [i64; 2]) -> Option<&Slot> {
        self.by_chunk.get(&chunk).map(|&index| &self.slots[index])
    }

    pub fn get_mut(&mut self, chunk: [i64; 2]) -> Option<&mut Slot> {
        self.by_chunk.get(&chunk).map(|&index| &mut self.slots[index])
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.by_chunk.clear();
    }

    /// Notes that chunks were in use at a draw.
    pub fn touch(&mut self, chunks: &[[i64; 2]], draw: u64) {
        for &chunk in chunks {
            if let Some(slot) = self.get_mut(chunk) {
                slot.last_used = slot.last_used.max(draw);
            }
        }
    }

    /// Rewrites the chunks that changed, when it is not known which cells did.
    pub fn refresh(&mut self, plane: &Plane<'_>, solids: &[bool], uploads: &mut Uploads) {
        for slot in &mut self.slots {
            let is_stale = match plane.cells.chunk(slot.chunk) {
                Some(chunk) => chunk.revision > slot.revision,
                None => slot.filled != Bits::default(),
            };
            if is_stale {
                slot.write(plane, solids, uploads);
            }
        }
    }

    /// Gives each of `chunks` a slot, sparing those that have been used since draw `recent`.
    pub fn admit(
        &mut self,
        chunks: &[[i64; 2]],
        [recent, draw]: [u64; 2],
        plane: &Plane<'_>,
        solids: &[bool],
        uploads: &mut Uploads,
    ) -> Eviction {
        self.touch(chunks, draw);
        self.spare.clear();
        self.spare.extend(self.slots.iter().filter(|slot| slot.last_used < recent).map(|slot| slot.index));
        self.spare.sort_unstable_by_key(|&index| std::cmp::Reverse(self.slots[index].last_used));

        let missing = chunks.iter().filter(|chunk| !self.by_chunk.contains_key(*chunk)).count();
        let in_use = self.slots.len() - self.spare.len() + missing;
        let is_full = self.slots.len() + missing > self.capacity;
        let is_too_small = is_full && (in_use > self.capacity || self.capacity < BUDGET);
        let mut eviction = Eviction::None;
        if is_too_small || self.capacity > BUDGET.max(8 * in_use) {
            let all = if plane.repeats() { BUDGET } else { plane.cells.chunk_count().max(2 * self.capacity) };
            self.capacity = all.min(BUDGET).max(in_use + in_use / 2);
            self.clear();
            self.slots.reserve(self.capacity);
            self.by_chunk.reserve(2 * self.capacity);
            self.spare.reserve(self.capacity);
            uploads.clear();
            uploads.cell_capacity = Some(self.capacity * CHUNK_CELLS);
            eviction = Eviction::All;
        }

        for &chunk in chunks {
            if self.by_chunk.contains_key(&chunk) {
                continue;
            }
            let (filled, solid) = Default::default();
            let index = self.slots.len();
            let slot = Slot { chunk, index, filled, solid, revision: 0, last_used: draw, edited_until: 0 };
            let index = if index < self.capacity {
                self.slots.push(slot);
                index
            } else {
                let index = self.spare.pop().expect("the capacity covers all chunks in use");
                self.by_chunk.remove(&self.slots[index].chunk);
                self.slots[index] = Slot { index, ..slot };
                eviction = Eviction::Stale;
                index
            };
            self.by_chunk.insert(chunk, index);
            self.slots[index].write(plane, solids, uploads);
        }
        eviction
    }
}

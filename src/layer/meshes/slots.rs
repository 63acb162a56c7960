//! The parts that have been in view, in the layer's vertex buffer.
//!
//! A part gets a *slot* when it is first drawn: some room in the buffer, and a [record](super::pipeline::PartRecord). It is
//! sent again only when its vertices change. Slots are handed out in a row and never taken back. When the buffer is full,
//! it starts afresh with room for those that are still in use and half as many again.

use rustc_hash::FxHashMap;

use super::Part;
use super::pipeline::GpuVertex;
use super::rim::{Rim, RimScratch};
use crate::base::{DrawClock, Result};
use crate::gpu::{DrawsId, QuadIndices, Uploader};

/// Vertices are packed and sent so many at a time, which keeps them in the CPU's cache.
const VERTICES_AT_ONCE: usize = 2048;
const MIN_CAPACITY: usize = 4096;

#[derive(Default)]
pub(super) struct Slots {
    all: Vec<Slot>,
    /// Indices into that, by the number of a part.
    by_part: FxHashMap<u64, usize>,
    /// In vertices.
    used: usize,
    capacity: usize,
    /// Whether the slots have [fringes](super::rim).
    has_fringes: bool,
}

#[derive(Default)]
struct Slot {
    first_vertex: usize,
    room: usize,
    /// Those of the part, when its vertices were sent and when it was given its room.
    vertex_revision: Option<u64>,
    index_revision: Option<u64>,
    last_used: Option<u64>,
    rim: Rim,
}

/// What [`Slots::claim`] finds.
pub(super) struct Claim {
    pub slot: usize,
    /// Whether no other copy of the part has claimed it in this draw.
    pub is_first: bool,
    /// Whether any of its indices that are on the GPU no longer hold.
    pub has_new_indices: bool,
}

#[derive(Default)]
pub(super) struct SlotScratch {
    vertices: Vec<GpuVertex>,
    rim: RimScratch,
}

impl Slots {
    /// Finds or makes a part's slot. It may be past the end of the buffer, which must then [start afresh](Self::start_afresh).
    #[inline]
    pub fn claim(&mut self, part: &Part, now: u64, scratch: &mut SlotScratch) -> Claim {
        let index = *self.by_part.entry(part.identity.0).or_insert_with(|| {
            self.all.push(Slot::default());
            self.all.len() - 1
        });
        let slot = &mut self.all[index];
        let has_new_indices =
            slot.index_revision.replace(part.index_revision) != Some(part.index_revision);
        if has_new_indices {
            if self.has_fringes {
                slot.rim.find(part, &mut scratch.rim);
            }
            let count = part.vertices.len() + 2 * slot.rim.len();
            if count > slot.room {
                slot.room = count.max(2 * slot.room);
                slot.first_vertex = self.used;
                self.used += slot.room;
            }
            slot.vertex_revision = None;
        }
        Claim { slot: index, is_first: slot.last_used.replace(now) != Some(now), has_new_indices }
    }

    pub fn are_fit(&self, has_fringes: bool) -> bool {
        self.used <= self.capacity && self.has_fringes == has_fringes
    }

    /// Forgets every slot, and makes the buffer large enough for those that have been claimed lately.
    #[cold]
    pub fn start_afresh(
        &mut self,
        has_fringes: bool,
        clock: DrawClock,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let in_use = self.all.iter().filter(|slot| slot.last_used >= Some(clock.recent()));
        let count: usize = in_use.map(|slot| slot.room).sum();
        *self = Self {
            capacity: (count + count / 2).max(MIN_CAPACITY),
            has_fringes,
            ..Self::default()
        };
        self.reserve(layer, gpu)
    }

    /// Sends the vertices of those of some parts that have changed. Each comes with its slot.
    pub fn send<'a>(
        &mut self,
        parts: impl Iterator<Item = (usize, &'a Part)> + Clone,
        SlotScratch { vertices, rim }: &mut SlotScratch,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let has_changed =
            |slot: &Slot, part: &Part| slot.vertex_revision != Some(part.vertex_revision);
        let changed =
            parts.clone().filter(|&(index, part)| has_changed(&self.all[index], part)).count();
        if changed == 0 {
            return Ok(());
        } else if changed == self.all.len() {
            // With new storage, the GPU need not finish the last frame first.
            self.reserve(layer, gpu)?;
        }
        vertices.clear();
        let mut first_waiting = 0;
        for (index, part) in parts {
            let slot = &mut self.all[index];
            if !has_changed(slot, part) {
                continue;
            }
            if slot.first_vertex != first_waiting + vertices.len()
                || vertices.len() >= VERTICES_AT_ONCE
            {
                flush(vertices, first_waiting, layer, gpu)?;
                first_waiting = slot.first_vertex;
            }
            vertices.extend(part.vertices.iter().map(|vertex| GpuVertex {
                position: vertex.position,
                uv: vertex.uv,
                color: part.premultiplied(vertex.color),
                record: index as u32,
                ..GpuVertex::default()
            }));
            slot.rim.add_vertices(part, vertices, rim);
            slot.vertex_revision = Some(part.vertex_revision);
        }
        flush(vertices, first_waiting, layer, gpu)
    }

    /// Adds a part's indices into the buffer. A draw call counts in quads, so an odd triangle is paired with one of no area.
    pub fn add_indices(&self, slot: usize, part: &Part, out: &mut Vec<QuadIndices>) {
        let Slot { first_vertex, rim, .. } = &self.all[slot];
        let moved = |quad: QuadIndices| quad.map(|index| index + *first_vertex as u32);
        let (quads, odd) = part.indices().as_chunks();
        out.extend(quads.iter().copied().map(moved));
        if let &[a, b, c] = odd {
            out.push(moved([a, b, c, c, c, c]));
        }
        out.extend(rim.quads(part.vertices.len() as u32).map(moved));
    }

    fn reserve(&self, layer: DrawsId, gpu: &mut dyn Uploader) -> Result<()> {
        gpu.reserve_vertices(layer, self.capacity.saturating_mul(size_of::<GpuVertex>()))
    }
}

fn flush(
    vertices: &mut Vec<GpuVertex>,
    first: usize,
    layer: DrawsId,
    gpu: &mut dyn Uploader,
) -> Result<()> {
    const MOST: usize = 2 * VERTICES_AT_ONCE;
    for (some, at) in vertices.chunks(MOST).zip((first..).step_by(MOST)) {
        gpu.write_vertices(layer, at * size_of::<GpuVertex>(), bytemuck::cast_slice(some))?;
    }
    vertices.clear();
    Ok(())
}

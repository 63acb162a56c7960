//! GPU storage for the parts that have been in view.
//!
//! A part gets a *slot* when it is first drawn: a range of the vertex buffer, and a range of the
//! [table](super::table). Each range is written again only when its contents have changed.
//!
//! Slots are allocated one after another. When the buffer is full, the first unused slot and all
//! slots after it are freed, so meshes that come and go do not disturb older ones. If that is not
//! enough, the buffer is reallocated, with room for the slots in use and half as much again.

use rustc_hash::FxHashMap;

use super::Part;
use super::part::Revisions;
use super::pipeline::GpuVertex;
use super::rim::{Rim, RimScratch};
use super::table::Table;
use crate::base::{DrawClock, Result};
use crate::gpu::{DrawsId, QuadIndices, Uploader};

/// Vertices are packed and uploaded about this many at a time, which keeps them in the CPU's cache.
const VERTICES_AT_ONCE: usize = 2048;
const MIN_CAPACITY: usize = 4096;

#[derive(Default)]
pub(super) struct Slots {
    all: Vec<Slot>,
    /// Indices into `all`, by part identity.
    by_part: FxHashMap<u64, usize>,
    /// How much of the vertex buffer is allocated, and its capacity, in vertices.
    used: usize,
    capacity: usize,
    /// How much of the table's geometry is allocated, in texels.
    used_texels: usize,
    /// Whether the slots have [fringes](super::rim).
    has_fringes: bool,
}

#[derive(Default)]
struct Slot {
    first_vertex: usize,
    room: usize,
    first_texel: usize,
    texel_room: usize,
    /// The revision of the part's indices when the slot was sized, and all the part's revisions
    /// when it was last uploaded.
    index_revision: Option<u64>,
    sent: Option<Revisions>,
    last_used: Option<u64>,
    /// Whether the slot has been claimed since `make_room` last ran.
    is_claimed: bool,
    rim: Rim,
}

/// What [`Slots::claim`] finds.
pub(super) struct Claim {
    pub slot: usize,
    /// Whether no other copy of the part has claimed it in this draw.
    pub is_first: bool,
    /// Whether the part's indices on the GPU, if any, are out of date.
    pub has_new_indices: bool,
}

#[derive(Default)]
pub(super) struct SlotScratch {
    vertices: Vec<GpuVertex>,
    rim: RimScratch,
}

impl Slots {
    /// Finds or allocates a part's slot. The slot may be past the end of the buffer, and the caller
    /// must then [make room](Self::make_room).
    #[inline]
    pub fn claim(&mut self, part: &Part, now: u64, scratch: &mut SlotScratch) -> Claim {
        let index = *self.by_part.entry(part.identity.0).or_insert_with(|| {
            self.all.push(Slot::default());
            self.all.len() - 1
        });
        let slot = &mut self.all[index];
        let has_new_rim = slot.rim.is_provisional() && slot.sent != Some(part.revisions);
        let is_first = (slot.last_used.replace(now) != Some(now))
            | !std::mem::replace(&mut slot.is_claimed, true);
        let has_new_indices =
            is_first && (slot.index_revision != Some(part.revisions.indices) || has_new_rim);
        if has_new_indices {
            if self.has_fringes {
                slot.rim.find(part, &mut scratch.rim);
            }
            let count = part.positions.len() + 2 * slot.rim.len();
            if count > slot.room {
                slot.room = count.max(2 * slot.room);
                slot.first_vertex = self.used;
                self.used += slot.room;
            }
            let texels = position_texels(part) + slot.rim.mitre_count();
            if texels > slot.texel_room {
                slot.texel_room = texels.max(2 * slot.texel_room);
                slot.first_texel = self.used_texels;
                self.used_texels += slot.texel_room;
            }
            slot.index_revision = Some(part.revisions.indices);
            slot.sent = None;
        }
        Claim { slot: index, is_first, has_new_indices }
    }

    pub fn are_fit(&self, has_fringes: bool) -> bool {
        self.used <= self.capacity && self.has_fringes == has_fringes
    }

    /// Frees slots, or reallocates the buffer, so that the recently used parts fit when they are
    /// claimed again. Returns how many slots were kept.
    #[cold]
    pub fn make_room(
        &mut self,
        has_fringes: bool,
        clock: DrawClock,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<usize> {
        let is_in_use = |slot: &&Slot| slot.last_used >= Some(clock.recent());
        let room_of =
            |slots: &[Slot]| slots.iter().filter(is_in_use).map(|slot| slot.room).sum::<usize>();
        let end_of = |slot: &Slot| slot.first_vertex + slot.room;
        let kept = self
            .all
            .iter()
            .take_while(|slot| is_in_use(slot) && end_of(slot) <= self.capacity)
            .count();
        let used = self.all[..kept].iter().map(end_of).max().unwrap_or(0);
        if self.has_fringes == has_fringes
            && used + room_of(&self.all[kept..]) <= self.capacity - self.capacity / 8
        {
            self.all.truncate(kept);
            self.all.iter_mut().for_each(|slot| slot.is_claimed = false);
            self.by_part.retain(|_, slot| *slot < kept);
            self.used = used;
            self.used_texels =
                self.all.iter().map(|slot| slot.first_texel + slot.texel_room).max().unwrap_or(0);
            return Ok(kept);
        }
        let count = room_of(&self.all);
        *self = Self {
            capacity: (count + count / 2).max(MIN_CAPACITY),
            has_fringes,
            ..Self::default()
        };
        gpu.reserve_vertices(layer, self.capacity.saturating_mul(size_of::<GpuVertex>()))
            .map(|()| 0)
    }

    /// Uploads whatever has changed in the vertices of some parts. Each part comes with its slot.
    pub fn send<'a>(
        &mut self,
        parts: impl Iterator<Item = (usize, &'a Part)>,
        table: &mut Table,
        SlotScratch { vertices, rim }: &mut SlotScratch,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        vertices.clear();
        let mut first_waiting = 0;
        for (index, part) in parts {
            let slot = &mut self.all[index];
            let sent = slot.sent.replace(part.revisions);
            if sent == Some(part.revisions) {
                continue;
            }
            slot.write_geometry(part, table, rim);
            if sent.is_some_and(|sent| sent.paint == part.revisions.paint) {
                continue;
            }
            if slot.first_vertex != first_waiting + vertices.len()
                || vertices.len() >= VERTICES_AT_ONCE
            {
                flush(vertices, first_waiting, layer, gpu)?;
                first_waiting = slot.first_vertex;
            }
            slot.add_vertices(index as u32, part, vertices);
        }
        flush(vertices, first_waiting, layer, gpu)
    }

    /// Appends a part's indices, offset to its place in the vertex buffer. A draw call counts in
    /// quads, so an odd triangle is paired with a degenerate one.
    pub fn add_indices(&self, slot: usize, part: &Part, out: &mut Vec<QuadIndices>) {
        let Slot { first_vertex, rim, .. } = &self.all[slot];
        let moved = |quad: QuadIndices| quad.map(|index| index + *first_vertex as u32);
        let (quads, odd) = part.indices().as_chunks();
        out.extend(quads.iter().copied().map(moved));
        if let &[a, b, c] = odd {
            out.push(moved([a, b, c, c, c, c]));
        }
        out.extend(rim.quads(part.positions.len() as u32).map(moved));
    }
}

impl Slot {
    #[inline]
    fn write_geometry(&self, part: &Part, table: &mut Table, scratch: &mut RimScratch) {
        let count = position_texels(part);
        let texels =
            table.geometry_mut(self.first_texel..self.first_texel + count + self.rim.mitre_count());
        let (positions, mitres) = texels.split_at_mut(count);
        bytemuck::cast_slice_mut(positions)[..part.positions.len()]
            .copy_from_slice(&part.positions);
        if !mitres.is_empty() {
            self.rim.write_mitres(part, bytemuck::cast_slice_mut(mitres), scratch);
        }
    }

    /// Appends the part's own vertices, and then the vertices of its fringe.
    fn add_vertices(&self, record: u32, part: &Part, out: &mut Vec<GpuVertex>) {
        let first_mitre = self.first_texel + position_texels(part);
        let vertex = |index: usize, record: u32| GpuVertex {
            uv: part.uvs[index],
            color: part.premultiplied(part.colors[index]),
            record,
            position: (2 * self.first_texel + index) as u32,
            mitre: (first_mitre + self.rim.mitre_of(index)) as u32,
        };
        out.extend((0..part.positions.len()).map(|index| vertex(index, record)));
        out.extend(self.rim.ends().map(|index| vertex(index, record | GpuVertex::IS_OUTER)));
    }
}

fn position_texels(part: &Part) -> usize {
    part.positions.len().div_ceil(2)
}

fn flush(
    vertices: &mut Vec<GpuVertex>,
    first: usize,
    layer: DrawsId,
    gpu: &mut dyn Uploader,
) -> Result<()> {
    const MAX_UPLOAD: usize = 2 * VERTICES_AT_ONCE;
    for (some, at) in vertices.chunks(MAX_UPLOAD).zip((first..).step_by(MAX_UPLOAD)) {
        gpu.write_vertices(layer, at * size_of::<GpuVertex>(), bytemuck::cast_slice(some))?;
    }
    vertices.clear();
    Ok(())
}

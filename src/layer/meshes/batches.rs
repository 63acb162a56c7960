//! Keeps parts' indices on the GPU, in *batches*: index buffers that are not rewritten while in
//! use.
//!
//! The plain way is one index list for everything in view, which must be uploaded again whenever a
//! mesh appears, disappears or passes another. Here, the parts that are new in a draw go into a
//! batch of their own, in drawing order. Parts that are still consecutive in a batch can share a
//! draw call. Any other pair of consecutive parts is a *break*, which costs a draw call.
//!
//! For example, take a field of 500 tufts with a sword's trail in the middle of it. The tufts are
//! uploaded once. The trail has new indices on each frame, which go into a second batch, and the
//! frame takes three draw calls.
//!
//! As meshes move, breaks pile up. Once they have cost as much as uploading everything in view
//! would, everything in view is uploaded as one new batch.

use std::hash::Hasher;
use std::ops::Range;

use rustc_hash::FxHasher;

use crate::base::Result;
use crate::gpu::{DrawsId, QuadIndices, Uploader};

/// Up to this many breaks in a view are ignored.
const FREE_BREAKS: usize = 32;
/// How many quads can be uploaded in the time of one draw call.
const QUADS_PER_BREAK: usize = 400;
const MAX_BATCHES: usize = 64;

#[derive(Default)]
pub(super) struct Batches {
    /// Where each slot's indices are, if they are in a batch.
    places: Vec<Option<Place>>,
    /// How many parts are in each batch.
    counts: Vec<usize>,
    /// What breaks have cost since everything in view was last uploaded, in quads.
    debt: usize,
    /// Hashes of the last few orders of slots that were uploaded whole. No order is uploaded twice
    /// while the layer is unchanged. Otherwise, two still cameras that see some of the same meshes
    /// would take those meshes from each other's batches for ever.
    orders_sent: [u64; 8],
    layer_revision: u64,
}

/// Where a part's indices are.
#[derive(Clone)]
pub(super) struct Place {
    pub list: usize,
    pub quads: Range<u32>,
}

impl Batches {
    /// Where a slot's indices are. The slot must have been [sent](Self::send) in this draw.
    #[inline]
    pub fn place(&self, slot: usize) -> &Place {
        self.places[slot].as_ref().expect("it has been sent")
    }

    /// Notes the revision of the layer that is being drawn.
    pub fn follow(&mut self, layer_revision: u64) {
        if std::mem::replace(&mut self.layer_revision, layer_revision) != layer_revision {
            self.orders_sent.fill(0);
        }
    }

    /// Forgets all slots but the first `slot_count`.
    pub fn truncate(&mut self, slot_count: usize) {
        (slot_count..self.places.len()).for_each(|slot| self.forget(slot));
    }

    pub fn forget(&mut self, slot: usize) {
        self.places.resize(self.places.len().max(slot + 1), None);
        if let Some(place) = self.places[slot].take() {
            self.counts[place.list] -= 1;
        }
    }

    /// Makes sure that all of `slots`, which are in drawing order, have their indices in batches.
    /// `add_indices` appends the indices of one slot, given its position in that order. `indices`
    /// is scratch.
    pub fn send(
        &mut self,
        slots: impl Iterator<Item = usize> + Clone,
        add_indices: impl Fn(usize, &mut Vec<QuadIndices>),
        indices: &mut Vec<QuadIndices>,
        layer: DrawsId,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        if self.is_worth_sending_whole(slots.clone()) {
            slots.clone().for_each(|slot| self.forget(slot));
        }
        if slots.clone().all(|slot| self.places[slot].is_some()) {
            return Ok(());
        }
        let list = self.free_batch();
        indices.clear();
        for (rank, slot) in slots.enumerate() {
            if self.places[slot].is_none() {
                let first = indices.len() as u32;
                add_indices(rank, indices);
                self.places[slot] = Some(Place { list, quads: first..indices.len() as u32 });
                self.counts[list] += 1;
            }
        }
        gpu.write_indices(layer, list, indices)
    }

    fn is_worth_sending_whole(&mut self, slots: impl Iterator<Item = usize> + Clone) -> bool {
        let places = slots.clone().map(|slot| self.places[slot].as_ref());
        // Breaks around a new part are not counted, since they would be back in the next draw.
        let pairs =
            places.clone().zip(places.clone().skip(1)).filter_map(|(one, next)| one.zip(next));
        let breaks = pairs.filter(|(one, next)| !one.runs_into(next)).count();
        if breaks <= FREE_BREAKS {
            return false;
        }
        self.debt += breaks * QUADS_PER_BREAK;
        let mut hasher = FxHasher::default();
        slots.for_each(|slot| hasher.write_usize(slot));
        let order = hasher.finish();
        if self.debt < places.flatten().map(|place| place.quads.len()).sum()
            || self.orders_sent.contains(&order)
        {
            return false;
        }
        self.debt = 0;
        self.orders_sent.rotate_right(1);
        self.orders_sent[0] = order;
        true
    }

    fn free_batch(&mut self) -> usize {
        if let Some(empty) = self.counts.iter().position(|&count| count == 0) {
            return empty;
        }
        if self.counts.len() == MAX_BATCHES {
            self.places.fill(None);
            self.counts.clear();
        }
        self.counts.push(0);
        self.counts.len() - 1
    }
}

impl Place {
    fn runs_into(&self, next: &Self) -> bool {
        self.list == next.list && self.quads.end == next.quads.start
    }
}

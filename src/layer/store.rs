//! A layer's characters or items in the order that they were added, with generational handles.

use crate::base::Journal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    owner: u32,
    slot: u32,
    generation: u32,
}

#[derive(Clone)]
pub(super) struct Store<T> {
    /// Removing an item leaves a gap. The list is compacted once gaps are over an eighth of it.
    pub items: Vec<Option<T>>,
    /// The slot of each entry of `items`.
    slot_of: Vec<u32>,
    slots: Vec<Slot>,
    free_slots: Vec<u32>,
    gaps: usize,
    /// How many times the list has been compacted, and the indices of the gaps that the last
    /// compaction closed.
    closings: u64,
    closed: Vec<u32>,
    /// This is added to every slot's generation, so incrementing it invalidates all handles.
    epoch: u32,
    /// The indices whose items may have changed.
    pub journal: Journal<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    index: u32,
    generation: u32,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            slot_of: Vec::new(),
            slots: Vec::new(),
            free_slots: Vec::new(),
            gaps: 0,
            closings: 0,
            closed: Vec::new(),
            epoch: 0,
            journal: Journal::new(1),
        }
    }
}

impl<T> Store<T> {
    pub fn len(&self) -> usize {
        self.items.len() - self.gaps
    }

    #[inline]
    pub fn add(&mut self, owner: u32, item: T) -> Handle {
        let index = self.items.len() as u32;
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(Slot { index, generation: 0 });
            self.free_slots.reserve(self.slots.len());
            self.slots.len() as u32 - 1
        });
        self.slots[slot as usize].index = index;
        self.items.push(Some(item));
        self.slot_of.push(slot);
        // Once more than an eighth of the items have changed, scanning them all is as quick as
        // reading the journal.
        self.journal.grow_to(self.items.len() / 8);
        self.journal.record(index);
        self.id_at(owner, index as usize)
    }

    pub fn remove(&mut self, owner: u32, id: Handle) -> Option<T> {
        let index = self.index(owner, id)?;
        let item = self.take(index);
        self.close_gaps_if_many();
        item
    }

    /// Removes the items that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        for index in 0..self.items.len() {
            if self.items[index].as_ref().is_some_and(|item| !keep(item)) {
                self.take(index);
            }
        }
        self.close_gaps_if_many();
    }

    /// Replaces every item, and invalidates all handles. Existing items are overwritten in place,
    /// so their slots are reused.
    #[inline]
    pub fn replace_all(
        &mut self,
        owner: u32,
        mut new: impl Iterator<Item = T>,
        overwrite: impl Fn(&mut T, T),
    ) {
        if self.gaps > 0 {
            self.close_gaps();
        }
        self.epoch = self.epoch.wrapping_add(1);
        self.journal.record_all();
        for (index, old) in self.items.iter_mut().flatten().enumerate() {
            let Some(item) = new.next() else { return self.truncate(index) };
            overwrite(old, item);
        }
        for item in new {
            self.add(owner, item);
        }
    }

    /// Puts some items in the given order, within the indices that those items already occupy.
    #[cfg(feature = "loading")]
    pub fn reorder(&mut self, owner: u32, ids: impl Iterator<Item = Handle>) {
        let mut places: Vec<_> = ids.filter_map(|id| self.index(owner, id)).collect();
        if places.is_sorted() {
            return;
        }
        let moved: Vec<_> =
            places.iter().map(|&at| (self.items[at].take(), self.slot_of[at])).collect();
        places.sort_unstable();
        for (index, (item, slot)) in places.into_iter().zip(moved) {
            self.items[index] = item;
            self.slot_of[index] = slot;
            self.slots[slot as usize].index = index as u32;
        }
        self.journal.record_all();
    }

    /// The sorted indices of the gaps that have been closed since the caller last asked. The list
    /// is empty unless there has been exactly one compaction since then. The caller keeps `seen`
    /// between calls.
    pub fn closed_since(&self, seen: &mut u64) -> &[u32] {
        let is_last = std::mem::replace(seen, self.closings) + 1 == self.closings;
        if is_last { &self.closed } else { &[] }
    }

    #[inline]
    pub fn get(&self, owner: u32, id: Handle) -> Option<&T> {
        self.items[self.index(owner, id)?].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, owner: u32, id: Handle) -> Option<&mut T> {
        let index = self.index(owner, id)?;
        self.journal.record(index as u32);
        self.items[index].as_mut()
    }

    #[inline]
    pub fn id_at(&self, owner: u32, index: usize) -> Handle {
        let slot = self.slot_of[index];
        Handle { owner, slot, generation: self.generation_of(self.slots[slot as usize]) }
    }

    #[inline]
    fn index(&self, owner: u32, id: Handle) -> Option<usize> {
        let slot = *self.slots.get(id.slot as usize)?;
        (id.owner == owner && id.generation == self.generation_of(slot))
            .then_some(slot.index as usize)
    }

    #[inline]
    fn generation_of(&self, slot: Slot) -> u32 {
        slot.generation.wrapping_add(self.epoch)
    }

    /// Drops the items from `len` on. The store must have no gaps.
    fn truncate(&mut self, len: usize) {
        for index in (len..self.items.len()).rev() {
            self.retire(self.slot_of[index]);
        }
        self.items.truncate(len);
        self.slot_of.truncate(len);
    }

    #[inline]
    fn retire(&mut self, slot: u32) {
        let generation = &mut self.slots[slot as usize].generation;
        *generation = generation.wrapping_add(1);
        self.free_slots.push(slot);
    }

    /// Leaves a gap in place of an item.
    #[inline]
    fn take(&mut self, index: usize) -> Option<T> {
        self.journal.record(index as u32);
        self.retire(self.slot_of[index]);
        self.gaps += 1;
        self.items[index].take()
    }

    #[inline]
    fn close_gaps_if_many(&mut self) {
        if 8 * self.gaps > self.items.len() {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        self.closings += 1;
        self.closed.clear();
        self.closed
            .extend((0..).zip(&self.items).filter(|(_, item)| item.is_none()).map(|(at, _)| at));
        remove_at(&mut self.slot_of, &self.closed);
        self.items.retain(Option::is_some);
        for (index, &slot) in (0..).zip(&self.slot_of) {
            self.slots[slot as usize].index = index;
        }
        self.gaps = 0;
        self.journal.record_all();
    }
}

/// Removes the elements at `indices`, which must be sorted and may go past the end of the list.
pub(super) fn remove_at<T: Copy>(list: &mut Vec<T>, indices: &[u32]) {
    let indices = &indices[..indices.partition_point(|&index| (index as usize) < list.len())];
    for (removed, &index) in indices.iter().enumerate() {
        let end = indices.get(removed + 1).map_or(list.len(), |&next| next as usize);
        list.copy_within(index as usize + 1..end, index as usize - removed);
    }
    list.truncate(list.len() - indices.len());
}

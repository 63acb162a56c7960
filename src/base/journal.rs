/// A revision counter with a ring buffer of the latest changes.
///
/// Any number of readers can follow a journal through a shared reference, each keeping the revision
/// that it last saw. A reader that has fallen too far behind is told so, and must read everything
/// again.
#[derive(Clone, Debug)]
pub(crate) struct Journal<T> {
    /// The latest changes. The buffer grows as changes are recorded, up to `capacity`.
    ring: Vec<T>,
    /// A power of two.
    capacity: usize,
    revision: u64,
    /// Changes before this revision are not recorded one by one.
    horizon: u64,
}

impl<T: Copy + Default> Journal<T> {
    pub const FIRST_REVISION: u64 = 1;

    pub const fn new(capacity: usize) -> Self {
        Self {
            ring: Vec::new(),
            capacity: capacity.next_power_of_two(),
            revision: Self::FIRST_REVISION,
            horizon: Self::FIRST_REVISION,
        }
    }

    /// The current revision. It is never 0, so a new reader can start from 0 and be told to read
    /// everything.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn record(&mut self, change: T) {
        let at = self.slot(self.revision);
        match self.ring.get_mut(at) {
            Some(slot) => *slot = change,
            None => self.lengthen_ring(at, change),
        }
        self.revision += 1;
    }

    /// Records that anything may have changed.
    pub fn record_all(&mut self) {
        self.revision += 1;
        self.horizon = self.revision;
    }

    /// Raises the capacity to at least `capacity` changes, and allocates it at once. If the journal
    /// grows, its readers must read everything again.
    #[inline]
    pub fn grow_to(&mut self, capacity: usize) {
        if capacity > self.capacity {
            self.capacity = capacity.next_power_of_two();
            self.ring.resize(self.capacity, T::default());
            self.record_all();
        }
    }

    /// The changes after revision `seen`, or `None` if the journal does not have them all.
    pub fn since(&self, seen: u64) -> Option<impl Iterator<Item = T> + Clone> {
        let known = seen >= self.horizon && self.revision - seen <= self.capacity as u64;
        known.then(|| (seen..self.revision).map(|revision| self.ring[self.slot(revision)]))
    }

    #[inline]
    fn slot(&self, revision: u64) -> usize {
        revision as usize & (self.capacity - 1)
    }

    #[cold]
    fn lengthen_ring(&mut self, at: usize, change: T) {
        self.ring.resize((at + 1).next_power_of_two(), T::default());
        self.ring[at] = change;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_get_their_own_backlog_or_none() {
        let mut journal = Journal::new(4);
        assert!(journal.since(0).is_none());
        let early = journal.revision();
        for change in 0..3 {
            journal.record(change);
        }
        let late = journal.revision();
        for change in 3..6 {
            journal.record(change);
        }
        assert!(journal.since(early).is_none());
        assert_eq!(journal.since(late).unwrap().collect::<Vec<_>>(), [3, 4, 5]);
        journal.record_all();
        assert!(journal.since(late).is_none());
        assert_eq!(journal.since(journal.revision()).unwrap().count(), 0);
    }
}

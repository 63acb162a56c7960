/// A revision counter that also remembers what the latest revisions changed.
///
/// Any number of readers can follow it through a shared reference, each keeping the revision that
/// it last saw. One that has fallen too far behind is told so, and must look at everything.
#[derive(Clone, Debug)]
pub(crate) struct Journal<T> {
    /// Its length is a power of two.
    ring: Vec<T>,
    revision: u64,
    /// Changes up to this revision were not itemised.
    horizon: u64,
}

impl<T: Copy + Default> Journal<T> {
    pub fn new(capacity: usize) -> Self {
        Self { ring: vec![T::default(); capacity.next_power_of_two()], revision: 1, horizon: 1 }
    }

    /// Never 0, so a new reader can start from 0 and be told to look at everything.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    pub fn record(&mut self, change: T) {
        let at = self.revision as usize & (self.ring.len() - 1);
        self.ring[at] = change;
        self.revision += 1;
    }

    /// Records that anything may have changed.
    pub fn record_all(&mut self) {
        self.revision += 1;
        self.horizon = self.revision;
    }

    pub fn grow_to(&mut self, capacity: usize) {
        if capacity > self.ring.len() {
            self.ring.resize(capacity.next_power_of_two(), T::default());
            self.record_all();
        }
    }

    /// The changes after revision `seen`, or `None` if they are no longer known.
    pub fn since(&self, seen: u64) -> Option<impl Iterator<Item = T> + Clone> {
        let known = seen >= self.horizon && self.revision - seen <= self.ring.len() as u64;
        known.then(|| (seen..self.revision).map(|at| self.ring[at as usize & (self.ring.len() - 1)]))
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
        (0..3).for_each(|change| journal.record(change));
        let late = journal.revision();
        (3..6).for_each(|change| journal.record(change));
        assert!(journal.since(early).is_none());
        assert_eq!(journal.since(late).unwrap().collect::<Vec<_>>(), [3, 4, 5]);
        journal.record_all();
        assert!(journal.since(late).is_none());
        assert_eq!(journal.since(journal.revision()).unwrap().count(), 0);
    }
}

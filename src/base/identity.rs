use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);

/// A number that no other call in this process returns. It ties handles to their owners.
pub(crate) fn unique_number() -> u64 {
    NEXT_NUMBER.fetch_add(1, Ordering::Relaxed)
}

/// Lets renderers recognise a value from frame to frame, and notice when it has been dropped.
#[derive(Debug)]
pub(crate) struct Identity {
    number: u64,
    alive: Arc<()>,
}

/// Notices that identities have been dropped, without keeping them alive.
///
/// Asking all of them in every draw would cost as much as there are, so they take turns. Each one
/// that is added or found dropped earns two more turns, so that the dropped cannot pile up.
#[derive(Default)]
pub(crate) struct Watchlist {
    watched: Vec<(u64, Weak<()>)>,
    next: usize,
    added: usize,
}

impl Identity {
    /// One with a number from a counter of the caller's, for a kind of value whose numbers must
    /// stay small.
    pub fn counted_by(counter: &AtomicU64) -> Self {
        Self { number: counter.fetch_add(1, Ordering::Relaxed), alive: Arc::new(()) }
    }

    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }
}

impl Default for Identity {
    fn default() -> Self {
        Self::counted_by(&NEXT_NUMBER)
    }
}

/// A copy goes its own way, so it is someone else.
impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Watchlist {
    const TURNS: usize = 64;

    pub fn add(&mut self, identity: &Identity) {
        self.watched.push((identity.number, Arc::downgrade(&identity.alive)));
        self.added += 1;
    }

    /// Calls `forget` with the numbers of those whose turn it is and that have been dropped.
    #[inline]
    pub fn poll(&mut self, mut forget: impl FnMut(u64)) {
        if self.watched.is_empty() {
            return;
        }
        let mut turns = Self::TURNS + 2 * std::mem::take(&mut self.added);
        let mut unasked = self.watched.len();
        while turns > 0 && unasked > 0 {
            turns -= 1;
            unasked -= 1;
            // Going down, the one that is swapped in has had its turn.
            self.next = self.next.checked_sub(1).unwrap_or(self.watched.len() - 1);
            if self.watched[self.next].1.strong_count() == 0 {
                forget(self.watched.swap_remove(self.next).0);
                turns += 2;
            }
        }
        if unasked == 0 {
            self.next = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dropped_are_all_noticed_and_never_pile_up() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut watchlist = Watchlist::default();
        let mut alive = Vec::new();
        let mut unnoticed = std::collections::HashSet::new();
        for round in 0..300 {
            for _ in 0..if round < 200 { 100 } else { 0 } {
                let identity = Identity::default();
                watchlist.add(&identity);
                alive.push(identity);
                if alive.len() > 2000 {
                    unnoticed.insert(alive.swap_remove(random.usize(..2000)).number());
                }
            }
            watchlist.poll(|number| assert!(unnoticed.remove(&number)));
            assert!(unnoticed.len() < 1000);
        }
        assert!(unnoticed.is_empty());
    }
}

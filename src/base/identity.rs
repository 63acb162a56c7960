use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

static NEXT_NUMBER: AtomicU64 = AtomicU64::new(1);

/// Returns a number that no other call in this process returns, to tie handles to their owners.
pub(crate) fn unique_number() -> u64 {
    NEXT_NUMBER.fetch_add(1, Ordering::Relaxed)
}

/// Lets renderers recognise a value from frame to frame, and notice when it has been dropped.
#[derive(Debug)]
pub(crate) struct Identity {
    number: u64,
    alive: Arc<()>,
}

/// Holds weak references to identities, and reports the ones that have been dropped.
///
/// Checking every identity in every draw would take time in proportion to their number, so each
/// poll checks only a few, in rotation. Each identity that is added or found dropped buys two more
/// checks, so that dropped ones cannot pile up.
#[derive(Default)]
pub(crate) struct Watchlist {
    watched: Vec<(u64, Weak<()>)>,
    next: usize,
    added: usize,
}

impl Identity {
    /// Creates an identity from the caller's own counter, for a type whose numbers must stay small.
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

/// A clone gets a new identity, since the cloned value can change independently.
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

    /// Checks the next few identities, and calls `forget` with the number of each dropped one.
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
            // Walk backwards, so that the entry which `swap_remove` moves here is already checked.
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

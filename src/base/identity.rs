use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

/// A number that no other call in this process returns. It ties handles to their owners.
pub(crate) fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Lets renderers recognise a value from frame to frame, and notice when it has been dropped.
#[derive(Debug)]
pub(crate) struct Identity {
    number: u64,
    alive: Arc<()>,
}

/// A renderer's hold on an [`Identity`], which does not keep it alive.
#[derive(Debug)]
pub(crate) struct WeakIdentity(Weak<()>);

impl Identity {
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn downgrade(&self) -> WeakIdentity {
        WeakIdentity(Arc::downgrade(&self.alive))
    }
}

impl Default for Identity {
    fn default() -> Self {
        Self { number: unique_number(), alive: Arc::new(()) }
    }
}

/// A copy goes its own way, so it is someone else.
impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl WeakIdentity {
    pub fn is_dropped(&self) -> bool {
        self.0.strong_count() == 0
    }
}

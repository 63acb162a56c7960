use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that records whether a program has ever used a part of the library, such as lighting. It
/// lets the linker drop the parts that a game does not use.
///
/// A renderer must be ready for any scene, so it refers to every part. But if no code in a game can
/// [`note`](Self::note) a `static` of this type, link-time optimisation knows that the flag is
/// false, and removes the code that it guards. So the only entry point to a part notes its use, and
/// the renderer checks the flag before it does that part's work.
pub(crate) struct Usage(AtomicBool);

impl Usage {
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// Sets the flag. Relaxed ordering is enough, because whatever hands the scene to another
    /// thread also orders this store before that thread's draws.
    #[inline(always)]
    pub fn note(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn is_noted(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

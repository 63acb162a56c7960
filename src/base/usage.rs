use std::sync::atomic::{AtomicBool, Ordering};

/// Whether a program has ever used a part of the library, such as lighting.
///
/// A renderer must be ready for any scene, so it would bring every part into every game. But where nothing in a game can
/// [`note`](Self::note) a `static` of this type, link-time optimisation knows that it is false, and leaves out the code that
/// is behind a test of it. So the only way in to a part notes its use, and the renderer asks before it does that part's work.
pub(crate) struct Usage(AtomicBool);

impl Usage {
    pub const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// Whatever hands the scene to another thread also orders this before that thread's draws.
    #[inline(always)]
    pub fn note(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn is_noted(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

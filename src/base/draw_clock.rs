/// Counts a renderer's draws, so that its caches can tell what is still in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawClock {
    pub now: u64,
    /// Every view that is still in use has been drawn within the last so many draws.
    pub window: u64,
    /// How many views take turns, as far as can be told. It is at least 1.
    pub views: u64,
}

impl DrawClock {
    /// The earliest draw of a view that may still be in use.
    pub fn recent(&self) -> u64 {
        self.now.saturating_sub(self.window)
    }
}

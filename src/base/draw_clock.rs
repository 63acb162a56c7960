/// Counts a renderer's draws, so that its caches can tell what is still in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawClock {
    pub now: u64,
    /// Every view that is still in use has been drawn within the last so many draws.
    pub window: u64,
    /// How many views take turns, as far as can be told. It is at least 1.
    pub views: u64,
    /// Which of them this draw is of, as far as can be told: the number of the first draw of that view.
    pub view: u64,
}

impl DrawClock {
    /// How many textures must take turns, if a draw is to write to none that this frame or the last has read. With
    /// more than 16 views in a frame, one may come round too soon.
    pub fn textures_in_turn(&self) -> usize {
        2 * self.views.min(16) as usize + 1
    }

    /// The earliest draw of a view that may still be in use.
    pub fn recent(&self) -> u64 {
        self.now.saturating_sub(self.window)
    }
}

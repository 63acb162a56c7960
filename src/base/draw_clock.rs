/// Counts a renderer's draws, so that its caches can tell what is still in use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawClock {
    /// The number of the current draw.
    pub now: u64,
    /// Every view that is still in use has been drawn within this many draws.
    pub window: u64,
    /// An estimate of how many views are drawn in turn. At least 1.
    pub views: u64,
    /// An estimate of which view this draw belongs to, named by the number of that view's first
    /// draw.
    pub view: u64,
}

impl DrawClock {
    /// How many textures to cycle through, so that a draw writes to none that this frame or the
    /// last has read. With more than 16 views in a frame, a texture may be reused too soon.
    pub fn textures_in_turn(&self) -> usize {
        2 * self.views.min(16) as usize + 1
    }

    /// The number of the earliest draw whose view may still be in use.
    pub fn recent(&self) -> u64 {
        self.now.saturating_sub(self.window)
    }
}

//! The state that is kept from a load, to compare with a later save.

use std::fmt;

use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::origin::Origin;
use crate::base::Error;

/// The state that a watched map or level keeps for reloading.
pub(crate) struct ReloadState {
    pub(super) origin: Origin,
    /// Which level of the file was loaded.
    pub(super) part: String,
    pub(super) baseline: Baseline,
}

#[derive(Default)]
pub(super) struct WorldRecord {
    pub origin: Option<Origin>,
    /// Which world of the file was loaded.
    pub part: String,
    /// The numbers of the places that came from the world's file, and were not added by the game.
    pub listed: FxHashSet<u64>,
    pub next_room: usize,
    pub fault: Option<Error>,
}

impl fmt::Debug for ReloadState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReloadState").field("path", &self.origin.path).finish_non_exhaustive()
    }
}

//! What is kept of a load, for a later save to be compared with.

use std::fmt;

use rustc_hash::FxHashSet;

use super::baseline::Baseline;
use super::origin::Origin;
use crate::base::Error;

/// What a map or a level that is being watched keeps of its load.
pub(crate) struct ReloadState {
    pub(super) origin: Origin,
    /// Which of the file's levels it is.
    pub(super) part: String,
    pub(super) baseline: Baseline,
}

#[derive(Default)]
pub(super) struct WorldRecord {
    pub origin: Option<Origin>,
    /// Which of the file's worlds it is.
    pub part: String,
    /// The numbers of the places that are from its file.
    pub listed: FxHashSet<u64>,
    pub next_room: usize,
    pub fault: Option<Error>,
}

impl fmt::Debug for ReloadState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReloadState").field("path", &self.origin.path).finish_non_exhaustive()
    }
}

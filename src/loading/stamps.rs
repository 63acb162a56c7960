//! Detects whether files have been saved since they were read.
//!
//! The files are polled. Polling needs no thread and works on any file system, whether an editor
//! writes in place or renames a copy.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

/// Returns a file's *stamp*: a number that changes whenever the file does.
pub(super) type VersionFn<'a> = dyn FnMut(&Path) -> u64 + 'a;

/// The files that a load asked for, found or not, each with its stamp from just before the read.
pub(super) type FileVersions = BTreeMap<PathBuf, u64>;

pub(crate) fn stamp_on_disk(path: &Path) -> u64 {
    FxBuildHasher.hash_one(path.metadata().ok().map(|found| (found.modified().ok(), found.len())))
}

/// A set of files that are polled in turn, a few on each call.
#[derive(Clone)]
pub(super) struct Watch {
    files: Vec<(PathBuf, u64)>,
    next: usize,
}

impl Watch {
    /// Roughly how many files are polled in one frame.
    pub const TURNS: usize = 64;

    pub fn new(stamps: FileVersions) -> Self {
        Self { files: stamps.into_iter().collect(), next: 0 }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|(path, _)| path.clone()).collect()
    }

    /// The most files that one call of [`has_changed`](Self::has_changed) polls.
    pub fn cost(&self) -> usize {
        self.files.len().min(Self::TURNS)
    }

    pub fn has_changed(&mut self, stamp: &mut VersionFn<'_>) -> bool {
        (0..self.cost()).any(|_| {
            self.next = (self.next + 1) % self.files.len();
            let (path, known) = &self.files[self.next];
            stamp(path) != *known
        })
    }
}

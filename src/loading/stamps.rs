//! Tells whether files have been saved since they were read.
//!
//! It polls. That needs no thread, and works on any file system, whether an editor writes in place or
//! renames a copy.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

/// Gives a number that changes whenever a file does.
pub(super) type Stamper<'a> = dyn FnMut(&Path) -> u64 + 'a;

/// Files that were asked for, found or not, as each was just before.
pub(super) type Stamps = BTreeMap<PathBuf, u64>;

pub(super) fn stamp_on_disk(path: &Path) -> u64 {
    FxBuildHasher.hash_one(path.metadata().ok().map(|found| (found.modified().ok(), found.len())))
}

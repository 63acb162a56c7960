//! A list that knows when it has been written to.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, slice};

use bytemuck::Pod;

use super::fields::Source;
use crate::base::unique_number;

/// One list of a swarm's [`Columns`](super::Columns): a `Vec` that tracks changes.
///
/// A column dereferences to its `Vec`. Any mutable access marks the column as changed, and the next
/// draw uploads it. Make a column with `.into()` from a `Vec`, or with `.collect()`.
pub struct Column<T> {
    values: Vec<T>,
    /// [`WIPED`] after a write, until a draw gives the column a new number. Of two columns with the
    /// same number, the shorter is a prefix of the longer, however a game has cloned and swapped
    /// them.
    stamp: AtomicU64,
}

const WIPED: u64 = 0;

impl<T: Pod> Column<T> {
    pub(super) fn source(&self) -> Source<'_> {
        if self.stamp.load(Relaxed) == WIPED {
            // If two threads get here at once, either number will do.
            self.stamp.store(unique_number(), Relaxed);
        }
        Source { bytes: bytemuck::cast_slice(&self.values), stamp: self.stamp.load(Relaxed) }
    }

    /// Appends values without changing the stamp, so a renderer uploads only the new values. The
    /// column must never be moved to another layer, where a clone of it might have had different
    /// values appended.
    pub(super) fn append_in_place(&mut self, values: impl Iterator<Item = T>) {
        self.values.extend(values);
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;

    #[inline(always)]
    fn deref(&self) -> &Vec<T> {
        &self.values
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Vec<T> {
        *self.stamp.get_mut() = WIPED;
        &mut self.values
    }
}

impl<T> Default for Column<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Column<T> {
    fn from(values: Vec<T>) -> Self {
        Self { values, stamp: AtomicU64::new(WIPED) }
    }
}

impl<T> FromIterator<T> for Column<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Vec::from_iter(values).into()
    }
}

impl<'a, T> IntoIterator for &'a Column<T> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Column<T> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: Clone> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), stamp: AtomicU64::new(self.stamp.load(Relaxed)) }
    }
}

impl<T: fmt::Debug> fmt::Debug for Column<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(f)
    }
}

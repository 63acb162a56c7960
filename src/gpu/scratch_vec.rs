use std::ops::{Deref, DerefMut};

/// A list that is written afresh for each frame, through a slice.
///
/// Unlike a `Vec`, it can be filled out of order or without a check for each item, and need not be
/// zeroed first: what an earlier frame left is simply written over.
#[derive(Default)]
pub(crate) struct ScratchVec<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> ScratchVec<T> {
    /// Sets the length, and returns the items to write. Existing items keep their values.
    pub fn open(&mut self, len: usize) -> &mut [T] {
        self.items.resize(len.max(self.items.len()), T::default());
        self.len = len;
        &mut self.items[..len]
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        match self.items.get_mut(self.len) {
            Some(place) => *place = item,
            None => self.items.push(item),
        }
        self.len += 1;
    }

    /// Reserves room for as many items as `other` has ever held.
    pub fn reserve_like(&mut self, other: &Self) {
        self.items.reserve(other.items.len().saturating_sub(self.items.len()));
    }
}

impl<T> DerefMut for ScratchVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

impl<T> Deref for ScratchVec<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

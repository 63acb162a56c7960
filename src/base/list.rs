//! A short list whose items can be found by a handle as well as by their index.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, Index, IndexMut};

use super::{Usage, unique_number};

/// Whether the program has ever added an effect or a group to a list.
pub(crate) static LISTS_USED: Usage = Usage::new();

/// An ordered list of effects or groups. It dereferences to a slice for reading.
///
/// An item's index changes as other items are inserted and removed. To keep track of an item, use
/// the [`Handle`] that [`add`](Self::add) returns. Indexing panics if the list has no such item.
///
/// ```
/// use multiplane::effects::{Effect, Grade};
/// use multiplane::{Camera, Viewport};
///
/// let mut camera = Camera::new(Viewport::new([640, 360]));
/// let effects = camera.effects_mut();
/// let dusk = effects.add(Effect::Grade(Grade::new().with_saturation(0.5)));
/// let dizzy = effects.add(Effect::Blur(1.0));
/// effects.remove(dusk);
/// effects[dizzy] = Effect::Blur(3.0);
/// ```
#[derive(Clone)]
pub struct List<T> {
    items: Vec<T>,
    /// The handle of each item, in the same order.
    handles: Vec<Handle<T>>,
}

/// Identifies one item of a [`List`], or of a clone of that list, until the item is removed.
pub struct Handle<T>(u64, PhantomData<fn() -> T>);

/// A key to an item of a [`List`]: either a [`Handle`], or an index as a `usize`.
#[expect(private_bounds, reason = "this is the seal")]
pub trait ListKey<T>: Find<T> {}

trait Find<T> {
    fn place_in(self, list: &List<T>) -> Option<usize>;
}

impl<T> List<T> {
    /// Creates an empty list.
    pub const fn new() -> Self {
        Self { items: Vec::new(), handles: Vec::new() }
    }

    /// Adds an item at the end, and returns its handle.
    pub fn add(&mut self, item: T) -> Handle<T> {
        self.insert(self.len(), item)
    }

    /// Adds an item at the end, like [`add`](Self::add), but returns no handle.
    pub fn push(&mut self, item: T) {
        self.add(item);
    }

    /// Inserts an item at an index, or at the end if the list is shorter. Returns the item's
    /// handle.
    pub fn insert(&mut self, place: usize, item: T) -> Handle<T> {
        LISTS_USED.note();
        let place = place.min(self.len());
        self.items.insert(place, item);
        self.handles.insert(place, Handle(unique_number(), PhantomData));
        self.handles[place]
    }

    /// Returns an item, or `None` if the list has no such item.
    pub fn get(&self, key: impl ListKey<T>) -> Option<&T> {
        Some(&self.items[key.place_in(self)?])
    }

    /// Returns an item for changing, or `None` if the list has no such item.
    pub fn get_mut(&mut self, key: impl ListKey<T>) -> Option<&mut T> {
        let place = key.place_in(self)?;
        Some(&mut self.items[place])
    }

    /// Iterates over the items mutably.
    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, T> {
        self.items.iter_mut()
    }

    /// Swaps two items. Each handle still finds its own item afterwards.
    ///
    /// # Panics
    ///
    /// Panics if the list lacks either item.
    #[track_caller]
    pub fn swap(&mut self, one: impl ListKey<T>, other: impl ListKey<T>) {
        let (one, other) = one.place_in(self).zip(other.place_in(self)).expect(MISSING);
        self.items.swap(one, other);
        self.handles.swap(one, other);
    }

    /// Removes an item and returns it, if the list has it. The other items keep their order.
    pub fn remove(&mut self, key: impl ListKey<T>) -> Option<T> {
        let place = key.place_in(self)?;
        self.handles.remove(place);
        Some(self.items.remove(place))
    }

    /// Removes the last item and returns it, if there is one.
    pub fn pop(&mut self) -> Option<T> {
        self.handles.pop();
        self.items.pop()
    }

    /// Removes the items for which `keep` returns false.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let mut place = 0;
        let mut kept = 0;
        self.items.retain(|item| {
            let is_kept = keep(item);
            self.handles[kept] = self.handles[place];
            place += 1;
            kept += usize::from(is_kept);
            is_kept
        });
        self.handles.truncate(kept);
    }

    /// Removes all but the first `len` items.
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
        self.handles.truncate(len);
    }

    /// Removes every item.
    pub fn clear(&mut self) {
        self.truncate(0);
    }
}

impl<T> ListKey<T> for usize {}

impl<T> Find<T> for usize {
    fn place_in(self, list: &List<T>) -> Option<usize> {
        (self < list.len()).then_some(self)
    }
}

impl<T> ListKey<T> for Handle<T> {}

impl<T> Find<T> for Handle<T> {
    fn place_in(self, list: &List<T>) -> Option<usize> {
        list.handles.iter().position(|handle| *handle == self)
    }
}

const MISSING: &str = "the list has no such item";

impl<T, Key: ListKey<T>> Index<Key> for List<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, key: Key) -> &T {
        self.get(key).expect(MISSING)
    }
}

impl<T, Key: ListKey<T>> IndexMut<Key> for List<T> {
    #[track_caller]
    fn index_mut(&mut self, key: Key) -> &mut T {
        self.get_mut(key).expect(MISSING)
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, added: I) {
        added.into_iter().for_each(|item| self.push(item));
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::new();
        list.extend(items);
        list
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

impl<'a, T> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_follows_its_item_through_any_change() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut list = List::new();
        let mut handles = Vec::new();
        for item in 0..300 {
            handles.push(list.insert(random.usize(..12), item));
            match random.u8(..8) {
                0 => list.retain(|other| other % 3 != 0),
                1 => _ = list.remove(handles[random.usize(..handles.len())]),
                2 => _ = list.remove(random.usize(..12)),
                3 => _ = list.pop(),
                4 => list.truncate(9),
                5 => list.swap(0, handles[item]),
                _ => {}
            }
            for (item, &handle) in handles.iter().enumerate() {
                assert_eq!(list.get(handle), list.iter().find(|other| **other == item));
            }
        }
        assert_eq!(List::from(vec![299]).get(handles[299]), None);
    }
}

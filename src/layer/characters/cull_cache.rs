//! The broad phase of culling and picking: which of a layer's characters are worth testing.

use std::sync::{Mutex, PoisonError};

use super::CharacterStore;
use super::spatial_hash::{Search, SpatialHash};

/// With fewer characters than this, the bookkeeping costs more than it saves.
const FEW: usize = 512;

/// A [`SpatialHash`] that is built on demand, and is shared by every camera, renderer and pick.
///
/// The hash is derived from the store alone, so a clone of the layer starts without one.
#[derive(Default)]
pub(super) struct CullCache(Mutex<Option<Box<SpatialHash>>>);

impl CullCache {
    /// The sorted indices of the visible characters that match a search, and perhaps of others too.
    /// `None` means that every character must be tested.
    pub fn find<'a>(
        &self,
        store: &CharacterStore,
        search: &Search,
        scratch: &'a mut Vec<u32>,
    ) -> Option<&'a [u32]> {
        if store.items.len() < FEW {
            return None;
        }
        let mut hash = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        hash.get_or_insert_default().find(store, search)?.clone_into(scratch);
        Some(scratch)
    }
}

impl Clone for CullCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

//! Which of a layer's characters are worth looking at for a view, or for a pick.

use std::sync::{Mutex, PoisonError};

use super::CharacterStore;
use super::spatial_hash::{Search, SpatialHash};

/// With fewer characters than this, the bookkeeping costs more than it saves.
const FEW: usize = 512;

/// A [`SpatialHash`] that is made when it first pays, and is shared by every camera, renderer and
/// pick.
///
/// It follows from the store alone, so a copy starts without it.
#[derive(Default)]
pub(super) struct CullCache(Mutex<Option<Box<SpatialHash>>>);

impl CullCache {
    /// The indices, in order, of at least the visible characters that a search asks for. `None`
    /// stands for all of them.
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

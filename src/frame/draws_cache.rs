//! Keeps each layer's [`LayerDraws`] from one draw to the next, until the layer is dropped.

use rustc_hash::FxHashMap;

use crate::base::{Identity, Watchlist};
use crate::gpu::{DrawsId, LayerDraws, Uploader};

/// A layer's draws for a mask are freed once they have gone unused for this many draws.
const DRAWS_KEPT: u64 = 600;

/// The draws of each layer that has been drawn and is still alive.
#[derive(Default)]
pub(super) struct DrawsCache {
    /// By [`DrawsId`].
    pub all_draws: Vec<LayerDraws>,
    /// Keyed by the number of a layer's identity.
    ids: FxHashMap<u64, DrawsId>,
    /// Keyed by the number of a layer's identity and the index of a masked group.
    mask_ids: FxHashMap<(u64, usize), MaskDraws>,
    layers: Watchlist,
    free_ids: Vec<DrawsId>,
    draw: u64,
}

struct MaskDraws {
    id: DrawsId,
    last_used: u64,
}

impl DrawsCache {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id_for(&mut self, layer: &Identity) -> DrawsId {
        *self.ids.entry(layer.number()).or_insert_with(|| {
            self.layers.add(layer);
            allocate(&mut self.all_draws, &mut self.free_ids)
        })
    }

    /// The id of a layer's draws in one group's mask. They differ from its draws on screen, where
    /// the layer may be lit or partly culled.
    pub fn id_in_mask(&mut self, layer: &Identity, group: usize) -> DrawsId {
        // This puts the layer on the watchlist.
        self.id_for(layer);
        let kept = self.mask_ids.entry((layer.number(), group)).or_insert_with(|| MaskDraws {
            id: allocate(&mut self.all_draws, &mut self.free_ids),
            last_used: 0,
        });
        kept.last_used = self.draw;
        kept.id
    }

    /// Frees the draws of dropped layers and of unused masks. Call this once in each draw.
    pub fn free_dropped(&mut self, gpu: &mut dyn Uploader) {
        self.draw += 1;
        let mut free = |id: DrawsId| {
            std::mem::replace(&mut self.all_draws[id.0], LayerDraws::new(id)).delete(gpu);
            self.free_ids.push(id);
        };
        self.layers.poll(|layer| {
            if let Some(id) = self.ids.remove(&layer) {
                free(id);
            }
        });
        let is_stale = |(layer, _): &(u64, usize), kept: &mut MaskDraws| {
            !self.ids.contains_key(layer) || self.draw - kept.last_used > DRAWS_KEPT
        };
        self.mask_ids.extract_if(is_stale).for_each(|(_, kept)| free(kept.id));
    }
}

fn allocate(all_draws: &mut Vec<LayerDraws>, free_ids: &mut Vec<DrawsId>) -> DrawsId {
    free_ids.pop().unwrap_or_else(|| {
        let id = DrawsId(all_draws.len());
        all_draws.push(LayerDraws::new(id));
        id
    })
}

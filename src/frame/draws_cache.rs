use rustc_hash::FxHashMap;

use crate::base::{Identity, Watchlist};
use crate::gpu::{DrawsId, LayerDraws, Uploader};

/// The draws of each layer that has been drawn and is still alive.
#[derive(Default)]
pub(super) struct DrawsCache {
    /// By [`DrawsId`].
    pub all_draws: Vec<LayerDraws>,
    /// By the number of a layer's identity.
    ids: FxHashMap<u64, DrawsId>,
    layers: Watchlist,
    free_ids: Vec<DrawsId>,
}

impl DrawsCache {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id_for(&mut self, layer: &Identity) -> DrawsId {
        *self.ids.entry(layer.number()).or_insert_with(|| {
            self.layers.add(layer);
            self.free_ids.pop().unwrap_or_else(|| {
                let id = DrawsId(self.all_draws.len());
                self.all_draws.push(LayerDraws::new(id));
                id
            })
        })
    }

    pub fn free_dropped(&mut self, gpu: &mut dyn Uploader) {
        self.layers.poll(|layer| {
            if let Some(id) = self.ids.remove(&layer) {
                std::mem::replace(&mut self.all_draws[id.0], LayerDraws::new(id)).delete(gpu);
                self.free_ids.push(id);
            }
        });
    }
}

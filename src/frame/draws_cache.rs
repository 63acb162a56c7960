use rustc_hash::FxHashMap;

use crate::base::{Identity, Watchlist};
use crate::gpu::{Mesh, MeshId, Uploader};

/// A mesh for each layer that has been drawn and is still alive.
#[derive(Default)]
pub(super) struct MeshCache {
    /// By [`MeshId`].
    pub meshes: Vec<Mesh>,
    /// By the number of a layer's identity.
    ids: FxHashMap<u64, MeshId>,
    layers: Watchlist,
    free_ids: Vec<MeshId>,
}

impl MeshCache {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id_for(&mut self, layer: &Identity) -> MeshId {
        *self.ids.entry(layer.number()).or_insert_with(|| {
            self.layers.add(layer);
            self.free_ids.pop().unwrap_or_else(|| {
                let id = MeshId(self.meshes.len());
                self.meshes.push(Mesh::new(id));
                id
            })
        })
    }

    pub fn free_dropped(&mut self, gpu: &mut dyn Uploader) {
        self.layers.poll(|layer| {
            if let Some(id) = self.ids.remove(&layer) {
                self.meshes[id.0] = Mesh::new(id);
                self.free_ids.push(id);
                gpu.delete_mesh(id);
            }
        });
    }
}

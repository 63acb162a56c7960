use rustc_hash::FxHashMap;

use crate::base::{Identity, WeakIdentity};
use crate::mesh::Mesh;

/// Names a layer's mesh, and its buffers. It is reused once the layer has been dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MeshId(pub usize);

/// A mesh for each layer that has been drawn and is still alive.
#[derive(Default)]
pub(super) struct MeshCache {
    /// By [`MeshId`].
    pub meshes: Vec<Mesh>,
    /// By the number of a layer's identity.
    ids: FxHashMap<u64, (WeakIdentity, MeshId)>,
    free: Vec<MeshId>,
}

impl MeshCache {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn id_for(&mut self, layer: &Identity) -> MeshId {
        let entry = self.ids.entry(layer.number()).or_insert_with(|| {
            let id = self.free.pop().unwrap_or_else(|| {
                self.meshes.push(Mesh::default());
                MeshId(self.meshes.len() - 1)
            });
            (layer.downgrade(), id)
        });
        entry.1
    }

    /// Forgets the meshes of layers that have been dropped, and returns their ids.
    pub fn free_dropped(&mut self) -> &[MeshId] {
        let before = self.free.len();
        for (_, (_, id)) in self.ids.extract_if(|_, (layer, _)| layer.is_dropped()) {
            self.meshes[id.0] = Mesh::default();
            self.free.push(id);
        }
        &self.free[before..]
    }
}

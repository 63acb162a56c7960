//! Moves layers between scenes, without changing their handles.

use rustc_hash::FxHashSet;

use super::{LayerId, Scene};
use crate::layer::Sealed;

impl Scene {
    /// Moves the layers in `ids` from another scene into this one, with their links. `renumber`
    /// maps a host's handle in the other scene to its handle here.
    pub(crate) fn take_from(
        &mut self,
        mut other: Self,
        ids: &[LayerId],
        renumber: impl Fn(LayerId) -> LayerId,
    ) {
        let wanted: FxHashSet<_> = ids.iter().map(|id| id.number).collect();
        for (number, mut layer) in
            other.layers.drain(..).filter(|(number, _)| wanted.contains(number))
        {
            layer.settings_mut().join_clock(self.time);
            let place = self.layers.partition_point(|(below, _)| *below < number);
            self.layers.insert(place, (number, layer));
            if let Some(&(host, role)) = other.links.get(&number) {
                self.links.insert(number, (renumber(host), role));
            }
        }
    }
}

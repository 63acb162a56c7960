use std::fmt;
use std::ops::Deref;

use nalgebra_glm::DVec2;

use super::layout::{Layout, RoomOffset};
use super::level_format::RoomData;
use super::{LevelFormat, Place};
use crate::layer::{ImageLayer, Sealed, Settings};
use crate::scene::{LayerId, Scene};

/// A map whose layers have been inserted into a scene by a [`World`](super::World). A room derefs
/// to the map's data, such as [`MapData`](crate::tiled::MapData).
///
/// The room's bounds are in world pixels. Its cells and objects keep the coordinates that they have
/// in their layers, because the room's [position](Self::position) is added to each layer's offset
/// instead.
pub struct Room<L: LevelFormat> {
    pub(crate) data: L::Data,
    pub(super) place: Place,
    pub(super) site: RoomOffset,
    pub(super) layers: Vec<LayerId>,
    pub(super) background: Option<LayerId<ImageLayer>>,
}

impl<L: LevelFormat> Room<L> {
    /// The room's place in its world.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The position of the map's pixel origin, in world pixels.
    pub fn position(&self) -> DVec2 {
        self.place.position
    }

    pub(super) fn new(
        mut map: Scene,
        mut data: L::Data,
        place: Place,
        site: RoomOffset,
        layout: &Layout,
        scene: &mut Scene,
    ) -> Self {
        let bounds = layout.arrange(site, &mut map, &mut data);
        let background = layout.background(site, &map, bounds).map(|layer| scene.add(layer));
        let layers: Vec<_> = map.ids().collect();
        scene.take_from(map, &layers, |id| id);
        Self { data, place: place.with_bounds(bounds), site, layers, background }
    }

    /// Moves the room to another rank in the stack of rooms. `site` has the room's own position.
    pub(super) fn restack(&mut self, site: RoomOffset, scene: &mut Scene) {
        let old = std::mem::replace(&mut self.site, site);
        if old == site {
            return;
        }
        let shift = |settings: &mut Settings, from: i32, to: i32| {
            settings.order = settings.order.saturating_add(to - from);
            settings.tie_break = site.tie_break;
        };
        for &id in &self.layers {
            if let Some(layer) = scene.get_mut(id) {
                shift(layer.settings_mut(), old.top, site.top);
            }
        }
        if let Some(layer) = self.background.and_then(|id| scene.get_mut(id)) {
            shift(layer.settings_mut(), old.bottom, site.bottom);
        }
        for saved in self.data.record().iter_mut().flat_map(|record| &mut record.baseline.layers) {
            shift(&mut saved.settings, old.top, site.top);
        }
    }

    pub(super) fn leave(&self, scene: &mut Scene) {
        for id in self.layers.iter().copied().chain(self.background.map(LayerId::erased)) {
            scene.remove(id);
        }
    }
}

impl<L: LevelFormat> Deref for Room<L> {
    type Target = L::Data;

    fn deref(&self) -> &L::Data {
        &self.data
    }
}

impl<L: LevelFormat> fmt::Debug for Room<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Room").field("place", &self.place).finish_non_exhaustive()
    }
}

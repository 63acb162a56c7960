//! Lets a map be a room of a world, and be reloaded.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::path::Path;

use nalgebra_glm::DVec2;

use super::{Map, MapData, open, world};
use crate::base::{Rect, Result};
use crate::loading::{
    Files, Keys, LevelFormat, Options, Place, ReloadState, Renumbering, Room, RoomData,
};
use crate::scene::{LayerId, Scene};

impl Room<Map> {
    /// Like [`Map::set_visible`], for a room whose layers are in `scene`.
    pub fn set_visible(&mut self, scene: &mut Scene, path: &str, visible: bool) -> bool {
        self.data.set_visible_in(scene, path, visible)
    }

    /// Like [`Map::set_opacity`], for a room whose layers are in `scene`.
    pub fn set_opacity(&mut self, scene: &mut Scene, path: &str, opacity: f64) -> bool {
        self.data.set_opacity_in(scene, path, opacity)
    }

    /// Like [`Map::orders`], for a room whose layers are in `scene`.
    pub fn orders(&self, scene: &Scene, path: &str) -> Option<RangeInclusive<i32>> {
        self.data.orders_in(scene, path)
    }
}

impl LevelFormat for Map {
    type Data = MapData;
}

impl RoomData for MapData {
    type Whole = Map;

    fn split(map: Map) -> (Scene, Self) {
        (map.scene, map.data)
    }

    fn split_mut(map: &mut Map) -> (&mut Scene, &mut Self) {
        (&mut map.scene, &mut map.data)
    }

    fn read(
        path: &Path,
        _: &str,
        files: &mut Files<'_>,
        options: &mut Options<'_>,
    ) -> Result<(Scene, Self)> {
        open::read_map(path, files, options)
    }

    fn read_places(path: &Path, _: &str, files: &mut Files<'_>) -> Result<Vec<Place>> {
        world::read(path, files)
    }

    fn part(&self) -> &str {
        ""
    }

    fn move_by(&mut self, step: DVec2) -> Rect {
        self.export_bounds = self.export_bounds.moved(step);
        self.bounds = self.bounds.moved(step);
        self.bounds
    }

    fn lowest_layer(&self, name: &str) -> Option<LayerId> {
        self.lowest_in(name)
    }

    fn keys(&self) -> Keys {
        let layers = self.layers.iter().zip(self.layer_keys());
        let handles =
            layers.flat_map(|(layer, key)| layer.handles().map(move |id| (id, key.clone())));
        let labels = self.objects().filter_map(|object| Some((object.label?, object.id.into())));
        Keys { layers: handles.collect(), labels: labels.collect() }
    }

    fn record(&mut self) -> &mut Option<Box<ReloadState>> {
        &mut self.record
    }

    fn merge_from(&mut self, earlier: &Self, handles: &Renumbering, scene: &mut Scene) {
        let old: HashMap<_, _> = earlier.layer_keys().into_iter().zip(&earlier.layers).collect();
        let keys = self.layer_keys();
        for (layer, key) in self.layers.iter_mut().zip(keys) {
            for (id, _) in &mut layer.handles {
                *id = handles.layer(*id);
            }
            for object in &mut layer.objects {
                object.character = object.character.map(|id| handles.character(id));
                object.label = object.label.map(|id| handles.label(id));
            }
            // Keep the visibility and opacity that the game has set, unless the designer has
            // changed them too.
            if let Some(old) = old.get(&key).filter(|old| old.saved.0 == layer.visible) {
                layer.visible = old.visible;
            }
            if let Some(old) = old.get(&key).filter(|old| old.saved.1 == layer.opacity) {
                layer.opacity = old.opacity;
            }
        }
        for (at, layer) in self.layers.iter().enumerate() {
            if layer.visible != layer.saved.0 {
                self.apply_visibility(scene, at);
            }
            if layer.opacity != layer.saved.1 {
                self.apply_opacity(scene, at);
            }
        }
    }
}

impl MapData {
    /// The keys that match layers between saves. A key is the layer's id or, if it has none, its
    /// name and its group's name. A counter separates duplicates.
    fn layer_keys(&self) -> Vec<String> {
        let mut counts = HashMap::<_, u32>::new();
        let key = |layer: &super::MapLayer| {
            let names =
                (layer.group.map(|group| self.layers[group].name.clone()), layer.name.clone());
            let key = if layer.id == 0 { format!("{names:?}") } else { layer.id.to_string() };
            format!(
                "{key} {}",
                counts.entry(key.clone()).and_modify(|count| *count += 1).or_default()
            )
        };
        self.layers.iter().map(key).collect()
    }
}

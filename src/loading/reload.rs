//! Opens maps and levels, and merges later saves of them into their scenes.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::baseline::{Baseline, Renumbering};
use super::level_format::RoomData;
use super::origin::{Origin, Reload, unwatched};
use super::reload_state::ReloadState;
use super::{LevelFormat, Loader};
use crate::base::Result;
use crate::layer::Layer;
use crate::scene::{LayerId, Scene};

impl<L: LevelFormat> Reload for L {
    fn origin(&mut self) -> Option<&mut Origin> {
        L::Data::split_mut(self).1.record().as_mut().map(|record| &mut record.origin)
    }

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()> {
        let (scene, data) = L::Data::split_mut(self);
        let record = data.record().as_mut().ok_or_else(unwatched)?;
        let (fresh, fresh_data) = loader.read_again::<L::Data>(record)?;
        let Baseline { background, parallax_origin, .. } = record.baseline;
        if fresh.background() != background {
            scene.set_background(fresh.background());
        }
        if fresh.parallax_origin() != parallax_origin {
            scene.set_parallax_origin(fresh.parallax_origin());
        }
        let orders = |data: &mut L::Data| -> FxHashMap<_, _> {
            let layers = data.record().iter().flat_map(|record| &record.baseline.layers);
            layers.map(|layer| (layer.id, layer.settings.order)).collect()
        };
        let before = orders(data);
        merge(scene, data, fresh, fresh_data);
        follow_orders(scene, &before, &orders(data));
        Ok(())
    }
}

impl Loader<'_> {
    pub(crate) fn open_level<D: RoomData>(
        &mut self,
        path: &Path,
        part: &str,
    ) -> Result<(Scene, D)> {
        match self.watched(path, |files, options| D::read(path, part, files, options)) {
            (Ok(level), Some(origin)) => Ok(with_record(level, origin)),
            (Err(error), Some(origin)) => {
                self.failures.insert((origin.path, part.into()), origin.watch);
                Err(error)
            }
            (read, None) => read,
        }
    }

    pub(super) fn read_again<D: RoomData>(
        &mut self,
        record: &mut ReloadState,
    ) -> Result<(Scene, D)> {
        let ReloadState { origin, part, .. } = record;
        let level =
            self.refresh(origin, |path, files, options| D::read(path, part, files, options))?;
        Ok(with_record(level, origin.clone()))
    }
}

fn with_record<D: RoomData>((scene, mut data): (Scene, D), origin: Origin) -> (Scene, D) {
    let baseline = Baseline::of(&scene, &data.keys());
    let part = data.part().into();
    *data.record() = Some(Box::new(ReloadState { origin, part, baseline }));
    (scene, data)
}

/// Updates a level in the game's scene from a fresh load. Returns the layers that were added.
pub(super) fn merge<D: RoomData>(
    scene: &mut Scene,
    data: &mut D,
    fresh: Scene,
    mut fresh_data: D,
) -> Vec<LayerId> {
    let mut handles = Renumbering::default();
    let mut added = Vec::new();
    if let Some((old, new)) = data.record().take().zip(fresh_data.record().as_mut()) {
        added = new.baseline.merge_from(old.baseline, scene, &mut handles);
    }
    scene.take_from(fresh, &added, |id| handles.layer(id));
    if let Some(record) = fresh_data.record().as_deref() {
        record.baseline.pass_on_settings(&added, scene);
    }
    fresh_data.merge_from(data, &handles, scene);
    *data = fresh_data;
    added
}

/// When a reload changes the order of a map's layer, moves the game's own layers and groups that
/// shared the old order to the new one.
fn follow_orders(
    scene: &mut Scene,
    before: &FxHashMap<LayerId, i32>,
    after: &FxHashMap<LayerId, i32>,
) {
    let pairs = before.iter().filter_map(|(id, old)| Some((*old, *after.get(id)?)));
    let moves: FxHashMap<_, _> = pairs.filter(|(old, new)| old != new).collect();
    let moved = |order: i32| moves.get(&order).copied().unwrap_or(order);
    for id in scene.ids().filter(|id| !after.contains_key(id)) {
        let order = moved(scene[id].order());
        scene[id].set_order(order);
    }
    for group in scene.groups_mut() {
        group.orders = moved(*group.orders.start())..=moved(*group.orders.end());
    }
}

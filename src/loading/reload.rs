//! Loads levels and worlds so that they can be watched, and loads them again when they are saved.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::baseline::{Baseline, Renumbering};
use super::level::LevelData;
use super::stamps::Watch;
use super::{Cache, Files, Level, Loader, Options, Place, World};
use crate::base::{Error, ErrorKind, Result};
use crate::layer::Layer;
use crate::scene::{LayerId, Scene};

/// What a level that is being watched keeps of its load.
pub(crate) struct Record {
    source: Source,
    pub(super) baseline: Baseline,
}

#[derive(Default)]
pub(super) struct WorldRecord {
    source: Option<Source>,
    /// The numbers of the places that are from its file.
    listed: FxHashSet<u64>,
    next_room: usize,
}

/// A file, and all that it uses.
struct Source {
    path: PathBuf,
    cache: Cache,
    watch: Watch,
    /// Why the last save could not be loaded.
    fault: Option<Error>,
}

impl Loader<'_> {
    /// Brings a map up to date, if a file that it uses has been saved, and returns whether one has. Call
    /// it once a frame. The map must have been loaded [with watching](Self::with_watching).
    ///
    /// Only what has changed in the files changes in the scene. So handles and tiles stay good, and what
    /// the game has added or changed stays as it is. After a broken save the map stays as it was, and the
    /// error is returned once.
    ///
    /// ```no_run
    /// let mut loader = multiplane::loading::Loader::new().with_watching(cfg!(debug_assertions));
    /// let mut map = loader.open("level.tmx")?;
    ///
    /// // On every frame:
    /// if cfg!(debug_assertions) && let Err(error) = loader.reload(&mut map) {
    ///     eprintln!("{error}");
    /// }
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn reload<L: Level>(&mut self, map: &mut L) -> Result<bool> {
        let (scene, data) = L::Data::split_mut(map);
        let record = data.record().as_mut().ok_or_else(unwatched)?;
        if !record.source.watch.has_changed(&mut *self.stamper) {
            return Ok(false);
        }
        let (fresh, fresh_data) = self.read_again::<L::Data>(&mut record.source)?;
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
        Ok(true)
    }

    /// As [`reload`](Self::reload), for a world's own file and all its rooms that are being watched.
    ///
    /// Rooms move, and go when their places do. A place whose map this loader could not load is
    /// [requested](World::request) again once that has been saved. While any room is broken, each
    /// change gives its error.
    pub fn reload_world<L: Level>(
        &mut self,
        world: &mut World<L>,
        scene: &mut Scene,
    ) -> Result<bool> {
        if !self.is_watching {
            return Err(unwatched());
        }
        let mut has_changed = self.reload_places(world, scene);
        let mut due = FxHashSet::default();
        let mut turns = 0;
        for _ in 0..world.rooms.len() {
            let at = world.record.next_room % world.rooms.len();
            world.record.next_room = at + 1;
            if let Some(Record { source, .. }) = world.rooms[at].data.record().as_deref_mut() {
                turns += source.watch.cost();
                due.extend(source.watch.has_changed(&mut *self.stamper).then_some(at));
            }
            if turns >= Watch::TURNS {
                break;
            }
        }
        if has_changed {
            let site = |at: usize| world.site_of(&world.current(&world.rooms[at].place));
            due.extend((0..world.rooms.len()).filter(|&at| site(at) != world.rooms[at].site));
        }
        for at in due {
            has_changed |= self.reload_room(world, at, scene);
        }
        self.retry_failures(world);
        if !has_changed {
            return Ok(false);
        }
        let rooms = world.rooms.iter_mut().filter_map(|room| room.data.record().as_deref());
        let mut sources = world.record.source.iter().chain(rooms.map(|record| &record.source));
        sources.find_map(|source| source.fault.clone()).map_or(Ok(true), Err)
    }

    pub(crate) fn open_level<D: LevelData>(&mut self, path: &Path) -> Result<(Scene, D)> {
        let (read, source) = self.watched(path, |files, options| D::read(path, files, options));
        self.failures.remove(path);
        match (read, source) {
            (Ok(level), Some(source)) => Ok(with_record(level, source)),
            (Err(error), Some(source)) => {
                self.failures.insert(source.path, source.watch);
                Err(error)
            }
            (read, None) => read,
        }
    }

    pub(crate) fn open_places<L: Level>(&mut self, path: &Path) -> Result<World<L>> {
        let (read, source) = self.watched(path, |files, _| read_places::<L>(path, files));
        let (places, warnings) = read?;
        let mut world = World::new();
        let listed = places.iter().map(|place| place.number).collect();
        world.record = WorldRecord { source, listed, next_room: 0 };
        world.warnings = warnings;
        world.set_places(places);
        Ok(world)
    }

    fn watched<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Files<'_>, &mut Options<'_>) -> T,
    ) -> (T, Option<Source>) {
        let cache = self.cache.clone().filter(|_| self.is_watching);
        let (read, stamps) =
            self.load(|files, options| (read(files, options), files.take_stamps()));
        let source =
            |cache| Source { path: path.into(), cache, watch: Watch::new(stamps), fault: None };
        (read, cache.map(source))
    }

    /// From now on it watches the files that this read has used, whether or not it has failed.
    fn refresh<T>(
        &mut self,
        source: &mut Source,
        read: impl FnOnce(&Path, &mut Files<'_>, &mut Options<'_>) -> Result<T>,
    ) -> Result<T> {
        let own = self.cache.replace(source.cache.clone());
        let (read, stamps) =
            self.load(|files, options| (read(&source.path, files, options), files.take_stamps()));
        self.cache = own;
        source.watch = Watch::new(stamps);
        source.fault = read.as_ref().err().cloned();
        read
    }

    /// The new level has the record's source from then on.
    fn read_again<D: LevelData>(&mut self, source: &mut Source) -> Result<(Scene, D)> {
        let level = self.refresh(source, D::read)?;
        let (path, cache) = (source.path.clone(), source.cache.clone());
        let watch = std::mem::replace(&mut source.watch, Watch::new([].into()));
        Ok(with_record(level, Source { path, cache, watch, fault: None }))
    }

    /// Returns whether the room is one that is being watched.
    fn reload_room<L: Level>(
        &mut self,
        world: &mut World<L>,
        at: usize,
        scene: &mut Scene,
    ) -> bool {
        let place = world.current(&world.rooms[at].place);
        let (site, room) = (world.site_of(&place), &mut world.rooms[at]);
        let Some(record) = room.data.record() else { return false };
        if let Ok((mut fresh, mut data)) = self.read_again::<L::Data>(&mut record.source) {
            let bounds = world.layout.arrange(site, &mut fresh, &mut data);
            room.background.take().and_then(|id| scene.remove(id));
            room.background =
                world.layout.background(site, &fresh, bounds).map(|layer| scene.add(layer));
            room.layers.extend(merge(scene, &mut room.data, fresh, data));
            room.place = place.with_bounds(bounds);
            room.site = site;
            world.note_bounds(at);
        }
        true
    }

    /// Returns whether there is anything to tell the game.
    fn reload_places<L: Level>(&mut self, world: &mut World<L>, scene: &mut Scene) -> bool {
        let Some(source) = &mut world.record.source else { return false };
        if !source.watch.has_changed(&mut *self.stamper) {
            return false;
        }
        let was_broken = source.fault.is_some();
        let read = self.refresh(source, |path, files, _| read_places::<L>(path, files));
        let Ok((mut places, warnings)) = read else { return true };

        // A map that is listed several times keeps its places in turn.
        let (listed, by_hand): (Vec<_>, Vec<_>) =
            world.places.iter().cloned().partition(|it| world.record.listed.contains(&it.number));
        let mut earlier = HashMap::<_, VecDeque<_>>::new();
        for place in &listed {
            earlier.entry(place.path.clone()).or_default().push_back(place);
        }
        for place in &mut places {
            if let Some(old) = earlier.get_mut(&place.path).and_then(VecDeque::pop_front) {
                place.number = old.number;
            }
        }
        for gone in earlier.into_values().flatten() {
            world.remove(scene, gone);
        }
        let spot = |place: &Place| (place.number, place.position);
        let is_as_before = places.iter().map(spot).eq(listed.iter().map(spot));
        world.record.listed = places.iter().map(|place| place.number).collect();
        world.warnings = warnings;
        world.set_places([places, by_hand].concat());
        for at in 0..world.rooms.len() {
            world.note_bounds(at);
        }
        was_broken || !is_as_before
    }

    fn retry_failures<L: Level>(&mut self, world: &mut World<L>) {
        self.failures.retain(|path, watch| {
            let mut places = world.places.iter().filter(|place| *place.path == **path).peekable();
            if !watch.has_changed(&mut *self.stamper) || places.peek().is_none() {
                return true;
            }
            for place in places.filter(|place| world.rooms.iter().all(|room| room.place != **place))
            {
                world.requested.remove(&place.number);
            }
            false
        });
    }
}

fn unwatched() -> Error {
    Error::new(ErrorKind::Argument, "only what was loaded with watching can be reloaded")
}

fn read_places<L: Level>(path: &Path, files: &mut Files<'_>) -> Result<(Vec<Place>, Vec<Error>)> {
    Ok((L::Data::read_places(path, files)?, files.take_warnings(path)))
}

fn with_record<D: LevelData>((scene, mut data): (Scene, D), source: Source) -> (Scene, D) {
    let baseline = Baseline::of(&scene, &data.keys());
    *data.record() = Some(Box::new(Record { source, baseline }));
    (scene, data)
}

/// Brings a level that is in play up to date with a fresh load. Returns the layers that it has gained.
fn merge<D: LevelData>(
    scene: &mut Scene,
    data: &mut D,
    fresh: Scene,
    mut fresh_data: D,
) -> Vec<LayerId> {
    let (mut handles, mut added) = (Renumbering::default(), Vec::new());
    if let Some((old, new)) = data.record().take().zip(fresh_data.record().as_mut()) {
        added = new.baseline.succeed(old.baseline, scene, &mut handles);
    }
    scene.take_from(fresh, &added, |id| handles.layer(id));
    fresh_data.succeed(data, &handles, scene);
    *data = fresh_data;
    added
}

/// When a map's layers get other orders, the game's layers and groups that had the same go with them.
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

impl fmt::Debug for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Record").field("path", &self.source.path).finish_non_exhaustive()
    }
}

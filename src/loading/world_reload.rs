//! Keeps a world up to date with its files.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::Path;

use super::level_format::RoomData;
use super::origin::unwatched;
use super::reload::merge;
use super::reload_state::{ReloadState, WorldRecord};
use super::stamps::Watch;
use super::{Files, LevelFormat, Loader, Place, World};
use crate::base::{Error, Result};
use crate::scene::Scene;

/// What one call of [`Loader::reload_world`] has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// The places of the rooms that were reloaded or moved.
    pub reloaded: Vec<Place>,
    /// The places of the rooms that were removed from the scene, because the world's file has
    /// dropped them.
    pub removed: Vec<Place>,
    /// The errors of the saves that could not be loaded. The rooms that they affect keep their old
    /// layers and data.
    pub errors: Vec<Error>,
}

impl Loader<'_> {
    /// Like [`reload`](Self::reload), but for a world's own file and for all its rooms that were
    /// loaded with watching. Call this once a frame.
    ///
    /// A room moves when its place is moved in the world's file, and is removed when its place is
    /// deleted. If this loader has failed to load a place's map, the place is
    /// [requested](World::request) again once that map has been saved.
    pub fn reload_world<L: LevelFormat>(
        &mut self,
        world: &mut World<L>,
        scene: &mut Scene,
    ) -> Changes {
        let mut changes = Changes::default();
        if !self.is_watching {
            changes.errors.push(unwatched());
            return changes;
        }
        let has_moved = self.reload_places(world, scene, &mut changes);
        let mut due = BTreeSet::new();
        let mut turns = 0;
        for _ in 0..world.rooms.len() {
            let at = world.record.next_room % world.rooms.len();
            world.record.next_room = at + 1;
            if let Some(ReloadState { origin, .. }) = world.rooms[at].data.record().as_deref_mut() {
                turns += origin.watch.cost();
                due.extend(origin.watch.has_changed(&mut *self.stamper).then_some(at));
            }
            if turns >= Watch::TURNS {
                break;
            }
        }
        if has_moved {
            let site = |at: usize| world.site_of(&world.current(&world.rooms[at].place));
            due.extend((0..world.rooms.len()).filter(|&at| site(at) != world.rooms[at].site));
        }
        for at in due {
            self.reload_room(world, at, scene, &mut changes);
        }
        self.retry_failures(world);
        changes.errors.dedup();
        if has_moved || changes != Changes::default() {
            let rooms = world.rooms.iter_mut().filter_map(|room| room.data.record().as_deref());
            let mut origins = world.record.origin.iter().chain(rooms.map(|record| &record.origin));
            world.record.fault = origins.find_map(|origin| origin.fault.clone());
        }
        changes
    }

    pub(crate) fn open_places<L: LevelFormat>(
        &mut self,
        path: &Path,
        part: &str,
    ) -> Result<World<L>> {
        let (read, origin) = self.watched(path, |files, _| read_places::<L>(path, part, files));
        let (places, warnings) = read?;
        let mut world = World::new();
        let listed = places.iter().map(|place| place.number).collect();
        world.record = WorldRecord { origin, part: part.into(), listed, ..WorldRecord::default() };
        world.warnings = warnings;
        let depths = places.iter().map(Place::depth);
        world.depth = depths.min_by_key(|depth| (depth.unsigned_abs(), *depth < 0)).unwrap_or(0);
        world.set_places(places);
        Ok(world)
    }

    fn reload_room<L: LevelFormat>(
        &mut self,
        world: &mut World<L>,
        at: usize,
        scene: &mut Scene,
        changes: &mut Changes,
    ) {
        let place = world.current(&world.rooms[at].place);
        let site = world.site_of(&place);
        let room = &mut world.rooms[at];
        let Some(record) = room.data.record() else { return };
        let (mut fresh, mut data) = match self.read_again::<L::Data>(record) {
            Ok(level) => level,
            Err(error) => return changes.errors.push(error),
        };
        let bounds = world.layout.arrange(site, &mut fresh, &mut data);
        if let Some(old) = room.background {
            scene.remove(old);
        }
        room.background =
            world.layout.background(site, &fresh, bounds).map(|layer| scene.add(layer));
        room.layers.extend(merge(scene, &mut room.data, fresh, data));
        room.place = place.with_bounds(bounds);
        room.site = site;
        changes.reloaded.push(room.place.clone());
        world.note_bounds(at);
    }

    /// Reloads the world's own file if it has been saved, and returns whether that succeeded.
    fn reload_places<L: LevelFormat>(
        &mut self,
        world: &mut World<L>,
        scene: &mut Scene,
        changes: &mut Changes,
    ) -> bool {
        let Some(origin) = &mut world.record.origin else { return false };
        if !origin.watch.has_changed(&mut *self.stamper) {
            return false;
        }

        let read = self
            .refresh(origin, |path, files, _| read_places::<L>(path, &world.record.part, files));
        let Ok((mut places, warnings)) = read.map_err(|error| changes.errors.push(error)) else {
            return false;
        };

        // If a map is listed several times, its old and new places are matched in order.
        let (listed, by_hand): (Vec<_>, Vec<_>) = world
            .places
            .iter()
            .cloned()
            .partition(|place| world.record.listed.contains(&place.number));
        let mut earlier = HashMap::<_, VecDeque<_>>::new();
        for place in &listed {
            earlier.entry((place.path.clone(), place.level.clone())).or_default().push_back(place);
        }
        for place in &mut places {
            if let Some(old) = earlier
                .get_mut(&(place.path.clone(), place.level.clone()))
                .and_then(VecDeque::pop_front)
            {
                place.number = old.number;
            }
        }
        for gone in earlier.into_values().flatten() {
            changes.removed.extend(world.remove(scene, gone).map(|room| room.place));
        }
        world.record.listed = places.iter().map(|place| place.number).collect();
        world.warnings = warnings;
        world.set_places([places, by_hand].concat());
        for at in 0..world.rooms.len() {
            world.note_bounds(at);
        }
        true
    }

    fn retry_failures<L: LevelFormat>(&mut self, world: &mut World<L>) {
        self.failures.retain(|(path, level), watch| {
            let is_failed = |place: &&Place| *place.path == **path && *place.level == **level;
            // Keep a failure that this world has no place for, since it may belong to another
            // world.
            if !watch.has_changed(&mut *self.stamper)
                || !world.places.iter().any(|place| is_failed(&place))
            {
                return true;
            }
            let failed = world.places.iter().filter(is_failed);
            for place in failed.filter(|place| world.rooms.iter().all(|room| room.place != **place))
            {
                world.requested.remove(&place.number);
            }
            false
        });
    }
}

fn read_places<L: LevelFormat>(
    path: &Path,
    part: &str,
    files: &mut Files<'_>,
) -> Result<(Vec<Place>, Vec<Error>)> {
    Ok((L::Data::read_places(path, part, files)?, files.take_warnings(path)))
}

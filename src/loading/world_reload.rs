//! Keeps a world up to date with its files.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use rustc_hash::FxHashSet;

use super::origin::{Origin, unwatched};
use super::placeable::RoomData;
use super::reload::{Record, merge};
use super::stamps::Watch;
use super::{Files, Loader, Place, Placeable, World};
use crate::base::{Error, Result};
use crate::scene::Scene;

#[derive(Default)]
pub(super) struct WorldRecord {
    origin: Option<Origin>,
    /// Which of the file's worlds it is.
    part: String,
    /// The numbers of the places that are from its file.
    listed: FxHashSet<u64>,
    next_room: usize,
}

impl Loader<'_> {
    /// As [`reload`](Self::reload), for a world's own file and all its rooms that are being watched.
    ///
    /// Rooms move, and go when their places do. A place whose map this loader could not load is
    /// [requested](World::request) again once that has been saved. While any room is broken, each
    /// change gives its error.
    pub fn reload_world<L: Placeable>(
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
            if let Some(Record { origin, .. }) = world.rooms[at].data.record().as_deref_mut() {
                turns += origin.watch.cost();
                due.extend(origin.watch.has_changed(&mut *self.stamper).then_some(at));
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
        let mut origins = world.record.origin.iter().chain(rooms.map(|record| &record.origin));
        origins.find_map(|origin| origin.fault.clone()).map_or(Ok(true), Err)
    }

    pub(crate) fn open_places<L: Placeable>(
        &mut self,
        path: &Path,
        part: &str,
    ) -> Result<World<L>> {
        let (read, origin) = self.watched(path, |files, _| read_places::<L>(path, part, files));
        let (places, warnings) = read?;
        let mut world = World::new();
        let listed = places.iter().map(|place| place.number).collect();
        world.record = WorldRecord { origin, part: part.into(), listed, next_room: 0 };
        world.warnings = warnings;
        world.set_places(places);
        Ok(world)
    }

    /// Returns whether the room is one that is being watched.
    fn reload_room<L: Placeable>(
        &mut self,
        world: &mut World<L>,
        at: usize,
        scene: &mut Scene,
    ) -> bool {
        let place = world.current(&world.rooms[at].place);
        let (site, room) = (world.site_of(&place), &mut world.rooms[at]);
        let Some(record) = room.data.record() else { return false };
        if let Ok((mut fresh, mut data)) = self.read_again::<L::Data>(record) {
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
    fn reload_places<L: Placeable>(&mut self, world: &mut World<L>, scene: &mut Scene) -> bool {
        let Some(origin) = &mut world.record.origin else { return false };
        if !origin.watch.has_changed(&mut *self.stamper) {
            return false;
        }
        let was_broken = origin.fault.is_some();
        let read = self
            .refresh(origin, |path, files, _| read_places::<L>(path, &world.record.part, files));
        let Ok((mut places, warnings)) = read else { return true };

        // A map that is listed several times keeps its places in turn.
        let (listed, by_hand): (Vec<_>, Vec<_>) =
            world.places.iter().cloned().partition(|it| world.record.listed.contains(&it.number));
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

    fn retry_failures<L: Placeable>(&mut self, world: &mut World<L>) {
        self.failures.retain(|(path, level), watch| {
            if !watch.has_changed(&mut *self.stamper) {
                return true;
            }
            let failed =
                world.places.iter().filter(|it| *it.path == **path && *it.level == **level);
            for place in failed.filter(|place| world.rooms.iter().all(|room| room.place != **place))
            {
                world.requested.remove(&place.number);
            }
            false
        });
    }
}

fn read_places<L: Placeable>(
    path: &Path,
    part: &str,
    files: &mut Files<'_>,
) -> Result<(Vec<Place>, Vec<Error>)> {
    Ok((L::Data::read_places(path, part, files)?, files.take_warnings(path)))
}

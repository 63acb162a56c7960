use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{self, Layout, RoomOffset};
use super::level_format::RoomData;
use super::reload_state::WorldRecord;
use super::{LevelFormat, Place, Room};
use crate::base::{Error, Rect, Vec2Like};
use crate::scene::Scene;

/// A set of maps that lie side by side, and are streamed in and out of one scene.
///
/// The world says which [`Place`]s to load, and the game loads their maps, on any thread. Once a
/// map has been inserted into the scene, it is a [`Room`].
///
/// ```no_run
/// use multiplane::loading::Loader;
/// use multiplane::*;
///
/// let mut loader = Loader::new();
/// let mut world = loader.open_world("over.world")?.with_orders([("Ground", -10), ("Front", 10)]);
/// let mut scene = Scene::new();
/// let actors = scene.add(CharactersLayer::new());
///
/// // On every frame:
/// # let camera = Camera::new(Viewport::new([320, 180]));
/// let view = scene.view(actors, &camera).visible_rect();
/// world.release(&mut scene, view.grown(400.0));
/// for place in world.request(view.grown(200.0)) {
///     let room = world.insert(&mut scene, &place, loader.open(place.path())?);
///     println!("{} objects have come", room.objects().count());
/// }
/// # Ok::<(), Error>(())
/// ```
pub struct World<L: LevelFormat> {
    pub(super) places: Vec<Place>,
    /// The index in `places` of each place, by the place's number.
    ranks: FxHashMap<u64, usize>,
    /// When rooms are not interleaved, the index from back to front of each loaded room that is not
    /// in `places`, by its place's number.
    unlisted_ranks: FxHashMap<u64, usize>,
    /// Whether `places` has changed in a way that gives a loaded room another rank.
    is_restack_due: bool,
    /// The numbers of the places that are loaded, or are being loaded.
    pub(super) requested: FxHashSet<u64>,
    /// A cache for `request`: an area around the last view, and the indices of the places that
    /// touch it.
    nearby: Option<(Rect, Vec<usize>)>,
    pub(super) rooms: Vec<Room<L>>,
    pub(super) depth: i32,
    pub(super) layout: Layout,
    pub(super) warnings: Vec<Error>,
    pub(super) record: WorldRecord,
}

impl<L: LevelFormat> World<L> {
    /// Creates a world with no places, for placing maps by hand.
    pub fn new() -> Self {
        Self {
            places: Vec::new(),
            ranks: FxHashMap::default(),
            unlisted_ranks: FxHashMap::default(),
            is_restack_due: false,
            requested: FxHashSet::default(),
            nearby: None,
            rooms: Vec::new(),
            depth: 0,
            layout: Layout { orders: Vec::new(), is_confined: true, is_interleaved: true },
            warnings: Vec::new(),
            record: WorldRecord::default(),
        }
    }

    /// Sets the [orders](crate::Layer::order) of the layers or groups with these names, so that the
    /// game's own layers can go between them. The orders apply to every room that is inserted
    /// afterwards, and are ignored if [interleaving](Self::with_interleaving) is off.
    ///
    /// A layer that is not named counts up from the nearest named layer below it, so leave gaps
    /// between the orders. Layers under the lowest named layer count down from that one. In a room
    /// that has none of the names, the top layer has the order -1.
    #[must_use]
    pub fn with_orders(
        mut self,
        orders: impl IntoIterator<Item = (impl Into<String>, i32)>,
    ) -> Self {
        self.layout.orders = orders.into_iter().map(|(name, order)| (name.into(), order)).collect();
        self
    }

    /// Sets whether the layers of all rooms are sorted together by order, as they are by default.
    ///
    /// With `false`, each room is drawn whole over the rooms before it in [`places`](Self::places),
    /// and all their orders are below 0. Rooms that are not in that list are drawn last, from north
    /// to south. Inserting a room can change the orders of the others.
    #[must_use]
    pub fn with_interleaving(mut self, is_interleaved: bool) -> Self {
        self.layout.is_interleaved = is_interleaved;
        self
    }

    /// Sets whether each room's background is confined to the room's bounds, as it is by default.
    ///
    /// With `true`, the room's background colour fills its bounds, and its backdrops are clipped to
    /// them. Backdrops are image layers, and any layers that have parallax or repeat. Other tiles
    /// and characters may still reach into the next room. With `false`, nothing is clipped, and the
    /// background colour is not drawn.
    #[must_use]
    pub fn with_confinement(mut self, is_confined: bool) -> Self {
        self.layout.is_confined = is_confined;
        self
    }

    /// All the world's places, whether or not their maps are loaded.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The floor that the world shows. Only places at this [depth](Place::depth) are requested. It
    /// starts at 0, or at the nearest depth that has a place in the world's file.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// Switches to another floor. Removes the rooms of all other floors from the scene, and returns
    /// those rooms.
    pub fn set_depth(&mut self, scene: &mut Scene, depth: i32) -> Vec<Room<L>> {
        self.depth = depth;
        self.retain(scene, |place| place.depth == depth)
    }

    /// The faults in the world's own file that did not stop the load. Each room has its own
    /// warnings.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// The error that keeps the world's file, or a room's, from being
    /// [reloaded](super::Loader::reload_world). It stays until the file is saved in a form that
    /// loads.
    pub fn error(&self) -> Option<&Error> {
        self.record.fault.as_ref()
    }

    /// Adds a place that can be [requested](Self::request), unless the world already has that
    /// place.
    pub fn add_place(&mut self, place: Place) {
        if *self.ranks.entry(place.number).or_insert(self.places.len()) == self.places.len() {
            self.is_restack_due |= self.requested.contains(&place.number);
            self.places.push(place);
            self.nearby = None;
        }
    }

    /// Removes a place, so that it is not requested again. If its room is in the scene, the room
    /// stays.
    pub fn remove_place(&mut self, place: &Place) {
        self.set_places(self.places.iter().filter(|other| *other != place).cloned().collect());
    }

    /// Returns the places whose maps the game should load and [insert](Self::insert): those at the
    /// world's [depth](Self::depth) that touch `area`, which is in world pixels.
    ///
    /// Each place is returned once, however long its load takes, and even if the load fails. It can
    /// be returned again after it has been [released](Self::release) or [removed](Self::remove), or
    /// when [`reload_world`](super::Loader::reload_world) sees that a map which failed has been
    /// saved.
    pub fn request(&mut self, area: Rect) -> Vec<Place> {
        self.nearby.take_if(|(around, _)| !around.encloses(&area));
        let (_, ranks) = self.nearby.get_or_insert_with(|| {
            let around = area.grown(area.size());
            (
                around,
                (0..self.places.len()).filter(|&at| self.places[at].touches(&around)).collect(),
            )
        });
        let near = ranks.iter().map(|&rank| &self.places[rank]);
        near.filter(|place| {
            place.depth == self.depth && place.touches(&area) && self.requested.insert(place.number)
        })
        .cloned()
        .collect()
    }

    /// Moves a map's layers into a scene, and returns the new room. The layers keep their handles.
    /// Any room that is already at this place is removed first.
    ///
    /// The place need not be one of the world's [places](Self::places). The room's parallax origin
    /// is the sum of its position, the map's own parallax origin and the scene's. The groups and
    /// lighting of the map's own scene are not carried over.
    pub fn insert(&mut self, scene: &mut Scene, place: &Place, map: L) -> &mut Room<L> {
        if self.requested.contains(&place.number) {
            self.remove(scene, place);
        }
        self.requested.insert(place.number);
        let (map, data) = L::Data::split(map);
        let place = self.current(place);
        let is_ranked = self.layout.is_interleaved || self.ranks.contains_key(&place.number);
        if std::mem::take(&mut self.is_restack_due) || !is_ranked {
            self.restack(scene, &place);
        }
        let site = self.site_of(&place);
        self.rooms.push(Room::new(map, data, place, site, &self.layout, scene));
        let last = self.rooms.len() - 1;
        self.note_bounds(last);
        &mut self.rooms[last]
    }

    /// Removes from the scene the rooms that do not touch `area` or are at another depth, and
    /// returns those rooms. `area` is in world pixels. Such places that were requested but not yet
    /// inserted can be requested again.
    ///
    /// Pass a larger area than you pass to [`request`](Self::request), so that a room near the edge
    /// is not loaded and released at every step.
    pub fn release(&mut self, scene: &mut Scene, area: Rect) -> Vec<Room<L>> {
        let depth = self.depth;
        self.retain(scene, |place| place.depth == depth && place.touches(&area))
    }

    /// Removes the room at a place from the scene, and returns that room. The place can then be
    /// requested again, even if its map was never inserted.
    pub fn remove(&mut self, scene: &mut Scene, place: &Place) -> Option<Room<L>> {
        self.requested.remove(&place.number);
        let room = self.rooms.remove(self.rooms.iter().position(|room| room.place == *place)?);
        room.leave(scene);
        Some(room)
    }

    /// The rooms that are in the scene, in the order that they were inserted.
    pub fn rooms(&self) -> &[Room<L>] {
        &self.rooms
    }

    /// The [rooms](Self::rooms), mutably.
    pub fn rooms_mut(&mut self) -> &mut [Room<L>] {
        &mut self.rooms
    }

    /// The room at a place, if its map has been inserted.
    pub fn room(&self, place: &Place) -> Option<&Room<L>> {
        self.rooms.iter().find(|room| room.place == *place)
    }

    /// The room whose bounds contain a point, in world pixels. Where rooms overlap, this is the one
    /// that comes last in [`places`](Self::places).
    pub fn room_at(&self, point: impl Vec2Like) -> Option<&Room<L>> {
        let point = point.into_glm();
        let around = self.rooms.iter().filter(|room| room.place.bounds.contains(point));
        around.max_by_key(|room| self.rank_of(&room.place))
    }

    pub(super) fn set_places(&mut self, places: Vec<Place>) {
        self.ranks = places.iter().map(|place| place.number).zip(0..).collect();
        self.places = places;
        self.is_restack_due = true;
        self.nearby = None;
    }

    /// The world's own copy of a place, which a reload may have moved since `place` was handed out.
    pub(super) fn current(&self, place: &Place) -> Place {
        self.ranks.get(&place.number).map_or(place, |&rank| &self.places[rank]).clone()
    }

    pub(super) fn site_of(&self, place: &Place) -> RoomOffset {
        self.layout.site(place, self.rank_of(place))
    }

    /// Copies a room's real bounds to its entry in `places`.
    pub(super) fn note_bounds(&mut self, room: usize) {
        let own = &self.rooms[room].place;
        if let Some(place) = self.ranks.get(&own.number).map(|&rank| &mut self.places[rank])
            && place.bounds != own.bounds
        {
            place.bounds = own.bounds;
            self.nearby = None;
        }
    }

    /// Removes the rooms whose places fail `is_kept`, and forgets the pending requests for such
    /// places.
    fn retain(&mut self, scene: &mut Scene, is_kept: impl Fn(&Place) -> bool) -> Vec<Room<L>> {
        let gone: Vec<_> = self.rooms.extract_if(.., |room| !is_kept(&room.place)).collect();
        for room in &gone {
            room.leave(scene);
            self.requested.remove(&room.place.number);
        }
        let places = &self.places;
        let ranks = &self.ranks;
        self.requested
            .retain(|number| ranks.get(number).is_none_or(|&rank| is_kept(&places[rank])));
        gone
    }

    /// Brings the ranks of the loaded rooms up to date, and leaves room for one that is arriving.
    fn restack(&mut self, scene: &mut Scene, arriving: &Place) {
        if !self.layout.is_interleaved {
            let loaded = self.rooms.iter().map(|room| &room.place).chain([arriving]);
            let mut unlisted: Vec<_> =
                loaded.filter(|place| !self.ranks.contains_key(&place.number)).collect();
            unlisted.sort_by_cached_key(|place| layout::order_by_position(place));
            self.unlisted_ranks = unlisted.iter().map(|place| place.number).zip(0..).collect();
        }
        for at in 0..self.rooms.len() {
            let site = self.site_of(&self.rooms[at].place);
            self.rooms[at].restack(site, scene);
        }
    }

    /// A place's index in the stack of rooms, from back to front.
    fn rank_of(&self, place: &Place) -> usize {
        let unlisted = || self.unlisted_ranks.get(&place.number).copied().unwrap_or(0);
        let listed = self.ranks.get(&place.number).copied();
        listed.unwrap_or_else(|| self.layout.first_unlisted_rank() + unlisted())
    }
}

impl<L: LevelFormat> Default for World<L> {
    fn default() -> Self {
        Self::new()
    }
}

impl<L: LevelFormat> fmt::Debug for World<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({} of {} places loaded)", self.rooms.len(), self.places.len())
    }
}

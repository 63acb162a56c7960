use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{Layout, RoomOffset};
use super::level_format::RoomData;
use super::reload_state::WorldRecord;
use super::{LevelFormat, Place, Room};
use crate::base::{Error, Rect, Vec2Like};
use crate::scene::Scene;

/// Maps that lie side by side, and come and go in one scene of the game's.
///
/// It says which [`Place`]s to load, and the game loads them, on any thread. A map that has been
/// inserted is a [`Room`].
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
    /// Where each is in `places`, by its number.
    ranks: FxHashMap<u64, usize>,
    /// The numbers of those that are loaded, or are being loaded.
    pub(super) requested: FxHashSet<u64>,
    /// An area, and the ranks of all places that touch it.
    nearby: Option<(Rect, Vec<usize>)>,
    pub(super) rooms: Vec<Room<L>>,
    pub(super) depth: i32,
    pub(super) layout: Layout,
    pub(super) warnings: Vec<Error>,
    pub(super) record: WorldRecord,
}

impl<L: LevelFormat> World<L> {
    /// A world with no places, for placing maps by hand.
    pub fn new() -> Self {
        Self {
            places: Vec::new(),
            ranks: FxHashMap::default(),
            requested: FxHashSet::default(),
            nearby: None,
            rooms: Vec::new(),
            depth: 0,
            layout: Layout { orders: Vec::new(), is_confined: true, is_interleaved: true },
            warnings: Vec::new(),
            record: WorldRecord::default(),
        }
    }

    /// Gives the layers or groups of these names these [orders](crate::Layer::order), in every room
    /// that is inserted from now on, so that the game's own layers can go between.
    ///
    /// A room's other layers count up from the named one below them, or else down from the lowest, so
    /// leave gaps. In a room with none of the names, orders end at -1 as usual.
    #[must_use]
    pub fn with_orders(
        mut self,
        orders: impl IntoIterator<Item = (impl Into<String>, i32)>,
    ) -> Self {
        self.layout.orders = orders.into_iter().map(|(name, order)| (name.into(), order)).collect();
        self
    }

    /// Whether the layers of different rooms share orders, as they do by default. If not, each room
    /// is drawn whole over those before it in [`places`](Self::places), and all are under order 0.
    #[must_use]
    pub fn with_interleaving(mut self, is_interleaved: bool) -> Self {
        self.layout.is_interleaved = is_interleaved;
        self
    }

    /// Whether each room's background colour fills its bounds, and its backdrops are cut off at them, as
    /// they are by default. If not, the colour is left out.
    ///
    /// Backdrops are images, and layers that have parallax or repeat. Other tiles and characters may
    /// always reach into the next room.
    #[must_use]
    pub fn with_confinement(mut self, is_confined: bool) -> Self {
        self.layout.is_confined = is_confined;
        self
    }

    /// All that it has, loaded or not.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The floor that it shows: only places at this [depth](Place::depth) are requested. It starts at 0, or
    /// at the nearest depth that its file has.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// Goes to another floor. It takes the rooms of all others out of the scene, and returns them.
    pub fn set_depth(&mut self, scene: &mut Scene, depth: i32) -> Vec<Room<L>> {
        self.depth = depth;
        self.retain(scene, |place| place.depth == depth)
    }

    /// What was wrong in its own file, but did not stop the load. Each room has its own.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    /// Why its file, or that of a room, could not be [reloaded](super::Loader::reload_world), until that is
    /// mended.
    pub fn error(&self) -> Option<&Error> {
        self.record.fault.as_ref()
    }

    /// Adds a place to be [requested](Self::request), unless it has that already.
    pub fn add_place(&mut self, place: Place) {
        if *self.ranks.entry(place.number).or_insert(self.places.len()) == self.places.len() {
            self.places.push(place);
            self.nearby = None;
        }
    }

    /// Has a place no longer be requested. Any room that is there stays.
    pub fn remove_place(&mut self, place: &Place) {
        self.set_places(self.places.iter().filter(|it| *it != place).cloned().collect());
    }

    /// The places at its [depth](Self::depth) that touch an area, and should now be loaded and [inserted](Self::insert).
    ///
    /// Each is given once, however long that takes or if it fails, and not again until it has been
    /// [released](Self::release) or [removed](Self::remove).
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
        near.filter(|it| {
            it.depth == self.depth && it.touches(&area) && self.requested.insert(it.number)
        })
        .cloned()
        .collect()
    }

    /// Moves a map's layers into a scene, in place of any room that is there. Their handles stay the same.
    ///
    /// The place need not be one of the world's. Parallax then counts from the room's own origin, to
    /// which the scene's is added. The groups and lighting of the map's own scene are left behind.
    pub fn insert(&mut self, scene: &mut Scene, place: &Place, map: L) -> &mut Room<L> {
        if self.requested.contains(&place.number) {
            self.remove(scene, place);
        }
        self.requested.insert(place.number);
        let ((map, data), place) = (L::Data::split(map), self.current(place));
        let site = self.site_of(&place);
        self.rooms.push(Room::new(map, data, place, site, &self.layout, scene));
        let last = self.rooms.len() - 1;
        self.note_bounds(last);
        &mut self.rooms[last]
    }

    /// Takes the rooms that do not touch an area, or are at another depth, out of the scene, and returns
    /// them. It gives up waiting for such places too.
    ///
    /// Give it a larger area than [`request`](Self::request), so that none comes and goes at each step.
    pub fn release(&mut self, scene: &mut Scene, area: Rect) -> Vec<Room<L>> {
        let depth = self.depth;
        self.retain(scene, |place| place.depth == depth && place.touches(&area))
    }

    /// Takes one room out of the scene, or gives up waiting for it.
    pub fn remove(&mut self, scene: &mut Scene, place: &Place) -> Option<Room<L>> {
        self.requested.remove(&place.number);
        let room = self.rooms.remove(self.rooms.iter().position(|room| room.place == *place)?);
        room.leave(scene);
        Some(room)
    }

    /// Those that are in the scene, as they were inserted.
    pub fn rooms(&self) -> &[Room<L>] {
        &self.rooms
    }

    /// Its [rooms](Self::rooms), to change.
    pub fn rooms_mut(&mut self) -> &mut [Room<L>] {
        &mut self.rooms
    }

    /// The room at a place, if that is loaded.
    pub fn room(&self, place: &Place) -> Option<&Room<L>> {
        self.rooms.iter().find(|room| room.place == *place)
    }

    /// The room that a point of the world is in. Of several, it is the last in [`places`](Self::places).
    pub fn room_at(&self, point: impl Vec2Like) -> Option<&Room<L>> {
        let point = point.into_glm();
        let around = self.rooms.iter().filter(|room| room.place.bounds.contains(point));
        around.max_by_key(|room| self.rank_of(&room.place))
    }

    pub(super) fn set_places(&mut self, places: Vec<Place>) {
        self.ranks = places.iter().map(|place| place.number).zip(0..).collect();
        self.places = places;
        self.nearby = None;
    }

    /// A place as it is now. A reload may have moved it since it was handed out.
    pub(super) fn current(&self, place: &Place) -> Place {
        self.ranks.get(&place.number).map_or(place, |&rank| &self.places[rank]).clone()
    }

    pub(super) fn site_of(&self, place: &Place) -> RoomOffset {
        self.layout.site(place, self.rank_of(place))
    }

    /// Corrects the bounds of a room's place.
    pub(super) fn note_bounds(&mut self, room: usize) {
        let own = &self.rooms[room].place;
        if let Some(place) = self.ranks.get(&own.number).map(|&rank| &mut self.places[rank])
            && place.bounds != own.bounds
        {
            place.bounds = own.bounds;
            self.nearby = None;
        }
    }

    /// Takes the other rooms out of the scene, and gives up waiting for the other places.
    fn retain(&mut self, scene: &mut Scene, is_kept: impl Fn(&Place) -> bool) -> Vec<Room<L>> {
        let gone: Vec<_> = self.rooms.extract_if(.., |room| !is_kept(&room.place)).collect();
        for room in &gone {
            room.leave(scene);
            self.requested.remove(&room.place.number);
        }
        let (places, ranks) = (&self.places, &self.ranks);
        self.requested
            .retain(|number| ranks.get(number).is_none_or(|&rank| is_kept(&places[rank])));
        gone
    }

    fn rank_of(&self, place: &Place) -> usize {
        self.ranks.get(&place.number).copied().unwrap_or(self.places.len())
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

//! Remembers what the outline was last built from, in order to find where the scene has changed.

use rustc_hash::FxHashMap;

use super::blocker::{LightBlocker, WallsVersion};
use super::solids::Solids;
use crate::base::math::Affine;
use crate::base::{BoxIndex, BoxList, Journal, Rect, found_or_all};
use crate::lighting::{IndexedLighting, Occluder};

/// Finds a layer that has walls by its index in the scene.
pub(super) type Blockers<'a> = &'a dyn Fn(usize) -> Option<&'a dyn LightBlocker>;

#[derive(Default)]
pub(super) struct Sources {
    /// The layers' parts, by [`WallsVersion::identity`].
    parts: FxHashMap<u64, Part>,
    /// How many times [`follow`](Self::follow) has been called.
    turn: u64,
    occluders: Occluders,
}

/// One part of a layer that has walls.
struct Part {
    place: usize,
    index: usize,
    version: WallsVersion,
    to_world: Affine,
    /// A bounding box of the part's walls, in world coordinates.
    bounds: Rect,
    /// The last turn in which the part was in the scene.
    turn: u64,
}

/// A copy of the scene's occluders. The scene has them in a plain list, so changes can only be
/// found by comparing.
struct Occluders {
    /// The copies, by index in the scene's list. Entries past the end of that list are `None`.
    copies: Vec<Option<Occluder>>,
    /// The lighting's revision at the last comparison.
    seen: u64,
    journal: Journal<u32>,
    index: BoxIndex,
    /// Working memory for a search.
    found: Vec<u32>,
}

impl Sources {
    /// Calls `tell` with rectangles of the world that cover every change since the last call.
    pub fn follow<'a>(
        &mut self,
        lighting: &IndexedLighting,
        layers: impl Iterator<Item = (usize, (&'a dyn LightBlocker, Affine))>,
        tell: &mut dyn FnMut(Rect),
    ) {
        self.occluders.follow(lighting, tell);
        self.turn += 1;
        let mut count = 0;
        for (place, (blocker, to_world)) in layers {
            for (index, version) in (0..).map_while(|index| Some((index, blocker.version(index)?)))
            {
                let part = self.parts.entry(version.identity).or_insert_with(|| {
                    let bounds = blocker.bounds(index).through(&to_world);
                    tell(bounds);
                    Part { place, index, version, to_world, bounds, turn: 0 }
                });
                part.place = place;
                part.index = index;
                part.turn = self.turn;
                part.follow(blocker, version, &to_world, tell);
                count += 1;
            }
        }
        if count < self.parts.len() {
            let gone = self.parts.extract_if(|_, part| part.turn != self.turn);
            gone.for_each(|(_, part)| tell(part.bounds));
        }
    }

    /// Whether a face may be in an area of the world. False means that none is.
    pub fn may_have_faces(&mut self, area: &Rect, blockers: Blockers<'_>) -> bool {
        let has_walls = |part: &Part| {
            blockers(part.place).is_some_and(|blocker| {
                blocker.may_have_walls(part.index, &area.through(&part.to_world.inverse()))
            })
        };
        self.parts.values().filter(|part| part.bounds.overlaps(area)).any(has_walls)
            || self.occluders.within(area).any(|occluder| occluder.may_have_side_in(area))
    }

    /// Adds every wall and occluder that touches the region of `solids`. Returns the number of
    /// cells visited.
    pub fn add_solids(&mut self, blockers: Blockers<'_>, solids: &mut Solids) -> u64 {
        let area = solids.area();
        for occluder in self.occluders.within(&area) {
            solids.add_occluder(occluder, &Affine::IDENTITY);
        }
        let near = self.parts.values().filter(|part| part.bounds.overlaps(&area));
        near.filter_map(|Part { place, index, to_world, .. }| {
            let in_layer = area.through(&to_world.inverse());
            Some(blockers(*place)?.add_solids(*index, &in_layer, to_world, solids))
        })
        .sum()
    }
}

impl Part {
    #[inline]
    fn follow(
        &mut self,
        blocker: &dyn LightBlocker,
        version: WallsVersion,
        to_world: &Affine,
        tell: &mut dyn FnMut(Rect),
    ) {
        let old = std::mem::replace(&mut self.version, version);
        // The transform to the world is computed through a camera, whose movement disturbs its last
        // digits.
        let is_in_place = version.layout == old.layout
            && (to_world.linear - self.to_world.linear).amax() < 1e-12 * to_world.linear.amax()
            && (to_world.shift - self.to_world.shift).amax() < 1e-5;
        if is_in_place && version.revision == old.revision {
            return;
        }
        if !is_in_place {
            self.to_world = *to_world;
        }
        let bounds = blocker.bounds(self.index).through(&self.to_world);
        let old_bounds = std::mem::replace(&mut self.bounds, bounds);
        let mut tell_edit = |edit: Rect| tell(edit.through(&self.to_world));
        if !is_in_place || blocker.edits_since(self.index, old.revision, &mut tell_edit).is_none() {
            tell(old_bounds);
            tell(bounds);
        }
    }
}

impl Occluders {
    fn follow(&mut self, lighting: &IndexedLighting, tell: &mut dyn FnMut(Rect)) {
        if std::mem::replace(&mut self.seen, lighting.revision()) == self.seen {
            return;
        }
        let occluders = &lighting.get().occluders;
        self.copies.resize(self.copies.len().max(occluders.len()), None);
        self.journal.grow_to(occluders.len() / 4);
        for (index, copy) in self.copies.iter_mut().enumerate() {
            let is_same = match (&*copy, occluders.get(index)) {
                (Some(old), Some(new)) => old.is_same(new),
                (old, new) => old.is_none() && new.is_none(),
            };
            if !is_same {
                let old = std::mem::replace(copy, occluders.get(index).cloned());
                old.iter().chain(&*copy).for_each(|occluder| tell(occluder.bounds()));
                self.journal.record(index as u32);
            }
        }
        if self.copies.len() > 2 * occluders.len() {
            self.copies.truncate(occluders.len());
            self.journal.record_all();
        }
    }

    /// The occluders whose bounding boxes overlap an area of the world.
    fn within(&mut self, area: &Rect) -> impl Iterator<Item = &Occluder> {
        let Self { copies, journal, index, found, .. } = self;
        let box_of = |index: usize| copies[index].as_ref().map(Occluder::bounds);
        let found = index.find(&BoxList { len: copies.len(), journal, box_of }, area, found);
        let near = found_or_all(found, copies.len()).filter_map(|index| copies[index].as_ref());
        near.filter(|occluder| occluder.bounds().overlaps(area))
    }
}

impl Default for Occluders {
    fn default() -> Self {
        Self {
            copies: Vec::new(),
            seen: 0,
            journal: Journal::new(64),
            index: BoxIndex::default(),
            found: Vec::new(),
        }
    }
}

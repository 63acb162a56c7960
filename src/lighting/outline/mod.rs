//! The outline of the union of all that stops light: grids' walls, their tiles' shapes, and occluders.
//!
//! Only the outline casts shadows, so walls that touch or overlap are lit as one body. It lies in the world's plane, and
//! is kept in square [regions](Region). A region is worked out when light first needs it, and again once something in it
//! has changed.
//!
//! For example, a torch of radius 100 stands in a cave of a million cells. It overlaps four regions, and each of those is
//! the union of some 290 cells, which leaves a few dozen faces. When the torch moves, it reads those faces and no cell.
//! When a cell is dug out, one region is worked out again, and [`has_changed`](Outline::has_changed) tells the lamps near
//! that cell.

mod blocker;
mod faces;
mod region;
mod solids;
mod sources;

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::index::IndexedLighting;
use super::sweep::Sweep;
use crate::base::math::Affine;
use crate::base::{Area, Journal, Rect, unique_number};
pub(crate) use blocker::{LightBlocker, WallsVersion};
pub(super) use faces::runs_on;
pub(crate) use faces::{Face, Faces};
use region::Region;
pub(crate) use solids::Solids;
use sources::{Blockers, Sources};

/// One search for faces stops once its regions have so many cells between them.
const MAX_CELLS_SEARCHED: i64 = 1 << 22;
/// What a region counts as at least. It is also what ruling out a block of regions counts as.
const CELLS_TO_A_REGION: i64 = 512;
/// A larger block of regions is halved, and an empty half is skipped.
const SMALL_BLOCK: u64 = 16;
/// So many regions are kept even if no light needs them.
const SPARE_REGIONS: usize = 512;
const ITEMISED_CHANGES: usize = 512;

/// It follows from a scene's layers and occluders alone, and is shared by every camera, renderer and query.
pub(crate) struct Outline {
    /// No other outline has the same.
    number: u64,
    sources: Sources,
    regions: FxHashMap<[i64; 2], Region>,
    /// How many regions were left when the unused ones were last dropped.
    regions_left: usize,
    /// The boxes in the world within which walls have changed.
    changes: Journal<Rect>,
    solids: Solids,
}

/// One call of [`Outline::gather`].
struct Search<'a> {
    sweep: &'a Sweep,
    blockers: Blockers<'a>,
    faces: &'a mut Faces,
    cells_left: i64,
}

impl Outline {
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn revision(&self) -> u64 {
        self.changes.revision()
    }

    /// Whether any wall in a box of the world may have changed since a [revision](Self::revision).
    pub fn has_changed(&self, since: u64, area: &Rect) -> bool {
        self.changes.since(since).is_none_or(|mut boxes| boxes.any(|each| each.overlaps(area)))
    }

    /// Catches up with a scene. Each layer that has walls comes with its place, and its map to the world.
    pub fn follow<'a>(
        &mut self,
        lighting: &IndexedLighting,
        layers: impl Iterator<Item = (usize, (&'a dyn LightBlocker, Affine))>,
    ) {
        let Self { sources, regions, changes, .. } = self;
        sources.follow(lighting, layers, &mut |changed| {
            // A line has a thickness, and corners are rounded.
            let changed = changed.grown(1.0);
            changes.record(changed);
            let block = Region::keys_over(&changed);
            if block.count() > regions.len() as u64 {
                regions.retain(|key, _| !block.contains(*key));
            } else {
                for key in block.points() {
                    regions.entry(key).and_modify(|region| region.is_current = false);
                }
            }
        });
    }

    /// Replaces `faces` with at least those in a sweep, counted from `origin`. `blockers` finds a layer by its place.
    pub fn gather<'a>(
        &mut self,
        sweep: &'a Sweep,
        origin: DVec2,
        blockers: Blockers<'a>,
        faces: &'a mut Faces,
    ) {
        if self.regions.len() > 2 * self.regions_left + SPARE_REGIONS {
            self.regions.retain(|_, region| std::mem::take(&mut region.is_used));
            self.regions_left = self.regions.len();
        }
        let bounds = sweep.bounds();
        faces.begin(origin, bounds);
        let mut search = Search { sweep, blockers, faces, cells_left: MAX_CELLS_SEARCHED };
        self.search(Region::keys_over(&bounds), &mut search);
        search.faces.is_complete = search.cells_left > 0;
        search.faces.finish();
    }

    /// A large block is halved. The half that is nearer to where the light ends goes first, in case the limit leaves
    /// out the other.
    fn search(&mut self, block: Area, search: &mut Search<'_>) {
        if search.cells_left <= 0 {
            return;
        }
        if block.count() <= SMALL_BLOCK {
            return block.points().for_each(|key| self.add_region(key, search));
        }
        let area = Region::rect_of(&block).grown(1.0);
        if !search.sweep.overlaps(&area) || !self.sources.may_have_faces(&area, search.blockers) {
            search.cells_left -= CELLS_TO_A_REGION;
            return;
        }
        let axis = usize::from(block.length(1) > block.length(0));
        let mut halves = [block; 2];
        halves[0].max[axis] = block.middle()[axis];
        halves[1].min[axis] = block.middle()[axis];
        if search.sweep.to.center()[axis] > area.center()[axis] {
            halves.reverse();
        }
        halves.into_iter().for_each(|half| self.search(half, search));
    }

    #[inline]
    fn add_region(&mut self, key: [i64; 2], search: &mut Search<'_>) {
        let region = self.regions.entry(key).or_default();
        if !region.is_current {
            self.solids.begin(key);
            region.cells = self.sources.add_solids(search.blockers, &mut self.solids);
            self.solids.unite(region);
        }
        region.is_used = true;
        search.cells_left -= CELLS_TO_A_REGION.max(region.cells as i64);
        search.faces.add_region(region);
    }
}

impl Default for Outline {
    fn default() -> Self {
        Self {
            number: unique_number(),
            sources: Sources::default(),
            regions: FxHashMap::default(),
            regions_left: 0,
            changes: Journal::new(ITEMISED_CHANGES),
            solids: Solids::default(),
        }
    }
}

impl std::fmt::Debug for Outline {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Outline").finish_non_exhaustive()
    }
}

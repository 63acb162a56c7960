//! The outline of the union of everything that blocks light: grids' walls, their tiles' shapes, and
//! occluders.
//!
//! Only the outline casts shadows, so walls that touch or overlap are lit as one body. The outline
//! is in world coordinates, and is cached in square [regions](Region). A region is computed when a
//! light first needs it, and again after something in it has changed.
//!
//! For example, a torch of radius 100 stands in a cave of a million cells, each 16 pixels a side.
//! The torch overlaps four regions. Each region is the union of some 290 cells, which leaves a few
//! dozen faces. When the torch moves, it reads those faces and no cells. When a cell is dug out,
//! its region is computed again, and [`has_changed`](Outline::has_changed) tells the lamps near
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

/// One search for faces stops once its regions hold this many cells in total.
const MAX_CELLS_SEARCHED: i64 = 1 << 22;
/// The least that a region counts towards that limit. Skipping an empty block of regions counts the
/// same.
const CELLS_TO_A_REGION: i64 = 512;
/// A block of more regions than this is halved, so that an empty half can be skipped.
const SMALL_BLOCK: u64 = 16;
/// This many regions may stay cached even if no light needs them.
const SPARE_REGIONS: usize = 512;
const ITEMISED_CHANGES: usize = 512;

/// The cached outline. It depends only on a scene's layers and occluders, and is shared by every
/// camera, renderer and query.
pub(crate) struct Outline {
    /// An identifier that no other outline has.
    number: u64,
    sources: Sources,
    regions: FxHashMap<[i64; 2], Region>,
    /// How many regions were left when the unused ones were last dropped.
    regions_left: usize,
    /// The rectangles of the world within which walls have changed.
    changes: Journal<Rect>,
    solids: Solids,
}

/// The state of one call of [`Outline::gather`].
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

    /// Marks regions as stale where the scene has changed. `layers` gives each layer that has
    /// walls, with its index in the scene and its transform to the world.
    pub fn follow<'a>(
        &mut self,
        lighting: &IndexedLighting,
        layers: impl Iterator<Item = (usize, (&'a dyn LightBlocker, Affine))>,
    ) {
        let Self { sources, regions, changes, .. } = self;
        sources.follow(lighting, layers, &mut |changed| {
            // The margin allows for the thickness of lines and the rounding of corners.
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

    /// Replaces `faces` with the faces in a sweep, and perhaps some near it, relative to `origin`.
    /// `blockers` finds a layer by its index in the scene.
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

    /// Gathers the faces in a block of regions, halving a large block. The half nearer to where the
    /// light falls goes first, in case the limit on cells leaves out the other.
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

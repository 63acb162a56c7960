//! Brings one renderer's buffers up to date with a grid, and picks the quads for one view.
//!
//! A steady frame finds a [`IndexList`] that covers the view and uploads nothing. When the view leaves
//! its margin, the quads are listed anew, and chunks that the buffer lacks are written to [`ChunkCache`].

use nalgebra_glm::DVec2;

use super::cells;
use super::chunk_cache::{Bits, ChunkCache, Eviction};
use super::index_list::{ChunkLookup, IndexList};
use super::occlusion::{Cover, Occluders};
use super::plane::{Folds, Plane};
use super::{GridLayer, Orientation};
use crate::base::{Area, Rect};
use crate::layer::LayerView;
use crate::mesh::{Batch, Draw, Material, Mesh, QuadTemplate, TemplateTable, Trim, Uploads, Workspace};
use crate::tileset::atlas::Atlas;

/// So many cameras can take turns on a layer without disturbing each other.
const MOST_LISTS: usize = 8;
/// The most steps or lines in view. With margins, cells then differ by less than 16 bits can tell.
const LONGEST_VIEW: i64 = 24_000;
/// The most cells in view. A repeating grid gets less, as a stray zoom always fills its view.
const LARGEST_VIEW: [i64; 2] = [1 << 24, 1 << 21];

#[derive(Default)]
pub(super) struct Mesher {
    /// Counts the views of this layer that have been drawn.
    draw: u64,
    seen_cells: u64,
    seen_palette: u64,
    trim: Trim,
    /// By palette number.
    templates: Vec<QuadTemplate>,
    solids: Vec<bool>,
    art: Art,
    layout: Layout,
    slots: ChunkCache,
    lists: Vec<IndexList>,
    latest: Option<usize>,
    lookup: ChunkLookup,
    uncoverings: u64,
    pub cover: Option<Cover>,
}

/// What holds for all the tiles of a grid.
#[derive(Clone, Copy, Default)]
struct Art {
    /// The box that they take up around their feet.
    reach: Rect,
    all_opaque: bool,
    any_solid: bool,
    /// None can overlap another cell's.
    keep_to_cells: bool,
}

/// What lists depend on, apart from the cells.
#[derive(Clone, Copy, Default, PartialEq)]
struct Layout {
    folds: Folds,
    backwards: [bool; 2],
    /// The art's reach, if overlapping quads must be in separate runs.
    run_reach: Option<Rect>,
}

pub(super) fn mesh(
    grid: &GridLayer,
    view: &LayerView,
    material: &Material,
    above: &[Mesh],
    mesh: &mut Mesh,
    work: &mut Workspace,
) {
    let (plane, settings) = (Plane::of(grid), &grid.settings);
    let mesher = mesh.state.get_or_default::<Mesher>();
    mesher.draw += 1;
    mesher.cover = None;
    mesher.update_templates(grid, material.trim(), &mut mesh.templates, &mut work.atlas);
    let art = mesher.art;
    let needs_runs = material.reads_backdrop() && !art.keep_to_cells;
    mesher.update_cells(&plane, needs_runs.then_some(art.reach), &mut work.uploads);
    if art.reach.is_empty() {
        return;
    }

    // A repeating grid is meshed as if the view were over the stored cells, so each lap reuses the last.
    let laps = plane.laps_at(view.center);
    let visible = view.culling_rect().moved(-laps);
    let in_view = plane.steps_touching(&visible, &plane.reach_near(&visible));
    let Some((needed, middle)) = within_limits(&plane, &in_view) else { return };

    let can_be_hidden = art.keep_to_cells && !plane.repeats();
    let occluders =
        Occluders { above: if can_be_hidden { above } else { &[] }, view, lattice: &grid.lattice };
    let list = mesher.list_for(&plane, &needed, &in_view, &occluders, &mut work.uploads);
    let listing = &mesher.lists[list];

    let origin_cell = plane.cells_over(&Area::single(middle)).min.map(|at| at & !1);
    let origin = grid.lattice.foot(origin_cell);
    let lattice = grid.lattice.for_shader(origin_cell);
    mesh.origin = origin + laps;
    let mut add = |quads: std::ops::Range<u32>, bounds: Option<Rect>| {
        if !quads.is_empty() {
            mesh.batches.push(Batch {
                draw: Draw::Cells { list, quads, lattice },
                material: material.for_texels(art.all_opaque),
                bounds,
            });
        }
    };
    if needs_runs {
        let runs = listing.runs.iter().filter(|(_, bounds)| bounds.overlaps(&visible));
        runs.for_each(|(quads, bounds)| add(quads, Some(bounds.moved(-origin))));
    } else {
        add(listing.quads(&plane, needed.range(1)), None);
    }

    if art.any_solid && material.may_hide() && !plane.repeats() {
        let stamp = (settings.identity.number(), mesher.uncoverings);
        mesher.cover = Some(Cover { view: *view, lattice: grid.lattice, stamp });
    }
}

/// The part of a view that has cells and can be drawn, and its point nearest to the view's middle.
fn within_limits(plane: &Plane<'_>, in_view: &Area) -> Option<(Area, [i64; 2])> {
    let mut needed = in_view.intersection(&plane.extent());
    let middle = (!needed.is_empty()).then(|| needed.nearest(in_view.middle()))?;
    // Half of an isometric grid's steps and lines meet between cells.
    let largest = LARGEST_VIEW[usize::from(plane.repeats())] << u32::from(plane.is_isometric());
    let mut reach = LONGEST_VIEW / 2;
    loop {
        needed = needed.intersection(&Area::from_axes(|axis| middle[axis] - reach..middle[axis] + reach));
        if needed.length(0) * needed.length(1) <= largest {
            return Some((needed, middle));
        }
        reach -= reach / 8;
    }
}

/// How many steps or lines are listed beyond those in view. Steps cost vertices in every frame; lines
/// cost only indices, since just those in view are drawn.
fn margin(in_view: i64) -> i64 {
    (in_view / 8).clamp(8, 64)
}

impl Mesher {
    /// The cells of a chunk that lower grids can rely on staying solid until `uncoverings` changes.
    pub fn stable_solids(&self, chunk: [i64; 2]) -> Option<&Bits> {
        self.slots.get(chunk).filter(|slot| !slot.is_recently_edited(self.draw)).map(|slot| &slot.solid)
    }

    fn update_templates(
        &mut self,
        grid: &GridLayer,
        trim: Trim,
        table: &mut TemplateTable,
        atlas: &mut Atlas,
    ) {
        let (palette, cell_size) = (&grid.cells.palette, grid.cell_size());
        if trim != self.trim {
            (self.trim, self.seen_palette) = (trim, 0);
            self.forget_chunks();
        }
        if self.seen_palette == palette.journal.revision() {
            return;
        }
        let size = cell_size.cast::<f64>();
        let cell = match grid.orientation() {
            Orientation::Orthogonal => Rect::new([0.0, -size.y], [size.x, 0.0]),
            _ => Rect::around(DVec2::zeros(), DVec2::zeros()),
        };
        let changed: Vec<u32> = match palette.journal.since(self.seen_palette) {
            Some(numbers) => numbers.collect(),
            None => (0..palette.len() as u32).collect(),
        };
        for number in changed {
            let tile = palette.tile(number);
            let at = number as usize;
            self.templates.resize(self.templates.len().max(at + 1), QuadTemplate::NOTHING);
            self.solids.resize(self.templates.len(), false);
            self.templates[at] = match tile {
                Some(tile) => table.set(number, tile, |frame| tile.in_cell(frame, cell_size), trim, atlas),
                None => table.unset(number),
            };
            self.solids[at] = self.templates[at].solid && self.templates[at].bounds == cell;
        }
        self.seen_palette = palette.journal.revision();
        let reach = self.templates.iter().fold(Rect::EMPTY, |reach, template| reach.union(&template.bounds));
        let (all_opaque, any_solid) =
            (self.templates.iter().all(|template| template.opaque), self.solids.contains(&true));
        self.art = Art { reach, all_opaque, any_solid, keep_to_cells: cell.encloses(&reach) };
    }

    fn update_cells(&mut self, plane: &Plane<'_>, run_reach: Option<Rect>, uploads: &mut Uploads) {
        let journal = &plane.cells.journal;
        let seen = std::mem::replace(&mut self.seen_cells, journal.revision());
        let layout = Layout { folds: plane.folds, backwards: plane.backwards, run_reach };
        let old_layout = std::mem::replace(&mut self.layout, layout);
        let is_edited = seen != journal.revision();
        if layout.folds != old_layout.folds || (is_edited && plane.repeats()) {
            // A stored cell of a repeating grid may show in any chunk.
            return self.forget_chunks();
        }
        if layout != old_layout {
            self.invalidate_lists();
        }
        let Some(edits) = journal.since(seen) else {
            self.slots.refresh(plane, &self.solids, uploads);
            return self.invalidate_lists();
        };
        for cell in edits {
            let chunk = cells::chunk_of(cell);
            if let Some(slot) = self.slots.get_mut(chunk) {
                if !slot.edit(cell, plane.cells.number(cell), &self.solids, self.draw, uploads) {
                    continue;
                }
                self.uncoverings += 1;
            }
            let steps = plane.steps_over(&cells::cells_of(chunk));
            self.lists.iter_mut().for_each(|listing| listing.is_valid &= !listing.area.overlaps(&steps));
        }
    }

    fn forget_chunks(&mut self) {
        self.slots.clear();
        self.invalidate_lists();
    }

    fn invalidate_lists(&mut self) {
        self.lists.iter_mut().for_each(|listing| listing.is_valid = false);
        self.uncoverings += 1;
    }

    /// Finds or makes a listing that covers `needed`, without much to spare for a view of this size.
    fn list_for(
        &mut self,
        plane: &Plane<'_>,
        needed: &Area,
        in_view: &Area,
        occluders: &Occluders<'_>,
        uploads: &mut Uploads,
    ) -> usize {
        let (fingerprint, widest) =
            (occluders.fingerprint(), in_view.length(0) + 2 * margin(in_view.length(0)));
        let fits = |listing: &IndexList| listing.area.encloses(needed) && listing.area.length(0) <= widest;
        let is_ready =
            |listing: &IndexList| listing.is_valid && listing.occluders == fingerprint && fits(listing);
        let list = self.lists.iter().position(is_ready).unwrap_or_else(|| {
            let area = self.area_around(needed, in_view);
            let list = self.lists.iter().position(fits).unwrap_or_else(|| self.spare_list());
            self.lists[list].area = area;
            self.relist(list, plane, occluders, uploads);
            list
        });
        self.lists[list].last_used = self.draw;
        self.latest = Some(list);
        list
    }

    /// Adds the margin: ahead of a view that has just slid out of its listing, and otherwise all round.
    fn area_around(&self, needed: &Area, in_view: &Area) -> Area {
        let left = self.latest.map(|list| self.lists[list].area).filter(|area| area.overlaps(needed));
        Area::from_axes(|axis| {
            let margin = margin(in_view.length(axis));
            let slack =
                left.map_or(0, |left| left.min[axis] + left.max[axis] - needed.min[axis] - needed.max[axis]);
            let behind = match slack {
                ..-2 => 1,
                3.. => margin - 1,
                _ => margin / 2,
            };
            needed.min[axis] - behind..needed.max[axis] + margin - behind
        })
    }

    /// The first draw that counts as recent: no camera that is still in use has waited longer.
    fn recent(&self) -> u64 {
        self.draw.saturating_sub(MOST_LISTS as u64)
    }

    fn spare_list(&mut self) -> usize {
        let oldest = (0..self.lists.len()).min_by_key(|&list| self.lists[list].last_used);
        let is_full = self.lists.len() == MOST_LISTS;
        oldest.filter(|&list| is_full || self.lists[list].last_used < self.recent()).unwrap_or_else(|| {
            self.lists.push(IndexList::default());
            self.lists.len() - 1
        })
    }

    fn relist(&mut self, list: usize, plane: &Plane<'_>, occluders: &Occluders<'_>, uploads: &mut Uploads) {
        let recent = self.recent();
        self.lists.iter().for_each(|listing| self.slots.touch(&listing.chunks, listing.last_used));
        let listing = &mut self.lists[list];
        let chunks = cells::chunks_over(&plane.cells_over(&listing.area));
        // An unsettled chunk may be empty just now, but its next edit counts on its being listed.
        let is_recently_edited =
            |chunk| self.slots.get(chunk).is_some_and(|slot| slot.is_recently_edited(self.draw));
        let is_wanted = |&chunk: &[i64; 2]| {
            plane.steps_over(&cells::cells_of(chunk)).overlaps(&listing.area)
                && (plane.has_chunk(chunk) || is_recently_edited(chunk))
        };
        listing.chunks.clear();
        listing.chunks.extend(chunks.points().filter(is_wanted));

        let eviction = self.slots.admit(&listing.chunks, [recent, self.draw], plane, &self.solids, uploads);
        if eviction != Eviction::None {
            let is_spared = |listing: &IndexList| eviction == Eviction::Stale && listing.last_used >= recent;
            self.lists.iter_mut().for_each(|listing| listing.is_valid &= is_spared(listing));
            self.uncoverings += 1;
        }

        let listing = &mut self.lists[list];
        self.lookup.reset(chunks);
        for (&chunk, slot) in listing.chunks.iter().filter_map(|chunk| Some((chunk, self.slots.get(*chunk)?)))
        {
            let cells = if slot.is_recently_edited(self.draw) { [u32::MAX; _] } else { slot.filled };
            self.lookup.set(chunk, slot.index, occluders.uncovered(chunk, cells));
        }
        listing.occluders = occluders.fingerprint();
        listing.build(plane, &self.lookup, self.layout.run_reach, &mut uploads.indices);
        uploads.list = Some(list);
    }
}

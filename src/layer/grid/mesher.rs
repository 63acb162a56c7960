//! Brings one renderer's buffers up to date with a grid, and picks the quads for one view.
//!
//! A steady frame finds an [`IndexList`](super::index_list::IndexList) that covers the view and
//! uploads nothing. When the view leaves its margin, the quads are listed anew, chunks that the
//! buffer lacks are written to the [`ChunkCache`], and the art of the listed cells is loaded.

use std::sync::Arc;

use super::GridLayer;
use super::cells::{self, Bits};
use super::chunk_cache::{CellWriter, ChunkCache, Eviction, WriterScratch};
use super::colors::ColorTexels;
use super::index_list::ChunkLookup;
use super::list_cache::{Demand, ListCache};
use super::occlusion::{Occlusion, Solids, StackId};
use super::plane::{Folds, Plane};
use super::slot::{CellSource, Edit};
use super::templates::GridTemplates;
use super::window::{WindowScratch, WindowWriter, Windows};
use crate::base::{Area, Result};
use crate::layer::LayerView;
use crate::mesh::{Batch, Coloring, Draw, Material, Mesh, MeshContext, QuadIndices};

/// The most steps or lines in view. With margins, cells then differ by less than 16 bits can tell.
const LONGEST_VIEW: i64 = 24_000;
/// The most cells in view. A repeating grid gets less, as a stray zoom always fills its view.
const LARGEST_VIEW: [i64; 2] = [1 << 24, 1 << 21];

/// What a renderer remembers of one grid.
#[derive(Default)]
struct LayerState {
    templates: GridTemplates,
    buffers: Buffers,
    windows: Windows,
}

#[derive(Default)]
struct Buffers {
    seen_cells: u64,
    settings: ListSettings,
    chunks: ChunkCache,
    lists: ListCache,
    /// Counts the times that cells may have stopped being solid.
    uncoverings: u64,
}

/// What lists depend on, apart from the cells.
#[derive(Clone, Copy, Default, PartialEq)]
struct ListSettings {
    folds: Folds,
    backwards: [bool; 2],
    blank: u32,
    /// Overlapping quads must be in separate runs.
    needs_runs: bool,
}

/// What all grids share.
#[derive(Default)]
struct Scratch {
    writer: WriterScratch,
    lists: ListScratch,
    windows: WindowScratch,
}

#[derive(Default)]
struct ListScratch {
    lookup: ChunkLookup,
    indices: Vec<QuadIndices>,
    occlusion: Occlusion,
}

pub(super) fn mesh(
    grid: &GridLayer,
    view: &LayerView,
    material: &Material,
    mesh: &mut Mesh,
    context: &mut MeshContext<'_>,
) -> Result<()> {
    if grid.cells.chunk_count() == 0 && grid.cells.blank == 0 && mesh.state.is_empty() {
        return Ok(());
    }
    let plane = Plane::of(grid);
    let clock = context.art.clock;
    let scratch = context.shared.get_or_default::<Scratch>();
    scratch.lists.occlusion.begin(clock.now);
    let LayerState { templates, buffers, windows } = mesh.state.get_or_default();
    windows.free_unused(clock, mesh.id, context.gpu);
    if templates.trim() != material.trim() {
        *templates = GridTemplates::with_trim(material.trim());
        buffers.forget_chunks();
    }
    templates.update(&grid.cells.palette, context.art);
    let source = CellSource { plane: &plane, templates, art: context.art };
    let mut writer =
        CellWriter { source, scratch: &mut scratch.writer, mesh: mesh.id, gpu: context.gpu };
    let can_overlap =
        !plane.is_orthogonal() || !plane.is_level() || !grid.cells.palette.overhang.is_none();
    let needs_runs = material.reads_backdrop() && can_overlap;
    buffers.follow_edits(
        ListSettings {
            folds: plane.folds,
            backwards: plane.backwards,
            blank: grid.cells.blank,
            needs_runs,
        },
        &mut writer,
    )?;

    // A repeating grid is meshed as if the view were over the stored cells, so each period reuses
    // the last.
    let periods = plane.periods_to(view.center);
    let visible = view.culling_rect().moved(-periods);
    let in_view = plane.steps_touching(&visible, &plane.reach_near(&visible));
    let Some((needed, middle)) = within_limits(&plane, &in_view) else { return Ok(()) };

    let occlusion = &mut scratch.lists.occlusion;
    let is_alone = context.is_lowest && occlusion.is_empty();
    let stack = (plane.is_orthogonal() && !plane.repeats() && !is_alone)
        .then(|| occlusion.stack_of(view, &grid.lattice));
    let demand = Demand {
        needed,
        in_view,
        occluders: stack.map_or(0, |stack| occlusion.fingerprint(stack)),
    };
    let index = buffers.lists.pick(&demand, clock);
    if !buffers.lists.lists[index].is_valid {
        buffers.build_list(index, stack, &mut scratch.lists, &mut writer)?;
    } else if buffers.lists.lists[index].generation != writer.source.art.textures.generation() {
        buffers.load_list(index, &mut writer);
    }
    if let Some(stack) = stack
        && templates.any_solid
        && material.may_hide()
        && !grid.colors.is_translucent
        && !context.is_lowest
    {
        let stamp = [grid.settings.identity.number(), buffers.uncoverings];
        scratch.lists.occlusion.add(stack, stamp, buffers.solids(index, clock.now));
    }

    let origin_cell = plane.cells_over(&Area::single(middle)).min.map(|at| at & !1);
    let origin = grid.lattice.foot(origin_cell);
    let lattice = grid.lattice.for_shader(origin_cell);
    let material = material.for_texels(!templates.any_translucent && !grid.colors.is_translucent);
    let mut coloring = None;
    if !grid.colors.is_plain() {
        let (scratch, largest_texture) = (&mut scratch.windows, context.art.limits.largest_texture);
        let mut writer = WindowWriter {
            plane: &plane,
            scratch,
            clock,
            largest_texture,
            mesh: mesh.id,
            gpu: context.gpu,
        };
        let cells = plane.cells_over(&needed).grown(2);
        let window = windows.cover(&cells, origin_cell, &mut ColorTexels, &mut writer)?;
        coloring =
            Some(Coloring { window, steps: grid.has_smooth_colors.then(|| grid.lattice.steps()) });
    }
    let batch = |quads, bounds| Batch {
        draw: Draw::Cells { list: index, quads, lattice, coloring },
        material,
        bounds,
    };
    let list = &buffers.lists.lists[index];
    mesh.origin = origin + periods;
    if needs_runs {
        let runs = list.runs.iter().filter(|(_, bounds)| bounds.overlaps(&visible));
        mesh.batches.extend(runs.map(|(quads, bounds)| batch(quads, Some(bounds.moved(-origin)))));
    } else {
        let quads = list.quads(&plane, needed.range(1));
        if !quads.is_empty() {
            mesh.batches.push(batch(quads, None));
        }
    }
    Ok(())
}

/// The part of a view that has cells and can be drawn, and its point nearest to the view's middle.
fn within_limits(plane: &Plane<'_>, in_view: &Area) -> Option<(Area, [i64; 2])> {
    let mut needed = in_view.intersection(&plane.extent());
    let middle = (!needed.is_empty()).then(|| needed.nearest(in_view.middle()))?;
    // Half of an isometric grid's steps and lines meet between cells.
    let largest = LARGEST_VIEW[usize::from(plane.repeats())] << u32::from(plane.is_isometric());
    let mut reach = LONGEST_VIEW / 2;
    loop {
        needed = needed
            .intersection(&Area::from_axes(|axis| middle[axis] - reach..middle[axis] + reach));
        if needed.length(0) * needed.length(1) <= largest {
            return Some((needed, middle));
        }
        reach -= reach / 8;
    }
}

impl Buffers {
    fn follow_edits(&mut self, settings: ListSettings, writer: &mut CellWriter<'_>) -> Result<()> {
        let plane = writer.source.plane;
        let seen = std::mem::replace(&mut self.seen_cells, plane.cells.journal.revision());
        let old_settings = std::mem::replace(&mut self.settings, settings);
        if seen == self.seen_cells && settings == old_settings {
            return Ok(());
        }
        let edits = plane.cells.journal.since(seen);
        if self.chunks.fit_slots(plane)
            || (settings.folds, settings.blank) != (old_settings.folds, old_settings.blank)
            || (edits.is_none() && plane.repeats())
        {
            self.forget_chunks();
            return Ok(());
        }
        if settings != old_settings || edits.is_none() {
            self.invalidate_lists();
        }
        let Some(edits) = edits else { return self.chunks.refresh(writer) };

        let mut changed = std::mem::take(&mut writer.scratch.changed_chunks);
        for (cell, number) in edits {
            let report = |chunk, edit: Option<&Edit>| {
                self.uncoverings += u64::from(edit.is_some_and(|edit| edit.changes_lists));
                if edit.is_none_or(|edit| {
                    edit.changes_lists || (settings.needs_runs && edit.overhangs)
                }) {
                    changed.push(chunk);
                }
            };
            self.chunks.edit(
                cell.map(i64::from),
                plane.cells.shown(number),
                writer,
                |steps| self.lists.cover(steps),
                report,
            );
        }
        for chunk in changed.drain(..) {
            let steps = plane.steps_over(&cells::cells_of(chunk));
            self.lists.invalidate(|list| list.area.overlaps(&steps));
        }
        writer.scratch.changed_chunks = changed;
        self.chunks.send_edits(writer)
    }

    fn forget_chunks(&mut self) {
        self.chunks.clear();
        self.invalidate_lists();
    }

    fn invalidate_lists(&mut self) {
        self.lists.invalidate(|_| true);
        self.uncoverings += 1;
    }

    fn build_list(
        &mut self,
        index: usize,
        stack: Option<StackId>,
        scratch: &mut ListScratch,
        writer: &mut CellWriter<'_>,
    ) -> Result<()> {
        /// One look at the whole of a large map should not cost its staging memory for good.
        const MOST_QUADS_KEPT: usize = 1 << 18;

        self.admit_chunks(index, writer)?;
        self.load_list(index, writer);

        let plane = writer.source.plane;
        let list = &mut self.lists.lists[index];
        scratch.lookup.reset(cells::chunks_over(&plane.cells_over(&list.area)));
        for (slot, first_quad) in list.chunks.iter().filter_map(|&chunk| self.chunks.get(chunk)) {
            let listed = if slot.is_recently_edited(writer.source.art.clock.now) {
                self.chunks.cells_with_quads()
            } else {
                let hidden = stack
                    .map(|stack| scratch.occlusion.hidden(stack, slot.chunk))
                    .unwrap_or_default();
                std::array::from_fn(|row| slot.filled[row] & (slot.overhanging[row] | !hidden[row]))
            };
            scratch.lookup.set(slot.chunk, first_quad, listed);
        }
        list.build(plane, &scratch.lookup, self.settings.needs_runs, &mut scratch.indices);
        if !scratch.indices.is_empty() {
            writer.gpu.write_indices(writer.mesh, index, &scratch.indices)?;
        }
        scratch.indices.clear();
        scratch.indices.shrink_to(MOST_QUADS_KEPT);
        Ok(())
    }

    /// Finds the chunks in a list's area, and gives each a slot.
    fn admit_chunks(&mut self, index: usize, writer: &mut CellWriter<'_>) -> Result<()> {
        let plane = writer.source.plane;
        let clock = writer.source.art.clock;
        for list in self.lists.lists.iter().filter(|list| list.last_used < clock.now) {
            self.chunks.touch(&list.chunks, list.last_used);
        }
        let list = &mut self.lists.lists[index];
        // Such a chunk may be empty just now, but its next edit counts on its being listed.
        let is_recently_edited = |chunk| {
            self.chunks.get(chunk).is_some_and(|(slot, _)| slot.is_recently_edited(clock.now))
        };
        let is_wanted = |&chunk: &[i64; 2]| {
            plane.steps_over(&cells::cells_of(chunk)).overlaps(&list.area)
                && (plane.has_chunk(chunk) || is_recently_edited(chunk))
        };
        list.chunks.clear();
        list.chunks
            .extend(cells::chunks_over(&plane.cells_over(&list.area)).points().filter(is_wanted));

        let eviction = self.chunks.admit(&list.chunks, &list.area, writer)?;
        if eviction != Eviction::None {
            self.lists
                .invalidate(|list| eviction == Eviction::All || list.last_used < clock.recent());
            self.uncoverings += 1;
        }
        Ok(())
    }

    fn load_list(&mut self, index: usize, writer: &mut CellWriter<'_>) {
        let list = &mut self.lists.lists[index];
        self.uncoverings += u64::from(self.chunks.load(&list.chunks, &list.area, writer));
        list.generation = writer.source.art.textures.generation();
        list.uncoverings = None;
    }

    /// The cells around a list that lower grids can rely on to stay solid until `uncoverings`
    /// changes.
    fn solids(&mut self, index: usize, draw: u64) -> &Solids {
        let list = &mut self.lists.lists[index];
        if list.uncoverings.replace(self.uncoverings) != Some(self.uncoverings) {
            let slots = list
                .chunks
                .iter()
                .filter_map(|&chunk| self.chunks.get(chunk))
                .map(|(slot, _)| slot);
            let stable = slots
                .filter(|slot| slot.solid != Bits::default() && !slot.is_recently_edited(draw));
            let solids = Arc::make_mut(&mut list.solids);
            solids.clear();
            solids.extend(stable.map(|slot| (slot.chunk, slot.solid)));
        }
        &list.solids
    }
}

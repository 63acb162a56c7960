//! Meshes a grid for one view: picks its quads, and brings what they read up to date.

use std::ops::Range;

use super::cell_texture::{WindowScratch, WindowWriter, Windows};
use super::data::colors::ColorTexels;
use super::data::tier::Tier;
use super::depth;
use super::far::means::TileMeans;
use super::far::quad::FarView;
use super::method::Method;
use super::near::buffers::{Buffers, ListScratch, ListSettings};
use super::near::chunk_cache::{CellWriter, WriterScratch};
use super::near::index_list::IndexList;
use super::near::list_cache::Demand;
use super::near::slot::CellSource;
use super::templates::GridTemplates;
use super::view::GridView;
use crate::base::{Area, Result};
use crate::gpu::{Batch, Coloring, Draw, Filter, Material, Mesh, MeshContext, Stratum};
use crate::layer::Job;

/// What a renderer remembers of one grid.
#[derive(Default)]
struct LayerState {
    templates: GridTemplates,
    buffers: Buffers,
    windows: Windows,
    means: TileMeans,
}

/// What all grids share.
#[derive(Default)]
struct Scratch {
    writer: WriterScratch,
    lists: ListScratch,
    windows: WindowScratch,
}

pub(super) fn mesh(
    tier: Tier<'_>,
    job: &Job<'_>,
    mesh: &mut Mesh,
    context: &mut MeshContext<'_>,
) -> Result<()> {
    if tier.cells.is_empty() && mesh.state.is_empty() {
        return Ok(());
    }
    let seen = GridView::new(tier, job.view, job.link);
    let LayerState { templates, buffers, windows, .. } = mesh.state.get_or_default();
    windows.free_unused(context.art.clock, mesh.id, context.gpu);
    if tier.cells.is_empty() {
        return Ok(());
    }
    if templates.trim() != job.material.trim() {
        *templates = GridTemplates::with_trim(job.material.trim());
        buffers.forget_chunks();
        windows.forget();
    }
    templates.update(&tier.cells.palette, context.art);
    match Method::choose(tier, job, &seen, context.art.limits.largest_texture) {
        Method::Mesh => mesh_near(tier, job, &seen, mesh, context),
        method => mesh_far(tier, job, &seen, method, mesh, context),
    }
}

fn mesh_near(
    tier: Tier<'_>,
    job: &Job<'_>,
    seen: &GridView<'_>,
    mesh: &mut Mesh,
    context: &mut MeshContext<'_>,
) -> Result<()> {
    let LayerState { templates, buffers, windows, .. } = mesh.state.get_or_default();
    let Some((needed, origin_cell)) = seen.needed() else { return Ok(()) };
    let origin = tier.lattice.foot(origin_cell);
    mesh.origin = origin + seen.periods;

    let scratch = context.shared.get_or_default::<Scratch>();
    let mut coloring = None;
    if !tier.colors.is_plain() {
        let (plane, scratch) = (&seen.plane, &mut scratch.windows);
        let mut writer = WindowWriter::new(plane, scratch, context.art, mesh.id, context.gpu);
        coloring =
            Some(color(tier, &plane.cells_over(&needed), origin_cell, windows, &mut writer)?);
    }

    let source = CellSource { plane: &seen.plane, templates, art: context.art };
    let mut writer =
        CellWriter { source, scratch: &mut scratch.writer, mesh: mesh.id, gpu: context.gpu };
    let lister =
        Lister { tier, job, seen, needed, pile: context.pile, is_lowest: context.is_lowest };
    let index = lister.list(buffers, &mut scratch.lists, &mut writer)?;
    let list = &buffers.lists.lists[index];
    let quads = lister.quads(list, &mut mesh.strata);
    if quads.is_empty() {
        return Ok(());
    }

    let (lattice, material) = (tier.lattice.for_shader(origin_cell), job.material.unsmoothed());
    let draw = |quads, light| Draw::Cells { list: index, quads, lattice, coloring, light };
    if let Some((projector, silhouettes)) = &seen.shadows {
        let draw = draw(quads.clone(), Some(projector.uniform(mesh.origin)));
        mesh.batches.push(silhouettes_batch(draw, material));
        mesh.shadows = Some(*silhouettes);
    }
    let material = material.for_texels(!templates.any_translucent && !tier.colors.is_translucent);
    let batch = |quads, bounds| Batch { draw: draw(quads, None), material, bounds };
    if lister.needs_runs() {
        let runs = list.runs.iter().filter(|(_, bounds)| bounds.overlaps(&seen.visible));
        mesh.batches.extend(runs.map(|(quads, bounds)| batch(quads, Some(bounds.moved(-origin)))));
    } else {
        mesh.batches.push(batch(quads, None));
    }
    Ok(())
}

#[inline(never)]
fn mesh_far(
    tier: Tier<'_>,
    job: &Job<'_>,
    seen: &GridView<'_>,
    method: Method,
    mesh: &mut Mesh,
    context: &mut MeshContext<'_>,
) -> Result<()> {
    let LayerState { templates, windows, means, .. } = mesh.state.get_or_default();
    let Some(far) = FarView::new(seen, job.view) else { return Ok(()) };
    mesh.origin = tier.lattice.foot(far.origin) + seen.periods;

    let (plane, scratch) = (&seen.plane, &mut context.shared.get_or_default::<Scratch>().windows);
    let mut writer = WindowWriter::new(plane, scratch, context.art, mesh.id, context.gpu);
    let mut coloring = None;
    let quad = if let Method::Walk { jitters } = method {
        if !tier.colors.is_plain() {
            let Coloring { window, steps } =
                color(tier, &far.cells, far.origin, windows, &mut writer)?;
            // Within a pixel, smooth colours come to the same as flat ones.
            coloring = Some(Coloring { window, steps: steps.filter(|_| !jitters) });
        }
        let mut source = CellSource { plane, templates, art: context.art };
        far.walk(jitters, &mut source, windows, &mut writer)?
    } else {
        far.average(means, windows, &mut writer)?
    };

    let material = job.material.unsmoothed();
    let draw = |light| Draw::Far { quad, coloring, light };
    if let Some((projector, silhouettes)) = &seen.shadows {
        mesh.batches.push(silhouettes_batch(draw(Some(projector.uniform(mesh.origin))), material));
        mesh.shadows = Some(*silhouettes);
    }
    mesh.batches.push(Batch { draw: draw(None), material, bounds: None });
    Ok(())
}

/// Brings the colours of some cells up to date.
fn color(
    tier: Tier<'_>,
    cells: &Area,
    origin: [i64; 2],
    windows: &mut Windows,
    writer: &mut WindowWriter<'_>,
) -> Result<Coloring> {
    let window = windows.cover(&cells.grown(2), origin, &mut ColorTexels, writer)?;
    Ok(Coloring { window, steps: tier.has_smooth_colors.then(|| tier.lattice.steps()) })
}

fn silhouettes_batch(draw: Draw, material: Material) -> Batch {
    let material = Material { tint: [material.tint[3]; 4], ..material.for_silhouettes() };
    Batch { draw, material, bounds: None }
}

/// Finds the quads for one view.
struct Lister<'a> {
    tier: Tier<'a>,
    job: &'a Job<'a>,
    seen: &'a GridView<'a>,
    needed: Area,
    pile: u64,
    is_lowest: bool,
}

impl Lister<'_> {
    fn needs_runs(&self) -> bool {
        let plane = &self.seen.plane;
        self.job.material.reads_backdrop() && (!plane.is_orthogonal() || plane.is_untidy())
    }

    /// Returns the index of a list that is up to date, and tells lower grids what this one hides.
    fn list(
        &self,
        buffers: &mut Buffers,
        scratch: &mut ListScratch,
        writer: &mut CellWriter<'_>,
    ) -> Result<usize> {
        let (&Self { tier, job, needed, .. }, plane) = (self, &self.seen.plane);
        let clock = writer.source.art.clock;
        let settings = ListSettings {
            folds: plane.folds,
            backwards: plane.backwards,
            blank: tier.cells.blank_key(),
            needs_runs: self.needs_runs(),
            by_depth: job.link.is_some(),
        };
        buffers.follow_edits(settings, writer)?;

        let occlusion = &mut scratch.occlusion;
        occlusion.begin(self.pile);
        let is_alone = job.link.is_some()
            || job.material.sampler.filter == Filter::Smooth
            || (self.is_lowest && occlusion.is_empty());
        let stack = (plane.is_orthogonal() && !plane.repeats() && !is_alone)
            .then(|| occlusion.stack_of(job.view, &tier.lattice));
        let occluders = stack.map_or(0, |stack| occlusion.fingerprint(stack));
        let index =
            buffers.lists.pick(&Demand { needed, in_view: self.seen.in_view, occluders }, clock);
        if !buffers.lists.lists[index].is_valid {
            buffers.build_list(index, stack, scratch, writer)?;
        } else if buffers.lists.lists[index].generation != writer.source.art.textures.generation() {
            buffers.load_list(index, writer);
        }
        if let Some(stack) = stack
            && writer.source.templates.any_solid
            && job.material.may_hide()
            && !tier.colors.is_translucent
            && !self.is_lowest
        {
            let stamp = [tier.identity.number(), buffers.uncoverings];
            scratch.occlusion.add(stack, stamp, buffers.solids(index, clock.now));
        }
        Ok(index)
    }

    /// Those of a list that are in view. If the grid is interleaved, it gives their strata too.
    fn quads(&self, list: &IndexList, strata: &mut Vec<Stratum>) -> Range<u32> {
        let GridView { plane, periods, visible, reach, .. } = self.seen;
        let Some(link) = self.job.link else { return list.quads(plane, self.needed.range(1)) };
        let (feet, to_depth) =
            (reach.positions_touching(visible), periods.y + depth::from_foot(plane.lattice, link));
        let shown = list.strata_between(feet.min.y, feet.max.y);
        if link.is_interleaved {
            strata.extend(
                shown.iter().map(|it| Stratum { depth: it.depth + to_depth, ..it.clone() }),
            );
        }
        shown
            .first()
            .zip(shown.last())
            .map_or(0..0, |(first, last)| first.quads.start..last.quads.end)
    }
}

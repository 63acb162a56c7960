//! Meshes a grid for one view: picks its quads, and brings what they read up to date.

use std::ops::Range;

use super::cell_texture::{CellTextureScratch, CellTextureWriter, CellTextures};
use super::data::colors::ColorTexels;
use super::data::tier::Tier;
use super::depth;
use super::far::means::TileMeanColors;
use super::far::quad::FarView;
use super::method::{Circumstances, Method};
use super::near::buffers::{Buffers, ListScratch, ListSettings};
use super::near::chunk_cache::{CellWriter, WriterScratch};
use super::near::index_list::IndexList;
use super::near::list_cache::Demand;
use super::near::slot::CellSource;
use super::templates::GridTemplates;
use super::view::GridView;
use crate::base::{Area, Result};
use crate::gpu::{Batch, Coloring, DepthRun, Draw, Filter, LayerDraws, Material};
use crate::layer::occlusion::HiddenCells;
use crate::layer::{DrawInput, EmitContext};

/// What a renderer remembers of one grid.
#[derive(Default)]
struct LayerState {
    templates: GridTemplates,
    buffers: Buffers,
    cell_textures: CellTextures,
    means: TileMeanColors,
}

/// What all grids share.
#[derive(Default)]
struct Scratch {
    writer: WriterScratch,
    lists: ListScratch,
    cell_textures: CellTextureScratch,
}

pub(super) fn emit(
    tier: Tier<'_>,
    input: &DrawInput<'_>,
    draws: &mut LayerDraws,
    context: &mut EmitContext<'_>,
) -> Result<()> {
    if tier.cells.is_empty() && draws.state.is_empty() {
        return Ok(());
    }
    let grid_view = GridView::new(tier, input.view, input.link);
    let LayerState { templates, buffers, cell_textures, .. } = draws.state.get_or_default();
    cell_textures.free_unused(context.assets.clock, draws.id, context.gpu);
    if tier.cells.is_empty() {
        return Ok(());
    }
    if templates.trim() != input.material.trim() {
        *templates = GridTemplates::with_trim(input.material.trim());
        buffers.forget_chunks();
        cell_textures.forget();
    }
    templates.update(&tier.cells.palette, context.assets);
    let circumstances = Circumstances {
        is_linked: input.link.is_some(),
        link: input.link,
        blending: input.material.blending,
        may_use_canvas: false,
    };
    match Method::choose(tier, input.view, circumstances, context.assets.limits.largest_texture) {
        Method::Quads => emit_near(tier, input, &grid_view, draws, context),
        method => emit_far(tier, input, &grid_view, method, draws, context),
    }
}

fn emit_near(
    tier: Tier<'_>,
    input: &DrawInput<'_>,
    grid_view: &GridView<'_>,
    draws: &mut LayerDraws,
    context: &mut EmitContext<'_>,
) -> Result<()> {
    let LayerState { templates, buffers, cell_textures, .. } = draws.state.get_or_default();
    let Some((needed, origin_cell)) = grid_view.needed() else { return Ok(()) };
    let origin = tier.lattice.foot(origin_cell);
    draws.origin = origin + grid_view.periods;

    let scratch = context.scratch.get_or_default::<Scratch>();
    let mut coloring = None;
    if !tier.colors.is_plain() {
        let (plane, scratch) = (&grid_view.plane, &mut scratch.cell_textures);
        let mut writer =
            CellTextureWriter::new(plane, scratch, context.assets, draws.id, context.gpu);
        coloring =
            Some(color(tier, &plane.cells_over(&needed), origin_cell, cell_textures, &mut writer)?);
    }

    let source = CellSource { plane: &grid_view.plane, templates, assets: context.assets };
    let mut writer =
        CellWriter { source, scratch: &mut scratch.writer, draws: draws.id, gpu: context.gpu };
    let lister = Lister { tier, input, grid_view, needed, is_lowest: context.is_lowest };
    let index =
        lister.list(buffers, &mut scratch.lists, &mut context.occlusion.cells, &mut writer)?;
    let list = &buffers.lists.lists[index];
    let quads = lister.quads(list, &mut draws.depth_runs);
    if quads.is_empty() {
        return Ok(());
    }

    let (lattice, material) = (tier.lattice.for_shader(origin_cell), input.material.unsmoothed());
    let draw = |quads, light| Draw::Cells { list: index, quads, lattice, coloring, light };
    if let Some((projector, silhouettes)) = &grid_view.shadows {
        let draw = draw(quads.clone(), Some(projector.uniform(draws.origin)));
        draws.batches.push(silhouettes_batch(draw, material));
        draws.shadows = Some(*silhouettes);
    }
    let material = material.for_texels(!templates.any_translucent && !tier.colors.is_translucent);
    let batch = |quads, bounds| Batch { draw: draw(quads, None), material, bounds };
    if lister.needs_runs() {
        let runs = list.runs.iter().filter(|(_, bounds)| bounds.overlaps(&grid_view.visible));
        draws.batches.extend(runs.map(|(quads, bounds)| batch(quads, Some(bounds.moved(-origin)))));
    } else {
        draws.batches.push(batch(quads, None));
    }
    Ok(())
}

#[inline(never)]
fn emit_far(
    tier: Tier<'_>,
    input: &DrawInput<'_>,
    grid_view: &GridView<'_>,
    method: Method,
    draws: &mut LayerDraws,
    context: &mut EmitContext<'_>,
) -> Result<()> {
    let LayerState { templates, cell_textures, means, .. } = draws.state.get_or_default();
    let Some(far) = FarView::new(grid_view, input.view) else { return Ok(()) };
    draws.origin = tier.lattice.foot(far.origin) + grid_view.periods;

    let (plane, scratch) =
        (&grid_view.plane, &mut context.scratch.get_or_default::<Scratch>().cell_textures);
    let mut writer = CellTextureWriter::new(plane, scratch, context.assets, draws.id, context.gpu);
    let mut coloring = None;
    let quad = if let Method::TileLookup { jitters } = method {
        if !tier.colors.is_plain() {
            let Coloring { window, steps } =
                color(tier, &far.cells, far.origin, cell_textures, &mut writer)?;
            // Within a pixel, smooth colours come to the same as flat ones.
            coloring = Some(Coloring { window, steps: steps.filter(|_| !jitters) });
        }
        let mut source = CellSource { plane, templates, assets: context.assets };
        far.walk(jitters, &mut source, cell_textures, &mut writer)?
    } else {
        far.average(means, cell_textures, &mut writer)?
    };

    let material = input.material.unsmoothed();
    let draw = |light| Draw::Far { quad, coloring, light };
    if let Some((projector, silhouettes)) = &grid_view.shadows {
        draws
            .batches
            .push(silhouettes_batch(draw(Some(projector.uniform(draws.origin))), material));
        draws.shadows = Some(*silhouettes);
    }
    draws.batches.push(Batch { draw: draw(None), material, bounds: None });
    Ok(())
}

/// Brings the colours of some cells up to date.
fn color(
    tier: Tier<'_>,
    cells: &Area,
    origin: [i64; 2],
    cell_textures: &mut CellTextures,
    writer: &mut CellTextureWriter<'_>,
) -> Result<Coloring> {
    let window = cell_textures.cover(&cells.grown(2), origin, &mut ColorTexels, writer)?;
    Ok(Coloring { window, steps: tier.has_smooth_colors.then(|| tier.lattice.steps()) })
}

fn silhouettes_batch(draw: Draw, material: Material) -> Batch {
    let material = Material { tint: [material.tint[3]; 4], ..material.for_silhouettes() };
    Batch { draw, material, bounds: None }
}

/// Finds the quads for one view.
struct Lister<'a> {
    tier: Tier<'a>,
    input: &'a DrawInput<'a>,
    grid_view: &'a GridView<'a>,
    needed: Area,
    is_lowest: bool,
}

impl Lister<'_> {
    fn needs_runs(&self) -> bool {
        let plane = &self.grid_view.plane;
        self.input.material.reads_backdrop() && (!plane.is_orthogonal() || plane.has_overhangs())
    }

    /// Returns the index of a list that is up to date, and tells lower grids what this one hides.
    fn list(
        &self,
        buffers: &mut Buffers,
        scratch: &mut ListScratch,
        occlusion: &mut HiddenCells,
        writer: &mut CellWriter<'_>,
    ) -> Result<usize> {
        let (&Self { tier, input, needed, .. }, plane) = (self, &self.grid_view.plane);
        let clock = writer.source.assets.clock;
        let settings = ListSettings {
            repeat_ranges: plane.repeat_ranges,
            backwards: plane.backwards,
            blank: tier.cells.blank_key(),
            needs_runs: self.needs_runs(),
            by_depth: input.link.is_some(),
        };
        buffers.follow_edits(settings, writer)?;

        let is_alone = input.link.is_some()
            || input.material.sampler.filter == Filter::Smooth
            || (self.is_lowest && occlusion.is_empty());
        let stack = (plane.is_orthogonal() && !plane.repeats() && !is_alone)
            .then(|| occlusion.stack_of(input.view, tier.lattice.cell_size.into()));
        let occluders = stack.map_or(0, |stack| occlusion.fingerprint(stack));
        let index = buffers
            .lists
            .pick(&Demand { needed, in_view: self.grid_view.in_view, occluders }, clock);
        if !buffers.lists.lists[index].is_valid {
            buffers.build_list(
                index,
                stack.map(|stack| (&mut *occlusion, stack)),
                scratch,
                writer,
            )?;
        } else if buffers.lists.lists[index].generation
            != writer.source.assets.textures.generation()
        {
            buffers.load_list(index, writer);
        }
        if let Some(stack) = stack
            && writer.source.templates.any_solid
            && input.material.may_hide()
            && !tier.colors.is_translucent
            && !self.is_lowest
        {
            let stamp = [tier.identity.number(), buffers.uncoverings];
            occlusion.add(stack, stamp, buffers.solids(index, clock.now));
        }
        Ok(index)
    }

    /// Those of a list that are in view. If the grid is interleaved, it gives their strata too.
    fn quads(&self, list: &IndexList, depth_runs: &mut Vec<DepthRun>) -> Range<u32> {
        let GridView { plane, periods, visible, reach, .. } = self.grid_view;
        let Some(link) = self.input.link else { return list.quads(plane, self.needed.range(1)) };
        let (feet, to_depth) =
            (reach.positions_touching(visible), periods.y + depth::from_foot(plane.lattice, link));
        let shown = list.depth_runs_between(feet.min.y, feet.max.y);
        if link.is_interleaved {
            depth_runs.extend(
                shown.iter().map(|it| DepthRun { depth: it.depth + to_depth, ..it.clone() }),
            );
        }
        shown
            .first()
            .zip(shown.last())
            .map_or(0..0, |(first, last)| first.quads.start..last.quads.end)
    }
}

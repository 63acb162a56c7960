//! Emits a grid's draw calls for one view, and updates the buffers and textures that they read.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::cell_texture::ColorTexels;
use super::cell_texture::{CellTextureScratch, CellTextureWriter, CellTextures, CoveredCells};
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
use super::pipeline::{
    CellFront, FLAT_COLORS, MIP_COLORS, NEAR, NearUniforms, SMOOTH_COLORS, Steps, TILE_LOOKUP,
    TRANSLUCENT,
};
use super::templates::GridTemplates;
use super::view::GridView;
use crate::art::MapKind;
use crate::base::{Area, Result, math};
use crate::gpu::{
    Blending, DepthRun, DrawCall, Filter, Geometry, LayerDraws, Material, Sampler, TextureSource,
};
use crate::layer::occlusion::HiddenCells;
use crate::layer::shadows::ShadowLight;
use crate::layer::{DrawInput, EmitContext};

/// A renderer's state for one tier of a grid.
#[derive(Default)]
struct LayerState {
    templates: GridTemplates,
    buffers: Buffers,
    cell_textures: CellTextures,
    means: TileMeanColors,
}

/// Scratch memory that all grids share.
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
    cell_textures.free_unused(context.assets.clock, &mut draws.textures, context.gpu);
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
    let mut colors = None;
    if !tier.colors.is_plain() {
        let plane = &grid_view.plane;
        let mut writer = CellTextureWriter::new(
            plane,
            &mut scratch.cell_textures,
            context.assets,
            &mut draws.textures,
            context.gpu,
        );
        let cells = plane.cells_over(&needed).grown(2);
        colors = Some(cell_textures.cover(&cells, origin_cell, &mut ColorTexels, &mut writer)?);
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

    let is_blended = colors.is_some() && tier.has_smooth_colors;
    let is_lit_at_feet = input.is_lit_at_feet(&tier.settings, false);
    let uniforms = NearUniforms {
        front: if is_lit_at_feet { CellFront::of(&tier.lattice) } else { CellFront::default() },
        first_cell: origin_cell.map(|at| f32::from(at as u16)),
        basis: math::columns(tier.lattice.basis),
        zigzag: math::columns(tier.lattice.zigzag),
        color_window: colors.map(|colors| colors.window).unwrap_or_default(),
        steps: if is_blended { tier.lattice.steps().into() } else { Steps::default() },
        shadow_light: shadow_light(grid_view, draws.origin),
        edge_pixels: edge_pixels(input),
    };
    let geometry = Geometry::Indexed { list: index };
    let call_with = |uniforms: &NearUniforms| {
        let mut call =
            DrawCall::new(&NEAR, uniforms, geometry, quads.clone(), input.material.unsmoothed());
        add_colors(&mut call, colors, is_blended);
        call
    };
    let mut call = call_with(&uniforms);
    call.features =
        call.features | TRANSLUCENT.when(uniforms.edge_pixels > 0.0 && templates.any_translucent);
    if let Some((_, casters)) = grid_view.shadows {
        // The shadow mask keeps the greater of two alphas, so soft edges would leave a seam in it.
        draws
            .calls
            .push(silhouettes_of(&call_with(&NearUniforms { edge_pixels: 0.0, ..uniforms })));
        draws.shadows = Some(casters);
    }
    call.material =
        call.material.for_texels(!templates.any_translucent && !tier.colors.is_translucent);
    if lister.needs_runs() {
        let runs = list.runs.iter().filter(|(_, bounds)| bounds.overlaps(&grid_view.visible));
        draws.calls.extend(runs.map(|(quads, bounds)| call.part(quads, bounds.moved(-origin))));
    } else {
        draws.calls.push(call);
    }
    if !templates.any_maps.is_empty() {
        let maps = buffers.maps_within(index, &grid_view.plane.cells_over(&needed));
        draws.use_maps(maps);
    }
    if is_lit_at_feet {
        let plane = &grid_view.plane;
        let reach = plane.at_any_lift(&plane.level_reach().union(&tier.lattice.outline));
        draws.light_at_feet(
            grid_view.reach.union(&tier.lattice.outline).size().y.min(reach.size().y),
        );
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

    let plane = &grid_view.plane;
    let scratch = &mut context.scratch.get_or_default::<Scratch>().cell_textures;
    let mut writer =
        CellTextureWriter::new(plane, scratch, context.assets, &mut draws.textures, context.gpu);
    let mut material = input.material.unsmoothed();
    let Method::TileLookup { jitters } = method else {
        let (texture, uniforms) = far.average(means, cell_textures, &mut writer)?;
        let filter =
            if input.view.filter == Filter::Painted { Filter::Painted } else { Filter::Linear };
        material.sampler =
            Sampler { filter, has_mips: uniforms.mip_level > 0.0, ..Sampler::LINEAR };
        let call = DrawCall::new(&MIP_COLORS, &uniforms, Geometry::UnitSquares, 0..1, material);
        draws.calls.push(DrawCall { image: Some(TextureSource::Texture(texture)), ..call });
        return Ok(());
    };

    let mut colors = None;
    if !tier.colors.is_plain() {
        colors = Some(cell_textures.cover(
            &far.cells.grown(2),
            far.origin,
            &mut ColorTexels,
            &mut writer,
        )?);
    }
    let mut source = CellSource { plane, templates, assets: context.assets };
    let (texture, mut uniforms) = far.look_up(jitters, &mut source, cell_textures, &mut writer)?;
    uniforms.color_window = colors.map(|colors| colors.window).unwrap_or_default();
    uniforms.shadow_light = shadow_light(grid_view, draws.origin);
    let mut call = DrawCall::new(&TILE_LOOKUP, &uniforms, Geometry::UnitSquares, 0..1, material);
    call.layer_data = Some(texture);
    // When cells are smaller than a pixel, smooth colours look like flat ones.
    add_colors(&mut call, colors, tier.has_smooth_colors && !jitters);
    if let Some((_, casters)) = grid_view.shadows {
        draws.calls.push(silhouettes_of(&call));
        draws.shadows = Some(casters);
    }
    draws.calls.push(call);
    if templates.any_maps.has(MapKind::Emission) {
        draws.use_emission_maps();
    }
    Ok(())
}

/// The width, in screen pixels, over which the edges of `Painted` tiles fade. It is 0 for any
/// blending but `Over`, which alone can join two soft edges without a seam.
#[inline]
fn edge_pixels(DrawInput { view, material, .. }: &DrawInput<'_>) -> f32 {
    if material.sampler.filter != Filter::Painted || material.blending != Blending::Over {
        return 0.0;
    }
    // An opaque edge fades over only the outer half of this width. An axis-aligned grid can have no
    // more and still be crisp on whole pixels, but a slanted edge needs a full pixel.
    let slant = (view.turn.m11 * view.turn.m21).abs();
    1.0 + (50.0 * slant).min(1.0) as f32
}

#[inline]
fn add_colors(call: &mut DrawCall, colors: Option<CoveredCells>, is_blended: bool) {
    if let Some(colors) = colors {
        call.lookup = Some(TextureSource::Texture(colors.texture));
        call.features = if is_blended { SMOOTH_COLORS } else { FLAT_COLORS };
    }
}

#[inline]
fn shadow_light(grid_view: &GridView<'_>, origin: DVec2) -> ShadowLight {
    grid_view.shadows.as_ref().map(|(projector, _)| projector.uniform(origin)).unwrap_or_default()
}

/// Makes the call that draws a grid into the shadow mask. A translucent grid casts lighter shadows.
fn silhouettes_of(call: &DrawCall) -> DrawCall {
    let material = Material { tint: [call.material.tint[3]; 4], ..call.material.for_silhouettes() };
    DrawCall { material, ..*call }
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

    /// Returns the index of an up-to-date index list, and tells lower grids which cells this grid
    /// hides.
    fn list(
        &self,
        buffers: &mut Buffers,
        scratch: &mut ListScratch,
        occlusion: &mut HiddenCells,
        writer: &mut CellWriter<'_>,
    ) -> Result<usize> {
        let &Self { tier, input, needed, .. } = self;
        let plane = &self.grid_view.plane;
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
            || input.material.sampler.filter.has_soft_edges()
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

    /// Returns the list's quads that are in view. If the grid is interleaved with other layers,
    /// this also adds the quads' depth runs to `depth_runs`.
    fn quads(&self, list: &IndexList, depth_runs: &mut Vec<DepthRun>) -> Range<u32> {
        let GridView { plane, periods, visible, reach, .. } = self.grid_view;
        let Some(link) = self.input.link else { return list.quads(plane, self.needed.range(1)) };
        let feet = reach.positions_touching(visible);
        let to_depth = periods.y + depth::from_foot(plane.lattice, link);
        let shown = list.depth_runs_between(feet.min.y, feet.max.y);
        if link.is_interleaved {
            depth_runs.extend(
                shown.iter().map(|run| DepthRun { depth: run.depth + to_depth, ..run.clone() }),
            );
        }
        shown
            .first()
            .zip(shown.last())
            .map_or(0..0, |(first, last)| first.quads.start..last.quads.end)
    }
}

//! Turns a shapes layer's items into draw calls for one view.

use nalgebra_glm::DVec2;

use super::emitter::{Emitter, Tools};
use super::locator::Locator;
use super::painter::{Painter, screen_pixel};
use super::pipeline::{SDF_QUADS, SHAPES, ShapeUniforms};
use super::placed_label::TextView;
use super::quad::{Needs, ShapeQuad};
use super::quad_table::QuadSpan;
use super::retained::{Conditions, LayerState};
use super::{Item, ShapesLayer};
use crate::base::math::Affine;
use crate::base::{Rect, Result, found_or_all};
use crate::gpu::{Blending, DepthRun, DrawCall, Filter, Geometry, LayerDraws, Runs};
use crate::layer::periods::Periods;
use crate::layer::{DrawInput, EmitContext};

/// A repeating layer stops drawing once it has this many copies of items, or this many quads.
const MAX_REPEATED: usize = 1 << 18;
/// A repeating layer also stops once it has tessellated this many quads, in view or not.
const MAX_PIECES_TRIED: usize = 1 << 21;

/// Working memory that all shapes layers share.
#[derive(Default)]
struct Scratch {
    /// The transient quads, which last only for this draw.
    quads: Vec<ShapeQuad>,
    spans: Vec<QuadSpan>,
    bounds: Vec<Rect>,
    runs: Runs,
    /// The index and position of each item or copy that is in view.
    shown: Vec<(usize, DVec2)>,
    /// The indices of the items that are near the view.
    found: Vec<u32>,
    tools: Tools,
}

pub(super) fn emit(
    layer: &ShapesLayer,
    &DrawInput { view, material, link, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    EmitContext { assets, scratch, gpu, .. }: &mut EmitContext<'_>,
) -> Result<()> {
    let items = &layer.store.items;
    if items.is_empty() {
        return Ok(());
    }
    let Scratch { quads, spans, bounds, runs, shown, found, tools } = scratch.get_or_default();
    let state = draws.state.get_or_default::<LayerState>();
    state.free_unused(assets.clock, &mut draws.textures, *gpu);
    let is_square = view.turn.m11 * view.turn.m21 == 0.0;
    let is_faded = material.tint[3] < 1.0;
    let is_zooming = state.zooms.update(view.scale, assets.clock);
    let conditions = Conditions {
        scale: view.scale,
        snap_density: view.snap_density(),
        filter: material.sampler.filter,
        blending: material.blending,
        is_faded,
        is_square,
        is_zooming,
        atlas_packing: assets.textures.packing(),
        glyph_sweeps: assets.glyphs.sweeps,
    };
    let kept = state.retained(conditions, items.len(), assets.clock);
    quads.clear();
    spans.clear();
    bounds.clear();

    let pivot = view.center_from_pivot();
    let pixel = screen_pixel(view);
    let margin = view.scale.map(|scale| (2.0 + view.snap_unit().unwrap_or(0.0)) / scale.abs());
    let visible = view.visible_rect().grown(margin);
    let to_pixels = Affine::scaling(view.scale).moved(pivot);
    let painter = Painter {
        assets,
        quads,
        bounds: material.reads_backdrop().then_some(bounds),
        visible: visible.moved(-view.center).through(&to_pixels),
        filter: material.sampler.filter,
        trim: material.trim().untrimmed(),
        is_faded,
        paints_over: material.blending == Blending::Over,
        covers: material.blending != Blending::Add,
        opacity: 1.0,
        gradient: None,
        needs: Needs::default(),
        pieces_tried: 0,
        has_emission_map: false,
    };
    let is_even = is_square && view.scale.x == view.scale.y && view.scale.x > 0.0;
    let locator = Locator::new(view, is_square && material.sampler.filter == Filter::Nearest);
    let mut emitter = Emitter {
        locator,
        pixel,
        text_view: TextView {
            is_even,
            is_zooming,
            snap_density: locator.snap_density.or(locator.snaps.then_some(view.scale)),
        },
        painter,
        tools,
        table: &mut kept.table,
        paths: &mut kept.paths,
        cached: &mut kept.cached,
        spans,
        spanned: 0,
    };

    let periods = Periods::of(&layer.settings.repeat);
    let found = layer.near(&visible, pixel, found);
    if periods == Periods::NONE && link.is_none() {
        match found {
            Some(found) => emitter.paint_items(
                items,
                found.iter().map(|&index| index as usize),
                &visible,
                &mut kept.labels,
            ),
            None => emitter.paint_items(items, 0..items.len(), &visible, &mut kept.labels),
        }
    } else {
        shown.clear();
        for index in found_or_all(found, items.len()) {
            let shown_item = items[index].as_ref().filter(|item| item.placement().is_shown());
            let Some(item) = shown_item else { continue };
            let most = MAX_REPEATED.saturating_sub(shown.len()) + 1;
            let near = item.reach(pixel).positions_touching(&visible);
            periods.for_each_copy(item.placement().position, &near, most, |copy| {
                shown.push((index, copy))
            });
        }
        let depth = |&(index, at): &(usize, DVec2)| {
            at.y + items[index].as_ref().map_or(0.0, |item| item.placement().z)
        };
        if link.is_some() {
            shown.sort_unstable_by(|a, b| {
                depth(a).total_cmp(&depth(b)).then(a.0.cmp(&b.0)).then(a.1.x.total_cmp(&b.1.x))
            });
        }
        let mut kept_quads = 0;
        for copy @ &(index, position) in shown.iter() {
            let (first, Some(item)) = (emitter.quad_count(), &items[index]) else { continue };
            let Painter { quads, pieces_tried, .. } = &emitter.painter;
            if periods != Periods::NONE
                && (quads.len() + kept_quads > MAX_REPEATED || *pieces_tried > MAX_PIECES_TRIED)
            {
                break;
            }
            let cached = &mut kept.labels[index];
            match item {
                Item::Label(label) if cached.is_of(label, emitter.painter.assets.time) => {
                    kept_quads += cached.slot.count as usize;
                    emitter.paint_retained(cached, locator.shift_to(position));
                }
                _ => emitter.paint_afresh(index, item, position, cached),
            }
            let painted = first as u32..emitter.quad_count() as u32;
            if link.is_some() && !painted.is_empty() {
                draws.depth_runs.push(DepthRun { depth: depth(copy), quads: painted });
                if link.is_some_and(|link| link.wants_bounds) {
                    draws.run_bounds.push(view.pixels_touched(&item.reach(pixel), position));
                }
            }
        }
    }

    let count = emitter.quad_count() as u32;
    if count == 0 {
        return Ok(());
    }
    emitter.span_quads();
    let Painter { needs, has_emission_map, .. } = emitter.painter;
    let first_transient = assets.draw_data.add(bytemuck::cast_slice(quads));
    let layer_data = kept.table.upload(&mut assets.upload_to(&mut draws.textures, *gpu))?;
    gpu.stream_instances(draws.id, bytemuck::cast_slice(spans))?;
    draws.origin = view.center;
    let mut material = *material;
    material.sampler.filter = match material.sampler.filter {
        // The `Painted` filter has specialised programs, so it is never swapped for another.
        Filter::Painted => Filter::Painted,
        _ if !needs.contains(Needs::FILTERING) => Filter::Nearest,
        // Rotated or scaled text needs a linear sampler, whatever the layer's filter.
        Filter::Nearest => Filter::Linear,
        filter => filter,
    };
    let geometry = Geometry::Instanced {
        quads_each: QuadSpan::LENGTH,
        words_each: SHAPES.vertex_layout.words_each,
    };
    let call = DrawCall {
        features: SDF_QUADS.when(needs.contains(Needs::SDF_QUADS)),
        layer_data,
        ..DrawCall::new(&SHAPES, &ShapeUniforms { first_transient }, geometry, 0..count, material)
    };
    if material.reads_backdrop() {
        runs.clear();
        for bounds in bounds.iter() {
            runs.push(bounds.through(&to_pixels.inverse()));
        }
        draws.calls.extend(runs.iter().map(|(quads, bounds)| call.part(quads, bounds)));
    } else {
        draws.calls.push(call);
    }
    if has_emission_map {
        draws.use_emission_maps();
    }
    Ok(())
}

//! Emits a layer's items for one view.

use nalgebra_glm::DVec2;

use super::cached_glyphs::{CachedGlyphs, RetainedText};
use super::cached_paths::{CachedPath, MAX_REACH, PathKey};
use super::lettering::Letterer;
use super::painter::{Painter, screen_pixel};
use super::pipeline::{SDF_QUADS, SHAPES, ShapeUniforms};
use super::quad::ShapeQuad;
use super::quad_table::{QuadSpan, QuadTable};
use super::tessellation::Tessellator;
use super::{Item, Shape, ShapesLayer};
use crate::base::math::{self, Affine};
use crate::base::{Placement, Rect, Result, found_or_all};
use crate::gpu::{Blending, DepthRun, DrawCall, Filter, Geometry, LayerDraws, Runs};
use crate::layer::periods::Periods;
use crate::layer::texel_snap::TexelSnap;
use crate::layer::{DrawInput, EmitContext};

/// A layer that repeats stops once it has so many copies, or so many quads.
const MAX_REPEATED: usize = 1 << 18;
/// Or once it has cut its shapes into so many pieces, most of which may be out of view.
const MAX_PIECES_TRIED: usize = 1 << 21;
/// With this added, a position rounds as a character's does, and is never a tie.
const BIAS: f64 = TexelSnap::TIE + 1e-9;

/// What all layers of shapes share.
#[derive(Default)]
struct Scratch {
    /// Those that last only this draw.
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

#[derive(Default)]
struct Tools {
    letterer: Letterer,
    tessellator: Tessellator,
}

/// Takes positions to physical pixels.
#[derive(Clone, Copy)]
struct Locator {
    center: DVec2,
    scale: DVec2,
    pivot: DVec2,
    snap_density: Option<DVec2>,
}

struct Emitter<'a> {
    locator: Locator,
    pixel: f64,
    /// Whether the layer's axes are the screen's, or those turned by quarters.
    is_square: bool,
    /// Whether a label that is not rotated may be blitted.
    is_even: bool,
    painter: Painter<'a>,
    tools: &'a mut Tools,
    table: &'a mut QuadTable,
    paths: &'a mut Vec<CachedPath>,
    /// The indices of the labels and paths of which something is kept.
    cached: &'a mut Vec<u32>,
    spans: &'a mut Vec<QuadSpan>,
    /// How many of the painter's quads have their spans.
    spanned: u32,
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
    let kept = draws.state.get_or_default::<RetainedText>();
    let is_square = view.turn.m11 * view.turn.m21 == 0.0;
    let is_faded = material.tint[3] < 1.0;
    let conditions = (
        view.scale,
        material.sampler.filter,
        material.blending,
        [is_faded, is_square],
        [assets.textures.packing(), assets.glyphs.sweeps],
    );
    kept.update(conditions, items.len());
    quads.clear();
    spans.clear();
    bounds.clear();

    let (pivot, pixel) = (view.center_from_pivot(), screen_pixel(view));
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
        has_sdf_quads: false,
        pieces_tried: 0,
        is_filtered: false,
        has_emission_map: false,
    };
    let is_even = is_square && view.scale.x == view.scale.y && view.scale.x > 0.0;
    let locator = Locator {
        center: view.center,
        scale: view.scale,
        pivot,
        snap_density: view.snap_density(),
    };
    let mut emitter = Emitter {
        locator,
        pixel,
        is_square,
        is_even,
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
            Some(found) => emitter.paint_some(items, found, &visible, &mut kept.labels),
            None => emitter.paint_all(items, &visible, &mut kept.labels),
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
            at.y + items[index].as_ref().map_or(0.0, |it| it.placement().z)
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
                Item::Label(label) if cached.are_of(label) => {
                    kept_quads += cached.slot.count as usize;
                    emitter.paint_retained(cached, locator.to_pixels(position));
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
    let Painter { has_sdf_quads, is_filtered, has_emission_map, .. } = emitter.painter;
    let first_transient = assets.draw_data.add(bytemuck::cast_slice(quads));
    let layer_data = kept.table.upload(&mut assets.upload_to(&mut draws.textures, *gpu))?;
    gpu.stream_instances(draws.id, bytemuck::cast_slice(spans))?;
    draws.origin = view.center;
    let mut material = *material;
    material.sampler.filter = match material.sampler.filter {
        // Its programs are all specialised for it.
        Filter::Painted => Filter::Painted,
        _ if !is_filtered => Filter::Nearest,
        // Text that is turned or scaled is filtered in any layer.
        Filter::Nearest => Filter::Linear,
        filter => filter,
    };
    let geometry = Geometry::Instanced {
        quads_each: QuadSpan::LENGTH,
        words_each: SHAPES.vertex_layout.words_each,
    };
    let call = DrawCall {
        features: SDF_QUADS.when(has_sdf_quads),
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

impl Emitter<'_> {
    #[inline(never)]
    fn paint_all(&mut self, items: &[Option<Item>], visible: &Rect, kept: &mut [CachedGlyphs]) {
        let locator = self.locator;
        for (index, (item, cached)) in items.iter().zip(kept).enumerate() {
            self.paint_one(index, item.as_ref(), locator, visible, cached);
        }
    }

    #[inline(never)]
    fn paint_some(
        &mut self,
        items: &[Option<Item>],
        indices: &[u32],
        visible: &Rect,
        kept: &mut [CachedGlyphs],
    ) {
        let locator = self.locator;
        for index in indices.iter().map(|&index| index as usize) {
            self.paint_one(index, items[index].as_ref(), locator, visible, &mut kept[index]);
        }
    }

    /// `locator` is a copy of its own, which a loop can hold in registers.
    #[inline(always)]
    fn paint_one(
        &mut self,
        index: usize,
        item: Option<&Item>,
        locator: Locator,
        visible: &Rect,
        cached: &mut CachedGlyphs,
    ) {
        match item {
            Some(Item::Label(label)) if cached.are_of(label) => {
                let Placement { position, visible: is_visible, .. } = label.placement;
                if is_visible && cached.reach.positions_touching(visible).contains(position) {
                    self.paint_retained(cached, locator.to_pixels(position));
                }
            }
            _ => self.paint_if_seen(index, item, visible, cached),
        }
    }

    #[inline(never)]
    fn paint_if_seen(
        &mut self,
        index: usize,
        item: Option<&Item>,
        visible: &Rect,
        cached: &mut CachedGlyphs,
    ) {
        if let Some(item) = item
            && item.placement().is_shown()
            && item
                .reach(self.pixel)
                .positions_touching(visible)
                .contains(item.placement().position)
        {
            self.paint_afresh(index, item, item.placement().position, cached);
        }
    }

    /// `at` is in pixels.
    #[inline(always)]
    fn paint_retained(&mut self, cached: &CachedGlyphs, at: DVec2) {
        let shift = ShapeQuad::shift(at.map(|at| math::nearest(at + BIAS)).into());
        if self.painter.quads.len() as u32 > self.spanned {
            self.span_quads();
        }
        QuadSpan::add_retained(&cached.slot, shift, self.spans);
    }

    #[cold]
    fn span_quads(&mut self) {
        let end = self.painter.quads.len() as u32;
        QuadSpan::add_transient(std::mem::replace(&mut self.spanned, end)..end, 0, self.spans);
    }

    /// With those that pad a span.
    fn quad_count(&self) -> usize {
        self.spans.len() * QuadSpan::LENGTH as usize + self.painter.quads.len()
            - self.spanned as usize
    }

    #[inline(never)]
    fn paint_afresh(
        &mut self,
        index: usize,
        item: &Item,
        position: DVec2,
        cached: &mut CachedGlyphs,
    ) {
        let exact = self.locator.to_pixels(position);
        let whole = [exact.x, exact.y].map(|at| math::floor(at + (0.5 + BIAS)));
        let (placement, painter) = (item.placement(), &mut self.painter);
        let is_upright = self.is_even && placement.rotation == 0.0;
        // As a character is, so that neither shifts against the other.
        let snaps = (self.is_square && painter.filter == Filter::Nearest)
            || (is_upright && matches!(item, Item::Label(_)));
        let mut to_pixels = Affine::scaling(self.locator.scale).moved(if snaps {
            whole.map(|at| at as f64).into()
        } else {
            exact
        });
        if placement.rotation != 0.0 {
            to_pixels.linear *= math::rotation(placement.rotation);
        }
        painter.opacity = placement.opacity;
        match item {
            Item::Shape(shape) => {
                let about_origin = Affine { shift: DVec2::zeros(), ..to_pixels };
                let reach = || shape.reach(self.pixel).through(&about_origin);
                match PathKey::of(shape, self.pixel, reach)
                    .filter(|_| snaps && painter.bounds.is_none())
                {
                    Some(key) => {
                        self.paint_path(index, shape, key, &about_origin, ShapeQuad::shift(whole))
                    }
                    None => self.tools.tessellator.paint(shape, &to_pixels, self.pixel, painter),
                }
            }
            Item::Panel(panel) => panel.paint(&to_pixels, painter),
            Item::Label(label) => {
                let first = painter.quads.len();
                let is_blitted = self.tools.letterer.paint(label, &to_pixels, is_upright, painter);
                if is_blitted && is_upright && painter.bounds.is_none() {
                    self.cached.extend(cached.is_unused().then_some(index as u32));
                    cached.keep(label, &painter.quads[first..], whole, self.table);
                    painter.quads.truncate(first);
                    self.paint_retained(cached, exact);
                }
            }
        }
    }

    fn paint_path(
        &mut self,
        index: usize,
        shape: &Shape,
        key: PathKey,
        to_pixels: &Affine,
        shift: u32,
    ) {
        self.span_quads();
        self.paths.resize(self.paths.len().max(index + 1), CachedPath::default());
        let (cached, painter) = (&mut self.paths[index], &mut self.painter);
        self.cached.extend(cached.key.is_none().then_some(index as u32));
        let is_unchanged = cached.key.replace(key) == Some(key);
        cached.is_kept &= is_unchanged;
        if !cached.is_kept {
            let (first, first_texel) = (painter.quads.len(), painter.assets.draw_data.end());
            let all = Rect::around(DVec2::zeros(), DVec2::repeat(2.0 * MAX_REACH));
            let visible = std::mem::replace(&mut painter.visible, all);
            self.tools.tessellator.paint(shape, to_pixels, self.pixel, painter);
            painter.visible = visible;
            let data = &painter.assets.draw_data.texels()[first_texel as usize..];
            cached.is_kept = is_unchanged
                && self.table.keep_with_data(
                    &mut cached.slot,
                    &painter.quads[first..],
                    data,
                    first_texel,
                );
            if !cached.is_kept {
                self.spanned = painter.quads.len() as u32;
                return QuadSpan::add_transient(first as u32..self.spanned, shift, self.spans);
            }
            painter.quads.truncate(first);
            painter.assets.draw_data.truncate(first_texel);
        }
        painter.has_sdf_quads = true;
        painter.pieces_tried += cached.slot.count as usize;
        QuadSpan::add_retained(&cached.slot, shift, self.spans);
    }
}

impl Locator {
    #[inline]
    fn to_pixels(self, position: DVec2) -> DVec2 {
        let position = self.snap_density.map_or(position, |it| math::snap_to_grid(position, it));
        (position - self.center).component_mul(&self.scale) + self.pivot
    }
}

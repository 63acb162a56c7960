//! Emits a layer's items for one view.

use nalgebra_glm::DVec2;

use super::cached_paths::{CachedPath, MAX_REACH, PathKey};
use super::lettering::{Letterer, TextView};
use super::painter::{Painter, screen_pixel};
use super::pipeline::{SDF_QUADS, SHAPES, ShapeUniforms};
use super::quad::{Needs, QuadShift, ShapeQuad};
use super::quad_table::{QuadSlot, QuadSpan, QuadTable};
use super::retained::{CachedLabel, Conditions, LabelKey, LayerState};
use super::tessellation::Tessellator;
use super::{Item, Shape, ShapesLayer};
use crate::base::math::{self, Affine};
use crate::base::{Placement, Rect, Result, found_or_all};
use crate::gpu::{Blending, DepthRun, DrawCall, Filter, Geometry, LayerDraws, Runs};
use crate::layer::periods::Periods;
use crate::layer::texel_snap::TexelSnap;
use crate::layer::{DrawInput, EmitContext};
use crate::text::Label;

/// A layer that repeats stops once it has so many copies, or so many quads.
const MAX_REPEATED: usize = 1 << 18;
/// Or once it has cut its shapes into so many pieces, most of which may be out of view.
const MAX_PIECES_TRIED: usize = 1 << 21;
/// A label that reaches further from its position, in physical pixels, is not kept. Its glyphs are culled one by one.
const MAX_LABEL_REACH: f64 = 2048.0;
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
    /// Whether items keep to whole pixels, as characters then do, so that neither shifts against the other.
    snaps: bool,
}

/// Where the quads and the data that an item is about to paint will start.
#[derive(Clone, Copy)]
struct Start {
    quad: usize,
    texel: u32,
}

struct Emitter<'a> {
    locator: Locator,
    pixel: f64,
    text_view: TextView,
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
        needs: Needs::default(),
        pieces_tried: 0,
        has_emission_map: false,
    };
    let is_even = is_square && view.scale.x == view.scale.y && view.scale.x > 0.0;
    let locator = Locator {
        center: view.center,
        scale: view.scale,
        pivot,
        snap_density: view.snap_density(),
        snaps: is_square && material.sampler.filter == Filter::Nearest,
    };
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
        // Its programs are all specialised for it.
        Filter::Painted => Filter::Painted,
        _ if !needs.contains(Needs::FILTERING) => Filter::Nearest,
        // Text that is turned or scaled is filtered in any layer.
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

impl Emitter<'_> {
    /// Paints the items that have these indices, if they are in view.
    #[inline(never)]
    fn paint_items(
        &mut self,
        items: &[Option<Item>],
        mut indices: impl Iterator<Item = usize>,
        visible: &Rect,
        kept: &mut [CachedLabel],
    ) {
        let mut next = indices.next();
        while let Some(index) = next {
            let item = items[index].as_ref();
            if matches!(item, Some(Item::Label(label)) if kept[index].is_of(label, self.painter.assets.time))
            {
                self.span_quads();
                next = self.span_kept_labels(items, index, &mut indices, visible, kept);
            } else {
                self.paint_if_seen(index, item, visible, &mut kept[index]);
                next = indices.next();
            }
        }
    }

    /// Goes through labels whose quads are kept, and returns the index of the first item that is none. Most of a frame of
    /// many labels is this loop, so it holds what it needs in locals.
    #[inline(always)]
    fn span_kept_labels(
        &mut self,
        items: &[Option<Item>],
        first: usize,
        rest: &mut impl Iterator<Item = usize>,
        visible: &Rect,
        kept: &[CachedLabel],
    ) -> Option<usize> {
        let (locator, visible, time) = (self.locator, *visible, self.painter.assets.time);
        let mut needs = self.painter.needs;
        let mut fractions = 0;
        let kept = &kept[..items.len()];
        let spans = &mut *self.spans;
        let mut next = Some(first);
        while let Some(index) = next
            && let (Some(Item::Label(label)), cached) = (&items[index], &kept[index])
            && cached.is_of(label, time)
        {
            let Placement { position, visible: is_visible, .. } = label.placement;
            if is_visible && cached.reach.positions_touching(&visible).contains(position) {
                let shift = locator.shift_to(position);
                needs |= cached.needs;
                fractions |= shift.fraction;
                QuadSpan::add_retained(&cached.slot, shift, spans);
            }
            next = rest.next();
        }
        needs |= QuadShift { whole: 0, fraction: fractions }.needs();
        self.painter.needs = needs;
        next
    }

    #[inline(never)]
    fn paint_if_seen(
        &mut self,
        index: usize,
        item: Option<&Item>,
        visible: &Rect,
        cached: &mut CachedLabel,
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

    #[inline(always)]
    fn paint_retained(&mut self, cached: &CachedLabel, shift: QuadShift) {
        self.painter.needs |= cached.needs;
        self.painter.needs |= shift.needs();
        self.span_quads();
        QuadSpan::add_retained(&cached.slot, shift, self.spans);
    }

    #[inline(always)]
    fn span_quads(&mut self) {
        if self.painter.quads.len() as u32 > self.spanned {
            self.span_shifted(QuadShift::default());
        }
    }

    /// Gives spans to the quads that have none yet.
    #[inline(never)]
    fn span_shifted(&mut self, shift: QuadShift) {
        let end = self.painter.quads.len() as u32;
        QuadSpan::add_transient(std::mem::replace(&mut self.spanned, end)..end, shift, self.spans);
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
        cached: &mut CachedLabel,
    ) {
        let placement = item.placement();
        let mut about_origin = Affine::scaling(self.locator.scale);
        if placement.rotation != 0.0 {
            about_origin.linear *= math::rotation(placement.rotation);
        }
        let locator = self.locator;
        let in_place = |about_origin: Affine| about_origin.moved(locator.place(position));
        self.painter.opacity = placement.opacity;
        let can_keep = self.painter.bounds.is_none();
        match item {
            Item::Shape(shape) => {
                let reach = || shape.reach(self.pixel).through(&about_origin);
                match PathKey::of(shape, self.pixel, reach).filter(|_| can_keep && locator.snaps) {
                    Some(key) => self.paint_path(
                        index,
                        shape,
                        key,
                        &about_origin,
                        locator.shift_to(position),
                    ),
                    None => self.tools.tessellator.paint(
                        shape,
                        &in_place(about_origin),
                        self.pixel,
                        &mut self.painter,
                    ),
                }
            }
            Item::Panel(panel) => panel.paint(&in_place(about_origin), &mut self.painter),
            Item::Label(label) => {
                about_origin.linear *= math::diagonal(label.scale());
                let reach = item.reach(self.pixel);
                let pixels = reach.max.sup(&-reach.min).component_mul(&locator.scale.abs());
                if can_keep && pixels.max() <= MAX_LABEL_REACH {
                    cached.reach = reach;
                    self.paint_label(
                        index,
                        label,
                        &about_origin,
                        locator.shift_to(position),
                        cached,
                    );
                } else {
                    let to_pixels = in_place(about_origin);
                    self.tools.letterer.paint(
                        label,
                        &to_pixels,
                        false,
                        self.text_view,
                        &mut self.painter,
                    );
                }
            }
        }
    }

    #[inline]
    fn paint_label(
        &mut self,
        index: usize,
        label: &Label,
        to_pixels: &Affine,
        shift: QuadShift,
        cached: &mut CachedLabel,
    ) {
        let (view, needs_so_far) = (self.text_view, std::mem::take(&mut self.painter.needs));
        let start = self.paint_about_origin(MAX_LABEL_REACH, |tools, painter| {
            tools.letterer.paint(label, to_pixels, true, view, painter);
        });
        cached.icon_stamp = label.icon_stamp(self.painter.assets.time);
        cached.needs = self.painter.needs;
        self.painter.needs |= needs_so_far;
        self.painter.needs |= shift.needs();
        self.cached.extend((cached.key == LabelKey::default()).then_some(index as u32));
        if self.keep(start, &mut cached.slot) {
            cached.key = LabelKey::of(label);
            QuadSpan::add_retained(&cached.slot, shift, self.spans);
        } else {
            cached.key = LabelKey::NOT_KEPT;
            self.span_shifted(shift);
        }
    }

    fn paint_path(
        &mut self,
        index: usize,
        shape: &Shape,
        key: PathKey,
        to_pixels: &Affine,
        shift: QuadShift,
    ) {
        self.span_quads();
        self.paths.resize(self.paths.len().max(index + 1), CachedPath::default());
        let mut cached = self.paths[index];
        self.cached.extend(cached.key.is_none().then_some(index as u32));
        let is_unchanged = cached.key.replace(key) == Some(key);
        if !(cached.is_kept && is_unchanged) {
            let pixel = self.pixel;
            let start = self.paint_about_origin(MAX_REACH, |tools, painter| {
                tools.tessellator.paint(shape, to_pixels, pixel, painter);
            });
            cached.is_kept = is_unchanged && self.keep(start, &mut cached.slot);
        }
        self.paths[index] = cached;
        if !cached.is_kept {
            return self.span_shifted(shift);
        }
        self.painter.needs |= Needs::SDF_QUADS;
        self.painter.pieces_tried += cached.slot.count as usize;
        QuadSpan::add_retained(&cached.slot, shift, self.spans);
    }

    /// Paints all of an item, whatever is in view. It must reach no further than so many pixels from the origin.
    #[inline]
    fn paint_about_origin(
        &mut self,
        reach: f64,
        paint: impl FnOnce(&mut Tools, &mut Painter<'_>),
    ) -> Start {
        self.span_quads();
        let painter = &mut self.painter;
        let start = Start { quad: painter.quads.len(), texel: painter.assets.draw_data.end() };
        let all = Rect::around(DVec2::zeros(), DVec2::repeat(2.0 * reach));
        let visible = std::mem::replace(&mut painter.visible, all);
        paint(self.tools, painter);
        painter.visible = visible;
        start
    }

    /// Moves all that has been painted since `start` into the table. Returns false if there is no room for it.
    #[inline]
    fn keep(&mut self, start: Start, slot: &mut QuadSlot) -> bool {
        let Painter { quads, assets, .. } = &mut self.painter;
        let data = &assets.draw_data.texels()[start.texel as usize..];
        let is_kept = self.table.keep(slot, &quads[start.quad..], data, start.texel);
        if is_kept {
            quads.truncate(start.quad);
            assets.draw_data.truncate(start.texel);
        }
        is_kept
    }
}

impl Locator {
    /// Where an item at a position is drawn.
    #[inline]
    fn place(self, position: DVec2) -> DVec2 {
        let exact = self.to_pixels(position);
        if self.snaps { exact.map(|at| math::floor(at + (0.5 + BIAS)) as f64) } else { exact }
    }

    /// What moves quads from the origin to that [place](Self::place).
    #[inline]
    fn shift_to(self, position: DVec2) -> QuadShift {
        let exact = self.to_pixels(position);
        if self.snaps {
            QuadShift::whole(exact.map(|at| math::nearest(at + BIAS)).into())
        } else {
            QuadShift::exact(exact)
        }
    }

    #[inline]
    fn to_pixels(self, position: DVec2) -> DVec2 {
        let position =
            self.snap_density.map_or(position, |density| math::snap_to_grid(position, density));
        (position - self.center).component_mul(&self.scale) + self.pivot
    }
}

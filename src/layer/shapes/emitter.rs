//! Paints a layer's items one by one, caches the quads that can be reused, and writes the spans
//! that draw both cached and transient quads.

use nalgebra_glm::DVec2;

use super::cached_paths::{CachedPath, MAX_REACH, PathKey};
use super::lettering::Letterer;
use super::locator::Locator;
use super::painter::Painter;
use super::placed_label::TextView;
use super::quad::{Needs, QuadShift};
use super::quad_table::{QuadSlot, QuadSpan, QuadTable};
use super::retained::CachedLabel;
use super::tessellation::Tessellator;
use super::{Item, Shape};
use crate::base::Rect;
use crate::base::math::{self, Affine};
use crate::text::Label;

/// How far a cached label may reach from its position, in physical pixels. A larger label is not
/// cached, and its glyphs are culled one by one.
const MAX_LABEL_REACH: f64 = 2048.0;
/// The largest text that is cached, in physical pixels per em. Caching a label loads all its
/// glyphs, and large ones that are out of view would waste much of the atlas.
const MAX_KEPT_EM: f64 = 64.0;

/// Working memory for painting labels and shapes.
#[derive(Default)]
pub(super) struct Tools {
    letterer: Letterer,
    tessellator: Tessellator,
}

/// Where the next item's quads and draw data will start.
#[derive(Clone, Copy)]
struct Start {
    quad: usize,
    texel: u32,
}

pub(super) struct Emitter<'a> {
    pub locator: Locator,
    pub pixel: f64,
    pub text_view: TextView,
    pub painter: Painter<'a>,
    pub tools: &'a mut Tools,
    pub table: &'a mut QuadTable,
    pub paths: &'a mut Vec<CachedPath>,
    /// The indices of the labels and paths that have a cache entry.
    pub cached: &'a mut Vec<u32>,
    pub spans: &'a mut Vec<QuadSpan>,
    /// How many of the painter's quads already have spans.
    pub spanned: u32,
}

impl Emitter<'_> {
    /// Paints the items that have these indices, if they are in view.
    #[inline(never)]
    pub fn paint_items(
        &mut self,
        items: &[Option<Item>],
        mut indices: impl Iterator<Item = usize>,
        visible: &Rect,
        kept: &mut [CachedLabel],
    ) {
        let mut next = indices.next();
        while let Some(index) = next {
            let cached = &mut kept[index];
            match &items[index] {
                Some(Item::Label(label)) if cached.is_of(label, self.painter.assets.time) => {
                    if cached.shows(label, visible) {
                        self.span_quads();
                        next = self.span_kept_labels(items, index, &mut indices, visible, kept);
                        continue;
                    }
                }
                item => self.paint_if_seen(index, item.as_ref(), visible, cached),
            }
            next = indices.next();
        }
    }

    /// Writes spans for consecutive cached labels, and returns the index of the first item that is
    /// not a cached label. A frame with many labels spends most of its time in this loop, so the
    /// loop holds its state in locals.
    #[inline(always)]
    fn span_kept_labels(
        &mut self,
        items: &[Option<Item>],
        first: usize,
        rest: &mut impl Iterator<Item = usize>,
        visible: &Rect,
        kept: &[CachedLabel],
    ) -> Option<usize> {
        let locator = self.locator;
        let visible = *visible;
        let time = self.painter.assets.time;
        let mut needs = self.painter.needs;
        let mut fractions = 0;
        let kept = &kept[..items.len()];
        let mut spans = std::mem::take(self.spans);
        let mut next = Some(first);
        while let Some(index) = next
            && let (Some(Item::Label(label)), cached) = (&items[index], &kept[index])
            && cached.is_of(label, time)
        {
            if cached.shows(label, &visible) {
                let shift = locator.shift_to(label.position());
                needs |= cached.needs;
                fractions |= shift.fraction;
                QuadSpan::add_retained(&cached.slot, shift, &mut spans);
            }
            next = rest.next();
        }
        needs |= QuadShift { whole: 0, fraction: fractions }.needs();
        self.painter.needs = needs;
        *self.spans = spans;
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
    pub fn paint_retained(&mut self, cached: &CachedLabel, shift: QuadShift) {
        self.painter.needs |= cached.needs;
        self.painter.needs |= shift.needs();
        self.span_quads();
        QuadSpan::add_retained(&cached.slot, shift, self.spans);
    }

    #[inline(always)]
    pub fn span_quads(&mut self) {
        if self.painter.quads.len() as u32 > self.spanned {
            self.span_shifted(QuadShift::default());
        }
    }

    /// Writes spans for the quads that have none yet.
    #[inline(never)]
    fn span_shifted(&mut self, shift: QuadShift) {
        let end = self.painter.quads.len() as u32;
        QuadSpan::add_transient(std::mem::replace(&mut self.spanned, end)..end, shift, self.spans);
    }

    /// The number of quads so far, including the unused ones that pad each span to its full length.
    pub fn quad_count(&self) -> usize {
        self.spans.len() * QuadSpan::LENGTH as usize + self.painter.quads.len()
            - self.spanned as usize
    }

    #[inline(never)]
    pub fn paint_afresh(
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
                let em = label.format.size * about_origin.linear.amax();
                if can_keep && pixels.max() <= MAX_LABEL_REACH && em <= MAX_KEPT_EM {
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
        let view = self.text_view;
        let needs_so_far = std::mem::take(&mut self.painter.needs);
        let start = self.paint_about_origin(MAX_LABEL_REACH, |tools, painter| {
            tools.letterer.paint(label, to_pixels, true, view, painter);
        });
        cached.icon_stamp = label.icon_stamp(self.painter.assets.time);
        cached.needs = self.painter.needs;
        self.painter.needs |= needs_so_far;
        self.painter.needs |= shift.needs();
        self.cached
            .extend((!std::mem::replace(&mut cached.is_listed, true)).then_some(index as u32));
        if self.keep(start, &mut cached.slot) {
            cached.revision = label.revision;
            QuadSpan::add_retained(&cached.slot, shift, self.spans);
        } else {
            cached.revision = 0;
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

    /// Paints a whole item, without culling. The item must lie within `reach` physical pixels of
    /// the origin.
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

    /// Moves everything painted since `start` into the table. Returns false if the table has no
    /// room.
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

//! Works out which parts of an image to draw for one view, and how many times.
//!
//! An image that repeats end to end is one quad over a repeating texture. An image that repeats
//! with a period of its own, or that is too large for one texture, is drawn as separate copies. The
//! textures that a large image is cut into are its *pieces*.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::bands::RowMap;
use super::pipeline::{IMAGE, Patch};
use super::{ImageLayer, bands};
use crate::base::{Area, Rect, Result, math};
use crate::gpu::atlas::{Mipmaps, Piece};
use crate::gpu::{
    Blending, DrawCall, Filter, Geometry, LayerDraws, Material, Sampler, TextureSource,
};
use crate::layer::{DrawInput, EmitContext, LayerView};

/// The longest side of a piece, in pixels. Images are cut at this size even where textures can be
/// larger, so that only the pieces in view are uploaded.
const MAX_PIECE: u32 = 4096;
/// The most copies on each axis. A short period at a small zoom could ask for any number.
const MAX_COPIES: i64 = 1024;

/// The coarsest mip level of an image that is cut into pieces. Pieces start and end on this level's
/// texels, so that neighbouring pieces' mipmaps agree.
const LAST_CUT_LEVEL: u32 = 6;

/// How far a filter looks around a pixel, in one view. Lengths are in the image's pixels.
#[derive(Clone, Copy)]
struct Reach {
    /// How far from a visible pixel of the image the filter may still draw something.
    fringe: i64,
    /// How far past the image's own edge the filter fades out. This is 0 except for `Painted`.
    overhang: i64,
    /// How many of its neighbours' pixels a piece holds on each side. A piece's length is a
    /// multiple of `unit`.
    border: i64,
    unit: i64,
}

/// One axis of an image in one view.
struct Axis {
    length: i64,
    piece_length: i64,
    reach: Reach,
    period: Option<f64>,
    /// Whether the sampler does the repeating, so that `pixels` runs on past the image's ends.
    wraps: bool,
    /// The pixels to draw.
    pixels: Range<i64>,
    /// The position of the first copy, from the vertices' origin.
    place: f64,
    copies: u32,
}

/// One axis of a [`Patch`].
#[derive(Clone, Copy)]
struct Span {
    piece: [i64; 2],
    place: f32,
    ends: [f32; 2],
    texel: f32,
    edges: [f32; 2],
}

pub(super) fn emit(
    layer: &ImageLayer,
    &DrawInput { view, material, .. }: &DrawInput<'_>,
    draws: &mut LayerDraws,
    context: &mut EmitContext<'_>,
) -> Result<()> {
    let coverage = &layer.coverage;
    let draw = context.assets.clock.now;
    let largest_texture = context.assets.limits.largest_texture;
    draws.origin = view.center.map(math::round_to_even);
    let visible = view.culling_rect();
    let is_painted = material.sampler.filter == Filter::Painted;
    let reach = Reach::new(layer, material, view);
    let x = Axis::new(layer, reach, 0, &visible, draws.origin.x, largest_texture);
    let y = Axis::new(layer, reach, 1, &visible, draws.origin.y, largest_texture);
    if (coverage.bounds.is_empty() && !material.has_shader) || x.copies == 0 || y.copies == 0 {
        return Ok(());
    }

    let is_opaque = coverage.is_opaque() && !is_painted;
    let mut bands = [(y.pixels.clone(), is_opaque), (0..0, false), (0..0, false)];
    let is_level = view.is_upright() && view.scale.y > 0.0 && !x.overlaps_itself();
    // A smoothed patch has soft edges, which would show between bands.
    if is_level && material.sampler.filter != Filter::Smooth && (y.period.is_none() || y.wraps) {
        let rows = RowMap::new(view);
        let hidden = &mut context.occlusion.rows;
        let spans_view = || {
            let in_view = view.visible_rect();
            x.period.is_none() && in_view.min.x >= 0.0 && in_view.max.x <= x.length as f64
        };
        let opaque = match (y.wraps, coverage.is_opaque()) {
            // Both ends of a `Painted` row are soft, so no row is opaque while an end is in view.
            _ if is_painted && !x.wraps && !spans_view() => 0..0,
            (true, true) => y.pixels.clone(),
            (true, false) => 0..0,
            (false, _) => coverage.opaque_rows(reach.fringe, is_painted),
        };
        bands = bands::split(rows.trim(y.pixels.clone(), hidden), &opaque, view);
        if !context.is_lowest
            && !opaque.is_empty()
            && material.may_hide_inside()
            && (x.wraps || spans_view())
        {
            rows.hide(&opaque, hidden);
        }
    }

    let last_level = if !is_painted || layer.texture.is_some() {
        0
    } else if x.is_cut() || y.is_cut() {
        LAST_CUT_LEVEL
    } else {
        Mipmaps::last_level(layer.size())
    };
    let mip_level = Mipmaps::level_for(view.scale.amin().recip()).min(last_level);
    let sampler = Sampler { wraps: [x.wraps, y.wraps], ..material.sampler };
    let material = Material { sampler, ..*material };
    let hides = material.may_hide_inside() && material.sampler.filter != Filter::Smooth;
    let needs_runs = material.reads_backdrop() && (x.overlaps_itself() || y.overlaps_itself());
    for &(ref rows, opaque) in &bands {
        for down in y.pieces(rows) {
            for across in x.pieces(&x.pixels) {
                let spans = [x.span(across, &x.pixels), y.span(down, rows)];
                let piece = piece([&x, &y], &spans, last_level);
                let images = &mut context.assets.textures.images;
                let texture = match &layer.texture {
                    Some(texture) => images.find(texture.identity()),
                    None => {
                        Some(images.level(&layer.image, &piece, mip_level, draw, context.gpu)?)
                    }
                };
                let Some(texture) = texture else { return Ok(()) };
                let normals = layer.normal_map.as_ref().filter(|_| material.is_lit);
                let normal_map = normals
                    .map(|map| images.level(map, &piece, mip_level, draw, context.gpu))
                    .transpose()?;
                draws.has_normal_map |= normal_map.is_some();
                let call = |patch: &Patch, copies, material| DrawCall {
                    image: Some(TextureSource::Texture(texture)),
                    lookup: normal_map.map(TextureSource::Texture),
                    ..DrawCall::new(&IMAGE, patch, Geometry::UnitSquares, 0..copies, material)
                };
                let patch = Patch { mip_level, ..patch([&x, &y], &spans) };
                let copies = x.copies * y.copies;
                if needs_runs {
                    let each = one_by_one(patch, copies);
                    draws.calls.extend(
                        each.map(|(copy, bounds)| call(&copy, 1, material).part(0..1, bounds)),
                    );
                } else {
                    let blending =
                        if opaque && hides { Blending::Replace } else { material.blending };
                    draws.calls.push(call(&patch, copies, Material { blending, ..material }));
                }
            }
        }
    }
    Ok(())
}

fn piece(axes: [&Axis; 2], spans: &[Span; 2], last_level: u32) -> Piece {
    Piece {
        area: Area::from_axes(|axis| spans[axis].piece[0]..spans[axis].piece[1]),
        wraps: axes.map(|axis| axis.is_cut() && axis.is_endless()),
        last_level,
    }
}

#[inline]
fn patch(axes: [&Axis; 2], spans: &[Span; 2]) -> Patch {
    Patch {
        place: spans.map(|span| span.place),
        stride: axes.map(|axis| axis.period.unwrap_or(0.0) as f32),
        columns: axes[0].copies,
        rect: [spans[0].ends[0], spans[1].ends[0], spans[0].ends[1], spans[1].ends[1]],
        first_texel: spans.map(|span| span.texel),
        texture_size: spans.map(|span| (span.piece[1] - span.piece[0]) as f32),
        image_corner: spans.map(|span| -span.piece[0] as f32),
        image_size: axes.map(|axis| axis.length as f32),
        goes_on: axes.map(|axis| u8::from(axis.wraps || axis.is_cut()).into()),
        edges: [spans[0].edges[0], spans[1].edges[0], spans[0].edges[1], spans[1].edges[1]],
        mip_level: 0,
        has_hard_edges: u8::from(axes[0].reach.overhang == 0).into(),
    }
}

/// Lists each copy of a patch with its bounding box, for a blend mode that reads the backdrop and
/// so must draw overlapping copies one at a time. It stops at 16,384 copies.
fn one_by_one(patch: Patch, copies: u32) -> impl Iterator<Item = (Patch, Rect)> {
    let [left, top, right, bottom] = patch.rect.map(f64::from);
    (0..copies.min(1 << 14)).map(move |copy| {
        let steps = DVec2::new((copy % patch.columns).into(), (copy / patch.columns).into());
        let place = math::to_f64(patch.place) + steps.component_mul(&math::to_f64(patch.stride));
        (
            Patch { place: math::to_f32(place), ..patch },
            Rect::new([left, top], [right, bottom]).moved(place),
        )
    })
}

impl Reach {
    #[inline]
    fn new(layer: &ImageLayer, material: &Material, view: &LayerView) -> Self {
        let fringe = i64::from(material.trim().fringe());
        if material.sampler.filter != Filter::Painted {
            return Self { fringe, overhang: 0, border: 1, unit: 1 };
        }
        // A mip level spreads colour by under two of its texels, each of which is under one and a
        // half screen pixels.
        let pixel = view.scale.amin().recip();
        let unit = 1 << LAST_CUT_LEVEL;
        let fringe = fringe.max(math::ceil(3.5 * pixel));
        // Soft edges would let the background through between the images of two rooms.
        let overhang = if layer.settings.is_in_room() { 0 } else { math::ceil(pixel / 2.0) };
        Self { fringe, overhang, border: 2 * unit, unit }
    }
}

impl Axis {
    #[inline(always)]
    fn new(
        layer: &ImageLayer,
        reach: Reach,
        axis: usize,
        visible: &Rect,
        origin: f64,
        largest_texture: u32,
    ) -> Self {
        let length = i64::from(layer.size()[axis]);
        let largest = i64::from(largest_texture.min(MAX_PIECE));
        // A piece has a border of its neighbours' pixels, for the filter to read.
        let piece_length = if length <= largest || layer.texture.is_some() {
            length
        } else {
            largest - 2 * reach.border
        };
        let period = layer.settings.repeat.period(axis, length as f64);
        let wraps = period == Some(length as f64) && piece_length == length;
        let low = visible.min[axis];
        let high = visible.max[axis];
        let in_view = math::floor(low)..math::ceil(high);
        let bounds = &layer.coverage.bounds;
        let mut painted = (bounds.min[axis] as i64 - reach.fringe).max(-reach.overhang)
            ..(bounds.max[axis] as i64 + reach.fringe).min(length + reach.overhang);
        // In an image that repeats end to end, colour at one end is filtered into the other end.
        if period == Some(length as f64)
            && reach.fringe > 0
            && (painted.start <= 0 || painted.end >= length)
        {
            painted = 0..length;
        }

        let (pixels, first, copies) = match period {
            _ if wraps => (in_view, 0.0, 1),
            None => (in_view.start.max(painted.start)..in_view.end.min(painted.end), 0.0, 1),
            Some(period) => {
                let periods = |at: f64| math::floor((at / period).clamp(-1e15, 1e15));
                let first = periods(low - painted.end as f64) + 1;
                let middle = periods(origin);
                let first = first.max(middle - MAX_COPIES / 2);
                let copies =
                    (periods(high - painted.start as f64) + 1 - first).clamp(0, MAX_COPIES);
                (painted, first as f64 * period, copies as u32)
            }
        };
        Self { length, piece_length, reach, period, wraps, pixels, place: first - origin, copies }
    }

    fn overlaps_itself(&self) -> bool {
        self.period.is_some_and(|period| period < self.length as f64)
    }

    /// Whether the image repeats end to end.
    fn is_endless(&self) -> bool {
        self.period == Some(self.length as f64)
    }

    fn is_cut(&self) -> bool {
        self.piece_length < self.length
    }

    /// The indices of the pieces that a range of pixels lies in.
    fn pieces(&self, pixels: &Range<i64>) -> Range<i64> {
        match (pixels.is_empty(), self.is_cut()) {
            (true, _) => 0..0,
            (false, false) => 0..1,
            (false, true) => {
                let piece_of = |pixel: i64| pixel.clamp(0, self.length - 1) / self.piece_length;
                piece_of(pixels.start)..piece_of(pixels.end - 1) + 1
            }
        }
    }

    /// The part of a range of pixels that lies in one piece.
    #[inline(always)]
    fn span(&self, piece: i64, pixels: &Range<i64>) -> Span {
        let first = piece * self.piece_length;
        let last = (first + self.piece_length).min(self.length);
        let (border, unit) =
            if self.is_cut() { (self.reach.border, self.reach.unit) } else { (0, 1) };
        // The first piece and the last take whatever lies past the image's ends.
        let within = if first > 0 { first } else { i64::MIN }..if last < self.length {
            last
        } else {
            i64::MAX
        };
        let edges = [border - first, border - first + self.length].map(|edge| edge as f32);
        // Whole pixels are moved from the position to the rectangle, so that all the numbers stay
        // small.
        let whole = math::floor(self.place);
        let texel = border - first - whole;
        Span {
            piece: [first - border, last + (-last).rem_euclid(unit) + border],
            place: (self.place - whole as f64) as f32,
            ends: [
                (pixels.start.max(within.start) + whole) as f32,
                (pixels.end.min(within.end) + whole) as f32,
            ],
            texel: if self.wraps { texel.rem_euclid(self.length) } else { texel } as f32,
            edges: if self.is_endless() { [-1e9, 1e9] } else { edges },
        }
    }
}

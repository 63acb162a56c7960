//! Turns a label's glyphs into quads.
//!
//! Upright text is drawn from a strike of its own size and blitted on whole pixels, which is what makes it
//! crisp. What is turned, stretched or large is drawn from one of a few sizes, and filtered.

use nalgebra_glm::DVec2;

use super::cached_glyphs::GlyphPlacer;
use super::painter::Painter;
use super::quad::{QuadKind, ShapeQuad};
use super::tessellation::{Brush, paint_box};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::{Filter, LoadedGlyph};
use crate::text::{Face, Glyph, Label, Raster, Style};

/// Pixels to the em. An outline font is blitted between these, and below them is too small to read.
const BLITTED: [f64; 2] = [4.0, 64.0];
/// Above this size, only whole and half sizes are. A zoom that is between two is probably on its way, and
/// would otherwise need new strikes on every frame.
const SMALL: f64 = 24.0;
/// A glyph that is larger is magnified, with its edges sharpened again.
const MAX_STRIKE: f64 = 256.0;
/// Up to this size a glyph is placed to a fraction of a pixel, which evens its spacing.
const MAX_PHASED: f64 = 32.0;
/// The glyphs of a label that reaches further, in pixels, are culled one by one.
const MAX_UNCULLED: f64 = 2048.0;

/// Scratch.
#[derive(Default)]
pub(super) struct Letterer {
    /// Glyphs that need a piece, with where their pens are and their colours.
    unblitted: Vec<(LoadedGlyph, DVec2, u32)>,
}

/// One label, as it lies in one view.
struct Placed<'a> {
    label: &'a Label,
    to_pixels: &'a Affine,
    /// Pixels to one of the layer's, on the axis that has more.
    scale: f64,
    /// Whether its axes are the screen's, and its position is on a whole pixel.
    is_upright: bool,
    is_culled: bool,
    shown_bytes: u32,
    clip: Option<Rect>,
    /// Whether its outline would show through its letters.
    is_translucent: bool,
}

/// A label is painted up to three times: for its shadow, its outline, and its letters.
#[derive(Clone, Copy)]
struct TextPass {
    /// From its position to its top left.
    corner: DVec2,
    growth: f64,
    /// `None` for its own colours.
    color: Option<Color>,
}

/// How a face is drawn in one coat.
struct Setting {
    raster: Raster,
    /// The side of a texel, in the layer's pixels.
    texel: f64,
    /// If it is blitted, pixels to a texel.
    blit: Option<u32>,
    phases: u32,
}

impl Letterer {
    /// Returns whether the whole label has been painted as blits, whose quads can then be kept and moved.
    pub fn paint(
        &mut self,
        label: &Label,
        to_pixels: &Affine,
        is_upright: bool,
        painter: &mut Painter<'_>,
    ) -> bool {
        let scale = if is_upright {
            to_pixels.linear.m11
        } else {
            math::per_axis(|axis| to_pixels.linear.column(axis).norm()).max()
        };
        let is_culled = label.reach.max.sup(&-label.reach.min).max() * scale > MAX_UNCULLED;
        let colors = label.spans().iter().map(|(_, color)| *color).chain([label.color()]);
        let is_translucent =
            painter.is_faded || painter.opacity < 1.0 || { colors }.any(|it| it.a < 255);
        let placed = Placed {
            label,
            to_pixels,
            scale,
            is_upright,
            is_culled,
            shown_bytes: label.shown_bytes(),
            clip: label.clip(),
            is_translucent,
        };
        let (corner, growth) = (label.own_box().min, label.growth());
        let mut is_blitted = !is_culled && placed.clip.is_none();
        if label.format.size * scale > 0.25 {
            let mut paint = |corner, growth, color| {
                is_blitted &=
                    self.paint_coat(&placed, &TextPass { corner, growth, color }, painter);
            };
            if label.shadow().is_some() {
                paint(corner + label.shadow_offset(), growth, label.shadow());
            }
            if growth > 0.0 {
                paint(corner, growth, label.outline());
            }
            paint(corner, 0.0, None);
        }
        is_blitted
    }

    /// Returns whether the pass painted nothing but blits.
    fn paint_coat(
        &mut self,
        placed: &Placed<'_>,
        coat: &TextPass,
        painter: &mut Painter<'_>,
    ) -> bool {
        let (layout, mut is_blitted) = (&placed.label.layout, true);
        for line in &layout.lines {
            let mut glyphs = &layout.glyphs[line.glyphs.clone()];
            if glyphs.last().is_some_and(|last| last.byte >= placed.shown_bytes) {
                glyphs = &glyphs[..glyphs.partition_point(|glyph| glyph.byte < placed.shown_bytes)];
            }
            for run in glyphs.chunk_by(|one, other| one.face == other.face) {
                is_blitted &= self.paint_run(placed, coat, run, painter);
            }
            is_blitted &= !placed.paint_rules(coat, glyphs, line.baseline, painter);
        }
        is_blitted
    }

    /// Returns whether every glyph of the run was blitted.
    #[inline]
    fn paint_run(
        &mut self,
        placed: &Placed<'_>,
        coat: &TextPass,
        run: &[Glyph],
        painter: &mut Painter<'_>,
    ) -> bool {
        let &Placed { label, to_pixels, scale, .. } = placed;
        let face = &label.font().faces()[usize::from(run[0].face)];
        let Setting { raster, texel, blit, phases } = placed.setting(face, coat, painter);
        let corner = to_pixels.shift + (coat.corner * scale).map(math::round);
        let blitter = blit.map(|blit| GlyphPlacer::new(corner, scale, blit, phases));
        let plain = painter.color(coat.color.unwrap_or(label.color()));
        let has_spans = coat.color.is_none() && !label.spans().is_empty();
        let is_plain = placed.clip.is_none() && painter.bounds.is_none();
        let mut strike = painter.assets.strike(face, raster);

        // Nearly all text goes this way.
        if let Some(blitter) = &blitter
            && is_plain
            && !has_spans
            && !placed.is_culled
        {
            blitter.blit_all(run, plain, &mut strike, painter.quads);
            return true;
        }

        let near =
            painter.visible.grown(DVec2::repeat((1.5 * label.format.size + coat.growth) * scale));
        for glyph in run {
            let pen = coat.corner + math::to_f64(glyph.pen);
            if (placed.is_culled || blit.is_none())
                && !near.contains(
                    to_pixels.apply(pen + DVec2::new(f64::from(glyph.advance) / 2.0, 0.0)),
                )
            {
                continue;
            }
            let color = if has_spans {
                Painter::pack(label.color_at(glyph.byte), painter.opacity)
            } else {
                plain
            };
            let Some(blitter) = &blitter else {
                self.unblitted.extend(strike.load(glyph.id, 0).map(|&loaded| (loaded, pen, color)));
                continue;
            };
            let ([x, y], phase) = blitter.pixel_of(glyph);
            let Some(&loaded) = strike.load(glyph.id, phase) else { continue };
            if let Some(quad) = blitter.blit([x, y], &loaded, color).filter(|_| is_plain) {
                painter.quads.push(quad);
            } else {
                let pen = (DVec2::new(x as f64, y as f64) - to_pixels.shift) / scale;
                self.unblitted.push((loaded, pen, color));
            }
        }

        let are_blits = blit.is_some() && self.unblitted.is_empty();
        for (glyph, pen, color) in self.unblitted.drain(..) {
            let to_label = Affine::IDENTITY
                .moved(glyph.corner.cast())
                .then(&Affine::scaling(DVec2::repeat(texel)))
                .moved(pen);
            let (to_pixels, whole) =
                (to_label.then(to_pixels), Rect::new(DVec2::zeros(), glyph.size.cast()));
            let part = placed
                .clip
                .map_or(whole, |clip| whole.intersection(&clip.through(&to_label.inverse())));
            let [filter, contrast] = match face.is_bitmap() {
                _ if blit.is_some() => [0.0, 1.0],
                true => [painter.filter_in_form(), 1.0],
                false => [1.0, (texel * scale).max(1.0) as f32],
            };
            let form = [[glyph.size.x as f32, glyph.size.y as f32, filter, contrast], [0.0; 4]];
            if !part.is_empty() {
                painter.picture(QuadKind::Stretched, glyph.template, part, &to_pixels, color, form);
            }
        }
        are_blits
    }
}

impl Placed<'_> {
    #[inline]
    fn setting(&self, face: &Face, coat: &TextPass, painter: &Painter<'_>) -> Setting {
        let (label, em) = (self.label, self.label.format.size * self.scale);
        let multiple = face
            .multiple_near(em)
            .filter(|whole| self.is_upright && *whole <= ShapeQuad::MAX_SCALE.into());
        let grid = face.grid.filter(|_| face.is_bitmap() || multiple.is_some());
        let (size, blit) = if let Some(grid) = grid {
            let is_soft =
                face.is_bitmap() && matches!(painter.filter, Filter::Linear | Filter::Painted);
            (grid, multiple.filter(|whole| !is_soft || *whole == 1.0).map(|whole| whole as u32))
        } else if self.is_upright
            && (BLITTED[0]..=BLITTED[1]).contains(&em)
            && (em <= SMALL || (2.0 * em - math::round(2.0 * em)).abs() < 1e-6)
        {
            // To six binary digits, which is within a sixtieth.
            (f64::from_bits((em.to_bits() + (1 << 46)) >> 47 << 47), Some(1))
        } else {
            (filtered_size(em), None)
        };
        let texel = blit.map_or(label.format.size / size, |blit| f64::from(blit) / self.scale);
        let growth = match coat.growth * size / label.format.size {
            0.0 => 0.0,
            growth if grid.is_some() => math::round(growth).max(1.0),
            growth => growth,
        };
        let raster = Raster {
            size: grid.map_or((size * Raster::STEPS) as u32, |_| Raster::OWN_PIXELS),
            growth: (growth * Raster::STEPS + 0.5) as u32,
            is_hollow: self.is_translucent && growth > 0.0,
            is_bold: label.style().contains(Style::BOLD),
            is_italic: label.style().contains(Style::ITALIC),
            is_fitted: blit.is_some() && grid.is_none(),
        };
        let phases = if raster.is_fitted && em <= MAX_PHASED { Raster::PHASES } else { 1 };
        Setting { raster, texel, blit, phases }
    }

    /// Draws the lines under and through some glyphs, and returns whether it has any.
    #[inline]
    fn paint_rules(
        &self,
        coat: &TextPass,
        glyphs: &[Glyph],
        baseline: f64,
        painter: &mut Painter<'_>,
    ) -> bool {
        let (style, size) = (self.label.format.style, self.label.format.size);
        let rules = [(Style::UNDERLINE, 0.1), (Style::STRIKEOUT, -0.3)];
        for (_, drop) in rules.into_iter().filter(|(rule, _)| style.contains(*rule)) {
            let ends = glyphs.iter().flat_map(|it| [it.pen[0], it.pen[0] + it.advance]);
            let mut rect =
                Rect::bounding(ends.map(|x| DVec2::new(x.into(), baseline + drop * size)));
            let mut thickness =
                size / if self.label.font().faces()[0].grid.is_some() { 10.0 } else { 16.0 };
            rect = rect.moved(coat.corner);
            if self.is_upright {
                let whole = |point: DVec2| math::round_to_grid(point, DVec2::repeat(self.scale));
                rect = Rect::new(whole(rect.min), whole(rect.max));
                thickness = math::round(thickness * self.scale).max(1.0) / self.scale;
            }
            rect.max.y += thickness;
            let rect = rect
                .grown(DVec2::repeat(coat.growth))
                .intersection(&self.clip.unwrap_or(Rect::EVERYWHERE));
            let fill = coat.color.unwrap_or(self.label.color());
            let brush = Brush { fill, stroke: Color::TRANSPARENT, width: 0.0, radius: 0.0 };
            paint_box(QuadKind::Box, rect, self.to_pixels, &brush, painter);
        }
        rules.iter().any(|(rule, _)| style.contains(*rule))
    }
}

/// The size of the strike for text that is not blitted. There are two to an octave.
#[inline(never)]
fn filtered_size(em: f64) -> f64 {
    // Small text that is turned needs some texels to spare.
    let wanted = em.max((em * 1.25).min(BLITTED[1])).clamp(BLITTED[0], MAX_STRIKE);
    ((wanted.log2() * 2.0).ceil() / 2.0).exp2().round()
}

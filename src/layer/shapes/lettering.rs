//! Turns a label's glyphs into quads.
//!
//! A label is painted in up to three *passes*: its shadow, its outline and its letters. Each pass goes through the
//! label's *runs*, which are glyphs that come from one [strike](super::strikes). Lengths are in the label's own pixels,
//! from its position, unless they are said to be the screen's.

use nalgebra_glm::DVec2;

use super::glyph_placer::GlyphPlacer;
use super::glyph_stack::GlyphStack;
use super::marks::{Mark, MarkKind, MarkPaint};
use super::painter::Painter;
use super::quad::Needs;
use super::strikes::{Appearance, StrikeChoice};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::gpu::Filter;
use crate::text::{Glyph, Label, Letter, Letters, Style};

/// Each line that a style can have, and how far its top is below the baseline, in ems.
const RULES: [(Style, f64); 2] = [(Style::UNDERLINE, 0.1), (Style::STRIKEOUT, -0.3)];
/// How far the middle of a letter is above its baseline, in ems.
const LETTER_MIDDLE: f64 = 0.35;
/// Text with fewer of the screen's pixels to the em is not drawn.
const LEAST_EM: f64 = 0.25;

/// Scratch.
#[derive(Default)]
pub(super) struct Letterer {
    marks: Vec<Mark>,
    stack: GlyphStack,
}

/// What a view does to all of its labels.
#[derive(Clone, Copy)]
pub(super) struct TextView {
    /// Whether the layer's axes are the screen's or those turned by quarters, at one scale.
    pub is_even: bool,
    pub is_zooming: bool,
    /// If things move by whole steps, how many there are to one of the layer's pixels.
    pub snap_density: Option<DVec2>,
}

/// One label, as it lies in one view.
struct Placed<'a> {
    label: &'a Label,
    to_pixels: Affine,
    /// The screen's pixels to one of the label's, on the axis that has more.
    scale: f64,
    /// That of its plain letters.
    looks: Appearance,
    /// Whether it is painted whole about the origin, to be kept. If not, its glyphs are culled one by one.
    is_whole: bool,
    /// Whether its marks are gathered for a [stack](super::glyph_stack).
    is_stacked: bool,
    /// Whether it has neither icons nor [`Letter`]s.
    is_plain: bool,
    letters: Option<&'a Letters>,
    /// If letters move by whole steps, how many there are to one of the label's pixels.
    snap_density: Option<DVec2>,
    shown_bytes: u32,
    clip: Option<Rect>,
}

#[derive(Clone, Copy)]
struct TextPass {
    /// The top left of the text.
    corner: DVec2,
    growth: f64,
    /// `None` for the label's own colours.
    color: Option<Color>,
}

impl Letterer {
    /// `to_pixels` takes the label's own pixels to the screen's. With `is_whole` it must leave the origin where it is.
    pub fn paint(
        &mut self,
        label: &Label,
        to_pixels: &Affine,
        is_whole: bool,
        view: TextView,
        painter: &mut Painter<'_>,
    ) {
        let placed = Placed::new(label, to_pixels, is_whole, view, painter);
        if placed.looks.em > LEAST_EM {
            let (corner, growth) = (label.own_box().min, label.growth());
            let mut paint = |corner, growth, color| {
                self.paint_pass(&placed, &TextPass { corner, growth, color }, painter)
            };
            if label.shadow().is_some() {
                paint(corner + label.shadow_offset(), growth, label.shadow());
            }
            if growth > 0.0 {
                paint(corner, growth, label.outline());
            }
            paint(corner, 0.0, None);
        }
        if placed.is_stacked
            && self.stack.paint(
                &self.marks,
                label.format.size,
                &placed.to_pixels,
                placed.clip,
                painter,
            )
        {
            self.marks.clear();
        }
        self.paint_marks(&placed, painter);
    }

    fn paint_pass(&mut self, placed: &Placed<'_>, pass: &TextPass, painter: &mut Painter<'_>) {
        let layout = &placed.label.layout;
        for line in &layout.lines {
            let mut glyphs = &layout.glyphs[line.glyphs.clone()];
            if glyphs.last().is_some_and(|last| last.byte >= placed.shown_bytes) {
                glyphs = &glyphs[..glyphs.partition_point(|glyph| glyph.byte < placed.shown_bytes)];
            }
            for run in glyphs.chunk_by(|one, other| placed.share_a_strike(one, other)) {
                self.paint_run(placed, pass, run, painter);
            }
            if placed.label.has_rules() {
                placed.add_rules(pass, glyphs, line.baseline, &mut self.marks);
            }
        }
    }

    #[inline]
    fn paint_run(
        &mut self,
        placed: &Placed<'_>,
        pass: &TextPass,
        run: &[Glyph],
        painter: &mut Painter<'_>,
    ) {
        let &Placed { label, ref to_pixels, scale, .. } = placed;
        let face = &label.font().faces()[usize::from(run[0].face)];
        let letter_scale = placed.letter(&run[0]).scale;
        let looks = Appearance {
            em: placed.looks.em * letter_scale,
            growth: pass.growth / label.format.size,
            style: run[0].style,
            is_resizing: placed.looks.is_resizing || is_passing(letter_scale),
            ..placed.looks
        };
        if looks.em <= LEAST_EM {
            return;
        }
        let mut choice = StrikeChoice::new(face, &looks, painter);
        let icon = face.icon(run[0].id);
        if let Some(icon) = icon {
            choice.raster.icon = icon.state_at(painter.assets.time);
            choice.raster.is_silhouette = pass.color.is_some();
        }
        // An icon keeps its own colours.
        let paint_of = |glyph: &Glyph| match placed.paint_of(pass, glyph) {
            paint if paint.is_in_front && icon.is_some() => {
                MarkPaint { color: Color { a: paint.color.a, ..Color::WHITE }, ..paint }
            }
            paint => paint,
        };
        let placer = GlyphPlacer::new(pass.corner, scale, &choice);

        if choice.texel > 1.0 && painter.filter == Filter::Painted {
            // The plain program would blur a magnified blit, as this filter's sampler is always linear.
            painter.needs |= Needs::SDF_QUADS;
        }

        // Nearly all text goes this way.
        let has_spans = pass.color.is_none() && !label.spans().is_empty();
        if choice.is_blitted
            && placed.is_whole
            && !placed.is_stacked
            && placed.clip.is_none()
            && placed.letters.is_none()
            && !has_spans
        {
            self.paint_marks(placed, painter);
            let color = paint_of(&run[0]).packed();
            return placer.blit_all(
                run,
                color,
                &mut painter.assets.strike(face, choice.raster),
                painter.quads,
            );
        }

        let mut strike = painter.assets.strike(face, choice.raster);
        let near = painter.visible.grown(label.glyph_reach() * letter_scale * scale);
        for cluster in run.chunk_by(|one, other| one.byte == other.byte) {
            let (base, paint) = (&cluster[0], paint_of(&cluster[0]));
            let offset = placed.offset_of(base);
            let to_middle =
                DVec2::new(f64::from(base.advance) / 2.0, -LETTER_MIDDLE * label.format.size);
            let middle = math::to_f64(base.pen) + to_middle;
            let is_seen =
                placed.is_whole || near.contains(to_pixels.apply(pass.corner + middle + offset));
            for glyph in cluster.iter().filter(|_| is_seen && paint.opacity > 0.0) {
                let pen = math::to_f64(glyph.pen);
                let pen = math::to_f32(pen + (pen - middle) * (letter_scale - 1.0));
                let mark = placer.place(glyph.id, pen, paint, &mut strike);
                self.marks.extend(mark.map(|mark| Mark { rect: mark.rect.moved(offset), ..mark }));
            }
        }
    }

    /// Paints each mark that has been gathered as a quad of its own.
    #[inline]
    fn paint_marks(&mut self, placed: &Placed<'_>, painter: &mut Painter<'_>) {
        self.marks.iter().for_each(|mark| mark.paint(&placed.to_pixels, placed.clip, painter));
        self.marks.clear();
    }
}

impl<'a> Placed<'a> {
    #[inline]
    fn new(
        label: &'a Label,
        to_pixels: &Affine,
        is_whole: bool,
        view: TextView,
        painter: &Painter<'_>,
    ) -> Self {
        let own_scale = label.scale();
        let is_upright = view.is_even
            && label.rotation() == 0.0
            && own_scale.x == own_scale.y
            && own_scale.x > 0.0;
        let is_resizing = view.is_zooming || is_passing(own_scale.x);
        let mut to_pixels = *to_pixels;
        let scale = if is_upright {
            // A pixel font that is near a multiple of its grid is drawn as that multiple, and so is spaced as it.
            let em = label.format.size * to_pixels.linear.m11;
            let crisp_em = label.font().size_near(em);
            if crisp_em != em && !is_resizing {
                to_pixels.linear *= crisp_em / em;
            }
            to_pixels.linear.m11
        } else {
            math::per_axis(|axis| to_pixels.linear.column(axis).norm()).max()
        };
        let looks = Appearance {
            em: label.format.size * scale,
            growth: 0.0,
            style: label.style(),
            is_upright,
            is_resizing,
        };
        let is_stacked = label.overlaps_would_show(painter.is_opaque());
        Self {
            label,
            to_pixels,
            scale,
            looks,
            is_whole,
            is_stacked,
            is_plain: label.letters().is_none() && label.layout.largest_icon == 0.0,
            letters: label.letters(),
            snap_density: view
                .snap_density
                .filter(|_| is_upright)
                .map(|density| density * own_scale.x),
            shown_bytes: label.shown_bytes(),
            clip: label.clip(),
        }
    }

    #[inline]
    fn letter(&self, glyph: &Glyph) -> Letter {
        self.letters.map_or_else(Letter::new, |letters| *letters.at(glyph.byte))
    }

    #[inline]
    fn offset_of(&self, glyph: &Glyph) -> DVec2 {
        let Some(offset) = self.letters.map(|letters| letters.at(glyph.byte).offset) else {
            return DVec2::zeros();
        };
        self.snap_density.map_or(offset, |density| math::round_to_grid(offset, density))
    }

    #[inline]
    fn share_a_strike(&self, one: &Glyph, other: &Glyph) -> bool {
        one.face == other.face
            && one.style == other.style
            && (self.is_plain || self.are_equally_plain(one, other))
    }

    /// Whether two glyphs of one face are at one scale, and are no icons, of which each has strikes of its own.
    #[inline(never)]
    fn are_equally_plain(&self, one: &Glyph, other: &Glyph) -> bool {
        self.letter(one).scale == self.letter(other).scale
            && !self.label.font().faces()[usize::from(one.face)].is_icons()
    }

    #[inline]
    fn paint_of(&self, pass: &TextPass, glyph: &Glyph) -> MarkPaint {
        let letter = self.letter(glyph);
        MarkPaint {
            color: pass.color.or(letter.color).unwrap_or_else(|| self.label.color_at(glyph.byte)),
            opacity: self.label.opacity().min(1.0) * letter.opacity.min(1.0),
            is_in_front: pass.color.is_none(),
        }
    }

    /// Adds the lines under and through the glyphs of one line of text.
    #[inline(never)]
    fn add_rules(&self, pass: &TextPass, glyphs: &[Glyph], baseline: f64, marks: &mut Vec<Mark>) {
        let size = self.label.format.size;
        let thickness =
            size / if self.label.font().faces()[0].grid.is_some() { 10.0 } else { 16.0 };
        let are_alike = |one: &Glyph, other: &Glyph| {
            (one.level, one.style) == (other.level, other.style)
                && self.offset_of(one) == self.offset_of(other)
                && self.paint_of(pass, one) == self.paint_of(pass, other)
        };
        for run in glyphs.chunk_by(are_alike) {
            for (_, drop) in RULES.into_iter().filter(|(rule, _)| run[0].style.contains(*rule)) {
                let ends =
                    run.iter().flat_map(|glyph| [glyph.pen[0], glyph.pen[0] + glyph.advance]);
                let mut rect = Rect::bounding(
                    ends.map(|x| pass.corner + DVec2::new(x.into(), baseline + drop * size)),
                );
                if self.looks.is_upright {
                    let whole =
                        |point: DVec2| math::round_to_grid(point, DVec2::repeat(self.scale));
                    rect = Rect::new(whole(rect.min), whole(rect.max));
                    rect.max.y += math::round(thickness * self.scale).max(1.0) / self.scale;
                } else {
                    rect.max.y += thickness;
                }
                let rect = rect.grown(DVec2::repeat(pass.growth)).moved(self.offset_of(&run[0]));
                marks.push(Mark {
                    rect,
                    paint: self.paint_of(pass, &run[0]),
                    kind: MarkKind::Rule,
                });
            }
        }
    }
}

/// Whether a scale is probably on its way to another, as it is no round number.
#[inline]
fn is_passing(scale: f64) -> bool {
    4.0 * scale != math::round(4.0 * scale)
}

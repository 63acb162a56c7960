//! Turns a label's glyphs into quads.
//!
//! A label is painted in up to three *passes*: its shadow, its outline and its letters. Each pass
//! goes through the label's *runs*, which are consecutive glyphs from one [strike](super::strikes).

use nalgebra_glm::DVec2;

use super::glyph_placer::GlyphPlacer;
use super::glyph_stack::GlyphStack;
use super::marks::{Mark, MarkPaint};
use super::painter::Painter;
use super::placed_label::{PlacedLabel, TextPass, TextView, seems_animated};
use super::quad::Needs;
use super::strikes::{Appearance, StrikeChoice};
use crate::base::Color;
use crate::base::math::{self, Affine};
use crate::gpu::Filter;
use crate::text::{Glyph, Label};

/// Text of this many screen pixels per em, or fewer, is not drawn.
const LEAST_EM: f64 = 0.25;

/// Working memory for painting labels.
#[derive(Default)]
pub(super) struct Letterer {
    marks: Vec<Mark>,
    stack: GlyphStack,
}

impl Letterer {
    /// Paints a label. `to_pixels` maps label pixels to screen pixels. With `is_whole`, no glyph is
    /// culled, and `to_pixels` must have no translation.
    pub fn paint(
        &mut self,
        label: &Label,
        to_pixels: &Affine,
        is_whole: bool,
        view: TextView,
        painter: &mut Painter<'_>,
    ) {
        let placed = PlacedLabel::new(label, to_pixels, is_whole, view, painter);
        if placed.appearance.em > LEAST_EM {
            let corner = label.own_box().min;
            let growth = label.growth();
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

    fn paint_pass(&mut self, placed: &PlacedLabel<'_>, pass: &TextPass, painter: &mut Painter<'_>) {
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
        placed: &PlacedLabel<'_>,
        pass: &TextPass,
        run: &[Glyph],
        painter: &mut Painter<'_>,
    ) {
        let &PlacedLabel { label, ref to_pixels, scale, .. } = placed;
        let face = &label.font().faces()[usize::from(run[0].face)];
        let letter_scale = placed.letter(&run[0]).scale;
        let appearance = Appearance {
            em: placed.appearance.em * letter_scale,
            growth: pass.growth / label.format.size,
            style: run[0].style,
            is_resizing: placed.appearance.is_resizing || seems_animated(letter_scale),
            ..placed.appearance
        };
        if appearance.em <= LEAST_EM {
            return;
        }
        let mut choice = StrikeChoice::new(face, &appearance, painter);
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
            // This filter's sampler is always linear, so the plain program would blur a magnified
            // blit.
            painter.needs |= Needs::SDF_QUADS;
        }

        // The fast path, which nearly all text takes.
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
            let base = &cluster[0];
            let paint = paint_of(&cluster[0]);
            let offset = placed.offset_of(base);
            let to_middle =
                DVec2::new(f64::from(base.advance) / 2.0, -Glyph::MIDDLE * label.format.size);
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

    /// Paints each gathered mark as a separate quad, and clears the list.
    #[inline]
    fn paint_marks(&mut self, placed: &PlacedLabel<'_>, painter: &mut Painter<'_>) {
        self.marks.iter().for_each(|mark| mark.paint(&placed.to_pixels, placed.clip, painter));
        self.marks.clear();
    }
}

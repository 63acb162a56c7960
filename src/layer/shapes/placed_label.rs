//! The transform of one label in one view, and the colour of each of its glyphs.
//!
//! Lengths are in *label pixels* unless stated otherwise. Those are layer pixels before the label's
//! own scale and rotation, relative to its position.

use nalgebra_glm::DVec2;

use super::marks::{Mark, MarkKind, MarkPaint};
use super::painter::Painter;
use super::strikes::Appearance;
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};
use crate::text::{Glyph, Label, Letter, Letters, Style};

/// The styles that draw a rule, each with how far the rule's top is below the baseline, in ems.
const RULES: [(Style, f64); 2] = [(Style::UNDERLINE, 0.1), (Style::STRIKEOUT, -0.3)];

/// The properties of a view that affect all its labels.
#[derive(Clone, Copy)]
pub(super) struct TextView {
    /// Whether the layer is scaled uniformly, is not mirrored, and is rotated only by quarter
    /// turns.
    pub is_even: bool,
    pub is_zooming: bool,
    /// If positions snap to a grid, the grid's steps per layer pixel.
    pub snap_density: Option<DVec2>,
}

/// One label, placed in one view.
pub(super) struct PlacedLabel<'a> {
    pub label: &'a Label,
    pub to_pixels: Affine,
    /// Screen pixels per label pixel, on the axis that is magnified more.
    pub scale: f64,
    /// The appearance of the label's letters, before outlines, style spans and [`Letter`]s.
    pub appearance: Appearance,
    /// Whether the label is painted whole about the origin, to be cached. If not, its glyphs are
    /// culled one by one.
    pub is_whole: bool,
    /// Whether the label's marks are gathered for a [stack](super::glyph_stack).
    pub is_stacked: bool,
    /// Whether the label has neither icons nor [`Letter`]s.
    is_plain: bool,
    pub letters: Option<&'a Letters>,
    /// If letters' offsets snap to a grid, the grid's steps per label pixel.
    snap_density: Option<DVec2>,
    pub shown_bytes: u32,
    pub clip: Option<Rect>,
}

/// A label's shadow, its outline, or its letters.
#[derive(Clone, Copy)]
pub(super) struct TextPass {
    /// The top left of the text.
    pub corner: DVec2,
    pub growth: f64,
    /// The colour of the whole pass, or `None` to use the label's own colours.
    pub color: Option<Color>,
}

impl<'a> PlacedLabel<'a> {
    #[inline]
    pub fn new(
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
        let is_resizing = view.is_zooming || seems_animated(own_scale.x);
        let mut to_pixels = *to_pixels;
        let scale = if is_upright {
            // A pixel font near a multiple of its grid is drawn at that multiple, so its spacing is
            // scaled to match.
            let em = label.format.size * to_pixels.linear.m11;
            let crisp_em = label.font().size_near(em);
            if crisp_em != em && !is_resizing {
                to_pixels.linear *= crisp_em / em;
            }
            to_pixels.linear.m11
        } else {
            math::per_axis(|axis| to_pixels.linear.column(axis).norm()).max()
        };
        let appearance = Appearance {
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
            appearance,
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
    pub fn letter(&self, glyph: &Glyph) -> Letter {
        self.letters.map_or_else(Letter::new, |letters| *letters.at(glyph.byte))
    }

    #[inline]
    pub fn offset_of(&self, glyph: &Glyph) -> DVec2 {
        let Some(offset) = self.letters.map(|letters| letters.at(glyph.byte).offset) else {
            return DVec2::zeros();
        };
        self.snap_density.map_or(offset, |density| math::round_to_grid(offset, density))
    }

    #[inline]
    pub fn share_a_strike(&self, one: &Glyph, other: &Glyph) -> bool {
        one.face == other.face
            && one.style == other.style
            && (self.is_plain || self.are_equally_plain(one, other))
    }

    /// Whether two glyphs of one face have the same scale and are not icons. Each icon has strikes
    /// of its own.
    #[inline(never)]
    fn are_equally_plain(&self, one: &Glyph, other: &Glyph) -> bool {
        self.letter(one).scale == self.letter(other).scale
            && !self.label.font().faces()[usize::from(one.face)].is_icons()
    }

    #[inline]
    pub fn paint_of(&self, pass: &TextPass, glyph: &Glyph) -> MarkPaint {
        let letter = self.letter(glyph);
        MarkPaint {
            color: pass.color.or(letter.color).unwrap_or_else(|| self.label.color_at(glyph.byte)),
            opacity: self.label.opacity().min(1.0) * letter.opacity.min(1.0),
            is_in_front: pass.color.is_none(),
        }
    }

    /// Adds the underlines and strikeouts of one line of text.
    #[inline(never)]
    pub fn add_rules(
        &self,
        pass: &TextPass,
        glyphs: &[Glyph],
        baseline: f64,
        marks: &mut Vec<Mark>,
    ) {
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
                if self.appearance.is_upright {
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

/// Whether a scale is probably being animated. Any scale that is not a multiple of a quarter is
/// taken to be.
#[inline]
pub(super) fn seems_animated(scale: f64) -> bool {
    4.0 * scale != math::round(4.0 * scale)
}

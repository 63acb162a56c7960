use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;

use nalgebra_glm::DVec2;
use rustc_hash::FxHasher;

use super::layout::{Format, Layout, laid_out_part};
use super::overwriting::{Change, overwrite};
use super::spans::Spans;
use super::{Align, Face, Font, Letter, LetterAt, Letters, Style};
use crate::base::math::{self, Affine};
use crate::base::{
    Color, PerAxis, Placement, Rect, Vec2Like, placement_methods, properties, unique_number,
};

/// Text, to put in a [`ShapesLayer`](crate::shapes::ShapesLayer). It is drawn as it is: nothing in it
/// is markup.
///
/// It is laid out when its text or format changes, and at no other time. Lengths are in layer pixels.
///
/// ```
/// use multiplane::Color;
/// use multiplane::text::Label;
///
/// let mut score = Label::new("0").with_anchor([1.0, 0.0]).with_outline(Color::BLACK);
/// score.set_text(format_args!("{} points", 120));
/// assert_eq!(score.bounds().max.x, 0.0);
/// ```
#[derive(Clone, Debug)]
#[repr(C)] // A draw reads only the first two of a label that has not changed.
pub struct Label {
    pub(crate) placement: Placement,
    /// Changes with all but its position and its z, and is never that of a label that differs.
    pub(crate) revision: u64,
    /// A box around all of its paint, from its position, after its scale and before its rotation.
    pub(crate) reach: Rect,
    text: String,
    font: Font,
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    size: Option<f64>,
    anchor: DVec2,
    scale: DVec2,
    color: Color,
    outline: Option<Color>,
    outline_width: f64,
    shadow: Option<Color>,
    shadow_offset: DVec2,
    spans: Spans<Color>,
    letters: Option<Box<Letters>>,
    shown: Option<usize>,
    /// A text object's box, counted as [its own](Self::own_box) is.
    frame: Option<Box<Rect>>,
}

impl Label {
    /// White text in the built-in font, with its top left at the origin.
    pub fn new(text: impl fmt::Display) -> Self {
        let mut label = Self {
            placement: Placement::default(),
            revision: 0,
            reach: Rect::EMPTY,
            text: text.to_string(),
            font: Font::default(),
            format: Format {
                size: 0.0,
                align: Align::default(),
                wrap: None,
                line_spacing: 1.0,
                style: Style::default(),
                style_spans: Spans::NONE,
                kerns: true,
            },
            layout: Layout::default(),
            size: None,
            anchor: DVec2::zeros(),
            scale: DVec2::repeat(1.0),
            color: Color::WHITE,
            outline: None,
            outline_width: 1.0,
            shadow: None,
            shadow_offset: DVec2::repeat(1.0),
            spans: Spans::NONE,
            letters: None,
            shown: None,
            frame: None,
        };
        label.lay_out();
        label
    }

    /// What it says.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Sets the [text](Self::text), from a string, a number or `format_args!`, into the room that it
    /// has. If that changes it, its [spans](Self::spans), [style spans](Self::style_spans) and
    /// [letters](Self::set_letters) go.
    pub fn set_text(&mut self, text: impl fmt::Display) {
        let change = overwrite(&mut self.text, text);
        if change == Change::None {
            return;
        }
        let had_styles = !self.style_spans().is_empty();
        self.spans.clear();
        self.format.style_spans.clear();
        self.letters.iter_mut().for_each(|letters| letters.clear());
        if let Change::Digits(bytes) = change
            && !had_styles
            && self.layout.swap_digits(bytes, &self.text, &self.font, &self.format)
        {
            self.revise();
        } else {
            self.lay_out();
        }
    }

    /// What it is set in.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Sets the [font](Self::font).
    pub fn set_font(&mut self, font: &Font) {
        if self.font != *font {
            self.font = font.clone();
            self.lay_out();
        }
    }

    /// The same, with its [font](Self::font) set.
    #[must_use]
    pub fn with_font(mut self, font: &Font) -> Self {
        self.set_font(font);
        self
    }

    placement_methods!(restamp);

    properties! {
        /// Pixels to the em. With none, the default, it is [the font's own](Font::size).
        size, set_size, with_size: impl Into<Option<f64>> as Option<f64> = size => lay_out;
        /// The width past which a line goes on below. None by default.
        wrap, set_wrap, with_wrap: impl Into<Option<f64>> as Option<f64> = format.wrap => lay_out;
        /// Where its lines are within its box.
        align, set_align, with_align: Align as Align = format.align => lay_out;
        /// Multiplies the distance from line to line. 1 by default.
        line_spacing, set_line_spacing, with_line_spacing: f64 as f64 = format.line_spacing => lay_out;
        /// Bold, italic, and lines under and through. None by default.
        style, set_style, with_style: Style as Style = format.style => lay_out;
        /// The point of its box that is at its position, as fractions from the top left.
        anchor, set_anchor, with_anchor: impl Vec2Like | into_glm as DVec2 = anchor => revise;
        /// White by default.
        color, set_color, with_color: Color as Color = color => revise;
        /// The colour of a line around its letters. None by default.
        outline, set_outline, with_outline: impl Into<Option<Color>> as Option<Color> = outline => revise;
        /// That of its outline, up to half of its size. 1 by default.
        outline_width, set_outline_width, with_outline_width: f64 as f64 = outline_width => revise;
        /// The colour of a copy behind it. None by default.
        shadow, set_shadow, with_shadow: impl Into<Option<Color>> as Option<Color> = shadow => revise;
        /// How far its shadow is from it. `[1.0, 1.0]` by default.
        shadow_offset, set_shadow_offset, with_shadow_offset: impl Vec2Like | into_glm as DVec2 = shadow_offset => revise;
        /// How many `char`s of its text show, each where it will be once all do. With none, the
        /// default, all do.
        shown, set_shown, with_shown: impl Into<Option<usize>> as Option<usize> = shown => revise;
    }

    /// What it is magnified by about its position, 1 by default. Unlike a new [size](Self::size), a new scale needs no
    /// layout and few new glyphs, so use this to animate it.
    #[inline]
    pub fn scale(&self) -> DVec2 {
        self.scale
    }

    /// Sets the [scale](Self::scale), from one factor or from one for each axis.
    pub fn set_scale(&mut self, scale: impl PerAxis) {
        if std::mem::replace(&mut self.scale, scale.into_axes()) != self.scale {
            self.revise();
        }
    }

    /// The same, with its [scale](Self::scale) set.
    #[must_use]
    pub fn with_scale(mut self, scale: impl PerAxis) -> Self {
        self.set_scale(scale);
        self
    }

    /// Ranges of its text, in bytes, that have other colours.
    pub fn spans(&self) -> &[(Range<usize>, Color)] {
        self.spans.all()
    }

    /// Sets the [spans](Self::spans). One ends where the next starts, at the latest.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = (Range<usize>, Color)>) {
        self.spans.set(spans);
        self.revise();
    }

    /// The same, with its [spans](Self::spans) set.
    #[must_use]
    pub fn with_spans(mut self, spans: impl IntoIterator<Item = (Range<usize>, Color)>) -> Self {
        self.set_spans(spans);
        self
    }

    /// Ranges of its text, in bytes, that have another style in place of [its own](Self::style). They need not line up
    /// with the [spans](Self::spans) of colour.
    pub fn style_spans(&self) -> &[(Range<usize>, Style)] {
        self.format.style_spans.all()
    }

    /// Sets the [style spans](Self::style_spans), and lays it out again. One ends where the next starts, at the latest.
    pub fn set_style_spans(&mut self, spans: impl IntoIterator<Item = (Range<usize>, Style)>) {
        self.format.style_spans.set(spans);
        self.lay_out();
    }

    /// The same, with its [style spans](Self::style_spans) set.
    #[must_use]
    pub fn with_style_spans(
        mut self,
        spans: impl IntoIterator<Item = (Range<usize>, Style)>,
    ) -> Self {
        self.set_style_spans(spans);
        self
    }

    /// Moves, scales and colours each letter on its own. `letter_at` is called for each `char` of the text, in order.
    ///
    /// Call this on every frame: it lays nothing out, and allocates only when the text is longer than before. The label's
    /// box stays as it is. Accents and the parts of a ligature follow their first `char`.
    ///
    /// ```
    /// use multiplane::text::{Label, Letter};
    ///
    /// # let time = 1.0;
    /// let mut label = Label::new("Wheee!");
    /// label.set_letters(|at| Letter::new().with_offset([0.0, (6.0 * time - at.index as f64).sin()]));
    /// ```
    pub fn set_letters(&mut self, letter_at: impl FnMut(LetterAt) -> Letter) {
        self.letters.get_or_insert_default().set(laid_out_part(&self.text), letter_at);
        self.revise();
    }

    /// Puts all [letters](Self::set_letters) back as the label has them.
    pub fn clear_letters(&mut self) {
        if let Some(letters) = self.letters.as_mut().filter(|letters| !letters.is_empty()) {
            letters.clear();
            self.revise();
        }
    }

    /// The size of its box before its scale: the width of its longest line, and the height of them all.
    pub fn extent(&self) -> DVec2 {
        self.layout.extent
    }

    /// Its box in its layer; if it is rotated, the box around that.
    pub fn bounds(&self) -> Rect {
        let Placement { position, rotation, .. } = self.placement;
        let linear = math::rotation(rotation) * math::diagonal(self.scale);
        self.own_box().through(&Affine { linear, shift: position })
    }

    /// Sets what only a text object has.
    #[cfg(feature = "loading")]
    pub(crate) fn set_frame_and_kerning(&mut self, frame: Option<Rect>, kerns: bool) {
        self.frame = frame.map(Box::new);
        self.format.kerns = kerns;
        self.lay_out();
    }

    /// From its position, before its scale and its rotation.
    pub(crate) fn own_box(&self) -> Rect {
        let corner = self
            .anchor
            .zip_map(&self.extent(), |at, side| self.font.on_grain(-at * side, self.format.size));
        Rect::new(corner, corner + self.extent())
    }

    #[inline]
    pub(crate) fn frame(&self) -> Option<Rect> {
        self.frame.as_deref().copied()
    }

    /// What it is cut to, if its box sticks out of its frame.
    #[inline]
    pub(crate) fn clip(&self) -> Option<Rect> {
        self.frame().filter(|frame| !frame.encloses(&self.own_box()))
    }

    /// The width of its outline if it has one, within its limit.
    pub(crate) fn growth(&self) -> f64 {
        self.outline.map_or(0.0, |_| self.outline_width.max(0.0).min(self.format.size / 2.0))
    }

    /// `None` unless they have been [set](Self::set_letters).
    #[inline]
    pub(crate) fn letters(&self) -> Option<&Letters> {
        self.letters.as_deref().filter(|letters| !letters.is_empty())
    }

    /// A bound on how far a glyph's paint is from the middle of its advance on the baseline, before any [`Letter`].
    #[inline]
    pub(crate) fn glyph_reach(&self) -> f64 {
        1.5 * self.format.size + self.layout.largest_icon + self.growth()
    }

    /// A number that changes with what its icons show, at a time on the scene's clock. It is 0 only if it has none.
    #[inline]
    pub(crate) fn icon_stamp(&self, time: f64) -> u32 {
        if self.layout.largest_icon == 0.0 {
            return 0;
        }
        let mut hasher = FxHasher::default();
        for glyph in &self.layout.glyphs {
            if let Some(icon) = self.font.faces()[usize::from(glyph.face)].icon(glyph.id) {
                icon.state_at(time).hash(&mut hasher);
            }
        }
        (hasher.finish() as u32).max(1)
    }

    /// Whether any of it is underlined or struck out.
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        let is_ruled =
            |style: Style| style.contains(Style::UNDERLINE) || style.contains(Style::STRIKEOUT);
        is_ruled(self.format.style) || self.format.style_spans.values().any(is_ruled)
    }

    /// Whether painting its glyphs, outlines and shadows one over another would show where they overlap. `is_opaque` is
    /// whether an opaque colour hides what is behind it, given the label's opacity and its layer.
    #[inline]
    pub(crate) fn overlaps_would_show(&self, is_opaque: bool) -> bool {
        let is_translucent = |color: Color| color.a < 255;
        let is_outlined = self.growth() > 0.0;
        let is_opaque =
            is_opaque && self.letters().is_none_or(|letters| !letters.any_is_translucent);
        let mut colors = self.spans.values().chain([self.color]);
        // The shadows of bare letters are as far apart as the letters are.
        let mut behind = self.outline.into_iter().chain(self.shadow).filter(|_| is_outlined);
        (is_outlined || self.shadow.is_some() || self.has_rules())
            && (!is_opaque || colors.any(is_translucent) || behind.any(is_translucent))
    }

    /// How many bytes of its text show.
    pub(crate) fn shown_bytes(&self) -> u32 {
        let hidden = self.shown.and_then(|count| self.text.char_indices().nth(count));
        hidden.map_or(u32::MAX, |(at, _)| at as u32)
    }

    #[inline]
    pub(crate) fn color_at(&self, byte: u32) -> Color {
        self.spans.at(byte).unwrap_or(self.color)
    }

    fn lay_out(&mut self) {
        self.format.size =
            self.size.map_or_else(|| self.font.size(), |size| self.font.size_near(size));
        self.layout.set(&self.text, &self.font, &self.format);
        self.revise();
    }

    #[inline]
    fn restamp(&mut self) {
        self.revision = unique_number();
    }

    fn revise(&mut self) {
        self.restamp();
        let mut margin = DVec2::repeat(self.format.size + self.growth());
        let (own, face) = (self.own_box(), &self.font.faces()[0]);
        if face.grid.is_some() && !face.is_bitmap() {
            // A view may enlarge it a little, to make it crisp.
            margin += own.min.abs().sup(&own.max.abs()) * 1.1 * Face::NEAR;
        }
        if let Some(letters) = self.letters() {
            margin +=
                letters.furthest.add_scalar((letters.largest - 1.0).max(0.0) * self.glyph_reach());
        }
        let reach = own.grown(margin);
        let reach = self.shadow.map_or(reach, |_| reach.union(&reach.moved(self.shadow_offset)));
        self.reach = Rect::from_corners(
            reach.min.component_mul(&self.scale),
            reach.max.component_mul(&self.scale),
        );
    }
}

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

/// A piece of text, to put in a [`ShapesLayer`](crate::shapes::ShapesLayer). The text is drawn
/// literally, with no markup, so it is safe to show what a player has typed. Lengths are in layer
/// pixels.
///
/// A label is laid out when you change its text, font, size, wrap width, alignment, line spacing or
/// styles. Moving, scaling or recolouring it needs no new layout, so keep labels from frame to
/// frame. Only the first 256 KiB of the text are laid out.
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
    /// A stamp that changes with every property but the position and z. Labels that share a
    /// revision look alike.
    pub(crate) revision: u64,
    /// A bounding box of all that the label draws, relative to its position, after its scale and
    /// before its rotation.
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
    /// The box of the map's text object that the label came from, in the same coordinates as
    /// [`own_box`](Self::own_box).
    frame: Option<Box<Rect>>,
}

impl Label {
    /// Creates a label of white text in the built-in font, with its top left corner at the layer's
    /// origin.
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

    /// The label's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Sets the [text](Self::text) from a string, a number or `format_args!`, reusing the label's
    /// memory.
    ///
    /// Setting the text that the label already has changes nothing. A different text clears the
    /// [colour spans](Self::spans), the [style spans](Self::style_spans) and the [per-letter
    /// effects](Self::set_letters).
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

    /// The label's font. The default is the built-in pixel font.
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

    /// Returns the label with its [font](Self::font) set.
    #[must_use]
    pub fn with_font(mut self, font: &Font) -> Self {
        self.set_font(font);
        self
    }

    placement_methods!(restamp);

    properties! {
        /// The font size, in layer pixels per em. With `None`, the default, the label uses [the
        /// font's native size](Font::size). A pixel font in a TrueType or OpenType file snaps to a
        /// multiple of its native size, if one is near.
        size, set_size, with_size: impl Into<Option<f64>> as Option<f64> = size => lay_out;
        /// The width at which lines wrap, in layer pixels before the label's scale. With `None`,
        /// the default, lines end only at line breaks in the text.
        wrap, set_wrap, with_wrap: impl Into<Option<f64>> as Option<f64> = format.wrap => lay_out;
        /// How the lines are aligned within the label's box. [`Align::Start`] by default. To align
        /// the box itself to the label's position, use the [anchor](Self::anchor).
        align, set_align, with_align: Align as Align = format.align => lay_out;
        /// A factor that multiplies the font's distance from line to line. 1 by default.
        line_spacing, set_line_spacing, with_line_spacing: f64 as f64 = format.line_spacing => lay_out;
        /// Whether the text is bold, italic, underlined or struck out. [`Style::NONE`] by default.
        style, set_style, with_style: Style as Style = format.style => lay_out;
        /// The point of the label's box that is placed at its position, as fractions of the box's
        /// size. `[0.0, 0.0]`, the default, is the top left, and `[0.5, 1.0]` is the middle of the
        /// bottom edge.
        anchor, set_anchor, with_anchor: impl Vec2Like | into_glm as DVec2 = anchor => revise;
        /// The colour of the text. White by default.
        color, set_color, with_color: Color as Color = color => revise;
        /// The colour of an outline around the letters. `None`, the default, draws no outline.
        outline, set_outline, with_outline: impl Into<Option<Color>> as Option<Color> = outline => revise;
        /// The width of the outline in layer pixels, up to half of the font size. 1 by default. For
        /// a bitmap or pixel font, it is rounded to a whole number of the font's pixels.
        outline_width, set_outline_width, with_outline_width: f64 as f64 = outline_width => revise;
        /// The colour of a drop shadow behind the text. `None`, the default, draws no shadow.
        shadow, set_shadow, with_shadow: impl Into<Option<Color>> as Option<Color> = shadow => revise;
        /// The offset from the text to its shadow, in layer pixels. `[1.0, 1.0]` by default.
        shadow_offset, set_shadow_offset, with_shadow_offset: impl Vec2Like | into_glm as DVec2 = shadow_offset => revise;
        /// How many `char`s of the text are shown, for a typewriter effect. The whole text is laid
        /// out, so letters do not move as more appear. With `None`, the default, all are shown.
        shown, set_shown, with_shown: impl Into<Option<usize>> as Option<usize> = shown => revise;
    }

    /// The factors by which the label is magnified about its position. 1 by default.
    ///
    /// Use this to animate a label's size. Unlike a new [size](Self::size), a new scale needs no
    /// layout and few new glyphs. A scale that is not a multiple of 0.25 is taken to be part of an
    /// animation, and may draw slightly softer text, so use the size for a lasting change.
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

    /// Returns the label with its [scale](Self::scale) set.
    #[must_use]
    pub fn with_scale(mut self, scale: impl PerAxis) -> Self {
        self.set_scale(scale);
        self
    }

    /// The colour spans: byte ranges of the text, each with a colour that replaces [the
    /// label's](Self::color). They are sorted by where they start.
    pub fn spans(&self) -> &[(Range<usize>, Color)] {
        self.spans.all()
    }

    /// Replaces the [colour spans](Self::spans). Spans do not nest or overlap: a span ends early if
    /// another starts inside it.
    pub fn set_spans(&mut self, spans: impl IntoIterator<Item = (Range<usize>, Color)>) {
        self.spans.set(spans);
        self.revise();
    }

    /// Returns the label with its [colour spans](Self::spans) set.
    #[must_use]
    pub fn with_spans(mut self, spans: impl IntoIterator<Item = (Range<usize>, Color)>) -> Self {
        self.set_spans(spans);
        self
    }

    /// The style spans: byte ranges of the text, each with a style that replaces [the
    /// label's](Self::style). They need not line up with the [colour spans](Self::spans).
    pub fn style_spans(&self) -> &[(Range<usize>, Style)] {
        self.format.style_spans.all()
    }

    /// Replaces the [style spans](Self::style_spans), and lays the label out again. Spans do not
    /// nest or overlap: a span ends early if another starts inside it.
    pub fn set_style_spans(&mut self, spans: impl IntoIterator<Item = (Range<usize>, Style)>) {
        self.format.style_spans.set(spans);
        self.lay_out();
    }

    /// Returns the label with its [style spans](Self::style_spans) set.
    #[must_use]
    pub fn with_style_spans(
        mut self,
        spans: impl IntoIterator<Item = (Range<usize>, Style)>,
    ) -> Self {
        self.set_style_spans(spans);
        self
    }

    /// Moves, scales, colours and fades each letter separately, for text that waves, shakes or
    /// fades in. `letter_at` is called for each `char` of the text, in order.
    ///
    /// You can call this on every frame. It needs no layout, and after the first call it allocates
    /// only if the text has grown. The label's box does not follow the letters. Accents and the
    /// parts of a ligature follow their first `char`.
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

    /// Removes the effects of [`set_letters`](Self::set_letters).
    pub fn clear_letters(&mut self) {
        if let Some(letters) = self.letters.as_mut().filter(|letters| !letters.is_empty()) {
            letters.clear();
            self.revise();
        }
    }

    /// The size of the label's box, in layer pixels before its scale: the width of the longest
    /// line, and the height of all the lines. The outline and the shadow are not included.
    pub fn extent(&self) -> DVec2 {
        self.layout.extent
    }

    /// The label's box in layer coordinates, after its anchor, scale and position. For a rotated
    /// label, this is the axis-aligned bounding box.
    pub fn bounds(&self) -> Rect {
        let Placement { position, rotation, .. } = self.placement;
        let linear = math::rotation(rotation) * math::diagonal(self.scale);
        self.own_box().through(&Affine { linear, shift: position })
    }

    /// Sets the properties that only a map's text object has: a box to clip to, and whether to
    /// kern.
    #[cfg(feature = "loading")]
    pub(crate) fn set_frame_and_kerning(&mut self, frame: Option<Rect>, kerns: bool) {
        self.frame = frame.map(Box::new);
        self.format.kerns = kerns;
        self.lay_out();
    }

    /// The label's box relative to its position, before its scale and rotation.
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

    /// The rectangle that the label is clipped to, if its box sticks out of its frame.
    #[inline]
    pub(crate) fn clip(&self) -> Option<Rect> {
        self.frame().filter(|frame| !frame.encloses(&self.own_box()))
    }

    /// The width of the outline, clamped to its limit, or 0 if there is no outline.
    pub(crate) fn growth(&self) -> f64 {
        self.outline.map_or(0.0, |_| self.outline_width.max(0.0).min(self.format.size / 2.0))
    }

    /// The per-letter effects, or `None` unless they have been [set](Self::set_letters).
    #[inline]
    pub(crate) fn letters(&self) -> Option<&Letters> {
        self.letters.as_deref().filter(|letters| !letters.is_empty())
    }

    /// A bound on how far a glyph draws from the middle of its advance on the baseline, before any
    /// [`Letter`] is applied.
    #[inline]
    pub(crate) fn glyph_reach(&self) -> f64 {
        1.5 * self.format.size + self.layout.largest_icon + self.growth()
    }

    /// A hash of the frames that the label's icons show at a time on the scene's clock. It is 0
    /// only if the label has no icons.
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

    /// Whether any of the text is underlined or struck out.
    #[inline]
    pub(crate) fn has_rules(&self) -> bool {
        let is_ruled =
            |style: Style| style.contains(Style::UNDERLINE) || style.contains(Style::STRIKEOUT);
        is_ruled(self.format.style) || self.format.style_spans.values().any(is_ruled)
    }

    /// Whether blending the label's glyphs, outlines and shadows one by one would show where they
    /// overlap. `is_opaque` says whether an opaque colour hides what is behind it, given the
    /// label's opacity and its layer.
    #[inline]
    pub(crate) fn overlaps_would_show(&self, is_opaque: bool) -> bool {
        let is_translucent = |color: Color| color.a < 255;
        let is_outlined = self.growth() > 0.0;
        let is_opaque =
            is_opaque && self.letters().is_none_or(|letters| !letters.any_is_translucent);
        let mut colors = self.spans.values().chain([self.color]);
        // Without an outline, the letters' shadows overlap no more than the letters do.
        let mut behind = self.outline.into_iter().chain(self.shadow).filter(|_| is_outlined);
        (is_outlined || self.shadow.is_some() || self.has_rules())
            && (!is_opaque || colors.any(is_translucent) || behind.any(is_translucent))
    }

    /// How many bytes of the text are shown, or `u32::MAX` for all of them.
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
        let own = self.own_box();
        let face = &self.font.faces()[0];
        if face.grid.is_some() && !face.is_bitmap() {
            // A view may enlarge a pixel font a little, to make it crisp.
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

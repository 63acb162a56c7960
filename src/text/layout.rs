//! Breaks text into lines, and gives each glyph its place.

use std::ops::{Range, RangeInclusive};

use nalgebra_glm::DVec2;

use super::bidi::Levels;
use super::glyph::{Glyph, Manner, Shaped};
use super::numerals::Numerals;
use super::spans::Spans;
use super::{Font, Style};
use crate::base::{Rect, math};

/// Only this many bytes of a text are laid out.
const MAX_TEXT_BYTES: usize = 1 << 18;
const SPACES_TO_A_TAB: f32 = 4.0;
/// Marks a place within a word where a line may break. A hyphen is drawn only if the line does.
const SOFT_HYPHEN: char = '\u{ad}';

/// How a label's lines are aligned within its box. The box is as wide as the longest line, which
/// may be less than the [wrap width](super::Label::wrap).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Aligns lines to the left, or to the right in a right-to-left paragraph such as Arabic or
    /// Hebrew. Right-to-left text needs the feature `text`.
    #[default]
    Start,
    /// Aligns lines to the left.
    Left,
    /// Centres each line.
    Center,
    /// Aligns lines to the right.
    Right,
    /// Like `Start`, but widens the spaces in each wrapped line until the line fills the wrap
    /// width.
    Justify,
}

/// Everything that a layout depends on, apart from the text and the font.
#[derive(Clone, Debug)]
pub(crate) struct Format {
    pub size: f64,
    pub align: Align,
    pub wrap: Option<f64>,
    pub line_spacing: f64,
    pub style: Style,
    pub style_spans: Spans<Style>,
    pub kerns: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    /// The indices of the line's glyphs, without trailing spaces.
    pub glyphs: Range<usize>,
    pub baseline: f64,
    width: f64,
    is_reversed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The glyphs, in the order of their letters in the text.
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<Line>,
    /// The size of the box around all the lines.
    pub extent: DVec2,
    /// The longest side of any icon in the text, or 0 if there are no icons.
    pub largest_icon: f64,
}

struct Typesetter<'a> {
    layout: &'a mut Layout,
    text: &'a str,
    font: &'a Font,
    format: &'a Format,
    /// The bidirectional levels of the current paragraph.
    levels: Levels,
    /// Layer pixels per unit of the first face, which nearly all glyphs come from.
    first_scale: f32,
    /// The glyph for a line that ends at a soft hyphen, if the current paragraph may need it.
    hyphen: Option<Shaped>,
}

impl Layout {
    pub fn set(&mut self, text: &str, font: &Font, format: &Format) {
        self.glyphs.clear();
        self.lines.clear();
        self.extent = DVec2::zeros();
        self.largest_icon = 0.0;
        if !(format.size > 0.0 && format.size < 1e9 && format.line_spacing.abs() < 1e9) {
            return;
        }
        let text = laid_out_part(text);
        let mut setter = Typesetter::new(self, text, font, format);
        let mut start = 0;
        let is_ending = |letter| matches!(letter, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        for (at, ending) in text.match_indices(is_ending) {
            if !(ending == "\n" && text[..at].ends_with('\r')) {
                setter.add_paragraph(start..at);
            }
            start = at + ending.len();
        }
        setter.add_paragraph(start..text.len());
        self.align(font, format);
    }

    /// A fast path for [`set`](Self::set), when only some digits have turned into other digits, as
    /// in a score or a clock. Such a change moves no line break, and in most fonts all digits are
    /// equally wide. So this shapes only the changed word, and swaps in its glyphs if each is as
    /// wide as before. That is about half the work of `set`. If this returns false, the caller must
    /// call `set`.
    pub fn swap_digits(
        &mut self,
        changed: RangeInclusive<usize>,
        text: &str,
        font: &Font,
        format: &Format,
    ) -> bool {
        let text = laid_out_part(text);
        let count = self.glyphs.len();
        let after_first =
            self.glyphs.partition_point(|glyph| glyph.byte as usize <= *changed.start());
        let Some(word) = self.glyphs[..after_first].iter().rposition(|glyph| glyph.starts_word)
        else {
            return false;
        };
        let end = (after_first..count).find(|&at| self.glyphs[at].starts_word).unwrap_or(count);
        let is_after_space = word > 0
            && is_kerned_with(
                &self.glyphs[word - 1],
                self.glyphs[word].byte as usize,
                self.glyphs[word].level,
                text,
            );
        let glyphs = word - usize::from(is_after_space)..end;
        let Glyph { byte, level, .. } = self.glyphs[glyphs.start];
        let bytes =
            byte as usize..self.glyphs.get(end).map_or(text.len(), |next| next.byte as usize);
        if !bytes.contains(changed.end()) {
            return false;
        }

        Typesetter::new(self, text, font, format).add_glyphs(bytes, level);
        let (old, new) = self.glyphs.split_at_mut(count);
        let old = &mut old[glyphs];
        let fits = old.len() == new.len()
            && old.iter_mut().zip(new).all(|(old, new)| {
                // Another icon of the same width may be taller.
                let is_same_height =
                    old.id == new.id || !font.faces()[usize::from(new.face)].is_icons();
                old.id = new.id;
                (old.byte, old.face, old.level, old.advance)
                    == (new.byte, new.face, new.level, new.advance)
                    && new.pen == [0.0; 2]
                    && is_same_height
            });
        self.glyphs.truncate(count);
        fits
    }

    fn align(&mut self, font: &Font, format: &Format) {
        let face = &font.faces()[0];
        let size = format.size;
        let [ascent, height] =
            [face.ascent, face.line_height].map(|length| length * (size / face.units_per_em));
        let pitch = font.on_grain(height * format.line_spacing, size);
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        // The distance from the top of the box to the top of the next line.
        let mut top = 0.0;
        for line in &mut self.lines {
            let share = match format.align {
                Align::Start | Align::Justify => u8::from(line.is_reversed).into(),
                Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            // The line's box relative to its baseline, which grows to hold its icons.
            let mut room = Rect::new([0.0, -ascent], [0.0, height - ascent]);
            if font.has_icons() {
                for icon in self.glyphs[line.glyphs.clone()]
                    .iter()
                    .filter_map(|glyph| icon_box(glyph, font, size))
                {
                    room = room.union(&icon);
                    self.largest_icon = self.largest_icon.max(icon.size().max());
                }
            }
            line.baseline = top - room.min.y;
            self.extent = DVec2::new(width, top + room.size().y);
            top += pitch.max(0.0) + (room.size().y - height);
            let indent = font.on_grain((width - line.width) * share, size);
            let [across, down] = math::to_f32(DVec2::new(indent, line.baseline));
            for Glyph { pen, .. } in &mut self.glyphs[line.glyphs.clone()] {
                *pen = [pen[0] + across, pen[1] + down];
            }
        }
    }
}

impl<'a> Typesetter<'a> {
    #[inline]
    fn new(layout: &'a mut Layout, text: &'a str, font: &'a Font, format: &'a Format) -> Self {
        let first_scale = (format.size / font.faces()[0].units_per_em) as f32;
        Self { layout, text, font, format, levels: Levels::default(), first_scale, hyphen: None }
    }

    fn add_paragraph(&mut self, bytes: Range<usize>) {
        let paragraph = &self.text[bytes.clone()];
        let mut first = self.layout.glyphs.len();
        let as_read = self.font.with_stand_ins(paragraph);
        self.levels = Levels::of(&as_read);
        let hyphenates = self.format.wrap.is_some() && paragraph.contains(SOFT_HYPHEN);
        self.hyphen = if hyphenates { self.shape_alone("-") } else { None };
        let mut start = 0;
        // With `for_each` the search for breaks is one loop, and is not entered again for each
        // word.
        unicode_linebreak::linebreaks(&as_read).for_each(|(end, _)| {
            self.add_word(bytes.start, std::mem::replace(&mut start, end)..end);
            if self.hyphen.is_some() && paragraph[..end].ends_with(SOFT_HYPHEN) {
                self.add_soft_hyphen(bytes.start + end - SOFT_HYPHEN.len_utf8());
            }
        });
        if self.format.wrap.is_some() || paragraph.contains('\t') {
            while let Some(end) = self.find_break(first) {
                if let Some(hyphen) = self.hyphen_for(end - 1) {
                    self.layout.glyphs[end - 1] = hyphen;
                }
                self.add_line(first..end, self.format.align == Align::Justify);
                first = end;
            }
        }
        self.add_line(first..self.layout.glyphs.len(), false);
    }

    /// Appends the glyphs of one word. `bytes` is relative to `paragraph`, the byte where the
    /// word's paragraph starts.
    #[inline(never)]
    fn add_word(&mut self, paragraph: usize, bytes: Range<usize>) {
        let word = self.layout.glyphs.len();
        let level = self.levels.run_at(bytes.start, bytes.end).0;
        let space = self.take_back_space(paragraph + bytes.start, level);
        let first_glyph = self.layout.glyphs.len();
        let mut start = bytes.start - usize::from(space.is_some());
        while start < bytes.end {
            let (level, end) = self.levels.run_at(start, bytes.end);
            self.add_glyphs(paragraph + start..paragraph + end, level);
            start = end;
        }
        if let Some(glyph) = self.layout.glyphs.get_mut(word) {
            glyph.starts_word = true;
        }
        if let Some(space) = space {
            self.merge_space(space, first_glyph);
        }
    }

    fn shape_alone(&self, letter: &str) -> Option<Shaped> {
        self.font.shaper().shape(self.font.faces(), letter, Manner::PLAIN).first().copied()
    }

    /// Appends a blank glyph of no width, which becomes a hyphen if a line ends there.
    #[cold]
    fn add_soft_hyphen(&mut self, byte: usize) {
        let level = self.layout.glyphs.last().map_or(0, |last| last.level);
        let blank = self.shape_alone(" ").map(|space| self.place(&space, byte, level));
        self.layout.glyphs.extend(blank.map(|blank| Glyph { advance: 0.0, ..blank }));
    }

    /// The hyphen that replaces the glyph at an index if a line ends there, if that glyph is a soft
    /// hyphen.
    #[inline]
    fn hyphen_for(&self, index: usize) -> Option<Glyph> {
        let hyphen = self.hyphen.as_ref()?;
        let Glyph { byte, level, .. } = self.layout.glyphs[index];
        let is_soft = self.text[byte as usize..].starts_with(SOFT_HYPHEN);
        is_soft.then(|| self.place(hyphen, byte as usize, level))
    }

    /// Removes the space before a word, so that the two can be shaped together and kerned. Only a
    /// space that runs in the word's direction is removed.
    #[inline]
    fn take_back_space(&mut self, word_start: usize, level: u8) -> Option<Glyph> {
        self.layout.glyphs.pop_if(|last| is_kerned_with(last, word_start, level, self.text))
    }

    /// Gives a space that has been shaped with the word after it the kerning that it had against
    /// the word before.
    #[inline]
    fn merge_space(&mut self, before: Glyph, index: usize) {
        let face = &self.font.faces()[usize::from(before.face)];
        let unkerned = face.advance_in(before.style, face.space) * self.scale_of(before.face);
        match self.layout.glyphs.get_mut(index) {
            Some(space) if space.face == before.face => space.advance += before.advance - unkerned,
            // No kerning crosses from one face to another.
            Some(space) => *space = before,
            None => {}
        }
    }

    /// Layer pixels per unit of a face.
    #[inline(always)]
    fn scale_of(&self, face: u8) -> f32 {
        if face == 0 {
            self.first_scale
        } else {
            (self.format.size / self.font.faces()[usize::from(face)].units_per_em) as f32
        }
    }

    /// Shapes a range of the text, and appends its glyphs. Until their line is added, each glyph's
    /// `pen` holds only its offset from shaping.
    #[inline(always)]
    fn add_glyphs(&mut self, bytes: Range<usize>, level: u8) {
        let font = self.font;
        let format = self.format;
        let word = &self.text[bytes.clone()];
        let manner = Manner { is_reversed: level % 2 == 1, kerns: format.kerns };
        let mut glyphs = std::mem::take(&mut self.layout.glyphs);
        let place = |glyph: &Shaped| self.place(glyph, bytes.start, level);
        let is_number = manner == Manner::PLAIN && Numerals::is_number(word);
        if !(is_number && font.numerals().shape(word, &mut glyphs, |glyph| place(&glyph))) {
            glyphs.extend(font.shaper().shape(font.faces(), word, manner).iter().map(place));
        }
        self.layout.glyphs = glyphs;
    }

    /// Scales and styles a shaped glyph. `word` is the byte where the glyph's word starts.
    #[inline(always)]
    fn place(&self, glyph: &Shaped, word: usize, level: u8) -> Glyph {
        let scale = self.scale_of(glyph.face);
        let byte = word as u32 + glyph.byte;
        let style = self.format.style_spans.at(byte).unwrap_or(self.format.style);
        let advance = if style == Style::NONE {
            glyph.advance
        } else {
            self.font.faces()[usize::from(glyph.face)].advance_in(style, glyph.advance)
        };
        let pen = glyph.offset.map(|length| length * scale);
        Glyph {
            id: glyph.id,
            byte,
            style,
            pen,
            advance: advance * scale,
            face: glyph.face,
            level,
            starts_word: false,
        }
    }

    /// Finds where the line that starts at glyph `first` must wrap, and returns the next line's
    /// first glyph. It also sets the advances of the line's tabs.
    fn find_break(&mut self, first: usize) -> Option<usize> {
        let wrap = self.format.wrap.unwrap_or(f64::INFINITY) + 1e-3;
        let mut pen = 0.0;
        let mut word = None;
        let mut letter = None;
        for at in first..self.layout.glyphs.len() {
            let mut glyph = self.layout.glyphs[at];
            if at > first && glyph.byte != self.layout.glyphs[at - 1].byte {
                letter = Some(at);
                let hyphen_fits = || {
                    let hyphen = self.hyphen_for(at - 1);
                    hyphen.is_none_or(|hyphen| pen + f64::from(hyphen.advance) <= wrap)
                };
                word = if glyph.starts_word && hyphen_fits() { letter } else { word };
            }
            if self.text.as_bytes()[glyph.byte as usize] == b'\t' {
                let stop =
                    f64::from(self.font.faces()[0].space * self.first_scale * SPACES_TO_A_TAB)
                        .max(1e-3);
                glyph.advance = (stop - (pen + 1e-3) % stop + 1e-3) as f32;
                self.layout.glyphs[at] = glyph;
            }
            pen += f64::from(glyph.advance);
            if pen > wrap && letter.is_some() && !is_space(self.text, &glyph) {
                return word.or(letter);
            }
        }
        None
    }

    fn add_line(&mut self, glyphs: Range<usize>, is_justified: bool) {
        let text = self.text;
        let all = &mut self.layout.glyphs[glyphs.clone()];
        let count = all.iter().rposition(|glyph| !is_space(text, glyph)).map_or(0, |last| last + 1);
        let line = &mut all[..count];
        if let Some(wrap) = self.format.wrap.filter(|_| is_justified) {
            let spare = wrap - line.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>();
            let spaces = line.iter().filter(|glyph| is_space(text, glyph)).count();
            for space in line.iter_mut().filter(|glyph| is_space(text, glyph)) {
                space.advance += (spare.max(0.0) / spaces as f64) as f32;
            }
        }
        let order = self.levels.reorder(line);
        let mut width = 0.0;
        for at in 0..count {
            let glyph = &mut line[order.as_ref().map_or(at, |order| order[at])];
            glyph.pen[0] += width as f32;
            width += f64::from(glyph.advance);
        }
        let glyphs = glyphs.start..glyphs.start + count;
        let is_reversed = self.levels.base % 2 == 1;
        self.layout.lines.push(Line { glyphs, baseline: 0.0, width, is_reversed });
    }
}

/// If a glyph is an icon, its box relative to its pen.
fn icon_box(glyph: &Glyph, font: &Font, size: f64) -> Option<Rect> {
    let face = &font.faces()[usize::from(glyph.face)];
    let icon = face.icon(glyph.id)?;
    let scale = size / face.units_per_em;
    Some(Rect::new(icon.corner * scale, (icon.corner + icon.size) * scale))
}

/// The prefix of a text that is short enough to be laid out.
pub(super) fn laid_out_part(text: &str) -> &str {
    let end = (0..=text.len().min(MAX_TEXT_BYTES)).rfind(|&at| text.is_char_boundary(at));
    &text[..end.unwrap_or(0)]
}

/// Whether a glyph is a space that is shaped along with the word that starts at some byte and
/// level.
#[inline]
fn is_kerned_with(glyph: &Glyph, word_start: usize, level: u8, text: &str) -> bool {
    let byte = glyph.byte as usize;
    byte + 1 == word_start
        && text.as_bytes()[byte] == b' '
        && glyph.level == level
        && !glyph.starts_word
}

#[inline]
fn is_space(text: &str, glyph: &Glyph) -> bool {
    text.get(glyph.byte as usize..).is_some_and(|rest| rest.starts_with([' ', '\t', '\u{3000}']))
}

//! An offset, a scale and a colour for each letter of a label.

use nalgebra_glm::DVec2;

use crate::base::{Color, Vec2Like, field_builders};

/// A letter whose scale or offset is this large, or larger, is not drawn.
const MAX_NUMBER: f64 = 1e6;

/// The offset, scale, colour and opacity of one letter of a label. See
/// [`Label::set_letters`](super::Label::set_letters).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// How far the letter is moved from its place in the layout, in layer pixels before the label's
    /// scale and rotation. Zero by default.
    pub offset: DVec2,
    /// The factor by which the letter is magnified about its middle. 1 by default.
    pub scale: f64,
    /// A colour that replaces the colour of the label or of the letter's span. `None` by default.
    pub color: Option<Color>,
    /// The letter's opacity, from 0 to 1. 1 by default. It fades the letter's outline and shadow
    /// too.
    pub opacity: f64,
}

/// The place of a letter in a label's text, as [`Label::set_letters`](super::Label::set_letters)
/// passes it to your function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LetterAt {
    /// The number of `char`s before the letter. [`Label::shown`](super::Label::shown) counts in the
    /// same way.
    pub index: usize,
    /// The letter's byte offset, as used by [spans](super::Label::spans) and [`str::find`].
    pub byte: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Letters {
    /// An entry for each byte of the text, so that a glyph finds its letter without a search.
    by_byte: Vec<Letter>,
    /// The longest offset on each axis, and the largest scale.
    pub furthest: DVec2,
    pub largest: f64,
    pub any_is_translucent: bool,
}

impl Letter {
    const PLAIN: Self =
        Self { offset: DVec2::new(0.0, 0.0), scale: 1.0, color: None, opacity: 1.0 };

    /// Creates a letter with no effects, which is drawn like the rest of its label.
    pub fn new() -> Self {
        Self::PLAIN
    }

    field_builders! {
        with_offset => offset: impl Vec2Like | into_glm;
        with_scale => scale: f64;
        with_color => color: impl Into<Option<Color>>;
        with_opacity => opacity: f64;
    }
}

impl Default for Letter {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl Letters {
    pub fn set(&mut self, text: &str, mut letter_at: impl FnMut(LetterAt) -> Letter) {
        self.clear();
        for (index, (byte, own)) in text.char_indices().enumerate() {
            let mut letter = letter_at(LetterAt { index, byte });
            let is_shown = letter.opacity > 0.0
                && letter.scale > 0.0
                && letter.scale < MAX_NUMBER
                && letter.offset.iter().all(|at| at.abs() < MAX_NUMBER);
            if is_shown {
                self.furthest = self.furthest.sup(&letter.offset.abs());
                self.largest = self.largest.max(letter.scale);
                self.any_is_translucent |=
                    letter.opacity < 1.0 || letter.color.is_some_and(|color| color.a < 255);
            } else {
                letter = Letter { opacity: 0.0, ..Letter::PLAIN };
            }
            self.by_byte.resize(byte + own.len_utf8(), letter);
        }
    }

    /// Removes every letter, and keeps the memory for reuse.
    pub fn clear(&mut self) {
        self.by_byte.clear();
        *self = Self { by_byte: std::mem::take(&mut self.by_byte), ..Self::default() };
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.by_byte.is_empty()
    }

    #[inline]
    pub fn at(&self, byte: u32) -> &Letter {
        self.by_byte.get(byte as usize).unwrap_or(&Letter::PLAIN)
    }
}

//! An offset, a scale and a colour for each letter of a label.

use nalgebra_glm::DVec2;

use crate::base::{Color, Vec2Like, field_builders};

/// A letter with a larger scale or offset is not drawn.
const MAX_NUMBER: f64 = 1e6;

/// How one letter differs from the rest of its label. See [`Label::set_letters`](super::Label::set_letters).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// How far it is from its place, in the label's pixels.
    pub offset: DVec2,
    /// What it is magnified by, about its middle. 1 by default.
    pub scale: f64,
    /// A colour in place of the label's or its span's. None by default.
    pub color: Option<Color>,
    /// From 0 to 1, the default. It fades the letter's outline and shadow too.
    pub opacity: f64,
}

/// Which letter of a label's text is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LetterAt {
    /// How many `char`s come before it, as [`Label::shown`](super::Label::shown) counts them.
    pub index: usize,
    /// Where it starts, as [spans](super::Label::spans) and [`str::find`] count.
    pub byte: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Letters {
    /// By byte of the text, so that a glyph finds its own at once.
    by_byte: Vec<Letter>,
    /// The longest offset on each axis, and the largest scale.
    pub furthest: DVec2,
    pub largest: f64,
    pub any_is_translucent: bool,
}

impl Letter {
    const PLAIN: Self =
        Self { offset: DVec2::new(0.0, 0.0), scale: 1.0, color: None, opacity: 1.0 };

    /// One that is as its label has it.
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

    /// It keeps its room.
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

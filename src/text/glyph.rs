//! Glyphs, as faces shape them and draw them.

use std::hash::{Hash, Hasher};

use nalgebra_glm::IVec2;

use super::Style;
use crate::art::Image;
use crate::base::Color;

/// The glyph that stands for a letter that no face has: a box.
pub(super) const MISSING: u32 = 1 << 24;

/// Lengths are in its face's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shaped {
    pub id: u32,
    /// Where its letters start in the word.
    pub byte: u32,
    pub advance: f32,
    pub offset: [f32; 2],
    /// In the font's chain.
    pub face: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Manner {
    /// From right to left.
    pub is_reversed: bool,
    pub kerns: bool,
}

/// Lengths are in layer pixels, from the top left of the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub id: u32,
    /// Where its letters start in the text.
    pub byte: u32,
    /// On the baseline.
    pub pen: [f32; 2],
    pub advance: f32,
    pub face: u8,
    pub style: Style,
    /// An odd one runs from right to left.
    pub level: u8,
    pub(super) starts_word: bool,
}

/// How a face's glyphs are turned into pictures. Lengths are in [steps](Self::STEPS) of a texel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Raster {
    /// That of the em, or [`OWN_PIXELS`](Self::OWN_PIXELS).
    pub size: u32,
    /// How far each is grown all round, for an outline.
    pub growth: u32,
    pub is_bold: bool,
    pub is_italic: bool,
    /// Whether it is stretched a little, so that the top of an x is on an edge between pixels.
    pub is_fitted: bool,
    /// Whether it has a transparent border, which it needs unless it is only ever on whole pixels.
    pub has_border: bool,
    /// For an icon: what it shows, and whether it is drawn in white, for a shadow.
    pub icon: IconState,
    pub is_silhouette: bool,
}

/// The picture of its tileset that an icon shows, and a number that changes with each write to that picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IconState {
    pub frame: u32,
    pub revision: u32,
}

pub(crate) struct GlyphPicture {
    pub image: Image,
    /// From the pen.
    pub corner: IVec2,
}

impl Glyph {
    /// How far the middle of a capital is above the baseline, in ems.
    pub const MIDDLE: f64 = 0.35;
}

impl Raster {
    /// The size at which a bitmap or a pixel font has a texel for each of its pixels.
    pub const OWN_PIXELS: u32 = 0;
    pub const STEPS: f64 = 8.0;
    /// A glyph is drawn for so many positions across a pixel.
    pub const PHASES: u32 = 4;
    /// The longest side of a glyph that is drawn, so that it fits on one page of the atlas.
    pub(super) const LARGEST: u32 = 2040;
}

/// Each changed label looks its strikes up, so this is one word. The strikes of a face seldom differ in anything else.
impl Hash for Raster {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let icon = self.icon.frame ^ self.icon.revision.rotate_left(16);
        state.write_u64(u64::from(self.size ^ self.growth << 16) << 32 | u64::from(icon));
    }
}

impl Manner {
    pub const PLAIN: Self = Self { is_reversed: false, kerns: true };
}

pub(super) fn white(alpha: u8) -> Color {
    Color { a: alpha, ..Color::WHITE }
}

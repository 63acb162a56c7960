//! The types for a glyph at each stage: shaped, laid out and rasterised.

use std::hash::{Hash, Hasher};

use nalgebra_glm::IVec2;

use super::Style;
use crate::art::Image;
use crate::base::Color;

/// The glyph that stands for a letter that no face has: a box.
pub(super) const MISSING: u32 = 1 << 24;

/// A glyph of a shaped word. Lengths are in its face's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shaped {
    pub id: u32,
    /// The byte offset of the glyph's letters in the word.
    pub byte: u32,
    pub advance: f32,
    pub offset: [f32; 2],
    /// The index of the glyph's face in the font's chain.
    pub face: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Manner {
    /// Whether the text runs from right to left.
    pub is_reversed: bool,
    pub kerns: bool,
}

/// A glyph that has been laid out. Lengths are in layer pixels, from the top left of the text.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glyph {
    pub id: u32,
    /// The byte offset of the glyph's letters in the text.
    pub byte: u32,
    /// The glyph's origin, on the baseline.
    pub pen: [f32; 2],
    pub advance: f32,
    pub face: u8,
    pub style: Style,
    /// The bidirectional embedding level. An odd level runs from right to left.
    pub level: u8,
    pub(super) starts_word: bool,
}

/// The settings with which a face's glyphs are rasterised. Lengths are in [steps](Self::STEPS),
/// which are fractions of a texel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Raster {
    /// The size of the em, or [`OWN_PIXELS`](Self::OWN_PIXELS).
    pub size: u32,
    /// How far each glyph is grown all round, to make an outline.
    pub growth: u32,
    pub is_bold: bool,
    pub is_italic: bool,
    /// Whether glyphs are stretched a little vertically, so that the x-height is a whole number of
    /// pixels.
    pub is_fitted: bool,
    /// Whether glyphs have a transparent border. They need one unless they are only ever drawn on
    /// whole pixels.
    pub has_border: bool,
    /// For an icon, the frame that it shows.
    pub icon: IconState,
    /// Whether an icon is drawn in plain white, for an outline or a shadow.
    pub is_silhouette: bool,
}

/// The picture of its tileset that an icon shows, and a number that changes with each write to that
/// picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct IconState {
    pub frame: u32,
    pub revision: u32,
}

pub(crate) struct GlyphPicture {
    pub image: Image,
    /// The offset from the pen to the image's top left, in texels.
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
    /// The number of horizontal subpixel positions at which a glyph can be rasterised.
    pub const PHASES: u32 = 4;
    /// The longest side of a glyph that is drawn, so that it fits on one page of the atlas.
    pub(super) const MAX_SIDE: u32 = 2040;
}

/// Every changed label looks up its strikes, so the hash is kept to one word. The strikes of one
/// face seldom differ only in the fields that are left out.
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

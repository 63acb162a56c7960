//! One font file, of either kind.

use super::bitmap::BitmapFace;
use super::distance_field;
use super::glyph::{GlyphPicture, Raster};
#[cfg(feature = "text")]
use super::outline::OutlineFace;
use crate::base::{Error, ErrorKind, Identity, math};

/// Lengths are in its own units, which for a bitmap are pixels.
pub(crate) struct Face {
    pub identity: Identity,
    pub family: String,
    /// The name that it shares with other widths and weights, if it has one.
    #[cfg_attr(not(feature = "tiled"), expect(dead_code))]
    pub superfamily: String,
    pub units_per_em: f64,
    /// Pixels to the em, if it is a bitmap font or a pixel font in outlines.
    pub grid: Option<f64>,
    /// From the top of a line to its baseline.
    pub ascent: f64,
    pub line_height: f64,
    /// The advance of a space, before any kerning.
    pub space: f32,
    pub is_bold: bool,
    pub is_italic: bool,
    pub warnings: Vec<Error>,
    pub(super) glyphs: Glyphs,
}

pub(super) enum Glyphs {
    Bitmap(BitmapFace),
    #[cfg(feature = "text")]
    Outline(OutlineFace),
}

impl Face {
    pub(super) fn of_bitmaps(glyphs: BitmapFace, size: f64, ascent: f64, line_height: f64) -> Self {
        Self {
            identity: Identity::default(),
            family: String::new(),
            superfamily: String::new(),
            units_per_em: size,
            grid: glyphs.field_range.is_none().then_some(size),
            ascent,
            line_height,
            space: glyphs.space(size),
            is_bold: false,
            is_italic: false,
            warnings: Vec::new(),
            glyphs: Glyphs::Bitmap(glyphs),
        }
    }

    /// Whether its glyphs are painted, and so have one size.
    pub fn is_bitmap(&self) -> bool {
        matches!(&self.glyphs, Glyphs::Bitmap(face) if face.field_range.is_none())
    }

    /// If it has a grid, and a size is near enough to a multiple of that to be drawn as one, which multiple.
    #[inline]
    pub fn multiple_near(&self, size: f64) -> Option<f64> {
        let scale = size / self.grid?;
        let whole = math::round(scale);
        // A pixel font's stated size is often rounded, as 10 for a grid of 10.24.
        let tolerance = if self.is_bitmap() { 1e-6 } else { (0.04 * whole).min(0.25) };
        (whole >= 1.0 && (scale - whole).abs() < tolerance).then_some(whole)
    }

    pub(super) fn has(&self, letter: char) -> bool {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.has(letter),
            #[cfg(feature = "text")]
            Glyphs::Outline(face) => face.has(letter),
        }
    }

    /// How much wider a glyph gets when it is made bold. An outline grows into the gaps that it has.
    pub(super) fn emboldening(&self) -> f32 {
        self.grid.map_or(0.0, |grid| (self.units_per_em / grid) as f32)
    }

    /// `None` for a glyph with no paint. `phase` moves an outline to the right.
    pub fn draw(&self, glyph: u32, phase: u32, raster: &Raster) -> Option<GlyphPicture> {
        let is_bold = raster.is_bold && !self.is_bold;
        let raster = Raster { is_bold, is_italic: raster.is_italic && !self.is_italic, ..*raster };
        match &self.glyphs {
            Glyphs::Bitmap(face) => {
                face.with_glyph(glyph, self.units_per_em, |glyph| match face.field_range {
                    Some(range) => {
                        distance_field::draw(glyph, self.units_per_em as f32, range, phase, &raster)
                    }
                    None => glyph.draw(&raster),
                })
            }
            #[cfg(feature = "text")]
            Glyphs::Outline(face) => face.draw(glyph, phase, &raster),
        }
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}

//! A *face*: the glyphs of one font file of any kind, or a font's icons.

use super::Style;
use super::bitmap::BitmapFace;
use super::distance_field;
use super::glyph::{GlyphPicture, Raster};
use super::icons::{Icon, IconFace, IconLine};
#[cfg(feature = "text")]
use super::outline::OutlineFace;
use crate::art::Tile;
use crate::base::{Error, ErrorKind, Identity, math};

/// One face in a font's fallback chain. Lengths are in the face's own units, which for a bitmap
/// font are pixels.
pub(crate) struct Face {
    pub identity: Identity,
    pub family: String,
    /// The typographic family name, which the face shares with other widths and weights. It may be
    /// empty.
    #[cfg_attr(not(feature = "tiled-core"), expect(dead_code))]
    pub superfamily: String,
    pub units_per_em: f64,
    /// The face's own pixels per em, if it is a bitmap font or a pixel font stored as outlines.
    pub grid: Option<f64>,
    /// The distance from the top of a line to its baseline.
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
    Icons(IconFace),
    #[cfg(feature = "text")]
    Outline(OutlineFace),
}

impl Face {
    /// How much a pixel font may be enlarged or shrunk to make it crisp, as a fraction of its size.
    pub const NEAR: f64 = 0.04;

    pub(super) fn of_bitmaps(glyphs: BitmapFace, size: f64, ascent: f64, line_height: f64) -> Self {
        let grid = glyphs.field_range.is_none().then_some(size);
        let space = glyphs.space(size);
        Self { grid, space, ..Self::unnamed(Glyphs::Bitmap(glyphs), size, ascent, line_height) }
    }

    /// Creates a face of icons that are sized to suit this face's letters.
    pub(super) fn icons(&self, icons: impl Iterator<Item = (char, Tile)>) -> Self {
        let units_per_em = self.grid.unwrap_or(1.0);
        let [ascent, height, space] =
            [self.ascent, self.line_height, self.space.into()].map(|length| {
                let length = length * units_per_em / self.units_per_em;
                if self.grid.is_some() { length.round() } else { length }
            });
        let icons = IconFace::new(
            icons,
            &IconLine { grid: self.grid, ascent, height, space },
            self.is_bitmap(),
        );
        // Claiming to be bold and italic already stops styles from thickening or slanting the
        // icons.
        Self {
            grid: self.grid,
            is_bold: true,
            is_italic: true,
            ..Self::unnamed(Glyphs::Icons(icons), units_per_em, ascent, height)
        }
    }

    fn unnamed(glyphs: Glyphs, units_per_em: f64, ascent: f64, line_height: f64) -> Self {
        Self {
            identity: Identity::default(),
            family: String::new(),
            superfamily: String::new(),
            units_per_em,
            grid: None,
            ascent,
            line_height,
            space: 0.0,
            is_bold: false,
            is_italic: false,
            warnings: Vec::new(),
            glyphs,
        }
    }

    #[inline]
    pub fn is_icons(&self) -> bool {
        matches!(self.glyphs, Glyphs::Icons(_))
    }

    /// The icon for a glyph id, or `None` if this is not a face of icons or it lacks that icon.
    #[inline]
    pub fn icon(&self, glyph: u32) -> Option<&Icon> {
        if let Glyphs::Icons(face) = &self.glyphs { face.get(glyph) } else { None }
    }

    /// Whether the face's glyphs are painted, and so come in only one size.
    #[inline]
    pub fn is_bitmap(&self) -> bool {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.field_range.is_none(),
            Glyphs::Icons(face) => face.is_bitmap,
            #[cfg(feature = "text")]
            Glyphs::Outline(_) => false,
        }
    }

    /// The whole multiple of the face's grid that a size is drawn at. Returns `None` if the face
    /// has no grid, or no multiple is near enough.
    #[inline]
    pub fn multiple_near(&self, size: f64) -> Option<f64> {
        let scale = size / self.grid?;
        let whole = math::round(scale);
        // A pixel font's stated size is often rounded, as 10 for a grid of 10.24.
        let tolerance = if self.is_bitmap() { 1e-6 } else { (Self::NEAR * whole).min(0.25) };
        (whole >= 1.0 && (scale - whole).abs() < tolerance).then_some(whole)
    }

    pub(super) fn has(&self, letter: char) -> bool {
        match &self.glyphs {
            Glyphs::Bitmap(face) => face.has(letter),
            Glyphs::Icons(face) => face.get(letter.into()).is_some(),
            #[cfg(feature = "text")]
            Glyphs::Outline(face) => face.has(letter),
        }
    }

    /// A glyph's advance in a style. Synthetic bold makes a glyph of a bitmap or pixel font one
    /// pixel wider. Other glyphs grow into the gaps beside them.
    #[inline]
    pub(super) fn advance_in(&self, style: Style, advance: f32) -> f32 {
        let is_bolder = style.contains(Style::BOLD) && advance > 0.0 && !self.is_bold;
        match self.grid {
            Some(grid) if is_bolder => advance + (self.units_per_em / grid) as f32,
            _ => advance,
        }
    }

    /// Rasterises a glyph, or returns `None` if it is blank. `phase` moves a scalable glyph right
    /// by a fraction of a pixel.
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
            Glyphs::Icons(face) => face.get(glyph)?.draw(self.units_per_em, phase, &raster),
            #[cfg(feature = "text")]
            Glyphs::Outline(face) => face.draw(glyph, phase, &raster),
        }
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Malformed, cause)
}

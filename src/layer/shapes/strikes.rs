//! Chooses the strike that a face is drawn from, and how its glyphs reach the screen.
//!
//! | The text | Its strike | Its glyphs |
//! |---|---|---|
//! | A bitmap or pixel font, upright at a multiple of its grid | Its own pixels | Blits |
//! | A bitmap font otherwise | Its own pixels | Through the layer's filter |
//! | A pixel font otherwise, unless it is smaller than its grid | Its own pixels | With antialiased edges |
//! | Any other font, upright and of a steady size | Of its size on the screen | Blits |
//! | Any other font that is turned, stretched, large, or changing in size | One of two sizes to an octave | Filtered |

use super::painter::Painter;
use super::quad::{Sampling, ShapeQuad};
use crate::base::math;
use crate::gpu::Filter;
use crate::text::{Face, Raster, Style};

/// Pixels to the em. An outline font is blitted between these, and below them is too small to read.
const BLITTED: [f64; 2] = [4.0, 64.0];
/// A glyph that is larger is magnified, with its edges sharpened again.
const MAX_STRIKE: f64 = 256.0;
/// Up to this size a glyph is placed to a fraction of a pixel, which evens its spacing.
const MAX_PHASED: f64 = 32.0;

/// Some glyphs of one face, as they are to look on the screen.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// Pixels to the em.
    pub em: f64,
    /// How far they are grown for an outline, in ems.
    pub growth: f64,
    pub style: Style,
    /// Whether their axes are the screen's, at one scale.
    pub is_upright: bool,
    /// Whether their size will probably be another in the next draw.
    pub is_resizing: bool,
}

pub(super) struct StrikeChoice {
    pub raster: Raster,
    /// Pixels to a texel.
    pub texel: f64,
    /// Whether the glyphs are put on the label's whole pixels. `texel` is then whole.
    pub is_blitted: bool,
    /// For how many positions across a pixel the strike has each glyph.
    pub phases: u32,
    /// How a glyph is read if it is not a blit after all.
    pub sampling: Sampling,
    /// By how much its edges are then sharpened.
    pub contrast: f32,
}

impl StrikeChoice {
    #[inline]
    pub fn new(face: &Face, looks: &Appearance, painter: &Painter<'_>) -> Self {
        let em = looks.em;
        let multiple = face
            .multiple_near(em)
            .filter(|&whole| looks.is_upright && whole <= ShapeQuad::MAX_SCALE.into());
        let steady_multiple = multiple.filter(|_| face.is_bitmap() || !looks.is_resizing);
        let grid =
            face.grid.filter(|&grid| face.is_bitmap() || steady_multiple.is_some() || em >= grid);
        let (size, blit) = if let Some(grid) = grid {
            let is_soft =
                face.is_bitmap() && matches!(painter.filter, Filter::Linear | Filter::Painted);
            (grid, steady_multiple.filter(|&whole| !is_soft || whole == 1.0))
        } else if looks.is_upright && !looks.is_resizing && (BLITTED[0]..=BLITTED[1]).contains(&em)
        {
            // To six binary digits, which is within a sixtieth.
            (f64::from_bits((em.to_bits() + (1 << 46)) >> 47 << 47), Some(1.0))
        } else {
            (filtered_size(em), None)
        };
        let growth = match face.grid {
            Some(grid) if looks.growth > 0.0 => {
                math::round(looks.growth * grid).max(1.0) * size / grid
            }
            _ => looks.growth * size,
        };
        let is_fitted = blit.is_some() && grid.is_none();
        let raster = Raster {
            size: grid.map_or((size * Raster::STEPS) as u32, |_| Raster::OWN_PIXELS),
            growth: (growth * Raster::STEPS + 0.5) as u32,
            is_bold: looks.style.contains(Style::BOLD),
            is_italic: looks.style.contains(Style::ITALIC),
            is_fitted,
            has_border: !(is_fitted && painter.filter == Filter::Nearest),
            ..Raster::default()
        };
        let texel = blit.unwrap_or(em / size);
        let is_scaled_outline = grid.is_none() && blit.is_none();
        Self {
            raster,
            texel,
            is_blitted: blit.is_some(),
            phases: if is_fitted && em <= MAX_PHASED { Raster::PHASES } else { 1 },
            sampling: match painter.filter {
                _ if is_scaled_outline => Sampling::Linear,
                _ if blit.is_none() && !face.is_bitmap() => Sampling::Area,
                Filter::Nearest => Sampling::Nearest,
                // A glyph has no mip levels.
                Filter::Linear | Filter::Painted if blit.is_none() => Sampling::Linear,
                _ => Sampling::Area,
            },
            contrast: if is_scaled_outline && !face.is_icons() {
                texel.max(1.0) as f32
            } else {
                1.0
            },
        }
    }
}

/// The size of the strike for text that is not blitted. There are two to an octave.
#[inline(never)]
fn filtered_size(em: f64) -> f64 {
    // Small text that is turned needs some texels to spare.
    let wanted = em.max((em * 1.25).min(BLITTED[1])).clamp(BLITTED[0], MAX_STRIKE);
    ((wanted.log2() * 2.0).ceil() / 2.0).exp2().round()
}

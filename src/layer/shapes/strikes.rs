//! Chooses the *strike* that glyphs are drawn from, and how they are sampled. A strike is the
//! glyphs of one face, rasterised at one size and in one style.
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

/// The range of sizes at which an outline font is blitted, in pixels per em. Smaller text is too
/// small to read.
const BLITTED: [f64; 2] = [4.0, 64.0];
/// The largest strike, in pixels per em. Larger glyphs are magnified, and their edges sharpened.
const MAX_STRIKE: f64 = 256.0;
/// Up to this many pixels per em, glyphs have subpixel positions, which evens out their spacing.
const MAX_PHASED: f64 = 32.0;

/// How a run of glyphs from one face should look on the screen.
#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// The size, in screen pixels per em.
    pub em: f64,
    /// How far the glyphs are expanded to make an outline, in ems.
    pub growth: f64,
    pub style: Style,
    /// Whether the glyphs are aligned with the screen's axes and scaled uniformly.
    pub is_upright: bool,
    /// Whether the glyphs' size will probably be different in the next draw.
    pub is_resizing: bool,
}

pub(super) struct StrikeChoice {
    pub raster: Raster,
    /// Screen pixels per texel of the strike.
    pub texel: f64,
    /// Whether the glyphs are placed on whole pixels from the label's position. If so, `texel` is a
    /// whole number.
    pub is_blitted: bool,
    /// The number of horizontal subpixel positions at which the strike has each glyph.
    pub phases: u32,
    /// How a glyph is sampled if it cannot be drawn as a blit.
    pub sampling: Sampling,
    /// How much such a glyph's edges are sharpened. 1 leaves them as they are.
    pub contrast: f32,
}

impl StrikeChoice {
    #[inline]
    pub fn new(face: &Face, appearance: &Appearance, painter: &Painter<'_>) -> Self {
        let em = appearance.em;
        let multiple = face
            .multiple_near(em)
            .filter(|&whole| appearance.is_upright && whole <= ShapeQuad::MAX_SCALE.into());
        let steady_multiple = multiple.filter(|_| face.is_bitmap() || !appearance.is_resizing);
        let grid =
            face.grid.filter(|&grid| face.is_bitmap() || steady_multiple.is_some() || em >= grid);
        let (size, blit) = if let Some(grid) = grid {
            let is_soft =
                face.is_bitmap() && matches!(painter.filter, Filter::Linear | Filter::Painted);
            (grid, steady_multiple.filter(|&whole| !is_soft || whole == 1.0))
        } else if appearance.is_upright
            && !appearance.is_resizing
            && (BLITTED[0]..=BLITTED[1]).contains(&em)
        {
            // Round the size to six significant bits, which is within a sixtieth.
            (f64::from_bits((em.to_bits() + (1 << 46)) >> 47 << 47), Some(1.0))
        } else {
            (filtered_size(em), None)
        };
        let growth = match face.grid {
            Some(grid) if appearance.growth > 0.0 => {
                math::round(appearance.growth * grid).max(1.0) * size / grid
            }
            _ => appearance.growth * size,
        };
        let is_fitted = blit.is_some() && grid.is_none();
        let raster = Raster {
            size: grid.map_or((size * Raster::STEPS) as u32, |_| Raster::OWN_PIXELS),
            growth: (growth * Raster::STEPS + 0.5) as u32,
            is_bold: appearance.style.contains(Style::BOLD),
            is_italic: appearance.style.contains(Style::ITALIC),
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

/// The strike size for text that is not blitted. There are two such sizes for each doubling.
#[inline(never)]
fn filtered_size(em: f64) -> f64 {
    // Small rotated text needs a strike somewhat larger than itself.
    let wanted = em.max((em * 1.25).min(BLITTED[1])).clamp(BLITTED[0], MAX_STRIKE);
    ((wanted.log2() * 2.0).ceil() / 2.0).exp2().round()
}

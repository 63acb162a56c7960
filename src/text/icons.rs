//! Tiles that stand among letters, such as a gamepad's buttons.
//!
//! Icons are the glyphs of one more face in a font's chain, so they wrap, run from right to left,
//! move and fade as letters do. Each frame of a tile, and each state of its pixels, is a strike of
//! its own.

use nalgebra_glm::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::bitmap::BitmapGlyph;
use super::coverage::{Frame, Scaler};
use super::glyph::{Glyph, GlyphPicture, IconState, Raster, Shaped, white};
use crate::art::{Image, Tile};
use crate::base::Color;
use crate::base::math::Affine;

/// The gap on each side of an icon in a scalable font, in ems.
const BEARING: f64 = 0.05;

/// A face of icons. A glyph's id is its letter's code point. Lengths are in pixels for a bitmap or
/// pixel font, and otherwise in ems.
pub(super) struct IconFace {
    icons: FxHashMap<u32, Icon>,
    /// Whether the icons belong to a bitmap font, and so are rasterised only at their own size.
    pub is_bitmap: bool,
}

pub(crate) struct Icon {
    tile: Tile,
    /// The offset from the pen to the icon's top left.
    pub corner: DVec2,
    pub size: DVec2,
    advance: f64,
}

/// The metrics of the line of text that icons are fitted to, in the icons' units.
pub(super) struct IconLine {
    /// Pixels per em, if the font has a grid.
    pub grid: Option<f64>,
    pub ascent: f64,
    pub height: f64,
    pub space: f64,
}

impl IconFace {
    pub fn new(
        icons: impl Iterator<Item = (char, Tile)>,
        line: &IconLine,
        is_bitmap: bool,
    ) -> Self {
        Self {
            icons: icons.map(|(letter, tile)| (letter.into(), Icon::new(tile, line))).collect(),
            is_bitmap,
        }
    }

    #[inline]
    pub fn get(&self, id: u32) -> Option<&Icon> {
        self.icons.get(&id)
    }

    /// Appends a glyph for each letter that is an icon, and skips others, such as accents. Each
    /// letter comes with its byte offset in the word.
    pub fn shape(&self, letters: impl Iterator<Item = (u32, char)>, out: &mut Vec<Shaped>) {
        out.extend(letters.filter_map(|(byte, letter)| {
            let advance = self.get(letter.into())?.advance as f32;
            Some(Shaped { id: letter.into(), byte, advance, ..Shaped::default() })
        }));
    }
}

impl Icon {
    fn new(tile: Tile, line: &IconLine) -> Self {
        let pixels = tile.size().cast::<f64>();
        let (size, left, gaps) = match line.grid {
            // An icon as wide as a monospaced font's cell gets no gap, so that columns stay
            // aligned.
            Some(_) => (pixels, 0.0, if pixels.x == line.space { 0.0 } else { 1.0 }),
            None => (pixels / pixels.y, BEARING, 2.0 * BEARING),
        };
        // The icon is centred on the capitals as far as the line has room. An icon taller than the
        // line is centred on the line.
        let spare = line.height - size.y;
        let level = line.ascent - Glyph::MIDDLE * line.grid.unwrap_or(1.0) - size.y / 2.0;
        let top = if spare >= 0.0 { level.clamp(0.0, spare) } else { spare / 2.0 } - line.ascent;
        let top = if line.grid.is_some() { top.floor() } else { top };
        Self { tile, corner: DVec2::new(left, top), size, advance: size.x + gaps }
    }

    /// The frame that the icon shows at a time on the scene's clock.
    #[inline]
    pub fn state_at(&self, time: f64) -> IconState {
        let frame = self.tile.frame_at(time);
        IconState { frame, revision: self.tile.tileset().revision_of(frame) as u32 }
    }

    pub(super) fn draw(
        &self,
        units_per_em: f64,
        phase: u32,
        raster: &Raster,
    ) -> Option<GlyphPicture> {
        let paint_at = self.painter(raster);
        if raster.size == Raster::OWN_PIXELS {
            let frame = Frame::around(self.corner.cast(), (self.corner + self.size).cast())?;
            let paint = |x, y| {
                paint_at(
                    DVec2::new(f64::from(x), f64::from(y))
                        .add_scalar(0.5)
                        .component_div(&self.size),
                )
            };
            return BitmapGlyph::new(Image::from_fn(frame.size, paint).ok()?, frame.corner, 0.0)
                .draw(raster);
        }

        // The icon's sides are put on whole pixels, so that they are crisp.
        let scaler = Scaler::new(raster, phase, 0.0);
        let corner = scaler.to_pixels((self.corner / units_per_em).cast()).map(f32::round);
        let size = (self.size / units_per_em)
            .cast::<f32>()
            .map(|side| (side * scaler.em.x).round().max(1.0));
        let frame = scaler.frame(corner, corner + size)?;
        let texels_to_a_pixel = self.tile.size().y as f32 / size.y;
        let samples = (2.0 * texels_to_a_pixel)
            .ceil()
            .clamp(if size.max() > 128.0 { 2.0 } else { 4.0 }, 16.0);
        let sample =
            |pixel: Vec2| paint_at((pixel - corner).component_div(&size).cast()).premultiplied(1.0);
        let pixels = frame.supersample(samples as u32, sample);
        let rgba: Vec<u8> = pixels.flatten().map(|channel| (255.0 * channel + 0.5) as u8).collect();
        if raster.growth == 0 {
            return Some(frame.holding(Image::from_rgba(frame.size, rgba).ok()?.unpremultiplied()));
        }
        let fill: Vec<u8> = rgba.into_iter().skip(3).step_by(4).collect();
        scaler.finish(frame, &fill, |grower| grower.add_edge_of(&fill))
    }

    /// Returns a function that gives the colour at a point of the flipped icon. Points run from 0
    /// to 1 on each axis.
    fn painter(&self, raster: &Raster) -> impl Fn(DVec2) -> Color {
        let frame = raster.icon.frame;
        let picture = self.tile.picture(frame);
        let own = self.tile.rect_of(frame);
        let placement = self.tile.in_box(frame);
        let shown = own.through(&placement);
        let to_picture = Affine::scaling(shown.size()).moved(shown.min).then(&placement.inverse());
        move |share| {
            let point = to_picture.apply(share);
            if !own.contains(point) {
                return Color::TRANSPARENT;
            }
            let color: Color = bytemuck::cast(picture.row(point.y as u32)[point.x as usize]);
            if raster.is_silhouette { white(color.a) } else { color }
        }
    }
}

/// The letter that stands in for an icon when a text's direction and line breaks are worked out.
/// The stand-in has the same length in UTF-8, takes its neighbours' direction, and stays with a
/// word or a number that it touches.
pub(super) fn stand_in_for(letter: char) -> char {
    ['*', '¦', '★', '\u{1d300}'][letter.len_utf8() - 1]
}

//! Draws a font's letters into the tiles of a tileset.

use std::ops::Range;

use nalgebra_glm::{DVec2, IVec2, UVec2};

use super::glyph::{GlyphPicture, IconState, MISSING, Manner, Raster, Shaped};
use super::{Face, Font};
use crate::art::{Image, Picture, Tileset};
use crate::base::{Color, Error, ErrorKind, Result, Vec2Like, math};

const MAX_CELL: u32 = 512;
const MAX_PIXELS: u64 = 1 << 26;
/// A pixel font stays at its native size in a cell that is at least this fraction of the size that
/// it needs, since a line has spare room above and below its letters.
const LEAST_ROOM: f64 = 0.6;

impl Font {
    /// Draws letters into a tileset, for a grid of text such as a roguelike's screen. The tileset
    /// has one tile of `cell` pixels for each of `letters`, in order. Line breaks in `letters` are
    /// ignored. No renderer is needed.
    ///
    /// The letters are white unless the font has colours of its own, so you can colour them with [a
    /// cell's colour](crate::GridLayer::set_color) or a tint. They are as large as fits in a cell,
    /// are centred in it, and share a baseline. A bitmap font keeps to a whole multiple of its
    /// [size](Self::size), and so does a pixel font unless the cell is far too small. Box-drawing
    /// characters are extended to the cell's edges, so that they join up.
    ///
    /// ```
    /// let glyphs = multiplane::text::Font::default().tileset("@#.g", [8, 12])?;
    /// let goblin = glyphs.tile(3)?;
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if a side of `cell` is 0 or over 512 pixels, or if the tiles would have over 64 M
    /// pixels in all.
    pub fn tileset(&self, letters: &str, cell: impl Vec2Like<u32>) -> Result<Tileset> {
        let cell = cell.into_glm();
        let letters = letters.chars().filter(|letter| !matches!(letter, '\n' | '\r'));
        let count = letters.clone().count() as u64;
        Image::check_size(cell)?;
        if cell.max() > MAX_CELL || count * u64::from(cell.product()) > MAX_PIXELS {
            let cause = format!(
                "{count} glyphs of {}x{} are past the limit of 512 pixels a side, and 64 M in all",
                cell.x, cell.y
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let mut shaper = self.shaper();
        let shape = |letter: char| {
            (
                letter,
                shaper.shape(self.faces(), letter.encode_utf8(&mut [0; 4]), Manner::PLAIN).to_vec(),
            )
        };
        let shaped: Vec<_> = letters.map(shape).collect();

        // Only the first face sets the size. A fallback's wide letters are shrunk one by one, and
        // do not shrink all the others.
        let face = &self.faces()[0];
        let own_glyphs =
            shaped.iter().flat_map(|(_, glyphs)| glyphs).filter(|glyph| glyph.face == 0);
        let widest = own_glyphs.map(|glyph| f64::from(glyph.advance)).fold(0.0, f64::max);
        let room = cell.cast::<f64>();
        let size = face.units_per_em * (room.y / face.line_height).min(room.x / widest);
        let size = size_within(face, size);
        let drawn: Vec<_> = shaped
            .iter()
            .map(|(letter, glyphs)| DrawnLetter::new(self, *letter, glyphs, size, room))
            .collect();

        // The line is centred, and then moved if that keeps more of the letters in their cells.
        let paint =
            drawn.iter().filter(|letter| letter.joined.is_none()).flat_map(DrawnLetter::rows);
        let (top, bottom) =
            paint.fold((0, 0), |(top, bottom), rows| (rows.start.min(top), rows.end.max(bottom)));
        let highest = -top;
        let lowest = cell.y as i32 - bottom;
        let baseline = if highest <= lowest {
            centered_baseline(face, size, room).clamp(highest, lowest)
        } else {
            (highest + lowest).div_euclid(2)
        };
        let tiles = drawn.iter().map(|letter| letter.in_cell(cell, baseline));
        Ok(Tileset::collection(tiles.collect::<Result<Vec<_>>>()?))
    }
}

/// One letter, rasterised for its cell. Lengths are in pixels.
struct DrawnLetter {
    /// Each glyph's pen position and picture. The pen is relative to the left of the cell and to
    /// the baseline.
    glyphs: Vec<(IVec2, GlyphPicture)>,
    /// Tile pixels per texel of the glyphs' pictures.
    texel: i32,
    joined: Option<JoinedBox>,
}

/// Where a box-drawing character lies in its cell. Its picture is sampled only between the pixels
/// `first` and `last`, which are well inside its own box. Clamping to those extends its edges to
/// the cell's edges.
struct JoinedBox {
    baseline: i32,
    first: IVec2,
    last: IVec2,
}

impl DrawnLetter {
    /// Rasterises a letter from its `glyphs`, which are all from one face. `size` is the font size
    /// that most letters have, and `room` is the size of a cell.
    fn new(font: &Font, letter: char, glyphs: &[Shaped], size: f64, room: DVec2) -> Self {
        let face = &font.faces()[glyphs.first().map_or(0, |glyph| glyph.face.into())];
        let joins = matches!(letter, '\u{2500}'..='\u{2570}' | '\u{2574}'..='\u{2590}')
            && glyphs.iter().all(|glyph| glyph.id != MISSING);
        let advance =
            glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>() / face.units_per_em;
        let limit = if joins { room.y * face.units_per_em / face.line_height } else { size };
        let size = size_within(face, limit.min(room.x / advance));
        let scale = size / face.units_per_em;
        let multiple = face.multiple_near(size);
        let raster = Raster {
            size: multiple.map_or((size * Raster::STEPS) as u32, |_| Raster::OWN_PIXELS),
            is_fitted: multiple.is_none() && !joins,
            ..Raster::default()
        };
        let left = math::round((room.x - advance * size) / 2.0);

        let mut pen = DVec2::new(left, 0.0);
        let draw = |glyph: &Shaped| {
            let place = (pen + math::to_f64(glyph.offset) * scale)
                .map(|at| at.round().clamp(-1e6, 1e6) as i32);
            pen.x += f64::from(glyph.advance) * scale;
            let icon = face.icon(glyph.id).map_or(IconState::default(), |icon| icon.state_at(0.0));
            Some((place, face.draw(glyph.id, 0, &Raster { icon, ..raster })?))
        };
        let joined = joins.then(|| {
            let baseline = centered_baseline(face, size, room);
            let corner = DVec2::new(left, f64::from(baseline) - face.ascent * scale);
            let end = corner + DVec2::new(advance * size, face.line_height * scale);
            let inset = if multiple.is_some() { 0.0 } else { 1.0 };
            JoinedBox {
                baseline,
                first: corner.map(|at| (at + inset).ceil() as i32),
                last: end.map(|at| (at - inset - 1.0).floor() as i32),
            }
        });
        Self {
            glyphs: glyphs.iter().filter_map(draw).collect(),
            texel: multiple.map_or(1, |multiple| multiple as i32),
            joined,
        }
    }

    /// The rows that each glyph covers, relative to the baseline.
    fn rows(&self) -> impl Iterator<Item = Range<i32>> {
        self.glyphs.iter().map(|(pen, picture)| {
            let paint = Picture::whole(picture.image.clone()).painted_bounds();
            let row = |y: f64| pen.y + (picture.corner.y + y as i32) * self.texel;
            row(paint.min.y)..row(paint.max.y)
        })
    }

    fn in_cell(&self, cell: UVec2, baseline: i32) -> Result<Image> {
        Image::from_fn(cell, |x, y| {
            let pixel = IVec2::new(x as i32, y as i32);
            let (pixel, baseline) = match &self.joined {
                Some(joined) => (pixel.sup(&joined.first).inf(&joined.last), joined.baseline),
                None => (pixel, baseline),
            };
            let colors = self.glyphs.iter().filter_map(|(pen, picture)| {
                let from_pen = pixel.zip_map(&(pen + IVec2::new(0, baseline)), i32::saturating_sub);
                picture.image.pixel(from_pen.zip_map(&picture.corner, |at, corner| {
                    at.div_euclid(self.texel).wrapping_sub(corner) as u32
                }))
            });
            colors.max_by_key(|color| color.a).unwrap_or(Color::TRANSPARENT)
        })
    }
}

/// The distance from the top of a cell to the baseline of a line that is centred in the cell.
fn centered_baseline(face: &Face, size: f64, room: DVec2) -> i32 {
    let above_middle = (face.ascent - face.line_height / 2.0) * size / face.units_per_em;
    math::round(room.y / 2.0 + above_middle).clamp(-1e6, 1e6) as i32
}

/// The largest size that suits a face, up to a limit. A bitmap font is never drawn smaller than it
/// was painted.
fn size_within(face: &Face, limit: f64) -> f64 {
    let Some(grid) = face.grid else { return limit };
    match (limit / grid + 1e-3).floor() {
        _ if !face.is_bitmap() && limit < LEAST_ROOM * grid => limit,
        multiple => multiple.max(1.0) * grid,
    }
}

//! Draws a font's letters into the tiles of a tileset.

use nalgebra_glm::{DVec2, IVec2, UVec2};

use super::glyph::{IconState, Manner, Raster, Shaped};
use super::{Face, Font};
use crate::art::{Image, Tileset};
use crate::base::{Color, Error, ErrorKind, Result, math};

const MAX_CELL: u32 = 512;
const MAX_PIXELS: u64 = 1 << 26;
/// Lines for boxes, and solid blocks. They must meet those in the next cells.
const JOINING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{2590}';

impl Font {
    /// A tileset with a tile for each of `letters`, in order. Line ends among those are ignored.
    ///
    /// The letters are white, so that [a cell's colour](crate::GridLayer::set_color) or a tint colours them. They are as
    /// large as fits in a cell, are centred in it, and share a baseline. A bitmap or pixel font keeps to a multiple of its
    /// [size](Self::size). Lines for boxes are drawn out to the cell's edges. It needs no renderer.
    ///
    /// ```
    /// let glyphs = multiplane::text::Font::default().tileset("@#.g", [8, 12])?;
    /// let goblin = glyphs.tile(3)?;
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is empty or over 512 pixels a side, or the tiles would have over 64 M pixels in all.
    pub fn tileset(&self, letters: &str, cell: impl Into<UVec2>) -> Result<Tileset> {
        let cell = cell.into();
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

        // A fallback's wide letters are each made to fit, and do not shrink all the others.
        let face = &self.faces()[0];
        let own_glyphs =
            shaped.iter().flat_map(|(_, glyphs)| glyphs).filter(|glyph| glyph.face == 0);
        let widest = own_glyphs.map(|glyph| f64::from(glyph.advance)).fold(0.0, f64::max);
        let room = cell.cast::<f64>();
        let size =
            size_within(face, face.units_per_em * (room.y / face.line_height).min(room.x / widest));
        let [ascent, height] =
            [face.ascent, face.line_height].map(|length| length * size / face.units_per_em);
        let line = Line {
            cell,
            size,
            baseline: math::round((room.y - height) / 2.0 + ascent),
            ascent,
            height,
        };
        let tiles =
            shaped.iter().map(|(letter, glyphs)| line.draw(self, glyphs, JOINING.contains(letter)));
        Ok(Tileset::collection(tiles.collect::<Result<Vec<_>>>()?))
    }
}

/// The line of text that runs through each cell. Lengths are in pixels.
struct Line {
    cell: UVec2,
    size: f64,
    /// From the top of the cell.
    baseline: f64,
    ascent: f64,
    height: f64,
}

impl Line {
    /// `glyphs` are those of one letter, which are all of one face.
    fn draw(&self, font: &Font, glyphs: &[Shaped], joins: bool) -> Result<Image> {
        let face = &font.faces()[glyphs.first().map_or(0, |glyph| glyph.face.into())];
        let advance =
            glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>() / face.units_per_em;
        let size = size_within(face, self.size.min(f64::from(self.cell.x) / advance));
        let multiple = face.multiple_near(size);
        let raster = Raster {
            size: multiple.map_or((size * Raster::STEPS) as u32, |_| Raster::OWN_PIXELS),
            is_fitted: multiple.is_none() && !joins,
            ..Raster::default()
        };
        let texel = multiple.map_or(1, |multiple| multiple as i32);
        let origin =
            DVec2::new(math::round((f64::from(self.cell.x) - advance * size) / 2.0), self.baseline);

        let mut pen = 0.0;
        let mut pictures = Vec::new();
        for glyph in glyphs {
            let icon = face.icon(glyph.id).map_or(IconState::default(), |icon| icon.state_at(0.0));
            let offset =
                (math::to_f64(glyph.offset) + DVec2::new(pen, 0.0)) * size / face.units_per_em;
            let place = (origin + offset).map(|at| at.round() as i32);
            pictures.extend(
                face.draw(glyph.id, 0, &Raster { icon, ..raster }).map(|picture| (place, picture)),
            );
            pen += f64::from(glyph.advance);
        }

        // A letter that joins is read only well within its own box, whose edge then goes on to that of the cell.
        let inset = if multiple.is_some() { 0.0 } else { 1.0 };
        let first = (origin - DVec2::new(0.0, self.ascent)).map(|at| (at + inset).ceil() as i32);
        let last = (origin + DVec2::new(advance * size, self.height - self.ascent))
            .map(|at| (at - inset - 1.0).floor() as i32);
        Image::from_fn(self.cell, |x, y| {
            let pixel = IVec2::new(x as i32, y as i32);
            let pixel = if joins { pixel.sup(&first).inf(&last) } else { pixel };
            let colors = pictures.iter().filter_map(|(place, picture)| {
                let within =
                    pixel.zip_map(place, |at, place| at.saturating_sub(place).div_euclid(texel));
                picture.image.pixel(
                    within.zip_map(&picture.corner, |at, corner| at.wrapping_sub(corner) as u32),
                )
            });
            colors.max_by_key(|color| color.a).unwrap_or(Color::TRANSPARENT)
        })
    }
}

/// The largest size that suits a face, up to a limit. A bitmap font is never drawn smaller than it was painted.
fn size_within(face: &Face, limit: f64) -> f64 {
    let Some(grid) = face.grid else { return limit };
    match (limit / grid + 1e-3).floor() {
        0.0 if !face.is_bitmap() => limit,
        multiple => multiple.max(1.0) * grid,
    }
}

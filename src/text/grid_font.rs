//! Cuts a font from a sheet of equal cells.

use super::bitmap::{BitmapFace, BitmapGlyph, Ink};
use super::face::Face;
use crate::art::{Image, Picture};
use crate::base::{Error, ErrorKind, Result};
use nalgebra_glm::{UVec2, Vec2};

/// How the letters of a font from [`Font::from_grid`](super::Font::from_grid) are spaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pitch {
    /// Monospaced: each letter is as wide as its cell.
    Fixed,
    /// Each letter is as wide as its visible pixels, plus a gap of one pixel. A blank letter, such
    /// as a space, is half a cell wide.
    Proportional,
}

pub(super) fn from_grid(sheet: Image, cell: UVec2, letters: &str, pitch: Pitch) -> Result<Face> {
    let letters = letters.chars().filter(|letter| !matches!(letter, '\n' | '\r'));
    let grid = sheet.size().zip_map(&cell, |side, cell| side.checked_div(cell).unwrap_or(0));
    let count = letters.clone().count();
    let room = grid.product() as usize;
    if count > room || room == 0 {
        let [cell, sheet] = [cell, sheet.size()].map(|size| format!("{}x{}", size.x, size.y));
        let cause = format!("a sheet of {sheet} has {room} cells of {cell}, for {count} letters");
        return Err(Error::new(ErrorKind::Argument, cause));
    }
    let ink = Ink::of_sheet(&sheet);
    let ascent = (cell.y - cell.y / 5) as f32;
    let mut face = BitmapFace::default();
    for (at, letter) in (0..).zip(letters) {
        let corner = UVec2::new(at % grid.x, at / grid.x).component_mul(&cell);
        let mut glyph = BitmapGlyph {
            picture: Some(Picture { image: sheet.clone(), corner, size: cell }),
            corner: Vec2::new(0.0, -ascent),
            advance: cell.x as f32,
            ink,
        };
        if pitch == Pitch::Proportional {
            let is_painted = |x: &i32| (0..cell.y as i32).any(|y| glyph.at(*x, y).a > 0);
            let mut painted = (0..cell.x as i32).filter(is_painted);
            let first = painted.next();
            let width = first.map(|first| painted.next_back().unwrap_or(first) + 1 - first);
            glyph.corner.x = -first.unwrap_or(0) as f32;
            glyph.advance = width.map_or(cell.x as i32 / 2, |width| width + 1) as f32;
        }
        face.glyphs.entry(letter.into()).or_insert(glyph);
    }
    Ok(Face::of_bitmaps(face, cell.y.into(), ascent.into(), cell.y.into()))
}

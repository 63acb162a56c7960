//! The built-in font.

use nalgebra_glm::Vec2;

use super::Face;
use super::bitmap::{BitmapFace, BitmapGlyph};
use super::glyph::white;
use crate::art::Image;

/// A line for each glyph: its letter, how far its top is above the baseline, and its rows.
const GLYPHS: &str = include_str!("pixel_font.txt");

/// For each accent: its rows of pixels, the accented letters, and their base letters.
const ACCENTED: [(&str, &str, &str); 7] = [
    ("#.. .#.", "ÀÈÌÒÙàèìòù", "AEIOUaeıou"),
    ("..# .#.", "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeıouy"),
    (".#. #.#", "ÂÊÎÔÛâêîôû", "AEIOUaeıou"),
    (".##.# #..#.", "ÃÑÕãñõ", "ANOano"),
    ("#.#", "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeıouy"),
    (".#. #.# .#.", "å", "a"),
    ("#.# .#.", "ŠŽšž", "SZsz"),
];

/// How far a glyph's top is above the baseline, and its rows of pixels.
type Drawing = (i32, Vec<&'static str>);

pub(super) fn face() -> Face {
    let parse = |line: &'static str| -> Option<(char, Drawing)> {
        let mut words = line.split(' ');
        Some((words.next()?.chars().next()?, (words.next()?.parse().ok()?, words.collect())))
    };
    let mut drawings: Vec<_> = GLYPHS.lines().filter_map(parse).collect();
    drawings.push((' ', (0, vec!["..."])));
    for (accent, letters, bases) in ACCENTED {
        for (letter, base) in letters.chars().zip(bases.chars()) {
            let base = drawings.iter().find(|(drawn, _)| *drawn == base);
            let base = base.map(|(_, drawing)| drawing.clone());
            drawings.extend(base.map(|(top, rows)| {
                let above: Vec<_> = accent.split(' ').chain(["."]).collect();
                (letter, (top + above.len() as i32, [above, rows].concat()))
            }));
        }
    }
    let mut face = BitmapFace::default();
    face.glyphs.extend(
        drawings.iter().filter_map(|(letter, drawing)| Some((u32::from(*letter), glyph(drawing)?))),
    );
    Face { family: "Multiplane".into(), ..Face::of_bitmaps(face, 10.0, 10.0, 12.0) }
}

/// Turns a drawing into a glyph. Rows that are shorter than the longest are centred.
fn glyph((top, rows): &Drawing) -> Option<BitmapGlyph> {
    let width = rows.iter().map(|row| row.len()).max()?;
    let paint = |x: u32, y: u32| {
        let row = rows[y as usize].as_bytes();
        let pixel = row.get((x as usize).wrapping_sub((width - row.len()).div_ceil(2)));
        white(if pixel == Some(&b'#') { 255 } else { 0 })
    };
    let image = Image::from_fn([width as u32, rows.len() as u32], paint).ok()?;
    Some(BitmapGlyph::new(image, Vec2::new(0.0, -top as f32), width as f32 + 1.0))
}

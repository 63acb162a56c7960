//! The frame of the box, and the icons in its text.

use multiplane::{Color, Image, Result, Tile, Tileset};

use crate::INK;

/// The letters that stand for them.
pub const COIN: char = '¤';
pub const LANTERN: char = '🏮';
pub const SPACE_BAR: char = '␣';

/// Four frames of a spinning coin, side by side.
const COINS: [&str; 9] = [
    "  yyyyy     yyy       y       yyy   ",
    " yWWGGGy   yWGGy     yWy     yGGWy  ",
    "yWGGyGGgy  yWyGy     yWy     yGyWy  ",
    "yWGGyGGgy  yWyGy     yGy     yGyWy  ",
    "yGGGyGGgy  yGyGy     yGy     yGyGy  ",
    "yGGGyGGgy  yGyGy     yGy     yGyGy  ",
    "yGGGyGggy  yGygy     ygy     ygyGy  ",
    " yGggggy   ygggy     ygy     ygggy  ",
    "  yyyyy     yyy       y       yyy   ",
];
const LANTERN_ROWS: [&str; 9] = [
    "  +++  ", "  + +  ", " yyyyy ", "yGGWGGy", "yGWWWGy", "yGWWWGy", "ygGWGgy", "yggGggy",
    " +++++ ",
];
const SPACE_BAR_ROWS: [&str; 9] = [
    " ooooooooooooooo ",
    "oWWWWWWWWWWWWWWWo",
    "oWoooooooooooooWo",
    "oWoo#ooooooo#ooWo",
    "oWoo#########ooWo",
    "oWoooooooooooooWo",
    "ooooooooooooooooo",
    "+++++++++++++++++",
    " +++++++++++++++ ",
];

pub fn icons() -> Result<[(char, Tile); 3]> {
    let spin = [(0, 0.5), (1, 0.1), (2, 0.1), (3, 0.1)];
    let coins = Tileset::sheet(image(&COINS)?, [9, 9])?.with_animation(0, spin)?;
    let others = Tileset::collection([image(&LANTERN_ROWS)?, image(&SPACE_BAR_ROWS)?]);
    Ok([(COIN, coins.tile(0)?), (LANTERN, others.tile(0)?), (SPACE_BAR, others.tile(1)?)])
}

/// Its top left quarter is mirrored to make the rest.
pub fn frame() -> Result<Tile> {
    const QUARTER: [&[u8; 6]; 6] =
        [b"  ####", b" #oooo", b"#oo+++", b"#o+###", b"#o+#..", b"#o+#.."];
    let paint = |x: u32, y: u32| color(QUARTER[y.min(10 - y) as usize][x.min(10 - x) as usize]);
    Tileset::collection([Image::from_fn([11, 11], paint)?]).tile(0)
}

fn image(rows: &[&str]) -> Result<Image> {
    let size = [rows[0].len() as u32, rows.len() as u32];
    Image::from_fn(size, |x, y| color(rows[y as usize].as_bytes()[x as usize]))
}

fn color(key: u8) -> Color {
    match key {
        b'#' => INK,
        b'o' => Color::rgb(246, 226, 176),
        b'+' => Color::rgb(186, 134, 84),
        b'.' => Color::rgb(48, 46, 84),
        b'W' => Color::rgb(255, 250, 220),
        b'G' => Color::rgb(255, 208, 80),
        b'g' => Color::rgb(232, 156, 48),
        b'y' => Color::rgb(166, 98, 40),
        _ => Color::TRANSPARENT,
    }
}

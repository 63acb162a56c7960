//! The horde's sheets. `assets/README.md` says what is in each.

use multiplane::{Clip, Color, Image, Result, Tileset};

/// The colour of outlines.
pub const INK: Color = Color::rgb(37, 26, 51);

macro_rules! image {
    ($name:literal) => {
        Image::decode(include_bytes!(concat!("../../assets/horde/", $name, ".png")))?
    };
}

pub struct Art {
    pub ground: Image,
    pub props: Tileset,
    pub enemies: Tileset,
    pub witch: Tileset,
    pub magic: Tileset,
}

impl Art {
    pub fn load() -> Result<Self> {
        Ok(Self {
            ground: image!("ground"),
            // The offset centres a prop on a cell that is 16 pixels wide.
            props: Tileset::sheet(image!("props"), [48, 64])?.with_offset([-16, 0]),
            enemies: Tileset::sheet(image!("enemies"), [18, 20])?,
            witch: Tileset::sheet(image!("witch"), [18, 20])?,
            magic: Tileset::sheet(image!("magic"), [12, 12])?,
        })
    }
}

/// A loop of four tiles in a row, from the index `first`.
pub fn clip(sheet: &Tileset, first: u32) -> Result<Clip> {
    let frames = (first..first + 4).map(|index| Ok((sheet.tile(index)?, 0.13)));
    Clip::looping(frames.collect::<Result<Vec<_>>>()?)
}

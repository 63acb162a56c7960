//! The dungeon's sheets. `assets/README.md` says what is in each.

use multiplane::{Clip, Image, Result, Tile, Tileset};

macro_rules! image {
    ($name:literal) => {
        Image::decode(include_bytes!(concat!("../../assets/", $name, ".png")))?
    };
}

pub struct Art {
    pub tiles: Tileset,
    pub props: Tileset,
    pub hero: Tileset,
    pub flames: Tileset,
    /// The light that comes through a barred window.
    pub grate: Tile,
}

impl Art {
    pub fn load() -> Result<Self> {
        let tiles = Tileset::sheet(image!("dungeon/tiles"), [16, 16])?;
        tiles.set_normal_map(&image!("dungeon/tiles-normals"))?;
        let props = Tileset::sheet(image!("dungeon/props"), [16, 32])?;
        props.set_normal_map(&image!("dungeon/props-normals"))?;
        Ok(Self {
            tiles,
            props,
            hero: Tileset::sheet(image!("island/hero"), [16, 24])?,
            flames: Tileset::sheet(image!("dungeon/flames"), [16, 16])?,
            grate: Tileset::collection([image!("dungeon/grate")]).tile(0)?,
        })
    }
}

/// The four frames in a row of a sheet.
pub fn clip(sheet: &Tileset, row: u32) -> Result<Clip> {
    let frames = (0..4).map(|column| Ok((sheet.tile_at([column, row])?, 0.12)));
    Clip::looping(frames.collect::<Result<Vec<_>>>()?)
}

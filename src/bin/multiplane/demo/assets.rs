//! The demo's files, built into the program so that it runs from anywhere.

use std::io;
use std::path::Path;

use multiplane::loading::Loader;
use multiplane::tiled::Map;
use multiplane::{Image, Result, Tileset};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("../../../../assets/island/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] = embedded! {
    "cellar.png", "cellar.tmx", "cellar.tsx", "cliffs.png", "cliffs.tsx", "clouds.png", "details.png",
    "details.tsx", "details-emission.png", "friend.png", "glow.png", "ground.png", "ground.tsx", "hero.png",
    "island.tmx", "mist.png", "props.png", "props.tsx", "props-emission.png", "roof.png", "roof.tsx",
    "roof-emission.png", "sea.png", "stores.png", "stores.tsx", "trees.png", "trees.tsx",
};

pub fn map(path: &Path) -> Result<Map> {
    let read = |path: &Path| Ok(find(path).ok_or(io::ErrorKind::NotFound)?.to_vec());
    Loader::new().with_reader(read).open(path)
}

/// A person's sheet, with a row for each of down, left, right and up.
pub fn person(name: &str) -> Result<Tileset> {
    Tileset::sheet(image(name)?, [16, 24])
}

pub fn image(name: &str) -> Result<Image> {
    Image::decode(find(name.as_ref()).unwrap_or_default())
}

fn find(path: &Path) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| path == Path::new(name)).map(|(_, bytes)| *bytes)
}

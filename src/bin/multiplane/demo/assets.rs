//! The demo's files, built into the program so that it runs from anywhere.

use std::path::Path;

use multiplane::assets::{Folder, embed};
use multiplane::tiled::Map;
use multiplane::{Image, Result, Tileset};

fn folder() -> Folder {
    embed!("assets/island")
}

pub fn map(path: &Path) -> Result<Map> {
    folder().loader().open(path)
}

/// A person's sheet, with a row for each of down, left, right and up.
pub fn person(name: &str) -> Result<Tileset> {
    Tileset::sheet(image(name)?, [16, 24])
}

pub fn image(name: &str) -> Result<Image> {
    folder().image(name)
}

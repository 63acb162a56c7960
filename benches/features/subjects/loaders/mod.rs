//! Opening a file of each format, and reloading it after a save that changes one thing.

#[path = "../../../../tests/suite/support/aseprite.rs"]
#[expect(dead_code, reason = "the tests write more kinds of chunk")]
mod aseprite;
mod fonts;
pub mod maps;
mod sprites;

use std::fs;
use std::time::{Duration, SystemTime};

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use multiplane::Image;
use multiplane::loading::{Loader, Reloadable};

use crate::Result;
use crate::table::Row;
use crate::timing::{median, once};

/// Names and contents. The first is the file that an edit changes.
pub type Files = Vec<(&'static str, Vec<u8>)>;

struct Format<T> {
    name: &'static str,
    unit: &'static str,
    sizes: [usize; 2],
    /// Takes a size and an edit, 0 or 1, which decides one cell, pixel or glyph.
    files: fn(usize, u8) -> Result<Files>,
    open: fn(&mut Loader<'_>) -> multiplane::Result<T>,
}

pub fn rows() -> Vec<Row> {
    [maps::rows, sprites::rows, fonts::rows].into_iter().flat_map(|rows| rows()).collect()
}

impl<T: Reloadable + 'static> Format<T> {
    fn rows(&self) -> [Row; 2] {
        let &Self { name, unit, sizes, files, open } = self;
        let opening = move |size| {
            save(&files(size, 0)?)?;
            median(|_| once(|| Ok(open(&mut Loader::new())?)))
        };
        let reloading = move |size| {
            let edits = [files(size, 1)?, files(size, 0)?];
            save(&edits[1])?;
            let mut loader = Loader::new().with_watching(true);
            let mut loaded = open(&mut loader)?;
            median(|round| {
                let (name, bytes) = &edits[round % 2][0];
                fs::write(name, bytes)?;
                // Saves come faster here than a file system's clock ticks.
                let stamp = SystemTime::UNIX_EPOCH + Duration::from_secs(round as u64);
                fs::File::open(name)?.set_modified(stamp)?;
                once(|| Ok(loader.reload(&mut loaded)?.then_some(()).ok_or("no save was seen")?))
            })
        };
        [
            Row::new(format!("open: {name}"), unit, sizes, opening),
            Row::new(format!("reload: {name}"), unit, sizes, reloading),
        ]
    }
}

pub fn save(files: &Files) -> Result<()> {
    Ok(files.iter().try_for_each(|(name, bytes)| fs::write(name, bytes))?)
}

fn png(image: &Image) -> Result<Vec<u8>> {
    let [width, height] = image.size().into();
    let mut bytes = Vec::new();
    PngEncoder::new(&mut bytes).write_image(
        image.rgba(),
        width,
        height,
        ExtendedColorType::Rgba8,
    )?;
    Ok(bytes)
}

/// The texts of so many items, with a separator between them.
fn joined(count: usize, separator: &str, item: impl FnMut(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

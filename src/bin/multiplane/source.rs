use std::io;
use std::path::{Path, PathBuf};

use multiplane::text::Font;
use multiplane::tiled::{Loader, Map};
use multiplane::{Filter, Layer, Result};

/// The arguments that say which map to load, and how.
#[derive(clap::Args)]
pub struct Source {
    /// A Tiled map, in TMX or JSON
    pub map: PathBuf,

    /// Give the parallax origin the opposite sign, as the Tiled 1.11 and 1.12 editors do
    #[arg(long)]
    flip_parallax_origin: bool,

    /// How to sample art that does not land exactly on pixels
    #[arg(long, default_value = "nearest")]
    filter: FilterName,

    /// A font for text objects, which match by family or else take the first. It may be repeated
    #[arg(long = "font", value_name = "FILE")]
    fonts: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    Nearest,
    Linear,
    Smooth,
}

impl Source {
    pub fn fonts(&self, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<Vec<Font>> {
        self.fonts.iter().map(|path| Font::open_with(path, &mut read)).collect()
    }

    /// Loads the map, and prints its warnings.
    pub fn load(&self, loader: Loader<'_>) -> Result<Map> {
        let mut map =
            loader.with_flipped_parallax_origin(self.flip_parallax_origin).open(&self.map)?;
        for warning in map.warnings() {
            eprintln!("warning: {warning}");
        }
        let filter = match self.filter {
            FilterName::Nearest => Filter::Nearest,
            FilterName::Linear => Filter::Linear,
            FilterName::Smooth => Filter::Smooth,
        };
        for id in map.scene.ids() {
            map.scene[id].set_filter(filter);
        }
        Ok(map)
    }
}

use std::path::PathBuf;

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
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    Nearest,
    Linear,
    Smooth,
}

impl Source {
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

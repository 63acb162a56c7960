use std::path::PathBuf;

use multiplane::Result;
use multiplane::tiled::{Loader, Map};

/// The arguments that say which map to load, and how.
#[derive(clap::Args)]
pub struct Source {
    /// A Tiled map, in TMX or JSON
    pub map: PathBuf,

    /// Give the parallax origin the opposite sign, as the Tiled 1.11 and 1.12 editors do
    #[arg(long)]
    flip_parallax_origin: bool,
}

impl Source {
    /// Loads the map, and prints its warnings.
    pub fn load(&self, loader: Loader<'_>) -> Result<Map> {
        let map = loader.with_flipped_parallax_origin(self.flip_parallax_origin).open(&self.map)?;
        for warning in map.warnings() {
            eprintln!("warning: {warning}");
        }
        Ok(map)
    }
}

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use multiplane::loading::{Cache, Loader};
use multiplane::text::Font;
use multiplane::tiled::MapLayer;
use multiplane::{Filter, Layer, Result, Scene};

use crate::content::Content;
use crate::terminal;

/// The arguments that say which map to load, and how.
#[derive(clap::Args)]
pub struct Source {
    /// A Tiled map, in TMX or JSON, or a .world file
    pub map: PathBuf,

    /// Give the parallax origin the opposite sign, as the Tiled 1.11 and 1.12 editors do
    #[arg(long)]
    flip_parallax_origin: bool,

    /// How to sample art that does not land exactly on pixels [default: nearest]
    #[arg(long)]
    filter: Option<FilterName>,

    /// A .tiled-project file, for the defaults of classes
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,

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

    pub fn is_world(&self) -> bool {
        self.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("world"))
    }

    /// A loader with the options that were given.
    pub fn loader<'a>(&self, fonts: &[Font]) -> Loader<'a> {
        let loader =
            Loader::new().with_flipped_parallax_origin(self.flip_parallax_origin).with_fonts(fonts);
        let loader = if self.is_world() { loader.with_cache(&Cache::new()) } else { loader };
        self.project.iter().fold(loader, Loader::with_project)
    }

    /// Loads the map, or a world with none of its maps yet.
    pub fn open(&self, loader: &mut Loader<'_>, is_confined: bool) -> Result<Content> {
        if !self.is_world() {
            return loader.open(&self.map).map(Content::Map);
        }
        let world =
            loader.open_world(&self.map)?.with_interleaving(false).with_confinement(is_confined);
        Ok(Content::World(world, Scene::new()))
    }

    /// Gives every layer the filter that was asked for, or else this one.
    pub fn set_filter(&self, content: &mut Content, default: Filter) {
        let filter = self.filter.map_or(default, |name| match name {
            FilterName::Nearest => Filter::Nearest,
            FilterName::Linear => Filter::Linear,
            FilterName::Smooth => Filter::Smooth,
        });
        let layers = content.maps().into_iter().flat_map(|map| map.layers());
        for id in layers.flat_map(MapLayer::handles).collect::<Vec<_>>() {
            content.scene_mut()[id].set_filter(filter);
        }
    }
}

/// Says each once, though several maps may share the tileset that it is about.
pub fn print_warnings(content: &Content) {
    let own = if let Content::World(world, _) = content { world.warnings() } else { &[] };
    let mut said = HashSet::new();
    for warning in own.iter().chain(content.maps().into_iter().flat_map(|map| map.warnings())) {
        if said.insert(warning.to_string()) {
            terminal::warn(warning);
        }
    }
}

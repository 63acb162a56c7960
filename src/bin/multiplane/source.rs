use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use multiplane::loading::{Cache, FileKind, Loader};
use multiplane::text::Font;

use multiplane::{Filter, Layer, Result, Scene};

use crate::content::Content;
use crate::{Failure, terminal};

/// The arguments that say which map to load, and how.
#[derive(clap::Args)]
pub struct Source {
    /// A Tiled map or .world, an LDtk project, an Aseprite file, a GIF or a packed sheet
    #[arg(value_name = "FILE")]
    pub map: PathBuf,

    /// The LDtk level or world to show, by its identifier [default: all of the first world]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,

    /// The floor of an LDtk world to show [default: 0, or the nearest that it has]
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    depth: Option<i32>,

    /// Whether the parallax origin has the opposite sign to that in Tiled's manual [default: as in
    /// the editor that saved the map]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    flip_parallax_origin: Option<bool>,

    /// How to sample art that does not land exactly on pixels [default: nearest]
    #[arg(long)]
    filter: Option<FilterName>,

    /// A .tiled-project file, for the defaults of classes [default: the one that holds the map]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,

    /// A font for text objects. Each object uses the font of its family, or else the first. It may
    /// be repeated
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FilterName {
    Nearest,
    Linear,
    Smooth,
    Painted,
}

#[derive(PartialEq)]
enum Kind {
    Map,
    World,
    Ldtk,
    Sprite,
}

impl Source {
    pub fn fonts(&self, mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<Vec<Font>> {
        self.fonts.iter().map(|path| Font::open_with(path, &mut read)).collect()
    }

    /// Makes a loader with the command line's options, and prints the fonts' warnings.
    pub fn loader<'a>(&self, fonts: &[Font]) -> Loader<'a> {
        fonts.iter().flat_map(Font::warnings).for_each(terminal::warn);
        let loader = Loader::new().with_fonts(fonts).with_cache(&Cache::new());
        let loader = self
            .flip_parallax_origin
            .into_iter()
            .fold(loader, Loader::with_flipped_parallax_origin);
        self.project.iter().fold(loader, Loader::with_tiled_project)
    }

    /// Loads the file, but not the rooms of a world. `layers` names the layers of a sprite to load,
    /// and is empty for the default.
    pub fn open(
        &self,
        loader: &mut Loader<'_>,
        is_confined: bool,
        layers: &[String],
    ) -> Result<Content, Failure> {
        let path = &self.map;
        let kind = match loader.kind_of(path)? {
            Some(FileKind::TiledWorld) => Kind::World,
            Some(FileKind::Ldtk) => Kind::Ldtk,
            Some(
                FileKind::Aseprite
                | FileKind::JsonSheet
                | FileKind::XmlAtlas
                | FileKind::TextAtlas
                | FileKind::Gif,
            ) => Kind::Sprite,
            None if self.level.is_some() => Kind::Ldtk,
            // Any other file goes to the map reader, whose error says what is wrong with it.
            _ => Kind::Map,
        };
        if self.level.is_some() && kind != Kind::Ldtk {
            return Err(format!("{}: --level is for LDtk projects", path.display()).into());
        }
        if self.depth.is_some() && kind != Kind::Ldtk {
            return Err(format!("{}: --depth is for LDtk projects", path.display()).into());
        }
        Ok(match kind {
            Kind::Map => Content::Map(loader.open(path)?),
            Kind::World => {
                let world = loader.open_world(path)?.with_interleaving(false);
                Content::Maps(world.with_confinement(is_confined), Scene::new())
            }
            Kind::Sprite if layers.is_empty() => {
                Content::Sprite(loader.open_sprites(path)?, Scene::new())
            }
            Kind::Sprite => Content::Sprite(loader.open_sprite_layers(path, layers)?, Scene::new()),
            Kind::Ldtk => {
                let name = self.level.as_deref().unwrap_or_default();
                let levels = loader.list_ldtk_levels(path)?;
                if name.is_empty()
                    || (levels.iter().any(|level| level.world() == name)
                        && levels.iter().all(|level| level.name() != name))
                {
                    let mut world = loader.open_ldtk_world(path, name)?.with_interleaving(false);
                    let mut scene = Scene::new();
                    if let Some(depth) = self.depth {
                        if world.places().iter().all(|place| place.depth() != depth) {
                            return Err(format!(
                                "{}: no level has the depth {depth}",
                                path.display()
                            )
                            .into());
                        }
                        world.set_depth(&mut scene, depth);
                    }
                    Content::Levels(world, scene)
                } else {
                    Content::Level(loader.open_ldtk(path, name)?)
                }
            }
        })
    }

    /// Gives every layer the `--filter` option's filter, or else `default`. With neither, the
    /// layers are left alone.
    pub fn set_filter(&self, content: &mut Content, default: Option<Filter>) {
        let asked = self.filter.map(|name| match name {
            FilterName::Nearest => Filter::Nearest,
            FilterName::Linear => Filter::Linear,
            FilterName::Smooth => Filter::Smooth,
            FilterName::Painted => Filter::Painted,
        });
        let Some(filter) = asked.or(default) else { return };
        let layers = content.parts().into_iter().flat_map(|(data, _)| data.layers());
        let mut ids: Vec<_> = layers.flat_map(|layer| layer.handles).collect();
        if let Content::Sprite(_, scene) = content {
            ids.extend(scene.ids());
        }
        for id in ids {
            content.scene_mut()[id].set_filter(filter);
        }
    }
}

/// Prints each warning once, even if several maps share the tileset that it is about.
pub fn print_warnings(content: &Content) {
    let mut said = HashSet::new();
    for warning in content.warnings() {
        if said.insert(warning.to_string()) {
            terminal::warn(warning);
        }
    }
}

//! What `view` and `render` show: a map or a level, a world of them, or a sprite.

use multiplane::formats::ldtk::{Level, LevelData};
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::DVec2;
use multiplane::loading::{Changes, LevelFormat, Loader, Place, World};
use multiplane::tiled::{Map, MapData};
use multiplane::{Error, Rect, Result, Scene};

use crate::layer_list::{self, Listed};

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub enum Content {
    Map(Map),
    Maps(World<Map>, Scene),
    Level(Level),
    Levels(World<Level>, Scene),
    Sprite(SpriteSheet, Scene),
}

/// The data of one Tiled map or LDtk level.
#[derive(Clone, Copy)]
pub enum Data<'a> {
    Map(&'a MapData),
    Level(&'a LevelData),
}

impl Content {
    pub fn scene(&self) -> &Scene {
        match self {
            Self::Map(Map { scene, .. }) | Self::Level(Level { scene, .. }) => scene,
            Self::Maps(_, scene) | Self::Levels(_, scene) | Self::Sprite(_, scene) => scene,
        }
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        match self {
            Self::Map(Map { scene, .. }) | Self::Level(Level { scene, .. }) => scene,
            Self::Maps(_, scene) | Self::Levels(_, scene) | Self::Sprite(_, scene) => scene,
        }
    }

    /// Each loaded map or level, with the world position of its origin.
    pub fn parts(&self) -> Vec<(Data<'_>, DVec2)> {
        match self {
            Self::Map(map) => vec![(Data::Map(map), DVec2::zeros())],
            Self::Level(level) => vec![(Data::Level(level), DVec2::zeros())],
            Self::Maps(world, _) => {
                world.rooms().iter().map(|room| (Data::Map(room), room.position())).collect()
            }
            Self::Levels(world, _) => {
                world.rooms().iter().map(|room| (Data::Level(room), room.position())).collect()
            }
            Self::Sprite(..) => Vec::new(),
        }
    }

    /// The bounds of the image that the editor would export, in world pixels. For a sprite, a box
    /// that is large enough for every frame.
    pub fn frame(&self) -> Option<Rect> {
        let boxes: Vec<_> = match self {
            Self::Map(map) => vec![map.export_bounds()],
            Self::Sprite(sheet, _) => sheet
                .frames()
                .iter()
                .map(|frame| Rect::new([0.0; 2], frame.tile().size().cast()))
                .collect(),
            _ => self.parts().into_iter().map(|(data, _)| data.bounds()).collect(),
        };
        boxes.into_iter().reduce(|all, one| all.union(&one))
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        let own = match self {
            Self::Maps(world, _) => world.warnings(),
            Self::Levels(world, _) => world.warnings(),
            Self::Sprite(sheet, _) => sheet.warnings(),
            Self::Map(_) | Self::Level(_) => &[],
        };
        own.iter().chain(self.parts().into_iter().flat_map(|(data, _)| match data {
            Data::Map(map) => map.warnings(),
            Data::Level(level) => level.warnings(),
        }))
    }

    /// Returns the places of a world that have not been requested yet, and marks them as requested.
    pub fn request(&mut self) -> Vec<Place> {
        let everywhere = Rect::default().grown(1e12);
        match self {
            Self::Maps(world, _) => world.request(everywhere),
            Self::Levels(world, _) => world.request(everywhere),
            _ => Vec::new(),
        }
    }

    /// Loads a place's map or level, calls `prepare` on it, and inserts it into the world. Returns
    /// its bounds in the world.
    pub fn load(
        &mut self,
        place: &Place,
        loader: &mut Loader<'_>,
        prepare: impl FnOnce(&mut Scene, Data<'_>),
    ) -> Result<Rect> {
        match self {
            Self::Maps(world, scene) => {
                let mut map = loader.open(place.path())?;
                prepare(&mut map.scene, Data::Map(&map.data));
                Ok(world.insert(scene, place, map).bounds())
            }
            Self::Levels(world, scene) => {
                let mut level = loader.open_ldtk(place.path(), place.level())?;
                prepare(&mut level.scene, Data::Level(&level.data));
                Ok(world.insert(scene, place, level).bounds())
            }
            _ => Ok(place.bounds()),
        }
    }

    pub fn reload(&mut self, loader: &mut Loader<'_>) -> Result<bool> {
        match self {
            Self::Map(map) => loader.reload(map),
            Self::Level(level) => loader.reload(level),
            Self::Sprite(sheet, _) => loader.reload(sheet),
            Self::Maps(world, scene) => reload_world(loader, world, scene),
            Self::Levels(world, scene) => reload_world(loader, world, scene),
        }
    }
}

/// Reloads a world, and returns whether anything changed. While any of its files is broken, each
/// change returns that file's error.
fn reload_world<L: LevelFormat>(
    loader: &mut Loader<'_>,
    world: &mut World<L>,
    scene: &mut Scene,
) -> Result<bool> {
    let was_broken = world.error().is_some();
    if loader.reload_world(world, scene) == Changes::default()
        && was_broken == world.error().is_some()
    {
        return Ok(false);
    }
    world.error().cloned().map_or(Ok(true), Err)
}

impl Data<'_> {
    pub fn bounds(self) -> Rect {
        match self {
            Self::Map(map) => map.bounds(),
            Self::Level(level) => level.bounds(),
        }
    }

    pub fn layers(self) -> Vec<Listed> {
        match self {
            Self::Map(map) => layer_list::of_map(map),
            Self::Level(level) => layer_list::of_level(level),
        }
    }
}

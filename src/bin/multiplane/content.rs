//! What `view` and `render` show: one map, or all those of a world.

use multiplane::glm::DVec2;
use multiplane::loading::{Loader, World};
use multiplane::tiled::{Map, MapData, MapLayer};
use multiplane::{Rect, Result, Scene};

#[allow(clippy::large_enum_variant, reason = "there is only one")]
pub enum Content {
    Map(Map),
    World(World<Map>, Scene),
}

impl Content {
    pub fn scene(&self) -> &Scene {
        match self {
            Self::Map(Map { scene, .. }) | Self::World(_, scene) => scene,
        }
    }

    pub fn scene_mut(&mut self) -> &mut Scene {
        match self {
            Self::Map(Map { scene, .. }) | Self::World(_, scene) => scene,
        }
    }

    pub fn maps(&self) -> Vec<&MapData> {
        match self {
            Self::Map(map) => vec![map],
            Self::World(world, _) => world.rooms().iter().map(|room| &**room).collect(),
        }
    }

    /// Where the pixel origin of each of its maps is.
    pub fn origins(&self) -> Vec<DVec2> {
        match self {
            Self::Map(_) => vec![DVec2::zeros()],
            Self::World(world, _) => world.rooms().iter().map(|room| room.position()).collect(),
        }
    }

    /// What Tiled exports as an image.
    pub fn frame(&self) -> Option<Rect> {
        match self {
            Self::Map(map) => Some(map.export_bounds()),
            Self::World(..) => {
                self.maps().iter().map(|map| map.bounds()).reduce(|all, one| all.union(&one))
            }
        }
    }

    pub fn reload(&mut self, loader: &mut Loader<'_>) -> Result<bool> {
        match self {
            Self::Map(map) => loader.reload(map),
            Self::World(world, scene) => loader.reload_world(world, scene),
        }
    }
}

/// A layer, and then the groups that it is in.
pub fn lineage<'a>(map: &'a MapData, layer: &'a MapLayer) -> impl Iterator<Item = &'a MapLayer> {
    std::iter::successors(Some(layer), |layer| Some(&map.layers()[layer.group()?]))
}

/// The names of a layer's groups and then its own, with `/` between.
pub fn path_of(map: &MapData, layer: &MapLayer) -> String {
    let mut names: Vec<_> = lineage(map, layer).map(MapLayer::name).collect();
    names.reverse();
    names.join("/")
}

//! Loads a level, or a world of them.

use std::path::Path;

use nalgebra_glm::DVec2;

use super::project::Project;
use super::{Level, LevelData, LevelInfo, builder};
use crate::base::{Rect, Result};
use crate::loading::{
    Files, Keys, LevelFormat, Loader, Options, Place, ReloadState, Renumbering, RoomData, World,
};
use crate::scene::{LayerId, Scene};

/// Loads a level of an LDtk project from the file system. `level` is the level's identifier or iid,
/// or `""` for the first level. For options, use [`Loader::open_ldtk`].
pub fn open(project: impl AsRef<Path>, level: &str) -> Result<Level> {
    Loader::new().open_ldtk(project, level)
}

impl Loader<'_> {
    /// Loads a level of an LDtk project. `level` is the level's identifier or iid, or `""` for the
    /// first level.
    ///
    /// The loader caches the parsed project, so loading several of its levels in a row parses the
    /// project once.
    pub fn open_ldtk(&mut self, project: impl AsRef<Path>, level: &str) -> Result<Level> {
        self.open_level(project.as_ref(), level).map(|(scene, data)| Level { scene, data })
    }

    /// Reads the positions of the levels in one of a project's worlds. `world` is the world's
    /// identifier or iid, or `""` for the first world.
    ///
    /// No level is loaded yet. Load each one that the [`World`] requests with
    /// `open_ldtk(place.path(), place.level())`.
    pub fn open_ldtk_world(
        &mut self,
        project: impl AsRef<Path>,
        world: &str,
    ) -> Result<World<Level>> {
        self.open_places(project.as_ref(), world)
    }

    /// Lists the levels in all of a project's worlds, without loading them.
    pub fn list_ldtk_levels(&mut self, project: impl AsRef<Path>) -> Result<Vec<LevelInfo>> {
        let project = self.load(|files, _| Project::open(project.as_ref(), files))?;
        Ok(project.levels.iter().map(|(info, ..)| info.clone()).collect())
    }
}

impl LevelFormat for Level {
    type Data = LevelData;
}

impl RoomData for LevelData {
    type Whole = Level;

    fn split(level: Level) -> (Scene, Self) {
        (level.scene, level.data)
    }

    fn split_mut(level: &mut Level) -> (&mut Scene, &mut Self) {
        (&mut level.scene, &mut level.data)
    }

    fn read(
        path: &Path,
        level: &str,
        files: &mut Files<'_>,
        options: &mut Options<'_>,
    ) -> Result<(Scene, Self)> {
        builder::read(&*Project::open(path, files)?, level, files, options)
    }

    fn read_places(path: &Path, world: &str, files: &mut Files<'_>) -> Result<Vec<Place>> {
        Project::open(path, files)?.places(world)
    }

    fn part(&self) -> &str {
        &self.info.iid
    }

    fn move_by(&mut self, step: DVec2) -> Rect {
        self.bounds = self.bounds.moved(step);
        self.bounds
    }

    fn lowest_layer(&self, name: &str) -> Option<LayerId> {
        self.layer(name)?.handles().next()
    }

    fn keys(&self) -> Keys {
        let layers =
            self.layers.iter().flat_map(|layer| layer.handles().map(|id| (id, layer.key.clone())));
        let background = self.background.map(|id| (id.erased(), String::new()));
        let walls = self
            .layers
            .iter()
            .filter_map(|layer| Some((layer.walls?.erased(), format!("{}/walls", layer.key))));
        Keys {
            layers: background.into_iter().chain(layers).chain(walls).collect(),
            ..Keys::default()
        }
    }

    fn record(&mut self) -> &mut Option<Box<ReloadState>> {
        &mut self.record
    }

    fn merge_from(&mut self, _: &Self, handles: &Renumbering, _: &mut Scene) {
        self.background = self.background.map(|id| handles.layer(id.erased()).assumed());
        for layer in &mut self.layers {
            for (id, _) in &mut layer.handles {
                *id = handles.layer(*id);
            }
            layer.walls = layer.walls.map(|id| handles.layer(id.erased()).assumed());
            for entity in &mut layer.entities {
                entity.character = entity.character.map(|id| handles.character(id));
            }
        }
    }
}

//! What a format's maps must offer, to be rooms of a world and to be reloaded.

use std::path::Path;

use nalgebra_glm::DVec2;

use super::baseline::{Keys, Renumbering};
use super::reload_state::ReloadState;
use super::{Files, Options, Place};
use crate::base::{Rect, Result};
use crate::scene::{LayerId, Scene};

/// A scene and its game data, as a loader gives them: a Tiled map or an LDtk level. It is sealed.
pub trait LevelFormat: Sized {
    /// All of it but the scene.
    #[expect(private_bounds, reason = "this is the seal")]
    type Data: RoomData<Whole = Self>;
}

pub(crate) trait RoomData: Sized {
    type Whole;

    fn split(level: Self::Whole) -> (Scene, Self);

    fn split_mut(level: &mut Self::Whole) -> (&mut Scene, &mut Self);

    /// `part` says which of a file's levels is meant, if it can have several.
    fn read(
        path: &Path,
        part: &str,
        files: &mut Files<'_>,
        options: &mut Options<'_>,
    ) -> Result<(Scene, Self)>;

    /// Reads the file of a world of these.
    fn read_places(path: &Path, part: &str, files: &mut Files<'_>) -> Result<Vec<Place>>;

    /// What [`read`](Self::read) will find it by, however the file changes.
    fn part(&self) -> &str;

    /// Moves its bounds in the world, and returns them.
    fn move_by(&mut self, step: DVec2) -> Rect;

    /// The lowest of the layers that a game means by a name.
    fn lowest_layer(&self, name: &str) -> Option<LayerId>;

    fn keys(&self) -> Keys;

    /// It has one if it is being watched.
    fn record(&mut self) -> &mut Option<Box<ReloadState>>;

    /// Takes the place of an earlier load of the same file, once `scene` has been brought up to date.
    fn merge_from(&mut self, earlier: &Self, handles: &Renumbering, scene: &mut Scene);
}

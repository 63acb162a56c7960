//! What a format's maps must offer, to be rooms of a world and to be reloaded.

use std::path::Path;

use nalgebra_glm::DVec2;

use super::baseline::{Keys, Renumbering};
use super::reload::Record;
use super::{Files, Options, Place};
use crate::base::{Rect, Result};
use crate::scene::{LayerId, Scene};

/// A scene and its game data, as a loader gives them: a [`tiled::Map`](crate::tiled::Map). It is sealed.
pub trait Level: Sized {
    /// All of it but the scene.
    #[expect(private_bounds, reason = "this is the seal")]
    type Data: LevelData<Level = Self>;
}

pub(crate) trait LevelData: Sized {
    type Level;

    fn split(level: Self::Level) -> (Scene, Self);

    fn split_mut(level: &mut Self::Level) -> (&mut Scene, &mut Self);

    fn read(path: &Path, files: &mut Files<'_>, options: &mut Options<'_>)
    -> Result<(Scene, Self)>;

    /// Reads the file of a world of these.
    fn read_places(path: &Path, files: &mut Files<'_>) -> Result<Vec<Place>>;

    /// Moves its bounds in the world, and returns them.
    fn move_by(&mut self, step: DVec2) -> Rect;

    /// The lowest of the layers that a game means by a name.
    fn lowest_layer(&self, name: &str) -> Option<LayerId>;

    fn keys(&self) -> Keys;

    /// It has one if it is being watched.
    fn record(&mut self) -> &mut Option<Box<Record>>;

    /// Takes the place of an earlier load of the same file, once `scene` has been brought up to date.
    fn succeed(&mut self, earlier: &Self, handles: &Renumbering, scene: &mut Scene);
}

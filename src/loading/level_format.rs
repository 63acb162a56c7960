//! What a format's maps must implement to be rooms of a world, and to be reloaded.

use std::path::Path;

use nalgebra_glm::DVec2;

use super::baseline::{Keys, Renumbering};
use super::reload_state::ReloadState;
use super::{Files, Options, Place};
use crate::base::{Rect, Result};
use crate::scene::{LayerId, Scene};

/// A kind of map that a [`World`](super::World) can hold: a Tiled map or an LDtk level. The trait
/// is sealed.
pub trait LevelFormat: Sized {
    /// The map's game data, which is everything but its scene.
    #[expect(private_bounds, reason = "this is the seal")]
    type Data: RoomData<Whole = Self>;
}

pub(crate) trait RoomData: Sized {
    type Whole;

    fn split(level: Self::Whole) -> (Scene, Self);

    fn split_mut(level: &mut Self::Whole) -> (&mut Scene, &mut Self);

    /// Loads a map. If the file can hold several levels, `part` names the one to load.
    fn read(
        path: &Path,
        part: &str,
        files: &mut Files<'_>,
        options: &mut Options<'_>,
    ) -> Result<(Scene, Self)>;

    /// Reads a world file of this format. If the file can hold several worlds, `part` names one.
    fn read_places(path: &Path, part: &str, files: &mut Files<'_>) -> Result<Vec<Place>>;

    /// The `part` with which [`read`](Self::read) finds this level again after the file is edited.
    fn part(&self) -> &str;

    /// Moves the map's bounds by `step`, in world pixels, and returns the new bounds.
    fn move_by(&mut self, step: DVec2) -> Rect;

    /// The lowest scene layer that draws the editor's layer or group of this name.
    fn lowest_layer(&self, name: &str) -> Option<LayerId>;

    fn keys(&self) -> Keys;

    /// The state that reloading needs, which is `None` unless the map is being watched.
    fn record(&mut self) -> &mut Option<Box<ReloadState>>;

    /// Takes over the handles and the game's changes from an earlier load of the same file. `scene`
    /// has already been brought up to date.
    fn merge_from(&mut self, earlier: &Self, handles: &Renumbering, scene: &mut Scene);
}

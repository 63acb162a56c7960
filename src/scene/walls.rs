//! Gives the outline of the walls a scene's layers, each where a camera sees it in the world.

use std::sync::{MutexGuard, PoisonError};

use nalgebra_glm::DVec2;

use super::Scene;
use crate::layer::SceneView;
use crate::lighting::{Faces, Outline, Sweep};

/// A scene's outline, up to date for one camera. Any other thread that wants it waits until this is dropped.
pub(crate) struct SceneWalls<'a> {
    scene: &'a Scene,
    pub outline: MutexGuard<'a, Outline>,
}

impl Scene {
    pub(crate) fn walls(&self, scene_view: &SceneView) -> SceneWalls<'_> {
        let mut outline = self.outline.lock().unwrap_or_else(PoisonError::into_inner);
        let world = scene_view.view_at(DVec2::repeat(1.0));
        let walled = (0..self.layer_count()).filter_map(|place| {
            let layer = self.layer_at(place);
            let blocker = layer.drawable().light_blocker()?;
            let view = scene_view.view_of(layer);
            view.has_transform().then(|| (place, (blocker, view.map_to(&world))))
        });
        outline.follow(&self.lighting, walled);
        SceneWalls { scene: self, outline }
    }
}

impl SceneWalls<'_> {
    /// Replaces `faces` with at least those in a sweep of the world, counted from `origin`.
    pub fn gather(&mut self, sweep: &Sweep, origin: DVec2, faces: &mut Faces) {
        let blockers = |place| self.scene.layer_at(place).drawable().light_blocker();
        self.outline.gather(sweep, origin, &blockers, faces);
    }
}

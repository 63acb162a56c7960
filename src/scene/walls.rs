//! Gives the outline of the walls a scene's layers, each where a camera sees it in the world.

use std::sync::{MutexGuard, PoisonError};

use nalgebra_glm::DVec2;

use super::Scene;
use crate::layer::SceneView;
use crate::lighting::{Faces, Outline, Sweep};

#[derive(Debug, Default)]
pub(super) struct KeptOutline {
    outline: Outline,
    /// The revisions of the layers and of the lighting that it last followed, and the view that it did so in. Many
    /// queries in a row then look at the layers once.
    followed: Option<([u64; 2], SceneView)>,
}

/// A scene's outline, up to date for one camera. Any other thread that wants it waits until this is dropped.
pub(crate) struct SceneWalls<'a> {
    scene: &'a Scene,
    kept: MutexGuard<'a, KeptOutline>,
}

impl Scene {
    pub(crate) fn walls(&self, scene_view: &SceneView) -> SceneWalls<'_> {
        let mut kept = self.outline.lock().unwrap_or_else(PoisonError::into_inner);
        let state = ([self.layers.revision(), self.lighting.revision()], *scene_view);
        if kept.followed.replace(state) != Some(state) {
            self.update_outline(&mut kept.outline, scene_view);
        }
        SceneWalls { scene: self, kept }
    }

    fn update_outline(&self, outline: &mut Outline, scene_view: &SceneView) {
        let world = scene_view.view_at(DVec2::repeat(1.0));
        let walled = (0..self.layer_count()).filter_map(|place| {
            let layer = self.layer_at(place);
            let blocker = layer.drawable().light_blocker()?;
            let view = scene_view.view_of(layer);
            view.has_transform().then(|| (place, (blocker, view.map_to(&world))))
        });
        outline.follow(&self.lighting, walled);
    }
}

impl SceneWalls<'_> {
    pub fn outline(&self) -> &Outline {
        &self.kept.outline
    }

    /// Replaces `faces` with at least those in a sweep of the world, counted from `origin`.
    pub fn gather(&mut self, sweep: &Sweep, origin: DVec2, faces: &mut Faces) {
        let blockers = |place| self.scene.layer_at(place).drawable().light_blocker();
        self.kept.outline.gather(sweep, origin, &blockers, faces);
    }
}

//! Keeps the outline of the walls up to date with a scene's layers, each placed in the world as a
//! camera sees it.

use std::sync::{MutexGuard, PoisonError};

use nalgebra_glm::DVec2;

use super::Scene;
use crate::layer::SceneView;
use crate::lighting::{Faces, Outline, Sweep};

#[derive(Debug, Default)]
pub(super) struct KeptOutline {
    outline: Outline,
    /// The revisions of the layers and the lighting, and the view, at the last update. While these
    /// stay the same, a query need not scan the layers.
    followed: Option<([u64; 2], SceneView)>,
}

/// A lock on a scene's outline, which is up to date for one camera. Any other thread that needs the
/// outline blocks until this is dropped.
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

    /// Replaces `faces` with the faces that touch a sweep of the world, and perhaps others. Their
    /// coordinates are relative to `origin`.
    pub fn gather(&mut self, sweep: &Sweep, origin: DVec2, faces: &mut Faces) {
        let blockers = |place| self.scene.layer_at(place).drawable().light_blocker();
        self.kept.outline.gather(sweep, origin, &blockers, faces);
    }
}

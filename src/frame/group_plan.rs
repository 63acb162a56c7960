//! Decides how a group gets to the screen.

use super::pass::Laying;
use crate::base::math::Affine;
use crate::base::{Color, Rect};
use crate::camera::Viewport;
use crate::layer::SceneView;
use crate::mesh::Blending;
use crate::scene::Scene;

/// The camera's picture, as it lies on the host's framebuffer or on a group's surface.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub picture: Viewport,
}

/// What a draw has settled for one group.
pub(super) struct GroupPlan {
    pub stage: Stage,
    /// The part of the stage around it that it may paint.
    pub bounds: Rect,
    pub laying: Laying,
}

impl Stage {
    pub fn new(picture: Viewport) -> Self {
        Self { picture }
    }

    /// From a point of its surface, as OpenGL counts it, to pixels from the top left of the
    /// camera's picture.
    pub fn to_picture(self) -> Affine {
        self.picture.flip().moved(-self.picture.rect().min)
    }

    fn inner(self) -> Self {
        Self::new(Viewport::new(self.picture.size()))
    }
}

impl GroupPlan {
    pub fn new(
        scene: &Scene,
        index: usize,
        seen: &SceneView,
        outer: Stage,
        blending: Blending,
    ) -> Self {
        let group = &scene.groups()[index];
        let space = scene.space_of(group, seen).moved_to(outer.picture);
        let shown = group.shown_part(&space).map(|part| part.moved(-space.center));
        let clip = shown.filter(|_| group.clip.is_some());
        let laying = Laying {
            blending,
            tint: Color::WHITE.premultiplied(group.opacity),
            clip: clip.map(|clip| space.sampling(space.center).then(&clip.to_unit())),
            is_smooth: false,
        };
        let bounds = shown.map_or(Rect::EMPTY, |part| part.through(&space.placement(space.center)));
        Self { stage: outer.inner(), bounds, laying }
    }
}

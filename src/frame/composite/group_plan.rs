//! Decides how a group gets to the screen.

use nalgebra_glm::DVec2;

use super::pipeline::Composite;
use crate::base::{Color, Rect};
use crate::effect::Effect;
use crate::frame::request::Request;
use crate::frame::target_rect::TargetRect;
use crate::gpu::Blending;
use crate::layer::{LayerView, SceneView};
use crate::scene::{Group, Scene};

/// What a draw has settled for one group, or for a view that has effects.
pub(in crate::frame) struct GroupPlan {
    pub owner: Owner,
    pub rect: TargetRect,
    /// What it is measured in, as that lies on its target.
    pub space: LayerView,
    /// The part of the target around it that it may paint.
    pub bounds: Rect,
    pub composite: Composite,
}

#[derive(Clone, Copy)]
pub(crate) enum Owner {
    View,
    /// By its place in the scene's groups.
    Group(usize),
    ClippedLayer,
}

impl GroupPlan {
    pub fn new(
        scene: &Scene,
        owner: Owner,
        group: &Group,
        scene_view: &SceneView,
        outer: TargetRect,
        blending: Blending,
        largest_texture: u32,
    ) -> Self {
        let space = scene.space_of(group, scene_view).moved_to(outer.picture);
        let shown = group.shown_part(&space).map(|part| part.moved(-space.center));
        let clip = shown.filter(|_| group.clip.is_some());
        let composite = Composite {
            blending,
            tint: Color::WHITE.premultiplied(group.opacity),
            clip: clip.map(|clip| space.sampling(space.center).then(&clip.to_unit())),
            is_smooth: false,
        };
        let bounds = shown.map_or(Rect::EMPTY, |part| part.through(&space.placement(space.center)));

        // In whole virtual pixels, so that they stay where they were.
        let unit = scene_view.camera.pixel.max(1.0) as u32;
        let wanted = (group.margin * space.scale.amax() / f64::from(unit)).ceil() as u32;
        let room = (largest_texture.saturating_sub(outer.picture.size().max()) / 2)
            .min(scene_view.camera.picture.size().max().saturating_sub(outer.margin));
        let rect = outer.inner(wanted.min(room / unit) * unit);
        Self { owner, rect, space: space.moved_to(rect.picture), bounds, composite }
    }

    pub fn for_view(scene_view: &SceneView, outer: TargetRect) -> Self {
        let (rect, composite) = (outer.inner(0), Composite::plain(Blending::Over));
        let space = scene_view.view_at(DVec2::repeat(1.0)).moved_to(rect.picture);
        Self { owner: Owner::View, rect, space, bounds: Rect::EVERYWHERE, composite }
    }

    pub fn effects<'a>(&self, request: &Request<'a>) -> &'a [Effect] {
        match self.owner {
            Owner::View => request.camera.effects(),
            Owner::Group(index) => &request.scene.groups()[index].effects,
            Owner::ClippedLayer => &[],
        }
    }
}

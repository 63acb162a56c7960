//! Decides how a group gets to the screen.

use nalgebra_glm::DVec2;

use super::pipeline::Composite;
use crate::base::{Color, Rect};
use crate::effect::Effect;
use crate::frame::pass::Cut;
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
    pub mask: Option<MaskUse>,
}

/// How a mask that paints something in view applies to its group.
#[derive(Clone, Copy)]
pub(in crate::frame) struct MaskUse {
    /// The group's place in the scene's groups, which the mask goes by.
    pub group: usize,
    pub cut: Cut,
}

#[derive(Clone, Copy)]
pub(crate) enum Owner {
    View,
    /// By its place in the scene's groups.
    Group(usize),
    /// One that has a clip, or whose members cut each other out of a mask.
    DepthGroup,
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
            split_light: None,
        };
        let bounds = shown.map_or(Rect::EMPTY, |part| part.through(&space.placement(space.center)));
        let rect = Self::rect_within(outer, group, &space, largest_texture);
        Self { owner, rect, space: space.moved_to(rect.picture), bounds, composite, mask: None }
    }

    /// Where the picture lies on a group's target, which has room for the group's margin.
    pub fn rect_within(
        outer: TargetRect,
        group: &Group,
        space: &LayerView,
        largest_texture: u32,
    ) -> TargetRect {
        let camera = &space.scene.camera;
        // In whole virtual pixels, so that they stay where they were.
        let unit = camera.pixel.max(1.0) as u32;
        let wanted = (group.margin * space.scale.amax() / f64::from(unit)).ceil() as u32;
        let longer_side = outer.picture.size().max();
        let room = (largest_texture.saturating_sub(longer_side) / 2)
            .min((longer_side - 2 * outer.margin).saturating_sub(outer.margin));
        outer.inner(wanted.min(room / unit) * unit)
    }

    pub fn for_view(scene_view: &SceneView, outer: TargetRect) -> Self {
        let (rect, composite) = (outer.inner(0), Composite::plain(Blending::Over));
        let space = scene_view.view_at(DVec2::repeat(1.0)).moved_to(rect.picture);
        Self { owner: Owner::View, rect, space, bounds: Rect::EVERYWHERE, composite, mask: None }
    }

    pub fn effects<'a>(&self, request: &Request<'a>) -> &'a [Effect] {
        match self.owner {
            Owner::View => request.camera.effects(),
            Owner::Group(index) => &request.scene.groups()[index].effects,
            Owner::DepthGroup => &[],
        }
    }
}

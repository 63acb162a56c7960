//! Plans a group's render target, and how that target is composited.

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

/// The plan, in one draw, for a group or for a camera that has effects.
pub(in crate::frame) struct GroupPlan {
    pub owner: Owner,
    pub rect: TargetRect,
    /// The view of the group's coordinate space, on the group's own target.
    pub space: LayerView,
    /// The part of the parent target that the group may cover.
    pub bounds: Rect,
    pub composite: Composite,
    pub mask: Option<MaskUse>,
}

/// How a mask applies to its group. It is used only if the mask draws something in view.
#[derive(Clone, Copy)]
pub(in crate::frame) struct MaskUse {
    /// The group's index in the scene's groups, which also identifies the mask.
    pub group: usize,
    pub cut: Cut,
}

#[derive(Clone, Copy)]
pub(crate) enum Owner {
    View,
    /// A group of the scene, by its index.
    Group(usize),
    /// A depth group that has a clip, or whose members erase each other from a mask.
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

    /// The viewport on a group's own target, which is enlarged by the group's margin.
    pub fn rect_within(
        outer: TargetRect,
        group: &Group,
        space: &LayerView,
        largest_texture: u32,
    ) -> TargetRect {
        let camera = &space.scene.camera;
        // The margin is a whole number of virtual pixels, so that the pixel grid does not shift.
        let unit = camera.pixel.max(1.0) as u32;
        let wanted = (group.margin * space.scale.amax() / f64::from(unit)).ceil() as u32;
        let longer_side = outer.picture.size().max();
        let room = (largest_texture.saturating_sub(longer_side) / 2)
            .min((longer_side - 2 * outer.margin).saturating_sub(outer.margin));
        outer.inner(wanted.min(room / unit) * unit)
    }

    pub fn for_view(scene_view: &SceneView, outer: TargetRect) -> Self {
        let rect = outer.inner(0);
        let composite = Composite::plain(Blending::Over);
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

//! Plans what a layer, or a set of linked layers, is drawn on: its target directly, or a canvas.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::composite::added_light::AddedLight;
use super::shader_inputs::InputsId;
use super::target_rect::TargetRect;
use crate::base::math::Affine;
use crate::gpu::{Blending, DrawsId, Filter, GpuAssets, Material};
use crate::layer::{Canvas, LayerView, PlanInput};
use crate::scene::{DepthGroup, Scene, ShownLayer};

/// The plan for one layer in one draw.
pub(super) struct LayerPlan {
    pub material: Material,
    pub draws: DrawsId,
    pub inputs: Option<InputsId>,
    /// How much the layer's opaque texels hide of what is behind, from 0 to 1, once its groups are
    /// composited.
    pub cover: f32,
    /// Whether the layer is drawn unfiltered on a canvas, which is then smoothed as one image.
    pub needs_canvas: bool,
    /// Whether the layer erases from a mask, because it is only linked with the layers that make
    /// the mask.
    pub erases: bool,
}

/// The plan for one [`DepthGroup`] in one draw.
pub(super) struct DepthGroupPlan {
    /// The members' indices in the stack of visible layers.
    pub layers: Range<usize>,
    pub rect: TargetRect,
    /// The canvas that the members are drawn on, if any, and how it is composited onto the target.
    pub canvas: Option<(Canvas, Blending)>,
    /// The additive light that the members leave on a canvas that is composited with `Over`.
    pub light_on_canvas: Option<AddedLight>,
    /// Whether the members' contents are sorted together by depth.
    pub is_interleaved: bool,
}

impl DepthGroupPlan {
    pub fn new(layers: Range<usize>, rect: TargetRect) -> Self {
        Self { layers, rect, canvas: None, light_on_canvas: None, is_interleaved: false }
    }

    /// The transform from OpenGL's window coordinates on the canvas or target to pixels of the
    /// camera's viewport.
    pub fn to_picture(&self) -> Affine {
        let to_target =
            self.canvas.map_or(Affine::IDENTITY, |(canvas, _)| canvas.mapping().inverse());
        to_target.then(&self.rect.to_picture())
    }

    /// A step of one layer pixel down a member's y axis, in pixels of the camera's viewport. `view`
    /// is the member's view on the canvas or target.
    pub fn down(&self, view: &LayerView) -> DVec2 {
        self.to_picture().linear * view.down_on_target()
    }

    /// Decides whether to interleave the members, and moves their views onto the target, or onto a
    /// canvas if they need one.
    ///
    /// `members` and `plans` are this depth group's slices. `below` is the previous step's canvas,
    /// if more can be drawn on it. `meets_room` says whether this is a room's layer that is next,
    /// in the stack, to the matching layer of another room.
    #[inline]
    pub fn choose(
        &mut self,
        scene: &Scene,
        members: &mut [ShownLayer],
        plans: &mut [LayerPlan],
        assets: &mut GpuAssets,
        below: Option<&Canvas>,
        meets_room: bool,
    ) {
        self.is_interleaved = DepthGroup::new(scene, members).is_interleaved;
        for member in members.iter_mut() {
            member.view.move_to(self.rect.picture);
        }
        if members[0].view.scene.camera.is_pixelated {
            self.pixelate(scene, members, plans, assets.limits.largest_texture);
        } else if members.iter().any(|member| member.view.filter == Filter::Smooth) {
            self.smooth(scene, members, plans, assets, below, meets_room);
        }
    }

    /// Chooses a canvas for `Smooth` layers. Layers that are smoothed separately let the background
    /// through where they meet, so they share a canvas where they can.
    fn smooth(
        &mut self,
        scene: &Scene,
        members: &mut [ShownLayer],
        plans: &mut [LayerPlan],
        assets: &mut GpuAssets,
        below: Option<&Canvas>,
        meets_room: bool,
    ) {
        let largest_texture = assets.limits.largest_texture;
        let is_linked = members[0].role.is_some();
        // Find the most texels per layer pixel that any member has, and whether any member needs
        // the screen's resolution too.
        let mut finest = DVec2::repeat(1.0);
        let mut needs_screen = false;
        for (ShownLayer { place, view, .. }, plan) in members.iter().zip(&mut *plans) {
            let input = PlanInput { view, is_linked, asks_for_cover: false, assets };
            let own = scene.layer_at(*place).drawable().plan(input);
            plan.needs_canvas =
                own.needs_canvas || (meets_room && own.can_use_canvas && !view.is_aligned());
            finest = own.texel_density.map_or(finest, |density| finest.sup(&density));
            needs_screen |= own.texel_density.is_none() || plan.material.is_shaded();
        }
        let Some(first) = plans.iter().position(|plan| plan.needs_canvas) else { return };
        let Some(blending) = blend_as_one(scene, members, plans) else { return };
        let view = &members[first].view;
        if needs_screen {
            finest = finest.sup(&view.scale.abs());
        }
        // Leave room for the shadow mask, which has a margin around the canvas.
        let margin = if has_shadows(scene, members) { largest_texture / 8 } else { 0 };
        let own = Canvas::new(view, finest, largest_texture - margin);
        let is_fit = |below: &&Canvas| {
            blending == Blending::Over
                && below.can_stand_for(&own)
                && below.size.iter().all(|&side| side <= largest_texture - margin)
        };
        let canvas = *below.filter(is_fit).unwrap_or(&own);
        for (member, plan) in members.iter_mut().zip(plans) {
            member.view = canvas.view_of(&member.view, plan.needs_canvas);
        }
        self.canvas = Some((canvas, blending));
    }

    fn pixelate(
        &mut self,
        scene: &Scene,
        members: &mut [ShownLayer],
        plans: &mut [LayerPlan],
        largest_texture: u32,
    ) {
        let top = &members[members.len() - 1];
        let canvas =
            Canvas::pixelated(&top.view, scene.layer_at(top.place).settings(), largest_texture);
        let blending = blend_as_one(scene, members, plans);
        // None of the members blends normally, so on a canvas they would have nothing to blend
        // with.
        if blending.is_none() && plans.iter().all(|plan| plan.material.blending != Blending::Over) {
            return;
        }
        for (member, plan) in members.iter_mut().zip(plans) {
            let layer = scene.layer_at(member.place);
            member.view = canvas.view_of(&member.view, layer.filter() == Filter::Smooth);
            plan.material = plan.material.unsmoothed();
            if blending.is_none() {
                plan.material.blending = layer.blend().blending(false);
                self.light_on_canvas =
                    self.light_on_canvas.max(AddedLight::of(plan.material.blending));
            }
        }
        self.canvas = Some((canvas, blending.unwrap_or(Blending::Over)));
    }

    pub fn shares_canvas_with(&self, next: &Self) -> bool {
        matches!(
            (&self.canvas, &next.canvas),
            (Some((own, Blending::Over)), Some((other, Blending::Over))) if own.is_like(other)
        )
    }
}

/// Returns the blending with which to composite a canvas, and sets the members' own blending to
/// suit. A canvas is composited in one mode, so this returns `None` if the members' modes differ,
/// or if there are shadows and the mode is not `Over`.
fn blend_as_one(
    scene: &Scene,
    members: &[ShownLayer],
    plans: &mut [LayerPlan],
) -> Option<Blending> {
    let blending = plans[0].material.blending;
    if plans.iter().any(|plan| plan.material.blending != blending)
        || (blending != Blending::Over && has_shadows(scene, members))
    {
        return None;
    }
    // `Add` and `Screen` are associative, so the members keep those modes on the canvas.
    if AddedLight::of(blending).is_none() {
        for plan in plans {
            plan.material.blending = Blending::Over;
        }
    }
    Some(blending)
}

fn has_shadows(scene: &Scene, members: &[ShownLayer]) -> bool {
    DepthGroup { scene, members, is_interleaved: false }.shadows().is_some()
}

//! Decides how a layer, or several that are linked, get to the screen.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::composite::added_light::AddedLight;
use super::shader_inputs::InputsId;
use super::target_rect::TargetRect;
use crate::base::math::Affine;
use crate::gpu::{Blending, DrawsId, Filter, GpuAssets, Material};
use crate::layer::{Canvas, LayerView, PlanInput};
use crate::scene::{DepthGroup, Scene, ShownLayer};

/// What a draw has settled for one layer.
pub(super) struct LayerPlan {
    pub material: Material,
    pub draws: DrawsId,
    pub inputs: Option<InputsId>,
    /// How much its opaque texels cover of what is behind them, once its groups are composited.
    pub cover: f32,
    /// Whether it is to be drawn crisp on a canvas, which is then smoothed as one picture.
    pub needs_canvas: bool,
    /// Whether it takes away from a mask, since it is only linked with the layers that make that.
    pub erases: bool,
}

/// What a draw has settled for one [`DepthGroup`].
pub(super) struct DepthGroupPlan {
    /// Its members, among all that are shown.
    pub layers: Range<usize>,
    pub rect: TargetRect,
    /// With how it is composited on the target.
    pub canvas: Option<(Canvas, Blending)>,
    /// What its members add to a canvas that is painted over the target.
    pub light_on_canvas: Option<AddedLight>,
    /// Whether its members are drawn in one order of depth.
    pub is_interleaved: bool,
}

impl DepthGroupPlan {
    pub fn new(layers: Range<usize>, rect: TargetRect) -> Self {
        Self { layers, rect, canvas: None, light_on_canvas: None, is_interleaved: false }
    }

    /// From a point of what it is drawn on, as OpenGL counts it, to one of the camera's picture.
    pub fn to_picture(&self) -> Affine {
        let to_target =
            self.canvas.map_or(Affine::IDENTITY, |(canvas, _)| canvas.mapping().inverse());
        to_target.then(&self.rect.to_picture())
    }

    /// One pixel down a member's y axis, in the camera's picture. `view` is the member's, on what it is drawn on.
    pub fn down(&self, view: &LayerView) -> DVec2 {
        self.to_picture().linear * view.down_on_target()
    }

    /// Decides on interleaving, and moves the layers to their target, or to a canvas if it needs one.
    /// `members` and `plans` are its own. `below` is the canvas of the step before, if more can be painted on that.
    /// `meets_room` is whether it is a room's layer that lies on its like in another.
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

    /// Layers that are smoothed apart let the background through where they meet, so those that can share a canvas do.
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
        // The most texels to a layer pixel that any member has, and whether any needs the screen's resolution too.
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
        // The shadows' mask has a margin around the canvas.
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
        // On a canvas of their own, these would have nothing to blend with.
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

/// What is painted on a canvas cannot be blended with the screen in several ways. If a depth group has only
/// one, this takes it from its members, for the canvas.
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
    // These two give the same in any grouping.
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

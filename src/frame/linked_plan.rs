//! Decides how a set of layers gets to the screen.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::ShadingId;
use super::group_plan::Stage;
use crate::base::math::Affine;
use crate::layer::Canvas;
use crate::mesh::{Blending, Material, MeshId};
use crate::scene::{Linked, Scene, ShownLayer};

/// What a draw has settled for one layer.
pub(super) struct LayerPlan {
    pub material: Material,
    pub mesh: MeshId,
    pub shading: Option<ShadingId>,
}

/// What a draw has settled for one [`Linked`].
pub(super) struct LinkedPlan {
    /// Its members, among all that are shown.
    pub layers: Range<usize>,
    pub stage: Stage,
    /// With how it is laid on the stage.
    pub canvas: Option<(Canvas, Blending)>,
    /// Whether its members are drawn in one order of depth.
    pub is_interleaved: bool,
}

impl LinkedPlan {
    pub fn new(layers: Range<usize>, stage: Stage) -> Self {
        Self { layers, stage, canvas: None, is_interleaved: false }
    }

    /// From a point of what it is drawn on, as OpenGL counts it, to one of the camera's picture.
    pub fn to_picture(&self) -> Affine {
        let to_stage =
            self.canvas.map_or(Affine::IDENTITY, |(canvas, _)| canvas.mapping().inverse());
        to_stage.then(&self.stage.to_picture())
    }

    /// Decides on interleaving, and moves the set to its stage, or to a canvas if it needs one.
    /// `members` and `plans` are its own.
    #[inline]
    pub fn choose(
        &mut self,
        scene: &Scene,
        members: &mut [ShownLayer],
        plans: &mut [LayerPlan],
        largest_texture: u32,
    ) {
        let is_linked = members[0].role.is_some();
        self.is_interleaved = Linked::new(scene, members).is_interleaved;
        for member in members.iter_mut() {
            member.view = member.view.moved_to(self.stage.picture);
        }
        let needs_canvas = |member: &ShownLayer| {
            scene.layer_at(member.place).needs_canvas(&member.view, is_linked, largest_texture)
        };
        let Some(first) = members.iter().find(|member| needs_canvas(member)) else { return };
        // What is painted on a canvas cannot be blended with the screen in several ways.
        let blending = plans[0].material.blending;
        let has_shadows =
            members.iter().any(|it| scene.layer_at(it.place).lends_shadows().is_some());
        if plans.iter().any(|plan| plan.material.blending != blending)
            || (has_shadows && blending != Blending::Over)
        {
            return;
        }
        let finest = members.iter().zip(&*plans).map(|(member, plan)| {
            let own = scene.layer_at(member.place).finest_detail(&first.view);
            if plan.material.has_shader { own.sup(&first.view.scale.abs()) } else { own }
        });
        let finest = finest.fold(DVec2::repeat(1.0), |all, one| all.sup(&one));
        // The shadows' mask has a margin around the canvas.
        let largest = largest_texture - if has_shadows { largest_texture / 8 } else { 0 };
        let canvas = Canvas::new(&first.view, finest, largest);
        for (member, plan) in members.iter_mut().zip(plans) {
            member.view = canvas.view_of(&member.view, needs_canvas(member));
            // These two give the same in any grouping.
            if !matches!(blending, Blending::Add | Blending::Screen) {
                plan.material.blending = Blending::Over;
            }
        }
        self.canvas = Some((canvas, blending));
    }

    pub fn shares_canvas_with(&self, next: &Self) -> bool {
        matches!(
            (&self.canvas, &next.canvas),
            (Some((own, Blending::Over)), Some((other, Blending::Over))) if own.is_like(other)
        )
    }
}

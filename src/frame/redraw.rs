//! Runs layers' own draw calls once more, on another target and for another output: their normals, or their glow.
//!
//! The calls and their order are those of the picture, so all that decides what is on top there decides it here too.

use nalgebra_glm::DVec2;

use super::depth_group_plan::DepthGroupPlan;
use super::layer_passes::{EmittedGroup, LayerPasses};
use super::pass::DrawRange;
use super::pass_list::PassList;
use super::shader_inputs::{RedrawInputs, ShaderInputs};
use crate::base::math::Affine;
use crate::gpu::{Features, RedrawUniforms};

/// What is drawn on the surface that is open, and how that lies.
pub(super) struct Redraw {
    /// As [`RedrawInputs::output`].
    pub output: Features,
    /// From a point of the camera's picture to one of the surface.
    pub from_picture: Affine,
    /// The way to [the feet](super::light::feet) that normals note each fragment's share of, in the camera's picture.
    pub fall: DVec2,
}

/// How a layer counts in the picture, once its groups are composited.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    pub opacity: f32,
    /// Whether it hides what is behind it, or only adds to that.
    pub hides: bool,
}

impl Redraw {
    /// Adds the passes of a depth group. `weight_of` takes a member's rank, and gives `None` to leave it out.
    pub fn add(
        &self,
        plan: &DepthGroupPlan,
        layers: &EmittedGroup<'_>,
        weight_of: impl Fn(usize) -> Option<Weight>,
        layer_passes: &mut LayerPasses,
        passes: &mut PassList,
    ) {
        layer_passes.add_by_depth(layers, passes, |passes, rank| {
            let range_of = |weight| self.range_of(plan, layers, rank, weight, passes);
            weight_of(rank).and_then(range_of).unwrap_or_default()
        });
    }

    fn range_of(
        &self,
        plan: &DepthGroupPlan,
        layers: &EmittedGroup<'_>,
        rank: usize,
        weight: Weight,
        passes: &mut PassList,
    ) -> Option<DrawRange> {
        let view = &layers.group.members[rank].view;
        let visible = view.visible_rect();
        let shown = view.clip.intersection(&visible.grown(visible.size())).moved(-view.center);
        if shown.is_empty() {
            return None;
        }
        // From the surface that the layer emitted its calls for, to the one that is open.
        let to_target = plan.to_picture().then(&self.from_picture);
        let from_target = to_target.inverse();
        let uniforms = RedrawUniforms {
            redraw_clip: from_target
                .then(&view.sampling(view.center))
                .then(&shown.to_unit())
                .columns(),
            redraw_opacity: weight.opacity,
            redraw_cover: if weight.hides { weight.opacity } else { 0.0 },
            redraw_rise: (plan.down(view).dot(&self.fall) / self.fall.norm_squared().max(1e-12))
                as f32,
        };
        let custom = layers.plans[rank].inputs.and_then(|own| passes.inputs[own.0].custom.clone());
        let inputs = passes.add_inputs(ShaderInputs {
            custom: custom.map(|custom| custom.on_other_target(&from_target)),
            redraw: Some(RedrawInputs { output: self.output, uniforms }),
            ..ShaderInputs::default()
        });

        let mut range = DrawRange { inputs: Some(inputs), ..layers.range(rank) };
        let to_surface = Affine::from_columns(range.projection.clip)
            .then(&view.scene.camera.picture.window_transform());
        let to_clip = passes.surface.rect.picture.window_transform().inverse();
        range.projection.clip = to_surface.then(&to_target).then(&to_clip).columns();
        Some(range)
    }
}

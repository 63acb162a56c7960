//! Runs layers' draw calls a second time, on another target, to draw their normals or their glow.
//!
//! The calls and their order are those of the main schedule, so the same things end up on top.
//! Groups apply their opacity, clip and blend mode, but not their effects. A masked group gets a
//! surface of its own, which its mask then fades.

use nalgebra_glm::DVec2;

use super::composite::group_plan::GroupPlan;
use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::layer_passes::EmittedGroup;
use super::pass::DrawRange;
use super::pass_list::PassList;
use super::pass_writer::PassWriter;
use super::schedule::{Node, Schedule, Step};
use super::shader_inputs::{RedrawInputs, ShaderInputs};
use super::target_rect::TargetRect;
use crate::base::Result;
use crate::base::math::Affine;
use crate::gpu::{Blending, Features, LayerDraws, RedrawUniforms, TargetId};

/// What to draw again, and on what target.
pub(super) struct Redraw<'a> {
    pub schedule: &'a Schedule,
    /// As [`RedrawInputs::output`].
    pub output: Features,
    pub rect: TargetRect,
    /// The colour that the target is cleared to.
    pub blank: [f32; 4],
    /// The transform from pixels of the camera's viewport to pixels of the target.
    pub from_picture: Affine,
    /// The greatest offset from a fragment to [its foot](super::light::feet), in pixels of the
    /// camera's viewport. Normals record each fragment's rise as a fraction of this.
    pub fall: DVec2,
    /// Whether a layer is drawn at all.
    pub takes: fn(&LayerPlan) -> bool,
    /// Whether a layer would draw anything other than `blank`. The layers below the lowest such
    /// layer are skipped.
    pub marks: fn(&LayerDraws) -> bool,
}

/// How much a layer contributes to the final image, once its groups are composited.
#[derive(Clone, Copy)]
struct Weight {
    opacity: f32,
    /// Whether the layer hides what is behind it, rather than only adding to it.
    hides: bool,
}

impl Weight {
    const WHOLE: Self = Self { opacity: 1.0, hides: true };

    /// The weight of something that is blended into a surface of this weight. Returns `None` for
    /// the modes that compute their colour from the backdrop, since those neither add nor hide.
    fn of_blended(self, blending: Blending, opacity: f32) -> Option<Self> {
        let hides = match blending {
            Blending::Over => self.hides,
            Blending::Add | Blending::Screen => false,
            _ => return None,
        };
        Some(Self { opacity: self.opacity * opacity, hides })
    }

    fn of_group(self, group: &GroupPlan) -> Option<Self> {
        self.of_blended(group.composite.blending, group.composite.tint[3])
    }
}

impl<'a> Redraw<'a> {
    /// Draws some of the schedule's steps. Returns their target, which the caller must release, or
    /// `None` if it would be blank.
    pub fn add(&self, steps: &'a [Step], writer: &mut PassWriter<'a>) -> Result<Option<TargetId>> {
        if !self.schedule.nodes(steps).any(|node| self.is_marking(node, Weight::WHOLE, writer)) {
            return Ok(None);
        }
        writer.passes.open(self.rect, self.blank);
        self.add_steps(steps, Weight::WHOLE, true, writer)?;
        Ok(Some(writer.passes.close()))
    }

    fn add_steps(
        &self,
        steps: &'a [Step],
        outer: Weight,
        mut is_blank: bool,
        writer: &mut PassWriter<'a>,
    ) -> Result<()> {
        for node in self.schedule.nodes(steps) {
            if is_blank && !self.is_marking(node, outer, writer) {
                continue;
            }
            match node {
                Node::Layers(plan) => self.add_layers(plan, outer, writer),
                Node::Group(group, within) => {
                    let Some(weight) = outer.of_group(group) else { continue };
                    if group.mask.is_some() {
                        writer.passes.open(self.rect, [0.0; 4]);
                    }
                    self.add_steps(within, weight, is_blank, writer)?;
                    if let Some(mask) = group.mask {
                        let part = (writer.passes.surface.target, self.rect.picture);
                        writer.apply_mask(mask, part, &self.from_picture.inverse())?;
                        writer.passes.close_over();
                    }
                }
            }
            is_blank = false;
        }
        Ok(())
    }

    fn add_layers(&self, plan: &DepthGroupPlan, outer: Weight, writer: &mut PassWriter<'a>) {
        let layers = &writer.emitted(self.schedule, plan);
        writer.layer_passes.add_by_depth(layers, writer.passes, |passes, rank| {
            let range_of = |weight| self.range_of(plan, layers, rank, weight, passes);
            self.weight_of(layers, rank, outer).and_then(range_of).unwrap_or_default()
        });
    }

    fn is_marking(&self, node: Node<'a>, outer: Weight, writer: &PassWriter<'a>) -> bool {
        match node {
            Node::Layers(plan) => {
                let layers = writer.emitted(self.schedule, plan);
                (0..layers.plans.len()).any(|rank| {
                    (self.marks)(layers.draws(rank))
                        && self.weight_of(&layers, rank, outer).is_some()
                })
            }
            Node::Group(group, within) => outer.of_group(group).is_some_and(|weight| {
                self.schedule.nodes(within).any(|node| self.is_marking(node, weight, writer))
            }),
        }
    }

    /// `None` for a member that is left out.
    fn weight_of(&self, layers: &EmittedGroup<'_>, rank: usize, outer: Weight) -> Option<Weight> {
        let weight = outer.of_blended(layers.group.layer(rank).blend().blending(false), 1.0);
        weight.filter(|_| (self.takes)(&layers.plans[rank]))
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
        // The transform from the surface that the layer emitted its calls for to the current
        // surface.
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

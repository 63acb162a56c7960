//! Turns the steps of a schedule into passes, once its layers have emitted their calls.

use super::composite::effects::{GroupPictures, reads_glow};
use super::composite::group_plan::MaskUse;
use super::composite::pipeline::fill_call;
use super::depth_group_plan::DepthGroupPlan;
use super::layer_passes::{EmittedGroup, LayerPasses};
use super::pass::Target;
use super::pass_list::PassList;
use super::request::Request;
use super::schedule::{Schedule, Step};
use crate::base::math::Affine;
use crate::base::{LISTS_USED, Result};
use crate::camera::Viewport;
use crate::gpu::{Blending, GpuAssets, LayerDraws, TargetId, Uploader};
use crate::layer::SceneView;

pub(super) struct PassWriter<'a> {
    pub request: &'a Request<'a>,
    pub scene_view: &'a SceneView,
    pub all_draws: &'a [LayerDraws],
    /// The schedules of masks, by the index of their groups.
    pub masks: &'a [Schedule],
    /// The masks that have been drawn and not yet released: each one's group index and target.
    pub mask_targets: &'a mut Vec<(usize, TargetId)>,
    pub layer_passes: &'a mut LayerPasses,
    pub passes: &'a mut PassList,
    pub assets: &'a mut GpuAssets,
    pub gpu: &'a mut dyn Uploader,
}

impl<'a> PassWriter<'a> {
    /// Draws all of a schedule on the surface that is open.
    pub fn add_steps(&mut self, schedule: &'a Schedule) -> Result<()> {
        for run in schedule.steps.chunk_by(Step::shares_canvas_with) {
            let canvas = run[0].layers().and_then(|first| first.canvas.as_ref());
            if let Some((canvas, blending)) = canvas {
                self.passes.open_canvas(canvas, *blending);
            }
            for step in run {
                match step {
                    Step::Background(color) => {
                        let blending =
                            if color.a == 255 { Blending::Replace } else { Blending::Over };
                        let range =
                            self.passes.add_call(fill_call(color.premultiplied(1.0), blending));
                        self.passes.paint(range);
                    }
                    Step::Layers(plan) => self.add_layers(schedule, plan),
                    &Step::Open(rect, blending) => self.passes.open_for(rect, blending),
                    &Step::Close(index) => self.close_group(schedule, index)?,
                }
            }
            if let Some((canvas, blending)) = canvas {
                let light = run.iter().filter_map(|step| step.layers()?.light_on_canvas).max();
                self.passes.close_canvas(canvas, *blending, light);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn emitted(&self, schedule: &'a Schedule, plan: &DepthGroupPlan) -> EmittedGroup<'a> {
        schedule.emitted(plan, self.request.scene, self.all_draws)
    }

    /// Fades a part of a target by a mask. The mask is drawn first, unless its target is still
    /// held. `to_picture` maps the target's pixels to those of the camera's viewport.
    pub fn apply_mask(
        &mut self,
        MaskUse { group, cut }: MaskUse,
        part: (Target, Viewport),
        to_picture: &Affine,
    ) -> Result<()> {
        let schedule = &self.masks[group];
        let rect = schedule.mask.expect("a mask is planned before it is used").rect;
        let target = match self.mask_targets.iter().find(|(owner, _)| *owner == group) {
            Some(&(_, target)) => target,
            None => {
                self.passes.open(rect, [0.0; 4]);
                self.add_steps(schedule)?;
                let target = self.passes.close();
                self.mask_targets.push((group, target));
                target
            }
        };
        self.passes.cut(part, to_picture, (target, rect), cut);
        Ok(())
    }

    /// Releases the targets of the masks for whose group index `is_done` returns true.
    #[inline]
    pub fn release_masks(&mut self, is_done: impl Fn(usize) -> bool) {
        for (_, target) in self.mask_targets.extract_if(.., |(group, _)| is_done(*group)) {
            self.passes.targets.release(target);
        }
    }

    #[inline]
    fn add_layers(&mut self, schedule: &'a Schedule, plan: &DepthGroupPlan) {
        let layers = self.emitted(schedule, plan);
        if schedule.mask.is_none() {
            self.layer_passes.add(&layers, self.passes);
        } else {
            // Shadows are no part of a mask.
            self.layer_passes.add_by_depth(&layers, self.passes, |_, rank| layers.range(rank));
        }
    }

    /// Composites one of a schedule's groups.
    fn close_group(&mut self, schedule: &'a Schedule, index: usize) -> Result<()> {
        let mut result = self.passes.close();
        if LISTS_USED.is_noted() {
            result = self.add_effects_and_mask(result, schedule, index)?;
        }
        self.passes.composite_group(result, &schedule.groups[index]);
        Ok(())
    }

    /// Applies a group's effects and mask to `colors`, the target that it was drawn on. Returns the
    /// target that holds the result.
    fn add_effects_and_mask(
        &mut self,
        colors: TargetId,
        schedule: &'a Schedule,
        index: usize,
    ) -> Result<TargetId> {
        let group = &schedule.groups[index];
        let effects = group.effects(self.request);
        let mut drawn = GroupPictures { colors, glow: None };
        if effects.iter().any(reads_glow) {
            drawn.glow = self.add_glow(schedule, index)?;
        }
        let result = self.passes.add_effects(
            drawn,
            effects,
            group,
            self.scene_view,
            self.assets,
            self.gpu,
        )?;
        if let Some(mask) = group.mask {
            let part = (Target::Pooled(result), group.rect.picture);
            self.apply_mask(mask, part, &group.rect.to_picture())?;
            // The main schedule draws each group once, so it can release the mask here. If another
            // mask needs this one later, it is drawn again and then held.
            self.release_masks(|owner| schedule.mask.is_none() && owner == mask.group);
        }
        Ok(result)
    }
}

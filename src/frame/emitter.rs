//! Makes a schedule, and has its layers emit their draw calls.

use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::draws_cache::DrawsCache;
use super::request::Request;
use super::schedule::{MaskState, Schedule, Step};
use crate::base::Result;
use crate::layer::{DrawInput, EmitContext, SceneView};
use crate::scene::{DepthGroup, ShownLayer};

/// The state that the main schedule and the masks' schedules share in one draw.
pub(super) struct Emitter<'a> {
    pub request: &'a Request<'a>,
    pub scene_view: &'a SceneView,
    pub all_draws: &'a mut DrawsCache,
    pub context: EmitContext<'a>,
}

impl Emitter<'_> {
    /// Plans a schedule whose stack has been filled, emits its layers' calls, and drops the steps
    /// that draw nothing.
    #[inline]
    pub fn emit(&mut self, schedule: &mut Schedule, mask_states: &[MaskState]) -> Result<()> {
        let Self { request, scene_view, all_draws, context } = self;
        schedule.make(request, scene_view, mask_states, all_draws, context.assets);
        self.emit_layers(schedule)?;
        schedule.prune(self.request, &self.all_draws.all_draws);
        Ok(())
    }

    /// Emits from the top layer down, so that each layer can cull what the layers above it hide.
    fn emit_layers(&mut self, Schedule { stack, plans, steps, .. }: &Schedule) -> Result<()> {
        let Self { request, scene_view, all_draws, context } = self;
        let scene = request.scene;
        for (at, step) in steps.iter().enumerate().rev() {
            let is_apart = |above: &Step| {
                above.layers().is_none()
                    || (scene_view.camera.is_pixelated && !step.shares_canvas_with(above))
            };
            if steps.get(at + 1).is_none_or(is_apart) {
                context.occlusion.clear();
            }
            let &Step::Layers(DepthGroupPlan { ref layers, is_interleaved, .. }) = step else {
                continue;
            };
            let group =
                DepthGroup { scene, members: &stack.layers[layers.clone()], is_interleaved };
            // Members go from the top down too, since a grid's tiers hide the tiers under them.
            let members = plans[layers.clone()].iter().enumerate().rev();
            for (rank, LayerPlan { material, draws, .. }) in members {
                let draws = &mut all_draws.all_draws[draws.0];
                let link = group.link(rank);
                let ShownLayer { part, ref view, .. } = group.members[rank];
                let input = DrawInput { part, view, material, link: link.as_ref() };
                context.is_lowest = layers.start + rank == 0;
                draws.clear();
                group.layer(rank).drawable().emit(&input, draws, context)?;
            }
        }
        Ok(())
    }
}

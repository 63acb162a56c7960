//! The passes that run layers' draw calls, either layer by layer or interleaved by depth.

use nalgebra_glm::DVec2;

use super::depth_group_plan::LayerPlan;
use super::interleave::{Interleaver, LayerRuns};
use super::pass::{Cut, DrawRange};
use super::pass_list::PassList;
use super::shader_inputs::ShaderInputs;
use crate::base::{Rect, math};
use crate::gpu::{DrawCall, LayerDraws};
use crate::layer::{LayerView, Role};
use crate::scene::{DepthGroup, ShownLayer};

/// Scratch space for drawing a depth group: each member's calls, and the state of the merge.
#[derive(Default)]
pub(super) struct LayerPasses {
    ranges: Vec<DrawRange>,
    interleaver: Interleaver,
}

/// A depth group whose layers have emitted their calls.
#[derive(Clone, Copy)]
pub(super) struct EmittedGroup<'a> {
    pub group: DepthGroup<'a>,
    /// The members' plans.
    pub plans: &'a [LayerPlan],
    /// The draws of all layers, indexed by [`DrawsId`](crate::gpu::DrawsId).
    pub all_draws: &'a [LayerDraws],
}

impl<'a> EmittedGroup<'a> {
    #[inline]
    pub fn draws(&self, rank: usize) -> &'a LayerDraws {
        &self.all_draws[self.plans[rank].draws.0]
    }

    #[inline]
    pub fn range(&self, rank: usize) -> DrawRange {
        let plan = &self.plans[rank];
        DrawRange {
            cut: plan.erases.then_some(Cut::KeepOutside),
            ..DrawRange::of(self.draws(rank), &self.group.members[rank].view, plan.inputs)
        }
    }
}

impl LayerPasses {
    /// Adds a group's shadows, and then its layers.
    #[inline]
    pub fn add(&mut self, layers: &EmittedGroup<'_>, passes: &mut PassList) {
        // Most layers are on their own, and need none of what follows.
        let members = layers.group.members;
        if let [only] = members
            && layers.draws(0).shadows.is_none()
        {
            return add_range(layers.range(0), layers.draws(0), &only.view, passes);
        }

        let casters = (0..members.len()).filter(|&rank| layers.draws(rank).shadows.is_some());
        let mask =
            casters.clone().find_map(|rank| layers.draws(rank).shadows).and_then(|shadows| {
                let silhouettes = casters.map(|rank| DrawRange {
                    calls: 0..layers.draws(rank).silhouette_count(),
                    ..layers.range(rank)
                });
                let has_floors = members[0].role == Some(Role::Floor);
                passes.add_shadows(
                    silhouettes,
                    &shadows,
                    layers.plans[members.len() - 1].inputs,
                    has_floors,
                )
            });
        self.add_by_depth(layers, passes, |passes, rank| {
            let ShownLayer { role, view, .. } = &members[rank];
            let mut range = layers.range(rank);
            if let Some(mut mask) = mask.filter(|_| *role == Some(Role::Floor)) {
                mask.uniforms.shadow_shift_per_lift = math::to_f32(view.down_on_target());
                let own = range.inputs.map(|id| passes.inputs[id.0].clone()).unwrap_or_default();
                range.inputs = Some(passes.add_inputs(ShaderInputs { shadows: Some(mask), ..own }));
            }
            range
        });
        if let Some(mask) = mask {
            passes.targets.release(mask.target);
        }
    }

    /// Adds the members' calls in order of depth. Given a member's rank, `range_of` returns all
    /// that the member has to draw.
    pub fn add_by_depth(
        &mut self,
        layers: &EmittedGroup<'_>,
        passes: &mut PassList,
        mut range_of: impl FnMut(&mut PassList, usize) -> DrawRange,
    ) {
        let Self { ranges, interleaver } = self;
        let group = &layers.group;
        ranges.clear();
        ranges.extend((0..group.members.len()).map(|rank| range_of(passes, rank)));
        if !group.is_interleaved {
            for (rank, range) in ranges.drain(..).enumerate() {
                add_range(range, layers.draws(rank), &group.members[rank].view, passes);
            }
            return;
        }
        let runs_of = |rank| {
            let LayerDraws { depth_runs, run_bounds, .. } = layers.draws(rank);
            LayerRuns {
                runs: depth_runs,
                bounds: run_bounds,
                common_depth: group.common_depth(rank),
            }
        };
        interleaver.run(ranges.len(), runs_of, |rank, quads| {
            let draws = layers.draws(rank);
            let all = &ranges[rank];
            if !all.calls.is_empty() {
                draws.for_each_range(quads, |calls, quads| {
                    add_range(
                        DrawRange { calls, quads, ..all.clone() },
                        draws,
                        &group.members[rank].view,
                        passes,
                    )
                });
            }
        });
    }
}

#[inline]
fn add_range(range: DrawRange, draws: &LayerDraws, view: &LayerView, passes: &mut PassList) {
    let Some(first) = draws.calls[range.calls.clone()].first() else { return };
    if !first.material.reads_backdrop() {
        return passes.paint(range);
    }
    // Each call's backdrop must include the calls before it, so each gets its own copy and pass.
    for index in range.calls.clone() {
        if let Some(copy) =
            passes.copy_backdrop(&on_screen(view, draws.origin, &draws.calls[index]))
        {
            passes.paint(DrawRange {
                calls: index..index + 1,
                backdrop: Some(copy),
                ..range.clone()
            });
            passes.targets.release(copy);
        }
    }
}

/// The part of the screen that a call may touch, with a pixel to spare for snapping to texels.
fn on_screen(view: &LayerView, origin: DVec2, call: &DrawCall) -> Rect {
    let Some(bounds) = call.bounds else { return view.scene.camera.picture.rect() };
    let corners = bounds.moved(origin).corners().map(|corner| view.to_screen(corner));
    Rect::bounding(corners).grown(DVec2::repeat(1.0))
}

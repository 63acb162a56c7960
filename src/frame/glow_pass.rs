//! The passes that draw only what glows in a group, for its bloom to spread.
//!
//! The group's layers are [drawn again](super::redraw) on a target like its own, each with its glow in colour and the
//! rest in black, which hides the glow behind it. Groups within it count by their opacity, clip and blend mode.
//!
//! For example, take a ground, a wall with windows and a crowd. The ground is left out, since nothing at or below it
//! glows. The wall paints its windows, and the crowd paints black over those that it stands before.

use nalgebra_glm::DVec2;

use super::depth_group_plan::DepthGroupPlan;
use super::layer_passes::LayerPasses;
use super::pass_list::PassList;
use super::redraw::{Redraw, Weight};
use super::schedule::{Schedule, Step};
use crate::gpu::{Blending, Features, LayerDraws, TargetId};
use crate::scene::Scene;

/// Returns the target with the glow of one of the schedule's groups, which must be released, or `None` if nothing in
/// view glows.
pub(super) fn add_glow(
    schedule: &Schedule,
    group: usize,
    scene: &Scene,
    all_draws: &[LayerDraws],
    layer_passes: &mut LayerPasses,
    passes: &mut PassList,
) -> Option<TargetId> {
    let steps = &schedule.steps;
    let close = steps.iter().position(|step| matches!(step, Step::Close(own) if *own == group))?;
    let open = close - distance_to_match(steps[..=close].iter().rev());
    let rect = schedule.groups[group].rect;
    let redraw = Redraw {
        output: Features::GLOW_ONLY,
        from_picture: rect.to_picture().inverse(),
        fall: DVec2::zeros(),
    };
    let mut has_begun = false;
    let whole = Weight { opacity: 1.0, hides: true };
    for_each_depth_group(schedule, &steps[open + 1..close], whole, &mut |plan, weight| {
        let layers = schedule.emitted(plan, scene, all_draws);
        let weight_of =
            |rank| blended(weight, layers.group.layer(rank).blend().blending(false), 1.0);
        let glows = |rank| layers.draws(rank).has_glow && weight_of(rank).is_some();
        if !has_begun && (0..layers.plans.len()).any(glows) {
            passes.open(rect, [0.0; 4]);
            has_begun = true;
        }
        if has_begun {
            redraw.add(plan, &layers, weight_of, layer_passes, passes);
        }
    });
    has_begun.then(|| passes.close())
}

/// Goes through some steps from the bottom up, and tells of each depth group with its weight among them.
fn for_each_depth_group(
    schedule: &Schedule,
    mut steps: &[Step],
    weight: Weight,
    tell: &mut impl FnMut(&DepthGroupPlan, Weight),
) {
    while !steps.is_empty() {
        let (first, rest) = steps.split_at(distance_to_match(steps.iter()) + 1);
        match first {
            [Step::Layers(plan)] => tell(plan, weight),
            [Step::Open(_), within @ .., Step::Close(group)] => {
                let composite = &schedule.groups[*group].composite;
                if let Some(weight) = blended(weight, composite.blending, composite.tint[3]) {
                    for_each_depth_group(schedule, within, weight, tell);
                }
            }
            _ => {}
        }
        steps = rest;
    }
}

/// From an `Open` to its `Close`, or backwards from a `Close` to its `Open`. From any other step it is 0.
fn distance_to_match<'a>(mut steps: impl Iterator<Item = &'a Step>) -> usize {
    let mut depth = 0;
    let is_level = |step: &Step| {
        depth +=
            i32::from(matches!(step, Step::Open(_))) - i32::from(matches!(step, Step::Close(_)));
        depth == 0
    };
    steps.position(is_level).expect("each group that is opened is closed")
}

/// The weight of what is blended into something that has the weight `outer`. Most modes make their colours of what is
/// behind, and so neither glow nor hide.
fn blended(outer: Weight, blending: Blending, opacity: f32) -> Option<Weight> {
    let hides = match blending {
        Blending::Over => outer.hides,
        Blending::Add | Blending::Screen => false,
        _ => return None,
    };
    Some(Weight { opacity: outer.opacity * opacity, hides })
}

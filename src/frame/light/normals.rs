//! The passes that note which way each pixel of the light map faces, before any lamp is added.

use super::light_map::LightMap;
use crate::frame::depth_group_plan::{DepthGroupPlan, LayerPlan};
use crate::frame::layer_passes::{EmittedGroup, LayerPasses};
use crate::frame::pass_list::PassList;
use crate::frame::redraw::{Redraw, Weight};
use crate::gpu::{Features, TargetId};

/// As `encode_normal` in `shaders/common/layer.frag` writes a pixel that faces the viewer.
const FLAT: [f32; 4] = [128.0 / 255.0, 128.0 / 255.0, 0.0, 0.0];

/// Returns their target, which must be released, or `None` if all in view is flat.
pub(in crate::frame) fn add_normals<'a>(
    groups: impl Iterator<Item = (&'a DepthGroupPlan, EmittedGroup<'a>)>,
    light_map: &LightMap,
    layer_passes: &mut LayerPasses,
    passes: &mut PassList,
) -> Option<TargetId> {
    // The target starts out flat, so the layers below the lowest that has normals would change nothing.
    let mut groups = groups.skip_while(|(_, layers)| !has_normals(layers)).peekable();
    groups.peek()?;
    passes.open_canvas(&light_map.canvas, FLAT);
    let redraw = Redraw { output: Features::NORMALS, from_picture: light_map.from_picture };
    for (plan, layers) in groups {
        redraw.add(plan, &layers, |rank| weight_of(&layers.plans[rank]), layer_passes, passes);
    }
    Some(passes.close())
}

fn has_normals(layers: &EmittedGroup<'_>) -> bool {
    let mut members = layers.plans.iter().enumerate();
    members.any(|(rank, plan)| layers.draws(rank).has_normal_map && weight_of(plan).is_some())
}

/// `None` unless a layer's opaque texels are what the lamps shine on.
fn weight_of(plan: &LayerPlan) -> Option<Weight> {
    (plan.material.is_lit && plan.cover > 0.0)
        .then_some(Weight { opacity: plan.cover, hides: true })
}

//! The passes that note which way each pixel of the light map faces, and how far it is above
//! [its foot](super::feet), before any lamp is added.

use super::light_map::LightMap;
use crate::frame::depth_group_plan::{DepthGroupPlan, LayerPlan};
use crate::frame::layer_passes::{EmittedGroup, LayerPasses};
use crate::frame::pass_list::PassList;
use crate::frame::redraw::{Redraw, Weight};
use crate::gpu::{Features, LayerDraws, TargetId};

/// As `encode_normal` in `shaders/common/layer.frag` writes a pixel of flat ground.
const FLAT: [f32; 4] = [128.0 / 255.0, 128.0 / 255.0, 0.0, 0.0];

/// Returns their target, which must be released.
pub(in crate::frame) fn add_normals<'a>(
    groups: impl Iterator<Item = (&'a DepthGroupPlan, EmittedGroup<'a>)>,
    light_map: &LightMap,
    layer_passes: &mut LayerPasses,
    passes: &mut PassList,
) -> TargetId {
    // The target starts out as flat ground, so the layers below the lowest that is anything else would change nothing.
    let groups = groups.skip_while(|(_, layers)| {
        !any_lit(layers, |draws| draws.has_normal_map || draws.tallest > 0.0)
    });
    passes.open_canvas(&light_map.canvas, FLAT);
    let redraw = Redraw {
        output: Features::NORMALS,
        from_picture: light_map.from_picture,
        fall: light_map.fall,
    };
    for (plan, layers) in groups {
        redraw.add(plan, &layers, |rank| weight_of(&layers.plans[rank]), layer_passes, passes);
    }
    passes.close()
}

/// Whether lamps shine on any normal map of a depth group.
pub(in crate::frame) fn has_normals(layers: &EmittedGroup<'_>) -> bool {
    any_lit(layers, |draws| draws.has_normal_map)
}

fn any_lit(layers: &EmittedGroup<'_>, is_wanted: impl Fn(&LayerDraws) -> bool) -> bool {
    let mut members = layers.plans.iter().enumerate();
    members.any(|(rank, plan)| is_wanted(layers.draws(rank)) && weight_of(plan).is_some())
}

/// `None` unless a layer's opaque texels are what the lamps shine on.
fn weight_of(plan: &LayerPlan) -> Option<Weight> {
    (plan.material.is_lit && plan.cover > 0.0)
        .then_some(Weight { opacity: plan.cover, hides: true })
}

//! The passes that note which way each pixel of the light map faces, and how far it is above
//! [its foot](super::feet), before any lamp is added.

use super::light_map::LightMap;
use crate::base::Result;
use crate::camera::Viewport;
use crate::frame::depth_group_plan::LayerPlan;
use crate::frame::layer_passes::EmittedGroup;
use crate::frame::pass_writer::PassWriter;
use crate::frame::redraw::Redraw;
use crate::frame::schedule::Schedule;
use crate::frame::target_rect::TargetRect;
use crate::gpu::{Features, TargetId};

/// As `encode_normal` in `shaders/common/layer.frag` writes a pixel of flat ground.
const FLAT: [f32; 4] = [128.0 / 255.0, 128.0 / 255.0, 0.0, 0.0];

/// Returns their target, which must be released, unless all is flat ground.
pub(in crate::frame) fn add_normals<'a>(
    schedule: &'a Schedule,
    light_map: &LightMap,
    writer: &mut PassWriter<'a>,
) -> Result<Option<TargetId>> {
    let redraw = Redraw {
        schedule,
        output: Features::NORMALS,
        rect: TargetRect::new(Viewport::new(light_map.canvas.size)),
        blank: FLAT,
        from_picture: light_map.from_picture,
        fall: light_map.fall,
        takes: is_shone_on,
        marks: |draws| draws.has_normal_map || draws.tallest > 0.0,
    };
    redraw.add(&schedule.steps, writer)
}

/// Whether lamps shine on any normal map of a depth group.
pub(in crate::frame) fn has_normals(layers: &EmittedGroup<'_>) -> bool {
    let mut members = layers.plans.iter().enumerate();
    members.any(|(rank, plan)| layers.draws(rank).has_normal_map && is_shone_on(plan))
}

/// Whether a layer's opaque texels are what the lamps shine on.
fn is_shone_on(plan: &LayerPlan) -> bool {
    plan.material.is_lit && plan.cover > 0.0
}

//! The passes that record the normal of each pixel of the light map, and its height above [its
//! foot](super::feet). They run before any lamp is drawn.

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

/// Flat ground, as encoded by `encode_normal` in `shaders/common/layer.frag`.
const FLAT: [f32; 4] = [128.0 / 255.0, 128.0 / 255.0, 0.0, 0.0];

/// Draws the normals. Returns their target, which the caller must release, or `None` if everything
/// in view is flat ground.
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

/// Whether any lit member of a depth group has a normal map in view.
pub(in crate::frame) fn has_normals(layers: &EmittedGroup<'_>) -> bool {
    let mut members = layers.plans.iter().enumerate();
    members.any(|(rank, plan)| layers.draws(rank).has_normal_map && is_shone_on(plan))
}

/// Whether a layer is lit and hides what is behind it, so that its normals are the ones to use.
fn is_shone_on(plan: &LayerPlan) -> bool {
    plan.material.is_lit && plan.cover > 0.0
}

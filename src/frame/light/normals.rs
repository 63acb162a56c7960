//! The passes that note which way each pixel of the light map faces, before any lamp is added.
//!
//! They run the lit layers' own draw calls again, so all that decides what is on top decides this too.

use super::light_map::LightMap;
use crate::base::math::Affine;
use crate::frame::depth_group_plan::{DepthGroupPlan, LayerPlan};
use crate::frame::layer_passes::{EmittedGroup, LayerPasses};
use crate::frame::pass::DrawRange;
use crate::frame::pass_list::PassList;
use crate::frame::shader_inputs::ShaderInputs;
use crate::gpu::{NormalUniforms, TargetId};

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
    for (plan, layers) in groups {
        let to_light = plan.to_picture().then(&light_map.from_picture);
        layer_passes.add_by_depth(&layers, passes, |passes, rank| {
            normals_of(&layers, rank, &to_light, passes).unwrap_or_default()
        });
    }
    Some(passes.close())
}

fn has_normals(layers: &EmittedGroup<'_>) -> bool {
    let mut members = layers.plans.iter().enumerate();
    members.any(|(rank, plan)| layers.draws(rank).has_normal_map && is_surface(plan))
}

/// Whether a layer's opaque texels are what the lamps shine on.
fn is_surface(plan: &LayerPlan) -> bool {
    plan.material.is_lit && plan.cover > 0.0
}

/// `to_light` takes points of the surface that the layer emitted its calls for to the light map.
fn normals_of(
    layers: &EmittedGroup<'_>,
    rank: usize,
    to_light: &Affine,
    passes: &mut PassList,
) -> Option<DrawRange> {
    let (plan, view) = (&layers.plans[rank], &layers.group.members[rank].view);
    let own = plan.inputs.filter(|_| is_surface(plan))?;
    let (from_light, visible) = (to_light.inverse(), view.visible_rect());
    let shown = view.clip.intersection(&visible.grown(visible.size())).moved(-view.center);
    if shown.is_empty() {
        return None;
    }
    let normals = NormalUniforms {
        normals_clip: from_light.then(&view.sampling(view.center)).then(&shown.to_unit()).columns(),
        normals_cover: plan.cover,
    };
    let custom =
        passes.inputs[own.0].custom.clone().map(|custom| custom.on_other_target(&from_light));
    let inputs = passes.add_inputs(ShaderInputs {
        custom,
        normals: Some(normals),
        ..ShaderInputs::default()
    });

    let mut range = DrawRange { inputs: Some(inputs), ..layers.range(rank) };
    let to_surface = Affine::from_columns(range.projection.clip)
        .then(&view.scene.camera.picture.window_transform());
    let to_clip = passes.surface.rect.picture.window_transform().inverse();
    range.projection.clip = to_surface.then(to_light).then(&to_clip).columns();
    Some(range)
}

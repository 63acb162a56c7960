//! The passes that note which way each pixel of the light map faces, before any lamp is added.
//!
//! They draw the lit layers' own meshes again, so all that decides what is on top decides this too.

use super::light_map::LightMap;
use crate::base::math::Affine;
use crate::frame::depth_group_plan::{DepthGroupPlan, LayerPlan};
use crate::frame::pass_list::PassList;
use crate::frame::schedule::{Schedule, Step};
use crate::frame::{DrawRange, NormalPass, ShaderCall, ShaderInputs, TargetId};
use crate::gpu::LayerDraws;
use crate::layer::LayerView;
use crate::scene::{DepthGroup, Scene};

/// As `shaders/normals.frag` writes a pixel that faces the viewer.
const FLAT: [f32; 4] = [128.0 / 255.0, 128.0 / 255.0, 0.0, 0.0];

impl PassList {
    /// Returns their target, which must be released.
    pub(crate) fn add_normals(
        &mut self,
        scene: &Scene,
        schedule: &Schedule,
        all_draws: &[LayerDraws],
        light_map: &LightMap,
    ) -> TargetId {
        self.open_canvas(&light_map.canvas, FLAT);
        for set @ &DepthGroupPlan { ref layers, is_interleaved, .. } in
            schedule.steps.iter().filter_map(Step::set)
        {
            let (members, plans) =
                (&schedule.stack.layers[layers.clone()], &schedule.plans[layers.clone()]);
            let to_light = light_map.lookup(&set.to_picture()).mapping;
            let drawing_of = |passes: &mut Self, rank: usize| {
                passes.normals_of(
                    &plans[rank],
                    &all_draws[plans[rank].draws.0],
                    &members[rank].view,
                    &to_light,
                )
            };
            self.add_by_depth(
                &DepthGroup { scene, members, is_interleaved },
                all_draws,
                drawing_of,
            );
        }
        self.close()
    }

    /// `to_light` takes points of the surface that the layer was meshed for to the light map.
    fn normals_of(
        &mut self,
        plan: &LayerPlan,
        draws: &LayerDraws,
        view: &LayerView,
        to_light: &Affine,
    ) -> DrawRange {
        let mut drawing = DrawRange::of(draws, view);
        let Some(own) = plan.shading.filter(|_| plan.material.is_lit && plan.cover > 0.0) else {
            return DrawRange { batches: 0..0, ..drawing };
        };
        let to_surface = Affine::from_columns(drawing.projection.clip)
            .then(&view.scene.camera.picture.window_transform());
        let to_clip = self.surface.stage.picture.window_transform().inverse();
        drawing.projection.clip = to_surface.then(to_light).then(&to_clip).columns();

        let (from_light, visible) = (to_light.inverse(), view.visible_rect());
        let call = self.shadings[own.0].call.clone().map(|call| ShaderCall {
            to_layer: from_light.then(&call.to_layer),
            to_picture: from_light.then(&call.to_picture),
            ..call
        });
        let shown = view.clip.intersection(&visible.grown(visible.size())).moved(-view.center);
        if shown.is_empty() {
            return DrawRange { batches: 0..0, ..drawing };
        }
        let clip = from_light.then(&view.sampling(view.center)).then(&shown.to_unit());
        let normals = Some(NormalPass { clip, cover: plan.cover });
        DrawRange {
            shading: Some(self.add_shading(ShaderInputs { call, light: None, normals })),
            ..drawing
        }
    }
}

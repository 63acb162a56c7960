//! The light map: a canvas on which a draw's lamps are summed, and which lit layers sample.

use nalgebra_glm::DVec2;

use super::pipeline::RELIEF;
use crate::base::math::{self, Affine};
use crate::camera::Viewport;
use crate::frame::depth_group_plan::DepthGroupPlan;
use crate::frame::pass::{Command, Target};
use crate::frame::pass_list::PassList;
use crate::frame::shader_inputs::TargetLookup;
use crate::frame::target_pool::{TargetFormat, TargetSpec};
use crate::frame::target_rect::TargetRect;
use crate::gpu::atlas::Limits;
use crate::gpu::{DrawCall, FIXED_LIGHT_RANGE, LightUniforms, TargetId, TextureSource};
use crate::layer::{Canvas, LayerView, SceneView};
use crate::lighting::Lighting;

/// This must match `shaders/common/light.frag`.
const DITHER_STEPS: DVec2 = DVec2::new(0.754_877_7, 0.569_840_3);

pub(in crate::frame) struct LightMap {
    pub canvas: Canvas,
    /// The transform from pixels of the camera's viewport to texels of the map.
    pub from_picture: Affine,
    /// The greatest offset from a fragment to [its foot](super::feet), in pixels of the camera's
    /// viewport.
    pub fall: DVec2,
    /// Whether the lamps read a target of normals. This is set after the lamps are emitted, and
    /// before the first [`lookup`](Self::lookup).
    pub has_normals: bool,
    lookup: TargetLookup<LightUniforms>,
}

impl LightMap {
    /// Creates a light map that covers `rect` and the feet of everything in it. The map holds its
    /// target until it is [released](Self::release).
    pub fn new(
        lighting: &Lighting,
        scene_view: &SceneView,
        rect: TargetRect,
        fall: DVec2,
        limits: &Limits,
        passes: &mut PassList,
    ) -> Self {
        let world = scene_view.view_at(DVec2::repeat(1.0)).moved_to(rect.picture);
        let canvas = Canvas::for_light(&world, lighting.quantum, limits.largest_texture)
            .swept_by(fall, limits.largest_texture);
        let origin = canvas.mapping().apply(rect.picture.flip().apply(world.to_screen([0.0; 2])));
        let uniforms = LightUniforms {
            to_light: [0.0; 6],
            to_foot: [0.0; 2],
            ambient: lighting.ambient_light(),
            light_range: if limits.has_float_targets { 1.0 } else { FIXED_LIGHT_RANGE },
            last_light_texel: canvas.size.map(|side| (side - 1) as f32),
            // A camera with no finite position gives NaN, which `max` turns into 0.
            dither_phase: (-origin.map(f64::round).dot(&DITHER_STEPS)).rem_euclid(1.0).max(0.0)
                as f32,
        };
        let spec = TargetSpec { format: TargetFormat::Light, size: canvas.size };
        let lookup =
            TargetLookup { target: passes.targets.acquire(spec, limits.largest_texture), uniforms };
        let from_picture = rect.to_picture().inverse().then(&canvas.mapping());
        Self { canvas, from_picture, fall, has_normals: false, lookup }
    }

    /// Returns how a member of a depth group samples the map. `view` is the member's view on its
    /// canvas or target. `covers` says whether the layer hides what is behind it, since only such a
    /// layer records its rise in the normals pass.
    pub fn lookup(
        &self,
        group: &DepthGroupPlan,
        view: &LayerView,
        covers: bool,
    ) -> TargetLookup<LightUniforms> {
        let mut lookup = self.lookup;
        lookup.uniforms.to_light = group.to_picture().then(&self.from_picture).columns();
        if self.fall != DVec2::zeros() && !(self.has_normals && covers) {
            lookup.uniforms.to_foot = math::to_f32(self.from_picture.linear * group.down(view));
        }
        lookup
    }

    /// Clears the map and draws the lamps on it. `normals` is a target with the map's coordinates,
    /// which holds each pixel's normal.
    pub fn add_passes(&self, lamps: &[DrawCall], normals: Option<TargetId>, passes: &mut PassList) {
        let target = Target::Pooled(self.lookup.target);
        let viewport = Viewport::new(self.canvas.size);
        passes.push(target, viewport, Command::Clear([0.0; 4]));
        for call in lamps {
            let features = call.features | RELIEF.when(normals.is_some());
            let range = passes.add_call(DrawCall {
                features,
                lookup: normals.map(TextureSource::Target),
                ..*call
            });
            passes.push(target, viewport, Command::Draw(range));
        }
    }

    pub fn release(self, passes: &mut PassList) {
        passes.targets.release(self.lookup.target);
    }
}

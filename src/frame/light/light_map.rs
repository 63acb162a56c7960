//! The passes that add up a draw's lamps on a canvas, for lit layers to look their light up in.

use nalgebra_glm::DVec2;

use super::lamps::Lamps;
use crate::base::Color;
use crate::base::math::Affine;
use crate::camera::Viewport;
use crate::frame::composite::group_plan::TargetRect;
use crate::frame::pass_list::PassList;
use crate::frame::{Command, LightLookup, Target, TargetFormat, TargetId};
use crate::layer::{Canvas, SceneView};
use crate::lighting::Lighting;

/// As in `shaders/light.glsl`.
const DITHER_STEPS: DVec2 = DVec2::new(0.754_877_7, 0.569_840_3);

pub(crate) struct LightMap {
    pub canvas: Canvas,
    /// For a target whose points are those of the camera's picture.
    lookup: LightLookup,
}

impl LightMap {
    /// Its target is held until it is [released](Self::release).
    pub fn new(
        lighting: &Lighting,
        scene_view: &SceneView,
        stage: TargetRect,
        passes: &mut PassList,
    ) -> Self {
        let world = scene_view.view_at(DVec2::repeat(1.0)).moved_to(stage.picture);
        let canvas = Canvas::for_light(&world, lighting.quantum, passes.largest_texture);
        let origin = canvas.mapping().apply(stage.picture.flip().apply(world.to_screen([0.0; 2])));
        let lookup = LightLookup {
            map: passes.acquire_for(&canvas, TargetFormat::Light),
            mapping: stage.to_picture().inverse().then(&canvas.mapping()),
            size: canvas.size,
            ambient: Color { a: 255, ..lighting.ambient }.premultiplied(1.0),
            // `max` turns the NaN of a camera that is nowhere into 0.
            phase: (-origin.map(f64::round).dot(&DITHER_STEPS)).rem_euclid(1.0).max(0.0) as f32,
        };
        Self { canvas, lookup }
    }

    /// For a target whose points go to the camera's picture like this.
    pub fn lookup(&self, to_picture: &Affine) -> LightLookup {
        LightLookup { mapping: to_picture.then(&self.lookup.mapping), ..self.lookup }
    }

    pub fn add_passes(&self, lamps: &Lamps, normals: Option<TargetId>, passes: &mut PassList) {
        let (target, viewport) =
            (Target::Pooled(self.lookup.map), Viewport::new(self.canvas.size).to_gl());
        passes.push(target, viewport, Command::Clear);
        for &(kind, address, count) in &lamps.batches {
            passes.push(target, viewport, Command::Lamps { kind, address, count, normals });
        }
    }

    pub fn release(self, passes: &mut PassList) {
        passes.targets.release(self.lookup.map);
    }
}

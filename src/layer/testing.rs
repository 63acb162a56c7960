//! Emitting draw calls with no renderer, for unit tests.

use nalgebra_glm::DVec2;

use super::{DrawInput, EmitContext, Layer, Occlusion, SceneView};
use crate::art::testing::plain_image;
use crate::art::{Tile, Tileset};
use crate::base::DrawClock;
use crate::camera::{Camera, Viewport};
use crate::gpu::atlas::Limits;
use crate::gpu::testing::{Buffers, FakeGpu};
use crate::gpu::{Corners, DrawsId, GpuAssets, LayerDraws, TypeMap};

pub fn scene_view(camera: &Camera) -> SceneView {
    SceneView { camera: camera.state(), parallax_origin: DVec2::zeros(), time: 0.0 }
}

pub fn camera_at(position: [f64; 2]) -> Camera {
    let mut camera = Camera::new(Viewport::new([320, 240]));
    camera.set_position(position);
    camera
}

pub fn plain_tile(size: [u32; 2]) -> Tile {
    Tileset::collection([plain_image(size)]).tile(0).unwrap()
}

/// Draws the same layers again and again. Its methods speak of the lowest.
pub struct TestRenderer {
    pub gpu: FakeGpu,
    pub assets: GpuAssets,
    /// From the bottom up.
    pub all_draws: Vec<LayerDraws>,
    scratch: TypeMap,
}

impl TestRenderer {
    pub fn new() -> Self {
        Self {
            gpu: FakeGpu::default(),
            assets: GpuAssets::new(Limits::LEAST),
            all_draws: Vec::new(),
            scratch: TypeMap::default(),
        }
    }

    pub fn draw(&mut self, layer: &dyn Layer, camera: &Camera) {
        self.draw_stack(&[layer], camera);
    }

    /// Takes layers from the bottom up. The counts of writes start from 0.
    pub fn draw_stack(&mut self, layers: &[&dyn Layer], camera: &Camera) {
        self.gpu.cell_writes = 0;
        self.gpu.index_writes = 0;
        self.all_draws.extend(
            (self.all_draws.len()..layers.len()).map(|index| LayerDraws::new(DrawsId(index))),
        );
        let clock = DrawClock { now: self.assets.clock.now + 1, window: 8, views: 1, view: 0 };
        self.assets.free_dropped(&mut self.gpu).unwrap();
        self.assets.begin_draw(clock, 0.0, &mut self.gpu);
        let mut context = EmitContext {
            assets: &mut self.assets,
            scratch: &mut self.scratch,
            gpu: &mut self.gpu,
            occlusion: &mut Occlusion::default(),
            is_lowest: false,
        };
        for (layer, draws) in layers.iter().zip(&mut self.all_draws).rev() {
            let view = scene_view(camera).view_of(*layer);
            draws.clear();
            layer
                .drawable()
                .emit(
                    &DrawInput {
                        part: 0,
                        view: &view,
                        material: &layer.settings().material(layer.blend().blending(false)),
                        link: None,
                    },
                    draws,
                    &mut context,
                )
                .unwrap();
        }
        self.assets.end_draw(&mut self.gpu).unwrap();
    }

    pub fn draws(&self) -> &LayerDraws {
        &self.all_draws[0]
    }

    pub fn buffers(&self) -> &Buffers {
        &self.gpu.buffers[&DrawsId(0)]
    }

    pub fn templates(&self) -> &[Corners] {
        let texture = self.assets.templates.texture().unwrap();
        bytemuck::cast_slice(&self.gpu.textures[texture.0].as_ref().unwrap().1)
    }

    pub fn quad_count(&self) -> u32 {
        self.draws().calls.iter().map(|call| call.quads().len() as u32).sum()
    }
}

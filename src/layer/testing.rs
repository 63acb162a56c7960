//! Meshing with no renderer, for unit tests.

use nalgebra_glm::DVec2;

use super::{Layer, SceneView};
use crate::base::testing::plain_image;
use crate::camera::{Camera, Viewport};
use crate::mesh::{Mesh, Workspace};
use crate::tileset::{Tile, Tileset};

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

/// What a renderer keeps for one layer.
pub struct TestRenderer {
    pub mesh: Mesh,
    pub work: Workspace,
}

impl TestRenderer {
    pub fn new() -> Self {
        Self { mesh: Mesh::default(), work: Workspace::new(2048) }
    }

    pub fn draw(&mut self, layer: &dyn Layer, camera: &Camera) {
        self.draw_under(&[], layer, camera);
    }

    pub fn draw_under(&mut self, above: &[Mesh], layer: &dyn Layer, camera: &Camera) {
        self.work.uploads.clear();
        self.mesh.begin(above);
        layer.mesh(
            &scene_view(camera).view_of(layer),
            &layer.settings().material(false),
            above,
            &mut self.mesh,
            &mut self.work,
        );
    }

    pub fn quad_count(&self) -> u32 {
        self.mesh.batches.iter().map(|batch| batch.draw.quad_count()).sum()
    }
}

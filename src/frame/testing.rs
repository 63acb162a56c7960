//! A scene for unit tests.

use crate::art::testing::plain_image;
use crate::camera::{Camera, Viewport};
use crate::effect::{Effect, Grade, Shader};
use crate::gpu::{Blend, Filter};
use crate::layer::meshes::MeshLayer;
use crate::layer::shapes::ShapesLayer;
use crate::layer::swarm::SwarmLayer;
use crate::layer::testing::plain_tile;
use crate::layer::{AnyLayer, CharactersLayer, GridLayer, ImageLayer, Layer};
use crate::scene::Scene;

/// Every kind of layer with every specialisation, and every effect.
pub(crate) fn scene_with_every_program() -> (Scene, Camera) {
    let shader = Shader::new("vec4 shade(Fragment f) { return f.color; }");
    let mut scene = Scene::new();
    let shaders = [None, Some(shader.clone())];
    for (shader, filter) in shaders
        .iter()
        .flat_map(|shader| [Filter::Smooth, Filter::Painted].map(|filter| (shader, filter)))
    {
        let layers: [AnyLayer; 7] = [
            Box::new(GridLayer::new([8, 8]).unwrap()),
            Box::new(CharactersLayer::new()),
            Box::new(ImageLayer::new(plain_image([8, 8]))),
            Box::new(ShapesLayer::new()),
            Box::new(MeshLayer::new()),
            Box::new(SwarmLayer::new([plain_tile([8, 8])])),
            Box::new(SwarmLayer::styled([plain_tile([8, 8])])),
        ];
        for layer in layers {
            scene.add(
                layer.with_filter(filter).with_blend(Blend::Overlay).with_shader(shader.clone()),
            );
        }
    }
    let mut camera = Camera::new(Viewport::new([64, 64]));
    camera.effects_mut().extend([
        Effect::Blur(1.0),
        Effect::Grade(Grade::default()),
        Effect::Shader(shader),
    ]);
    (scene, camera)
}

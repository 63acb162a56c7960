//! Mesh generation for images, with no OpenGL.

use fastrand::Rng;
use nalgebra_glm::vec2;

use super::*;
use crate::art::testing::plain_image;
use crate::base::{Rect, math};
use crate::camera::Viewport;
use crate::gpu::Blending;
use crate::layer::testing::{TestRenderer, camera_at, scene_view};
use crate::layer::{Layer, Repeat};

/// The box in the layer of each quad, and whether it is opaque.
fn quads(draws: &LayerDraws) -> Vec<(Rect, bool)> {
    let copies = draws.calls.iter().flat_map(|batch| {
        let patch: &pipeline::Patch = batch.uniforms();
        batch.quads().map(move |copy| {
            let steps = vec2(copy % patch.columns, copy / patch.columns)
                .cast()
                .component_mul(&math::to_f64(patch.stride));
            let [left, top, right, bottom] = patch.rect.map(f64::from);
            (
                Rect::new([left, top], [right, bottom])
                    .moved(draws.origin + math::to_f64(patch.place) + steps),
                batch.material.blending == Blending::Replace,
            )
        })
    });
    copies.collect()
}

#[test]
fn a_repeating_image_covers_any_view_exactly_once() {
    let mut random = Rng::with_seed(1);
    // The second is too wide for a texture.
    for size in [[33, 20], [5000, 50]] {
        let (layer, mut renderer) =
            (ImageLayer::new(plain_image(size)).with_repeat(Repeat::BOTH), TestRenderer::new());
        for _ in 0..200 {
            let mut camera = camera_at([(); 2].map(|()| (random.f64() - 0.5) * 2e9));
            camera.set_zoom((random.f64() * 10.0 - 5.0).exp2());
            camera.set_rotation(if random.bool() { 0.0 } else { random.f64() });
            renderer.draw(&layer, &camera);
            let visible = scene_view(&camera).view_of(&layer).visible_rect();
            let parts = quads(renderer.draws())
                .into_iter()
                .map(|(quad, _)| quad.intersection(&visible))
                .filter(|part| !part.is_empty());
            let covered: f64 = parts.map(|part| part.size().product()).sum();
            assert!((covered / visible.size().product() - 1.0).abs() < 1e-9);
            assert!(size[0] == 5000 || renderer.quad_count() == 1);
        }
    }
}

#[test]
fn an_image_out_of_view_is_not_drawn() {
    let (layer, mut renderer) =
        (ImageLayer::new(plain_image([50, 50])).with_repeat(Repeat::X), TestRenderer::new());
    let counts = [0.0, 500.0].map(|y| {
        renderer.draw(&layer, &camera_at([9999.0, y]));
        renderer.quad_count()
    });
    assert_eq!(counts, [1, 0]);
}

#[test]
fn sky_is_left_out_ground_is_opaque_and_what_ground_hides_is_left_out() {
    let alphas = (0..240).map(|y| [0, 128].get(y / 10).copied().unwrap_or(255));
    let hills = ImageLayer::new(
        Image::from_rgba([1, 240], alphas.flat_map(|alpha| [9, 9, 9, alpha]).collect::<Vec<_>>())
            .unwrap(),
    );
    let (hills, sky) = (hills.with_repeat(Repeat::X), ImageLayer::new(plain_image([320, 240])));
    let (mut renderer, mut camera) = (TestRenderer::new(), camera_at([160.0, 120.0]));
    camera.set_viewport(Viewport::new([1280, 960]));
    camera.set_zoom(4.0);
    renderer.draw_stack(&[&sky, &hills], &camera);
    let rows = |draws| {
        quads(draws)
            .into_iter()
            .map(|(quad, opaque)| (quad.min.y, quad.max.y, opaque))
            .collect::<Vec<_>>()
    };
    assert_eq!(rows(&renderer.all_draws[1]), [(10.0, 20.0, false), (20.0, 240.0, true)]);
    assert_eq!(rows(&renderer.all_draws[0]), [(0.0, 21.0, true)]);
}

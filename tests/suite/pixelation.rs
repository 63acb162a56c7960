//! A camera that draws at its virtual resolution.

use multiplane::effects::Shader;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::pictures::*;

/// 40x30, at four times.
fn pixelated(gpu: &Gpu, position: [f64; 2]) -> Camera {
    let mut camera = gpu.camera_at(position);
    camera.set_resolution([40, 30]);
    camera.set_pixelated(true);
    camera
}

fn flat_scene() -> Scene {
    let mut scene = busy_scene();
    let top = scene.ids().next_back().unwrap();
    scene.remove(top);
    scene
}

#[test]
fn it_is_the_small_picture_enlarged() {
    on_both(|gpu| {
        let mut scene = flat_scene();
        let turned = Character::new(tiles()[6].clone()).with_rotation(0.6).with_scale(0.8);
        let shader =
            Shader::new("vec4 shade(Fragment f) { return f.color * (f.screen.x / f.size.x); }");
        scene.add(cast([turned]).with_order(5).with_shader(shader).with_blend(Blend::Difference));
        for (zoom, rotation) in [(1.0, 0.0), (0.7, 0.0), (1.0, 0.4)] {
            let mut small = Camera::new(gpu.viewport().part([0, 0], [40, 30]));
            small.set_position([0.0; 2]);
            let mut large = pixelated(gpu, [0.0; 2]);
            let [small, large] = [&mut small, &mut large].map(|camera| {
                camera.set_zoom(zoom);
                camera.set_rotation(rotation);
                gpu.shot(&scene, camera)
            });
            assert_same(&large, &painted(SIZE, |x, y| at(&large, x & !3, y & !3)), "in blocks");
            let wrong =
                count_differences(&large, &painted(SIZE, |x, y| at(&small, x / 4, y / 4)), 2);
            assert!(wrong <= 16 * 3, "{wrong} at {zoom} and {rotation}");
        }
    });
}

#[test]
fn each_plane_scrolls_by_physical_pixels_as_without_it() {
    on_both(|gpu| {
        let mut scene = flat_scene();
        // Characters may stand between virtual pixels.
        for crowd in scene.ids().skip(2) {
            scene.remove(crowd);
        }
        let clouds =
            ImageLayer::new(noise(3, [9, 9], true)).with_repeat(Repeat::BOTH.every([20.0, 17.0]));
        scene.add(clouds.with_parallax([1.5, 0.0]).with_velocity([3.0, 1.0]));
        scene.add(ImageLayer::new(noise(4, [5, 5], false)).with_view_anchor(ViewAnchor::BOTTOM));
        for step in 0..12 {
            scene.advance(0.13);
            let mut camera = pixelated(gpu, [f64::from(step) * 0.23, f64::from(step) * -0.41]);
            camera.set_snaps(step % 3 == 0);
            let low = gpu.shot(&scene, &camera);
            camera.set_pixelated(false);
            let high = gpu.shot(&scene, &camera);
            // The bar is centred, and so half a virtual pixel off the grid.
            assert_same(
                &crop(&low, [0, 0], [160, 100]),
                &crop(&high, [0, 0], [160, 100]),
                &format!("step {step}"),
            );
        }
    });
}

#[test]
fn a_turned_picture_slides_whole_and_is_picked_where_it_shows() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(cast([Character::new(tiles()[6].clone())
            .with_rotation(0.6)
            .with_anchor([0.5; 2])]));
        let still = gpu.shot(&scene, &pixelated(gpu, [0.0; 2]));
        let camera = pixelated(gpu, [0.25, 0.75]);
        let moved = gpu.shot(&scene, &camera);
        assert_same(&crop(&moved, [0, 0], [150, 110]), &crop(&still, [1, 3], [150, 110]), "slid");
        let view = scene.view(id, &camera);
        let is_wrong = |(at, color): &([u32; 2], Color)| {
            scene[id].pick(&view, at.map(f64::from)).is_some() != (color.a > 0)
        };
        assert_eq!(pixels(&moved).filter(is_wrong).count(), 0);
    });
}

#[test]
fn a_layer_with_shadows_keeps_its_blend_mode() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        scene.set_background(Color::rgb(0, 90, 0));
        let glow = Character::new(plain([8, 8], Color::rgb(70, 0, 0))).with_anchor([0.5, 0.5]);
        let shadows = Shadows::new(ShadowSource::point([-100.0, -70.0], 0.0));
        scene.add(cast([glow]).with_blend(Blend::Add).with_shadows(shadows));
        let shot = gpu.shot(&scene, &pixelated(gpu, [0.0; 2]));
        assert_eq!(at(&shot, 80, 50), Color::rgb(70, 90, 0));
    });
}

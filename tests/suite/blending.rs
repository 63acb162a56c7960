//! Blend modes set from code. `tiled_pictures` holds each mode against Tiled's own drawing.

use fastrand::Rng;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// Draws the layers from `order` up as a range, which knows nothing of what is behind it.
fn shot_from_a_copy(gpu: &mut Gpu, scene: &Scene, order: i32) -> Image {
    gpu.renderer.draw_range(scene, &gpu.camera(), ..order).unwrap();
    gpu.renderer.draw_range(scene, &gpu.camera(), order..).unwrap();
    gpu.take()
}

#[test]
fn each_tile_character_and_copy_blends_with_those_before_it() {
    let grey = painted([20, 20], |_, _| Color::rgb(128, 128, 128));
    on_both(|gpu| {
        let mut grid = GridLayer::new([10, 20]).unwrap();
        grid.fill([0, 0], [16, 1], &tile_of(grey.clone())).unwrap();
        let row = cast((0..16).map(|at| {
            Character::new(tile_of(grey.clone())).with_position([f64::from(at) * 10.0, 20.0])
        }));
        let copies = ImageLayer::new(grey.clone()).with_repeat(Repeat::X.every(10.0));
        for layer in [Box::new(grid) as AnyLayer, Box::new(row), Box::new(copies)] {
            let mut scene = scene_of(layer.with_blend(Blend::Multiply));
            scene.set_background(Color::rgb(200, 100, 40));
            for picture in [gpu.shot(&scene, &gpu.camera()), shot_from_a_copy(gpu, &scene, 0)] {
                assert!(
                    (15..140).all(|x| distance(at(&picture, x, 10), Color::rgb(50, 25, 10)) <= 1),
                    "{scene:?}"
                );
            }
        }
    });
}

#[test]
fn blending_in_runs_draws_what_blending_one_by_one_does() {
    on_both(|gpu| {
        let grid =
            scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles(), 7, 0.5)
                .with_blend(Blend::Difference);
        let characters = grid.to_characters().with_sort(Sort::Insertion);
        let mut one_by_one = Scene::new();
        characters.iter().for_each(|character| {
            _ = one_by_one.add(cast([character.clone()]).with_blend(Blend::Difference))
        });
        let mut camera = gpu.camera_at([3.0, -5.0]);
        camera.set_zoom(1.5);
        let expected = gpu.shot(&one_by_one, &camera);
        assert_same(&gpu.shot(&scene_of(grid), &camera), &expected, "a grid");
        assert_same(&gpu.shot(&scene_of(characters), &camera), &expected, "characters");
    });
}

#[test]
fn modes_that_opengl_has_copy_nothing() {
    on_both(|gpu| {
        let grid =
            scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles(), 20, 0.5);
        for (blend, framebuffers) in
            [(Blend::Normal, 0), (Blend::Add, 0), (Blend::Screen, 0), (Blend::Darken, 1)]
        {
            let draws =
                gpu.draw(&scene_of(grid.clone().with_blend(blend)), &gpu.camera()).draw_calls;
            assert_eq!(
                (gpu.objects(100)[3] - 2, draws > 1),
                (framebuffers, framebuffers > 0),
                "{blend:?}"
            );
        }
    });
}

#[test]
fn over_an_opaque_image_a_mode_needs_no_copy_to_follow_its_formula() {
    let mut random = Rng::with_seed(2);
    let veil =
        painted([12, 8], |_, _| Color::rgba(random.u8(..), random.u8(..), 200, random.u8(..)));
    let ground = noise(1, [9, 9], false);
    let mut grid = GridLayer::new([12, 8]).unwrap();
    grid.fill([0, 0], [20, 20], &tile_of(veil.clone())).unwrap();
    let multiply: fn(f64, f64) -> f64 = |below, above| below * above;
    let exclusion = |below, above| below + above - 2.0 * below * above;
    on_both(|gpu| {
        for (blend, formula) in [(Blend::Multiply, multiply), (Blend::Exclusion, exclusion)] {
            let expected = painted(gpu.viewport().size().into(), |x, y| {
                let (below, above) = (at(&ground, x % 9, y % 9), at(&veil, x % 12, y % 8));
                let alpha = f64::from(above.a) / 255.0;
                let mix = |below: u8, above: u8| {
                    let (below, above) = (f64::from(below) / 255.0, f64::from(above) / 255.0);
                    (255.0 * (below + alpha * (formula(below, above) - below))).round() as u8
                };
                Color::rgb(mix(below.r, above.r), mix(below.g, above.g), mix(below.b, above.b))
            });
            let mut scene = scene_of(ImageLayer::new(ground.clone()).with_repeat(Repeat::BOTH));
            scene.add(grid.to_characters().with_blend(blend).with_order(1));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).draw_calls, 2);
            assert_close(&gpu.take(), &expected, 1, &format!("{blend:?}"));
            let from_a_copy = shot_from_a_copy(gpu, &scene, 1);
            assert_close(&from_a_copy, &expected, 1, &format!("{blend:?} from a copy"));
        }
    });
}

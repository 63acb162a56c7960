//! Blend modes set from code. `tiled_pictures` holds each mode against Tiled's own drawing.

use fastrand::Rng;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn each_tile_character_and_copy_blends_with_those_before_it() {
    let grey = painted([20, 20], |_, _| Color::rgb(128, 128, 128));
    on_both(|gpu| {
        let mut grid = GridLayer::new([10, 20]).unwrap();
        grid.fill([0, 0], [16, 1], &tile_of(grey.clone()));
        let row = cast(
            (0..16)
                .map(|at| Character::new(tile_of(grey.clone())).with_position([f64::from(at) * 10.0, 20.0])),
        );
        let copies = ImageLayer::new(grey.clone()).with_repeat(Repeat::X.every(10.0));
        for layer in [Box::new(grid) as AnyLayer, Box::new(row), Box::new(copies)] {
            let mut scene = scene_of(layer.with_blend(Blend::Multiply));
            scene.set_background(Color::rgb(200, 100, 40));
            let picture = gpu.shot(&scene, &gpu.camera());
            assert!(
                (15..140).all(|x| distance(at(&picture, x, 10), Color::rgb(50, 25, 10)) <= 1),
                "{scene:?}"
            );
        }
    });
}

#[test]
fn blending_in_runs_draws_what_blending_one_by_one_does() {
    on_both(|gpu| {
        let grid = scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles(), 7, 0.5)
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
        let grid = scatter(GridLayer::new([8, 8]).unwrap(), &mut Rng::with_seed(1), &tiles(), 20, 0.5);
        for (blend, framebuffers) in
            [(Blend::Normal, 0), (Blend::Add, 0), (Blend::Screen, 0), (Blend::Darken, 1)]
        {
            let draws = gpu.draw(&scene_of(grid.clone().with_blend(blend)), &gpu.camera()).draw_calls;
            assert_eq!((gpu.objects(100)[3] - 2, draws > 1), (framebuffers, framebuffers > 0), "{blend:?}");
        }
    });
}

use multiplane::glm::{vec2, vec4};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

#[test]
fn parallax_displaces_every_kind_of_layer_by_the_rule_of_tiled() {
    let red = painted([8, 8], |_, _| RED);
    on_both(|gpu| {
        for factor in [[0.0, 1.0], [0.25, 0.5], [1.5, 2.0], [-1.0, -0.5]] {
            let mut grid = GridLayer::new([8, 8]).unwrap();
            grid.set([0, 0], &tile_of(red.clone()));
            let characters = cast([Character::new(tile_of(red.clone())).with_anchor([0.0, 0.0])]);
            for layer in [
                Box::new(grid) as AnyLayer,
                Box::new(characters),
                Box::new(ImageLayer::new(red.clone())),
            ] {
                let mut scene = scene_of(layer.with_parallax(factor));
                scene.set_parallax_origin([-4.0, 6.0]);
                let in_world = vec2((1.0 - factor[0]) * 24.0, (1.0 - factor[1]) * -16.0);
                let corner =
                    painted_bounds(&gpu.shot(&scene, &gpu.camera_at([20.0, -10.0]))).unwrap().min;
                assert_eq!(corner, in_world - vec2(20.0, -10.0) + vec2(80.0, 60.0));
            }
        }
    });
}

#[test]
fn two_views_equal_two_separate_renders() {
    on_both(|gpu| {
        let scenes = [
            busy_scene(),
            scene_of(ImageLayer::new(noise(1, [30, 30], false)).with_repeat(Repeat::BOTH)),
        ];
        let views = [
            (0, [0, 0], [-40.5, 20.0], 1.0),
            (0, [160, 7], [60.0, -33.25], 2.0),
            (1, [11, 130], [0.0, 0.0], 0.5),
        ];
        let camera = |viewport, position: [f64; 2], zoom: f64| {
            let mut camera = Camera::new(viewport);
            camera.set_position(position);
            camera.set_zoom(zoom);
            camera
        };
        let apart = views.map(|(scene, _, position, zoom)| {
            gpu.fresh_shot(&scenes[scene], &camera(gpu.viewport(), position, zoom))
        });
        gpu.resize([330, 260]);
        for (scene, corner, position, zoom) in views {
            gpu.draw(&scenes[scene], &camera(gpu.viewport().part(corner, SIZE), position, zoom));
        }
        let together = gpu.take();
        for ((_, corner, ..), expected) in views.into_iter().zip(apart) {
            assert_same(&crop(&together, corner.map(|at| at as u32), SIZE), &expected, "a view");
        }
        assert_eq!(pixels(&together).filter(|(_, color)| color.a > 0).count(), 3 * 160 * 120);
    });
}

#[test]
fn a_small_view_is_the_middle_of_a_large_one() {
    on_both(|gpu| {
        let scene = busy_scene();
        let small = gpu.shot(&scene, &gpu.camera_at([13.25, -8.5]));
        gpu.resize([400, 300]);
        assert_same(
            &small,
            &crop(&gpu.shot(&scene, &gpu.camera_at([13.25, -8.5])), [120, 90], SIZE),
            "the crop",
        );
    });
}

#[test]
fn ranges_of_orders_add_up_to_the_whole() {
    on_both(|gpu| {
        let (scene, camera) = (busy_scene(), gpu.camera_at([0.0, 0.0]));
        let whole = gpu.shot(&scene, &camera);
        gpu.renderer.draw_range(&scene, &camera, ..1).unwrap();
        assert_ne!(gpu.take(), whole);
        gpu.renderer.draw_range(&scene, &camera, ..1).unwrap();
        gpu.renderer.draw_range(&scene, &camera, 1..=1).unwrap();
        gpu.renderer.draw_range(&scene, &camera, 2..).unwrap();
        assert_same(&gpu.take(), &whole, "three ranges");
    });
}

#[test]
fn conversions_and_the_matrix_say_where_a_point_is_drawn() {
    on_both(|gpu| {
        let dot = Character::new(plain([2, 2], RED))
            .with_anchor([0.5, 0.5])
            .with_position([212.0, -93.0]);
        let mut scene = Scene::new();
        let id = scene.add(cast([dot]).with_parallax(0.5));
        let mut camera = gpu.camera_at([400.0, -200.0]);
        camera.set_zoom([3.0, 2.0]);
        camera.set_rotation(0.8);
        camera.set_shake([2.0, 1.0]);
        let drawn = painted_bounds(&gpu.shot(&scene, &camera)).unwrap().center();
        assert!((scene.view(id, &camera).to_screen([212.0, -93.0]) - drawn).amax() <= 0.75);
        let clip = scene.view_at(0.5, &camera).matrix() * vec4(212.0, -93.0, 0.0, 1.0);
        assert!((vec2(80.0 + 80.0 * clip.x, 60.0 - 60.0 * clip.y) - drawn).amax() <= 0.75);
    });
}

#[test]
fn a_virtual_resolution_is_scaled_by_a_whole_number_between_bars() {
    on_both(|gpu| {
        let mut scene = busy_scene();
        // Soft shadows are smooth on the real screen.
        scene.remove(scene.ids().find(|&id| scene[id].order() == 1).unwrap());
        gpu.resize([45, 33]);
        let mut camera = gpu.camera_at([7.3, -2.8]);
        camera.set_resolution([45, 33]);
        camera.set_snaps(true);
        let small = gpu.shot(&scene, &camera);
        gpu.resize(SIZE);
        camera.set_viewport(gpu.viewport());
        let enlarged = |x: u32, y: u32| {
            small
                .pixel([x.wrapping_sub(12) / 3, y.wrapping_sub(10) / 3])
                .unwrap_or(Color::TRANSPARENT)
        };
        assert_same(&gpu.shot(&scene, &camera), &painted(SIZE, enlarged), "three times the size");
    });
}

#[test]
fn a_snapping_camera_holds_the_followed_character_still() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let actors = scene.add(CharactersLayer::new());
        let hero = scene[actors].add(Character::new(plain([5, 7], RED)));
        for smoothing in [0.0, 0.05] {
            let mut camera = gpu.camera_at(scene[actors][hero].position().into());
            camera.set_resolution([40, 30]);
            camera.set_snaps(true);
            camera.set_smoothing(smoothing);
            let places = (0..150).map(|_| {
                scene[actors][hero].move_by([0.37, -0.61]);
                camera.follow(scene[actors][hero].position(), 1.0 / 60.0);
                painted_bounds(&gpu.shot(&scene, &camera)).unwrap().min
            });
            let places: Vec<_> = places.collect();
            assert!(
                places[50..].iter().all(|place| *place == places[50] && place.x % 4.0 == 0.0),
                "{places:?}"
            );
        }
    });
}

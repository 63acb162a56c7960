//! What a frame costs follows what is in view and what has changed, and the picture is that of the plain way.

use fastrand::Rng;
use multiplane::depth::Role;
use multiplane::shapes::{Shape, ShapesLayer};
use multiplane::text::Label;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

fn star(points: u32) -> Shape {
    let corner = |at: u32| {
        let (sin, cos) = (f64::from(at) * std::f64::consts::PI / f64::from(points)).sin_cos();
        [cos, sin].map(|way| way * f64::from(12 + at % 2 * 9))
    };
    Shape::polygon((0..2 * points).map(corner)).with_fill(BLUE).with_stroke(Color::WHITE)
}

#[test]
fn a_polygon_that_does_not_change_is_sent_once_wherever_it_moves() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let shapes = scene.add(ShapesLayer::new());
        let id = scene[shapes].add(star(50));
        scene[shapes].add(Label::new("over it"));
        let changes: [fn(&mut Shape); 5] = [
            |_| {},
            |shape| shape.set_fill(RED),
            |shape| shape.reshape(star(70)),
            |shape| shape.set_rotation(0.4),
            |shape| shape.set_stroke_width(3.0),
        ];
        for change in changes {
            change(&mut scene[shapes][id]);
            let [first, _, third] = [(); 3].map(|()| {
                scene[shapes][id].move_by([7.3, 5.0]);
                let stats = gpu.draw(&scene, &gpu.camera());
                assert_same(&gpu.take(), &gpu.fresh_shot(&scene, &gpu.camera()), "kept");
                stats.uploaded_bytes()
            });
            assert!(third < first / 30, "{third} bytes after {first}");
        }

        // A layer that blends in its shader keeps nothing, and over nothing it paints as usual.
        let kept = gpu.shot(&scene, &gpu.camera());
        scene[shapes].set_blend(Blend::Lighten);
        assert_eq!(painted_bounds(&gpu.shot(&scene, &gpu.camera())), painted_bounds(&kept));
    });
}

#[test]
fn the_part_of_a_long_line_that_is_in_view_is_drawn_as_a_short_line_is() {
    let line = |corners: std::ops::Range<i32>| {
        let zigzag = corners.map(|at| [f64::from(at) * 3.0, f64::from(at & 1) * 9.0]);
        scene_of(layer_of(
            Shape::polyline(zigzag).with_stroke(Color::rgba(255, 0, 0, 128)).with_stroke_width(2.0),
        ))
    };
    let long = line(0..100_000);
    on_both(|gpu| {
        for middle in [0, 64, 6400 + 27, 6400 - 27, 99_999] {
            let camera = gpu.camera_at([f64::from(middle) * 3.0, 0.0]);
            let short = line((middle - 31).max(0)..(middle + 31).min(100_000));
            assert_close(
                &gpu.shot(&long, &camera),
                &gpu.shot(&short, &camera),
                1,
                &format!("at {middle}"),
            );
        }
    });
}

#[test]
fn linked_names_take_few_draws_and_keep_their_places_in_depth() {
    on_both(|gpu| {
        gpu.resize([640, 360]);
        let (mut random, mut scene, tile) =
            (Rng::with_seed(1), Scene::new(), tile_of(noise(1, [16, 24], true)));
        let feet =
            Vec::from_iter((0..150).map(|at| [f64::from(random.u32(..640)), f64::from(at) * 2.5]));
        let person = |at: &[f64; 2]| Character::new(tile.clone()).with_position(*at);
        let name =
            |&[x, y]: &[f64; 2]| Label::new("Inn").with_position([x - 8.0, y - 36.0]).with_z(36.0);
        let (people, names) =
            (scene.add(cast(feet.iter().map(person))), scene.add(ShapesLayer::new()));
        feet.iter().for_each(|at| _ = scene[names].add(name(at)));
        scene.link(names, people, Role::Upright);
        let draws = gpu.draw(&scene, &gpu.camera()).draw_calls;
        assert!(draws < 80, "{draws}");

        let mut one_by_one = Scene::new();
        for at in &feet {
            one_by_one.add(layer_of(name(at)));
            one_by_one.add(cast([person(at)]));
        }
        assert_same(&gpu.take(), &gpu.shot(&one_by_one, &gpu.camera()), "linked");
    });
}

#[test]
fn scattered_edits_to_a_large_map_in_view_cost_no_whole_chunks() {
    let tiles = [RED, GREEN].map(|color| plain([16, 16], color));
    let mut map = GridLayer::new([16, 16]).unwrap();
    map.fill([0, 0], [1024, 1024], &tiles[0]).unwrap();
    map.set([0, 0], &tiles[1]);
    on_both(|gpu| {
        let (mut random, mut scene, mut camera) = (Rng::with_seed(1), Scene::new(), gpu.camera());
        let map = scene.add(map.clone());
        camera.set_zoom(0.007);
        gpu.shot(&scene, &camera);
        for _ in 0..1000 {
            scene[map].set([random.i32(0..1024), random.i32(0..1024)], &tiles[1]);
        }
        let bytes = gpu.draw(&scene, &camera).uploaded_bytes();
        // Edits that are close together are sent as one rectangle. A chunk is 4,096 bytes.
        assert!((3900..64_000).contains(&bytes), "{bytes}");
        assert_same(&gpu.take(), &gpu.fresh_shot(&scene, &camera), "edited");
    });
}

#[test]
fn colours_that_are_put_back_take_no_memory_and_are_seen_to_go() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let grid = scene.add(GridLayer::new([8, 8]).unwrap());
        scene[grid].fill([0, 0], [40, 20], &plain([8, 8], Color::WHITE)).unwrap();
        scene[grid].set_color([35, 1], BLUE);
        scene[grid].clear_cell([9, 9]);
        let before = gpu.shot(&scene, &gpu.camera());
        scene[grid].set_color([3, 3], RED);
        assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 28, 28), RED);
        scene[grid].set_color([3, 3], Color::WHITE);
        // These are too many for the renderer to be told of each.
        let usage = allocations::during(|| {
            for column in 100..20_000 {
                scene[grid].set_color([column, 0], Color::BLACK);
                scene[grid].set_color([column, 0], Color::WHITE);
            }
        });
        assert!(usage.kept < 64 << 10, "{} bytes", usage.kept);
        assert_same(&gpu.shot(&scene, &gpu.camera()), &before, "put back");
    });
}

#[test]
fn floors_that_are_far_from_the_view_change_nothing_however_many_come_first() {
    let scene_with = |far_floors: u32| {
        let (mut scene, mut random) = (Scene::new(), Rng::with_seed(3));
        let place = |_| {
            Character::new(plain([6, 12], RED))
                .with_position([(); 2].map(|()| f64::from(random.i32(-60..60)) + 0.5))
        };
        let people = scene.add(cast((0..200).map(place)));
        for at in (0..=far_floors).rev() {
            let floor = scene.add(
                hills(Orientation::Isometric, 1, 12).with_offset([f64::from(at) * 9000.0, 0.0]),
            );
            scene.link(floor, people, Role::Floor);
        }
        scene
    };
    on_both(|gpu| {
        let camera = gpu.camera_at([0.0; 2]);
        let alone = gpu.shot(&scene_with(0), &camera);
        for count in [24, 130] {
            assert_same(&gpu.shot(&scene_with(count), &camera), &alone, &format!("after {count}"));
        }
    });
}

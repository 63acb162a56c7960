//! Walls, trees and characters in a three-quarter view take the light that is at their feet.

use multiplane::depth::Role;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder, Sun, Walls};
use multiplane::swarm::{Particle, SwarmLayer};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// Where each tall thing is. The bottom four rows of its tile have no paint.
const TALL: Rect = Rect { min: DVec2::new(0.0, -32.0), max: DVec2::new(16.0, 12.0) };

fn tall_tile() -> Tile {
    tile_of(painted([16, 48], |_, y| if y < 44 { Color::WHITE } else { Color::TRANSPARENT }))
}

fn dusk() -> Scene {
    let mut scene = unlit_floor(Color::WHITE);
    scene
        .lighting_mut()
        .lamps
        .push(Lamp::point([-10.0, 30.0], 50.0).with_falloff(1.0).with_casts_shadows(true));
    scene
}

/// Each kind of layer that has one tall thing, and is upright with nothing set.
fn scenes(tile: &Tile) -> [(&'static str, Scene); 4] {
    let mut scenes =
        ["a wall", "a character", "a scaled character", "a particle"].map(|what| (what, dusk()));
    let mut wall = GridLayer::new([16, 16]).unwrap();
    wall.set([0, 0], tile);
    let (wall, people) = (scenes[0].1.add(wall), scenes[0].1.add(CharactersLayer::new()));
    scenes[0].1.link(wall, people, Role::Upright);
    let standing = Character::new(tile.clone()).with_position([8.0, 16.0]);
    scenes[1].1.add(cast([standing]).with_sort(Sort::Feet));
    let small = Character::new(plain([4, 4], Color::WHITE)).with_position([8.0, 12.0]);
    scenes[2].1.add(cast([small.with_scale([4.0, 11.0])]).with_sort(Sort::Feet));
    let mut swarm = SwarmLayer::new([tile.clone()]).with_anchor([0.5, 1.0]).with_sort(Sort::Feet);
    swarm.particles_mut().push(Particle { position: [8.0, 16.0], tile: 0 });
    scenes[3].1.add(swarm);
    scenes
}

/// Holds a picture to the light on the ground, which within [`TALL`] is that at its foot.
#[track_caller]
fn assert_lit_at_foot(gpu: &mut Gpu, scene: &Scene, camera: &Camera, slack: f64, what: &str) {
    let foot = if what == "a wall" { 16.5 } else { TALL.max.y - 0.5 };
    let (shot, world) = (gpu.shot(scene, camera), scene.view_at(1.0, camera));
    let mut brightest = 0;
    for (pixel, color) in pixels(&shot).step_by(5) {
        let mut point = world.from_screen(pixel.map(|at| f64::from(at) + 0.5));
        if TALL.grown(-1.5).contains(point) {
            point.y = foot;
            brightest = brightest.max(color.r);
        } else if TALL.grown(1.5).contains(point) {
            continue;
        }
        let expected = 255.0 * scene.light_at(point, camera).x;
        assert!(
            (f64::from(color.r) - expected).abs() <= slack,
            "{what}: {color:?} for {expected} at {pixel:?}"
        );
    }
    assert!(brightest > 100, "{what}: {brightest}");
}

#[test]
#[ignore = "slow"]
fn each_kind_is_lit_at_its_foot_in_any_view_with_normals_or_none() {
    on_both(|gpu| {
        for has_normals in [false, true] {
            let tile = tall_tile();
            if has_normals {
                tile.set_normal_map(&painted([16, 48], |_, _| Color::rgb(128, 128, 255))).unwrap();
            }
            for (what, scene) in scenes(&tile) {
                let mut camera = gpu.camera_at([0.0; 2]);
                assert_lit_at_foot(gpu, &scene, &camera, 2.0, what);
                // Its foot, and all that the lamp reaches, are below the view.
                camera.set_position([0.0, -52.0]);
                camera.set_zoom(2.0);
                assert_lit_at_foot(gpu, &scene, &camera, 2.0, what);
                camera.set_pixelated(true);
                assert_lit_at_foot(gpu, &scene, &camera, 4.0, what);
                camera.set_pixelated(false);
                for turn in [1.0, 2.5, 4.7] {
                    camera.set_position([0.0, -40.0]);
                    camera.set_rotation(turn);
                    assert_lit_at_foot(gpu, &scene, &camera, 3.0, what);
                }
            }
        }
    });
}

#[test]
fn a_tall_wall_is_not_in_its_own_shadow_but_the_floor_behind_it_is() {
    on_both(|gpu| {
        for (lamp, sun, front) in
            [(110.0, None, 255), (10.0, None, 0), (1e6, Some(-1.4), 255), (1e6, Some(1.4), 0)]
        {
            let mut scene = unlit_floor(Color::WHITE);
            let mut wall = GridLayer::new([16, 16]).unwrap().with_walls(Walls::cells());
            wall.fill([0, 4], [10, 1], &plain([16, 48], Color::WHITE)).unwrap();
            let (wall, people) = (scene.add(wall), scene.add(CharactersLayer::new()));
            scene.link(wall, people, Role::Upright);
            let lighting = scene.lighting_mut();
            lighting
                .lamps
                .push(Lamp::point([80.0, lamp], 400.0).with_falloff(0.0).with_casts_shadows(true));
            lighting.sun = sun.map(|direction| Sun::new(direction, 0.5).with_shadow_length(60.0));
            let shot = gpu.shot(&scene, &gpu.camera());
            let levels = [100, 78, 56, 33, 20].map(|y| at(&shot, 80, y).r);
            assert_eq!(levels, [front, front, front, front, 255 - front], "{lamp} {sun:?}");
        }
    });
}

#[test]
fn other_layers_are_lit_where_they_are_and_a_game_can_overrule_either() {
    on_both(|gpu| {
        let mut scene = dusk();
        let camera = gpu.camera_at([0.0; 2]);
        let ground = gpu.shot(&scene, &camera);
        let people = scene.add(cast([Character::new(tall_tile()).with_position(vec2(8.0, 16.0))]));
        assert_close(&gpu.shot(&scene, &camera), &ground, 1, "unsorted");
        scene[people].set_lit_at_feet(true);
        assert_lit_at_foot(gpu, &scene, &camera, 2.0, "told to");
        scene[people].set_sort(Sort::Feet);
        scene[people].set_lit_at_feet(false);
        assert_close(&gpu.shot(&scene, &camera), &ground, 1, "told not to");

        let mut floor = GridLayer::new([16, 16]).unwrap();
        floor.set([-1, 0], &tall_tile());
        let floor = scene.add(floor);
        scene.link(floor, people, Role::Floor);
        assert_close(&gpu.shot(&scene, &camera), &ground, 1, "a floor");
    });
}

/// A wall from y = 64 to 80 that is drawn 48 tall, a layer of people, and a sun whose shadows fall at an angle.
fn sunny_wall(direction: f64) -> (Scene, LayerId<CharactersLayer>) {
    let mut scene = unlit_floor(Color::WHITE);
    let mut wall = GridLayer::new([16, 16]).unwrap().with_walls(Walls::cells());
    wall.fill([0, 4], [10, 1], &plain([16, 48], Color::WHITE)).unwrap();
    let (wall, people) = (scene.add(wall), scene.add(CharactersLayer::new()));
    scene.link(wall, people, Role::Upright);
    scene.lighting_mut().sun = Some(Sun::new(direction, 0.5).with_shadow_length(60.0));
    (scene, people)
}

#[test]
fn a_character_that_jumps_before_a_wall_keeps_the_light_of_the_ground() {
    on_both(|gpu| {
        let (mut scene, people) = sunny_wall(-1.4);
        let hero =
            scene[people].add(Character::new(plain([8, 8], GREEN)).with_position([80.0, 130.0]));
        for lift in [20, 55, 90] {
            scene[people][hero].set_lift(lift.into());
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 80, 126 - lift), GREEN, "{lift}");
        }
    });
}

#[test]
fn a_character_whose_feet_touch_a_wall_stays_in_its_shadow() {
    on_both(|gpu| {
        let mut scene = unlit_floor(Color::WHITE);
        scene.lighting_mut().occluders.push(Occluder::rect(Rect::new([0.0, 64.0], [160.0, 80.0])));
        scene.lighting_mut().sun = Some(Sun::new(-1.4, 0.5).with_shadow_length(20.0));
        let hero = Character::new(plain([8, 40], GREEN)).with_position([80.0, 64.0]);
        scene.add(cast([hero]).with_sort(Sort::Feet));
        let shot = gpu.shot(&scene, &gpu.camera());
        assert_eq!([at(&shot, 80, 30), at(&shot, 70, 30)], [Color::BLACK, Color::WHITE]);
    });
}

#[test]
fn normals_and_a_giant_elsewhere_in_view_change_no_wall_and_nothing_that_adds() {
    on_both(|gpu| {
        let (mut scene, people) = sunny_wall(1.4);
        let ghost = Character::new(plain([8, 100], RED)).with_position([40.0, 150.0]);
        scene.add(cast([ghost]).with_sort(Sort::Feet).with_blend(Blend::Add));
        let giant = plain([4, 400], Color::WHITE);
        scene[people].add(Character::new(giant.clone()).with_position([158.0, 400.0]));
        gpu.resize([160, 400]);
        let plain = gpu.shot(&scene, &gpu.camera());
        assert_eq!([at(&plain, 40, 70), at(&plain, 60, 70)], [RED, Color::BLACK]);
        giant.set_normal_map(&painted([4, 400], |_, _| Color::rgb(128, 128, 255))).unwrap();
        assert_close(&gpu.shot(&scene, &gpu.camera()), &plain, 1, "with normals");
    });
}

#[test]
fn in_any_orientation_each_column_of_a_tile_takes_the_light_just_in_front_of_its_cell() {
    on_both(|gpu| {
        for orientation in
            ORIENTATIONS.into_iter().filter(|kind| !matches!(kind, Orientation::Oblique { .. }))
        {
            let mut grid =
                GridLayer::oriented([32, 16], orientation).unwrap().with_lit_at_feet(true);
            grid.set([0, 0], &plain([32, 48], RED));
            let (mut scene, camera) = (unlit_floor(GREEN), gpu.camera_at([0.0; 2]));
            scene.lighting_mut().lamps.push(Lamp::point([0.0, 50.0], 70.0).with_falloff(1.0));
            let grid = scene.add(grid);
            let shot = gpu.shot(&scene, &camera);
            let mut columns = 0;
            for x in (0..160).filter(|&x| at(&shot, x, 55).r > 0) {
                let mut down =
                    (0..400).rev().map(|step| vec2(f64::from(x) - 79.5, f64::from(step) / 10.0));
                let Some(front) = down.find(|point| scene[grid].cell_at(*point) == glm::vec2(0, 0))
                else {
                    continue;
                };
                let expected = 255.0 * scene.light_at(front + vec2(0.0, 0.6), &camera).x;
                assert!(
                    (f64::from(at(&shot, x, 55).r) - expected).abs() < 4.0,
                    "{orientation:?} at {x}"
                );
                columns += 1;
            }
            assert!(columns >= 28, "{orientation:?}");
        }
    });
}

#[test]
fn the_top_of_an_isometric_wall_is_all_in_the_sun_and_its_side_in_the_shade() {
    on_both(|gpu| {
        let cube = painted([32, 40], |x, y| {
            match f64::from(y) + 0.5 - (f64::from(x) - 15.5).abs() / 2.0 {
                below_back if below_back < 0.0 => Color::TRANSPARENT,
                below_back => match below_back + (f64::from(x) - 15.5).abs() {
                    ..16.0 => RED,
                    ..40.0 => BLUE,
                    _ => Color::TRANSPARENT,
                },
            }
        });
        let mut wall = GridLayer::oriented([32, 16], Orientation::Isometric)
            .unwrap()
            .with_walls(Walls::cells());
        wall.fill([-4, 0], [8, 1], &tile_of(cube)).unwrap();
        let (mut scene, camera) = (scene_of(wall.with_lit_at_feet(true)), gpu.camera_at([0.0; 2]));
        let count = |shot: &Image, wanted: Color| {
            pixels(shot).filter(|(_, color)| *color == wanted).count()
        };
        let art = gpu.shot(&scene, &camera);
        scene.lighting_mut().ambient = Color::BLACK;
        scene.lighting_mut().sun = Some(Sun::new(1.6, 0.5).with_shadow_length(30.0));
        let shot = gpu.shot(&scene, &camera);
        // The row of pixels along the top's front edge goes with the side.
        assert!(count(&shot, RED) >= count(&art, RED) - 9 * 16);
        assert!(count(&art, RED) > 2000);
        assert_eq!(count(&shot, BLUE), 0);
    });
}

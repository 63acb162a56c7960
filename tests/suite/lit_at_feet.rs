//! Walls, trees and characters in a three-quarter view take the light that is at their feet.

use multiplane::depth::Role;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Sun, Walls};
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
    let (shot, world) = (gpu.shot(scene, camera), scene.view_at(1.0, camera));
    let mut brightest = 0;
    for (pixel, color) in pixels(&shot).step_by(5) {
        let mut point = world.from_screen(pixel.map(|at| f64::from(at) + 0.5));
        if TALL.grown(-1.5).contains(point) {
            point.y = TALL.max.y + 0.5;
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

//! The sun: its light, its parallel shadows, and relief under it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder, Sun};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::levels::*;
use crate::support::pictures::*;

#[test]
fn it_adds_to_the_ambient_and_the_lamps_unless_its_numbers_make_no_sense() {
    on_both(|gpu| {
        let mut scene = unlit_floor(Color::rgb(200, 200, 200));
        scene.lighting_mut().ambient = Color::rgb(51, 0, 0);
        scene
            .lighting_mut()
            .lamps
            .push(Lamp::point([0.0; 2], 50.0).with_falloff(0.0).with_color(BLUE));
        let sun = Sun::new(1.0, 0.2).with_color(Color::rgb(255, 102, 0)).with_strength(0.5);
        scene.lighting_mut().sun = Some(sun);
        let shot = gpu.shot(&scene, &gpu.camera());
        assert!(distance(at(&shot, 5, 5), Color::rgb(140, 40, 200)) <= 1);
        assert!(distance(at(&shot, 159, 119), Color::rgb(140, 40, 0)) <= 1);
        for sun in
            [Sun::new(f64::NAN, 0.2), Sun::new(1.0, f64::INFINITY), sun.with_strength(f64::NAN)]
        {
            scene.lighting_mut().sun = Some(sun.with_shadow_length(9.0));
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 159, 119), Color::rgb(40, 0, 0));
        }
    });
}

#[test]
#[ignore = "slow"]
fn in_random_levels_its_shadows_are_those_of_parallel_rays_and_walls_tops_are_lit() {
    on_both(|gpu| {
        let mut kinds = [0; 2];
        for seed in 0..12 {
            let mut level = Level::new(seed);
            let direction = if seed < 4 { FRAC_PI_4 * seed as f64 } else { 1.7 * seed as f64 };
            let length = [5.0, 30.0, 140.0, f64::INFINITY][seed as usize % 4];
            level.scene.lighting_mut().sun =
                Some(Sun::new(direction, 0.5).with_shadow_length(length));
            let back = -vec2(direction.cos(), direction.sin()) * length.min(400.0);
            let share = |point: DVec2| {
                level
                    .walls_along(point, point + back)
                    .first()
                    .is_none_or(|first| first[0] == 0.0)
                    .into()
            };
            let mut camera = camera_on(&level, seed, gpu.viewport());
            // Its table is made for each of the first draws, and is then kept while the camera pans.
            for _ in 0..5 {
                camera.set_position(camera.position() + vec2(7.0, -5.0));
                let shot = gpu.shot(&level.scene, &camera);
                for (point, red) in samples(&shot, &level.scene.view_at(1.0, &camera), 13) {
                    assert_level(red, point, 0.0, share, &format!("seed {seed}"));
                    kinds[usize::from(red > 0)] += 1;
                }
            }
        }
        assert!(kinds.iter().all(|&count| count > 5000), "{kinds:?}");
    });
}

#[test]
fn a_shadow_at_45_degrees_has_straight_edges() {
    on_both(|gpu| {
        let mut scene = unlit_floor(Color::WHITE);
        scene.lighting_mut().occluders.push(Occluder::rect(Rect::new([10.0; 2], [26.0; 2])));
        scene.lighting_mut().sun = Some(Sun::new(FRAC_PI_4, 0.5).with_shadow_length(120.0));
        let shot = gpu.shot(&scene, &gpu.camera());
        let row = |y: u32| Vec::from_iter((y - 20..y + 20).map(|x| at(&shot, x, y).r));
        assert_eq!(row(30).iter().filter(|&&red| red == 0).count(), 32);
        assert!((31..90).all(|y| row(y) == row(30)));
    });
}

#[test]
fn a_slope_is_brighter_towards_it_and_darker_away_and_never_over_twice_as_bright() {
    on_both(|gpu| {
        let slope = plain([32, 32], Color::rgb(100, 100, 100));
        // Its normal is (0.6, 0, 0.8).
        slope.set_normal_map(&painted([32, 32], |_, _| Color::rgb(205, 128, 230))).unwrap();
        let mut scene = unlit_floor(Color::rgb(100, 100, 100));
        scene.add(cast([Character::new(slope).with_position([0.0, 16.0])]));
        for (turn, direction) in [(0.0, 0.0), (0.0, 3.0), (1.0, 3.0), (2.0, FRAC_PI_2)] {
            for elevation in [0.0, 0.6, FRAC_PI_2] {
                scene.lighting_mut().sun = Some(Sun::new(direction, elevation));
                let mut camera = gpu.camera_at([0.0; 2]);
                camera.set_rotation(turn);
                let shot = gpu.shot(&scene, &camera);
                let taken = 0.8 * elevation.sin() - 0.6 * direction.cos() * elevation.cos();
                let expected = 100.0 * (1.0 + taken - elevation.sin());
                let level = f64::from(at(&shot, 80, 60).r);
                assert!((level - expected).abs() <= 2.0, "{level} for {expected}");
                assert!(at(&shot, 3, 3).r.abs_diff(100) <= 1);
            }
        }
    });
}

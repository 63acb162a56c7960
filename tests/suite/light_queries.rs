//! The light at a point, worked out on the CPU, held against the picture.

use fastrand::Rng;
use multiplane::glm::{DVec3, vec2};
use multiplane::lighting::{Lamp, Occluder, Sun};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::levels::*;
use crate::support::pictures::*;

#[test]
#[ignore = "slow"]
fn it_agrees_with_the_picture_for_every_kind_of_light_and_wall() {
    on_both(|gpu| {
        for seed in 0..12 {
            let mut random = Rng::with_seed(seed);
            let mut level = Level::new(seed);
            let points = [(); 4].map(|()| level.open_point(&mut random, 0.1));
            let pane = tile_of(noise(seed, [6, 4], true)).flipped(Flip::ALL[seed as usize % 8]);
            let lamps = [
                Lamp::point(points[0], 90.0).with_falloff(1.3),
                Lamp::point(points[1], 150.0).with_size(if seed < 6 { 0.0 } else { 2.5 }),
                Lamp::cone(points[2], 120.0, seed as f64, 1.5)
                    .with_color(Color::rgba(200, 90, 30, 200)),
                Lamp::picture(points[3] * 0.5, 30.0, pane).with_direction(0.7).with_parallax(0.5),
            ];
            let lighting = level.scene.lighting_mut();
            lighting.ambient = Color::rgb(20, 10, 0);
            lighting.wall_depth = [4.0, 16.0][seed as usize % 2];
            lighting.quantum = (seed % 4 == 3).then_some(3.0);
            lighting.sun =
                Some(Sun::new(seed as f64, 0.4).with_strength(0.15).with_shadow_length(20.0));
            lighting
                .lamps
                .extend(lamps.map(|lamp| lamp.with_strength(0.5).with_casts_shadows(true)));
            let camera = camera_on(&level, seed, gpu.viewport());
            let shot = gpu.shot(&level.scene, &camera);
            let share = |point| level.scene.light_at(point, &camera).x.min(1.0);
            for (point, red) in samples(&shot, &level.scene.view_at(1.0, &camera), 23) {
                assert_level(red, point, 3.0, share, &format!("seed {seed}"));
            }
            assert!(pixels(&shot).any(|(_, color)| color.r > 130));
        }
    });
}

#[test]
fn a_guard_sees_what_a_cone_would_light_with_nothing_drawn() {
    let mut scene = Scene::new();
    let camera = Camera::new(Viewport::new([0, 0]));
    let sight = Lamp::cone([0.0; 2], 100.0, 0.0, 1.0).with_falloff(0.0).with_casts_shadows(true);
    let sees = |scene: &Scene| {
        [[80.0, 0.0], [80.0, 20.0], [0.0, 80.0], [120.0, 0.0], [f64::NAN, 0.0]]
            .map(|point| scene.light_from(&sight, point, &camera).max() > 0.0)
    };
    assert_eq!(sees(&scene), [true, true, false, false, false]);
    scene.lighting_mut().occluders.push(Occluder::rect(Rect::new([40.0, -4.0], [44.0, 4.0])));
    assert_eq!(sees(&scene), [false, true, false, false, false]);
    scene.lighting_mut().occluders[0].position = vec2(0.0, 10.0);
    assert_eq!(sees(&scene), [true, false, false, false, false]);
    assert_eq!(scene.light_at([80.0, 0.0], &camera), DVec3::repeat(1.0));
}

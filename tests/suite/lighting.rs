//! Ambient light and lamps.

use std::f64::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use multiplane::effects::{Effect, Group, Shader};
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, SIZE, on_both};
use crate::support::pictures::*;
use crate::support::spy;

const GREY: Color = Color::rgb(100, 100, 100);

/// What the manual says that a lamp with no picture or shadow gives a point of its plane.
fn light_of(lamp: &Lamp, point: DVec2) -> [f64; 3] {
    let away = point - lamp.position;
    let mut share = (1.0 - away.norm() / lamp.radius).max(0.0).powf(lamp.falloff);
    if lamp.spread < 2.0 * PI {
        let [outer, inner] = [1.0, 1.0 - lamp.feather].map(|part| (lamp.spread / 2.0 * part).cos());
        let cosine = (away.y.atan2(away.x) - lamp.direction).cos();
        let fade = ((cosine - outer) / (inner - outer)).clamp(0.0, 1.0);
        share *= fade * fade * (3.0 - 2.0 * fade);
    }
    [lamp.color.r, lamp.color.g, lamp.color.b]
        .map(|it| f64::from(it) / 255.0 * lamp.strength * share)
}

/// Lights a picture of a scene on the CPU.
fn lit(unlit: &Image, scene: &Scene, camera: &Camera) -> Image {
    let lighting = scene.lighting();
    let planes: Vec<_> =
        lighting.lamps.iter().map(|lamp| scene.view_at(lamp.parallax, camera)).collect();
    painted(SIZE, |x, y| {
        let mut light = channels(lighting.ambient).map(|it| f64::from(it) / 255.0);
        for (lamp, plane) in lighting.lamps.iter().zip(&planes) {
            let own = light_of(lamp, plane.from_screen([f64::from(x) + 0.5, f64::from(y) + 0.5]));
            (0..3).for_each(|channel| light[channel] += own[channel]);
        }
        let color = at(unlit, x, y);
        let [r, g, b] = [0, 1, 2].map(|it| {
            (f64::from(channels(color)[it]) * light[it]).min(color.a.into()).round() as u8
        });
        Color { r, g, b, ..color }
    })
}

fn lamps(seed: u64, count: usize, center: DVec2) -> Vec<Lamp> {
    let mut random = Rng::with_seed(seed);
    let lamp = |index| {
        let position = center + vec2(random.f64(), random.f64()).add_scalar(-0.5) * 220.0;
        let spread = if index % 3 == 0 { 0.5 + 4.0 * random.f64() } else { 2.0 * PI };
        Lamp::cone(position, 20.0 + 80.0 * random.f64(), 7.0 * random.f64(), spread)
            .with_color(Color::rgb(random.u8(..), random.u8(..), random.u8(..)))
            .with_strength(2.0 * random.f64())
            .with_falloff(1.0 + 2.0 * random.f64())
    };
    (0..count).map(lamp).collect()
}

/// Layers of each kind that are only painted over each other, and that lie flat.
fn world() -> Scene {
    let mut scene = busy_scene();
    scene.remove(scene.ids().next_back().unwrap());
    scene.set_background(None);
    for id in Vec::from_iter(scene.ids()) {
        scene[id].set_lit_at_feet(false);
    }
    scene
}

#[test]
fn lamps_add_up_as_the_manual_says_in_any_order_under_any_camera() {
    on_both(|gpu| {
        for (seed, zoom, rotation) in [(1, [1.0, 1.0], 0.0), (2, [2.0, -1.5], 0.6)] {
            let (mut scene, mut camera) = (world(), gpu.camera_at([12.3, -7.0]));
            camera.set_zoom(zoom);
            camera.set_rotation(rotation);
            let unlit = gpu.shot(&scene, &camera);
            scene.lighting_mut().ambient = Color::rgb(20, 40, 90);
            assert_close(&gpu.shot(&scene, &camera), &lit(&unlit, &scene, &camera), 1, "ambient");
            scene.lighting_mut().lamps = lamps(seed, 20, DVec2::zeros());
            for lamp in &mut scene.lighting_mut().lamps[..6] {
                lamp.parallax = vec2(-2.0, 0.5);
            }
            let shot = gpu.shot(&scene, &camera);
            assert_close(&shot, &lit(&unlit, &scene, &camera), 3, "lamps");
            scene.lighting_mut().lamps.reverse();
            assert_close(&gpu.shot(&scene, &camera), &shot, 1, "reversed");
        }
    });
}

#[test]
#[ignore = "slow"]
fn there_is_no_cap_on_lamps_nor_on_the_distance_from_the_origin() {
    on_both(|gpu| {
        let center = vec2(1e9, -3e8);
        let (mut scene, camera) = (unlit_floor(GREY), gpu.camera_at(center.into()));
        scene.lighting_mut().lamps = lamps(3, 2000, center);
        for lamp in &mut scene.lighting_mut().lamps {
            lamp.radius /= 6.0;
        }
        assert_eq!(gpu.draw(&scene, &camera).draw_calls, 3);
        // Right at the tip of a cone, a thousandth of a pixel counts.
        assert!(
            count_differences(&gpu.take(), &lit(&painted(SIZE, |_, _| GREY), &scene, &camera), 2)
                <= 2
        );
    });
}

#[test]
fn a_dim_lamp_has_no_bands_even_with_no_float_targets() {
    let check = |gpu: &mut Gpu| {
        let (mut scene, camera) = (unlit_floor(GREY), gpu.camera());
        // From 0 to 4 levels across the picture, a band would be 40 pixels wide.
        scene
            .lighting_mut()
            .lamps
            .push(Lamp::point([4160.0, 60.0], 4160.0).with_falloff(1.0).with_strength(1.04));
        let shot = gpu.shot(&scene, &camera);
        for x in 20..160 {
            let mean = (20..100).map(|y| f64::from(at(&shot, x, y).r)).sum::<f64>() / 80.0;
            assert!((mean - (f64::from(x) + 0.5) / 40.0).abs() < 0.2, "{mean} at {x}");
        }
        scene.lighting_mut().lamps = lamps(4, 20, vec2(80.0, 60.0));
        assert_close(
            &gpu.shot(&scene, &camera),
            &lit(&painted(SIZE, |_, _| GREY), &scene, &camera),
            2,
            "past white",
        );
    };
    on_both(check);
    let mut gpu = Gpu::new(Api::Embedded);
    spy::HIDES_EXTENSIONS.set(true);
    gpu.renderer = gpu.spied_renderer();
    check(&mut gpu);
}

#[test]
fn lighting_that_is_left_alone_gives_the_picture_of_looking_at_every_lamp_and_occluder() {
    on_both(|gpu| {
        let mut scene = unlit_floor(GREY);
        let mut random = Rng::with_seed(7);
        let lighting = scene.lighting_mut();
        for seed in 0..300 {
            let center = vec2(random.f64(), random.f64()) * 3000.0;
            for lamp in lamps(seed, 4, center) {
                let post = Occluder::rect(Rect::new([9.0; 2], [16.0; 2]));
                lighting.occluders.push(post.with_position(lamp.position));
                let parallax = if seed % 30 == 0 { 0.05 } else { 1.0 };
                lighting.lamps.push(lamp.with_casts_shadows(true).with_parallax(parallax));
            }
        }
        for turn in 0..4 {
            let mut camera = gpu.camera_at(scene.lighting().lamps[4 + 40 * turn].position.into());
            camera.set_rotation(turn as f64);
            scene.lighting_mut();
            let plain = gpu.shot(&scene, &camera);
            for _ in 0..6 {
                assert_same(&gpu.shot(&scene, &camera), &plain, "lamps that were left alone");
            }
        }
    });
}

#[test]
fn a_small_view_is_a_crop_of_a_large_one_on_any_surface() {
    on_both(|gpu| {
        let (mut scene, mut camera) = (world(), gpu.camera_at([0.0; 2]));
        let lighting = scene.lighting_mut();
        lighting.ambient = Color::rgb(30, 30, 30);
        lighting.lamps = lamps(5, 12, DVec2::zeros())
            .into_iter()
            .map(|it| it.with_casts_shadows(true).with_size(2.0))
            .collect();
        let post =
            |at: Lamp| Occluder::rect(Rect::new([0.0; 2], [7.0, 5.0])).with_position(at.position);
        lighting.occluders = lamps(6, 60, DVec2::zeros()).into_iter().map(post).collect();
        let large = gpu.shot(&scene, &camera);
        camera.set_viewport(gpu.viewport().part([60, 45], [40, 30]));
        let same = Effect::Shader(Shader::new("vec4 shade(Fragment f) { return f.color; }"));
        for groups in [vec![], vec![Group::new(1..).with_effect(same).with_margin(7.0)]] {
            *scene.groups_mut() = groups.into();
            let small = gpu.shot(&scene, &camera);
            assert_close(
                &crop(&small, [60, 45], [40, 30]),
                &crop(&large, [60, 45], [40, 30]),
                1,
                "a crop",
            );
            assert!(painted_bounds(&small).unwrap().size() <= vec2(40.0, 30.0));
        }
    });
}

#[test]
fn only_lit_layers_are_lit_whatever_their_kind_or_filter() {
    on_both(|gpu| {
        let mut grid = GridLayer::new([4, 4]).unwrap();
        grid.fill([-400, -400], [800, 800], &plain([4, 4], GREY)).unwrap();
        let mut swarm = swarm::SwarmLayer::new([plain([900, 900], GREY)]);
        swarm.particles_mut().push(swarm::Particle { position: [0.0; 2], tile: 0 });
        let layers: [(AnyLayer, f64); 5] = [
            (Box::new(grid.clone().with_filter(Filter::Smooth)), 2.7),
            (Box::new(grid.clone().with_filter(Filter::Smooth)), 0.2),
            (Box::new(grid), 0.2),
            (Box::new(swarm), 1.0),
            (
                Box::new(cast([Character::new(plain([9, 9], GREY))
                    .with_scale(99.0)
                    .with_anchor([0.5; 2])])),
                1.0,
            ),
        ];
        for (case, (layer, zoom)) in layers.into_iter().enumerate() {
            let (mut scene, mut camera) = (scene_of(layer), gpu.camera_at([0.0; 2]));
            camera.set_zoom(zoom);
            scene.lighting_mut().ambient = Color::BLACK;
            scene.lighting_mut().lamps.push(Lamp::point([0.0; 2], 140.0 / zoom).with_strength(2.0));
            let grey = painted(SIZE, |_, _| GREY);
            assert_close(
                &gpu.shot(&scene, &camera),
                &lit(&grey, &scene, &camera),
                2,
                &format!("case {case}"),
            );
            let id = scene.ids().next().unwrap();
            scene[id].set_lit(false);
            assert_eq!(count_differences(&gpu.shot(&scene, &camera), &grey, 0), 0);
        }
    });
}

#[test]
fn a_picture_is_turned_with_its_lamp_and_follows_writes() {
    on_both(|gpu| {
        let quarters = |x, y| {
            [RED, GREEN, BLUE, Color::TRANSPARENT][usize::from(x >= 8) + 2 * usize::from(y >= 4)]
        };
        let picture = tile_of(painted([16, 8], quarters));
        let (mut scene, camera) = (unlit_floor(Color::WHITE), gpu.camera_at([0.0; 2]));
        scene.lighting_mut().lamps.push(Lamp::picture([0.0; 2], 40.0, picture.clone()));
        let mut corners = |scene: &Scene, [x, y]: [u32; 2]| {
            let shot = gpu.shot(scene, &camera);
            let bounds = bounds_of(&shot, |color| color != Color::BLACK).unwrap();
            assert_eq!(bounds.size(), vec2(2.0 * f64::from(x), 2.0 * f64::from(y)));
            [[80 - x, 60 - y], [79 + x, 60 - y], [80 - x, 59 + y], [79 + x, 59 + y]]
                .map(|[x, y]| at(&shot, x, y))
        };
        assert_eq!(corners(&scene, [40, 20]), [RED, GREEN, BLUE, Color::BLACK]);
        scene.lighting_mut().lamps[0].direction = FRAC_PI_2;
        picture.write_pixels([8, 4], &painted([8, 4], |_, _| Color::WHITE));
        assert_eq!(corners(&scene, [20, 40]), [BLUE, RED, Color::WHITE, GREEN]);
    });
}

#[test]
fn quantised_light_is_even_over_each_square_of_the_world() {
    on_both(|gpu| {
        let (mut scene, mut camera) = (unlit_floor(GREY), gpu.camera_at([1.25, 0.5]));
        camera.set_zoom(4.0);
        scene.lighting_mut().lamps.push(Lamp::point([2.2, -1.0], 18.0).with_strength(2.0));
        for (side, rotation) in [(1.0, 0.0), (3.0, 0.5)] {
            scene.lighting_mut().quantum = Some(side);
            camera.set_rotation(rotation);
            let (world, lamp) = (scene.view_at(1.0, &camera), &scene.lighting().lamps[0]);
            let expected = painted(SIZE, |x, y| {
                let point = world.from_screen([f64::from(x) + 0.5, f64::from(y) + 0.5]);
                let level = (100.0
                    * light_of(lamp, point.map(|at| ((at / side).floor() + 0.5) * side))[0])
                    .round() as u8;
                Color::rgb(level, level, level)
            });
            assert!(count_differences(&gpu.shot(&scene, &camera), &expected, 1) < 10, "{side}");
        }

        scene.lighting_mut().quantum = None;
        let mut camera = gpu.camera_at([0.25, 0.5]);
        camera.set_resolution([40, 30]);
        camera.set_pixelated(true);
        let shot = crop(&gpu.shot(&scene, &camera), [3, 2], [156, 116]);
        assert_same(&shot, &painted([156, 116], |x, y| at(&shot, x & !3, y & !3)), "pixelated");
    });
}

#[test]
fn lamps_that_make_no_sense_give_nothing() {
    on_both(|gpu| {
        let (mut scene, camera) = (unlit_floor(GREY), gpu.camera_at([0.0; 2]));
        let good = Lamp::point([0.0; 2], 50.0).with_casts_shadows(true);
        scene.lighting_mut().lamps.push(good.clone());
        let alone = gpu.shot(&scene, &camera);
        for bad in [f64::NAN, f64::NEG_INFINITY] {
            let lamps = [
                Lamp::point([bad, 0.0], 50.0),
                Lamp::point([0.0; 2], bad),
                Lamp::cone([0.0; 2], 50.0, bad, 1.0),
                Lamp::cone([0.0; 2], 50.0, 0.0, bad),
                good.clone().with_strength(bad),
                good.clone().with_falloff(bad),
                good.clone().with_parallax(bad),
            ];
            scene.lighting_mut().lamps.extend(lamps);
            scene
                .lighting_mut()
                .occluders
                .push(Occluder::polygon([[bad, 1.0], [5.0, bad]]).with_position([bad; 2]));
        }
        assert_same(&gpu.shot(&scene, &camera), &alone, "among nonsense");
    });
}

#[test]
fn a_layer_that_only_darkens_or_lightens_is_not_lit_again() {
    let shot = |gpu: &mut Gpu, ground: Color, ambient: Color, blend: Blend| {
        let mut scene = scene_of(ImageLayer::new(painted(SIZE, |_, _| ground)));
        scene.add(ImageLayer::new(noise(1, SIZE, false)).with_blend(blend));
        scene.lighting_mut().ambient = ambient;
        gpu.shot(&scene, &gpu.camera())
    };
    on_both(|gpu| {
        use Blend::*;
        for blend in [Multiply, Overlay, SoftLight, HardLight, ColorDodge, ColorBurn] {
            let at_night = shot(gpu, Color::WHITE, GREY, blend);
            assert_same(&at_night, &shot(gpu, GREY, Color::WHITE, blend), &format!("{blend:?}"));
        }
    });
}

#[test]
fn a_hud_is_not_dimmed_unless_the_game_says_so() {
    let heart = Character::new(plain([900, 900], Color::WHITE)).with_anchor([0.5; 2]);
    let held = |anchor| cast([heart.clone()]).with_view_anchor(anchor);
    let cases = [
        (held(ViewAnchor::TOP_LEFT), Color::WHITE),
        (held(ViewAnchor::CENTER), Color::WHITE),
        (held(ViewAnchor::TOP_LEFT).with_lit(true), GREY),
        (held(ViewAnchor::BOTTOM), GREY),
    ];
    on_both(|gpu| {
        for (layer, expected) in &cases {
            assert_eq!(layer.is_lit(), *expected == GREY);
            let mut scene = scene_of(layer.clone());
            scene.lighting_mut().ambient = GREY;
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 20, 20), *expected);
        }
    });
}

#[test]
fn a_flash_is_its_own_light_and_the_rest_of_a_character_is_lit() {
    let enemy = Character::new(plain([40, 40], Color::rgb(200, 0, 0))).with_anchor([0.0; 2]);
    let cases = [
        (Color::WHITE, 1.0, Color::WHITE, Color::WHITE),
        (Color::WHITE, 0.4, Color::WHITE, Color::rgb(126, 102, 102)),
        (Color::BLACK, 0.4, Color::WHITE, Color::rgb(24, 0, 0)),
        (Color::WHITE, 0.4, Color::rgb(85, 85, 85), Color::rgb(42, 34, 34)),
    ];
    on_both(|gpu| {
        for (flash, amount, tint, expected) in cases {
            let layer = cast([enemy.clone().with_flash(flash, amount)]).with_tint(tint);
            let mut scene = scene_of(layer);
            scene.lighting_mut().ambient = Color::rgb(51, 51, 51);
            let shown = at(&gpu.shot(&scene, &gpu.camera()), 20, 20);
            assert!(distance(shown, expected) <= 1, "{shown:?} for {expected:?}");
        }
    });
}

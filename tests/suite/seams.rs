//! No seams, no bleeding and no jitter, at any zoom or distance.

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn unpadded_tiles_never_show_their_neighbours_or_a_gap() {
    let sheet = painted([24, 24], |x, y| if (x / 8, y / 8) == (1, 1) { GREEN } else { RED });
    let green = [Tileset::sheet(sheet, [8, 8]).unwrap().tile(4).unwrap()];
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(1), Scene::new());
        // Red tiles next to it in the atlas too.
        let reds = |count| cast((0..count).map(|_| Character::new(plain([8, 8], RED)))).with_parallax(0.0);
        scene.add(reds(20));
        let grid = scene.add(scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &green, 200, 1.0));
        for samples in [0, 4] {
            gpu.set_target([97, 64], samples, glow::RGBA8);
            for round in 0..120 {
                let mut camera =
                    gpu.camera_at([(); 2].map(|()| f64::from(random.i32(-800..800)) / [2.0, 7.3][round % 2]));
                camera.set_zoom(if round < 40 {
                    f64::from(random.u8(1..24)) / 4.0
                } else {
                    (random.f64() * 7.0 - 3.5).exp2()
                });
                camera.set_rotation(if round % 3 == 0 { random.f64() * 7.0 } else { 0.0 });
                scene[grid].set_filter(if random.bool() { Filter::Linear } else { Filter::Nearest });
                assert_eq!(bounds_of(&gpu.shot(&scene, &camera), |color| color != GREEN), None, "{camera:?}");
            }
        }
    });
}

#[test]
fn translucent_tiles_never_overlap_either() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(2);
        let grid = scatter(
            GridLayer::new([8, 8]).unwrap(),
            &mut random,
            &[plain([8, 8], Color::rgba(0, 255, 0, 100))],
            100,
            1.0,
        );
        let scene = scene_of(grid);
        for _ in 0..100 {
            let mut camera = gpu.camera_at([random.f64() * 50.0, random.f64() * 50.0]);
            camera.set_zoom([0.3 + random.f64() * 4.0, 0.3 + random.f64() * 4.0]);
            assert_eq!(bounds_of(&gpu.shot(&scene, &camera), |color| color.a != 100), None, "{camera:?}");
        }
    });
}

#[test]
fn a_still_character_never_shifts_against_the_ground() {
    let (ground, sprite) = (noise(1, [64, 64], false), noise(2, [9, 13], true));
    let on_top =
        |x: u32, y: u32| sprite.pixel([x.wrapping_sub(29), y.wrapping_sub(22)]).filter(|color| color.a > 0);
    let baked = tile_of(painted([64, 64], |x, y| on_top(x, y).unwrap_or(at(&ground, x, y))));
    let grid_of = |tile: &Tile| {
        let mut grid = GridLayer::new([64, 64]).unwrap();
        grid.set([0, 0], tile);
        scene_of(grid)
    };
    let (mut apart, together) = (grid_of(&tile_of(ground.clone())), grid_of(&baked));
    apart.add(cast([Character::new(tile_of(sprite.clone()))
        .with_anchor([0.0, 0.0])
        .with_position([29.0, 22.0])]));
    on_both(|gpu| {
        for zoom in [0.5, 1.0, 1.5, 2.0, 2.2, 3.0, 4.0 / 3.0] {
            for step in 0..64 {
                let mut camera =
                    gpu.camera_at([30.0 + f64::from(step) / 16.0, 30.0 + f64::from(step) * 0.037]);
                camera.set_zoom(zoom);
                assert_same(
                    &gpu.shot(&apart, &camera),
                    &gpu.shot(&together, &camera),
                    &format!("zoom {zoom}, step {step}"),
                );
            }
        }
    });
}

#[test]
fn a_scene_a_billion_pixels_away_draws_the_same_pixels() {
    let scene_at = |far: f64| {
        let (mut scene, mut random, tiles) = (busy_scene(), Rng::with_seed(4), tiles());
        scene.ids().for_each(|id| scene[id].set_offset([far, -far]));
        // These two are far away by their own coordinates, rather than by an offset.
        let (mut grid, mut crowd, cells) =
            (GridLayer::new([8, 8]).unwrap(), CharactersLayer::new(), (far / 8.0) as i32);
        for _ in 0..100 {
            grid.set(
                [cells + random.i32(-15..15), random.i32(-15..15) - cells],
                &any_of(&mut random, &tiles),
            );
            let near = vec2(random.i32(-400..400), random.i32(-400..400)).cast::<f64>() / 4.0;
            crowd.add(Character::new(any_of(&mut random, &tiles)).with_position(near + vec2(far, -far)));
        }
        scene.add(grid.with_parallax(0.75));
        scene.add(crowd.with_sort(Sort::Feet));
        scene.set_parallax_origin([far, -far]);
        scene
    };
    let (near, far) = (scene_at(0.0), scene_at(1e9));
    on_both(|gpu| {
        for (x, y, zoom, turn) in
            [(0.0, 0.0, 1.0, 0.0), (10.5, -3.25, 2.0, 0.0), (-33.125, 7.75, 1.37, 0.0), (5.0, 5.5, 3.0, 0.4)]
        {
            let [near, far] = [(&near, 0.0), (&far, 1e9)].map(|(scene, away)| {
                let mut camera = gpu.camera_at([x + away, y - away]);
                camera.set_zoom(zoom);
                camera.set_rotation(turn);
                gpu.shot(scene, &camera)
            });
            assert_same(&far, &near, &format!("at {x}, {y}"));
        }
    });
}

#[test]
fn senseless_numbers_draw_nothing_and_do_not_hang() {
    on_both(|gpu| {
        let mut scene = busy_scene();
        scene.set_background(None);
        let changes: [fn(&mut Camera); 6] = [
            |camera| camera.set_zoom(0.0),
            |camera| camera.set_zoom(f64::NAN),
            |camera| camera.set_position([f64::NAN, 0.0]),
            |camera| camera.set_position([0.0, f64::INFINITY]),
            |camera| camera.set_rotation(f64::NAN),
            |camera| camera.set_viewport(Viewport::new([0, 0])),
        ];
        for change in changes {
            let mut camera = gpu.camera();
            change(&mut camera);
            assert_eq!(gpu.draw(&scene, &camera).draw_calls, 0, "{camera:?}");
        }
        let tile = plain([8, 8], RED);
        for bad in [f64::NAN, f64::INFINITY] {
            let new = || Character::new(tile.clone()).with_position([50.0, 50.0]);
            let lost = cast([
                new().with_position([bad, 9.0]),
                new().with_rotation(bad),
                new().with_scale(bad),
                new().with_anchor([bad, bad]),
            ]);
            let shadowed = lost.clone().with_shadows(Shadows::new(Light::distant([1.0, 1.0], 100.0)));
            for layer in [
                lost.clone().with_repeat(Repeat::BOTH.every(20.0)),
                lost,
                shadowed,
                cast([new()]).with_offset([bad, 0.0]),
            ] {
                assert_eq!(painted_bounds(&gpu.shot(&scene_of(layer), &gpu.camera())), None);
            }
        }
    });
}

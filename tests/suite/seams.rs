//! No seams, no bleeding and no jitter, at any zoom or distance.

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn at_a_zoom_in_sixteenths_every_pixel_shows_the_texel_under_its_centre() {
    let art = noise(1, [256, 256], false);
    let sheet = Tileset::sheet(art.clone(), [8, 8]).unwrap();
    let mut grid = GridLayer::new([8, 8]).unwrap();
    for index in 0..1024 {
        grid.set([index as i32 % 32, index as i32 / 32], &sheet.tile(index).unwrap());
    }
    let scenes =
        [scene_of(grid.to_characters()), scene_of(grid), scene_of(ImageLayer::new(art.clone()))];
    on_both(|gpu| {
        for (scene, sixteenths) in
            scenes.iter().flat_map(|scene| [(scene, 17), (scene, 15), (scene, 37)])
        {
            let mut camera = gpu.camera_at([128.0, 128.0]);
            camera.set_zoom(f64::from(sixteenths) / 16.0);
            // A centre that is exactly on an edge takes the texel before it.
            let texel =
                |from_middle: i32| (128 + (16 * from_middle + 7).div_euclid(sixteenths)) as u32;
            let expected =
                painted([160, 120], |x, y| at(&art, texel(x as i32 - 80), texel(y as i32 - 60)));
            assert_same(
                &gpu.shot(scene, &camera),
                &expected,
                &format!("{scene:?} at {sixteenths}/16"),
            );
        }
    });
}

#[test]
fn unpadded_tiles_never_show_their_neighbours_or_a_gap() {
    let sheet = painted([24, 24], |x, y| if (x / 8, y / 8) == (1, 1) { GREEN } else { RED });
    let green = [Tileset::sheet(sheet, [8, 8]).unwrap().tile(4).unwrap()];
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(1), Scene::new());
        // Red tiles next to it in the atlas too.
        let reds =
            |count| cast((0..count).map(|_| Character::new(plain([8, 8], RED)))).with_parallax(0.0);
        scene.add(reds(20));
        let grid =
            scene.add(scatter(GridLayer::new([8, 8]).unwrap(), &mut random, &green, 200, 1.0));
        for samples in [0, 4] {
            gpu.set_target([97, 64], samples, glow::RGBA8);
            for round in 0..120 {
                let mut camera = gpu.camera_at(
                    [(); 2].map(|()| f64::from(random.i32(-800..800)) / [2.0, 7.3][round % 2]),
                );
                camera.set_zoom(if round < 40 {
                    f64::from(random.u8(1..24)) / 4.0
                } else {
                    (random.f64() * 7.0 - 3.5).exp2()
                });
                camera.set_rotation(if round % 3 == 0 { random.f64() * 7.0 } else { 0.0 });
                scene[grid].set_filter(if random.bool() {
                    Filter::Linear
                } else {
                    Filter::Nearest
                });
                assert_eq!(
                    bounds_of(&gpu.shot(&scene, &camera), |color| color != GREEN),
                    None,
                    "{camera:?}"
                );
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
            assert_eq!(
                bounds_of(&gpu.shot(&scene, &camera), |color| color.a != 100),
                None,
                "{camera:?}"
            );
        }
    });
}

#[test]
#[ignore = "slow"]
fn a_still_character_never_shifts_against_the_ground() {
    let (ground, sprite) = (noise(1, [64, 64], false), noise(2, [9, 13], true));
    let on_top = |x: u32, y: u32| {
        sprite.pixel([x.wrapping_sub(29), y.wrapping_sub(22)]).filter(|color| color.a > 0)
    };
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
            crowd.add(
                Character::new(any_of(&mut random, &tiles)).with_position(near + vec2(far, -far)),
            );
        }
        scene.add(grid.with_parallax(0.75));
        scene.add(crowd.with_sort(Sort::Feet));
        scene.set_parallax_origin([far, -far]);
        scene
    };
    let (near, far) = (scene_at(0.0), scene_at(1e9));
    on_both(|gpu| {
        for (x, y, zoom, turn) in [
            (0.0, 0.0, 1.0, 0.0),
            (10.5, -3.25, 2.0, 0.0),
            (-33.125, 7.75, 1.37, 0.0),
            (5.0, 5.5, 3.0, 0.4),
        ] {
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
            let shadowed =
                lost.clone().with_shadows(Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0)));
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

#[test]
fn a_grid_made_into_characters_draws_the_same_under_a_snapping_camera() {
    on_both(|gpu| {
        let grid = scatter(
            GridLayer::new([8, 8]).unwrap(),
            &mut Rng::with_seed(6),
            &tiles()[..4],
            20,
            1.0,
        );
        let characters = scene_of(grid.to_characters());
        let cells = scene_of(grid);
        for resolution in [[160, 120], [53, 40]] {
            for zoom in [1.0, 1.1, 1.2, 1.25, 1.5, 2.3] {
                let mut camera = gpu.camera_at([3.3, -7.9]);
                camera.set_resolution(resolution);
                camera.set_snaps(true);
                camera.set_zoom(zoom);
                assert_same(
                    &gpu.shot(&characters, &camera),
                    &gpu.shot(&cells, &camera),
                    &format!("{camera:?}"),
                );
            }
        }
    });
}

#[test]
fn characters_that_share_an_edge_neither_part_nor_overlap() {
    let tile = plain([8, 8], Color::rgba(0, 255, 0, 100));
    on_both(|gpu| {
        let mut random = Rng::with_seed(7);
        for round in 0..300 {
            // Cuts the plane along lines that are a quarter pixel apart at the least. Some pieces
            // are plain.
            let [columns, rows] = [(); 2].map(|()| {
                let mut at = -120.0 + f64::from(random.u8(..4)) / 4.0;
                let mut next = || {
                    at += if random.bool() { 8.0 } else { f64::from(random.u8(1..140)) / 4.0 };
                    at
                };
                (0..40).map(|_| next()).collect::<Vec<_>>()
            });
            let mut layer = CharactersLayer::new();
            for (x, y) in columns.windows(2).flat_map(|x| rows.windows(2).map(move |y| (x, y))) {
                let size = vec2(x[1] - x[0], y[1] - y[0]);
                let piece = Character::new(tile.clone()).with_position([(x[0] + x[1]) / 2.0, y[1]]);
                layer.add(match random.u8(..3) {
                    0 => piece.with_scale(size / 8.0),
                    1 => piece.with_scale([-size.x / 8.0, size.y / 8.0]),
                    _ => piece
                        .with_scale(size.yx() / 8.0)
                        .with_anchor([1.0, 0.5])
                        .with_rotation(std::f64::consts::FRAC_PI_2),
                });
            }
            let mut camera = gpu.camera_at([random.f64() * 9.0, random.f64() * 9.0]);
            camera.set_zoom([1.0, 2.0, 1.5, 3.0, 1.2][round % 5]);
            camera.set_rotation(f64::from(random.u8(..4)) * std::f64::consts::FRAC_PI_2);
            assert_eq!(
                bounds_of(&gpu.shot(&scene_of(layer), &camera), |color| color.a != 100),
                None,
                "{camera:?}"
            );
        }
    });
}

#[test]
fn a_scaled_character_with_a_clear_border_never_shifts_against_the_ground() {
    let art = noise(3, [13, 13], false);
    let bordered = painted([15, 15], |x, y| {
        art.pixel([x.wrapping_sub(1), y.wrapping_sub(1)]).unwrap_or(Color::TRANSPARENT)
    });
    let mut scene = scene_of(ImageLayer::new(noise(1, [40, 40], false)));
    scene
        .add(cast([Character::new(tile_of(bordered)).with_position([20.0, 30.0]).with_scale(1.5)]));
    on_both(|gpu| {
        let pictures: Vec<_> = (0..16)
            .map(|step| {
                let picture = gpu.shot(&scene, &gpu.camera_at([20.0 + f64::from(step) / 16.0; 2]));
                crop(
                    &picture,
                    painted_bounds(&picture).unwrap().min.map(|at| at as u32).into(),
                    [40, 40],
                )
            })
            .collect();
        for picture in &pictures {
            assert_same(picture, &pictures[0], "panned");
        }
    });
}

use std::f64::consts::FRAC_PI_2;

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

#[test]
fn anchor_scale_rotation_and_flips_place_every_texel() {
    let art = noise(1, [6, 10], false);
    let new = || Character::new(tile_of(art.clone())).with_position([50.0, 50.0]);
    type Texel = fn(u32, u32) -> [u32; 2];
    let cases: [(Character, [u32; 2], [u32; 2], Texel); 7] = [
        (new(), [47, 40], [6, 10], |x, y| [x, y]),
        (new().with_anchor([1.0, 0.2]), [44, 48], [6, 10], |x, y| [x, y]),
        (new().with_scale([2.0, 3.0]), [44, 20], [12, 30], |x, y| [x / 2, y / 3]),
        (new().with_rotation(FRAC_PI_2), [50, 47], [10, 6], |x, y| [y, 9 - x]),
        (new().with_flip(Flip::HORIZONTAL), [47, 40], [6, 10], |x, y| [5 - x, y]),
        (new().with_flip(Flip::VERTICAL).with_scale(2.0), [44, 30], [12, 20], |x, y| {
            [x / 2, 9 - y / 2]
        }),
        (new().with_flip(Flip::DIAGONAL), [45, 44], [10, 6], |x, y| [y, x]),
    ];
    on_both(|gpu| {
        for (character, corner, size, texel) in &cases {
            let picture = gpu.shot(&scene_of(cast([character.clone()])), &gpu.camera());
            let expected = painted(*size, |x, y| art.pixel(texel(x, y)).unwrap());
            assert_same(&crop(&picture, *corner, *size), &expected, &format!("{character:?}"));
            assert_eq!(painted_bounds(&picture).unwrap().size(), expected.size().cast());
        }
    });
}

#[test]
fn tint_multiplies_flash_lightens_and_opacity_fades() {
    let new =
        || Character::new(plain([8, 8], Color::rgba(100, 200, 40, 255))).with_position([4.0, 8.0]);
    on_both(|gpu| {
        for (character, expected) in [
            (new().with_tint(Color::rgb(255, 128, 0)), Color::rgb(100, 100, 0)),
            (new().with_opacity(0.5), Color::rgba(50, 100, 20, 128)),
            (new().with_flash(Color::WHITE, 1.0), Color::WHITE),
            (new().with_flash(RED, 0.5).with_opacity(0.5), Color::rgba(89, 50, 10, 128)),
            (new().with_visible(false), Color::TRANSPARENT),
        ] {
            let actual = at(&gpu.shot(&scene_of(cast([character])), &gpu.camera()), 4, 4);
            assert!(distance(actual, expected) <= 1, "{actual:?} for {expected:?}");
        }
    });
}

#[test]
fn each_character_plays_its_clip_on_a_clock_of_its_own() {
    let frames = [RED, GREEN, BLUE].map(|color| (plain([8, 8], color), 0.5));
    let (looping, once) =
        (Clip::looping(frames.clone()).unwrap(), Clip::once(frames.clone()).unwrap());
    let playing = |x, clip, start| Character::from_clip(clip, start).with_position([x, 8.0]);
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(cast([
            playing(10.0, &looping, 0.0),
            playing(20.0, &looping, 0.5),
            playing(30.0, &once, 0.0),
        ]));
        for (time, colors, finished) in [(0.6, [GREEN, RED, GREEN], 0), (1.6, [RED, BLUE, BLUE], 1)]
        {
            scene.set_time(time);
            // Asking for the clip that is playing does not start it again.
            scene[id].iter_mut().next().unwrap().play(&looping, time);
            let picture = gpu.shot(&scene, &gpu.camera());
            assert_eq!([10, 20, 30].map(|x| at(&picture, x, 4)), colors);
            assert_eq!(
                scene[id].iter().filter(|character| character.has_finished(time)).count(),
                finished
            );
        }
    });
}

#[test]
fn the_three_sorts_decide_who_is_in_front() {
    let new = |color, y| Character::new(plain([20, 20], color)).with_position([50.0, y]);
    on_both(|gpu| {
        for (sort, characters, front) in [
            (Sort::Insertion, [new(RED, 55.0).with_z(9.0), new(BLUE, 50.0)], BLUE),
            (Sort::Feet, [new(RED, 50.1), new(BLUE, 50.0)], RED),
            (Sort::Feet, [new(RED, 50.0), new(BLUE, 50.0)], BLUE),
            (Sort::Feet, [new(RED, 55.0), new(BLUE, 50.0).with_z(6.0)], BLUE),
            (Sort::Feet, [new(RED, 35.0).with_anchor([0.5, 0.0]), new(BLUE, 50.0)], RED),
            (Sort::Z, [new(RED, 50.0).with_z(-1.0), new(BLUE, 55.0).with_z(-2.0)], RED),
        ] {
            assert_eq!(
                at(&gpu.shot(&scene_of(cast(characters).with_sort(sort)), &gpu.camera()), 50, 45),
                front,
                "{sort:?}"
            );
        }
    });
}

#[test]
fn a_hero_walks_behind_and_in_front_of_a_tall_tile() {
    on_both(|gpu| {
        let mut grid = GridLayer::new([16, 16]).unwrap();
        grid.set([2, 3], &plain([16, 48], GREEN));
        let mut scene = Scene::new();
        let actors = scene.add(grid.to_characters());
        let hero = scene[actors].add(Character::new(plain([10, 20], RED)));
        for (row, front) in [(3.9, GREEN), (4.1, RED)] {
            scene[actors][hero].set_position(grid.cell_to_point([2.5, row]));
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 40, 55), front);
        }
    });
}

#[test]
fn a_changing_crowd_draws_what_a_copy_with_no_history_does() {
    let tiles = tiles();
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(2), Scene::new());
        let somewhere = |random: &mut Rng| {
            vec2(random.i32(-2000..2000), random.i32(-2000..2000)).cast::<f64>() / 4.0
        };
        let new = |random: &mut Rng| {
            Character::new(any_of(random, &tiles))
                .with_position(somewhere(random))
                .with_anchor([0.0, 0.5])
        };
        let id = scene.add(cast((0..3000).map(|_| new(&mut random))).with_sort(Sort::Feet));
        let mut cameras = [gpu.camera(), gpu.camera_at([-300.0, 200.0])];
        for frame in 0..200 {
            for _ in 0..if frame % 50 == 49 { 900 } else { 20 } {
                let someone = scene[id].ids().nth(random.usize(..scene[id].len())).unwrap();
                match random.u8(..5) {
                    0 => _ = scene[id].remove(someone),
                    1 => _ = scene[id].add(new(&mut random)),
                    2 => scene[id][someone].set_tile(any_of(&mut random, &tiles)),
                    _ => scene[id][someone].set_position(somewhere(&mut random)),
                }
            }
            let camera = &mut cameras[frame % 2];
            camera.set_position(camera.position() + vec2(3.25, -1.5));
            // A copy has no history, so its first draw scans it.
            let plain = scene_of(scene[id].clone());
            assert_same(
                &gpu.shot(&scene, camera),
                &gpu.shot(&plain, camera),
                &format!("frame {frame}"),
            );
        }
    });
}

/// A character that is alone in its layer has a bucket, a style and a draw to itself, and one that
/// is plain is drawn by a shader that knows nothing of styles.
#[test]
fn a_crowd_that_shares_styles_is_drawn_as_its_characters_are_one_by_one() {
    let (tiles, mut random) = (tiles(), Rng::with_seed(4));
    let mut new = |_| {
        let character = Character::new(tiles[random.usize(5..8)].clone())
            .with_position([random.f64() * 240.0 - 30.0, random.f64() * 200.0 - 30.0])
            .with_snaps(random.u8(..4) > 0);
        match random.u8(..10) {
            0 => character.with_tint(RED),
            1 => character.with_flash(Color::WHITE, 0.5).with_flip(Flip::DIAGONAL),
            2 | 3 => character.with_anchor([0.5, 0.9]),
            4 | 5 => character.with_scale(1.3),
            6 => character.with_rotation(random.f64() * 20.0),
            _ => character,
        }
    };
    let crowd: Vec<_> = (0..300).map(&mut new).collect();
    on_both(|gpu| {
        for (zoom, snaps, blend) in [
            (1.0, false, Blend::Normal),
            (1.5, true, Blend::Normal),
            (2.0, true, Blend::Overlay),
            (1.25, false, Blend::Difference),
        ] {
            let (mut camera, mut together, mut apart) =
                (gpu.camera_at([90.25, 70.5]), Scene::new(), Scene::new());
            camera.set_zoom(zoom);
            camera.set_snaps(snaps);
            for scene in [&mut together, &mut apart] {
                scene.set_background(Color::rgb(90, 140, 200));
            }
            together.add(cast(crowd.clone()).with_blend(blend));
            for character in &crowd {
                apart.add(cast([character.clone()]).with_blend(blend));
            }
            let what = format!("zoom {zoom}, {blend:?}");
            assert_same(&gpu.shot(&together, &camera), &gpu.shot(&apart, &camera), &what);
        }
    });
}

#[test]
#[ignore = "slow"]
fn what_is_picked_is_what_was_drawn() {
    on_both(|gpu| {
        let (mut random, mut scene) = (Rng::with_seed(3), Scene::new());
        let crowd = (1..60).map(|tag| {
            let shape = noise(tag, [9, 14], true);
            let character = Character::new(tile_of(painted([9, 14], |x, y| {
                Color::rgba(tag as u8, 0, 0, at(&shape, x, y).a)
            })));
            let character = character
                .with_position([random.f64() * 90.0, random.f64() * 70.0])
                .with_flip(random.choice(Flip::ALL).unwrap());
            character
                .with_scale(f64::from(random.u8(1..3)))
                .with_rotation(f64::from(random.u8(..4)) * FRAC_PI_2)
                .with_tag(tag)
        });
        let id = scene.add(
            cast(crowd)
                .with_sort(Sort::Feet)
                .with_parallax(1.5)
                .with_repeat(Repeat::X.every(100.0)),
        );
        let mut camera = gpu.camera_at([70.3, 25.9]);
        camera.set_zoom(2.0);
        for snaps in [false, true] {
            camera.set_snaps(snaps);
            let (picture, view) = (gpu.shot(&scene, &camera), scene.view(id, &camera));
            for (pixel, color) in pixels(&picture).step_by(3) {
                let picked = scene[id]
                    .pick(&view, pixel.map(f64::from))
                    .map_or(0, |picked| scene[id][picked].tag());
                assert_eq!(picked, u64::from(color.r), "at {pixel:?}");
            }
        }
    });
}

#[test]
fn a_hero_is_in_front_of_the_cells_above_him_and_behind_those_below_on_every_slanted_grid() {
    on_both(|gpu| {
        for orientation in &ORIENTATIONS[1..] {
            let mut grid = GridLayer::oriented([24, 16], *orientation).unwrap();
            grid.set([2, 2], &plain([24, 90], GREEN));
            let middle = grid.cell_to_point([2.5, 2.5]);
            let mut scene = Scene::new();
            let actors = scene.add(grid.to_characters());
            let hero = scene[actors].add(Character::new(plain([30, 30], RED)));
            // Beside the cell's corners, where he is above its foot either way.
            for (step, front) in [([10.0, 3.0], RED), ([-10.0, 3.0], RED), ([10.0, -3.0], GREEN)] {
                scene[actors][hero].set_position(middle + vec2(step[0], step[1]));
                let picture = gpu.shot(&scene, &gpu.camera_at(middle.into()));
                assert_eq!(at(&picture, 80, 45), front, "{orientation:?} at {step:?}");
            }
        }
    });
}

#[test]
fn a_character_far_wider_than_its_period_is_picked_wherever_it_is_drawn() {
    let beam =
        Tileset::collection([painted([1030, 40], |_, _| RED)]).with_offset([1, 5]).tile(0).unwrap();
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(
            cast([Character::new(beam.clone())]).with_repeat(Repeat::BOTH.every([24.0, 64.0])),
        );
        let (picture, view) = (gpu.shot(&scene, &gpu.camera()), scene.view(id, &gpu.camera()));
        assert!(painted_bounds(&picture).is_some());
        for (pixel, color) in pixels(&picture).step_by(37) {
            assert_eq!(
                scene[id].pick(&view, pixel.map(f64::from)).is_some(),
                color == RED,
                "at {pixel:?}"
            );
        }
    });
}

#[test]
fn the_edges_of_a_scaled_character_are_picked_where_they_are_drawn() {
    on_both(|gpu| {
        let mut random = Rng::with_seed(4);
        for _ in 0..30 {
            let character = Character::new(plain([8, 8], RED))
                .with_position([20.0 + random.f64(), 30.0 + random.f64()]);
            let mut scene = Scene::new();
            let id =
                scene.add(cast([character.with_scale([1.0 + random.f64(), 1.0 + random.f64()])]));
            let (picture, view) = (gpu.shot(&scene, &gpu.camera()), scene.view(id, &gpu.camera()));
            for (pixel, color) in pixels(&crop(&picture, [0, 0], [40, 40])) {
                assert_eq!(
                    scene[id].pick(&view, pixel.map(f64::from)).is_some(),
                    color == RED,
                    "at {pixel:?}"
                );
            }
        }
    });
}

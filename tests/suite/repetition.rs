//! Endless layers, self-scrolling, backdrops and HUDs.

use fastrand::Rng;
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{SIZE, on_both};
use crate::support::pictures::*;

const PERIOD: [f64; 2] = [64.0, 48.0];

/// One of each kind, with content that overhangs the period.
fn motifs() -> [AnyLayer; 3] {
    let (mut random, tiles) = (Rng::with_seed(1), tiles());
    let mut grid = GridLayer::new([8, 8]).unwrap();
    [[0, 0], [7, 3], [3, 5]]
        .into_iter()
        .zip([&tiles[6], &tiles[7], &tiles[0]])
        .for_each(|(cell, tile)| grid.set(cell, tile));
    let row = cast(
        [[2.0, 5.0], [33.0, 30.0]]
            .map(|place| Character::new(any_of(&mut random, &tiles[6..])).with_position(place)),
    );
    [Box::new(grid), Box::new(row), Box::new(ImageLayer::new(noise(3, [50, 31], true)))]
}

#[test]
fn a_repeating_layer_is_copies_of_itself_laid_side_by_side() {
    on_both(|gpu| {
        for (repeat, [across, down]) in
            [(Repeat::X, [4, 0]), (Repeat::Y, [0, 4]), (Repeat::BOTH, [4, 4])]
        {
            for kind in 0..3 {
                let motif = || motifs().into_iter().nth(kind).unwrap();
                let mut copies = Scene::new();
                for (x, y) in (-down..=down).flat_map(|y| (-across..=across).map(move |x| (x, y))) {
                    copies.add(
                        motif().with_offset([f64::from(x) * PERIOD[0], f64::from(y) * PERIOD[1]]),
                    );
                }
                let endless = scene_of(motif().with_repeat(repeat.every(PERIOD)));
                for step in 0..12 {
                    let camera =
                        gpu.camera_at([f64::from(step) * 9.3 - 45.0, 40.0 - f64::from(step) * 7.1]);
                    assert_same(
                        &gpu.shot(&endless, &camera),
                        &gpu.shot(&copies, &camera),
                        &format!("kind {kind}, {repeat:?}"),
                    );
                }
            }
        }
    });
}

#[test]
fn moving_by_whole_periods_changes_no_pixel() {
    on_both(|gpu| {
        let tiling = ImageLayer::new(noise(5, PERIOD.map(|side| side as u32), true));
        for (kind, layer) in motifs().into_iter().chain([Box::new(tiling) as AnyLayer]).enumerate()
        {
            let scene =
                scene_of(layer.with_repeat(Repeat::BOTH.every(PERIOD)).with_parallax([0.5, 2.0]));
            for (zoom, turn) in [(1.0, 0.0), (0.4, 0.0), (2.631, 0.0), (1.5, 1.0)] {
                let [first, rest @ ..] = [0.0, 1.0, -3.0, 1e7].map(|laps| {
                    let mut camera = gpu
                        .camera_at([10.25 + laps * PERIOD[0] / 0.5, 3.5 + laps * PERIOD[1] / 2.0]);
                    camera.set_zoom(zoom);
                    camera.set_rotation(turn);
                    gpu.shot(&scene, &camera)
                });
                rest.iter().for_each(|later| {
                    assert_same(later, &first, &format!("kind {kind} at zoom {zoom}"))
                });
            }
        }
    });
}

#[test]
fn a_repeating_image_has_no_gap_at_any_zoom() {
    on_both(|gpu| {
        for size in [[1, 1], [7, 5], [4100, 3]] {
            for filter in [Filter::Nearest, Filter::Linear] {
                let scene = scene_of(
                    ImageLayer::new(painted(size, |_, _| GREEN))
                        .with_repeat(Repeat::BOTH)
                        .with_filter(filter),
                );
                for zoom in [0.01, 0.1, 0.77, 1.0, 3.3, 500.0] {
                    let mut camera = gpu.camera_at([-8200.3, 1e8]);
                    camera.set_zoom(zoom);
                    assert_eq!(
                        bounds_of(&gpu.shot(&scene, &camera), |color| color != GREEN),
                        None,
                        "{size:?} at {zoom}"
                    );
                }
            }
        }
    });
}

#[test]
fn self_scrolling_is_exact_after_thirty_days() {
    on_both(|gpu| {
        for (moving, moved) in motifs().into_iter().zip(motifs()) {
            let repeat = Repeat::BOTH.every(PERIOD);
            let mut scene = scene_of(moving.with_repeat(repeat).with_velocity([300.0, -20.0]));
            // Thirty days of that is a whole number of periods, and then a quarter of a second
            // more.
            scene.set_time(30.0 * 86_400.0 + 0.25);
            let expected = gpu.shot(
                &scene_of(moved.with_repeat(repeat).with_offset([75.0, -5.0])),
                &gpu.camera(),
            );
            assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, "after a month");
        }
    });
}

#[test]
fn anchors_and_fills_hold_an_image_to_the_view() {
    on_both(|gpu| {
        let mut camera = gpu.camera_at([5000.0, -300.0]);
        camera.set_zoom(2.0);
        let image = || ImageLayer::new(painted([40, 10], |_, _| RED));
        let mut check = |layer: ImageLayer, camera: &Camera, min: [f64; 2], max: [f64; 2]| {
            assert_eq!(
                painted_bounds(&gpu.shot(&scene_of(layer), camera)),
                Some(Rect::new(min, max))
            );
        };
        check(image().with_view_anchor(ViewAnchor::TOP_LEFT), &camera, [0.0, 0.0], [80.0, 20.0]);
        check(
            image().with_view_anchor(ViewAnchor::CENTER).with_zooms(false),
            &camera,
            [60.0, 55.0],
            [100.0, 65.0],
        );
        check(
            image().with_view_anchor(ViewAnchor::BOTTOM).with_offset([5000.0, 0.0]),
            &camera,
            [80.0, 100.0],
            [160.0, 120.0],
        );
        check(
            image().with_fill(Fill::Width).with_view_anchor(ViewAnchor::BOTTOM),
            &camera,
            [0.0, 80.0],
            [160.0, 120.0],
        );
        check(
            image()
                .with_fill(Fill::Height)
                .with_view_anchor(ViewAnchor::CENTER)
                .with_scale([0.25, 1.0]),
            &camera,
            [20.0, 0.0],
            [140.0, 120.0],
        );
        check(image().with_fill(Fill::Cover), &camera, [0.0, 0.0], [160.0, 120.0]);
        camera.set_rotation(0.6);
        let hud = image()
            .with_view_anchor(ViewAnchor::BOTTOM_RIGHT)
            .with_zooms(false)
            .with_rotates(false)
            .with_offset([-4.0, -6.0]);
        check(hud, &camera, [116.0, 104.0], [156.0, 114.0]);
    });
}

#[test]
#[ignore = "slow"]
fn skipping_hidden_and_empty_rows_of_backdrops_changes_no_pixel() {
    on_both(|gpu| {
        gpu.resize([SIZE[0] * 10, SIZE[1] * 6]);
        let (mut random, mut scene) = (Rng::with_seed(6), Scene::new());
        for order in 0..4 {
            let (solid, ragged, horizon) =
                (noise(1, [90, 300], false), noise(2, [90, 300], true), order as u32 * 50);
            let art = painted([90, 300], |x, y| match y.saturating_sub(horizon) {
                0 => Color::TRANSPARENT,
                1..30 => at(&ragged, x, y),
                _ => at(&solid, (x + horizon) % 90, y),
            });
            scene.add(
                ImageLayer::new(art)
                    .with_repeat(Repeat::X)
                    .with_parallax(0.2 * f64::from(order + 1))
                    .with_order(order),
            );
        }
        for round in 0..20 {
            let mut camera = gpu.camera_at([random.f64() * 500.0, random.f64() * 300.0]);
            camera.set_zoom(f64::from(random.u8(6..30)) / 8.0);
            scene.ids().for_each(|id| {
                scene[id].set_filter(if round % 2 == 0 { Filter::Nearest } else { Filter::Linear })
            });
            let together = gpu.shot(&scene, &camera);
            (0..4).for_each(|order| {
                _ = gpu.renderer.draw_range(&scene, &camera, order..=order).unwrap()
            });
            let apart = gpu.take();
            assert_close(
                &together,
                &apart,
                if round % 2 == 0 { 0 } else { 2 },
                &format!("round {round}"),
            );
        }
    });
}

#[test]
fn an_image_wholly_behind_an_opaque_one_is_left_out() {
    on_both(|gpu| {
        for (fill, repeat) in
            [(Fill::Stretch, Repeat::NONE), (Fill::None, Repeat::BOTH), (Fill::Cover, Repeat::X)]
        {
            let mut scene = Scene::new();
            for color in [GREEN, BLUE, RED] {
                scene.add(
                    ImageLayer::new(painted([8, 8], |_, _| color))
                        .with_fill(fill)
                        .with_repeat(repeat),
                );
            }
            for far in [0.0, 1e12, -1e12] {
                assert_eq!(gpu.draw(&scene, &gpu.camera_at([far, far])).quads, 1);
                assert_eq!(bounds_of(&gpu.take(), |color| color != RED), None);
            }
        }
    });
}

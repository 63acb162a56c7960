//! A colour for each cell.

use fastrand::Rng;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::{Gpu, SIZE, on_both};
use crate::support::painter::*;
use crate::support::pictures::*;

fn any_color(random: &mut Rng) -> Color {
    Color::rgba(
        random.u8(..),
        random.u8(..),
        random.u8(..),
        random.choice([255, 255, 120, 0]).unwrap(),
    )
}

/// Colours the cells within 45 of the origin.
fn colored(mut grid: GridLayer) -> GridLayer {
    let mut random = Rng::with_seed(4);
    grid.set_colors([-45, -45], 90, &Vec::from_iter((0..90 * 90).map(|_| any_color(&mut random))));
    grid
}

fn overlay(orientation: Orientation) -> GridLayer {
    let mut grid = GridLayer::oriented([12, 8], orientation).unwrap();
    grid.set_paints_empty_cells(true);
    grid
}

#[test]
#[ignore = "slow"]
fn a_colour_multiplies_its_cells_tile_and_a_clear_one_is_not_picked() {
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let mut scene = Scene::new();
            let id = scene.add(colored(hills(orientation, 5, 45)));
            let (grid, view) = (&scene[id], scene.view(id, &gpu.camera()));
            let stamps: Vec<_> =
                cells_in_order(grid).into_iter().map(|it| cell_stamp(grid, it)).collect();
            let (expected, tops) = paint(&stamps);
            assert_close(
                &gpu.shot(&scene, &gpu.camera()),
                &expected,
                3,
                &format!("{orientation:?}"),
            );
            for (pointer, top) in probes(&tops) {
                assert_eq!(grid.pick(&view, pointer), top);
            }
        }
    });
}

#[test]
fn an_overlay_gives_each_pixel_the_colour_of_its_cell_once() {
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let grid = colored(overlay(orientation));
            let cell_at = |x, y| grid.cell_at([f64::from(x) + 0.501, f64::from(y) + 0.500_001]);
            let expected = premultiplied(&painted(SIZE, |x, y| grid.color(cell_at(x, y))));
            let stats = gpu.draw(&scene_of(grid), &gpu.camera());
            assert_close(&gpu.take(), &expected, 1, &format!("{orientation:?}"));
            assert_eq!(stats.draw_calls, 1);
        }
    });
}

#[test]
fn an_overlay_has_no_end_and_no_seam_from_any_angle() {
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let mut fog = overlay(orientation);
            fog.reset_colors(Color::rgba(255, 0, 0, 128));
            fog.set_color([0, 0], GREEN);
            let (scene, mut camera) = (scene_of(fog), gpu.camera_at([-3e9, 7e8]));
            for (zoom, angle) in [(1.0, 0.0), (2.37, 0.0), (0.61, 0.4), (0.02, 2.0), (1e-4, 0.0)] {
                camera.set_zoom(zoom);
                camera.set_rotation(angle);
                let fogged = painted(SIZE, |_, _| Color::rgba(128, 0, 0, 128));
                // Two tiles that interlock can round a texel's edge differently.
                let wrong = count_differences(&gpu.shot(&scene, &camera), &fogged, 1);
                assert!(wrong <= 20, "{wrong} on {orientation:?} at zoom {zoom}");
            }
        }
    });
}

#[test]
fn smooth_colours_that_grow_evenly_from_cell_to_cell_make_an_even_ramp() {
    on_both(|gpu| {
        let ramp = |[x, y]: [f64; 2]| Color::rgb((30.5 + x) as u8, (40.5 + 1.5 * y) as u8, 7);
        for orientation in ORIENTATIONS {
            let mut grid = overlay(orientation);
            grid.set_smooth_colors(true);
            for cell in (-45..45).flat_map(|y| (-45..45).map(move |x| [x, y])) {
                let middle = grid.cell_to_point(cell.map(|at| f64::from(at) + 0.5));
                grid.set_color(cell, ramp(middle.into()));
            }
            let expected = painted(SIZE, |x, y| ramp([x, y].map(|at| f64::from(at) + 0.5)));
            assert_close(
                &gpu.shot(&scene_of(grid), &gpu.camera()),
                &expected,
                1,
                &format!("{orientation:?}"),
            );
        }
    });
}

#[test]
fn colours_repeat_with_their_cells() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(GridLayer::new([8, 8]).unwrap().with_repeat(Repeat::BOTH));
        scene[id].fill([1, 1], [37, 3], &plain([8, 8], Color::WHITE)).unwrap();
        for color in [RED, GREEN] {
            scene[id].set_color([2, 3], color);
            let expected =
                painted(
                    SIZE,
                    |x, y| if (x / 8, y / 8 % 3) == (2, 0) { color } else { Color::WHITE },
                );
            let camera = gpu.camera_at([80.0 - 37.0 * 8.0 * 1e6, 60.0]);
            assert_same(&gpu.shot(&scene, &camera), &expected, "far along");
        }
    });
}

#[test]
fn colouring_adds_no_draw_touches_no_vertex_and_uncovers_what_is_below() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let [_, top] = [RED, BLUE].map(|color| {
            let mut grid = GridLayer::new([8, 8]).unwrap();
            grid.fill([0, 0], [900, 900], &plain([8, 8], color)).unwrap();
            scene.add(grid)
        });
        let fog = scene.add(overlay(Orientation::Isometric));
        scene[fog].reset_colors(Color::TRANSPARENT);
        scene[top].set_color([500, 500], GREEN);
        gpu.shot(&scene, &gpu.camera());

        scene[top].set_colors([2, 3], 2, &[Color::TRANSPARENT; 3]);
        let stats = gpu.draw(&scene, &gpu.camera());
        assert_eq!((stats.draw_calls, stats.vertex_bytes), (3, 0));
        assert_eq!(pixels(&gpu.take()).filter(|(_, color)| *color == RED).count(), 3 * 64);

        for (cell, is_first) in [([9, 2], true), ([8, 3], false)] {
            scene[fog].set_color(cell, GREEN);
            let stats = gpu.draw(&scene, &gpu.camera());
            assert_eq!((stats.draw_calls, stats.vertex_bytes, stats.index_bytes), (3, 0, 0));
            assert!(is_first || stats.texture_bytes == 4, "{stats:?}");
        }
        assert_eq!(pixels(&gpu.take()).filter(|(_, color)| *color == GREEN).count(), 2 * 48);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 0);
    });
}

#[test]
#[ignore = "slow"]
fn fog_that_moves_with_the_view_is_as_a_fresh_renderer_draws_it_and_allocates_nothing() {
    on_both(|gpu| {
        for (filter, zoom) in
            [(Filter::Nearest, 1.0), (Filter::Nearest, 0.1), (Filter::Smooth, 0.05)]
        {
            let mut scene = Scene::new();
            let id = scene.add(GridLayer::new([8, 8]).unwrap().with_filter(filter));
            let tiles = [RED, Color::WHITE].map(|color| plain([8, 8], color));
            scene[id].fill([0, 0], [900, 400], &tiles[1]).unwrap();
            scene[id].set([0, 0], &tiles[0]);
            // A grid's list of recent changes takes memory until it is full.
            (0..1024).for_each(|_| scene[id].set_color([0, 0], RED));
            let frame = |gpu: &mut Gpu, scene: &mut Scene, step: i32| {
                let cell = [200 + step % 40 * 8, 200];
                scene[id].set_colors(cell, 5, &[Color::rgb(step as u8, 90, 200); 25]);
                scene[id].set([cell[0], 198], &tiles[(step / 40 % 2) as usize]);
                let mut camera = gpu.camera_at(cell.map(|at| f64::from(at) * 8.0));
                camera.set_zoom(zoom);
                gpu.clear();
                gpu.draw(scene, &camera);
                camera
            };
            for step in 0..320 {
                let camera = frame(gpu, &mut scene, step);
                if step < 40 && step % 4 == 2 {
                    let what = format!("step {step} at zoom {zoom}");
                    assert_close(&gpu.take(), &gpu.fresh_shot(&scene, &camera), 1, &what);
                }
            }
            let lap = || (320..480).for_each(|step| _ = frame(gpu, &mut scene, step));
            assert_eq!(allocations::during(lap).allocations, 0, "at zoom {zoom}");
        }
    });
}

#[test]
fn a_block_of_colours_is_cut_off_where_cells_end() {
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.set_colors([0, 0], 0, &[RED]);
    grid.set_colors([0, 1], usize::MAX, &[RED]);
    grid.set_colors([i32::MAX, i32::MAX - 1], 2, &[RED, GREEN, BLUE, GREEN, GREEN]);
    let cells = [[0, 0], [0, 1], [i32::MAX, i32::MAX - 1], [i32::MAX; 2]];
    assert_eq!(cells.map(|cell| grid.color(cell)), [Color::WHITE, RED, RED, BLUE]);
}

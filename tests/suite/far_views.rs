//! Grids from far away: the same picture as from a mesh, at a cost that follows the screen.

use fastrand::Rng;
use multiplane::depth::{Hit, Role};
use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::{Api, Gpu, SIZE, on_both};
use crate::support::pictures::*;

fn far_camera(gpu: &Gpu, zoom: f64) -> Camera {
    let mut camera = gpu.camera_at([0.0; 2]);
    camera.set_zoom(zoom);
    camera
}

fn square(side: u32, tile: &Tile) -> GridLayer {
    let mut grid = GridLayer::new([16, 16]).unwrap();
    grid.fill([-(side as i32) / 2; 2], [side; 2], tile).unwrap();
    grid
}

fn color_at_random(grid: &mut GridLayer) {
    let mut random = Rng::with_seed(4);
    let mut color = || Color::rgba(random.u8(..), random.u8(..), 255, random.u8(128..));
    grid.set_colors([-60, -60], 120, &Vec::from_iter((0..120 * 120).map(|_| color())));
}

/// The middle of the picture has few enough cells to be drawn from a mesh, if it is drawn alone.
fn compare_with_mesh(gpu: &mut Gpu, scene: &Scene, mut camera: Camera, slips: usize, what: &str) {
    const PART: [u32; 2] = [32, 24];
    let corner = [0, 1].map(|axis| (SIZE[axis] - PART[axis]) / 2);
    let quads = gpu.draw(scene, &camera).quads;
    let far = crop(&gpu.take(), corner, PART);
    camera.set_viewport(gpu.viewport().part(corner.map(|at| at as i32), PART));
    assert!(quads < 10 && gpu.draw(scene, &camera).quads > 200, "{what}: {quads} quads");
    let wrong = count_differences(&far, &crop(&gpu.take(), corner, PART), 3);
    assert!(wrong <= slips, "{what}: {wrong} pixels differ");
}

#[test]
#[ignore = "slow"]
fn a_far_view_is_what_a_mesh_would_draw() {
    type Change = fn(&mut GridLayer);
    let changes: [(&str, Change); 7] = [
        ("plain", |_| {}),
        ("backwards", |grid| grid.set_render_order(RenderOrder::LeftUp)),
        ("faint", |grid| grid.set_opacity(0.6)),
        ("coloured", color_at_random),
        ("smoothly", |grid| grid.set_smooth_colors(true)),
        ("repeated", |grid| grid.set_repeat(Repeat::BOTH.every([300.0, 200.0]))),
        ("mirrored", |grid| grid.set_scale([-1.0, 1.0])),
    ];
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let (grid, mut random) =
                (GridLayer::oriented([12, 8], orientation).unwrap(), Rng::with_seed(2));
            let mut flipped = scatter(grid, &mut random, &tiles(), 130, 0.6);
            for _ in 0..20_000 {
                flipped.set_lift([(); 2].map(|()| random.i32(-130..130)), random.i32(-4..12));
            }
            let mut scene = Scene::new();
            let id = scene.add(flipped.with_parallax(0.5));
            let mut camera = far_camera(gpu, 1.0 / 16.0);
            camera.set_position([37.0, -90.0]);
            for (change, apply) in changes {
                apply(&mut scene[id]);
                compare_with_mesh(
                    gpu,
                    &scene,
                    camera.clone(),
                    0,
                    &format!("{orientation:?}, {change}"),
                );
            }
            // At an angle, a few pixels' centres are within rounding of a texel's edge. A sixteenth of
            // a pixel is a whole texel here.
            camera.set_rotation(0.5);
            compare_with_mesh(gpu, &scene, camera, 70, &format!("{orientation:?}, turned"));
        }
    });
}

#[test]
fn cells_of_odd_size_blend_modes_and_the_linear_filter_are_the_same_from_afar() {
    on_both(|gpu| {
        let tiles = [1, 2].map(|seed| tile_of(noise(seed, [7, 5], true)));
        for orientation in ORIENTATIONS {
            let grid = GridLayer::oriented([7, 5], orientation).unwrap();
            let mut scene = Scene::new();
            scene.set_background(Color::rgb(90, 140, 30));
            let id = scene.add(scatter(grid, &mut Rng::with_seed(2), &tiles, 140, 0.8));
            compare_with_mesh(gpu, &scene, far_camera(gpu, 0.125), 0, &format!("{orientation:?}"));
            if orientation == Orientation::Orthogonal {
                scene[id] = scatter(
                    GridLayer::new([7, 7]).unwrap(),
                    &mut Rng::with_seed(2),
                    &tiles,
                    140,
                    0.8,
                );
                scene[id].set_color([0, 0], RED);
                scene[id].set_filter(Filter::Linear);
                for blend in [Blend::Add, Blend::Overlay] {
                    scene[id].set_blend(blend);
                    let mut camera = far_camera(gpu, 0.125);
                    camera.set_position([0.25; 2]);
                    compare_with_mesh(gpu, &scene, camera, 0, &format!("{blend:?}"));
                }
            }
        }
    });
}

#[test]
fn linked_grids_keep_their_shadows_from_afar() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let shadows = Shadows::new(ShadowSource::distant([1.0, 0.5], 60.0));
        let people = scene.add(CharactersLayer::new());
        let floor = scene.add(square(300, &plain([16, 16], GREEN)));
        let trees = GridLayer::new([8, 8]).unwrap();
        let trees =
            scene.add(scatter(trees, &mut Rng::with_seed(1), &[plain([4, 12], RED)], 150, 0.3));
        scene.link(floor, people, Role::Floor);
        scene.link(trees, people, Role::Upright);
        let camera = far_camera(gpu, 1.0 / 16.0);
        let bare = gpu.shot(&scene, &camera);
        scene[people].set_shadows(Some(shadows));
        compare_with_mesh(gpu, &scene, camera.clone(), 4, "shadows");
        assert!(count_differences(&gpu.shot(&scene, &camera), &bare, 3) > 500);
    });
}

#[test]
#[ignore = "slow"]
fn every_kind_of_change_shows_at_once() {
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Smooth] {
            let sheet = painted([32, 16], |x, _| if x < 16 { RED } else { BLUE });
            let blinks = Tileset::sheet(sheet, [16, 16]).unwrap();
            let blinks = blinks.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap().tile(0).unwrap();
            let (grass, mut scene) = (plain([16, 16], GREEN), Scene::new());
            let id = scene.add(square(512, &grass).with_filter(filter));
            let camera = far_camera(gpu, 1.0 / 64.0);
            let changes: [&dyn Fn(&mut Scene); 10] = [
                &|scene| scene[id].fill([0, 0], [8, 8], &plain([16, 16], RED)).unwrap(),
                &|scene| scene[id].clear_block([-128, -128], [70, 70]),
                &|scene| scene[id].fill([256, 0], [50, 9], &grass).unwrap(),
                &|scene| scene[id].set_colors([20, 20], 9, &[Color::BLACK; 81]),
                &|_| grass.write_pixels([0, 0], &painted([16, 16], |_, _| Color::WHITE)),
                &|scene| scene[id].set_paints_empty_cells(true),
                &|scene| scene[id].set_colors([-300, 0], 9, &[BLUE; 81]),
                &|scene| scene[id].fill([-40, 40], [12, 12], &blinks).unwrap(),
                &|scene| scene.advance(1.5),
                &|scene| (0..64).for_each(|at| scene[id].set_lift([at % 8, at / 8], 100)),
            ];
            let mut before = gpu.shot(&scene, &camera);
            for (index, change) in changes.into_iter().enumerate() {
                change(&mut scene);
                assert_eq!(gpu.draw(&scene, &camera).vertex_bytes, 0);
                let (after, what) = (gpu.take(), format!("{filter:?}, change {index}"));
                assert!(count_differences(&after, &before, 9) > 0, "{what}");
                assert_same(&after, &gpu.fresh_shot(&scene, &camera), &what);
                before = after;
            }
        }
    });
}

#[test]
fn zooming_out_uploads_a_texel_for_each_cell_and_then_an_edit_costs_its_chunk() {
    const SIDE: u32 = 1024;
    let gpu = &mut Gpu::new(Api::Embedded);
    for filter in [Filter::Nearest, Filter::Linear, Filter::Smooth] {
        let mut scene = Scene::new();
        let id = scene.add(square(SIDE, &plain([16, 16], GREEN)).with_filter(filter));
        let (mut uploaded, mut camera) = (0, gpu.camera());
        for frame in 0..50 {
            camera = far_camera(gpu, 0.9_f64.powi(frame));
            uploaded += gpu.draw(&scene, &camera).uploaded_bytes();
            let picture = gpu.take();
            let middle = crop(&picture, [40, 20], [80, 80]);
            assert_eq!(count_differences(&middle, &painted([80, 80], |_, _| GREEN), 0), 0);
        }
        assert!(uploaded < 16 * u64::from(SIDE * SIDE), "{uploaded} with {filter:?}");
        let steady = gpu.draw(&scene, &camera);
        assert_eq!((steady.uploaded_bytes(), steady.draw_calls, steady.quads), (0, 1, 1));
        scene[id].clear_cell([5, 5]);
        assert!((4..6000).contains(&gpu.draw(&scene, &camera).uploaded_bytes()));
    }
}

#[test]
fn a_repeating_grid_fills_any_view_from_one_period() {
    on_both(|gpu| {
        for filter in [Filter::Nearest, Filter::Smooth] {
            let grid = square(40, &plain([16, 16], GREEN)).with_repeat(Repeat::BOTH);
            let (scene, mut camera) = (scene_of(grid.with_filter(filter)), far_camera(gpu, 1e-4));
            camera.set_position([1e9, -3e8]);
            assert!(gpu.draw(&scene, &camera).uploaded_bytes() < 200_000);
            assert!(pixels(&gpu.take()).all(|(_, color)| color == GREEN), "{filter:?}");
        }
    });
}

#[test]
fn a_smoothed_far_view_moves_as_one_picture() {
    on_both(|gpu| {
        let tidy = scatter(
            GridLayer::new([8, 8]).unwrap(),
            &mut Rng::with_seed(1),
            &tiles()[..6],
            200,
            0.9,
        );
        for grid in [tidy, hills(Orientation::Isometric, 1, 200)] {
            let (scene, mut camera) =
                (scene_of(grid.with_filter(Filter::Smooth)), far_camera(gpu, 1.0 / 32.0));
            let first = crop(&gpu.shot(&scene, &camera), [7, 3], [150, 110]);
            camera.set_position([7.0 * 32.0, 3.0 * 32.0]);
            assert_close(&crop(&gpu.shot(&scene, &camera), [0, 0], [150, 110]), &first, 2, "moved");
        }
    });
}

#[test]
fn linked_layers_take_one_draw_each_once_characters_are_dots_and_picking_agrees() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let wall = scene.add(square(100, &plain([16, 32], GREEN)));
        let people =
            scene.add(cast([Character::new(plain([32, 16], RED)).with_position([8.0, 12.0])]));
        scene.link(wall, people, Role::Upright);
        for (zoom, is_hidden) in [(0.125, true), (0.0625, false)] {
            let (camera, middle) = (far_camera(gpu, zoom), [80.5, 60.5]);
            let draws = gpu.draw(&scene, &camera).draw_calls;
            assert_eq!(draws, if is_hidden { 3 } else { 2 });
            let is_picked = matches!(scene.pick(people, &camera, middle), Some(Hit::Character(_)));
            assert_eq!((at(&gpu.take(), 80, 60) == RED, is_picked), (!is_hidden, !is_hidden));
        }
    });
}

#[test]
fn particles_that_grow_from_dots_stay_behind_linked_tiles() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let wall = scene.add(square(100, &plain([16, 32], GREEN)));
        let aging = swarm::Aging { scale: 16.0, ..Default::default() };
        let mut smoke = SwarmLayer::launched([plain([8, 8], RED)]).with_aging(aging);
        smoke.launch(-0.9, [swarm::LaunchedParticle::default()]);
        let smoke = scene.add(smoke.with_anchor([0.5, 1.0]));
        let mut camera = far_camera(gpu, 0.0625);
        camera.set_position([0.0; 2]);
        let reds = |picture: &Image| pixels(picture).filter(|(_, color)| *color == RED).count();
        let in_front = reds(&gpu.shot(&scene, &camera));
        scene.link(wall, smoke, Role::Upright);
        assert!(reds(&gpu.shot(&scene, &camera)) < in_front);
    });
}

#[test]
fn the_gaps_in_a_grid_are_not_uploaded() {
    let gpu = &mut Gpu::new(Api::Desktop);
    let camera = far_camera(gpu, 1e-4);
    let (mut tiles, mut fog) =
        (square(1, &plain([16, 16], RED)), GridLayer::new([16, 16]).unwrap());
    tiles.set([9000, 9000], &plain([16, 16], RED));
    fog.set_paints_empty_cells(true);
    fog.set_color([0, 0], RED);
    fog.set_color([9000, 9000], RED);
    assert!(gpu.draw(&scene_of(fog), &camera).uploaded_bytes() < 65 << 20);

    let mut scene = Scene::new();
    let id = scene.add(tiles.with_filter(Filter::Smooth));
    assert!(gpu.draw(&scene, &camera).uploaded_bytes() < 1 << 20);
    scene[id].clear();
    scene[id].set_repeat(Repeat::BOTH.every(160_000.0));
    assert_eq!(gpu.draw(&scene, &camera).uploaded_bytes(), 0);
}

//! Cost follows the view and the change: never the size of the art, or the number of layers or
//! cameras.

use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::{allocations, spy};

const PROP_BYTES: u64 = 4 * 66 * 66;

/// Distinct pictures of 64x64.
fn props(count: u64) -> Tileset {
    Tileset::collection((0..count).map(|seed| noise(seed, [64, 64], false)))
}

fn filled(side: u32) -> GridLayer {
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.fill([0, 0], [side, side], &plain([8, 8], GREEN)).unwrap();
    grid
}

#[test]
fn only_art_near_the_view_is_uploaded() {
    let art = props(900);
    let mut level = GridLayer::new([64, 64]).unwrap();
    for index in 0..900 {
        level.set([index as i32 % 30, index as i32 / 30], &art.tile(index).unwrap());
    }
    let plain = level.to_characters();
    let tinted = cast(plain.iter().map(|character| character.clone().with_tint(RED)));
    let scenes = [scene_of(level), scene_of(plain), scene_of(tinted)];
    on_both(|gpu| {
        // 4x2 are in view.
        for (scene, most) in scenes.iter().zip([6 * 4, 5 * 4, 5 * 4]) {
            let bytes = gpu
                .new_renderer()
                .draw(scene, &gpu.camera_at([960.0, 960.0]))
                .unwrap()
                .texture_bytes;
            assert!(
                (8..=most).contains(&(bytes / PROP_BYTES)),
                "{} pictures for {scene:?}",
                bytes / PROP_BYTES
            );
        }
    });
}

#[test]
fn a_new_picture_costs_itself_whatever_else_is_drawn() {
    let sheet = Tileset::sheet(noise(1, [400, 400], false), [8, 8]).unwrap();
    let crowd = cast(
        (0..2500)
            .map(|index| Character::new(sheet.tile(index).unwrap()).with_position([50.0, 50.0])),
    );
    on_both(|gpu| {
        let mut scene = scene_of(crowd.clone());
        let hud = scene.add(CharactersLayer::new());
        gpu.draw(&scene, &gpu.camera());
        for size in 60..65 {
            let bar = tile_of(noise(1, [size, 64], false));
            scene[hud].replace_all([Character::new(bar).with_position([80.0, 80.0])]);
            assert_eq!(
                gpu.draw(&scene, &gpu.camera()).texture_bytes,
                4 * u64::from(size + 2) * 66 + 64,
                "a picture and its template"
            );
        }
    });
}

#[test]
fn scenes_on_different_clocks_do_not_animate_each_other() {
    let set = Tileset::sheet(noise(1, [16, 8], false), [8, 8]).unwrap();
    let water = set.with_animation(0, [(0, 1.0), (1, 1.0)]).unwrap().tile(0).unwrap();
    let mut lake = GridLayer::new([8, 8]).unwrap();
    lake.fill([0, 0], [9, 9], &water).unwrap();
    on_both(|gpu| {
        let mut world = scene_of(lake.clone());
        world.add(lake.to_characters());
        let hud = scene_of(filled(2));
        let bytes = [1.2, 1.4, 2.1].map(|time| {
            world.set_time(time);
            (gpu.draw(&world, &gpu.camera()) + gpu.draw(&hud, &gpu.camera())).texture_bytes
        });
        assert_eq!(bytes[1..], [0, 2 * 64]);
    });
}

#[test]
fn one_large_tile_costs_a_blend_mode_a_few_draws_and_only_where_it_is() {
    on_both(|gpu| {
        let mut grid = filled(300).with_blend(Blend::Overlay);
        grid.set([200, 200], &plain([9, 9], RED));
        let scene = scene_of(grid);
        let draws = [[400.0, 400.0], [1600.0, 1600.0]]
            .map(|at| gpu.draw(&scene, &gpu.camera_at(at)).draw_calls);
        assert_eq!(draws, [1, 3]);
    });
}

#[test]
fn tall_tiles_do_not_keep_the_rest_of_a_grid_from_being_hidden() {
    on_both(|gpu| {
        let mut grid = filled(10);
        grid.set([5, 0], &plain([8, 30], RED));
        let mut scene = scene_of(grid);
        scene.add(filled(10));
        assert_eq!(gpu.draw(&scene, &gpu.camera_at([40.0, 40.0])).quads, 101);
    });
}

#[test]
fn an_edit_to_a_repeating_grid_uploads_just_its_copies() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let ground = scene.add(filled(100).with_repeat(Repeat::X));
        let rock = plain([8, 8], RED);
        scene[ground].set([1, 1], &rock);
        gpu.draw(&scene, &gpu.camera());
        scene[ground].set([99, 3], &rock);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).uploaded_bytes(), 32);
        gpu.clear();
        assert_eq!(at(&gpu.shot(&scene, &gpu.camera_at([70.0, 60.0])), 5, 28), RED);
    });
}

#[test]
fn many_edits_are_sent_in_a_few_copies() {
    on_both(|gpu| {
        gpu.renderer = gpu.spied_renderer();
        let mut scene = Scene::new();
        let ground = scene.add(filled(64));
        let camera = gpu.camera_at([256.0, 256.0]);
        gpu.draw(&scene, &camera);
        for tile in &tiles()[..3] {
            for step in 0..200 {
                scene[ground].set([22 + step * 7 % 20, 25 + step % 13], tile);
            }
            spy::BUFFER_COPIES.set(0);
            let picture = gpu.shot(&scene, &camera);
            assert_eq!(spy::BUFFER_COPIES.get(), 4);
            assert_same(&picture, &gpu.fresh_shot(&scene, &camera), "edited");
        }
    });
}

#[test]
fn any_number_of_cameras_can_take_turns() {
    let scene = scene_of(filled(2000));
    on_both(|gpu| {
        for count in [9, 40] {
            let cameras: Vec<_> =
                (1..=count).map(|index| gpu.camera_at([f64::from(index) * 380.0; 2])).collect();
            let mut frame = || {
                cameras.iter().map(|camera| gpu.draw(&scene, camera).uploaded_bytes()).sum::<u64>()
            };
            let uploads = [(); 6].map(|()| frame());
            assert_eq!(uploads[4..], [0, 0], "{count} cameras: {uploads:?}");
        }
    });
}

#[test]
fn an_empty_layer_takes_little_memory_and_no_objects() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let usage = allocations::during(|| {
            for _ in 0..1000 {
                scene.add(GridLayer::new([8, 8]).unwrap());
                scene.add(CharactersLayer::new());
            }
            gpu.draw(&scene, &gpu.camera());
        });
        assert!(usage.kept < 2000 * 2048, "{} bytes a layer", usage.kept / 2000);
        assert_eq!(gpu.objects(100)[..3], [0, 0, 0]);
    });
}

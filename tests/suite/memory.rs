//! The budget for art, and running out of memory.

use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::spy;

const PAGE: usize = 16 << 20;

/// Each takes a page of the atlas.
fn large_tiles(count: u8) -> Vec<Tile> {
    (0..count).map(|index| plain([1030, 1030], Color::rgb(index, 200, 0))).collect()
}

fn heap_of(tiles: &[Tile]) -> CharactersLayer {
    cast(tiles.iter().map(|tile| Character::new(tile.clone()).with_position([0.0, 500.0])))
}

#[test]
fn any_allocation_that_fails_is_an_error_and_the_next_draw_works() {
    let mut field = GridLayer::new([1, 1]).unwrap();
    field.fill([0, 0], [120, 120], &plain([1, 1], RED)).unwrap();
    let mut far_field = field.clone();
    far_field.fill([0, 0], [150, 120], &plain([1, 1], RED)).unwrap();
    let crowd = cast(vec![Character::new(plain([2, 2], RED)).with_position([9.0, 9.0]); 100_000]);
    let caster = cast([Character::new(plain([9, 9], RED)).with_position([30.0, 30.0])]);
    let shadowed =
        caster.clone().with_shadows(Shadows::new(ShadowSource::distant([1.0, 1.0], 100.0)));
    let backdrop = ImageLayer::new(noise(1, [600, 600], false));
    let layers: [AnyLayer; 6] = [
        Box::new(field),
        Box::new(far_field),
        Box::new(crowd),
        Box::new(shadowed),
        Box::new(backdrop),
        Box::new(heap_of(&large_tiles(2)).with_offset([-400.0, 0.0])),
    ];
    let scenes = layers.map(scene_of);
    on_both(|gpu| {
        let camera = gpu.camera();
        for (scene, largest) in
            scenes.iter().zip([500_000, 100_000, 1_000_000, 50_000, 1_000_000, PAGE])
        {
            gpu.renderer = gpu.spied_renderer();
            // With an atlas there already, it is not the first thing to fail.
            gpu.shot(&scene_of(caster.clone()), &camera);
            spy::LARGEST_ALLOCATION.set(largest);
            let error = gpu.renderer.draw(scene, &camera).unwrap_err();
            spy::LARGEST_ALLOCATION.set(usize::MAX);
            assert!(
                error.kind() == ErrorKind::Graphics && error.to_string().contains("memory"),
                "{error}"
            );
            assert_eq!(painted_bounds(&gpu.take()), None);
            assert_same(
                &gpu.shot(scene, &camera),
                &gpu.fresh_shot(scene, &camera),
                "the next draw",
            );
        }
    });
}

#[test]
fn when_memory_is_short_what_is_out_of_view_makes_room() {
    let tiles = large_tiles(6);
    on_both(|gpu| {
        gpu.renderer = gpu.spied_renderer();
        spy::LARGEST_ALLOCATION.set(4 * PAGE);
        spy::REFUSALS.set(0);
        // Four pages are asked for with a spare one at first.
        for shown in [&tiles[..4], &tiles[4..], &tiles[1..5]] {
            gpu.clear();
            assert_eq!(gpu.draw(&scene_of(heap_of(shown)), &gpu.camera()).memory_resets, 1);
            let picture = gpu.take();
            assert_eq!(
                at(&picture, 5, 5),
                at(&gpu.fresh_shot(&scene_of(heap_of(shown)), &gpu.camera()), 5, 5)
            );
        }
        assert_eq!(spy::REFUSALS.get(), 3);
        assert!(gpu.renderer.draw(&scene_of(heap_of(&tiles)), &gpu.camera()).is_err());
        spy::LARGEST_ALLOCATION.set(usize::MAX);
    });
}

#[test]
fn a_steady_frame_does_not_ask_for_errors() {
    on_both(|gpu| {
        let scene = busy_scene();
        gpu.renderer = gpu.spied_renderer();
        gpu.draw(&scene, &gpu.camera());
        assert!(spy::ERROR_QUERIES.take() > 0);
        gpu.draw(&scene, &gpu.camera());
        assert_eq!(spy::ERROR_QUERIES.take(), 0);
    });
}

#[test]
#[ignore = "slow"]
fn the_atlas_grows_and_shrinks_with_no_pixel_sent_twice() {
    let small = tiles();
    let row = cast((0..).zip(&small).map(|(at, tile)| {
        Character::new(tile.clone()).with_position([f64::from(at) * 20.0, 50.0])
    }));
    on_both(|gpu| {
        gpu.renderer = gpu.spied_renderer();
        let mut scene = Scene::new();
        let heap = scene.add(CharactersLayer::new().with_offset([-515.0, 0.0]));
        let large = large_tiles(5);
        scene[heap].replace_all(
            heap_of(&large[..1]).iter().cloned().map(|it| it.with_position([0.5, 500.0])),
        );
        gpu.shot(&scene, &gpu.camera());
        scene.add(row.clone());
        gpu.shot(&scene, &gpu.camera());
        for count in [2, 3, 4, 5] {
            scene[heap].add(Character::new(large[count - 1].clone()).with_position([9.0, 500.0]));
            assert_eq!(gpu.draw(&scene, &gpu.camera()).texture_bytes, 4 * 1032 * 1032 + 64);
            assert_same(&gpu.take(), &gpu.fresh_shot(&scene, &gpu.camera()), "grown");
        }
        scene[heap].clear();
        drop(large);
        assert!(gpu.draw(&scene, &gpu.camera()).texture_bytes <= 64 * 16);
        assert_eq!(spy::ATLAS_PAGES.get(), 1);
        assert_same(&gpu.take(), &gpu.fresh_shot(&scene, &gpu.camera()), "repacked");
    });
}

#[test]
fn a_flight_over_more_art_than_the_budget_holds_keeps_the_atlas_small() {
    let art = Tileset::collection(vec![noise(1, [500, 500], false); 400]);
    let mut level = GridLayer::new([500, 500]).unwrap();
    for index in 0..400 {
        level.set([index as i32, 0], &art.tile(index).unwrap());
    }
    let scene = scene_of(level);
    on_both(|gpu| {
        gpu.renderer = gpu.spied_renderer();
        gpu.renderer.set_memory_budget(8 << 20);
        let mut most_pages = 0;
        for step in 0..800 {
            gpu.draw(&scene, &gpu.camera_at([f64::from(step) * 250.0, 250.0]));
            most_pages = most_pages.max(spy::ATLAS_PAGES.get());
        }
        assert!(most_pages <= 2, "{most_pages} pages");
        gpu.clear();
        assert_same(
            &gpu.shot(&scene, &gpu.camera()),
            &gpu.fresh_shot(&scene, &gpu.camera()),
            "back at the start",
        );
    });
}

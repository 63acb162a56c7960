//! Lifted cells and characters.

use multiplane::*;

use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::painter::*;
use crate::support::pictures::*;

#[test]
#[ignore = "slow"]
fn lifted_cells_are_drawn_and_picked_higher_in_the_same_order() {
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let mut scene = Scene::new();
            let id = scene.add(hills(orientation, 3, 45));
            let (grid, view) = (&scene[id], scene.view(id, &gpu.camera()));
            let stamps: Vec<_> =
                cells_in_order(grid).into_iter().map(|it| cell_stamp(grid, it)).collect();
            let (expected, tops) = paint(&stamps);
            assert_same(&gpu.shot(&scene, &gpu.camera()), &expected, &format!("{orientation:?}"));
            for (pointer, top) in probes(&tops) {
                assert_eq!(grid.pick(&view, pointer), top, "{orientation:?} at {pointer:?}");
            }
            let characters = scene_of(grid.to_characters().with_sort(Sort::Insertion));
            assert_same(&gpu.shot(&characters, &gpu.camera()), &expected, "as characters");
        }
    });
}

#[test]
fn a_lift_outlasts_its_tile_is_limited_and_costs_one_quad_to_change() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let id = scene.add(GridLayer::new([8, 8]).unwrap());
        scene[id].set_lift([2, 140], i32::MAX);
        scene[id].fill([0, 0], [9, 200], &plain([8, 8], BLUE)).unwrap();
        scene[id].clear();
        scene[id].set([2, 140], &plain([8, 8], RED));
        let red = |top| Some(Rect::new([16.0, top], [24.0, top + 8.0]));
        assert_eq!(painted_bounds(&gpu.shot(&scene, &gpu.camera())), red(97.0));
        scene[id].set_lift([2, 140], 1020);
        assert_eq!(gpu.draw(&scene, &gpu.camera()).vertex_bytes, 32);
        assert_eq!(painted_bounds(&gpu.take()), red(100.0));
    });
}

#[test]
fn a_lifted_tile_uncovers_the_grid_below() {
    on_both(|gpu| {
        let mut scene = Scene::new();
        let [_, top] = [RED, BLUE].map(|color| {
            let mut grid = GridLayer::new([8, 8]).unwrap();
            grid.fill([0, 0], [20, 15], &plain([8, 8], color)).unwrap();
            scene.add(grid)
        });
        gpu.shot(&scene, &gpu.camera());
        scene[top].set_lift([3, 3], 5);
        let uncovered = bounds_of(&gpu.shot(&scene, &gpu.camera()), |color| color == RED);
        assert_eq!(uncovered, Some(Rect::new([24.0, 27.0], [32.0, 32.0])));
    });
}

#[test]
fn a_lifted_character_is_drawn_higher_but_sorts_and_casts_from_its_feet() {
    on_both(|gpu| {
        let shadows = Shadows::new(ShadowSource::distant([0.0, 1.0], 100.0));
        let mut scene = Scene::new();
        let id = scene.add(CharactersLayer::new().with_sort(Sort::Feet).with_shadows(shadows));
        let stand = |color, at| Character::new(plain([8, 20], color)).with_position(at);
        let jumper = scene[id].add(stand(RED, [40.0, 80.0]).with_lift(30.0));
        scene[id].add(stand(BLUE, [44.0, 55.0]).with_casts_shadow(false));
        // Its feet are far below the view.
        let bird = scene[id].add(stand(GREEN, [100.0, 900.0]).with_lift(860.0));
        for _ in 0..600 {
            scene[id].add(stand(BLUE, [-5000.0, 0.0]));
        }
        for _ in 0..4 {
            let picture = gpu.shot(&scene, &gpu.camera());
            for (character, color) in [(jumper, RED), (bird, GREEN)] {
                let bounds = scene[id][character].bounds(0.0);
                assert_eq!(bounds_of(&picture, |it| it == color), Some(bounds));
                let view = scene.view(id, &gpu.camera());
                assert_eq!(scene[id].pick(&view, bounds.max.add_scalar(-1.0)), Some(character));
                assert!(scene[id].overlapping(bounds, 0.0).contains(&character));
            }
            assert_eq!(scene[id][jumper].bounds(0.0).max.y, 50.0);
            let shadow = bounds_of(&picture, |color| (1..255).contains(&color.a));
            assert_eq!(shadow, Some(Rect::new([36.0, 80.0], [44.0, 100.0])));
        }
    });
}

#[test]
fn a_weapon_that_sorts_by_position_stays_with_its_owner() {
    on_both(|gpu| {
        // One anchor is baked into a template, and the other needs a style.
        for anchor in [[0.5, 0.5], [0.5, 0.4]] {
            let stand = |color, at| Character::new(plain([8, 20], color)).with_position(at);
            let sword = stand(RED, [40.0, 60.0]).with_anchor(anchor).with_lift(8.0);
            for (by_position, on_top) in [(false, RED), (true, BLUE)] {
                let sword = sword.clone().with_sorts_by_position(by_position);
                let mut scene = Scene::new();
                let id = scene.add(cast([stand(BLUE, [40.0, 62.0]), sword]).with_sort(Sort::Feet));
                assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 40, 55), on_top);
                let picked = scene[id].pick(&scene.view(id, &gpu.camera()), [40.0, 55.0]);
                assert_eq!(picked, scene[id].ids().nth(usize::from(on_top == RED)));
            }
        }
    });
}

//! Characters among the tiles of linked grids.

use fastrand::Rng;
use multiplane::depth::{Hit, Role};
use multiplane::*;

use crate::support::allocations;
use crate::support::art::*;
use crate::support::gpu::on_both;
use crate::support::painter::*;
use crate::support::pictures::*;

struct Village {
    scene: Scene,
    grids: [LayerId<GridLayer>; 2],
    people: LayerId<CharactersLayer>,
}

impl Village {
    /// Two upright grids, of which the first is the higher, and people of whom some are translucent.
    fn new(orientation: Orientation) -> Self {
        let (mut random, mut scene) = (Rng::with_seed(8), Scene::new());
        let ghost = plain([6, 15], Color::rgba(255, 255, 255, 100));
        let looks = [tile_of(noise(1, [8, 20], true)), tile_of(noise(2, [30, 10], true)), ghost];
        let people = scene.add(cast((0..400).map(|_| {
            let position = [random.i32(-40..200), random.i32(-40..190)].map(f64::from);
            let character = Character::new(random.choice(&looks).unwrap().clone());
            character.with_position(position).with_lift(random.choice([0.0, 0.0, 9.0]).unwrap())
        })));
        let grids = [5, -5]
            .map(|order| scene.add(hills(orientation, (order + 9) as u64, 45).with_order(order)));
        for grid in grids {
            scene.link(grid, people, Role::Upright);
        }
        Self { scene, grids, people }
    }

    /// Sorts everything by depth, and paints it.
    fn paint(&self) -> (Image, Vec<Option<Hit>>) {
        let mut stamps = Vec::new();
        for id in [self.grids[1], self.grids[0]] {
            let (grid, offset) = (&self.scene[id], self.scene[id].offset());
            for cell in cells_in_order(grid) {
                let depth = match grid.orientation() {
                    Orientation::Orthogonal => foot_of(grid, cell)[1].into(),
                    _ => grid.cell_to_point(cell.cast().add_scalar(0.5)).y,
                };
                let Stamp { image, corner, .. } = cell_stamp(grid, cell);
                let corner = [0, 1].map(|axis| corner[axis] + offset[axis] as i32);
                stamps.push((depth + offset.y, Stamp { image, corner, what: Hit::Cell(id, cell) }));
            }
        }
        let people = &self.scene[self.people];
        for (id, person) in people.ids().zip(people.iter()) {
            stamps.push((person.position().y, character_stamp(person, Hit::Character(id))));
        }
        stamps.sort_by(|a, b| a.0.total_cmp(&b.0));
        paint(&Vec::from_iter(stamps.into_iter().map(|(_, stamp)| stamp)))
    }
}

#[test]
#[ignore = "slow"]
fn linked_layers_are_drawn_and_picked_as_a_plain_painter_would_while_they_change() {
    on_both(|gpu| {
        for orientation in ORIENTATIONS {
            let mut village = Village::new(orientation);
            for round in 0..2 {
                let (expected, tops) = village.paint();
                let Village { scene, grids, people } = &mut village;
                assert_close(
                    &gpu.shot(scene, &gpu.camera()),
                    &expected,
                    2,
                    &format!("{orientation:?}, {round}"),
                );
                for (pointer, top) in probes(&tops).step_by(5) {
                    assert_eq!(
                        scene.pick(*people, &gpu.camera(), pointer),
                        top,
                        "{orientation:?} at {pointer:?}"
                    );
                }
                scene[grids[0]].clear_block([3, 0], [6, 9]);
                scene[grids[1]].fill([7, 2], [2, 3], &plain([40, 50], RED)).unwrap();
                scene[grids[1]].set_offset([5.0, -3.0]);
                scene[*people].iter_mut().for_each(|person| person.move_by([1.0, 5.0]));
            }
        }
    });
}

#[test]
fn a_linked_grid_looks_as_its_tiles_do_as_characters_in_any_view() {
    on_both(|gpu| {
        let lights =
            [ShadowSource::distant([1.0, 0.6], 90.0), ShadowSource::point([30.0, -200.0], 0.0)];
        for (orientation, light) in ORIENTATIONS.into_iter().zip(lights.into_iter().cycle()) {
            let mut grid = hills(orientation, 2, 12).with_parallax(0.5);
            grid.clear_block([-12, -4], [24, 12]);
            let mut village = Village::new(orientation);
            let mut people = village.scene.remove(village.people).unwrap();
            people.set_parallax(0.5);
            people.set_shadows(Shadows::new(light));
            if orientation == Orientation::Orthogonal {
                grid.set_repeat(Repeat::BOTH);
                grid.set_blend(Blend::Difference);
            }
            let mut plain = grid.to_characters().with_shadows(Shadows::new(light));
            people.set_repeat(plain.repeat());
            people.set_blend(plain.blend());
            people.replace_all(Vec::from_iter(people.iter().step_by(9).cloned()));
            for person in people.iter() {
                plain.add(person.clone());
            }
            let (mut linked, plain) = (Scene::new(), scene_of(plain));
            let (grid, people) = (linked.add(grid), linked.add(people));
            linked.link(grid, people, Role::Upright);

            for (position, zoom, quarters) in [([0.0, 0.0], 1.0, 0.0), ([150.0, -90.0], 2.0, 1.0)] {
                let mut camera = Camera::new(gpu.viewport().part([20, 10], [130, 100]));
                camera.set_position(position);
                camera.set_zoom(zoom);
                camera.set_rotation(quarters * std::f64::consts::FRAC_PI_2);
                let expected = gpu.shot(&plain, &camera);
                assert!(
                    pixels(&expected).any(|(_, color)| color.a == 89),
                    "{orientation:?} has no shadow"
                );
                // A sheared edge may round either way.
                let wrong = count_differences(&gpu.shot(&linked, &camera), &expected, 1);
                assert!(wrong <= 8, "{wrong} on {orientation:?} at zoom {zoom}");
            }
        }
    });
}

/// A green floor of cells of 32x16, with a person on it.
fn meadow(
    orientation: Orientation,
) -> (Scene, LayerId<GridLayer>, LayerId<CharactersLayer>, CharacterId) {
    let (mut floor, mut scene) =
        (GridLayer::oriented([32, 16], orientation).unwrap(), Scene::new());
    floor.set_paints_empty_cells(true);
    floor.reset_colors(GREEN);
    let (floor, people) = (scene.add(floor), scene.add(CharactersLayer::new()));
    scene.link(floor, people, Role::Floor);
    let person = scene[people].add(Character::new(plain([6, 30], RED)));
    (scene, floor, people, person)
}

fn count(picture: &Image, color: Color) -> usize {
    pixels(picture).filter(|(_, it)| *it == color).count()
}

#[test]
fn a_floor_never_covers_one_who_stands_on_it() {
    on_both(|gpu| {
        for (orientation, lift) in ORIENTATIONS.into_iter().zip([0, 12].into_iter().cycle()) {
            let (mut scene, floor, people, person) = meadow(orientation);
            for cell in (-20..20).flat_map(|y| (-20..20).map(move |x| [x, y])) {
                scene[floor].set_lift(cell, lift);
            }
            scene[people][person].set_lift(lift.into());
            for step in 0..48 {
                scene[people][person]
                    .set_position([50.0 + f64::from(step * 7 % 33), 60.0 + f64::from(step)]);
                assert_eq!(
                    count(&gpu.shot(&scene, &gpu.camera()), RED),
                    180,
                    "{orientation:?}, {step}"
                );
            }
        }
    });
}

#[test]
fn a_terrace_covers_those_behind_it_even_in_the_near_half_of_a_cell() {
    on_both(|gpu| {
        let (mut scene, floor, people, person) = meadow(Orientation::Isometric);
        scene[floor].set_lift([6, 3], 12);
        scene[floor].set_color([6, 3], BLUE);
        let alone = count(&gpu.shot(&scene, &gpu.camera()), BLUE);
        for (cell, lift, is_behind) in [
            ([5.9, 3.7], 0.0, true),
            ([5.5, 3.2], 0.0, true),
            ([6.7, 2.9], 0.0, true),
            ([6.5, 3.5], 12.0, false),
            ([7.1, 3.5], 0.0, false),
            ([6.5, 4.1], 0.0, false),
        ] {
            let feet = scene[floor].cell_to_point(cell).map(f64::round);
            scene[people][person].set_position(feet);
            scene[people][person].set_lift(lift);
            let picture = gpu.shot(&scene, &gpu.camera());
            let (person, terrace) = (count(&picture, RED), count(&picture, BLUE));
            assert_eq!((person < 180, terrace == alone), (is_behind, is_behind), "at {cell:?}");
        }
    });
}

#[test]
fn one_walks_over_a_bridge_and_another_under_it() {
    on_both(|gpu| {
        let (mut scene, _, people, under) = meadow(Orientation::Orthogonal);
        let bridge = scene.add(GridLayer::new([32, 16]).unwrap());
        scene.link(bridge, people, Role::Floor);
        scene[bridge].set([2, 5], &plain([32, 16], BLUE));
        scene[bridge].set_lift([2, 5], 20);
        scene[people][under].set_position([70.0, 90.0]);
        let over = Character::new(plain([6, 30], Color::WHITE)).with_lift(20.0);
        let over = scene[people].add(over.with_position([84.0, 85.0]));

        let picture = gpu.shot(&scene, &gpu.camera());
        assert_eq!([RED, Color::WHITE].map(|color| count(&picture, color)), [6 * 14, 180]);
        let picked = [[70.0, 70.0], [70.0, 85.0], [84.0, 62.0]]
            .map(|at| scene.pick(people, &gpu.camera(), at));
        assert_eq!(
            picked,
            [Hit::Cell(bridge, [2, 5].into()), Hit::Character(under), Hit::Character(over)]
                .map(Some)
        );
    });
}

#[test]
fn shadows_fall_on_a_lifted_floor_as_they_would_on_a_level_one() {
    on_both(|gpu| {
        for softness in [0.0, 2.0] {
            let mut shadows = Shadows::new(ShadowSource::distant([1.0, 0.6], 80.0));
            shadows.softness = softness;
            let (mut scene, floor, people, person) = meadow(Orientation::Isometric);
            scene[people].set_shadows(shadows);
            scene[people][person].set_position([40.0, 100.0]);
            let mut camera = gpu.camera_at([60.0, 100.0]);
            camera.set_zoom(2.0);
            camera.set_rotation(std::f64::consts::FRAC_PI_2);
            scene.unlink(floor);
            let expected = gpu.shot(&scene, &camera);
            assert!(pixels(&expected).filter(|(_, it)| it.r == 0 && it.g < 230).count() > 200);

            scene.link(floor, people, Role::Floor);
            for cell in (-30..30).flat_map(|y| (-30..30).map(move |x| [x, y])) {
                scene[floor].set_lift(cell, 70);
            }
            scene[people][person].set_lift(70.0);
            camera.set_position([60.0, 30.0]);
            assert_close(&gpu.shot(&scene, &camera), &expected, 2, "on the terrace");
        }
    });
}

#[test]
fn a_steady_frame_sends_only_the_characters_and_allocates_nothing() {
    on_both(|gpu| {
        let Village { mut scene, people, .. } = Village::new(Orientation::Isometric);
        let camera = gpu.camera();
        gpu.shot(&scene, &camera);
        scene[people].iter_mut().for_each(|person| person.move_by([0.0, 0.001]));
        let mut stats = Stats::default();
        let usage = allocations::during(|| stats = gpu.draw(&scene, &camera));
        assert!(stats.vertex_bytes <= 400 * 12 && stats.uploaded_bytes() == stats.vertex_bytes);
        assert_eq!(usage.allocations, 0);
    });
}

#[test]
fn a_link_moves_a_grid_to_its_characters_until_either_goes() {
    let Village { mut scene, grids: [high, low], people } = Village::new(Orientation::Orthogonal);
    let between = scene.add(CharactersLayer::new().with_order(-1)).erased();
    assert!(scene.ids().eq([between, low.erased(), high.erased(), people.erased()]));
    scene.unlink(low);
    assert!(scene.ids().eq([low.erased(), between, high.erased(), people.erased()]));
    scene.remove(people);
    scene[high].set_order(-9);
    assert!(scene.ids().eq([high.erased(), low.erased(), between]));
}

#[test]
fn linking_a_layer_with_itself_leaves_its_link_alone() {
    let mut scene = Scene::new();
    let sparks = scene.add(SwarmLayer::new([]));
    let between = scene.add(CharactersLayer::new());
    let people = scene.add(CharactersLayer::new());
    scene.link(sparks, people, Role::Upright);
    scene.link(sparks, sparks, Role::Upright);
    assert!(scene.ids().eq([between.erased(), sparks.erased(), people.erased()]));
}

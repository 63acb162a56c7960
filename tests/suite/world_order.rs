//! What a world shows when its rooms overlap.

use multiplane::glm::DVec2;
use multiplane::loading::{Loader, Place, World};
use multiplane::*;

use crate::command_line::render;
use crate::ldtk_data::{level, project};
use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

/// A red map, and a green one that overlaps it from the south and has `over_green` over its image.
fn overlapping_places(folder: &Folder, over_green: &str) -> [Place; 2] {
    [("a", RED, 0.0, ""), ("b", GREEN, 4.0, over_green)].map(|(name, color, y, more)| {
        folder.save_image(&format!("{name}.png"), &painted([8, 8], |_, _| color));
        let map = format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8">
            <imagelayer><image source="{name}.png"/></imagelayer>{more}</map>"#
        );
        Place::new(folder.save(&format!("{name}.tmx"), map), DVec2::new(0.0, y))
    })
}

fn load(world: &mut World<tiled::Map>, scene: &mut Scene, place: &Place) {
    world.insert(scene, place, Loader::new().open(place.path()).unwrap());
}

#[test]
fn rooms_that_are_placed_by_hand_can_be_drawn_whole() {
    let folder = Folder::new();
    let places = overlapping_places(&folder, "<objectgroup/>");
    on_both(|gpu| {
        for order in [[0, 1], [1, 0]] {
            for (is_interleaved, top) in [(true, RED), (false, GREEN)] {
                let mut world = World::new().with_interleaving(is_interleaved);
                let mut scene = Scene::new();
                order.iter().for_each(|&at| load(&mut world, &mut scene, &places[at]));
                assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 2, 6), top);
            }
        }
    });
}

#[test]
fn the_list_of_places_decides_what_is_in_front_after_it_has_changed() {
    let folder = Folder::new();
    let [red, green] = overlapping_places(&folder, "");
    let others = [100.0, 200.0].map(|x| Place::new(red.path(), [x, 0.0]));
    on_both(|gpu| {
        for is_interleaved in [true, false] {
            let mut world = World::new().with_interleaving(is_interleaved);
            let mut scene = Scene::new();
            others.iter().chain([&green, &red]).for_each(|place| world.add_place(place.clone()));
            load(&mut world, &mut scene, &green);
            others.iter().for_each(|place| world.remove_place(place));
            load(&mut world, &mut scene, &red);
            assert_eq!(at(&gpu.shot(&scene, &gpu.camera()), 2, 6), RED);
        }
    });
}

#[test]
fn the_picture_does_not_depend_on_which_room_was_loaded_first() {
    let folder = Folder::new();
    let places = overlapping_places(&folder, "");
    on_both(|gpu| {
        for (order, is_listed) in [([0, 1], false), ([1, 0], false), ([0, 1], true), ([1, 0], true)]
        {
            let (mut world, mut scene) = (World::new(), Scene::new());
            places.iter().rev().filter(|_| is_listed).for_each(|it| world.add_place(it.clone()));
            for place in order.map(|at| &places[at]) {
                load(&mut world, &mut scene, place);
            }
            let top = at(&gpu.shot(&scene, &gpu.camera()), 2, 6);
            assert_eq!(top, if is_listed { RED } else { GREEN });
        }
    });
}

#[test]
fn a_world_shows_one_depth_at_a_time() {
    let levels = [("Attic", 2), ("Hall", 1)]
        .map(|(name, depth)| level(name, &format!(r#""worldDepth": {depth},"#), ""));
    let (folder, mut loader, mut scene) = (Folder::new(), Loader::new(), Scene::new());
    let mut world =
        loader.open_ldtk_world(folder.save("a.ldtk", project(&levels.join(","))), "").unwrap();
    assert_eq!(world.depth(), 1);
    for (depth, name) in [(1, "Hall"), (2, "Attic"), (1, "Hall")] {
        world.set_depth(&mut scene, depth);
        for place in world.request(Rect::default().grown(1e6)) {
            world.insert(
                &mut scene,
                &place,
                loader.open_ldtk(place.path(), place.level()).unwrap(),
            );
        }
        assert_eq!(world.rooms().iter().map(|it| it.info().name()).collect::<Vec<_>>(), [name]);
    }
}

/// A red level at depth 0, and a green one at depth 1.
pub fn two_floors() -> String {
    let levels =
        [("Hall", 0, RED), ("Attic", 1, GREEN)].map(|(name, depth, Color { r, g, b, .. })| {
            let more =
                format!(r##""worldDepth": {depth}, "__bgColor": "#{r:02x}{g:02x}{b:02x}","##);
            level(name, &more, "")
        });
    project(&levels.join(","))
}

#[test]
fn the_program_renders_the_floor_that_is_asked_for() {
    let folder = Folder::new();
    let world = folder.save("a.ldtk", two_floors());
    for (options, color) in [("", RED), ("--depth 1", GREEN)] {
        assert_eq!(at(&render(&world, options).picture.unwrap(), 9, 9), color);
    }
    assert!(render(&world, "--depth 2").stderr.contains("no level has the depth 2"));
}

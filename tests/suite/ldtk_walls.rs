//! Walls from the values of an LDtk IntGrid, held against occluders in the same places.

use multiplane::formats::ldtk::LevelData;
use multiplane::glm::{DVec2, vec2};
use multiplane::lighting::{Lamp, Occluder};
use multiplane::loading::Loader;
use multiplane::*;

use crate::ldtk_data::{layer, level, project};
use crate::support::art::painted;
use crate::support::folder::Folder;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// An IntGrid layer of 3x2 cells of 8 pixels, with no tileset unless `more` names one. The project defines the values 1 and 7, "lava".
fn int_grid(values: [u32; 6], more: &str) -> String {
    let content = format!(r#""__type": "IntGrid", {more} "intGridCsv": {values:?}"#);
    layer("Solid", &content).replace(r#""__tilesetDefUid": 1, "layerDefUid""#, r#""layerDefUid""#)
}

fn lava_loader() -> Loader<'static> {
    Loader::new().with_watching(true).with_int_grid_walls("Solid", ["lava"])
}

fn walls_of(level: &LevelData) -> LayerId<GridLayer> {
    level.layer("Solid").unwrap().walls().unwrap()
}

/// Adds a white floor over all of a level's layers, and one lamp.
fn light(scene: &mut Scene) {
    scene.add(ImageLayer::new(painted([4, 4], |_, _| Color::WHITE)).with_repeat(Repeat::BOTH));
    let lighting = scene.lighting_mut();
    lighting.ambient = Color::BLACK;
    lighting.lamps.push(Lamp::point([70.3, 3.1], 300.0).with_falloff(0.0).with_casts_shadows(true));
}

/// `corners` are those of squares in the world, where the scene's walls should be.
#[track_caller]
fn assert_walls(gpu: &mut Gpu, scene: &Scene, corners: &[[f64; 2]], side: f64) {
    let mut expected = Scene::new();
    light(&mut expected);
    let square = |corner: DVec2| Occluder::rect(Rect::new(corner, corner.add_scalar(side)));
    expected.lighting_mut().occluders = corners.iter().map(|at| square((*at).into())).collect();
    let expected = gpu.shot(&expected, &gpu.camera());
    assert!(pixels(&expected).any(|(_, color)| color == Color::BLACK), "no shadow is in view");
    assert_close(&gpu.shot(scene, &gpu.camera()), &expected, 1, &format!("{corners:?}"));
}

#[test]
fn the_chosen_values_stop_light_whatever_tiles_the_layer_has() {
    let folder = Folder::new();
    let offset = r#""__pxTotalOffsetX": 20, "__pxTotalOffsetY": 30,"#;
    let tiled = format!(
        r#"{offset} "__tilesetDefUid": 1, "autoLayerTiles": [{{"px": [8, 0], "src": [0, 0]}}],"#
    );
    on_both(|gpu| {
        for more in [offset, &tiled] {
            let path = folder
                .save("a.ldtk", project(&level("A", "", &int_grid([7, 0, 1, 1, 1, 7], more))));
            let cases: [(&[&str], &[[f64; 2]]); 3] = [
                (&["lava"], &[[20.0, 30.0], [36.0, 38.0]]),
                (&["7"], &[[20.0, 30.0], [36.0, 38.0]]),
                (&["0"], &[[28.0, 30.0]]),
            ];
            for (values, corners) in cases {
                let mut loader = Loader::new().with_int_grid_walls("Solid", values);
                let mut level = loader.open_ldtk(&path, "A").unwrap();
                light(&mut level.scene);
                assert_walls(gpu, &level.scene, corners, 8.0);
                assert_eq!(level.find::<GridLayer>("Solid").is_some(), more == tiled);
                assert!(!level.scene[walls_of(&level)].is_visible());
            }
        }
    });
}

#[test]
fn walls_lie_on_their_layers_tiles_in_a_room_under_any_parallax() {
    let folder = Folder::new();
    folder.save_image("art.png", &painted([32, 16], |_, _| Color::WHITE));
    let more = r#""__pxTotalOffsetX": 4, "__pxTotalOffsetY": 8, "pxOffsetX": 2, "__tilesetDefUid": 1,
        "autoLayerTiles": [{"px": [8, 8], "src": [0, 0]}],"#;
    let room = level("A", r#""worldX": 20, "worldY": 12,"#, &int_grid([0, 0, 0, 0, 7, 0], more));
    on_both(|gpu| {
        for (scales, side) in [(true, 4.0), (false, 8.0)] {
            let parallax = format!(
                r#""parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": {scales}, "intGridValues""#
            );
            let path =
                folder.save("a.ldtk", project(&room).replace(r#""intGridValues""#, &parallax));
            let mut loader = lava_loader();
            let mut world = loader.open_ldtk_world(&path, "").unwrap();
            let mut scene = Scene::new();
            let place = world.places()[0].clone();
            let room = world.insert(&mut scene, &place, loader.open_ldtk(&path, "A").unwrap());
            let tiles = scene.view(room.find::<GridLayer>("Solid").unwrap(), &gpu.camera());
            light(&mut scene);
            assert_walls(gpu, &scene, &[tiles.to_screen(vec2(8.0, 8.0)).into()], side);
        }
    });
}

#[test]
fn walls_come_move_change_and_go_with_their_rooms() {
    let folder = Folder::new();
    let save = |left: u32, values: [u32; 6]| {
        let first = level("A", r#""worldX": 8, "worldY": 20,"#, &int_grid([7, 0, 0, 0, 0, 0], ""));
        let second =
            level("B", &format!(r#""worldX": {left}, "worldY": 40,"#), &int_grid(values, ""));
        folder.save("a.ldtk", project(&[first, second].join(",")))
    };
    on_both(|gpu| {
        let mut loader = lava_loader();
        let mut world = loader.open_ldtk_world(save(80, [0, 7, 0, 1, 0, 0]), "").unwrap();
        let mut scene = Scene::new();
        light(&mut scene);
        let places = world.places().to_vec();
        for place in &places {
            world.insert(&mut scene, place, loader.open_ldtk(place.path(), place.level()).unwrap());
        }
        assert_walls(gpu, &scene, &[[8.0, 20.0], [88.0, 40.0]], 8.0);

        save(100, [0, 1, 0, 7, 0, 0]);
        assert_eq!(loader.reload_world(&mut world, &mut scene).errors, []);
        assert_walls(gpu, &scene, &[[8.0, 20.0], [100.0, 48.0]], 8.0);
        world.remove(&mut scene, &places[1]);
        assert_walls(gpu, &scene, &[[8.0, 20.0]], 8.0);
    });
}

#[test]
fn a_reload_brings_the_designers_walls_and_leaves_one_that_the_game_has_broken() {
    let folder = Folder::new();
    let save = |values| {
        let layer = int_grid(values, r#""__pxTotalOffsetY": 20,"#);
        folder.save("a.ldtk", project(&level("A", "", &layer)))
    };
    on_both(|gpu| {
        let mut loader = lava_loader();
        let mut level = loader.open_ldtk(save([7, 0, 7, 0, 0, 0]), "A").unwrap();
        light(&mut level.scene);
        let walls = walls_of(&level);
        level.scene[walls].clear_cell([0, 0]);
        save([7, 0, 1, 0, 7, 0]);
        assert_eq!(loader.reload(&mut level), Ok(true));
        assert_eq!(walls_of(&level), walls);
        assert_walls(gpu, &level.scene, &[[8.0, 28.0]], 8.0);
    });
}

#[test]
fn a_layer_or_a_value_that_does_not_exist_is_an_error_that_names_it() {
    let folder = Folder::new();
    let layers = [int_grid([0; 6], ""), layer("Art", r#""__type": "Tiles""#)].join(",");
    let path = folder.save("a.ldtk", project(&level("A", "", &layers)));
    for [layer, value, cause] in [
        ["Gone", "1", r#"the level "A" has no IntGrid layer "Gone""#],
        ["Art", "1", r#"no IntGrid layer "Art""#],
        ["Solid", "ice", r#"no value "ice" to make walls from; it has 7 "lava", 1"#],
        ["Solid", "2", r#"no value "2""#],
    ] {
        let error =
            Loader::new().with_int_grid_walls(layer, [value]).open_ldtk(&path, "A").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Argument);
        assert!(error.to_string().contains(cause), "{error}");
    }
    let level = Loader::new().with_int_grid_walls("Solid", [1]).open_ldtk(&path, "A").unwrap();
    assert_eq!(level.layer("Art").unwrap().walls(), None);
}

#[test]
fn walls_count_against_the_limit_of_cells() {
    let huge = r#"{"__identifier": "Solid", "__type": "IntGrid", "__cWid": 4000000000, "__cHei": 1, "__gridSize": 8}"#;
    let folder = Folder::new();
    let path = folder.save("a.ldtk", project(&level("A", "", huge)));
    let error = Loader::new().with_int_grid_walls("Solid", [0]).open_ldtk(path, "A").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
}

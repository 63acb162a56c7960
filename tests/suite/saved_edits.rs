//! What a game needs to save its edits to a map: tiles' keys, and the lists of colours and lifts.

use multiplane::formats::ldtk;
use multiplane::glm::vec2;
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::{Api, Gpu};
use crate::support::pictures::*;
use crate::support::{cases, fixture};

/// The tiles in a scene's grids and on its characters.
fn tiles_of(scene: &Scene) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for id in scene.ids() {
        if let Some(grid) = scene.typed::<GridLayer>(id).filter(|id| scene[*id].is_visible()) {
            tiles.extend(scene[grid].iter().map(|(_, tile)| tile.clone()));
        } else if let Some(crowd) = scene.typed::<CharactersLayer>(id) {
            tiles.extend(scene[crowd].iter().map(|character| character.tile(0.0).clone()));
        }
    }
    tiles
}

#[test]
fn every_tile_of_a_map_is_found_again_in_another_load() {
    let mut count = 0;
    for entry in std::fs::read_dir(fixture("maps")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "tmx") {
            let [first, second] = [(); 2].map(|()| tiled::open(&path).unwrap());
            for (saved, expected) in tiles_of(&first.scene).iter().zip(tiles_of(&second.scene)) {
                let key = first.key_of(saved).unwrap();
                assert_eq!(second.tile_by_key(&key), Some(expected), "{key} of {path:?}");
                count += 1;
            }
        }
    }
    assert!(count > 1000, "{count}");
}

#[test]
fn a_key_brings_back_an_ldtk_tile_that_is_moved_cut_or_stretched() {
    let mut keys = Vec::new();
    for [_, project, options, ..] in cases::<5>("ldtk/cases.tsv") {
        let name = options.split(' ').skip_while(|word| *word != "--level").nth(1).unwrap_or("");
        let open = || ldtk::open(fixture("ldtk").join(&project), name).unwrap();
        let [first, second] = [open(), open()];
        for (saved, expected) in tiles_of(&first.scene).iter().zip(tiles_of(&second.scene)) {
            let key = first.key_of(saved).unwrap();
            let found = second.tile_by_key(&key).unwrap();
            assert_eq!(found, expected, "{key} of {project}");
            assert_eq!(found.tileset(), expected.tileset(), "{key} of {project}");
            keys.push(key);
        }
    }
    for word in [" offset=", " cut=", " fit,", " flip="] {
        assert!(keys.iter().any(|key| key.contains(word)), "{word}");
    }
}

#[test]
fn keys_have_a_fixed_form_and_outlast_new_tilesets_and_wider_sheets() {
    let folder = Folder::new();
    let open = |width: u32, before: &str| {
        folder.save_image("art.png", &noise(1, [width, 16], false));
        let sheet = |first| {
            format!(
                r#"<tileset firstgid="{first}" name="a: b" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>"#
            )
        };
        let tilesets = format!("{before}{}{}", sheet(100), sheet(200));
        let map =
            format!(r#"<map width="1" height="1" tilewidth="8" tileheight="8">{tilesets}</map>"#);
        tiled::open(folder.save("map.tmx", map)).unwrap()
    };
    let chosen = |sets: &[tiled::MapTileset]| {
        let [first, twin] = [0, 1].map(|at| sets[at].tileset().tile_at([1, 1]).unwrap());
        [first, twin.flipped(Flip::DIAGONAL | Flip::HORIZONTAL).turned(5)]
    };
    let keys = ["a: b:1,1", "a: b#2:1,1 flip=hd turns=5"];
    let old = open(16, "");
    assert_eq!(chosen(old.tilesets()).map(|tile| old.key_of(&tile).unwrap()), keys);

    let props = r#"<tileset firstgid="1" name="props"><tile id="17"><image source="art.png"/></tile></tileset>"#;
    let new = open(32, props);
    assert_eq!(keys.map(|key| new.tile_by_key(key).unwrap()), chosen(&new.tilesets()[1..]));
    assert_eq!(new.tile_by_key("props:17").map(|tile| tile.index()), Some(17));
    assert_eq!(new.key_of(&plain([8, 8], RED)), None);
    for wrong in
        ["", ":", "props:", "props:3", "props:-", "a: b:9,0", "a: b:1,1 flip=x", "gone:1,1"]
    {
        assert_eq!(new.tile_by_key(wrong), None, "{wrong}");
    }
}

#[test]
fn the_lists_of_colours_and_lifts_make_the_same_grid_again() {
    let mut grid = GridLayer::new([8, 8]).unwrap();
    grid.fill([0, 0], [12, 12], &plain([8, 8], Color::WHITE)).unwrap();
    let mut restored = grid.clone();
    grid.reset_colors(BLUE);
    grid.set_colors([3, 4], 2, &[RED, BLUE, Color::WHITE]);
    grid.set_color([-70, 900], GREEN);
    grid.set_lift([5, 5], -3);
    grid.set_lift([6, 5], 4);
    grid.set_lift([6, 5], 0);
    assert_eq!(grid.colors().count(), 3);
    assert_eq!(grid.lifts().collect::<Vec<_>>(), [(vec2(5, 5), -3)]);

    restored.reset_colors(grid.base_color());
    grid.colors().for_each(|(cell, color)| restored.set_color(cell, color));
    grid.lifts().for_each(|(cell, lift)| restored.set_lift(cell, lift));
    let gpu = &mut Gpu::new(Api::Desktop);
    let [actual, expected] = [restored, grid].map(|grid| gpu.shot(&scene_of(grid), &gpu.camera()));
    assert_same(&actual, &expected, "restored");
}

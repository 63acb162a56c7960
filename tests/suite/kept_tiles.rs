//! Tiles that a game holds on to while their files change, and that it gives pixels and normal maps.

use std::collections::HashSet;

use multiplane::formats::ldtk;
use multiplane::lighting::Lamp;
use multiplane::loading::Loader;
use multiplane::*;

use crate::ldtk_data::{layer, level, project};
use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::gpu::{Gpu, on_both};
use crate::support::pictures::*;

/// A normal that leans well to the left.
const LEANING: Color = Color::rgb(38, 128, 218);

/// Each tile of 8x8 has its column in its green and its row in its blue.
fn sheet([columns, rows]: [u32; 2]) -> Image {
    painted([8 * columns, 8 * rows], |x, y| Color::rgb(255, (x / 8) as u8, (y / 8) as u8))
}

fn map(tileset: &str, gid: u32) -> String {
    format!(
        r#"<map width="1" height="1" tilewidth="8" tileheight="8">{tileset}
        <layer><data encoding="csv">{gid}</data></layer></map>"#
    )
}

/// How bright a pixel is under a lamp that is to its right.
fn lit(gpu: &mut Gpu, scene: &mut Scene, [x, y]: [u32; 2]) -> u8 {
    scene.lighting_mut().ambient = Color::BLACK;
    scene.lighting_mut().lamps = vec![Lamp::point([f64::from(x) + 16.0, y.into()], 200.0)];
    at(&gpu.shot(scene, &gpu.camera()), x, y).r
}

#[test]
fn a_tile_stays_equal_and_keeps_its_normal_map_and_its_pixels_however_its_tileset_grows() {
    let animation =
        r#"<tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile>"#;
    on_both(|gpu| {
        let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
        let save = |size: [u32; 2], tiles: &str| {
            let lava = size[0] + 1;
            folder.save_image("set.png", &sheet(size));
            folder.save(
                "set.tsx",
                format!(
                    r#"<tileset tilewidth="8" tileheight="8"><image source="set.png"/>{tiles}
                    <tile id="{lava}" type="Lava"/></tileset>"#
                ),
            );
            folder.save("map.tmx", map(r#"<tileset firstgid="1" source="set.tsx"/>"#, lava + 1))
        };
        let mut map = loader.open(save([2, 2], "")).unwrap();
        let ground = map.find::<GridLayer>("").unwrap();
        let lava = map.tilesets()[0].tileset().tile(3).unwrap();
        let flat = lit(gpu, &mut map.scene, [4, 4]);
        lava.tileset().set_normal_map(&painted([16, 16], |_, _| LEANING)).unwrap();
        let leaning = lit(gpu, &mut map.scene, [4, 4]);
        assert!(leaning < flat - 20, "{leaning} {flat}");

        for (column, (size, tiles)) in
            (0..).zip([([2, 3], ""), ([2, 3], animation), ([4, 3], animation), ([2, 2], "")])
        {
            lava.write_pixels([column, 0], &painted([1, 1], |_, _| GREEN));
            save(size, tiles);
            assert!(loader.reload(&mut map).unwrap());
            let placed = map.scene[ground].get([0, 0]).unwrap().clone();
            assert_eq!(placed.index(), size[0] + 1);
            assert!(HashSet::from([lava.clone()]).contains(&placed));
            assert_ne!(lava, map.tilesets()[0].tileset().tile(size[0]).unwrap());
            assert_eq!(map.tile_data(&lava).unwrap().class(), "Lava");
            assert_same(&placed.image(), &lava.image(), "both forms");
            assert_eq!(at(&placed.image(), column as u32, 0), GREEN);
            assert_eq!(at(&lava.image(), 7, 7), Color::rgb(255, 1, 1));
            assert_eq!(lit(gpu, &mut map.scene, [4, 4]), leaning);
        }
    });
}

#[test]
fn an_embedded_collection_can_grow_and_leaves_one_of_the_same_name_alone() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    folder.save_image("red.png", &painted([8, 8], |_, _| RED));
    folder.save_image("blue.png", &painted([8, 8], |_, _| BLUE));
    let text = |images: &[&str]| {
        let tile = |(id, name)| format!(r#"<tile id="{id}"><image source="{name}.png"/></tile>"#);
        let tiles: String = images.iter().enumerate().map(tile).collect();
        map(&format!(r#"<tileset firstgid="1" name="props">{tiles}</tileset>"#), 1)
    };
    let first_tile = |map: &tiled::Map| map.tilesets()[0].tileset().tile(0).unwrap();
    let mut first = loader.open(folder.save("a.tmx", text(&["red"]))).unwrap();
    let red = first_tile(&first);
    let other = loader.open(folder.save("b.tmx", text(&["blue"]))).unwrap();
    assert_ne!(first_tile(&other), red);
    assert_eq!([&red, &first_tile(&other)].map(|tile| at(&tile.image(), 0, 0)), [RED, BLUE]);

    folder.save("a.tmx", text(&["red", "blue"]));
    assert!(loader.reload(&mut first).unwrap());
    assert_eq!(first_tile(&first), red);
}

#[test]
fn an_ldtk_tile_that_is_off_the_grid_or_cut_is_the_plain_tile() {
    let folder = Folder::new();
    folder.save_image("art.png", &painted([32, 16], |_, _| Color::WHITE));
    // Only the right half of each tile leans. The level's edge cuts the left half off the last.
    let flat = Color::rgb(128, 128, 255);
    let normals = painted([32, 16], |x, _| if x % 8 < 4 { flat } else { LEANING });
    on_both(|gpu| {
        let levels = [8, 11, -4].map(|x: i32| {
            let tiles = format!(r#""gridTiles": [{{"px": [{x}, 8], "src": [8, 8]}}]"#);
            let text = project(&level("A", "", &layer("Tiles", &tiles)));
            let mut level = ldtk::open(folder.save("a.ldtk", text), "A").unwrap();
            let plain = level.tilesets()[0].tileset().tile(5).unwrap();
            plain.tileset().set_normal_map(&normals).unwrap();
            plain.write_pixels([7, 0], &painted([1, 1], |_, _| GREEN));

            let grid = &level.scene[level.find::<GridLayer>("Tiles").unwrap()];
            assert_eq!(grid.iter().map(|(_, tile)| tile).collect::<Vec<_>>(), [&plain]);
            assert_eq!(at(&gpu.shot(&level.scene, &gpu.camera()), (x + 7) as u32, 8), GREEN);
            lit(gpu, &mut level.scene, [(x + 5) as u32, 12])
        });
        assert!(levels[0] < 100, "{levels:?}");
        assert!(levels.iter().all(|level| level.abs_diff(levels[0]) <= 2), "{levels:?}");
    });
}

#[test]
fn a_layer_keeps_the_games_settings_when_it_gains_text_or_its_image_grows() {
    let map = |objects: &str| {
        format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="sky.png"/></tileset>
            <imagelayer id="1" name="Sky"><image source="sky.png"/></imagelayer>
            <objectgroup id="2" name="Signs"><object id="1" gid="1"/>{objects}</objectgroup></map>"#
        )
    };
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    folder.save_image("sky.png", &noise(1, [4, 4], false));
    let mut live = loader.open(folder.save("a.tmx", map(""))).unwrap();
    let (sky, signs) =
        (live.find::<ImageLayer>("Sky").unwrap(), live.find::<CharactersLayer>("Signs").unwrap());
    live.scene[sky].set_normal_map(painted([4, 4], |_, _| RED)).unwrap();
    live.scene[signs].set_visible(false);

    folder.save_image("sky.png", &noise(1, [4, 8], false));
    folder.save("a.tmx", map(r#"<object id="2" width="40" height="9"><text>Hi</text></object>"#));
    assert_eq!(loader.reload(&mut live), Ok(true));
    let normals = live.scene[sky].normal_map().unwrap();
    assert_eq!([0, 7].map(|y| normals.pixel([0, y]).unwrap()), [RED, Color::rgb(128, 128, 255)]);
    assert!(
        !live.scene[live.find::<multiplane::shapes::ShapesLayer>("Signs").unwrap()].is_visible()
    );
}

//! Saves that break a file which a first load could do without.

use multiplane::loading::{Loader, Reloadable};
use multiplane::*;

use crate::ldtk_data::{layer, level, project};
use crate::support::folder::Folder;

/// Breaks a file in each way, and then mends it. `is_whole` is asked after every reload.
fn break_and_mend<T: Reloadable>(
    folder: &Folder,
    name: &str,
    loader: &mut Loader<'_>,
    loaded: &mut T,
    is_whole: impl Fn(&T) -> bool,
) {
    let whole = std::fs::read(folder.path(name)).unwrap();
    let mut damaged = whole.clone();
    damaged[whole.len() - 24..whole.len() - 12].fill(0xFF);
    for broken in [Some(&[][..]), Some(&whole[..whole.len() / 2]), Some(&damaged), None] {
        match broken {
            Some(bytes) => drop(folder.save(name, bytes)),
            None => std::fs::remove_file(folder.path(name)).unwrap(),
        }
        assert_eq!(loader.reload(loaded).unwrap_err().file(), Some(&*folder.path(name)));
        assert!(is_whole(loaded), "{name}");
    }
    folder.save(name, whole);
    assert_eq!(loader.reload(loaded), Ok(true));
    assert!(is_whole(loaded), "{name}");
}

#[test]
fn an_entitys_character_and_a_hidden_layer_outlast_their_image() {
    let bat = r#"{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances":
        [{"__identifier": "Bat", "iid": "b", "defUid": 1, "__tile": {"tilesetUid": 1, "w": 8, "h": 8}}]}"#;
    let hidden = layer("Roof", r#""visible": false, "gridTiles": [{"px": [0, 0], "src": [0, 0]}]"#);
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    let mut open = |name, layers: &str| {
        loader.open_ldtk(folder.save(name, project(&level("A", "", layers))), "A").unwrap()
    };
    let (mut cave, mut house) = (open("cave.ldtk", bat), open("house.ldtk", &hidden));

    let things = cave.find::<CharactersLayer>("Things").unwrap();
    let bat = cave.entity("Bat").unwrap().character().unwrap();
    cave.scene[things][bat].set_position([70.0, 9.0]);
    break_and_mend(&folder, "art.png", &mut loader, &mut cave, |level| {
        level.scene[things].get(bat).is_some_and(|bat| bat.position().x == 70.0)
    });
    let roof = house.find::<GridLayer>("Roof").unwrap();
    break_and_mend(&folder, "art.png", &mut loader, &mut house, |level| {
        level.scene[roof].iter().count() == 1
    });
}

#[test]
fn hidden_objects_and_images_outlast_their_files_and_an_old_fault_stops_nothing() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    for name in ["sky.png", "key.png"] {
        folder.save(name, std::fs::read(folder.path("art.png")).unwrap());
    }
    folder.save("set.tsx", r#"<tileset><tile id="0"><image source="key.png"/></tile></tileset>"#);
    folder.save(
        "key.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="1"/></template>"#,
    );
    let text = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset source="gone.tsx"/>
        <imagelayer name="Sky" visible="0"><image source="sky.png"/></imagelayer>
        <objectgroup name="Things"><object id="1" template="key.tx" visible="0"/></objectgroup></map>"#;
    let mut map = loader.open(folder.save("map.tmx", text)).unwrap();
    assert_eq!(map.warnings().len(), 1);

    let sky = map.find::<ImageLayer>("Sky").unwrap();
    let things = map.find::<CharactersLayer>("Things").unwrap();
    let key = map.object_by_id(1).unwrap().character().unwrap();
    for name in ["sky.png", "key.png", "set.tsx", "key.tx"] {
        break_and_mend(&folder, name, &mut loader, &mut map, |map| {
            map.scene[things].get(key).is_some() && map.scene[sky].image().size().x == 32
        });
    }
}

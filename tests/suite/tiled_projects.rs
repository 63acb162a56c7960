//! The classes and enums of a project.

use multiplane::loading::{Loader, Value};
use multiplane::tiled::Map;
use multiplane::*;

use crate::command_line::run;
use crate::support::folder::Folder;

const PROJECT: &str = r##"{"folders": ["."], "properties": [{"name": "title", "type": "string", "value": "Caves"}], "propertyTypes": [
    {"name": "Enemy", "type": "class", "useAs": ["object", "tile"], "members": [
        {"name": "stats", "type": "class", "propertyType": "Stats", "value": {"health": 20}},
        {"name": "facing", "type": "int", "propertyType": "Side", "value": 2},
        {"name": "cry", "type": "file", "value": "sounds/cry.ogg"},
        {"name": "from", "type": "string", "value": "class"}]},
    {"name": "Stats", "type": "class", "useAs": ["property"], "members": [
        {"name": "health", "type": "int", "value": 10}, {"name": "speed", "type": "float", "value": 1},
        {"name": "glow", "type": "color", "value": ""}, {"name": "icon", "type": "file", "value": ""},
        {"name": "friend", "type": "object", "value": 0},
        {"name": "immune", "type": "string", "propertyType": "Element", "value": ""}]},
    {"name": "Place", "type": "class", "useAs": ["map", "layer", "tileset"], "members": [{"name": "dark", "type": "bool", "value": true}]},
    {"name": "Side", "type": "enum", "storageType": "int", "values": ["north", "east", "south"], "valuesAsFlags": false},
    {"name": "Element", "type": "enum", "storageType": "string", "values": ["fire", "ice", "air"], "valuesAsFlags": true}]}"##;

const XML: &str = r##"<map class="Place" width="1" height="1" tilewidth="8" tileheight="8">
    <properties><property name="weak" type="int" propertytype="Element" value="5"/>
        <property name="party" type="list"><item type="class" propertytype="Stats"/></property></properties>
    <tileset firstgid="1" class="Place" tilewidth="8" tileheight="8"><image source="../art.png"/>
        <tile id="0" type="Enemy"><properties><property name="from" value="tile"/></properties></tile></tileset>
    <objectgroup name="Things" class="Place">
        <object name="plain" type="Enemy"/><object name="wrong kind" type="Place"/><object name="tile" gid="1"/>
        <object name="reclassed" type="Crate" gid="1"/><object name="template" template="bat.tx" gid="1"/>
        <object name="set" template="bat.tx"><properties><property name="from" value="object"/>
            <property name="stats" type="class" propertytype="Stats"><properties>
                <property name="speed" type="float" value="2"/><property name="glow" type="color" value="#ff010203"/>
                <property name="icon" type="file" value="bat.png"/><property name="friend" type="object" value="4"/>
                <property name="immune" propertytype="Element" value="ice,air"/>
            </properties></property></properties></object>
    </objectgroup></map>"##;

const JSON: &str = r##"{"class": "Place", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
    "properties": [{"name": "weak", "type": "int", "propertytype": "Element", "value": 5},
        {"name": "party", "type": "list", "value": [{"type": "class", "propertytype": "Stats", "value": {}}]}],
    "tilesets": [{"firstgid": 1, "class": "Place", "tilewidth": 8, "tileheight": 8, "image": "../art.png",
        "tiles": [{"id": 0, "class": "Enemy", "properties": [{"name": "from", "type": "string", "value": "tile"}]}]}],
    "layers": [{"type": "objectgroup", "name": "Things", "class": "Place", "objects": [
        {"name": "plain", "type": "Enemy"}, {"name": "wrong kind", "type": "Place"}, {"name": "tile", "gid": 1},
        {"name": "reclassed", "type": "Crate", "gid": 1}, {"name": "template", "template": "bat.tx", "gid": 1},
        {"name": "set", "template": "bat.tx", "properties": [{"name": "from", "type": "string", "value": "object"},
            {"name": "stats", "type": "class", "propertytype": "Stats", "value":
                {"speed": 2, "glow": "#ff010203", "icon": "bat.png", "friend": 4, "immune": "ice,air"}}]}]}]}"##;

const TEMPLATE: &str = r#"<template><object type="Enemy"><properties><property name="from" value="template"/>
    </properties></object></template>"#;

fn open(folder: &Folder, project: &str, map: &str) -> Result<Map> {
    folder.save("maps/bat.tx", TEMPLATE);
    Loader::new()
        .with_tiled_project(folder.save("game.tiled-project", project))
        .open(folder.save("maps/map", map))
}

#[test]
fn a_property_is_its_own_or_its_templates_or_its_tiles_or_its_classs() {
    let folder = Folder::new();
    for text in [XML, JSON] {
        let map = open(&folder, PROJECT, text).unwrap();
        let of = |name| map.object(name).unwrap().properties();
        assert_eq!(
            ["set", "template", "tile", "plain"].map(|name| of(name).string("from").unwrap()),
            ["object", "template", "tile", "class"]
        );
        assert_eq!(of("tile").file("cry"), Some(&*folder.path("sounds/cry.ogg")));
        assert_eq!([of("wrong kind"), of("reclassed")].map(|it| it.iter().count()), [0, 1]);

        let (layer, tileset) = (map.layer("Things").unwrap(), &map.tilesets()[0]);
        let places = [map.properties(), layer.properties(), tileset.properties()];
        assert_eq!(places.map(|it| it.bool("dark")), [Some(true); 3]);
        let tile = map.tile_data(&tileset.tileset().tile(0).unwrap()).unwrap();
        assert_eq!(tile.properties().int("facing"), Some(2));
    }
}

#[test]
fn classes_in_classes_merge_level_by_level_with_their_types() {
    let folder = Folder::new();
    for text in [XML, JSON] {
        let map = open(&folder, PROJECT, text).unwrap();
        let [plain, set] = ["plain", "set"]
            .map(|name| map.object(name).unwrap().properties().class("stats").unwrap());
        assert_eq!((plain.int("health"), plain.get("speed")), (Some(20), Some(&Value::Float(1.0))));
        assert_eq!((set.int("health"), set.get("speed")), (Some(20), Some(&Value::Float(2.0))));
        assert_eq!(
            (set.color("glow"), set.file("icon"), set.object("friend")),
            (Some(Color::rgb(1, 2, 3)), Some(&*folder.path("maps/bat.png")), Some(4))
        );
        let Some(Value::List(party)) = map.properties().get("party") else { panic!() };
        assert_eq!(party, &[Value::Class(map.project().unwrap().class("Stats").unwrap().clone())]);
    }
}

#[test]
fn enums_have_names_however_they_are_stored() {
    let folder = Folder::new();
    for text in [XML, JSON] {
        let map = open(&folder, PROJECT, text).unwrap();
        let set = map.object("set").unwrap().properties();
        let stats = set.class("stats").unwrap();
        assert_eq!(set.variants("facing").unwrap(), ["south"]);
        assert_eq!(stats.variants("immune").unwrap(), ["ice", "air"]);
        assert_eq!(map.properties().variants("weak").unwrap(), ["fire", "air"]);
        assert_eq!(
            (set.custom_type("stats"), stats.custom_type("immune")),
            (Some("Stats"), Some("Element"))
        );
        assert_eq!((set.custom_type("from"), set.variants("from")), (None, None));

        let project = map.project().unwrap();
        assert_eq!(project.variants("Side").unwrap(), ["north", "east", "south"]);
        assert_eq!(project.properties().string("title"), Some("Caves"));
    }
}

/// Class `n` has ten members of class `next(n)`.
fn chain(length: usize, next: impl Fn(usize) -> usize) -> String {
    let class = |at: usize| {
        let member = |name| {
            format!(
                r#"{{"name": "{name}", "type": "class", "propertyType": "C{}", "value": {{}}}}"#,
                next(at)
            )
        };
        let members: Vec<_> = (0..10).map(member).collect();
        format!(
            r#"{{"name": "C{at}", "type": "class", "useAs": ["property", "map"], "members": [{}]}}"#,
            members.join(",")
        )
    };
    format!("{{\"propertyTypes\": [\n{}]}}", (0..length).map(class).collect::<Vec<_>>().join(",\n"))
}

#[test]
fn a_class_that_contains_itself_is_an_error_and_one_that_only_branches_is_cheap() {
    let (folder, map) =
        (Folder::new(), r#"<map class="C0" width="1" height="1" tilewidth="8" tileheight="8"/>"#);
    for (project, message) in [
        (chain(1, |at| at), "project:2: the class \"C0\" contains itself"),
        (chain(4, |at| at % 3 + 1), "project:3: the class \"C1\" contains itself"),
        (chain(5000, |at| at + 1), "deeper than the limit of 32"),
        ("{\"propertyTypes\": [".into(), "project:1: invalid JSON"),
        (map.into(), "not a Tiled project: it is a Tiled map"),
    ] {
        let error = open(&folder, &project, map).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let map = open(&folder, &chain(32, |at| at + 1), map).unwrap();
    assert_eq!(std::iter::successors(Some(map.properties()), |it| it.class("9")).count(), 33);
}

const BAT: &str = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup><object name="bat" type="Bat">
    <properties><property name="stats" type="class" propertytype="Stats"/></properties></object></objectgroup></map>"#;

fn bats_project(folders: &str, health: u32) -> String {
    format!(
        r#"{{"folders": [{folders}], "propertyTypes": [{{"name": "Bat", "type": "class", "useAs": ["object"],
        "members": [{{"name": "health", "type": "int", "value": {health}}}]}}]}}"#
    )
}

fn health(map: &Map) -> Option<i64> {
    map.object("bat").unwrap().properties().int("health")
}

#[test]
fn a_map_takes_the_nearest_project_whose_folders_hold_it() {
    let (folder, mut loader) = (Folder::new(), Loader::new());
    let map = folder.save("game/maps/caves/a.tmx", BAT);
    for (name, folders, expected) in [
        ("game/maps/art.tiled-project", r#""art", "cave""#, None),
        ("all.tiled-project", r#"".""#, Some(1)),
        ("game/wide.tiled-project", r#""sets", ".""#, Some(2)),
        ("game/zoomed.tiled-project", r#""../game/maps/""#, Some(3)),
    ] {
        folder.save(name, bats_project(folders, expected.unwrap_or(9) as u32));
        let map = loader.open(&map).unwrap();
        assert_eq!((health(&map), map.warnings()), (expected, &[][..]), "{name}");
    }
    let mut named = Loader::new().with_tiled_project(folder.path("game/maps/art.tiled-project"));
    assert_eq!(health(&named.open(&map).unwrap()), Some(9));

    folder.save("game/twin.tiled-project", bats_project(r#""maps""#, 4));
    assert!(loader.open(&map).unwrap().warnings()[0].to_string().contains("zoomed.tiled-project"));
    let broken = folder.save("game/twin.tiled-project", "{");
    let map = loader.open(&map).unwrap();
    assert_eq!((health(&map), map.warnings()[0].file()), (Some(3), Some(&*broken)));
}

#[test]
fn a_project_is_found_above_the_working_folder() {
    let folder = Folder::new();
    folder.save("maps/caves/a.tmx", BAT);
    folder.save("game.tiled-project", "{");
    let arguments = ["render", "a.tmx", "a.png"];
    let outcome = run(|command| command.current_dir(folder.path("maps/caves")).args(arguments));
    assert!(outcome.stderr.starts_with("warning: ../../game.tiled-project"), "{}", outcome.stderr);
    assert_eq!(outcome.status, 0);
}

#[test]
fn a_project_that_was_found_is_watched_and_the_folders_around_it_are_not() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    let project = folder.save("game.tiled-project", bats_project(r#"".""#, 1));
    let mut map = loader.open(folder.save("maps/a.tmx", BAT)).unwrap();
    folder.save("maps/notes.txt", "");
    assert_eq!(loader.reload(&mut map), Ok(false));

    std::fs::remove_file(&project).unwrap();
    assert_eq!(loader.reload(&mut map).unwrap_err().file(), Some(&*project));
    assert_eq!(health(&map), Some(1));
    folder.save("game.tiled-project", bats_project(r#"".""#, 2));
    assert_eq!((loader.reload(&mut map), health(&map)), (Ok(true), Some(2)));
}

#[test]
fn a_large_folder_is_listed_once_for_all_its_maps() {
    let mut lists = 0;
    let mut loader = Loader::new().with_reader(|_| Ok(BAT.into())).with_lister(|folder| {
        lists += u32::from(folder.ends_with("rooms"));
        Ok((0..1000).map(|number| format!("{number}.tmx")).collect())
    });
    for number in 0..100 {
        loader.open(format!("rooms/{number}.tmx")).unwrap();
    }
    drop(loader);
    assert_eq!(lists, 1);
}

#[test]
fn a_project_from_tiled_1_8_has_classes_for_properties_and_a_file_of_object_types() {
    let xml = r#"<?xml version="1.0"?><objecttypes><objecttype name="Bat">
        <property name="health" type="int" default="7"/><property name="cry" type="file" default="cry.ogg"/>
        </objecttype></objecttypes>"#;
    let json = r#"[{"name": "Bat", "properties": [{"name": "health", "type": "int", "value": 7},
        {"name": "cry", "type": "file", "value": "cry.ogg"}]}]"#;
    let folder = Folder::new();
    let path = folder.save("a.tmx", BAT);
    folder.save(
        "old.tiled-project",
        r#"{"folders": ["."], "objectTypesFile": "data/types", "propertyTypes": [
        {"name": "Stats", "type": "class", "members": [{"name": "speed", "type": "int", "value": 2}]}]}"#,
    );
    assert_eq!(tiled::open(&path).unwrap().warnings()[0].file(), Some(&*folder.path("data/types")));
    for types in [xml, json] {
        folder.save("data/types", types);
        let map = tiled::open(&path).unwrap();
        let bat = map.object("bat").unwrap().properties();
        assert_eq!((health(&map), bat.file("cry")), (Some(7), Some(&*folder.path("data/cry.ogg"))));
        assert_eq!(bat.class("stats").unwrap().int("speed"), Some(2));
    }
}

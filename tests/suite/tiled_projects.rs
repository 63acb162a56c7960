//! The classes and enums of a project.

use multiplane::loading::{Loader, Value};
use multiplane::tiled::Map;
use multiplane::*;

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

//! What a game gets from an LDtk project.

use multiplane::formats::ldtk::{self, Direction, Level};
use multiplane::glm::{IVec2, vec2};
use multiplane::loading::{Cache, Loader, Value};
use multiplane::*;

use crate::support::art::painted;
use crate::support::folder::Folder;
use crate::support::pictures::*;
use crate::support::{allocations, aseprite, fixture};

/// Tileset 1 is `art.png`, 2 is missing, and 3 is LDtk's own icons.
pub fn project(levels: &str) -> String {
    format!(
        r#"{{"worldLayout": "Free", "levels": [{levels}], "somethingNew": [1], "defs": {{
        "layers": [{{"uid": 1, "intGridValues": [{{"value": 7, "identifier": "lava"}}, {{"value": 1, "identifier": null}}]}}],
        "entities": [{{"uid": 1, "tags": ["solid"], "tileRenderMode": "SomethingNew", "width": 8, "height": 8}}],
        "tilesets": [{{"uid": 2, "relPath": "gone.png", "tileGridSize": 8}}, {{"uid": 3, "relPath": null, "tileGridSize": 16}},
            {{"uid": 1, "identifier": "Art", "relPath": "art.png", "pxWid": 32, "pxHei": 16, "tileGridSize": 8,
            "enumTags": [{{"enumValueId": "Hot", "tileIds": [5]}}], "customData": [{{"tileId": 5, "data": "glows"}}]}}]}}}}"#
    )
}

/// It is 44x36 pixels.
pub fn level(name: &str, more: &str, layers: &str) -> String {
    format!(
        r#"{{"identifier": "{name}", "iid": "{name}-iid", "pxWid": 44, "pxHei": 36, {more} "layerInstances": [{layers}]}}"#
    )
}

pub fn layer(name: &str, content: &str) -> String {
    format!(
        r#"{{"__identifier": "{name}", "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": 1, "layerDefUid": 1, {content}}}"#
    )
}

fn entities(list: &str) -> String {
    format!(
        r#"{{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [{list}]}}"#
    )
}

fn open(folder: &Folder, layers: &str) -> Result<Level> {
    ldtk::open(folder.save("a.ldtk", project(&level("A", "", layers))), "A")
}

#[test]
fn int_grids_have_values_in_the_new_form_and_the_old() {
    for content in [
        r#""intGridCsv": [0, 1, 0, 0, 0, 7]"#,
        r#""intGrid": [{"coordId": 1, "v": 0}, {"coordId": 5, "v": 6}]"#,
    ] {
        let level = open(&Folder::new(), &layer("Walls", content)).unwrap();
        let walls = level.layer("Walls").unwrap();
        assert_eq!([[1, 0], [2, 1], [4, 0], [-1, 2]].map(|cell| walls.value(cell)), [1, 7, 0, 0]);
        assert_eq!([walls.value_at([23.9, 8.0]), walls.value_at([8.0, -0.1])], [7, 0]);
        assert_eq!([7, 1].map(|value| walls.value_name(value)), [Some("lava"), None]);
        assert_eq!(["lava", ""].map(|name| walls.value_named(name)), [Some(7), None]);
    }
}

#[test]
fn tiles_keep_their_tags_when_they_are_stacked_moved_or_cut() {
    let tiles = [[0, 0], [0, 0], [19, 1], [40, 32]]
        .map(|[x, y]| format!(r#"{{"px": [{x}, {y}], "src": [8, 8], "f": 1}}"#));
    let level =
        open(&Folder::new(), &layer("Tiles", &format!(r#""gridTiles": [{}]"#, tiles.join(","))))
            .unwrap();
    let grid = &level.scene[level.find::<GridLayer>("Tiles").unwrap()];
    let tiles: Vec<_> = grid.iter().map(|(_, tile)| tile).collect();
    assert_eq!((tiles.len(), level.scene.ids().count(), level.tilesets()[0].name()), (4, 1, "Art"));
    for data in tiles.into_iter().map(|tile| level.tile_data(tile).unwrap()) {
        assert_eq!((data.tags(), data.text()), (&["Hot".to_owned()][..], "glows"));
    }
}

#[test]
fn entities_have_boxes_tiles_and_fields_of_every_type() {
    let fields = [
        ("Int", "3.0"),
        ("Float", "1"),
        ("Bool", "true"),
        ("Multilines", r#""a\nb""#),
        ("Color", r##""#010203""##),
        ("FilePath", r#""sfx/a.ogg""#),
        ("LocalEnum.Mood", r#""Calm""#),
        ("Array<ExternEnum.Item>", r#"["Key", null, "Map"]"#),
        ("Point", r#"{"cx": 4, "cy": 1}"#),
        ("Tile", r#"{"tilesetUid": 1, "x": 8, "y": 8, "w": 8, "h": 8}"#),
        ("EntityRef", r#"{"entityIid": "old", "levelIid": "A-iid"}"#),
        ("String", "null"),
    ];
    let fields = fields.map(|(kind, value)| {
        format!(r#"{{"__identifier": "{kind}", "__type": "{kind}", "__value": {value}}}"#)
    });
    let list = format!(
        r#"{{"__identifier": "Chest", "iid": "new", "defUid": 1, "px": [20, 30], "__pivot": [0.5, 1], "width": 16, "height": 24,
        "__tile": {{"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 8}}, "fieldInstances": [{}]}},
        {{"__identifier": "Key", "iid": "old", "defUid": 1, "__tile": {{"tilesetUid": 1, "srcRect": [8, 8, 8, 8]}}}}"#,
        fields.join(",")
    );
    let folder = Folder::new();
    let level = open(&folder, &entities(&list)).unwrap();
    let (chest, things) =
        (level.entity("Chest").unwrap(), level.find::<CharactersLayer>("Things").unwrap());
    assert_eq!(
        (chest.position(), chest.bounds(), chest.tags().len()),
        (vec2(20.0, 30.0), Rect::new([12.0, 6.0], [28.0, 30.0]), 1)
    );
    assert_eq!(level.scene[things][chest.character().unwrap()].bounds(0.0), chest.bounds());

    let all = chest.properties();
    assert_eq!(
        (all.int("Int"), all.get("Float"), all.bool("Bool"), all.string("Multilines")),
        (Some(3), Some(&Value::Float(1.0)), Some(true), Some("a\nb"))
    );
    assert_eq!(
        (all.color("Color"), all.file("FilePath")),
        (Some(Color::rgb(1, 2, 3)), Some(&*folder.path("sfx/a.ogg")))
    );
    assert_eq!(
        (all.string("LocalEnum.Mood"), all.custom_type("LocalEnum.Mood")),
        (Some("Calm"), Some("Mood"))
    );
    assert_eq!(all.variants("Array<ExternEnum.Item>").unwrap(), ["Key", "Map"]);
    assert_eq!(
        (&all.list("Array<ExternEnum.Item>").unwrap()[1], all.string("String")),
        (&Value::Null, None)
    );
    let key = level.entity_by_iid(&all.entity("EntityRef").unwrap().entity).unwrap();
    assert_eq!(
        (all.cell("Point"), all.tile("Tile"), key.bounds().size()),
        (Some(IVec2::new(4, 1)), key.tile(), vec2(8.0, 8.0))
    );
    assert_eq!(
        (
            level.tile_data(key.tile().unwrap()).unwrap().text(),
            level.layer_of("old").unwrap().name()
        ),
        ("glows", "Things")
    );
}

#[test]
fn a_missing_tileset_matters_only_to_a_level_that_shows_it() {
    let (folder, tile) = (Folder::new(), r#""gridTiles": [{"px": [0, 0], "src": [0, 0]}]"#);
    let with = |tileset: u32, content: &str| {
        layer("L", content)
            .replace("DefUid\": 1, \"layer", &format!("DefUid\": {tileset}, \"layer"))
    };
    let entity = |tileset: u32| {
        entities(&format!(
            r#"{{"defUid": 1, "__tile": {{"tilesetUid": {tileset}, "w": 8, "h": 8}}}}"#
        ))
    };
    assert_eq!(open(&folder, &with(2, tile)).unwrap_err().file(), Some(&*folder.path("gone.png")));
    for (layers, warnings) in [
        (with(2, r#""gridTiles": []"#), 0),
        (with(2, &format!(r#""visible": false, {tile}"#)), 1),
        (with(3, tile), 1),
        (entity(2), 1),
        (entity(3), 0),
    ] {
        assert_eq!(open(&folder, &layers).unwrap().warnings().len(), warnings, "{layers}");
    }
}

#[test]
fn levels_have_places_and_neighbours_in_each_layout() {
    let (folder, mut loader) = (Folder::new(), Loader::new());
    let neighbours = r#""worldX": 44, "worldY": -9, "worldDepth": -1, "__neighbours": [{"levelIid": "B-iid", "dir": "ne"}, {"levelUid": 4, "dir": ">"}, {"dir": "?"}],"#;
    let world = |layout: &str, levels: [String; 2]| {
        format!(
            r#"{{"identifier": "{layout}", "worldLayout": "{layout}", "levels": [{}]}}"#,
            levels.join(",")
        )
    };
    let worlds = [
        world("GridVania", [level("B", "", ""), level("A", neighbours, "")]),
        world("LinearHorizontal", [level("C", r#""worldX": -1,"#, ""), level("D", "", "")]),
        world("LinearVertical", [level("E", "", ""), level("F", "", "")]),
    ];
    let path = folder.save(
        "a.ldtk",
        project("").replacen('{', &format!(r#"{{"worlds": [{}],"#, worlds.join(",")), 1),
    );
    let corners = |world| {
        Loader::new()
            .open_ldtk_world(&path, world)
            .unwrap()
            .places()
            .iter()
            .map(|it| it.position())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        ["", "LinearHorizontal", "LinearVertical"].map(corners),
        [
            [vec2(44.0, -9.0), vec2(0.0, 0.0)],
            [vec2(0.0, 0.0), vec2(92.0, 0.0)],
            [vec2(0.0, 0.0), vec2(0.0, 84.0)]
        ]
    );

    let levels = loader.list_ldtk_levels(&path).unwrap();
    assert_eq!(
        (levels.len(), levels[3].name(), levels[3].world(), levels[1].depth()),
        (6, "D", "LinearHorizontal", -1)
    );
    let level = loader.open_ldtk(&path, "A-iid").unwrap();
    let around: Vec<_> =
        level.info().neighbours().iter().map(|it| (&*it.level, it.direction)).collect();
    assert_eq!(around, [("B-iid", Direction::NorthEast), ("4", Direction::Above)]);
    assert!(
        loader
            .open_ldtk(&path, "G")
            .unwrap_err()
            .to_string()
            .ends_with("no level \"G\" among: B, A, C, D, E, F")
    );
}

#[test]
fn external_levels_share_one_parse_of_their_project_and_its_tiles() {
    let mut asked = Vec::new();
    let mut loader = Loader::new().with_cache(&Cache::new()).with_reader(|path| {
        asked.push(path.file_name().unwrap().to_owned());
        std::fs::read(path)
    });
    let [cellar, depths] = ["Cellar", "Depths"]
        .map(|name| loader.open_ldtk(fixture("ldtk/worlds.ldtk"), name).unwrap());
    assert_eq!(cellar.tilesets()[0].tileset(), depths.tilesets()[0].tileset());
    drop(loader);
    asked.retain(|name| name != "picture.png");
    assert_eq!(asked, ["worlds.ldtk", "Cellar.ldtkl", "tiles.png", "Depths.ldtkl"]);
}

#[test]
fn a_save_moves_rooms_and_entities_and_repaints_cut_tiles() {
    let (folder, mut loader, mut scene) =
        (Folder::new(), Loader::new().with_watching(true), Scene::new());
    let text = |x: u32, first: &str| {
        let list = format!(
            r#"{first}{{"iid": "e", "defUid": 1, "px": [{x}, 0], "__tile": {{"tilesetUid": 1, "x": 3, "w": 2, "h": 2}}}}"#
        );
        project(&level("A", &format!(r#""worldX": {x},"#), &entities(&list)))
    };
    let mut world = loader.open_ldtk_world(folder.save("a.ldtk", text(0, "")), "").unwrap();
    let place = world.places()[0].clone();
    let room =
        world.insert(&mut scene, &place, loader.open_ldtk(place.path(), place.level()).unwrap());
    let (things, entity) =
        (room.find::<CharactersLayer>("Things").unwrap(), room.entity_by_iid("e").unwrap().clone());

    folder.save(
        "a.ldtk",
        text(16, r#"{"iid": "d", "defUid": 1, "__tile": {"tilesetUid": 1, "w": 8, "h": 8}},"#),
    );
    folder.save_image("art.png", &painted([32, 16], |_, _| Color::WHITE));
    assert_eq!(loader.reload_world(&mut world, &mut scene).reloaded, [place]);
    assert_eq!(world.rooms()[0].entity_by_iid("e").unwrap().character(), entity.character());
    assert_eq!(
        (
            scene[things].len(),
            scene[things].offset().x,
            scene[things][entity.character().unwrap()].position().x
        ),
        (2, 16.0, 16.0)
    );
    assert_eq!(at(&entity.tile().unwrap().image(), 0, 0), Color::WHITE);
}

#[test]
fn an_animations_frames_lie_side_by_side_in_a_tileset() {
    let folder = Folder::new();
    let frame = |red| vec![aseprite::cel(0, [0, 0], 0, [1, 1], &[red, 0, 0, 255])];
    let frames = [[vec![aseprite::plain_layer("a")], frame(1)].concat(), frame(2), frame(3)];
    folder.save("art.png", aseprite::file([16, 8], 32, 1, &frames));
    let level = open(&folder, &layer("L", r#""gridTiles": []"#)).unwrap();
    assert_eq!(
        [0, 2, 4, 6].map(|index| at(
            &level.tilesets()[0].tileset().tile(index).unwrap().image(),
            0,
            0
        )
        .r),
        [1, 2, 3, 0]
    );
}

#[test]
fn a_bad_project_names_its_file_and_the_cause_before_memory_is_spent() {
    let one = |layers: &str| project(&level("A", "", layers));
    let stacked = format!(r#""gridTiles": [{}]"#, [r#"{"px": [0, 0]}"#; 257].join(","));
    for (text, cause) in [
        (String::new(), "it is empty"),
        (level("A", "", ""), "it is one level"),
        (one("").replace("[{\"uid\": 2", "[[{\"uid\": 2"), "invalid JSON"),
        (one("").replace("44", "1e300"), "limit is 2^30"),
        (
            one("").replace("\"layerInstances\": []", "\"layerInstances\": null"),
            "no layerInstances",
        ),
        (one(&layer("L", r#""intGridCsv": [1]"#)), "expected 6 IntGrid values"),
        (one(&layer("L", r#""intGrid": [{}]"#).replace(": 3", ": 2000000000")), "limit of 64 M"),
        (one(&layer("L", r#""a": 0"#).replace(": 8", ": 0")), "grid size"),
        (one(&layer("L", &stacked)), "256 deep"),
        (format!("{{\"a\": \"{}\"}}", "{".repeat(1 << 22)), "4 M objects"),
    ] {
        let folder = Folder::new();
        let path = folder.save("a.ldtk", text);
        let usage = allocations::during(|| {
            let error = ldtk::open(&path, "A").unwrap_err();
            assert!(
                error.file() == Some(&path) && error.to_string().contains(cause),
                "{cause}: {error}"
            );
        });
        assert!(usage.peak < 16 << 20, "{cause}: {usage:?}");
    }
}

#[test]
fn a_watched_level_stays_the_same_one_when_levels_are_renamed_and_reordered() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_watching(true));
    let [a, b] = ["A", "B"].map(|name| level(name, "", ""));
    let mut first =
        loader.open_ldtk(folder.save("a.ldtk", project(&format!("{a},{b}"))), "").unwrap();
    folder.save("a.ldtk", project(&format!("{b},{}", a.replace("\"A\"", "\"C\""))));
    assert!(loader.reload(&mut first).unwrap() && first.info().name() == "C");
}

#[test]
fn a_null_position_is_an_error_and_not_the_origin() {
    let entity = entities(r#"{"__identifier": "Key", "defUid": 1, "px": null}"#);
    let error = open(&Folder::new(), &entity).err().unwrap();
    assert!(error.to_string().contains("null"), "{error}");
}

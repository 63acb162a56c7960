//! What a game gets from a map, in either format.

use std::io;
use std::path::Path;

use fastrand::Rng;
use multiplane::glm::vec2;
use multiplane::loading::{Loader, Value};
use multiplane::tiled::{Map, Shape};
use multiplane::*;

use crate::support::fixture;

/// Loads the first of some files from memory. `art.png` is a sheet of 32x16 pixels.
pub fn load(files: &[(&str, &str)]) -> Result<Map> {
    let read = |path: &Path| match files.iter().find(|(name, _)| path == Path::new(name)) {
        Some((_, text)) => Ok(text.as_bytes().to_vec()),
        None if path.ends_with("art.png") => std::fs::read(fixture("inputs/reference/tiles.png")),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    Loader::new().with_reader(read).open(files[0].0)
}

/// The same village, in XML and in JSON.
fn villages() -> [Map; 2] {
    ["tmx", "tmj"].map(|format| tiled::open(fixture(&format!("village/village.{format}"))).unwrap())
}

#[test]
fn properties_of_every_type_are_read() {
    for map in villages() {
        let all = map.properties();
        assert_eq!(
            (all.bool("safe"), all.int("level"), all.float("gravity"), all.float("level")),
            (Some(true), Some(-3), Some(9.5), Some(-3.0))
        );
        assert_eq!(
            (all.string("intro"), all.string("level"), all.int("absent")),
            (Some("Two <lines>\nof text"), None, None)
        );
        assert_eq!(
            (all.color("fog"), all.get("unset")),
            (Some(Color::rgba(1, 2, 3, 128)), Some(&Value::Color(None)))
        );
        assert_eq!(
            (all.file("next"), all.get("boss")),
            (Some(&*fixture("cave.tmx")), Some(&Value::Object(Some(2))))
        );
        let Some(Value::Class(stats)) = all.get("stats") else { panic!("{all:?}") };
        assert_eq!((stats.int("health"), stats.iter().count()), (Some(7), 2));
        assert_eq!(
            all.get("loot"),
            Some(&Value::List(vec![Value::Int(1), Value::List(vec![Value::String("gem".into())])]))
        );

        assert_eq!((map.class(), map.bounds()), ("Town", Rect::new([0.0, 0.0], [24.0, 16.0])));
        assert_eq!(map.scene.background(), Some(Color::rgb(16, 32, 48)));
        assert_eq!(map.layer("House").unwrap().properties().int("floors"), Some(2));
        assert_eq!(
            (map.tilesets()[0].name(), map.tilesets()[0].properties().string("theme")),
            ("art", Some("grass"))
        );
    }
}

#[test]
fn tiles_have_classes_properties_and_collision_shapes_however_they_are_flipped() {
    for map in villages() {
        let ground = &map.scene[map.find::<GridLayer>("Ground").unwrap()];
        assert!(map.tile_data(ground.get([0, 0]).unwrap()).is_none());
        let wall = ground.get([1, 0]).unwrap();
        let data = map.tile_data(wall).unwrap();
        assert_eq!(
            (wall.flip(), data.class(), data.properties().bool("solid")),
            (Flip::HORIZONTAL, "Wall", Some(true))
        );
        assert_eq!(data.shapes()[0].bounds(), Rect::new([1.0, 2.0], [7.0, 8.0]));
    }
}

#[test]
fn layers_are_found_by_path_and_groups_fade_and_hide_whole() {
    for mut map in villages() {
        let [outer, inner] =
            ["Roof", "House/Roof"].map(|path| map.find::<GridLayer>(path).unwrap());
        assert_ne!(outer, inner);
        assert!(map.find::<ImageLayer>("Roof").is_none() && map.layer("ouse/Roof").is_none());
        assert_eq!((map.scene[inner].opacity(), map.scene[inner].offset()), (0.25, vec2(3.0, 0.0)));
        assert!(map.set_opacity("House", 0.2) && !map.set_opacity("Barn", 0.2));
        assert_eq!([inner, outer].map(|id| map.scene[id].opacity()), [0.1, 1.0]);

        map.set_visible("House", false);
        map.set_visible("House/Roof", true);
        assert_eq!([inner, outer].map(|id| map.scene[id].is_visible()), [false, true]);
        map.set_visible("House", true);
        assert!(map.scene[inner].is_visible());
        assert_eq!(
            map.scene.ids().map(|id| map.scene[id].order()).collect::<Vec<_>>(),
            [-4, -3, -2, -1, -1]
        );
    }
}

const GROUPED: &str = r#"<map width="1" height="1" tilewidth="4" tileheight="4">
    <group name="House" opacity="0.5"><objectgroup name="Roof" opacity="0.5"/></group></map>"#;

#[test]
fn fading_keeps_the_visibility_that_the_game_set_in_the_scene() {
    for path in ["Roof", "House"] {
        for visible in [false, true] {
            let mut map = load(&[("map", GROUPED)]).unwrap();
            let roof = map.find::<CharactersLayer>("Roof").unwrap();
            map.set_visible(path, !visible);
            map.scene[roof].set_visible(visible);
            map.set_opacity(path, 0.25);
            assert_eq!(
                (map.scene[roof].is_visible(), map.scene[roof].opacity()),
                (visible, 0.125),
                "{path}"
            );
        }
    }
}

#[test]
fn hiding_and_showing_keep_the_opacity_that_the_game_set_in_the_scene() {
    for path in ["Roof", "House"] {
        let mut map = load(&[("map", GROUPED)]).unwrap();
        let roof = map.find::<CharactersLayer>("Roof").unwrap();
        map.scene[roof].set_opacity(0.75);
        for visible in [false, true] {
            map.set_visible(path, visible);
            assert_eq!(
                (map.scene[roof].is_visible(), map.scene[roof].opacity()),
                (visible, 0.75),
                "{path}"
            );
        }
    }
}

#[test]
fn objects_have_shapes_that_know_what_is_inside_them() {
    for map in villages() {
        let object = |name| map.object(name).unwrap();
        assert_eq!(
            (object("spawn").shape(), object("spawn").position(), object("spawn").class()),
            (&Shape::Point, vec2(4.5, 6.0), "Start")
        );
        for (name, inside, outside) in [
            ("gate", [8.0, 29.0], [12.0, 12.0]),
            ("pond", [19.0, 5.0], [19.0, 9.0]),
            ("pill", [14.0, 0.5], [19.5, 0.5]),
            ("field", [102.0, 102.0], [108.0, 108.0]),
        ] {
            assert!(object(name).contains(inside) && !object(name).contains(outside), "{name}");
        }
        assert_eq!(
            (object("fence").bounds().max, object("fence").contains([1.0, 1.0])),
            (vec2(10.0, 10.0), false)
        );
        assert_eq!(object("sign").shape(), &Shape::Text("Keep out".into()));
        assert_eq!(map.warnings(), []);
    }
}

#[test]
fn a_tile_object_inherits_from_its_template_and_tile_and_is_a_character() {
    for map in villages() {
        let chest = map.object("chest").unwrap();
        let inherited = (
            chest.properties().int("gold"),
            chest.properties().bool("locked"),
            chest.properties().bool("solid"),
        );
        assert_eq!((inherited, chest.class()), ((Some(50), Some(true), Some(true)), "Wall"));
        assert_eq!(chest.bounds(), Rect::new([8.0, 8.0], [24.0, 16.0]));
        let character =
            &map.scene[map.find::<CharactersLayer>("Things").unwrap()][chest.character().unwrap()];
        assert_eq!(
            (character.tag(), character.position(), character.scale()),
            (8, vec2(8.0, 16.0), vec2(2.0, 1.0))
        );
        assert_eq!(map.tilesets().len(), 1);
    }
}

#[test]
fn isometric_objects_are_projected_onto_their_cells() {
    let text = r#"<map orientation="isometric" width="4" height="3" tilewidth="32" tileheight="16"><layer name="Ground"/>
        <objectgroup><object name="plot" x="32" y="16" width="16" height="16"/></objectgroup></map>"#;
    let map = load(&[("map", text)]).unwrap();
    let (ground, plot) =
        (&map.scene[map.find::<GridLayer>("Ground").unwrap()], map.object("plot").unwrap());
    assert_eq!(
        (plot.position(), ground.cell_to_point([2.0, 1.0])),
        (vec2(64.0, 24.0), vec2(64.0, 24.0))
    );
    assert!(
        plot.contains(ground.cell_to_point([2.9, 1.1]))
            && !plot.contains(ground.cell_to_point([3.1, 1.1]))
    );
}

#[test]
fn the_parallax_origin_can_have_either_sign() {
    let [manual, editor] = [false, true].map(|flipped| {
        let map = Loader::new()
            .with_flipped_parallax_origin(flipped)
            .open(fixture("maps/parallax-origin.tmx"));
        map.unwrap().scene.parallax_origin()
    });
    assert!(manual != vec2(0.0, 0.0) && editor == -manual);
}

#[test]
fn the_parallax_origin_has_the_sign_of_the_editor_that_saved_the_map() {
    let older = ["", "1.8.2", "1.9", "1.10.2", "1.10.90", "2021.11.30", "unknown"];
    let newer = ["1.10.91", "1.11", "1.11.0-rc", "1.12.2", "2.0.0"];
    for (versions, expected) in [(&older[..], 16.0), (&newer[..], -16.0)] {
        for version in versions {
            let xml = format!(
                r#"<map tiledversion="{version}" parallaxoriginx="16" width="1" height="1" tilewidth="8" tileheight="8"/>"#
            );
            let json = format!(
                r#"{{"tiledversion": "{version}", "parallaxoriginx": 16, "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []}}"#
            );
            for text in [xml, json] {
                let origin = |loader: Loader<'static>| {
                    let text = text.clone();
                    let map =
                        loader.with_reader(move |_| Ok(text.clone().into())).open("map").unwrap();
                    map.scene.parallax_origin().x
                };
                assert_eq!(origin(Loader::new()), expected, "{version}");
                assert_eq!(origin(Loader::new().with_flipped_parallax_origin(false)), 16.0);
            }
        }
    }
}

/// Writes one random layer, and any that are in it, as XML and as JSON.
fn random_layer(random: &mut Rng, depth: u32) -> [String; 2] {
    let numbers = ["opacity", "offsetx", "offsety", "parallaxx"]
        .map(|name| (name, f64::from(random.u8(..=8)) / 8.0));
    let (name, visible, tint) = (random.u32(..), random.bool(), random.u32(..));
    let mut xml =
        format!(r##"name="{name}" visible="{}" tintcolor="#{tint:08x}""##, u8::from(visible));
    let mut json =
        format!(r##""name": "{name}", "visible": {visible}, "tintcolor": "#{tint:08x}""##);
    for (name, value) in numbers {
        xml += &format!(r#" {name}="{value}""#);
        json += &format!(r#", "{name}": {value}"#);
    }
    let gid = |random: &mut Rng| random.u32(1..=8) | random.u32(..16) << 28;
    let join = |parts: Vec<[String; 2]>| {
        [(0, ""), (1, ",")]
            .map(|(at, comma)| parts.iter().map(|part| &*part[at]).collect::<Vec<_>>().join(comma))
    };
    match random.u8(..if depth < 3 { 4 } else { 3 }) {
        0 => {
            let cells = (0..12)
                .map(|_| (gid(random) * u32::from(random.bool())).to_string())
                .collect::<Vec<_>>()
                .join(",");
            let (x, y) = (random.i32(-99..99), random.i32(-99..99));
            [
                format!(
                    r#"<layer {xml}><data encoding="csv"><chunk x="{x}" y="{y}" width="4" height="3">{cells}</chunk></data></layer>"#
                ),
                format!(
                    r#"{{{json}, "chunks": [{{"x": {x}, "y": {y}, "width": 4, "height": 3, "data": [{cells}]}}], "type": "tilelayer"}}"#
                ),
            ]
        }
        1 => {
            let object = |_| {
                let (gid, x, width, turn) =
                    (gid(random), random.f64() * 99.0, random.u8(..), random.i16(..));
                [
                    format!(
                        r#"<object gid="{gid}" x="{x}" y="7" width="{width}" rotation="{turn}"/>"#
                    ),
                    format!(
                        r#"{{"gid": {gid}, "x": {x}, "y": 7, "width": {width}, "rotation": {turn}}}"#
                    ),
                ]
            };
            let [in_xml, in_json] = join((0..3).map(object).collect());
            [
                format!("<objectgroup {xml}>{in_xml}</objectgroup>"),
                format!(r#"{{{json}, "objects": [{in_json}], "type": "objectgroup"}}"#),
            ]
        }
        2 => [
            format!(r#"<imagelayer {xml} repeatx="1"><image source="art.png"/></imagelayer>"#),
            format!(r#"{{{json}, "image": "art.png", "repeatx": true, "type": "imagelayer"}}"#),
        ],
        _ => {
            let [in_xml, in_json] =
                join((0..random.u8(..5)).map(|_| random_layer(random, depth + 1)).collect());
            [
                format!("<group {xml}>{in_xml}</group>"),
                format!(r#"{{{json}, "layers": [{in_json}], "type": "group"}}"#),
            ]
        }
    }
}

/// All that a map says about how it is drawn.
fn describe(map: &Map) -> Vec<String> {
    let mut lines = vec![format!("{:?} {:?}", map.export_bounds(), map.warnings())];
    lines.extend(map.layers().iter().map(|layer| {
        format!("{:?}", (layer.name(), layer.group(), layer.is_visible(), layer.opacity()))
    }));
    for id in map.scene.ids() {
        let layer = &map.scene[id];
        lines.push(format!(
            "{:?}",
            (
                layer.is_visible(),
                layer.opacity(),
                layer.tint(),
                layer.offset(),
                layer.parallax(),
                layer.repeat()
            )
        ));
        lines.extend(
            map.scene
                .typed::<GridLayer>(id)
                .map(|id| format!("{:?}", map.scene[id].iter().collect::<Vec<_>>())),
        );
        lines.extend(
            map.scene
                .typed::<CharactersLayer>(id)
                .map(|id| format!("{:?}", map.scene[id].iter().collect::<Vec<_>>())),
        );
    }
    lines
}

#[test]
fn one_map_written_as_tmx_and_as_json_loads_the_same() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let orientation = random
            .choice(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"])
            .unwrap();
        let [xml, json] = random_layer(&mut random, 0);
        let xml = format!(
            r#"<map orientation="{orientation}" infinite="1" height="5" tilewidth="8" tileheight="6" hexsidelength="2" skewx="3">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>{xml}</map>"#
        );
        let json = format!(
            r#"{{"orientation": "{orientation}", "infinite": true, "height": 5, "tilewidth": 8, "tileheight": 6, "hexsidelength": 2,
            "skewx": 3, "layers": [{json}], "tilesets": [{{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "art.png"}}]}}"#
        );
        let [xml, json] = [xml, json].map(|text| describe(&load(&[("map", &text)]).unwrap()));
        assert!(xml.len() > 1);
        assert_eq!(xml, json, "seed {seed}");
    }
}

//! Files as generators and old editors leave them, in the format that `inputs/more.tsv` lacks.

use multiplane::*;

use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::tiled_data::load;

fn json_map(tileset: &str, layers: &str) -> String {
    format!(
        r#"{{"width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{layers}], "tilesets":
        [{{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "image": "art.png" {tileset}}}]}}"#
    )
}

fn xml_map(tileset: &str, layers: &str) -> String {
    format!(
        r#"<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" tilewidth="8"
        tileheight="8"><image source="art.png"/>{tileset}</tileset>{layers}</map>"#
    )
}

fn cells(map: &tiled::Map) -> [Option<u32>; 3] {
    let grid = &map.scene[map.find::<GridLayer>("").unwrap()];
    [0, 1, 2].map(|x| grid.get([x, 0]).map(Tile::index))
}

#[test]
fn cells_that_a_generator_left_out_are_empty() {
    let json = |data: &str| json_map("", &format!(r#"{{"type": "tilelayer", {data}}}"#));
    let xml = |data: &str| xml_map("", &format!("<layer>{data}</layer>"));
    for (text, expected, warnings) in [
        (json(r#""data": [null, 2, null]"#), [None, Some(1), None], 0),
        (json(r#""data": []"#), [None; 3], 0),
        (json(r#""data": "", "encoding": "base64", "compression": "zlib""#), [None; 3], 0),
        (json(r#""data": false, "chunks": false, "properties": false"#), [None; 3], 0),
        (xml(r#"<data encoding="base64"> </data>"#), [None; 3], 0),
        (xml(r#"<data encoding="csv">,2,</data>"#), [None, Some(1), None], 0),
        (xml(r#"<data encoding="csv">-1,2,-1</data>"#), [None, Some(1), None], 1),
        (xml(r#"<data encoding="base64">/////wIAAAAAAAAA</data>"#), [None, Some(1), None], 1),
        (
            xml(r#"<data><chunk width="3" height="1"><tile gid="2"/></chunk></data>"#),
            [Some(1), None, None],
            0,
        ),
    ] {
        let map = load(&[("map", &text)]).unwrap();
        assert_eq!((cells(&map), map.warnings().len()), (expected, warnings), "{text}");
    }
    assert!(load(&[("map", &json(r#""data": [1, 2]"#))]).is_err());
    assert!(load(&[("map", &xml(r#"<data encoding="csv">1,</data>"#))]).is_err());
}

#[test]
fn animations_play_as_tiled_plays_them() {
    let layer = r#"{"type": "tilelayer", "data": [1, 0, 0]}"#;
    let in_properties = r#", "tileproperties": {"0": {"animation-frame0": "7", "animation-delay0": "20",
        "animation-frame1": 3, "animation-delay1": 15}}"#;
    let stopping = r#", "tiles": [{"id": 0, "animation": [{"tileid": 7, "duration": 200},
        {"tileid": 3, "duration": 0}, {"tileid": 2, "duration": 100}]}, {"id": 0, "type": "Door"}]"#;
    on_both(|gpu| {
        for (tileset, shown) in [(in_properties, [7, 3, 7]), (stopping, [7, 3, 3])] {
            let mut map = load(&[("map", &json_map(tileset, layer))]).unwrap();
            for (time, index) in [0.19, 0.34, 0.36].into_iter().zip(shown) {
                map.scene.set_time(time);
                let expected = map.tilesets()[0].tileset().tile(index).unwrap().image();
                let actual = crop(&gpu.shot(&map.scene, &gpu.camera()), [0, 0], [8, 8]);
                assert_close(&actual, &premultiplied(&expected), 1, &format!("at {time}"));
            }
        }
    });
}

#[test]
fn a_tile_that_is_listed_twice_has_all_that_is_said_of_it() {
    let tiles = r#"<tile id="0" type="Door"><properties><property name="a" value="1"/><property name="b" value="1"/>
        </properties><objectgroup><object width="2" height="2"/></objectgroup></tile>
        <tile id="0"><properties><property name="b" value="2"/></properties></tile>"#;
    let map = load(&[("map", &xml_map(tiles, ""))]).unwrap();
    let data = map.tile_data(&map.tilesets()[0].tileset().tile(0).unwrap()).unwrap();
    let values = ["a", "b"].map(|name| data.properties().string(name).unwrap());
    assert_eq!((data.class(), data.shapes().len(), values), ("Door", 1, ["1", "2"]));
}

#[test]
fn json_objects_are_placed_as_xml_ones_are() {
    let template = r#"{"type": "template", "object": {"width": 8, "height": 6}}"#;
    let objects = r#"{"type": "objectgroup", "objects": [
        {"name": "half", "template": "box.tj", "width": 20, "gid": false, "text": false},
        {"name": "whole", "template": "box.tj", "width": 20, "height": 1},
        {"name": "sideways", "gid": 536870913, "x": 4, "y": 20, "width": 16, "height": 8, "template": false}]}"#;
    let map = load(&[("map", &json_map("", objects)), ("box.tj", template)]).unwrap();
    assert_eq!(
        ["half", "whole", "sideways"].map(|name| map.object(name).unwrap().bounds()),
        [([0.0, 0.0], [8.0, 6.0]), ([0.0, 0.0], [20.0, 1.0]), ([4.0, 4.0], [12.0, 20.0])]
            .map(|(min, max)| Rect::new(min, max))
    );
}

#[test]
fn a_fault_in_a_javascript_map_is_on_the_line_that_it_is_on() {
    let error = load(&[("a.js", "(function(name, data) {\n})('a',\n{\n\"width\": oops\n});\n")]);
    assert_eq!(error.unwrap_err().line(), Some(4));
}

#[test]
fn a_file_of_a_kind_that_is_not_read_is_named_as_such() {
    let folder = Folder::new();
    for (content, kind) in [
        (&b"8BPS\0\x01"[..], "Photoshop"),
        (b"qoif\0\0\0\x01", "QOI"),
        (b"DDS \x7c\0\0\0", "DDS"),
        (b"<?xml version='1.0'?>\n<svg/>", "SVG"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"return {\n  version = \"1.10\"\n}", "Lua"),
        (b"PK\x03\x04\xff", "ZIP"),
        (br#"{"__header__": {"fileType": "LDtk Project JSON"}}"#, "LDtk"),
    ] {
        let path = folder.save("file", content);
        for error in [tiled::open(&path).unwrap_err(), Image::open(&path).unwrap_err()] {
            assert!(error.to_string().contains(kind) && error.file() == Some(&path), "{error}");
        }
    }
    let error = tiled::open(folder.path("art.png")).unwrap_err().to_string();
    assert!(error.ends_with("not a Tiled map: it is an image in the PNG format"), "{error}");
}

#[test]
fn json_may_have_an_empty_array_for_an_object_but_no_null_for_a_number() {
    let open = |x: &str| {
        let text = format!(
            r#"{{"type": "map", "width": 1.0, "height": 1, "tilewidth": 8, "tileheight": 8,
            "tilesets": [{{"firstgid": 1, "tilewidth": 8, "tileheight": 8, "grid": [], "tileoffset": []}}],
            "layers": [{{"type": "objectgroup", "objects": [{{"id": 1, "x": {x}, "text": []}}]}}]}}"#
        );
        multiplane::loading::Loader::new().with_reader(|_| Ok(text.clone().into())).open("a.tmj")
    };
    assert_eq!(open("3").unwrap().objects().count(), 1);
    assert!(open("null").unwrap_err().to_string().contains("`x` is null"));
}

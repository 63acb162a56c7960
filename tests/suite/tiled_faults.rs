//! Broken maps and maps past the limits, through the library.

use std::path::Path;

use fastrand::Rng;
use multiplane::loading::Loader;
use multiplane::*;

use crate::support::gpu::{Api, Gpu};
use crate::support::mutation::mutate;
use crate::support::{allocations, cases, fixture};
use crate::tiled_data::load;

const TILESET: &str =
    r#"<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="art.png"/></tileset>"#;

fn map_of(content: &str) -> String {
    format!(
        "<map width=\"2\" height=\"1\" tilewidth=\"8\" tileheight=\"8\">\n{TILESET}\n{content}</map>"
    )
}

fn layer(width: u32, height: u32) -> String {
    format!(r#"<layer width="{width}" height="{height}"><data encoding="csv">1</data></layer>"#)
}

#[test]
fn limits_are_refused_before_memory_is_spent() {
    let chunk = |x: i64| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    let nested = |depth| "<group>".repeat(depth) + &"</group>".repeat(depth);
    for (content, cause) in [
        (layer(8193, 8192), "64 M"),
        (layer(8192, 8192).repeat(5), "256 M"),
        (layer(1, 1 << 26), "320 M"),
        (format!("<layer><data>{}</data></layer>", chunk((1 << 24) + 1)), "2^24"),
        (nested(51), "limit of 50"),
        ("<a>".repeat(200), "limit of 128"),
    ] {
        let usage = allocations::during(|| {
            let error = load(&[("big.tmx", &map_of(&content))]).unwrap_err();
            assert_eq!(
                (error.kind(), error.file(), error.line()),
                (ErrorKind::TooLarge, Some(Path::new("big.tmx")), Some(3))
            );
            assert!(error.to_string().contains(cause), "{error}");
        });
        assert!(usage.peak < 32 << 20, "{cause}: {usage:?}");
    }
    let at_the_limits = format!(
        "<layer><data>{}{}</data></layer>{}",
        chunk(1 << 24),
        chunk(-(1 << 24)),
        nested(50)
    );
    assert_eq!(load(&[("big.tmx", &map_of(&at_the_limits))]).unwrap().layers().len(), 51);

    let error =
        Loader::new().with_reader(|_| Ok(vec![0; (256 << 20) + 1])).open("huge.tmx").unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains("256 MiB"));
}

#[test]
fn a_finite_map_that_fails_the_bounds_check_is_read_no_further() {
    let text = map_of(r#"<layer><data encoding="csv">not,cells</data></layer>"#);
    let mut asked = Vec::new();
    let error = Loader::new()
        .with_bounds_check(|bounds| Err(format!("{} is too wide", bounds.size().x)))
        .with_reader(|path| {
            asked.push(path.to_owned());
            Ok(text.clone().into_bytes())
        })
        .open("a.tmx")
        .unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::TooLarge, "a.tmx: 16 is too wide"));
    assert_eq!(asked, [Path::new("a.tmx")]);
}

#[test]
fn the_bounds_check_sees_each_maps_bounds_once_and_can_refuse_any() {
    for [name, map, _, _, _] in cases("maps/cases.tsv") {
        let path = fixture("maps").join(map);
        let mut seen = Vec::new();
        let record = |bounds| {
            seen.push(bounds);
            Ok(())
        };
        let map = Loader::new().with_bounds_check(record).open(&path).unwrap();
        assert_eq!(seen, [map.bounds()], "{name}");
        assert!(map.export_bounds().size() >= map.bounds().size(), "{name}");

        let error = Loader::new().with_bounds_check(|_| Err("no".into())).open(&path).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::TooLarge, Some(&*path)), "{name}");
    }
}

#[test]
fn faults_name_the_file_and_the_line() {
    let json = "{\"infinite\": true, \"tilewidth\": 8, \"tileheight\": 8,\n\"layers\": [\n{\"type\": \"group\", \"opacity\": \"half\"}]}";
    let uses = map_of(
        r#"<tileset firstgid="20" source="sets\bad.tsx"/><layer><data encoding="csv">20,1</data></layer>"#,
    );
    for (files, message) in [
        (
            &[("a.tmx", &*map_of("\n<layer offsetx='1,5'/>"))][..],
            "a.tmx:4: invalid offsetx \"1,5\"",
        ),
        (&[("a.tmx", &*map_of("<layer></group>"))], "a.tmx:3: invalid XML"),
        (&[("a.tmj", &json.replace("true", "null"))], "a.tmj:1: the map has no width"),
        (&[("a.tmj", json)], "a.tmj:3: invalid opacity \"half\""),
        (&[("a.tmj", &json[..60])], "a.tmj:2: invalid JSON"),
        (
            &[("a.tmx", &uses), ("sets/bad.tsx", "<tileset>\n<tile id='x'/></tileset>")],
            "bad.tsx:2: invalid id",
        ),
    ] {
        let error = load(files).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_entity_or_url_is_ever_fetched() {
    let doctype = r#"<!DOCTYPE map [<!ENTITY secret SYSTEM "secret.txt">]>"#;
    for text in [
        doctype.to_owned()
            + &map_of("<properties><property name='a'>&secret;</property></properties>"),
        map_of(r#"<imagelayer><image source="https://example.invalid/a.png"/></imagelayer>"#),
        map_of(r#"<imagelayer><image source="\\example.invalid\a.png"/></imagelayer>"#),
    ] {
        let read = |path: &Path| match path.to_str().unwrap() {
            "map" => Ok(text.clone().into_bytes()),
            "art.png" => std::fs::read(fixture("inputs/reference/tiles.png")),
            other => panic!("asked for {other}"),
        };
        let error = Loader::new().with_reader(read).open("map").unwrap_err().to_string();
        assert!(error.contains("unknown entity") || error.contains("never fetched"), "{error}");
    }
}

#[test]
fn a_missing_image_is_an_error_only_if_it_would_be_drawn() {
    let collection = r#"<tileset firstgid="20"><tile id="0"><image source="art.png"/></tile>
        <tile id="1"><image source="gone.png"/></tile></tileset>"#;
    let with = |cells, visible| {
        map_of(&format!(
            r#"{collection}<layer visible="{visible}"><data encoding="csv">{cells}</data></layer>"#
        ))
    };
    assert_eq!(
        load(&[("map", &with("20,21", 1))]).unwrap_err().file(),
        Some(Path::new("gone.png"))
    );
    for text in [with("20,20", 1), with("20,21", 0)] {
        let map = load(&[("map", &text)]).unwrap();
        assert_eq!(
            map.warnings().iter().map(Error::file).collect::<Vec<_>>(),
            [Some(Path::new("gone.png"))]
        );
    }
}

#[test]
fn faults_in_what_is_not_drawn_are_warnings() {
    for content in [
        r#"<objectgroup visible="0"><object template="gone.tx"/></objectgroup>"#,
        r#"<tileset firstgid="20" source="gone.tsx"/><objectgroup><object gid="20" visible="0"/></objectgroup>"#,
        r#"<objectgroup><object id="first" gid="-2147483647"/></objectgroup>"#,
    ] {
        assert_eq!(load(&[("map", &map_of(content))]).unwrap().warnings().len(), 1, "{content}");
    }
}

#[test]
fn a_fault_after_a_huge_layer_is_found_before_its_cells_are_kept() {
    let row = r#"<chunk x="0" y="Y" width="1" height="1">1</chunk>"#;
    let scattered: String =
        (0..70_000).map(|at| row.replace('Y', &(at * 32).to_string())).collect();
    let text = map_of(&format!(
        r#"<layer><data>{scattered}</data></layer><imagelayer><image source="gone.png"/></imagelayer>"#
    ));
    let usage = allocations::during(|| {
        assert_eq!(load(&[("map", &text)]).unwrap_err().kind(), ErrorKind::Io)
    });
    assert!(usage.peak < 64 << 20, "{usage:?}");
}

#[test]
fn half_a_jpeg_is_an_error() {
    let jpeg = std::fs::read(fixture("inputs/ordinary/art/tiles.jpg")).unwrap();
    assert!(Image::decode(&jpeg).is_ok());
    assert!(Image::decode(&jpeg[..jpeg.len() - 40]).unwrap_err().to_string().contains("cut off"));
}

#[test]
fn warnings_of_one_kind_in_one_file_become_one() {
    let texts =
        (0..500).map(|at| format!("<object><text color=\"hue {at}\">sign</text></object>\n"));
    let content = format!(
        r#"<objectgroup tintcolor="red">{}<object gid="70"/><object gid="-1"/><object gid="700"/></objectgroup>"#,
        texts.collect::<String>()
    );
    let map = load(&[("map", &map_of(&content))]).unwrap();
    let warnings: Vec<_> = map.warnings().iter().map(Error::to_string).collect();
    assert_eq!(warnings.len(), 4, "{warnings:?}");
    assert!(warnings[1].starts_with("map:3: ") && warnings[1].ends_with("(and 499 more like it)"));
    assert!(warnings[2].contains("gid 70 ") && warnings[2].ends_with("(and 1 more like it)"));
}

#[test]
fn a_flood_of_warnings_from_many_files_is_cut_short() {
    let sets = (0..500).map(|at| format!(r#"<tileset firstgid="{}" source="{at}.tsx"/>"#, at + 99));
    let map = load(&[("map", &map_of(&sets.collect::<String>()))]).unwrap();
    assert_eq!(map.warnings().len(), 101);
    assert!(map.warnings()[100].to_string().contains("400 more"));
}

#[test]
#[ignore = "slow"]
fn a_truncated_or_mutated_file_never_panics_and_what_loads_can_be_drawn() {
    let mut maps: Vec<_> = cases("maps/cases.tsv")
        .into_iter()
        .map(|[_, map, _, _, _]| fixture("maps").join(map))
        .collect();
    maps.extend(["village/village.tmx", "village/village.tmj"].map(fixture));
    let (mut gpu, mut outcomes) = (Gpu::new(Api::Desktop), [0, 0]);
    gpu.resize([32, 32]);
    for seed in 0..4000 {
        let mut random = Rng::with_seed(seed);
        let map = random.choice(&maps).unwrap();
        let read = |path: &Path| {
            let mut bytes = std::fs::read(path)?;
            if random.u8(..3) < 1 + u8::from(path == map) {
                mutate(&mut random, &mut bytes);
            }
            Ok(bytes)
        };
        let loaded = Loader::new().with_reader(read).open(map);
        outcomes[usize::from(loaded.is_ok())] += 1;
        match loaded {
            Ok(map) => _ = gpu.draw(&map.scene, &gpu.camera_at(map.bounds().center().into())),
            Err(error) => assert!(error.file().is_some(), "seed {seed}: {error}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

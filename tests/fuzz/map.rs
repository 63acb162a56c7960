//! Feeds the Tiled reader a map, a tileset, a template, a world or a project.
//! `docs/architecture.md` says how to run it.
#![no_main]

use std::path::Path;

use multiplane::loading::Loader;

const ART: &[u8] = include_bytes!("../fixtures/inputs/reference/tiles.png");
const TILESET: &[u8] =
    br#"<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>"#;
const TEMPLATE: &[u8] =
    br#"<template><tileset firstgid="1" source="a.tsx"/><object gid="2"/></template>"#;
const USER: &[u8] = br#"<map width="2" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="input"/>
    <layer visible="0"><data encoding="csv">1,2</data></layer><objectgroup><object gid="1"/></objectgroup></map>"#;
const PLACER: &[u8] =
    br#"<map infinite="1" tilewidth="8" tileheight="8"><objectgroup><object template="input"/></objectgroup></map>"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |path: &Path| {
        let bytes = match path.extension().or(path.file_name()).and_then(|name| name.to_str()) {
            Some("input") => input,
            Some("user") => USER,
            Some("placer") => PLACER,
            Some("tsx" | "tsj") => TILESET,
            Some("tx" | "tj") => TEMPLATE,
            _ => ART,
        };
        Ok(bytes.to_vec())
    };
    for map in ["input", "user", "placer"] {
        if let Err(error) = Loader::new().with_reader(read).open(map) {
            assert!(error.file().is_some() && error.to_string().len() <= 4096, "{error}");
        }
    }
    let names = |_: &Path| Ok(vec!["a_1_-2.tmx".into(), "ow-x00-y01.tmx".into()]);
    _ = Loader::new().with_reader(read).with_lister(names).open_world("input");
    _ = Loader::new().with_reader(read).with_tiled_project("input").open("user");
    if let Ok(tileset) = Loader::new().with_reader(read).open_tileset("input") {
        for set in tileset.terrain_sets().iter().take(2).filter_map(|it| it.wang_set().ok()) {
            set.paint_cell(&mut multiplane::GridLayer::new([8, 8]).unwrap(), [0, 0], 1);
        }
    }
});

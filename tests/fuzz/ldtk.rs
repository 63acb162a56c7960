//! Feeds the LDtk reader a project, which is also each of its own external levels.
#![no_main]

use std::path::Path;

use multiplane::loading::{Cache, Loader};
use multiplane::{Rect, Scene};

const ART: &[u8] = include_bytes!("../fixtures/ldtk/art/tiles.png");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let read = |path: &Path| {
        Ok(if path.extension().is_some_and(|it| it == "png") { ART } else { input }.to_vec())
    };
    let mut loader = Loader::new().with_reader(read).with_cache(&Cache::new());
    let Ok(mut world) = loader.open_ldtk_world("input", "") else { return };
    let mut scene = Scene::new();
    for place in world.request(Rect::default().grown(1e12)).iter().take(3) {
        match loader.open_ldtk(place.path(), place.level()) {
            Ok(level) => _ = world.insert(&mut scene, place, level),
            Err(error) => assert!(error.file().is_some() && error.to_string().len() <= 4096),
        }
    }
});

//! Levels against the pictures that LDtk draws for them, and against their own lists of tiles.

use std::path::Path;

use fastrand::Rng;
use multiplane::formats::ldtk;
use multiplane::loading::Loader;
use multiplane::*;

use crate::command_line::render;
use crate::ldtk_data::{layer, level, project};
use crate::support::folder::Folder;
use crate::support::gpu::{Api, Gpu, on_both};
use crate::support::mutation::mutate;
use crate::support::pictures::*;
use crate::support::{cases, fixture};
use crate::tiled_pictures::assert_resampled;

#[test]
fn every_level_is_drawn_as_ldtk_draws_it() {
    for [name, project, options, expected, tolerance] in cases("ldtk/cases.tsv") {
        let actual =
            premultiplied(&render(&fixture("ldtk").join(project), &options).picture.unwrap());
        let expected = premultiplied(&Image::open(fixture("ldtk").join(expected)).unwrap());
        match &*tolerance {
            "exact" => assert_close(&actual, &expected, 3, &name),
            _ => assert_resampled(&actual, &expected, &name),
        }
    }
}

#[test]
fn within_its_bounds_a_level_of_a_world_looks_as_it_does_alone() {
    on_both(|gpu| {
        for file in ["backgrounds", "parallax", "auto"] {
            let (path, mut loader, mut scene) =
                (fixture(&format!("ldtk/{file}.ldtk")), Loader::new(), Scene::new());
            let mut world = loader.open_ldtk_world(&path, "").unwrap();
            for place in world.request(Rect::default().grown(1e9)) {
                world.insert(
                    &mut scene,
                    &place,
                    loader.open_ldtk(place.path(), place.level()).unwrap(),
                );
            }
            for room in world.rooms() {
                let alone = ldtk::open(&path, room.info().name()).unwrap();
                let [actual, expected] = [(&scene, room.bounds()), (&alone.scene, alone.bounds())]
                    .map(|(scene, bounds)| {
                        let mut camera =
                            gpu.camera_at((bounds.center() + glm::vec2(6.0, 0.0)).into());
                        camera.set_zoom(2.0);
                        gpu.shot(scene, &camera)
                    });
                assert_close(&actual, &expected, 1, room.info().name());
            }
        }
    });
}

/// Some tiles of `art.png`: x, y, column, flips and alpha.
fn random_tiles(random: &mut Rng) -> Vec<[i32; 5]> {
    let tile = |_| {
        let stray = [0, 0, 1, 5][random.usize(..4)];
        let [x, y] = [(); 2].map(|()| 8 * random.i32(-1..7) + random.i32(-stray..=stray));
        [x, y, random.i32(0..4), random.i32(0..4), [10, 10, 6][random.usize(..3)]]
    };
    (0..120).map(tile).collect()
}

fn project_of(tiles: &[[i32; 5]]) -> String {
    let tiles = tiles.iter().map(|[x, y, column, f, a]| {
        format!(r#"{{"px": [{x}, {y}], "src": [{}, 8], "f": {f}, "a": {a}e-1}}"#, 8 * column)
    });
    let content = format!(r#""autoLayerTiles": [{}]"#, tiles.collect::<Vec<_>>().join(","));
    project(&level("A", "", &layer("Auto", &content)))
}

#[test]
fn any_list_of_tiles_is_drawn_in_its_order_from_static_meshes_and_reloads() {
    on_both(|gpu| {
        let (folder, mut loader, mut random) =
            (Folder::new(), Loader::new().with_watching(true), Rng::with_seed(4));
        let mut loaded = loader.open_ldtk(folder.save("a.ldtk", project_of(&[])), "A").unwrap();
        let sheet = Tileset::open(folder.path("art.png"), [8, 8]).unwrap();
        for round in 0..30 {
            let tiles = random_tiles(&mut random);
            folder.save("a.ldtk", project_of(&tiles));
            assert!(loader.reload(&mut loaded).unwrap());

            let (mut plain, mut layer) = (Scene::new(), CharactersLayer::new());
            for [x, y, column, flips, alpha] in tiles {
                let tile =
                    sheet.tile(4 + column as u32).unwrap().flipped(Flip::ALL[flips as usize]);
                layer.add(
                    Character::new(tile)
                        .with_anchor([0.0, 0.0])
                        .with_position([x, y].map(f64::from))
                        .with_opacity(f64::from(alpha) / 10.0),
                );
            }
            plain.add(layer);
            plain.groups_mut().push(effects::Group::new(..).with_clip(loaded.bounds()));
            let camera = gpu.camera_at([24.0, 20.0]);
            assert_close(
                &gpu.shot(&loaded.scene, &camera),
                &gpu.shot(&plain, &camera),
                3,
                &format!("round {round}"),
            );
            gpu.shot(&loaded.scene, &camera);
            let cost = gpu.draw(&loaded.scene, &camera);
            assert!(cost.uploaded_bytes() == 0 && cost.draw_calls < 24, "{cost:?}");
            gpu.clear();
        }
    });
}

#[test]
fn a_cut_or_mutated_project_never_panics_and_what_loads_can_be_drawn() {
    let projects = ["entities", "backgrounds", "worlds", "parallax", "auto"]
        .map(|name| fixture(&format!("ldtk/{name}.ldtk")));
    let (mut gpu, mut outcomes) = (Gpu::new(Api::Desktop), [0, 0]);
    gpu.resize([32, 32]);
    for seed in 0..1200 {
        let mut random = Rng::with_seed(seed);
        let read = |path: &Path| {
            let mut bytes = std::fs::read(path)?;
            for _ in 0..random.u8(..3) * u8::from(path.extension().unwrap() != "png") {
                mutate(&mut random, &mut bytes);
            }
            Ok(bytes)
        };
        let loaded = Loader::new().with_reader(read).open_ldtk(&projects[seed as usize % 5], "");
        outcomes[usize::from(loaded.is_ok())] += 1;
        match loaded {
            Ok(level) => _ = gpu.draw(&level.scene, &gpu.camera_at(level.bounds().center().into())),
            Err(error) => assert!(error.file().is_some(), "seed {seed}: {error}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

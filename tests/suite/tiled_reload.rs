//! Saves that reach a running game.

use std::cell::Cell;

use fastrand::Rng;
use multiplane::effects::Group;
use multiplane::glm::vec2;
use multiplane::loading::{Loader, Place, World};
use multiplane::shapes::ShapesLayer;
use multiplane::text::Font;
use multiplane::*;

use crate::support::art::painted;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::tiled_worlds::{COLORS, folder, list, load_all, room, row};

fn watching() -> Loader<'static> {
    Loader::new().with_watching(true).with_fonts(&[Font::default()])
}

fn indices(grid: &GridLayer) -> [Option<u32>; 4] {
    [0, 1, 2, 3].map(|x| grid.get([x, 0]).map(Tile::index))
}

#[test]
fn the_designers_changes_arrive_and_the_games_stay() {
    let (folder, mut loader) = (folder(), watching());
    let text = |cells: &str, opacity: f64, objects: &str| {
        let ground = row(&format!(r#"id="1" name="Ground" opacity="{opacity}""#), cells);
        room(
            "",
            &format!(
                r#"{ground}<group id="2" name="House"><objectgroup id="3" name="Things">{objects}</objectgroup></group>"#
            ),
        )
    };
    let objects = r#"<object id="1" gid="1" x="8"/><object id="2" gid="2"/><object id="3" gid="3"/>
        <object id="4" width="40" height="9"><text>Open</text></object>"#;
    let mut map = loader.open(folder.save("map.tmx", text("1,1,1,1", 1.0, objects))).unwrap();
    let (ground, things) =
        (map.find::<GridLayer>("Ground").unwrap(), map.find::<CharactersLayer>("Things").unwrap());
    let signs = map.find::<ShapesLayer>("Things").unwrap();
    let [moved, collected, deleted] =
        [1, 2, 3].map(|id| map.object_by_id(id).unwrap().character().unwrap());
    let sign = map.object_by_id(4).unwrap().label().unwrap();

    let tile = map.tilesets()[0].tileset().tile(3).unwrap();
    let hero = map.scene[things].add(Character::new(tile.clone()));
    map.scene[things][moved].set_tint(Color::BLACK);
    map.scene[things].remove(collected);
    map.scene[ground].set([0, 0], &tile);
    map.scene[ground].set_filter(Filter::Linear);
    map.scene[signs][sign].set_text("Shut");
    map.set_opacity("House", 0.5);
    map.scene.set_time(7.0);
    assert!(!loader.reload(&mut map).unwrap());

    let objects = r##"<object id="1" gid="1" x="16"/><object id="2" gid="2"/><object id="5" gid="4"/>
        <object id="4" width="40" height="9"><text color="#ffffff">Open</text></object>"##;
    folder.save("map.tmx", text("1,2,0,1", 0.25, objects).replace("Ground", "Floor"));
    assert!(loader.reload(&mut map).unwrap() && !loader.reload(&mut map).unwrap());

    assert_eq!(
        (map.find("Floor"), map.find("Things"), map.scene.time()),
        (Some(ground), Some(things), 7.0)
    );
    let (grid, layer) = (&map.scene[ground], &map.scene[things]);
    assert_eq!(
        (indices(grid), grid.opacity(), grid.filter()),
        ([Some(3), Some(1), None, Some(0)], 0.25, Filter::Linear)
    );
    assert_eq!(
        (layer[moved].position().x, layer[moved].tint(), layer.opacity()),
        (16.0, Color::BLACK, 0.5)
    );
    assert_eq!([hero, collected, deleted].map(|id| layer.get(id).is_some()), [true, false, false]);
    assert_eq!(map.object_by_id(1).unwrap().character(), Some(moved));
    assert_eq!(*layer[map.object_by_id(5).unwrap().character().unwrap()].tile(0.0), tile);
    assert_eq!(
        (map.scene[signs][sign].text(), map.scene[signs][sign].color()),
        ("Shut", Color::WHITE)
    );
    assert_eq!(map.layer("House").unwrap().opacity(), 0.5);
}

#[test]
fn an_object_layers_first_text_takes_the_settings_that_the_game_gave_that_layer() {
    let (folder, mut loader) = (folder(), watching());
    let text = |objects: &str| {
        room("", &format!(r#"<objectgroup id="1" name="Things">{objects}</objectgroup>"#))
    };
    let mut map = loader.open(folder.save("map.tmx", text(""))).unwrap();
    let things = map.find::<CharactersLayer>("Things").unwrap();
    map.scene[things].set_view_anchor(ViewAnchor::BOTTOM);
    map.scene[things].set_zooms(false);
    map.scene[things].set_velocity([3.0, 0.0]);
    map.scene.advance(2.0);

    folder.save(
        "map.tmx",
        text(r#"<object id="1" width="40" height="9"><text>Open</text></object>"#),
    );
    assert!(loader.reload(&mut map).unwrap());
    let signs = map.find::<ShapesLayer>("Things").unwrap();
    let mut camera = Camera::new(Viewport::new([320, 180]));
    camera.set_zoom(2.0);
    let on_screen = |layer: LayerId| map.scene.view(layer, &camera).to_screen([5.0, 5.0]);
    assert_eq!(on_screen(signs.erased()), on_screen(things.erased()));
}

#[test]
fn a_games_layer_stays_between_the_maps_and_a_deleted_layer_keeps_its_handle() {
    let (folder, mut loader) = (folder(), watching());
    let [ground, front, rain] =
        ["Ground", "Front", "Rain"].map(|name| row(&format!(r#"name="{name}""#), "1"));
    let mut map =
        loader.open(folder.save("map.tmx", room("", &format!("{ground}{front}")))).unwrap();
    let handle = map.find::<GridLayer>("Front").unwrap();
    map.scene.add(CharactersLayer::new().with_name("Hero").with_order(-2));
    map.scene.groups_mut().push(Group::new(-1..=-1));

    folder.save("map.tmx", room("", &format!("{ground}{front}{rain}")));
    loader.reload(&mut map).unwrap();
    let names: Vec<_> = map.scene.ids().map(|id| map.scene[id].name()).collect();
    assert_eq!(names, ["Ground", "Hero", "Front", "Rain"]);
    assert_eq!(Some(map.scene.groups()[0].orders.clone()), map.orders("Front"));

    for (layers, cells) in [(ground.clone(), 0), (ground + &front, 1)] {
        folder.save("map.tmx", room("", &layers));
        loader.reload(&mut map).unwrap();
        assert_eq!(
            (map.scene[handle].iter().count(), map.find("Front")),
            (cells, (cells > 0).then_some(handle))
        );
    }
}

#[test]
fn new_art_shows_in_the_games_own_characters_and_only_it_is_uploaded() {
    on_both(|gpu| {
        let (folder, mut loader) = (folder(), watching());
        folder.save("set.tsx", r#"<tileset tilewidth="8" tileheight="8"><image source="set.png"/><tile id="1" type="Coin"/></tileset>"#);
        let mut map = loader.open(folder.save("map.tmx", room("", &row("", "1,2,3,4")))).unwrap();
        let (grid, coin) =
            (map.find::<GridLayer>("").unwrap(), map.tilesets()[0].tileset().tile(1).unwrap());
        let actors = map.scene.add(CharactersLayer::new());
        map.scene[actors].add(Character::new(coin.clone()).with_position([4.0, 16.0]));
        gpu.shot(&map.scene, &gpu.camera());

        // The sheet grows in the second save.
        for (height, color) in [(8, Color::WHITE), (16, Color::BLACK), (16, Color::rgb(9, 99, 9))] {
            folder.save_image(
                "set.png",
                &painted(
                    [32, height],
                    |x, _| if x / 8 == 1 { color } else { COLORS[x as usize / 8] },
                ),
            );
            assert!(loader.reload(&mut map).unwrap());
            let cost = gpu.draw(&map.scene, &gpu.camera());
            let picture = gpu.take();
            assert_eq!(
                [[12, 4], [4, 12], [20, 4]].map(|[x, y]| at(&picture, x, y)),
                [color, color, COLORS[2]]
            );
            assert_eq!(
                (map.tile_data(&coin).unwrap().class(), map.tilesets()[0].tileset().tile_count()),
                ("Coin", height / 2)
            );
            if height == 8 {
                assert_eq!(map.scene[grid].get([1, 0]), Some(&coin));
                assert!(cost.texture_bytes < 2 * 400, "{cost:?}");
            }
        }
    });
}

#[test]
fn a_broken_save_of_any_file_keeps_the_last_good_state_and_says_why_once() {
    let folder = folder();
    folder.save("game.tiled-project", r#"{"propertyTypes": []}"#);
    folder.save(
        "coin.tx",
        r#"<template><tileset firstgid="1" source="set.tsx"/><object gid="2"/></template>"#,
    );
    let layers = row("", "1,2")
        + r#"<objectgroup><object template="coin.tx" y="30"/></objectgroup><imagelayer offsetx="50"><image source="art.png"/></imagelayer>"#;
    let mut loader = watching().with_tiled_project(folder.path("game.tiled-project"));
    let mut map = loader.open(folder.save("map.tmx", room("", &layers))).unwrap();
    on_both(|gpu| {
        let good = gpu.shot(&map.scene, &gpu.camera());
        for name in ["map.tmx", "set.tsx", "set.png", "art.png", "coin.tx", "game.tiled-project"] {
            let whole = std::fs::read(folder.path(name)).unwrap();
            let mut damaged = whole.clone();
            damaged[whole.len() - 20..whole.len() - 12].fill(0xFF);
            for broken in [Some(&whole[..whole.len() / 2]), Some(&damaged), None] {
                match broken {
                    Some(bytes) => drop(folder.save(name, bytes)),
                    None => std::fs::remove_file(folder.path(name)).unwrap(),
                }
                assert_eq!(loader.reload(&mut map).unwrap_err().file(), Some(&*folder.path(name)));
                assert!(!loader.reload(&mut map).unwrap());
                assert_same(&gpu.shot(&map.scene, &gpu.camera()), &good, name);
            }
            folder.save(name, whole);
            assert!(loader.reload(&mut map).unwrap());
            assert_same(&gpu.shot(&map.scene, &gpu.camera()), &good, name);
        }
    });
    let mut unwatched = tiled::open(folder.path("map.tmx")).unwrap();
    assert_eq!(loader.reload(&mut unwatched).unwrap_err().kind(), ErrorKind::Argument);
}

fn random_map(random: &mut Rng) -> String {
    let mut ids = [1, 2, 3, 4, 5];
    random.shuffle(&mut ids);
    let layer = |id: &u32| {
        let attributes = format!(
            r#"id="{id}" offsetx="{}" parallaxx="{}" opacity="{}" visible="{}" mode="{}""#,
            random.u8(..9),
            [0.5, 1.0][random.usize(..2)],
            [0.5, 1.0][random.usize(..2)],
            random.u8(..6),
            ["normal", "add"][random.usize(..2)]
        );
        match id % 3 + random.u32(..6) / 5 {
            0 => format!(
                r#"<imagelayer {attributes}><image source="{}.png"/></imagelayer>"#,
                ["art", "set"][random.usize(..2)]
            ),
            1 => row(&attributes, &[(); 9].map(|()| random.u8(..5).to_string()).join(",")),
            _ => {
                let mut ids = [1, 2, 3, 4].map(|it| it + 10 * id);
                random.shuffle(&mut ids);
                let objects = ids[..3].iter().map(|object| {
                    let (x, y, gid) = (random.u8(20..26), random.u8(20..23), random.u8(..5));
                    let text = if gid == 0 { format!("<text color=\"#ffffff\">{x}</text>") } else { String::new() };
                    format!(r#"<object id="{object}" gid="{gid}" x="{x}" y="{y}" width="{x}" height="12">{text}</object>"#)
                });
                let objects: String = objects.collect();
                format!(r#"<objectgroup {attributes} draworder="index">{objects}</objectgroup>"#)
            }
        }
    };
    let layers: String = ids[..4].iter().map(layer).collect();
    let attributes = format!(
        r##"backgroundcolor="#{:06x}" parallaxoriginx="{}""##,
        random.u32(..1 << 24),
        2 * random.u8(..9)
    );
    let cell = format!("tileheight=\"{}\"", [8, 8, 10][random.usize(..3)]);
    room(&attributes, &(layers + &row(r#"id="9" offsety="50""#, "1")))
        .replace("tileheight=\"8\"", &cell)
}

#[test]
#[ignore = "slow"]
fn after_any_saves_a_map_or_a_world_looks_as_it_does_when_freshly_loaded() {
    on_both(|gpu| {
        let (folder, mut loader, mut random) = (folder(), watching(), Rng::with_seed(5));
        let path = folder.save("a.tmx", random_map(&mut random));
        folder.save("b.tmx", random_map(&mut random));
        let world_path = folder.save("a.world", list([("a.tmx", 0), ("b.tmx", 80)]));
        let open_world = |loader: &mut Loader<'_>| {
            loader.open_world(&world_path).unwrap().with_interleaving(false)
        };
        let (mut map, mut world, mut scene) =
            (loader.open(&path).unwrap(), open_world(&mut loader), Scene::new());
        for round in 0..150 {
            load_all(&mut loader, &mut world, &mut scene);
            match random.u8(..5) {
                0 => {
                    let (size, tone) = ([32, 8 * random.u32(1..3)], random.u8(..));
                    folder.save_image(
                        "set.png",
                        &painted(size, |x, y| {
                            Color::rgba(tone, 8 * x as u8, 0, 255 - tone * (y as u8 % 2))
                        }),
                    )
                }
                1 => {
                    let mut maps = [("a.tmx", 0), ("b.tmx", random.i32(70..90)), ("a.tmx", 40)];
                    random.shuffle(&mut maps);
                    folder.save("a.world", list(maps.into_iter().take(2)))
                }
                _ => folder.save(["a.tmx", "b.tmx"][random.usize(..2)], random_map(&mut random)),
            };
            loader.reload(&mut map).unwrap();
            assert_eq!(loader.reload_world(&mut world, &mut scene).errors, []);
            load_all(&mut loader, &mut world, &mut scene);

            let (mut fresh, mut fresh_scene, camera) = (watching(), Scene::new(), gpu.camera());
            let mut fresh_world = open_world(&mut fresh);
            load_all(&mut fresh, &mut fresh_world, &mut fresh_scene);
            for (live, fresh) in
                [(&map.scene, &fresh.open(&path).unwrap().scene), (&scene, &fresh_scene)]
            {
                assert_same(
                    &gpu.shot(live, &camera),
                    &gpu.shot(fresh, &camera),
                    &format!("round {round}"),
                );
            }
        }
        world.release(&mut scene, Rect::new([-99.0; 2], [-98.0; 2]));
        assert_eq!(scene.ids().count(), 0);
    });
}

#[test]
fn a_world_follows_its_file_its_folder_and_maps_that_are_mended() {
    let (folder, mut loader, mut scene) = (folder(), watching(), Scene::new());
    let (good, everywhere) = (room("", &row("", "1")), Rect::new([-1e6; 2], [1e6; 2]));
    folder.save("0_0.tmx", &good);
    let pattern = |step| {
        format!(
            r#"{{"patterns": [{{"regexp": "(.)_(.)", "multiplierX": {step}, "multiplierY": 120, "offsetX": {step}}}]}}"#
        )
    };
    let mut world = loader.open_world(folder.save("a.world", pattern(80))).unwrap();
    let by_hand = Place::new(folder.path("0_0.tmx"), [-500.0, 0.0]);
    world.add_place(by_hand.clone());
    load_all(&mut loader, &mut world, &mut scene);
    let grid = world.rooms()[0].find::<GridLayer>("").unwrap();

    folder.save("a.world", "{");
    let errors = loader.reload_world(&mut world, &mut scene).errors;
    assert!(errors.len() == 1 && world.error() == errors.first() && world.rooms().len() == 2);
    folder.save("a.world", pattern(100));
    let moved = loader.reload_world(&mut world, &mut scene).reloaded;
    assert!(moved == world.places()[..1] && world.error().is_none());
    assert_eq!(
        (scene[grid].offset(), world.rooms()[0].bounds().min),
        (vec2(100.0, 0.0), vec2(100.0, 0.0))
    );

    std::thread::sleep(std::time::Duration::from_millis(30));
    folder.save("1_0.tmx", good.replace("set.tsx", "new.tsx"));
    loader.reload_world(&mut world, &mut scene);
    let new = world.request(everywhere);
    assert!(new.len() == 1 && loader.open(new[0].path()).is_err());
    assert_eq!(loader.reload_world(&mut world, &mut scene).errors, []);
    assert!(world.request(everywhere).is_empty());
    folder.save("new.tsx", std::fs::read(folder.path("set.tsx")).unwrap());
    loader.reload_world(&mut World::<tiled::Map>::new(), &mut scene);
    loader.reload_world(&mut world, &mut scene);
    assert_eq!(world.request(everywhere), new);

    folder.save("a.world", list([]));
    assert_eq!(loader.reload_world(&mut world, &mut scene).removed, moved);
    assert_eq!(
        (world.places(), world.rooms().len(), scene.get(grid).is_none()),
        (&[by_hand][..], 1, true)
    );
}

#[test]
fn a_quiet_frame_reads_nothing_and_looks_at_few_files_however_many_there_are() {
    let (reads, looks, version) = (Cell::new(0), Cell::new(0), Cell::new(0));
    let sets: String = (0..300)
        .map(|at| format!(r#"<tileset firstgid="{}" source="{at}.tsx"/>"#, at + 1))
        .collect();
    let mut loader = watching()
        .with_reader(|path| {
            reads.set(reads.get() + 1);
            Ok(if path.ends_with("map") {
                room("", &sets)
            } else {
                format!("<tileset name='{}'/>", version.get())
            }
            .into())
        })
        .with_stamps(|path| {
            looks.set(looks.get() + 1);
            if path.ends_with("set.tsx") { version.get() } else { 0 }
        });
    let mut map = loader.open("map").unwrap();
    reads.set(0);
    looks.set(0);
    assert!(!loader.reload(&mut map).unwrap());
    assert_eq!([&reads, &looks].map(Cell::take), [0, 64]);

    version.set(1);
    assert!((0..5).any(|_| loader.reload(&mut map).unwrap()));
    assert_eq!((map.tilesets()[0].name(), reads.get()), ("1", 2));
}

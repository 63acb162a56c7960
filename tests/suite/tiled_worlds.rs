//! Maps that share a scene.

use std::io;
use std::path::Path;
use std::sync::mpsc;

use multiplane::depth::Role;
use multiplane::glm::vec2;
use multiplane::loading::{Cache, Loader, Place, World};
use multiplane::tiled::Map;
use multiplane::*;

use crate::support::art::painted;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;
use crate::support::{allocations, fixture};

pub const COLORS: [Color; 4] =
    [Color::rgb(200, 0, 0), Color::rgb(0, 200, 0), Color::rgb(0, 0, 200), Color::rgb(200, 200, 0)];

/// It has `set.tsx`, with a tile of 8x8 in each of `COLORS`.
pub fn folder() -> Folder {
    let folder = Folder::new();
    folder.save_image("set.png", &painted([32, 8], |x, _| COLORS[x as usize / 8]));
    folder.save(
        "set.tsx",
        r#"<tileset name="set" tilewidth="8" tileheight="8"><image source="set.png"/></tileset>"#,
    );
    folder
}

/// A map of 80x120 pixels.
pub fn room(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="10" height="15" tilewidth="8" tileheight="8" {attributes}><tileset firstgid="1" source="set.tsx"/>{layers}</map>"#
    )
}

/// A layer with some cells at the start of its top row.
pub fn row(attributes: &str, cells: &str) -> String {
    let width = cells.split(',').count();
    format!(
        r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

pub fn list(maps: impl IntoIterator<Item = (&'static str, i32)>) -> String {
    let maps = maps.into_iter().map(|(name, x)| {
        format!(r#"{{"fileName": "{name}", "x": {x}, "y": 0, "width": 80, "height": 120}}"#)
    });
    format!(r#"{{"type": "world", "maps": [{}]}}"#, maps.collect::<Vec<_>>().join(",\n"))
}

pub fn load_all(loader: &mut Loader<'_>, world: &mut World<Map>, scene: &mut Scene) {
    for place in world.request(Rect::new([-1e9; 2], [1e9; 2])) {
        world.insert(scene, &place, loader.open(place.path()).unwrap());
    }
}

#[test]
fn worlds_are_drawn_as_tiled_draws_them() {
    on_both(|gpu| {
        for name in ["list", "overlap", "kinds", "pattern/pattern", "signed/signed", "mixed/mixed"]
        {
            let (mut loader, mut scene) = (Loader::new().with_cache(&Cache::new()), Scene::new());
            let world = loader.open_world(fixture(&format!("world/{name}.world"))).unwrap();
            let mut world = world.with_interleaving(false).with_confinement(false);
            for place in world.places().to_vec().iter().rev() {
                world.insert(&mut scene, place, loader.open(place.path()).unwrap());
            }
            let bounds = world
                .places()
                .iter()
                .map(Place::bounds)
                .reduce(|all, one| all.union(&one))
                .unwrap();
            gpu.resize(bounds.size().map(|side| side as u32).into());
            let expected =
                fixture(&format!("world/expected/{}.png", name.split('/').next().unwrap()));
            let actual = gpu.shot(&scene, &gpu.camera_at(bounds.center().into()));
            assert_close(&actual, &premultiplied(&Image::open(expected).unwrap()), 3, name);
        }
    });
}

#[test]
fn one_hero_stands_between_the_layers_of_every_room() {
    let folder = folder();
    let front = row(r#"name="Front""#, "2,0,0,0,0,0,0,0,0,2");
    folder.save("a.tmx", room("", &(row(r#"name="Ground""#, "1,1,1,1,1,1,1,1,1,1") + &front)));
    let extra = row(r#"name="Birds""#, "0,0,3");
    folder.save(
        "b.tmx",
        room(
            "",
            &format!(
                r#"{}<group name="Near">{front}{extra}</group>"#,
                row(r#"name="Ground""#, "1,1,1")
            ),
        ),
    );
    let (mut loader, mut scene) = (Loader::new(), Scene::new());
    let world =
        loader.open_world(folder.save("a.world", list([("a.tmx", 0), ("b.tmx", 80)]))).unwrap();
    let mut world = world.with_orders([("Ground", -5), ("Front", 5)]);
    load_all(&mut loader, &mut world, &mut scene);

    let wide = Tileset::collection([painted([48, 8], |_, _| Color::WHITE)]).tile(0).unwrap();
    let actors = scene.add(CharactersLayer::new());
    scene[actors].add(Character::new(wide).with_position([80.0, 8.0]));
    let second = world.room_at([100.0, 4.0]).unwrap();
    let birds = second.find::<GridLayer>("Near/Birds").unwrap();
    assert_eq!(
        (second.bounds().min, second.orders(&scene, "Near")),
        (vec2(80.0, 0.0), Some(5..=6))
    );
    on_both(|gpu| {
        let picture = gpu.shot(&scene, &gpu.camera());
        let shown = [52, 68, 76, 84, 92, 100].map(|x| at(&picture, x, 4));
        assert_eq!(shown, [COLORS[0], Color::WHITE, COLORS[1], COLORS[1], Color::WHITE, COLORS[2]]);
        assert_eq!(
            scene[birds].pick(&scene.view(birds, &gpu.camera()), [100.0, 4.0]),
            Some([2, 0].into())
        );
    });

    assert!(
        world.rooms_mut()[1].set_opacity(&mut scene, "Near", 0.5)
            && world.rooms_mut()[1].set_visible(&mut scene, "Near", false)
    );
    assert_eq!((scene[birds].opacity(), scene[birds].is_visible()), (0.5, false));
}

/// Two rooms, each with a background colour, a translucent sky that repeats, and far tiles.
fn backdrops(folder: &Folder) -> [Map; 2] {
    folder.save_image(
        "sky.png",
        &painted([14, 10], |x, y| Color::rgba(18 * x as u8, 25 * y as u8, 90, 128)),
    );
    [("203040", "normal"), ("806040", "multiply")].map(|(color, mode)| {
        let sky = format!(r#"<imagelayer parallaxx="0.5" parallaxy="0.5" repeatx="1" repeaty="1" mode="{mode}"><image source="sky.png"/></imagelayer>"#);
        let far = row(r#"name="Far" parallaxx="0.25" offsetx="-80" offsety="56""#, &["1,2,3,4"; 8].join(","));
        let attributes = format!(r##"backgroundcolor="#{color}" parallaxoriginx="24""##);
        tiled::open(folder.save("map.tmx", room(&attributes, &(sky + &far)))).unwrap()
    })
}

#[test]
fn within_its_bounds_a_room_looks_as_it_does_alone() {
    let (folder, mut world, mut scene) = (folder(), World::new(), Scene::new());
    let places = [[1000.0, -500.0], [1080.0, -500.0]].map(|at| Place::new("map.tmx", at));
    for (place, map) in places.iter().zip(backdrops(&folder)) {
        world.insert(&mut scene, place, map);
    }
    let alone = backdrops(&folder);
    on_both(|gpu| {
        let views = [
            (1.0, 0.0, 80.0),
            (2.0, 0.0, 72.0),
            (0.75, 0.0, 96.0),
            (3.0, 0.0, 40.0),
            (1.5, 0.5, 88.0),
        ];
        for (zoom, rotation, x) in views {
            let mut camera = gpu.camera_at([1000.0 + x, -440.0]);
            camera.set_viewport(gpu.viewport().part([8, 4], [144, 112]));
            camera.set_zoom(zoom);
            camera.set_rotation(rotation);
            let (actual, view) = (gpu.shot(&scene, &camera), scene.view_at(1.0, &camera));
            let each = [0, 1].map(|at| {
                let mut own = camera.clone();
                own.set_position(camera.position() - places[at].position());
                gpu.shot(&alone[at].scene, &own)
            });
            let expected = painted(actual.size().into(), |x, y| {
                let room =
                    world.room_at(view.from_screen([f64::from(x) + 0.499, f64::from(y) + 0.499]));
                room.map_or(Color::TRANSPARENT, |room| {
                    at(&each[usize::from(*room.place() == places[1])], x, y)
                })
            });
            if rotation == 0.0 {
                assert_close(&actual, &expected, 2, &format!("zoom {zoom}"));
            } else {
                assert!(count_differences(&actual, &expected, 2) < 8);
            }
        }
    });
}

#[test]
fn a_clip_limits_picking_and_linked_layers_and_is_free_within_the_room() {
    let (folder, mut world, mut scene) = (folder(), World::new(), Scene::new());
    let [map, _] = backdrops(&folder);
    let far = map.find::<GridLayer>("Far").unwrap();
    let plain = backdrops(&folder);
    world.insert(&mut scene, &Place::new("map.tmx", [0.0, 0.0]), map);
    on_both(|gpu| {
        let mut camera = gpu.camera();
        let view = scene.view(far, &camera);
        assert_eq!(
            [79.0, 81.0].map(|x| scene[far].pick(&view, [x, 60.0]).is_some()),
            [true, false]
        );

        camera.set_zoom(2.0);
        camera.set_bounds(world.rooms()[0].bounds());
        assert_eq!(
            gpu.draw(&scene, &camera).draw_calls,
            gpu.draw(&plain[0].scene, &camera).draw_calls
        );
        assert_eq!(gpu.draw(&scene, &gpu.camera_at([900.0, 0.0])).draw_calls, 0);
        gpu.clear();

        // Linked, it is drawn as a part of a layer that is not clipped.
        let actors = scene.add(CharactersLayer::new());
        scene.link(far, actors, Role::Upright);
        assert_ne!(at(&gpu.shot(&scene, &gpu.camera()), 100, 60), Color::TRANSPARENT);
        assert!(scene.pick(actors, &gpu.camera(), [100.0, 60.0]).is_some());
        scene.remove(actors);
    });
}

#[test]
fn backgrounds_meet_with_no_seam_at_any_zoom() {
    let (folder, mut world, mut scene) = (folder(), World::new(), Scene::new());
    let path = folder.save("map.tmx", room(r##"backgroundcolor="#80ffffff""##, ""));
    for at in 0..16 {
        let place = Place::new(&path, [f64::from(at % 4 * 80), f64::from(at / 4 * 120)]);
        world.insert(&mut scene, &place, tiled::open(&path).unwrap());
    }
    on_both(|gpu| {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..200 {
            let step = [0.5, 0.25, 0.013][round % 3];
            let mut camera =
                gpu.camera_at([150.0, 230.0].map(|at| at + step * f64::from(random.u8(..40))));
            camera.set_zoom(0.75 + step * f64::from(random.u8(..12)));
            let picture = gpu.shot(&scene, &camera);
            assert!(pixels(&picture).all(|(_, color)| color.a == 128), "{camera:?}");
        }
    });
}

#[test]
fn walking_through_a_thousand_rooms_leaves_memory_flat() {
    let folder = folder();
    let text = room(
        r##"backgroundcolor="#102030""##,
        &(row("", "1,2,3,4") + r#"<objectgroup><object gid="1"/></objectgroup>"#),
    );
    let read = |path: &Path| {
        match path.extension().unwrap().to_str().unwrap() {
        "world" => Ok(br#"{"patterns": [{"regexp": "(\\d+)-(\\d+)", "multiplierX": 80, "multiplierY": 120}]}"#.to_vec()),
        "tmx" => Ok(text.clone().into()),
        _ => std::fs::read(folder.path(path.to_str().unwrap())),
    }
    };
    on_both(|gpu| {
        let names = |_: &Path| Ok((0..1000).map(|at| format!("{at}-0.tmx")).collect());
        let mut loader = Loader::new().with_reader(read).with_lister(names).with_watching(true);
        let (mut world, mut scene) = (loader.open_world("long.world").unwrap(), Scene::new());
        let (mut loads, mut art_bytes) = (0, 0);
        let mut walk = |steps: std::ops::Range<u32>| {
            for step in steps {
                let camera = gpu.camera_at([f64::from(step) * 40.0, 60.0]);
                let view = scene.view_at(1.0, &camera).visible_rect();
                world.release(&mut scene, view.grown(50.0));
                for place in world.request(view) {
                    world.insert(&mut scene, &place, loader.open(place.path()).unwrap());
                    loads += 1;
                }
                assert!(
                    loader.reload_world(&mut world, &mut scene) == Default::default()
                        && world.rooms().len() <= 5
                );
                art_bytes += gpu.draw(&scene, &camera).texture_bytes * u64::from(step > 0);
            }
            gpu.objects(20_000)
        };
        let (early, mut late) = (walk(0..400), [0; 6]);
        let usage = allocations::during(|| late = walk(400..1998));
        assert!(usage.kept < 16 << 10, "{usage:?}");
        assert!(
            early.iter().zip(late).all(|(early, late)| late <= early + 4),
            "{early:?} {late:?}"
        );
        // Each room has one pixel of background.
        assert!(loads == 1000 && art_bytes < 1000 * 100, "{loads} {art_bytes}");
    });
}

#[test]
fn rooms_load_on_another_thread_and_each_is_requested_once() {
    let (folder, cache, mut scene) = (folder(), Cache::new(), Scene::new());
    folder.save(
        "a.tmx",
        room("", r#"<objectgroup><object id="1" name="door" x="8"/></objectgroup>"#),
    );
    let path = folder
        .save("a.world", list([("a.tmx", 0), ("a.tmx", 80), ("gone.tmx", 160), ("a.tmx", 900)]));
    let mut world = Loader::new().open_world(path).unwrap();
    let ((ask, asked), (answer, answers)) = (mpsc::channel::<Place>(), mpsc::channel());
    std::thread::spawn(move || {
        let mut loader = Loader::new().with_cache(&cache);
        for place in asked {
            answer.send((loader.open(place.path()), place)).unwrap();
        }
    });
    let near = Rect::new([0.0, 0.0], [200.0, 10.0]);
    for place in [(); 3].map(|()| world.request(near)).concat() {
        ask.send(place).unwrap();
    }
    drop(ask);
    let mut errors = Vec::new();
    for (map, place) in answers {
        match map {
            Ok(map) => _ = world.insert(&mut scene, &place, map),
            Err(error) => errors.push(error.file().unwrap().to_owned()),
        }
    }
    let doors = world
        .rooms()
        .iter()
        .map(|room| room.position().x + room.object_by_id(1).unwrap().position().x);
    assert_eq!(
        (doors.collect::<Vec<_>>(), errors),
        (vec![8.0, 88.0], vec![folder.path("gone.tmx")])
    );

    let gone = world.release(&mut scene, Rect::new([100.0, 0.0], [110.0, 10.0]));
    assert_eq!((gone.len(), scene.ids().count()), (1, 1));
    assert_eq!(world.request(near), [0, 2].map(|at| world.places()[at].clone()));

    let (first, second) = (gone[0].place(), world.places()[1].clone());
    world.remove(&mut scene, first);
    world.remove_place(first);
    assert!(
        world.request(near).is_empty()
            && world.room(first).is_none()
            && world.room(&second).is_some()
    );
}

#[test]
fn sizes_that_are_missing_are_measured_and_wrong_ones_corrected() {
    let (folder, mut loader, mut scene) = (folder(), Loader::new(), Scene::new());
    folder.save("a.tmx", room("", ""));
    let chunk = r#"<layer><data encoding="csv"><chunk x="-3" y="0" width="1" height="1">1</chunk></data></layer>"#;
    folder.save("b.tmx", room(r#"infinite="1""#, chunk));
    let text = r#"{"maps": [{"fileName": "a.tmx", "x": 5}, {"fileName": "b.tmx"}, {"fileName": "a.tmx", "width": 9, "height": 9}]}"#;
    let mut world = loader.open_world(folder.save("a.world", text)).unwrap();
    let spans = |world: &World<Map>| {
        world.places().iter().map(|it| [it.bounds().min.x, it.bounds().max.x]).collect::<Vec<_>>()
    };
    assert_eq!(spans(&world), [[5.0, 85.0], [-128.0, 0.0], [0.0, 9.0]]);
    load_all(&mut loader, &mut world, &mut scene);
    assert_eq!(spans(&world), [[5.0, 85.0], [-128.0, 0.0], [0.0, 80.0]]);
}

#[test]
fn a_bad_world_names_its_file_and_the_cause() {
    let open = |text: &str, names: &[String]| {
        let list = |_: &Path| {
            if names.is_empty() {
                Err(io::ErrorKind::Unsupported.into())
            } else {
                Ok(names.to_vec())
            }
        };
        Loader::new().with_reader(|_| Ok(text.into())).with_lister(list).open_world("a.world")
    };
    let pattern = |regexp: &str| {
        format!(
            r#"{{"patterns": [{{"regexp": "{regexp}", "multiplierX": 80, "multiplierY": 80}}]}}"#
        )
    };
    let names = ["a".repeat(250) + "!", "x_1.tmx".into(), "x_1.png".into(), "._x_1.tmx".into()];
    for (text, cause) in [
        (pattern("(a)(b"), "invalid regexp"),
        (pattern("(a)"), "needs two captures"),
        (pattern("(a{999}){999}(b)"), "size limit"),
        (pattern(&"(".repeat(100_000)), "invalid regexp"),
        (pattern("(?<=a)(b)(c)"), "look-around"),
        (format!(r#"{{"patterns": [{}]}}"#, ["{}"; 65].join(",")), "limit of 64"),
        (list(std::iter::repeat_n(("a.tmx", 0), 32_769)), "limit of 32768"),
        (r#"{"maps": [{"x": 1}]}"#.into(), "no fileName"),
        (r#"{"maps": [{"fileName": "a", "x": 1e12}]}"#.into(), "2^31"),
        (r#"{"maps": [{"fileName": "http://example.invalid/a"}]}"#.into(), "never fetched"),
        (room("", ""), "not a Tiled world: it is a Tiled map"),
    ] {
        let error = open(&text, &names).unwrap_err();
        assert!(
            error.file() == Some(Path::new("a.world")) && error.to_string().contains(cause),
            "{error}"
        );
    }
    assert!(open(&pattern("(a)(b)"), &[]).unwrap_err().to_string().contains("cannot list"));

    // A matcher that backtracks would never finish this.
    let world = open(&pattern("^(a+)+(a*)$"), &names).unwrap();
    assert!(world.places().is_empty() && world.warnings()[0].to_string().contains("no maps"));
    let world = open(&pattern("(x)_(1)"), &names).unwrap();
    assert!(world.places().len() == 1 && world.warnings()[0].to_string().contains("taken for 0"));
}

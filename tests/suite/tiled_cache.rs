//! Maps that share their tilesets.

use std::cell::RefCell;
use std::path::Path;

use multiplane::loading::{Cache, FileKind, Loader};
use multiplane::tiled::Map;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::painted;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

const TILESET: &str = r#"<tileset tilewidth="8" tileheight="8"><image source="art.png"/>
    <tile id="1" type="Wall"><properties><property name="hard" type="bool" value="very"/></properties></tile></tileset>"#;
const EXTERNAL: &str = r#"<tileset firstgid="1" source="../set.tsx"/>"#;
const EMBEDDED: &str = r#"<tileset firstgid="1" name="a" tilewidth="8" tileheight="8"><image source="../art.png"/></tileset>"#;

fn room(tileset: &str) -> String {
    format!(
        r#"<map width="2" height="1" tilewidth="8" tileheight="8">{tileset}<layer><data encoding="csv">1,2</data></layer></map>"#
    )
}

fn wall(map: &Map) -> Tile {
    map.scene[map.find::<GridLayer>("").unwrap()].get([1, 0]).unwrap().clone()
}

#[test]
fn a_shared_tileset_is_read_and_uploaded_once_and_its_tiles_are_equal() {
    let folder = Folder::new();
    folder.save("set.tsx", TILESET);
    on_both(|gpu| {
        for (tileset, reads) in [(EXTERNAL, 4), (EMBEDDED, 3)] {
            let paths = ["one/a.tmx", "two/b.tmx"].map(|name| folder.save(name, room(tileset)));
            let asked = RefCell::new(0);
            let mut loader = Loader::new().with_cache(&Cache::new()).with_reader(|path| {
                *asked.borrow_mut() += 1;
                std::fs::read(path)
            });
            let [a, b] = paths.each_ref().map(|path| loader.open(path).unwrap());
            assert_eq!((wall(&a), a.warnings(), *asked.borrow()), (wall(&b), b.warnings(), reads));
            assert_eq!(a.warnings().len(), usize::from(tileset == EXTERNAL));
            assert!(gpu.draw(&a.scene, &gpu.camera()).texture_bytes > 0);
            assert_eq!(gpu.draw(&b.scene, &gpu.camera()).texture_bytes, 0);
            assert_ne!(wall(&a), wall(&tiled::open(&paths[1]).unwrap()));
        }
    });
}

#[test]
fn tilesets_that_only_look_alike_stay_apart() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_cache(&Cache::new()));
    let twins = EMBEDDED.to_owned() + &EMBEDDED.replace("\"1\"", "\"9\"");
    let first = loader.open(folder.save("maps/a", room(&twins))).unwrap();
    assert_ne!(first.tilesets()[0].tileset(), first.tilesets()[1].tileset());
    let before = wall(&first).image();
    for other in [
        EMBEDDED.replace("name=", "spacing=\"1\" name="),
        EMBEDDED.replace("</tileset>", "<tileoffset x=\"1\"/></tileset>"),
    ] {
        let second = loader.open(folder.save("maps/b", room(&other))).unwrap();
        assert_ne!(wall(&second).tileset(), wall(&first).tileset());
        assert_eq!(wall(&second) == wall(&first), other.contains("tileoffset"));
        assert_eq!(wall(&loader.open(folder.path("maps/a")).unwrap()), wall(&first));
        assert_eq!(wall(&first).image(), before);
    }
}

#[test]
fn a_tileset_opens_on_its_own_and_threads_share_it() {
    let (folder, cache) = (Folder::new(), Cache::new());
    let path = folder.save("maps/a.tmx", room(EXTERNAL));
    assert_eq!(Loader::new().open_tileset(&path).unwrap_err().file(), Some(&*path));
    let set = folder.save("set.tsx", TILESET);
    let maps = std::thread::scope(|threads| {
        let open = || Loader::new().with_cache(&cache).open(&path).unwrap();
        [(); 4].map(|()| threads.spawn(open)).map(|thread| thread.join().unwrap())
    });
    let alone = Loader::new().with_cache(&cache).open_tileset(set).unwrap();
    for map in &maps {
        assert_eq!(wall(map), alone.tileset().tile(1).unwrap());
        assert_eq!(alone.tile_data(&wall(map)).unwrap().class(), "Wall");
    }
    let broken = folder
        .save("broken.tsx", r#"<tileset><tile id="0"><image source="gone.png"/></tile></tileset>"#);
    assert_eq!(
        Loader::new().open_tileset(broken).unwrap_err().file(),
        Some(&*folder.path("gone.png"))
    );
}

#[test]
fn a_file_that_has_been_saved_since_is_read_again() {
    let (folder, mut loader) = (Folder::new(), Loader::new().with_cache(&Cache::new()));
    folder.save("set.tsx", TILESET);
    let path = folder.save("maps/a.tmx", room(EXTERNAL));
    let first = loader.open(&path).unwrap();
    folder.save("set.tsx", TILESET.replace("Wall", "Door"));
    folder.save_image("art.png", &painted([32, 16], |_, _| Color::WHITE));
    let second = loader.open(&path).unwrap();
    assert_eq!(second.tile_data(&wall(&first)).unwrap().class(), "Door");
    assert_eq!((wall(&first), at(&wall(&first).image(), 0, 0)), (wall(&second), Color::WHITE));
}

#[test]
fn what_is_in_use_is_kept_and_the_rest_is_let_go() {
    let art = std::fs::read(Folder::new().path("art.png")).unwrap();
    let mut loader = Loader::new().with_cache(&Cache::new()).with_reader(|path: &Path| {
        Ok(match path.extension().unwrap().to_str().unwrap() {
            "tmx" => room(EXTERNAL).into(),
            "tsx" => TILESET.into(),
            _ => art.clone(),
        })
    });
    let mut walk = |rooms: std::ops::Range<u32>| {
        rooms.map(|at| wall(&loader.open(format!("{at}/maps/room.tmx")).unwrap())).last().unwrap()
    };
    let held = walk(0..1);
    walk(1..50);
    let usage = allocations::during(|| drop(walk(50..1000)));
    assert!(usage.kept < 4096, "{usage:?}");
    assert_eq!(walk(0..1), held);
}

#[test]
fn a_file_whose_kind_has_been_asked_is_not_read_again_unless_it_is_saved() {
    let folder = Folder::new();
    let path = folder.save("maps/level.ldtk", room(""));
    let reads = RefCell::new(0);
    let mut loader = Loader::new().with_reader(|path| {
        *reads.borrow_mut() += 1;
        std::fs::read(path)
    });
    let empty = r#"<map class="Empty" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    assert_eq!(loader.kind_of(&path), Ok(Some(FileKind::TiledMap)));
    folder.save("maps/level.ldtk", empty);
    assert_eq!((loader.open(&path).unwrap().class(), reads.take()), ("Empty", 2));

    assert_eq!(loader.kind_of(&path), Ok(Some(FileKind::TiledMap)));
    assert_eq!((loader.open(&path).unwrap().class(), reads.take()), ("Empty", 1));
    assert_eq!(loader.kind_of(folder.save("empty.ldtk", "")), Ok(Some(FileKind::Ldtk)));
}

#[test]
fn one_loader_shares_with_no_cache_and_is_never_stale_whatever_it_reads_from() {
    let art = std::fs::read(Folder::new().path("art.png")).unwrap();
    let (class, asked) = (RefCell::new("Wall"), RefCell::new(Vec::new()));
    let mut loader = Loader::new().with_reader(|path: &Path| {
        asked.borrow_mut().push(path.file_name().unwrap().to_owned());
        Ok(match path.extension().unwrap().to_str().unwrap() {
            "tmx" => room(EXTERNAL).into(),
            "tsx" => TILESET.replace("Wall", &class.borrow()).into(),
            _ => art.clone(),
        })
    });
    let first = loader.open("one/a.tmx").unwrap();
    assert_eq!(asked.take(), ["a.tmx", "set.tsx", "art.png"]);
    assert_eq!(wall(&loader.open("two/b.tmx").unwrap()), wall(&first));
    assert_eq!(asked.take().len(), 3);
    assert_eq!(loader.open_tileset("./set.tsx").unwrap().tileset(), wall(&first).tileset());

    class.replace("Door");
    let second = loader.open("one/a.tmx").unwrap();
    assert_eq!(second.tile_data(&wall(&first)).unwrap().class(), "Door");
}

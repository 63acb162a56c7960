//! Folders of assets, embedded and on disk.

use multiplane::assets::{self, embed, folder};
use multiplane::*;

use crate::support::art::*;
use crate::support::asset;
use crate::support::folder::Folder;

#[test]
fn an_embedded_folder_loads_what_the_one_on_disk_does() {
    let [embedded, on_disk] = [embed!("tests/fixtures/world"), folder!("tests/fixtures/world")]
        .map(|folder| {
            let mut loader = folder.loader();
            let world = loader.open_world("pattern/pattern.world").unwrap();
            let places = world.places().iter();
            let bounds = places.map(|place| loader.open(place.path()).unwrap().bounds().size());
            (
                world.places().iter().map(|place| place.path().to_owned()).collect::<Vec<_>>(),
                bounds.collect::<Vec<_>>(),
            )
        });
    assert!(embedded.0.len() > 1);
    assert_eq!(embedded, on_disk);
}

#[test]
fn a_file_is_found_by_an_untidy_path_and_a_missing_one_is_named() {
    let valley = embed!("assets/valley");
    assert_eq!(
        valley.read("./trees/../sky.png").unwrap(),
        std::fs::read(asset("valley/sky.png")).unwrap()
    );
    let error = valley.image("moon.png").unwrap_err().to_string();
    assert_eq!(error, "moon.png: cannot read the file: it is not in the embedded folder");
}

#[test]
fn a_folder_beside_the_executable_comes_before_the_crates() {
    let beside = std::env::current_exe().unwrap().with_file_name("docs");
    assert!(folder!("docs").read("tutorial.md").is_ok());
    std::fs::create_dir_all(&beside).unwrap();
    std::fs::write(beside.join("tutorial.md"), "shipped").unwrap();
    let found = [folder!("docs"), assets::Folder::beside_executable("docs").unwrap()];
    let found = found.map(|folder| folder.read("tutorial.md"));
    std::fs::remove_dir_all(&beside).unwrap();
    assert_eq!(found.map(Result::unwrap), [b"shipped"; 2]);
}

#[test]
fn what_comes_from_a_folder_on_disk_is_reloaded() {
    let folder = Folder::new();
    folder.save_image("art.png", &painted([2, 2], |_, _| RED));
    let mut loader = assets::Folder::new(folder.path("")).loader().with_watching(true);
    let mut image = loader.open_image("art.png").unwrap();
    folder.save_image("art.png", &painted([3, 3], |_, _| GREEN));
    loader.reload(&mut image).unwrap();
    assert_eq!(image.pixel([2, 2]), Some(GREEN));
}

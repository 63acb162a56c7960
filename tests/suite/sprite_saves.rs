//! A reload unpacks the frames that a save has changed, and no others.

use multiplane::formats::sprites::SpriteSheet;
use multiplane::loading::Loader;
use multiplane::*;

use crate::support::allocations;
use crate::support::art::painted;
use crate::support::aseprite::*;
use crate::support::folder::Folder;

/// Pixels along a frame of a long animation.
const SIDE: u32 = 64;
const FRAMES: u32 = 100;

fn pictures(sheet: &SpriteSheet) -> Vec<Vec<u8>> {
    sheet.frames().iter().map(|frame| frame.tile().image().rgba().into()).collect()
}

/// Saves each version in turn, and holds the reloaded sheet against one that is opened afresh. Returns how many of the
/// saves changed a picture.
fn follow_saves(folder: &Folder, name: &str, mut saves: impl Iterator<Item = Vec<u8>>) -> usize {
    let mut loader = Loader::new().with_watching(true);
    let mut sheet = loader.open_sprites(folder.save(name, saves.next().unwrap())).unwrap();
    let mut changes = 0;
    for bytes in saves {
        let before = pictures(&sheet);
        let Ok(fresh) = SpriteSheet::open(folder.save(name, bytes)) else { continue };
        assert_eq!(loader.reload(&mut sheet), Ok(true));
        assert_eq!(pictures(&sheet), pictures(&fresh));
        changes += usize::from(pictures(&sheet) != before);
    }
    changes
}

/// The file, and then the file with each of some bytes changed alone.
fn with_each_changed(
    original: &[u8],
    may_change: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Vec<u8>> {
    let edits = (0..original.len()).filter(move |at| may_change(*at));
    edits.flat_map(|at| {
        let mut edited = original.to_vec();
        edited[at] ^= 1;
        [original.to_vec(), edited]
    })
}

#[test]
fn whatever_byte_of_an_aseprite_file_changes_a_reload_shows_what_a_fresh_load_does() {
    let first = vec![
        palette(&[[200, 90, 40, 255], [0, 200, 0, 255], [30, 60, 200, 160], [250, 250, 9, 255]]),
        tileset(2, [2, 1], &[0, 0, 2, 3]),
        layer("back", [9, 0, 0, 0, 255]),
        layer("group", [1, 1, 0, 1, 200]),
        layer("ink", [1, 0, 1, 2, 180]),
        layer("tiles", [1, 2, 1, 0, 255]),
        cel(0, [0, 0], 0, [3, 2], &[0, 1, 2, 3, 0, 1]),
        cel(2, [1, 0], 0, [2, 2], &[3, 1, 0, 2]),
        tilemap(3, [1, 2], &[1, 1 | 1 << 31]),
    ];
    let original = file([3, 2], 8, 3, &[first, vec![linked_cel(0, 0), linked_cel(2, 0)]]);
    let folder = Folder::new();
    assert!(follow_saves(&folder, "a.ase", with_each_changed(&original, |_| true)) > 60);

    let repainted = [7, 8].map(|red| {
        file([1, 1], 32, 1, &[vec![plain_layer("a"), cel(0, [0, 0], 0, [1, 1], &[red, 0, 0, 255])]])
    });
    assert_eq!(follow_saves(&folder, "b.ase", repainted.into_iter()), 1);
}

#[test]
fn whatever_number_of_a_packed_sheet_changes_a_reload_shows_what_a_fresh_load_does() {
    let folder = Folder::new();
    folder.save_image(
        "page.png",
        &painted([12, 12], |x, y| Color::rgba(9 * x as u8, 9 * y as u8, 0, 128)),
    );
    let original =
        b"page.png\npma: false\nwalk\nbounds: 2, 2, 4, 4\noffsets: 0, 2, 6, 6\nrotate: 90\n";
    let numbers = with_each_changed(original, |at| original[at].is_ascii_digit());
    let premultiplied = String::from_utf8_lossy(original).replace("false", "true");
    let upright = premultiplied.replace("90", "0");
    let saves = numbers.chain([original.to_vec(), premultiplied.into(), upright.into()]);
    assert!(follow_saves(&folder, "a.atlas", saves) > 12);
}

/// The memory that a reload needs, where `save` changes the last frame's last pixel. It would take that of all frames
/// to compare their pixels.
fn peak_of_reload(save: impl Fn(&Folder, Color) -> std::path::PathBuf) -> isize {
    let folder = Folder::new();
    let mut loader = Loader::new().with_watching(true);
    let mut sheet = loader.open_sprites(save(&folder, Color::BLACK)).unwrap();
    save(&folder, Color::WHITE);
    let usage = allocations::during(|| assert_eq!(loader.reload(&mut sheet), Ok(true)));
    let last = sheet.frames().last().unwrap().tile().image();
    assert_eq!(last.pixel([SIDE - 1; 2]), Some(Color::WHITE));
    usage.peak
}

#[test]
fn a_reload_leaves_the_frames_that_have_not_changed_packed() {
    let all_frames = (4 * SIDE * SIDE * FRAMES) as isize;
    let aseprite = peak_of_reload(|folder, Color { r, g, b, a }| {
        let corner = [SIDE as i16 - 1; 2];
        let mut frames = vec![vec![cel(0, corner, 0, [1, 1], &[9; 4])]; FRAMES as usize - 1];
        frames[0].insert(0, plain_layer("a"));
        frames.push(vec![cel(0, corner, 0, [1, 1], &[r, g, b, a])]);
        folder.save("a.ase", file([SIDE as u16; 2], 32, 1, &frames))
    });
    assert!(aseprite < all_frames / 4);

    let packed = peak_of_reload(|folder, color| {
        let page = painted([FRAMES, 1], |x, _| if x == FRAMES - 1 { color } else { Color::BLACK });
        folder.save_image("page.png", &page);
        let last = SIDE - 1;
        let region =
            |x| format!("f{x}\nbounds: {x}, 0, 1, 1\noffsets: {last}, 0, {SIDE}, {SIDE}\n");
        folder.save("a.atlas", format!("page.png\n{}", (0..FRAMES).map(region).collect::<String>()))
    });
    assert!(packed < all_frames / 4);
}

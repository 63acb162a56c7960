//! Packed sheets.

use std::path::Path;

use fastrand::Rng;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::vec2;
use multiplane::loading::Loader;
use multiplane::*;

use crate::support::art::painted;
use crate::support::fixture;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::mutation::mutate;
use crate::support::pictures::*;

const FORMS: [&str; 3] = ["array", "hash", "phaser"];

#[test]
fn three_packings_of_the_same_frames_give_the_same_frames() {
    let [array, others @ ..] =
        FORMS.map(|form| SpriteSheet::open(fixture(&format!("sheets/{form}.json"))).unwrap());
    assert_eq!(
        (array.frames()[0].name(), array.frames()[0].anchor()),
        ("walk_9.png", Some(vec2(0.5, 0.5)))
    );
    for other in others {
        assert_eq!(
            (other.frames().len(), other.frames()[0].name()),
            (array.frames().len(), "walk_9.png")
        );
        for frame in array.frames() {
            let name = frame.name().strip_suffix(".png").unwrap();
            assert_same(&other.frame(name).unwrap().tile().image(), &frame.tile().image(), name);
        }
    }
}

#[test]
fn a_trimmed_and_turned_frame_flips_and_pivots_as_the_whole_picture_does() {
    let whole = painted([12, 10], |x, y| {
        if (2..7).contains(&x) && (1..4).contains(&y) {
            Color::rgb(30 * x as u8, 60 * y as u8, 9)
        } else {
            Color::TRANSPARENT
        }
    });
    let folder = Folder::new();
    // The piece's top left corner is then at the top right of where it lies.
    folder.save_image(
        "packed.png",
        &painted([4, 7], |x, y| if x >= 1 && y >= 2 { at(&whole, y, 4 - x) } else { Color::WHITE }),
    );
    let text = r#"{"meta": {"image": "packed.png"}, "frames": {"a": {"frame": {"x": 1, "y": 2, "w": 5, "h": 3}, "rotated": true,
        "spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3}, "sourceSize": {"w": 12, "h": 10}, "anchor": {"x": 0.25, "y": 0.5}}}}"#;
    let sheet = SpriteSheet::open(folder.save("sheet.json", text)).unwrap();
    let frame = sheet.frame("a").unwrap();
    on_both(|gpu| {
        let [actual, expected] =
            [frame.tile().clone(), Tileset::collection([whole.clone()]).tile(0).unwrap()].map(
                |tile| {
                    let (mut scene, mut layer) = (Scene::new(), CharactersLayer::new());
                    for (flip, x) in Flip::ALL.into_iter().zip(1..) {
                        let character = Character::new(tile.clone())
                            .with_anchor(frame.anchor().unwrap())
                            .with_flip(flip);
                        layer.add(character.clone().with_position([f64::from(x) * 17.0, 20.0]));
                        layer.add(
                            character
                                .with_position([f64::from(x) * 17.0, 70.0])
                                .with_rotation(1.0)
                                .with_scale([-2.0, 2.0]),
                        );
                    }
                    scene.add(layer);
                    gpu.shot(&scene, &gpu.camera())
                },
            );
        assert_same(&actual, &expected, "flips");
    });
}

fn open(text: impl AsRef<[u8]>) -> Result<SpriteSheet> {
    let read = |path: &Path| match path.to_str() {
        Some("a.json") => Ok(text.as_ref().into()),
        Some("a.png") => std::fs::read(fixture("inputs/reference/tiles.png")),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    };
    Loader::new().with_reader(read).open_sprites("a.json")
}

const EXPORT: &str = r#"{"frames": {
    "z": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 50}, "y": {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": null},
    "x": {"frame": {"x": 16, "y": 0, "w": 8.0, "h": 8}, "duration": 200}}, "animations": {"blink": ["x", "z", "gone"]},
    "meta": {"scale": "1", "frameTags": [{"name": "swing", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}],
    "slices": [{"name": "hand", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 1, "y": 2}}]}]}}"#;

#[test]
fn tags_animations_and_slices_come_with_the_frames_however_the_file_is_encoded() {
    let utf16: Vec<u8> =
        format!("\u{feff}{EXPORT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in
        [EXPORT.into(), format!("\u{feff}{}", EXPORT.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        let sheet = open(text).unwrap();
        assert_eq!(
            sheet.frames().iter().map(|it| (it.name(), it.duration())).collect::<Vec<_>>(),
            [("z", 0.05), ("y", 0.1), ("x", 0.2)]
        );
        assert_eq!(
            sheet.clips().map(|(name, clip)| (name, clip.duration())).collect::<Vec<_>>(),
            [("swing", 0.65), ("blink", 0.25)]
        );
        assert_eq!(
            sheet.frames().iter().map(|it| it.anchor()).collect::<Vec<_>>(),
            [None, Some(vec2(0.25, 0.5)), Some(vec2(0.25, 0.5))]
        );
        assert!(sheet.warnings()[0].to_string().contains("\"blink\""));
    }
}

#[test]
fn a_bad_sheet_names_its_file_and_the_cause() {
    let frame = |rest: &str| {
        format!(r#"{{"frames": [{{"filename": "f", "frame": {{"w": 8, "h": 20}}{rest}}}]}}"#)
    };
    for (text, message) in [
        (frame(""), "a.json: the frame \"f\" lies outside its image"),
        (
            frame(r#", "sourceSize": {"w": 1e9, "h": 1}"#),
            "a.json: the frame \"f\": the image is 1000000000x1; the limit",
        ),
        (
            format!(
                r#"{{"frames": [{}]}}"#,
                [r#"{"sourceSize": {"w": 9000, "h": 9000}}"#; 7].join(",")
            ),
            "a.json: the 7 frames are past the limit",
        ),
        (
            format!(r#"{{"frames": [{}]}}"#, ["{}"; 65_537].join(",")),
            "a.json:1: invalid JSON for a sprite sheet: a list is longer",
        ),
        (EXPORT[..200].into(), "a.json:3: invalid JSON"),
        ("{}".into(), "a.json: not a sprite sheet: it has no frames"),
        ("<map/>".into(), "a.json: not a sprite sheet: it is a Tiled map"),
        (format!("// A note\n{EXPORT}"), "a.json: not a sprite sheet: it is not a JSON object"),
    ] {
        let error = open(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
#[ignore = "slow"]
fn a_cut_or_mutated_sheet_never_panics_and_what_loads_can_be_unpacked() {
    let mut outcomes = [0, 0];
    for seed in 0..3000 {
        let (mut random, path) =
            (Rng::with_seed(seed), fixture(&format!("sheets/{}.json", FORMS[seed as usize % 3])));
        let read = |file: &Path| {
            let mut bytes = if seed % 4 == 0 && file == path {
                EXPORT.replace("\"scale\": \"1\"", "\"image\": \"hash.png\"").into()
            } else {
                std::fs::read(file)?
            };
            if file == path {
                mutate(&mut random, &mut bytes);
            }
            Ok(bytes)
        };
        let loaded = Loader::new().with_reader(read).open_sprites(&path);
        outcomes[usize::from(loaded.is_ok())] += 1;
        match loaded {
            Ok(sheet) => assert!(
                sheet.frames().iter().all(|it| it.tile().image().size() == it.tile().size())
            ),
            Err(error) => assert!(error.file().is_some(), "seed {seed}: {error}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 400), "{outcomes:?}");
}

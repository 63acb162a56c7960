//! Aseprite files, made here chunk by chunk.

use fastrand::Rng;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::glm::vec2;
use multiplane::loading::Loader;
use multiplane::*;

use crate::command_line::render;
use crate::support::aseprite::*;
use crate::support::folder::Folder;
use crate::support::gpu::on_both;
use crate::support::mutation::mutate;
use crate::support::pictures::*;
use crate::support::{allocations, asset};

const RED: [u8; 4] = [200, 0, 0, 255];
const GREEN: [u8; 4] = [0, 200, 0, 255];
const BLUE: [u8; 4] = [0, 0, 200, 255];
const CLEAR: [u8; 4] = [0; 4];

fn open(bytes: &[u8]) -> Result<SpriteSheet> {
    Loader::new().with_reader(|_| Ok(bytes.into())).open_sprites("a.ase")
}

fn pixels_of(sheet: &SpriteSheet, frame: usize) -> Vec<[u8; 4]> {
    sheet.frames()[frame].tile().image().rgba().as_chunks().0.into()
}

fn dot(layer: u16, x: i16, color: [u8; 4]) -> Chunk {
    cel(layer, [x, 0], 0, [1, 1], &color)
}

#[test]
fn every_colour_mode_is_read() {
    let grey = file(
        [2, 1],
        16,
        1,
        &[vec![plain_layer("a"), cel(0, [-1, 0], 0, [2, 1], &[1, 2, 90, 128])]],
    );
    assert_eq!(pixels_of(&open(&grey).unwrap(), 0), [[90, 90, 90, 128], CLEAR]);
    for (flags, second) in [(1, CLEAR), (9, GREEN)] {
        let first = vec![
            palette(&[RED, GREEN]),
            layer("a", [flags, 0, 0, 0, 255]),
            cel(0, [0, 0], 0, [3, 1], &[0, 1, 200]),
        ];
        let sheet =
            open(&file([3, 1], 8, 1, &[first, vec![palette(&[BLUE]), linked_cel(0, 0)], vec![]]))
                .unwrap();
        assert_eq!(
            [0, 1, 2].map(|frame| pixels_of(&sheet, frame)),
            [[RED, second, CLEAR], [BLUE, second, CLEAR], [CLEAR; 3]]
        );
        assert_eq!(sheet.frames()[2].duration(), 0.3);
    }
}

#[test]
fn blend_modes_are_w3cs_over_what_is_opaque_and_aseprites_over_what_is_not() {
    let blend = |mode, backdrop, source| {
        let chunks = vec![
            plain_layer("a"),
            layer("b", [1, 0, 0, mode, 255]),
            dot(0, 0, backdrop),
            dot(1, 0, source),
        ];
        pixels_of(&open(&file([1, 1], 32, 1, &[chunks])).unwrap(), 0)[0]
    };
    // The channels are 0.2, 0.6 and 0.8 under 0.8, 0.4 and 0.2.
    let expected = [
        [0.8, 0.4, 0.2],
        [0.16, 0.24, 0.16],
        [0.84, 0.76, 0.84],
        [0.32, 0.52, 0.68],
        [0.2, 0.4, 0.2],
        [0.8, 0.6, 0.8],
        [1.0, 1.0, 1.0],
        [0.0, 0.0, 0.0],
        [0.68, 0.48, 0.32],
        [0.3488, 0.552, 0.704],
        [0.6, 0.2, 0.6],
        [0.68, 0.52, 0.68],
        [0.804, 0.404, 0.204],
        [0.2, 0.6, 0.8],
        [0.804, 0.404, 0.204],
        [0.196, 0.596, 0.796],
        [1.0, 1.0, 1.0],
        [0.0, 0.2, 0.6],
        [0.25, 1.0, 1.0],
    ];
    for (mode, expected) in (0..).zip(expected) {
        let actual = blend(mode, [51, 153, 204, 255], [204, 102, 51, 255]);
        assert!(
            (0..3).all(|at| (f64::from(actual[at]) - 255.0 * expected[at]).abs() <= 0.51),
            "{mode}: {actual:?}"
        );
    }
    // W3C's formula would give 153.
    assert_eq!(blend(1, [0, 0, 0, 102], [255; 4]), [92, 92, 92, 255]);
}

#[test]
fn groups_hidden_layers_and_z_decide_what_is_on_top() {
    let layers = [
        plain_layer("floor"),
        layer("group", [1, 1, 0, 0, 128]),
        layer("under", [1, 0, 1, 0, 255]),
        layer("over", [1, 0, 1, 0, 255]),
        layer("reference", [65, 0, 0, 0, 255]),
        layer("shut", [0, 1, 0, 0, 255]),
        layer("inside", [1, 0, 1, 0, 255]),
    ];
    let cels = [dot(2, 0, GREEN), dot(3, 0, BLUE), dot(4, 0, RED), dot(6, 0, RED)];
    let floor = |z| cel(0, [0, 0], z, [1, 1], &RED);
    let first = [&layers[..], &cels, &[floor(0)]].concat();
    let frames = [first, [&cels[..], &[floor(2)]].concat(), [&cels[..], &[floor(3)]].concat()];
    for (flags, expected) in [(1, [BLUE, BLUE, RED]), (3, [[100, 0, 100, 255], RED, RED])] {
        let sheet = open(&file([1, 1], 32, flags, &frames)).unwrap();
        assert_eq!([0, 1, 2].map(|frame| pixels_of(&sheet, frame)[0]), expected);
    }

    let bytes = file([1, 1], 32, 1, &frames);
    let choose = |names: &[&str]| {
        Loader::new()
            .with_reader(|_| Ok(bytes.clone()))
            .open_sprite_layers("a.ase", names.iter().copied())
    };
    for (names, color) in [
        (&["group/under"][..], GREEN),
        (&["floor", "group"], BLUE),
        (&["inside"], RED),
        (&[], CLEAR),
    ] {
        assert_eq!(pixels_of(&choose(names).unwrap(), 0), [color], "{names:?}");
    }
    assert!(
        choose(&["hat"])
            .unwrap_err()
            .to_string()
            .starts_with("a.ase: there is no layer \"hat\" among floor, group, group/under")
    );
}

#[test]
fn tilemaps_flip_as_in_tiled_and_a_tile_that_is_missing_is_a_warning() {
    let tiles = [[BLUE; 4], [RED, GREEN, CLEAR, CLEAR]];
    let chunks = vec![
        tileset(2, [2, 2], tiles.as_flattened().as_flattened()),
        layer("a", [1, 2, 0, 0, 255]),
        tilemap(0, [5, 1], &[1 | 1 << 31, 1 | 1 << 30, 1 | 5 << 29, 0, 77]),
    ];
    let sheet = open(&file([10, 1], 32, 1, &[chunks])).unwrap();
    assert_eq!(pixels_of(&sheet, 0)[..8], [GREEN, RED, CLEAR, CLEAR, CLEAR, RED, CLEAR, CLEAR]);
    assert!(sheet.warnings()[0].to_string().starts_with("a.ase: a tilemap names tile 77"));
}

#[test]
fn tags_play_in_their_directions_as_often_as_they_say() {
    let cases: [(&str, [u16; 4], &[u32]); 8] = [
        ("forward", [0, 2, 0, 0], &[0, 1, 2]),
        ("reverse", [1, 3, 1, 2], &[3, 2, 1, 3, 2, 1]),
        ("there and back", [1, 3, 2, 2], &[1, 2, 3, 2, 1]),
        ("there", [1, 3, 2, 1], &[1, 2, 3]),
        ("for ever", [0, 3, 2, 0], &[0, 1, 2, 3, 2, 1]),
        ("back and there", [0, 2, 3, 3], &[2, 1, 0, 1, 2, 1, 0]),
        ("still", [2, 2, 2, 0], &[2]),
        ("too long", [2, 9, 0, 1], &[2, 3]),
    ];
    let with_tags = |chunk| open(&file([1, 1], 32, 1, &[vec![chunk], vec![], vec![], vec![]]));
    let sheet = with_tags(tags(&cases.map(|it| (it.0, it.1)))).unwrap();
    for (name, tag @ [.., repeats], expected) in cases {
        // Each is alone, so that none lies inside another.
        let sheet = with_tags(tags(&[(name, tag)])).unwrap();
        let (character, mut now) = (Character::from_clip(sheet.clip(name).unwrap(), 0.0), 0.0);
        for (step, &number) in expected.iter().enumerate() {
            assert_eq!(
                (character.frame(now), character.tile(now).index()),
                (Some(step), number),
                "{name}"
            );
            now += sheet.frames()[number as usize].duration();
        }
        assert!((sheet.clip(name).unwrap().duration() - now).abs() < 1e-9, "{name}");
        assert_eq!(character.has_finished(now), repeats > 0, "{name}");
    }
    assert_eq!((sheet.all_frames().duration(), sheet.warnings().len()), (1.0, 1));

    let sheet = open(&file([1, 1], 32, 1, &[vec![tags(&[("long", [0, 0, 0, 65535])])]])).unwrap();
    assert_eq!((sheet.clip("long").unwrap().duration(), sheet.warnings().len()), (0.1, 1));
}

#[test]
fn slices_give_boxes_pivots_and_panels() {
    let keys = [[0, 1, 0, 3, 2, 1, 0, 1, 1, 2, 2], [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]];
    let row = [CLEAR, RED, GREEN, BLUE].concat();
    let first =
        vec![plain_layer("a"), cel(0, [0, 0], 0, [4, 2], &row.repeat(2)), slice("box", &keys)];
    let sheet = open(&file([4, 2], 32, 1, &[first, vec![], vec![]])).unwrap();
    let slice = sheet.slice("box", sheet.frames()[1].tile()).unwrap();
    assert_eq!(
        (slice.bounds(), slice.pivot()),
        (Rect::new([1.0, 0.0], [4.0, 2.0]), Some(vec2(3.0, 2.0)))
    );
    assert_eq!([1, 2].map(|frame| sheet.frames()[frame].anchor()), [Some(vec2(0.75, 1.0)), None]);
    assert!(
        sheet.slice("box", sheet.frames()[2].tile()).is_none()
            && sheet.frame_of(slice.tile().unwrap()).is_none()
    );

    let mut scene = Scene::new();
    let layer = scene.add(shapes::ShapesLayer::new());
    scene[layer].add(slice.panel(Rect::new([0.0, 0.0], [20.0, 9.0])).unwrap());
    on_both(|gpu| {
        let picture = gpu.shot(&scene, &gpu.camera());
        assert_eq!(
            [0, 1, 18, 19, 20].map(|x| channels(at(&picture, x, 4))),
            [RED, GREEN, GREEN, BLUE, CLEAR]
        );
    });
}

#[test]
fn a_save_reaches_characters_and_restarts_only_the_clips_that_it_changes() {
    let sprite = |color, last| {
        file(
            [1, 1],
            32,
            1,
            &[
                vec![
                    plain_layer("a"),
                    dot(0, 0, color),
                    tags(&[("stand", [0, 0, 0, 0]), ("walk", [0, last, 0, 0])]),
                ],
                vec![],
            ],
        )
    };
    on_both(|gpu| {
        let (folder, mut loader, mut scene) =
            (Folder::new(), Loader::new().with_watching(true), Scene::new());
        let mut sheet = loader.open_sprites(folder.save("a.ase", sprite(RED, 0))).unwrap();
        assert_eq!(
            sheet.frames()[0].tile(),
            loader.open_sprites(folder.path("a.ase")).unwrap().frames()[0].tile()
        );
        let [stand, walk] = ["stand", "walk"].map(|name| sheet.clip(name).unwrap().clone());
        let actors = scene.add(CharactersLayer::new());
        scene[actors].add(Character::from_clip(&walk, 0.0).with_anchor([0.0, 0.0]));
        assert_eq!(channels(at(&gpu.shot(&scene, &gpu.camera()), 0, 0)), RED);

        folder.save("a.ase", &sprite(GREEN, 1)[..150]);
        assert!(loader.reload(&mut sheet).is_err() && !loader.reload(&mut sheet).unwrap());
        folder.save("a.ase", sprite(GREEN, 1));
        assert!(loader.reload(&mut sheet).unwrap());
        assert_eq!(channels(at(&gpu.shot(&scene, &gpu.camera()), 0, 0)), GREEN);
        assert!(sheet.clip("stand") == Some(&stand) && sheet.clip("walk") != Some(&walk));
    });
}

#[test]
fn render_draws_a_frame_with_the_layers_that_are_asked_for() {
    let path = asset("platformer/hero.aseprite");
    let sword =
        Loader::new().open_sprite_layers(&path, ["Sword"]).unwrap().frames()[14].tile().image();
    assert_close(
        &premultiplied(&render(&path, "--frame 14 --show-layer Sword").picture.unwrap()),
        &premultiplied(&sword),
        1,
        "sword",
    );
    assert_eq!(render(&path, "").picture.unwrap(), Image::open(&path).unwrap());
    assert!(render(&path, "--frame 17").stderr.contains("no frame 17: they run from 0 to 16"));
}

#[test]
fn false_claims_are_refused_before_memory_is_spent() {
    let with = |chunk: Chunk| file([8, 8], 32, 1, &[vec![plain_layer("a"), chunk]]);
    let many = |frames: usize, first: Vec<Chunk>| {
        file([8192, 8192], 32, 3, &[vec![first], vec![vec![]; frames - 1]].concat())
    };
    let nested = (0..51).map(|depth| layer("", [1, 1, depth, 0, 255])).collect();
    for (bytes, cause) in [
        (file([65535, 65535], 32, 1, &[vec![]]), "limit"),
        (file([0, 8], 32, 1, &[vec![]]), "0x8"),
        (file([8, 8], 24, 1, &[vec![]]), "24 bits"),
        (with(cel(0, [0, 0], 0, [65535, 65535], &RED)), "limit is 64 M"),
        (with(cel(0, [0, 0], 0, [8000, 8000], &RED)), "but there are 4"),
        (with(tileset(u32::MAX, [16, 16], &RED)), "limit is 64 M"),
        (with(dot(7, 0, RED)), "layer 7"),
        (with(linked_cel(0, 0)), "linked to frame 0"),
        (with(tilemap(0, [1, 1], &[0])), "kind 3"),
        (with(layer("b", [1, 0, 0, 19, 255])), "blend mode, 19"),
        (with(tags(&[("a", [0, 0, 0, 16000]); 17])), "limit of 262144"),
        (with(dot(0, 0, RED))[..170].into(), "cut off"),
        (many(9, vec![]), "512 M"),
        (
            file(
                [1, 1],
                32,
                1,
                &[
                    vec![vec![plain_layer("a"), cel(0, [0, 0], 0, [8192, 8192], &RED)]],
                    vec![vec![linked_cel(0, 0)]; 40],
                ]
                .concat(),
            ),
            "2048 M",
        ),
        (many(1, nested), "limit of 50"),
        (
            many(
                1,
                vec![layer("", [1, 1, 0, 0, 255]), layer("", [1, 0, 1, 0, 255]), dot(1, 0, RED)],
            ),
            "256 M",
        ),
    ] {
        let usage = allocations::during(|| {
            let error = open(&bytes).unwrap_err().to_string();
            assert!(error.starts_with("a.ase: ") && error.contains(cause), "{cause}: {error}");
        });
        assert!(usage.peak < 32 << 20, "{cause}: {usage:?}");
    }
    let usage =
        allocations::during(|| assert_eq!(open(&many(8, vec![])).unwrap().frames().len(), 8));
    assert!(usage.peak < 1 << 20, "{usage:?}");
}

#[test]
fn a_cut_or_mutated_file_never_panics_and_what_loads_can_be_flattened() {
    let first = vec![
        palette(&[RED, GREEN, BLUE]),
        tileset(2, [2, 1], &[0, 0, 2, 0]),
        layer("g", [1, 1, 0, 2, 99]),
        layer("a", [1, 2, 1, 12, 255]),
        tilemap(1, [2, 1], &[1, 1 | 1 << 29]),
    ];
    let files = [
        std::fs::read(asset("platformer/slime.aseprite")).unwrap(),
        file([4, 4], 8, 3, &[first, vec![linked_cel(1, 0), slice("s", &[[1; 11]])]]),
    ];
    let mut outcomes = [0, 0];
    for seed in 0..6000 {
        let (mut random, mut bytes) = (Rng::with_seed(seed), files[seed as usize % 2].clone());
        let at = random.usize(..bytes.len());
        if seed % 3 == 0 {
            mutate(&mut random, &mut bytes);
        } else {
            bytes[at] = random.choice([0, 1, 2, 3, 127, 128, 255]).unwrap();
        }
        let loaded = open(&bytes);
        outcomes[usize::from(loaded.is_ok())] += 1;
        match loaded {
            Ok(sheet) => assert!(
                sheet.frames().iter().all(|it| it.tile().image().size() == it.tile().size())
            ),
            Err(error) => assert!(error.file().is_some(), "seed {seed}: {error}"),
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
    assert!((0..files[0].len()).all(|end| open(&files[0][..end]).is_err()));
}

#[test]
fn no_z_index_puts_a_cel_behind_the_background() {
    let layers = [layer("Paper", [1 | 8, 0, 0, 0, 255]), plain_layer("Ink")];
    let cels = [cel(0, [0, 0], 9, [1, 1], &RED), cel(1, [0, 0], -9, [1, 1], &GREEN)];
    let sheet = open(&file([1, 1], 32, 1, &[[layers, cels].concat()])).unwrap();
    assert_eq!(pixels_of(&sheet, 0), [GREEN]);
}

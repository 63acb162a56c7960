//! Bitmap fonts in each form, and font files that are broken.

use std::path::Path;
use std::{fs, io};

use fastrand::Rng;
use multiplane::text::{Font, Label, Pitch};
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::fonts::dejavu_path;
use crate::support::gpu::on_both;
use crate::support::pictures::*;

pub const TEXT: &str = "info face=\"Two Blocks\" size=-8 bold=0 padding=0,0,0,0
common lineHeight=10 base=8 scaleW=8 scaleH=4 pages=1 packed=0
page id=0 file=\"the page.png\"
chars count=3
char id=32   x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15
char id=65   x=0 y=0 width=3 height=4 xoffset=1 yoffset=2 xadvance=6 page=0 chnl=15 letter=\"=\"
char id=937  x=4 y=1 width=4 height=2 xoffset=-1 yoffset=7 xadvance=5 page=0 chnl=15
kernings count=1
kerning first=65 second=937 amount=-1
";

const JSON: &str = r#"{"pages": ["the page.png"], "chars": [
{"id": 32, "x": 0, "y": 0, "width": 0, "height": 0, "xoffset": 0, "yoffset": 0, "xadvance": 3},
{"id": 65, "char": "A", "x": 0, "y": 0, "width": 3, "height": 4, "xoffset": 1, "yoffset": 2, "xadvance": "6", "page": 0},
{"id": 937, "x": 4, "y": 1, "width": 4, "height": 2, "xoffset": -1, "yoffset": 7, "xadvance": 5.2, "chnl": 15}],
"info": {"face": "Two Blocks", "size": 8}, "common": {"lineHeight": 10, "base": 8, "scaleW": 8, "scaleH": 4},
"kernings": [{"first": 65, "second": 937, "amount": -1}]}"#;

fn xml() -> String {
    let element = |line: &str| {
        let quoted = line.replace("Two B", "Two_B").replace("the p", "the_p").replace('"', "");
        let words = quoted.split_whitespace().map(|word| match word.split_once('=') {
            Some((name, value)) => format!("{name}=\"{}\"", value.replace('_', " ")),
            None => word.to_owned(),
        });
        format!("<{}/>", words.collect::<Vec<_>>().join(" "))
    };
    format!(
        "<?xml version=\"1.0\"?>\n<font>{}</font>",
        TEXT.lines().map(element).collect::<String>()
    )
}

fn binary() -> Vec<u8> {
    let shorts = |shorts: &[i16]| shorts.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [&shorts(&[-8, 0, 0, 0, 0, 0, 0])[..], b"Two Blocks\0"].concat(),
        [shorts(&[10, 8, 8, 4, 1, 0, 0]), vec![0]].concat(),
        b"the page.png\0".to_vec(),
        shorts(
            [
                [32, 0, 0, 0, 0, 0, 0, 0, 3, 0xF00],
                [65, 0, 0, 0, 3, 4, 1, 2, 6, 0xF00],
                [937, 0, 4, 1, 4, 2, -1, 7, 5, 0xF00],
            ]
            .as_flattened(),
        ),
        shorts(&[65, 0, 937, 0, -1]),
    ];
    let block = |(kind, bytes): (u8, Vec<u8>)| {
        [vec![kind], (bytes.len() as u32).to_le_bytes().into(), bytes].concat()
    };
    [b"BMF\x03".to_vec(), (1..).zip(blocks).flat_map(block).collect()].concat()
}

fn png(image: &Image) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    image.save_png(folder.path().join("a.png")).unwrap();
    fs::read(folder.path().join("a.png")).unwrap()
}

fn open(bytes: &[u8], page: &[u8]) -> Result<Font> {
    Font::open_with("fonts/a.fnt", |path| match path.to_str() {
        Some("fonts/a.fnt") => Ok(bytes.to_vec()),
        Some("fonts/the page.png") => Ok(page.to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    })
}

#[test]
fn each_form_of_bmfont_places_and_kerns_its_glyphs() {
    let page = painted([8, 4], |x, _| {
        [RED, Color::TRANSPARENT, BLUE][usize::from(x > 2) + usize::from(x > 3)]
    });
    let on_black = painted([8, 4], |x, _| if x == 3 { Color::BLACK } else { Color::WHITE });
    let windows = format!("\u{feff}{}", TEXT.replace('\n', "\r\n"));
    on_both(|gpu| {
        for (bytes, page, [first, second]) in [
            (TEXT.as_bytes(), &page, [RED, BLUE]),
            (windows.as_bytes(), &page, [RED, BLUE]),
            (xml().as_bytes(), &page, [RED, BLUE]),
            (&binary(), &page, [RED, BLUE]),
            (JSON.as_bytes(), &page, [RED, BLUE]),
            (format!("\u{feff}\r\n{JSON}").as_bytes(), &page, [RED, BLUE]),
            (TEXT.replace("bold=0", &"a".repeat(9000)).as_bytes(), &page, [RED, BLUE]),
            (TEXT.as_bytes(), &on_black, [Color::WHITE; 2]),
        ] {
            let font = open(bytes, &png(page)).unwrap();
            assert_eq!((font.family(), font.size()), ("Two Blocks", 8.0));
            let label = Label::new("AΩ A").with_font(&font);
            assert_eq!(label.extent(), glm::vec2(19.0, 10.0));
            let expected = painted([20, 10], |x, y| match (x, y) {
                (1..4 | 14..17, 2..6) => first,
                (4..8, 7..9) => second,
                _ => Color::TRANSPARENT,
            });
            let shot = gpu.shot(&scene_of(layer_of(label)), &gpu.camera());
            assert_same(&crop(&shot, [0, 0], [20, 10]), &expected, "AΩ A");
        }
    });
}

#[test]
fn a_grid_is_set_at_a_fixed_pitch_or_by_its_paint() {
    let sheet = painted([12, 10], |x, y| {
        if (x, y / 5) == (8, 0) || (x < 3 && y >= 5) { RED } else { Color::TRANSPARENT }
    });
    on_both(|gpu| {
        for (pitch, columns) in
            [(Pitch::Fixed, [2, 6, 7, 8, 20]), (Pitch::Proportional, [0, 2, 3, 4, 9])]
        {
            let font = Font::from_grid(sheet.clone(), [6, 5], " i\nm", pitch).unwrap();
            let shot =
                gpu.shot(&scene_of(layer_of(Label::new("im i").with_font(&font))), &gpu.camera());
            assert_eq!((0..40).filter(|&x| at(&shot, x, 4) == RED).collect::<Vec<_>>(), columns);
        }
    });
    let error = Font::from_grid(sheet.clone(), [6, 5], "abcde", Pitch::Fixed).unwrap_err();
    assert_eq!(error.to_string(), "a sheet of 12x10 has 4 cells of 6x5, for 5 letters");
    assert!(Font::from_grid(sheet, [0, 5], "", Pitch::Fixed).is_err());
}

#[test]
fn a_broken_font_is_named_with_its_cause() {
    let (page, outlines) = (png(&noise(1, [8, 4], true)), fs::read(dejavu_path("Sans")).unwrap());
    for (bytes, cause) in [
        (&outlines[..outlines.len() - 9], "cut off"),
        (&outlines[..30], "cut off"),
        (&binary()[..70], "cut off"),
        (&xml().as_bytes()[..400], "fonts/a.fnt"),
        (&TEXT.as_bytes()[..TEXT.find("char id=32").unwrap()], "cut off"),
        (&TEXT.as_bytes()[..TEXT.find("xadvance=5").unwrap()], "no number `xadvance`"),
        (TEXT.replace("width=4", "width=5").as_bytes(), "glyph 937"),
        (TEXT.replace("page id=0", "page id=1").as_bytes(), "page 0, which is not listed"),
        (&JSON.as_bytes()[..200], "invalid JSON"),
        (JSON.replace("xoffset", "left").as_bytes(), "no number `xoffset`"),
        (br#"{"frames": []}"#, "not a BMFont"),
        (b"wOF2 and so on", "web font"),
        (b"", "not a TrueType"),
    ] {
        let error = open(bytes, &page).unwrap_err();
        assert!(
            error.file() == Some(Path::new("fonts/a.fnt")) && error.to_string().contains(cause),
            "{error}"
        );
    }
    assert_eq!(
        open(TEXT.as_bytes(), b"no picture").unwrap_err().file(),
        Some(Path::new("fonts/the page.png"))
    );
    assert_eq!(Font::open("none.ttf").unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(Font::decode(outlines).unwrap().family(), "DejaVu Sans");
}

#[test]
fn a_mutated_font_is_refused_or_drawn() {
    let page = png(&noise(1, [8, 4], true));
    let field = format!("{TEXT}distanceField fieldType=msdf distanceRange=4");
    let outlines = fs::read(dejavu_path("SansMono")).unwrap();
    let files = [TEXT.into(), xml().into(), binary(), outlines, field.into(), JSON.into()];
    on_both(|gpu| {
        let (mut random, mut outcomes) = (Rng::with_seed(3), [0; 2]);
        for round in 0..600 {
            let mut bytes: Vec<u8> = files[round % 6].clone();
            // An outline font's small tables and first glyphs are near its start.
            let reach = bytes.len().min([400, 40_000, 1 << 20][round / 6 % 3]);
            for _ in 0..1 + reach / 200 {
                bytes[random.usize(..reach)] = if random.bool() { random.u8(..) } else { b'9' };
            }
            let font = open(&bytes, &page);
            outcomes[usize::from(font.is_ok())] += 1;
            if let Ok(font) = font {
                let label =
                    Label::new("AΩ é8@ بيت").with_font(&font).with_wrap(90.0).with_outline(RED);
                gpu.draw(&scene_of(layer_of(label)), &gpu.camera());
            }
        }
        assert!(outcomes.iter().all(|count| *count > 40), "{outcomes:?}");
    });
}

#[test]
fn a_watched_font_follows_its_file_and_outlasts_a_broken_save() {
    let (folder, mut loader) = (Folder::new(), loading::Loader::new().with_watching(true));
    folder.save_image("the page.png", &painted([8, 4], |_, _| Color::WHITE));
    let mut font = loader.open_font(folder.save("a.fnt", TEXT)).unwrap();
    folder.save("a.fnt", TEXT.replace("size=-8", "size=-12"));
    assert_eq!((loader.reload(&mut font), font.size()), (Ok(true), 12.0));
    folder.save("the page.png", "half a picture");
    assert!(loader.reload(&mut font).is_err());
    assert_eq!(font.size(), 12.0);
}

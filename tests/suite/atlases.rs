//! Sprites as packers really export them.

use fastrand::Rng;
use image::codecs::gif::GifEncoder;
use multiplane::formats::sprites::SpriteSheet;
use multiplane::loading::Loader;
use multiplane::text::Font;
use multiplane::*;

use crate::support::art::*;
use crate::support::folder::Folder;
use crate::support::pictures::*;

const XML: &str = r#"<TextureAtlas imagePath="art.png">
    <SubTexture name="plain" x="1" y="1" width="3" height="2"/>
    <SubTexture name="a &amp; b" x="4" y="1" width="2" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="5" frameHeight="6" pivotX="1" pivotY="3"/>
</TextureAtlas>"#;
const LONG: &str = "\nart.png\nsize: 8, 8\nfilter: Nearest, Nearest\nrun\n  rotate: true\n  xy: 4, 1\n  \
    size: 3, 2\n  orig: 5, 6\n  offset: 1, 3\n  index: 10\nrun\n  xy: 1, 1\n  size: 3, 2\n  index: 2\n";
const SHORT: &str = "art.png\r\nsize:8,8\r\nrun\r\nbounds:4,1,3,2\r\noffsets:1,3,5,6\r\nrotate:90\r\n\
    index:10\r\nrun\r\nbounds:1,1,3,2\r\nindex:2\r\n";

fn art() -> Image {
    noise(5, [8, 8], false)
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.save_image("art.png", &art());
    folder
}

fn open(text: impl AsRef<[u8]>) -> Result<SpriteSheet> {
    SpriteSheet::open(folder().save("sheet", text))
}

/// Frames of one pixel with these names.
fn json(names: &[&str], meta: &str) -> String {
    let frame = |name| format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
    let frames: Vec<_> = names.iter().map(frame).collect();
    format!(r#"{{"frames": {{{}}}, "meta": {{{meta}}}}}"#, frames.join(","))
}

fn played(clip: &Clip) -> Vec<u32> {
    let character = Character::from_clip(clip, 0.0);
    let steps = 0..(clip.duration() * 10.0).round() as u32;
    steps.map(|step| character.tile(f64::from(step) / 10.0 + 0.05).index()).collect()
}

fn gif() -> Vec<u8> {
    let mut bytes = Vec::new();
    let frames = [(255, 250), (0, 0)].map(|(red, milliseconds)| {
        let picture = image::RgbaImage::from_pixel(3, 2, [red, 255 - red, 0, 255].into());
        image::Frame::from_parts(picture, 0, 0, image::Delay::from_numer_denom_ms(milliseconds, 1))
    });
    GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

#[test]
fn sparrow_turns_clockwise_and_counts_from_the_top() {
    let sheet = open(XML).unwrap();
    assert_eq!(sheet.frames()[0].tile().image(), art().crop([1, 1], [3, 2]).unwrap());
    let turned = sheet.frame("a & b").unwrap();
    let picture = turned.tile().image();
    assert_eq!((picture.size(), turned.anchor()), ([5, 6].into(), Some([0.2, 0.5].into())));
    let corners = [at(&picture, 1, 2), at(&picture, 3, 3), at(&picture, 0, 2)];
    assert_eq!(corners, [at(&art(), 5, 1), at(&art(), 4, 3), Color::TRANSPARENT]);
}

#[test]
fn both_forms_of_an_atlas_turn_anticlockwise_and_count_from_the_bottom() {
    for text in [LONG, SHORT] {
        let sheet = open(text).unwrap();
        let picture = sheet.frame("run_10").unwrap().tile().image();
        let corners = [at(&picture, 1, 1), at(&picture, 3, 2), at(&picture, 1, 3)];
        assert_eq!(corners, [at(&art(), 4, 3), at(&art(), 5, 1), Color::TRANSPARENT]);
        assert_eq!(played(sheet.clip("run").unwrap()), [1, 0]);
    }
}

#[test]
fn a_gif_has_its_frames_and_their_times() {
    let sheet = open(gif()).unwrap();
    let frames = sheet.frames().iter().map(|it| (at(&it.tile().image(), 2, 1), it.duration()));
    assert_eq!(frames.collect::<Vec<_>>(), [(RED, 0.25), (GREEN, 0.1)]);
}

#[test]
fn a_file_that_is_cut_or_mutated_loads_or_is_named_in_an_error() {
    let (folder, mut random) = (folder(), Rng::with_seed(7));
    for whole in [XML.into(), LONG.into(), SHORT.into(), gif()] {
        for round in 0..600 {
            let mut bytes: Vec<u8> = whole.clone();
            let at = random.usize(..bytes.len());
            match round % 3 {
                0 => bytes.truncate(at),
                1 => bytes[at] = random.u8(..),
                _ => bytes.insert(at, *random.choice(b"-9e\n:,").unwrap()),
            }
            match SpriteSheet::open(folder.save("sheet", bytes)) {
                Ok(sheet) => {
                    assert!(sheet.frames().iter().all(|it| it.tile().image().size().min() > 0))
                }
                Err(error) => assert!(error.file().is_some(), "{error}"),
            }
        }
    }
    assert!(open(&XML[..80]).is_err() && open(&gif()[..40]).is_err());
}

#[test]
fn a_prefix_gives_one_clip_in_natural_order() {
    let names = ["run10.png", "run_left1.png", "run2.png", "run1.png", "idle.png"];
    let sheet = open(json(&names, r#""image": "art.png""#)).unwrap();
    let [run, left] = ["run", "run_"].map(|prefix| sheet.clip_from_prefix(prefix).unwrap());
    assert_eq!((played(&run), played(&left)), (vec![3, 2, 0], vec![1]));
    assert_eq!((sheet.clip_from_prefix("run"), sheet.clip_from_prefix("fly")), (Some(run), None));
}

#[test]
fn tags_find_their_frames_when_some_are_left_out_or_of_other_files() {
    let clips = |names: &[&str], tags: &[[i32; 2]]| -> Vec<_> {
        let tag = |[from, to]: &[i32; 2]| format!(r#"{{"name": "t", "from": {from}, "to": {to}}}"#);
        let tags: Vec<_> = tags.iter().map(tag).collect();
        let meta = format!(r#""image": "art.png", "frameTags": [{}]"#, tags.join(","));
        open(json(names, &meta)).unwrap().clips().map(|(_, clip)| played(clip)).collect()
    };
    assert_eq!(
        clips(&["a 0.ase", "a 2.ase", "a 3.ase"], &[[0, 2], [1, 1], [3, 3]]),
        [vec![0, 1], vec![2]]
    );
    let two = ["a 0.ase", "a 1.ase", "b 0.ase", "b 1.ase"];
    assert_eq!(clips(&two, &[[0, 1], [0, 1]]), [[0, 1], [2, 3]]);
    assert_eq!(clips(&two, &[[0, 1], [2, 3]]), [[0, 1], [2, 3]]);
    assert_eq!(clips(&["a 1", "a 2", "a 3"], &[[1, 2]]), [[1, 2]]);
    assert_eq!(clips(&["a 1.ase", "a 4.ase"], &[[0, -1], [0, 1]]), [[0, 1]]);
}

#[test]
fn an_image_is_found_beside_its_file_if_its_size_is_right() {
    let folder = folder();
    let open = |file, name: &str, width| {
        let meta = format!(r#""image": "{name}", "size": {{"w": {width}, "h": 8}}"#);
        SpriteSheet::open(folder.save(file, json(&["a"], &meta)))
    };
    for (file, name) in
        [("s.json", r"C:\\work\\art.png"), ("s.json", "//nas/art.png"), ("art.json", "old.png")]
    {
        assert!(
            open(file, name, 8).unwrap().warnings()[0].to_string().contains(r#""art.png" is used"#)
        );
        assert!(open(file, name, 9).unwrap_err().to_string().contains("of another size"));
    }
    assert!(open("s.json", "old.png", 8).unwrap_err().file().unwrap().ends_with("old.png"));
    let given = Loader::new()
        .open_sprites_with_images(folder.path("s.json"), [painted([8, 8], |_, _| RED)]);
    assert_eq!(at(&given.unwrap().frames()[0].tile().image(), 0, 0), RED);

    let font = |width| {
        format!(
            "common lineHeight=8 scaleW={width} scaleH=8\npage id=0 file=\"Untitled_0.png\"\n\
            char id=65 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4\n"
        )
    };
    assert_eq!(Font::open(folder.save("art.fnt", font(8))).unwrap().warnings().len(), 1);
    assert!(Font::open(folder.save("art.fnt", font(9))).is_err());
    assert_eq!(Font::from_bmfont(font(8).as_bytes(), &[art()]).unwrap().warnings(), []);
}

#[test]
fn padding_polygons_borders_and_other_packs_are_read() {
    let folder = folder();
    folder.save(
        "other.json",
        json(&["far"], r#""image": "art.png", "related_multi_packs": ["s.json"]"#),
    );
    let text = r#"{"animations": {"both": ["far", "padded"]}, "frames": {
        "padded": {"frame": {"x": 0, "y": 0, "w": 4, "h": 5}, "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 3}},
        "wedge": {"frame": {"x": 2, "y": 2, "w": 4, "h": 4}, "scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 3},
            "verticesUV": [[2, 2], [6, 2], [2, 6]], "triangles": [[0, 1, 2]]}},
        "meta": {"image": "art.png", "related_multi_packs": ["other.json"]}}"#;
    let sheet = SpriteSheet::open(folder.save("s.json", text)).unwrap();
    let [padded, wedge] = [0, 1].map(|at| sheet.frames()[at].tile());
    assert_eq!(padded.image(), art().crop([1, 1], [2, 3]).unwrap());
    assert_eq!([1, 2].map(|it| at(&wedge.image(), it, it)), [at(&art(), 3, 3), Color::TRANSPARENT]);
    let borders = |tile| Some(sheet.slice("borders", tile)?.panel(Rect::default())?.borders());
    assert_eq!([padded, wedge].map(borders), [None, Some([1, 0, 2, 1])]);
    assert_eq!(played(sheet.clip("both").unwrap()), [2, 0]);
}

#[test]
fn whole_numbers_may_have_a_point_and_a_null_is_no_number() {
    let sheet = |x, from| {
        open(format!(
            r#"{{"frames": [{{"frame": {{"x": {x}, "y": 0, "w": 2, "h": 2}}, "pivot": [], "sourceSize": []}}],
            "meta": {{"image": "art.png", "frameTags": [{{"from": {from}, "to": 0.0}}]}}}}"#
        ))
    };
    let frame = sheet("1", "0.0").unwrap().frames()[0].clone();
    assert_eq!((frame.anchor(), frame.tile().size()), (None, [2, 2].into()));
    for (x, from) in [("null", "0"), ("1", "null"), ("1", "0.5")] {
        assert_eq!(sheet(x, from).unwrap_err().kind(), ErrorKind::Malformed);
    }
}

#[test]
fn a_premultiplied_page_gives_straight_colours() {
    let folder = Folder::new();
    folder.save_image("dim.png", &painted([2, 2], |_, _| Color::rgba(51, 17, 0, 51)));
    let sheet = SpriteSheet::open(folder.save("a.atlas", "dim.png\npma:true\na\nbounds:0,0,1,1\n"));
    assert_eq!(at(&sheet.unwrap().frames()[0].tile().image(), 0, 0), Color::rgba(255, 85, 0, 51));
}

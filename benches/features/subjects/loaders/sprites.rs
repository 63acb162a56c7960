//! Animations of frames of 64 by 64 pixels.

use image::codecs::gif::GifEncoder;
use image::{Frame, RgbaImage};
use multiplane::formats::sprites::SpriteSheet;
use multiplane::loading::Loader;
use multiplane::{Color, Image};

use super::{Files, Format, aseprite, joined, png, save};
use crate::Result;
use crate::stage::disc_pixel;
use crate::table::Row;
use crate::timing::{median, once};

/// The file has no extension, since its content tells its format.
const SPRITE: &str = "sprite";
const SIDE: u32 = 64;
/// Frames to a row of a packed sheet.
const COLUMNS: u32 = 12;
const LAYERS: u16 = 3;

pub fn rows() -> Vec<Row> {
    let format = |name, files| Format {
        name,
        unit: "frame",
        sizes: [12, 900],
        files,
        open: |loader| loader.open_sprites(SPRITE),
    };
    let layered = format("Aseprite", layered);
    let json = format("JSON sheet", json);
    let long = Format { sizes: [200, 20_000], ..format("Aseprite, linked cels", linked) };
    let others =
        [long, format("XML sheet", xml), format(".atlas sheet", atlas), format("GIF", gif)];
    let mut rows = Vec::new();
    for format in [layered, json] {
        rows.extend(format.rows());
        rows.push(unpacking(&format));
    }
    rows.extend(others.iter().flat_map(Format::rows));
    rows
}

/// The work that opening leaves until each frame is first drawn.
fn unpacking(&Format { name, unit, sizes, files, open }: &Format<SpriteSheet>) -> Row {
    Row::new(format!("unpack: {name}"), unit, sizes, move |count| {
        save(&files(count, 0)?)?;
        median(|_| {
            let sheet = open(&mut Loader::new())?;
            once(|| Ok(sheet.frames().iter().map(|frame| frame.tile().image()).collect::<Vec<_>>()))
        })
    })
}

/// A picture in which an edit colours one pixel of the first frame.
fn picture(size: [u32; 2], frame: usize, edit: u8) -> Result<Image> {
    Ok(Image::from_fn(size, |x, y| match (frame, x, y) {
        (0, 0, 0) => Color::rgb(edit, 0, 0),
        _ => disc_pixel(x + frame as u32, y),
    })?)
}

fn layered(count: usize, edit: u8) -> Result<Files> {
    let mut frames = vec![Vec::new(); count];
    frames[0].extend((0..LAYERS).map(|layer| aseprite::plain_layer(&layer.to_string())));
    for (number, chunks) in frames.iter_mut().enumerate() {
        for layer in 0..LAYERS {
            let side = SIDE as u16 - 16 * layer;
            let cel = picture([side.into(); 2], number, edit)?;
            chunks.push(aseprite::cel(layer, [5 * layer as i16; 2], 0, [side; 2], cel.rgba()));
        }
    }
    Ok(vec![(SPRITE, aseprite::file([SIDE as u16; 2], 32, 1, &frames))])
}

/// A long animation whose frames, but for the first two, are links to the second.
fn linked(count: usize, edit: u8) -> Result<Files> {
    let mut frames = vec![vec![aseprite::linked_cel(0, 1)]; count];
    for (number, chunks) in frames[..2].iter_mut().enumerate() {
        let cel = picture([SIDE; 2], number, edit)?;
        *chunks = vec![aseprite::cel(0, [0, 0], 0, [SIDE as u16; 2], cel.rgba())];
    }
    frames[0].insert(0, aseprite::plain_layer("0"));
    Ok(vec![(SPRITE, aseprite::file([SIDE as u16; 2], 32, 1, &frames))])
}

fn gif(count: usize, edit: u8) -> Result<Files> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new(&mut bytes);
    for number in 0..count {
        let pixels = picture([SIDE; 2], number, edit)?.rgba().to_vec();
        let image = RgbaImage::from_raw(SIDE, SIDE, pixels).ok_or("a frame lacks pixels")?;
        encoder.encode_frame(Frame::new(image))?;
    }
    drop(encoder);
    Ok(vec![(SPRITE, bytes)])
}

/// The texts of all frames of a packed sheet. `frame` is given each one's name and corner.
fn regions(count: usize, separator: &str, frame: impl Fn(String, [u32; 2]) -> String) -> String {
    joined(count, separator, |number| {
        let corner = [number as u32 % COLUMNS, number as u32 / COLUMNS].map(|place| place * SIDE);
        frame(format!("run_{number}"), corner)
    })
}

fn packed(count: usize, edit: u8, text: String) -> Result<Files> {
    let page = picture([COLUMNS * SIDE, (count as u32).div_ceil(COLUMNS) * SIDE], 0, edit)?;
    Ok(vec![("page.png", png(&page)?), (SPRITE, text.into_bytes())])
}

fn json(count: usize, edit: u8) -> Result<Files> {
    let frames = regions(count, ",\n", |name, [x, y]| {
        format!(r#""{name}": {{"frame": {{"x": {x}, "y": {y}, "w": {SIDE}, "h": {SIDE}}}}}"#)
    });
    packed(count, edit, format!(r#"{{"frames": {{{frames}}}, "meta": {{"image": "page.png"}}}}"#))
}

fn xml(count: usize, edit: u8) -> Result<Files> {
    let frames = regions(count, "\n", |name, [x, y]| {
        format!(r#"<SubTexture name="{name}" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}"/>"#)
    });
    packed(count, edit, format!(r#"<TextureAtlas imagePath="page.png">{frames}</TextureAtlas>"#))
}

fn atlas(count: usize, edit: u8) -> Result<Files> {
    let frames =
        regions(count, "\n", |name, [x, y]| format!("{name}\nbounds: {x}, {y}, {SIDE}, {SIDE}"));
    packed(count, edit, format!("page.png\nfilter: Nearest, Nearest\n{frames}\n"))
}

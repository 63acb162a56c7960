//! AngelCode's BMFont format, as text, XML, JSON or binary. Its pages hold painted glyphs or
//! distance fields.

mod binary;
mod description;
#[cfg(feature = "text")]
mod json;
mod text;

use std::io;
use std::path::Path;

use nalgebra_glm::{IVec2, UVec2, Vec2};

use super::bitmap::{BitmapFace, BitmapGlyph, Ink};
use super::distance_field;
use super::face::{Face, malformed};
use crate::art::{Image, Picture};
use crate::base::paths::find_image;
use crate::base::{Error, ErrorKind, Result};
use description::{Char, Description, MAX_PAGES};

const MAX_PIXELS: u64 = 1 << 27;

struct Page {
    id: i32,
    image: Image,
    ink: Ink,
}

pub(super) fn is_bmfont(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    // The record `info` may list thousands of letters before any `lineHeight` comes.
    start.starts_with("BMF")
        || start.starts_with('{')
        || ["lineHeight", "info face="].iter().any(|word| start.contains(word))
}

/// Loads a font. Its first pages are the images in `given`, and the rest are read with `read` from
/// beside `path`.
pub(super) fn load(
    bytes: &[u8],
    path: &Path,
    given: &[Image],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Face> {
    let font = describe(bytes)?;
    let [line_height, base] = font
        .line
        .filter(|[height, _]| *height >= 0.5)
        .ok_or_else(|| malformed("the font has no line height"))?;
    if font.chars.is_empty() {
        return Err(malformed("the font has no glyphs; is it cut off?"));
    }
    let mut warnings = Vec::new();
    let pages = load_pages(&font, path, given, read, &mut warnings)?;

    let mut glyphs = font
        .chars
        .iter()
        .map(|record| cut_glyph(record, &font, &pages))
        .collect::<Result<Vec<_>>>()?;
    let field_range = match font.distance_field {
        Some(tag) => Some(tag.range),
        None => distance_field::measure_range(&glyphs),
    };
    // Painted glyphs keep to whole pixels.
    let rounded = |length: f32| if field_range.is_some() { length } else { length.round() };
    for glyph in &mut glyphs {
        glyph.corner = glyph.corner.map(rounded) - Vec2::new(0.0, rounded(base));
        glyph.advance = rounded(glyph.advance);
    }
    let face = BitmapFace {
        glyphs: font.chars.iter().map(|record| record.id as u32).zip(glyphs).collect(),
        kerning: font.kernings.iter().map(|&(pair, amount)| (pair, rounded(amount))).collect(),
        field_range,
    };
    let size = if font.size.abs() < 0.5 { line_height } else { font.size.abs() };
    let [size, base, line_height] = [size, base, line_height].map(|length| rounded(length).into());
    warnings.iter().for_each(|warning| log::warn!("{warning}"));
    Ok(Face { family: font.family, warnings, ..Face::of_bitmaps(face, size, base, line_height) })
}

fn describe(bytes: &[u8]) -> Result<Description> {
    let unsupported = |cause| Err(Error::new(ErrorKind::Unsupported, cause));
    match bytes.strip_prefix(b"BMF") {
        Some([3, blocks @ ..]) => {
            binary::read(blocks).ok_or_else(|| malformed("the font is cut off"))
        }
        Some(_) => unsupported("a binary BMFont must be of version 3"),
        None => match String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}') {
            text if !text.trim_start().starts_with('{') => text::read(text),
            #[cfg(feature = "text")]
            text => json::read(text),
            #[cfg(not(feature = "text"))]
            _ => unsupported("a BMFont in JSON needs the Cargo feature `text`"),
        },
    }
}

fn load_pages(
    font: &Description,
    path: &Path,
    given: &[Image],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
    warnings: &mut Vec<Error>,
) -> Result<Vec<Page>> {
    let mut pages = Vec::new();
    let mut pixels = 0;
    for (id, name) in &font.pages {
        let page_of = |image: Image| Page { id: *id, ink: Ink::of_sheet(&image), image };
        if let Some(image) = given.get(pages.len()) {
            pages.push(page_of(image.clone()));
            continue;
        }
        let extension = Path::new(name).extension().unwrap_or_default();
        if ["tga", "dds"].iter().any(|unread| extension.eq_ignore_ascii_case(unread)) {
            let cause = format!("its page {name} must be exported as PNG");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        let read = |file: &Path| read(file).map_err(|cause| Error::unreadable(file, cause));
        let fits = |bytes: &Vec<u8>| {
            let is_as_said = |size: UVec2| size.cast() == IVec2::from(font.page_size);
            font.page_size.contains(&0) || Image::size_in_header(bytes).map_or(true, is_as_said)
        };
        let page = (font.pages.len() > 1).then_some(pages.len());
        let (bytes, file, warning) = find_image(path, name, page, read, fits)?;
        warnings.extend(warning);
        let blame = |error: Error| error.in_file(&file, None);
        pixels += Image::size_in_header(&bytes).map_err(blame)?.cast::<u64>().product();
        if pixels > MAX_PIXELS || pages.len() >= MAX_PAGES {
            let cause = "the font is past the limit of 256 pages, and 128 M pixels in all";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        pages.push(page_of(Image::decode(&bytes).map_err(blame)?));
    }
    Ok(pages)
}

/// Cuts a glyph out of its page. The glyph's corner is relative to the top of the line.
fn cut_glyph(record: &Char, font: &Description, pages: &[Page]) -> Result<BitmapGlyph> {
    let &Char { id, page, advance, .. } = record;
    let blank =
        BitmapGlyph { picture: None, corner: record.offset.into(), advance, ink: Ink::Color };
    if record.size.iter().any(|side| *side <= 0) {
        return Ok(blank);
    }
    let unlisted = || malformed(format_args!("glyph {id} is on page {page}, which is not listed"));
    let Page { image, ink, .. } = pages.iter().find(|own| own.id == page).ok_or_else(unlisted)?;
    let [corner, size] =
        [record.corner, record.size].map(|pair| UVec2::from(pair.map(|at| at as u32)));
    image
        .check_rect(corner, size)
        .map_err(|cause| malformed(format_args!("glyph {id}: {cause}")))?;
    let packed = [4, 2, 1, 8].iter().position(|bit| font.is_packed && *bit == record.channels);
    let ink = match font.distance_field {
        Some(tag) if tag.is_multi_channel => Ink::OnBlack,
        _ => packed.map_or(*ink, Ink::Channel),
    };
    Ok(BitmapGlyph { picture: Some(Picture { image: image.clone(), corner, size }), ink, ..blank })
}

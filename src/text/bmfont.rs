//! AngelCode's BMFont format, as text, XML or binary.

use std::path::Path;
use std::{io, iter};

use nalgebra_glm::{IVec2, UVec2};

use super::bitmap::{BitmapFace, BitmapGlyph, coverage_channel};
use super::face::{Face, malformed};
use crate::art::{Image, Picture};
use crate::base::paths::find_image;
use crate::base::{Error, ErrorKind, Result};

const MAX_PAGES: usize = 256;
const MAX_PIXELS: u64 = 1 << 27;

/// What any form of the file says.
#[derive(Default)]
struct Description {
    family: String,
    size: i32,
    /// The height of a line, and its baseline.
    line: Option<[i32; 2]>,
    /// Whether each channel of a page holds glyphs of its own.
    is_packed: bool,
    /// The width and height of each page, or zeros.
    page_size: [i32; 2],
    pages: Vec<(i32, String)>,
    /// By [`CHAR`].
    chars: Vec<[i32; 10]>,
    /// Two letters, and what is added between them.
    kernings: Vec<[i32; 3]>,
}

const CHAR: [&str; 10] =
    ["id", "x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page", "chnl"];

pub(super) fn is_bmfont(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    start.starts_with("BMF") || start.contains("lineHeight")
}

/// `read` gives the pages that are not `given`, which lie beside `path`.
pub(super) fn load(
    bytes: &[u8],
    path: &Path,
    given: &[Image],
    read: &mut dyn FnMut(&Path) -> io::Result<Vec<u8>>,
) -> Result<Face> {
    let font = match bytes.strip_prefix(b"BMF") {
        Some([3, blocks @ ..]) => binary(blocks).ok_or_else(|| malformed("the font is cut off"))?,
        Some(_) => {
            return Err(Error::new(ErrorKind::Unsupported, "a binary BMFont must be of version 3"));
        }
        None => text(&String::from_utf8_lossy(bytes))?,
    };
    let [line_height, base] = font
        .line
        .filter(|[height, _]| *height > 0)
        .ok_or_else(|| malformed("the font has no line height"))?;
    if font.chars.is_empty() {
        return Err(malformed("the font has no glyphs; is it cut off?"));
    }

    let (mut pages, mut pixels, mut warnings) = (Vec::new(), 0, Vec::new());
    for (id, name) in &font.pages {
        if let Some(image) = given.get(pages.len()) {
            pages.push((*id, coverage_channel(image), image.clone()));
            continue;
        }
        if Path::new(name)
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("tga") || it.eq_ignore_ascii_case("dds"))
        {
            return Err(Error::new(
                ErrorKind::Unsupported,
                format_args!("its page {name} must be exported as PNG"),
            ));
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
        let image = Image::decode(&bytes).map_err(blame)?;
        pages.push((*id, coverage_channel(&image), image));
    }

    let mut face = BitmapFace::default();
    for &[id, x, y, width, height, across, down, advance, page, channels] in &font.chars {
        let mut glyph = BitmapGlyph {
            picture: None,
            corner: IVec2::new(across, down - base),
            advance,
            channel: None,
        };
        if width > 0 && height > 0 {
            let (_, channel, image) = (pages.iter().find(|it| it.0 == page)).ok_or_else(|| {
                malformed(format_args!("glyph {id} is on page {page}, which is not listed"))
            })?;
            let [corner, size] =
                [[x, y], [width, height]].map(|it| UVec2::from(it.map(|at| at as u32)));
            image
                .check_rect(corner, size)
                .map_err(|cause| malformed(format_args!("glyph {id}: {cause}")))?;
            glyph.picture = Some(Picture { image: image.clone(), corner, size });
            let packed = [4, 2, 1, 8].iter().position(|bit| font.is_packed && *bit == channels);
            glyph.channel = packed.or(*channel);
        }
        face.glyphs.insert(id as u32, glyph);
    }
    face.kerning
        .extend(font.kernings.iter().map(|&[one, other, by]| ([one as u32, other as u32], by)));
    let size = if font.size == 0 { line_height } else { font.size.abs() };
    Ok(Face {
        family: font.family,
        warnings,
        ..Face::of_bitmaps(face, size.into(), base.into(), line_height.into())
    })
}

/// A line of the text form has the same tag and attributes as an element of the XML.
fn text(text: &str) -> Result<Description> {
    let is_xml = text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with('<');
    let separators: &[char] = if is_xml { &['<'] } else { &['\n', '\r'] };
    let (mut font, mut declared) = (Description::default(), 0);
    for record in text.split(separators) {
        let record = record.trim_start_matches(['\u{feff}', ' ', '\t']);
        let Some((tag, rest)) = record.split_once(char::is_whitespace) else { continue };
        let value = |name: &str| attributes(rest).find(|it| it.0 == name).map(|it| it.1);
        let number = |name: &str| {
            let number =
                value(name).and_then(|it| it.parse::<f64>().ok()).filter(|it| it.abs() < 2e6);
            let cause =
                || malformed(format_args!("`{tag}` has no number `{name}`: {}", record.trim()));
            number.map(|it| it.round() as i32).ok_or_else(cause)
        };
        match tag {
            "info" => {
                font.family = value("face").unwrap_or_default().into();
                font.size = number("size").unwrap_or(0);
            }
            "common" => {
                let height = number("lineHeight")?;
                font.line = Some([height, number("base").unwrap_or(height)]);
                font.page_size = ["scaleW", "scaleH"].map(|name| number(name).unwrap_or(0));
                font.is_packed = value("packed") == Some("1");
            }
            "page" => font
                .pages
                .push((number("id")?, value("file").unwrap_or_default().replace("&amp;", "&"))),
            "chars" => declared = number("count").unwrap_or(0),
            "char" => {
                let mut fields = [0; CHAR.len()];
                for (field, name) in fields.iter_mut().zip(CHAR) {
                    let is_optional = matches!(name, "page" | "chnl");
                    *field = if is_optional { number(name).unwrap_or(0) } else { number(name)? };
                }
                font.chars.push(fields);
            }
            "kerning" => {
                font.kernings.push([number("first")?, number("second")?, number("amount")?])
            }
            _ => {}
        }
    }
    // Some exporters count a glyph or two that they do not list.
    if (font.chars.len() as i32) < declared - 2 || (is_xml && !text.contains("</font")) {
        let cause = format!("the font is cut off after {} of {declared} glyphs", font.chars.len());
        return Err(malformed(cause));
    }
    Ok(font)
}

/// Each `name=value`, where the value may be quoted.
fn attributes(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    iter::from_fn(move || {
        let (before, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let value;
        (value, rest) = match after.chars().next() {
            Some(quote @ ('"' | '\'')) => after[1..].split_once(quote)?,
            _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        Some((before.split_whitespace().next_back().unwrap_or_default(), value))
    })
}

/// `None` if it is cut off.
fn binary(mut bytes: &[u8]) -> Option<Description> {
    let mut font = Description::default();
    let short =
        |bytes: &[u8], at: usize| Some(i16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into());
    let long = |bytes: &[u8], at: usize| Some(i32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let names = |bytes: &[u8]| -> Vec<String> {
        let names = bytes.split(|byte| *byte == 0).filter(|name| !name.is_empty());
        names.take(MAX_PAGES + 1).map(|name| String::from_utf8_lossy(name).into()).collect()
    };
    while let [kind, rest @ ..] = bytes {
        let block;
        (block, bytes) = rest.get(4..)?.split_at_checked(long(rest, 0)? as u32 as usize)?;
        match kind {
            1 => {
                font.size = short(block, 0)?;
                font.family = names(block.get(14..)?).concat();
            }
            2 => {
                font.line = Some([short(block, 0)?, short(block, 2)?]);
                font.page_size = [short(block, 4)?, short(block, 6)?];
                // The format's manual counts this bit from the other end than its program does.
                font.is_packed = block.get(10)? & 0x81 != 0;
            }
            3 => font.pages = (0..).zip(names(block)).collect(),
            4 => {
                for record in block.as_chunks::<20>().0 {
                    let mut fields = [
                        long(record, 0)?,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        0,
                        record[18].into(),
                        record[19].into(),
                    ];
                    for (field, at) in fields[1..8].iter_mut().zip((4..).step_by(2)) {
                        *field = short(record, at)?;
                    }
                    font.chars.push(fields);
                }
            }
            5 => {
                for record in block.as_chunks::<10>().0 {
                    font.kernings.push([long(record, 0)?, long(record, 4)?, short(record, 8)?]);
                }
            }
            _ => {}
        }
    }
    Some(font)
}

//! Reads the XML atlases of Sparrow and Starling, which Kenney's asset packs also use.

use std::path::Path;

use nalgebra_glm::DVec2;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::cutting::Cutting;
use super::draft::{Draft, MAX_FRAMES};
use super::pages;
use super::pages::{Page, Region};
use crate::base::{Error, ErrorKind, Result, text};
use crate::loading::Files;

const MAX_ATTRIBUTES: usize = 64;

/// The attributes of one element.
struct Attributes(Vec<(String, String)>);

pub(super) fn read(bytes: Vec<u8>, path: &Path, files: &mut Files<'_>) -> Result<Draft> {
    let text = text::decode(bytes).map_err(|cause| Error::new(ErrorKind::Malformed, cause))?;
    let mut reader = Reader::from_str(&text);
    let page = page(&mut reader, path).map_err(|cause| {
        let read = text.bytes().take(reader.buffer_position() as usize);
        let line = 1 + read.filter(|byte| *byte == b'\n').count();
        Error::new(ErrorKind::Malformed, cause).in_file(path, Some(line))
    })?;
    pages::unpack(vec![page], files)
}

/// Reads the atlas's one page, stopping at the first frame past the limit.
fn page(reader: &mut Reader<&[u8]>, path: &Path) -> Result<Page, String> {
    let mut page = Page { file: path.to_owned(), ..Page::default() };
    while page.regions.len() <= MAX_FRAMES {
        let event = reader.read_event().map_err(|cause| format!("invalid XML: {cause}"))?;
        match &event {
            Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "TextureAtlas" => {
                let atlas = Attributes::of(tag)?;
                page.image = atlas.text("imagePath").unwrap_or_default().to_owned();
                page.size = atlas.number("width")?.zip(atlas.number("height")?).map(Into::into);
                page.scale = atlas.number("scale")?;
                if matches!(event, Event::Empty(_)) {
                    break;
                }
            }
            Event::Start(tag) | Event::Empty(tag) if tag.name().as_ref() == "SubTexture" => {
                let region = Attributes::of(tag)?.region(page.regions.last())?;
                page.regions.push(region);
            }
            Event::End(tag) if tag.name().as_ref() == "TextureAtlas" => break,
            Event::Eof => return Err("the atlas is cut off".into()),
            _ => {}
        }
    }
    Ok(page)
}

impl Attributes {
    fn of(tag: &BytesStart<'_>) -> Result<Self, String> {
        let read = tag.attributes().take(MAX_ATTRIBUTES).map(|attribute| {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            Ok((attribute.key.as_ref().to_owned(), value.into_owned()))
        });
        let read = read.collect::<Result<_, quick_xml::Error>>();
        read.map(Self).map_err(|cause| format!("invalid XML: {cause}"))
    }

    fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.trim())
    }

    fn number(&self, name: &str) -> Result<Option<f64>, String> {
        let parse = |text: &str| {
            let number = text.parse().ok().filter(|value: &f64| value.is_finite());
            number.ok_or_else(|| format!("`{name}` is not a number: \"{text}\""))
        };
        self.text(name).filter(|text| !text.is_empty()).map(parse).transpose()
    }

    fn region(&self, before: Option<&Region>) -> Result<Region, String> {
        let name = self.text("name").unwrap_or_default().to_owned();
        let needed =
            |key| self.number(key)?.ok_or_else(|| format!("the frame \"{name}\" has no `{key}`"));
        let is_set = |key| matches!(self.text(key), Some("true" | "1"));
        let mut width = needed("width")?;
        let mut height = needed("height")?;
        // Unlike JSON, XML gives the size of the piece as it lies in the image.
        if is_set("rotated") {
            (width, height) = (height, width);
        }
        let corner =
            [self.number("frameX")?, self.number("frameY")?].map(|offset| -offset.unwrap_or(0.0));
        let side = |key, piece| {
            self.number(key).map(|length| length.filter(|length| *length > 0.0).unwrap_or(piece))
        };
        let size = [side("frameWidth", width)?, side("frameHeight", height)?];
        let cutting = Cutting {
            turns: is_set("rotated").into(),
            mirrors: [is_set("flipX"), is_set("flipY")],
            ..Cutting::new([needed("x")?, needed("y")?, width, height], corner, size)
        };

        // Adobe Animate gives a pivot once, for all the numbered frames of a symbol.
        let symbol =
            |name: &str| name.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned();
        let inherited = before
            .filter(|region| symbol(&region.name) == symbol(&name))
            .and_then(|region| Some(region.anchor?.component_mul(&region.cutting.size.cast())));
        let pivot = self.number("pivotX")?.zip(self.number("pivotY")?);
        let pivot = pivot.map(|(x, y)| DVec2::new(x, y)).or(inherited);
        let anchor = pivot.map(|point| point.component_div(&cutting.size.cast()));
        Ok(Region { name, cutting, anchor, ..Region::default() })
    }
}

//! Reads TMX, TSX and TX. A DOCTYPE is skipped, so no entity is ever defined or fetched.

use std::fmt::Display;

use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Builder;
use crate::base::{Error, ErrorKind, Result};

pub(super) fn parse(text: &str, builder: &mut Builder<'_>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    // Like Tiled, stop at the end of the root, whatever comes after it.
    while !builder.is_complete() {
        builder.seek(reader.buffer_position() as usize);
        let event = reader.read_event().map_err(|cause| {
            builder.seek(reader.error_position() as usize);
            invalid(builder, cause)
        })?;
        let is_in_data = matches!(builder.parent(), Some("data" | "chunk"));
        match event {
            Event::Empty(tag) if is_in_data && tag.name().0 == "tile" => add_cell(&tag, builder)?,
            Event::Start(tag) if is_in_data && tag.name().0 == "tile" => {
                add_cell(&tag, builder)?;
                reader.read_to_end(tag.name()).map_err(|cause| invalid(builder, cause))?;
            }
            Event::Start(tag) => open(&tag, builder)?,
            Event::Empty(tag) => {
                open(&tag, builder)?;
                builder.close();
            }
            Event::End(_) => builder.close(),
            Event::Text(text) if is_in_data && text.trim_ascii().is_empty() => {}
            // Cell data is large, and its line ends do not matter.
            Event::Text(text) if is_in_data => builder.content(&text),
            Event::Text(text) => builder.content(&text.xml10_content()),
            Event::CData(text) => builder.content(&text.xml10_content()),
            Event::GeneralRef(name) => {
                match name.resolve_char_ref().map_err(|cause| invalid(builder, cause))? {
                    Some(letter) => builder.content(letter.encode_utf8(&mut [0; 4])),
                    None => {
                        let unknown =
                            || invalid(builder, format_args!("unknown entity &{};", &*name));
                        builder.content(resolve_xml_entity(&name).ok_or_else(unknown)?);
                    }
                }
            }
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) => {}
            Event::Eof => break,
        }
    }
    Ok(())
}

fn open(tag: &BytesStart<'_>, builder: &mut Builder<'_>) -> Result<()> {
    builder.open(tag.name().0)?;
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|cause| invalid(builder, cause))?;
        let value = attribute
            .normalized_value(XmlVersion::Implicit1_0)
            .map_err(|cause| invalid(builder, cause))?;
        builder.attribute(attribute.key.0, &value)?;
    }
    Ok(())
}

/// Appends one cell of the old format, which has an element for each cell, as CSV. That takes far
/// less memory.
fn add_cell(tag: &BytesStart<'_>, builder: &mut Builder<'_>) -> Result<()> {
    let gid = tag.try_get_attribute("gid").map_err(|cause| invalid(builder, cause))?;
    builder
        .content(gid.as_ref().map(|gid| &*gid.value).filter(|gid| !gid.is_empty()).unwrap_or("0"));
    builder.content(",");
    Ok(())
}

fn invalid(builder: &Builder<'_>, cause: impl Display) -> Error {
    builder.error(ErrorKind::Malformed, format_args!("invalid XML: {cause}"))
}

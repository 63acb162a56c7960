//! Reads a TrueType or OpenType file.

use harfrust::Tag;
use harfrust::font::attribute::Style;
use harfrust::font::name::NameId;
use harfrust::font::variation::Variation;

use super::face::{Face, Glyphs, malformed};
use super::outline::{MISSING_ADVANCE, OutlineFace};
use crate::base::{Error, ErrorKind, Identity, Result};

/// A face of this weight or more is not thickened any further.
const BOLD: f32 = 600.0;

pub(super) fn load(bytes: Vec<u8>) -> Result<Face> {
    match tables_end(&bytes) {
        Some(end) if end <= bytes.len() as u64 => {}
        _ => return Err(malformed("the font is cut off")),
    }
    let font = harfrust::Font::new(bytes, 0).ok_or_else(|| malformed("the font is damaged"))?;
    face_of(font)
}

/// A variable font's face at a weight. Returns `None` for a face with no weight axis.
pub(super) fn at_weight(face: &Face, weight: f64) -> Option<Face> {
    let Glyphs::Outline(OutlineFace { font, .. }) = &face.glyphs else { return None };
    let axis = font.axes().get_by_tag(Tag::new(b"wght"))?;
    let weight = (weight as f32).max(axis.min_value()).min(axis.max_value());
    let instance = font.instance_builder().variations([Variation::new(axis.tag(), weight)]).build();
    Some(Face { is_bold: weight >= BOLD, ..face_of(instance).ok()? })
}

fn face_of(font: harfrust::Font) -> Result<Face> {
    let line = font.metrics().h_line().filter(|line| line.ascender > line.descender);
    let Some(line) = line.filter(|_| font.num_glyphs() > 0 && font.charmap().has_unicode()) else {
        return Err(malformed("the font is damaged: it has no metrics, or no map from Unicode"));
    };
    if font.outline_glyphs().is_empty() {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "the font has no outlines: only pictures, or nothing",
        ));
    }
    let units_per_em = f64::from(font.units_per_em().max(1));
    let name = |id| Some(font.names().get(id)?.english_or_first()?.name().to_string());
    let x = font.charmap().map_unicode('x').and_then(|x| font.glyph_metrics().extents(x));
    let x_height = x.map_or(0.0, |x| x.y_bearing / units_per_em as f32);
    let space = font.charmap().map_unicode(' ').map(|space| font.glyph_metrics().h_advance(space));
    let space = space.map_or(MISSING_ADVANCE * units_per_em as f32, f32::round);
    let glyphs = OutlineFace::new(font.clone(), x_height);
    let ascender = line.ascender.to_f64();
    let descender = line.descender.to_f64();
    let height = ascender - descender + line.line_gap.to_f64().max(0.0);
    let [ascent, line_height] =
        [ascender, height].map(|length| glyphs.on_grid(length as f32).into());
    Ok(Face {
        identity: Identity::default(),
        family: name(NameId::FAMILY_NAME).unwrap_or_default(),
        superfamily: name(NameId::TYPOGRAPHIC_FAMILY_NAME).unwrap_or_default(),
        units_per_em,
        grid: glyphs.grid.map(|grid| (f64::from(grid.size) * 1e3).round() / 1e3),
        ascent,
        line_height,
        space: glyphs.on_grid(space),
        is_bold: font.default_attributes().weight.value() >= BOLD,
        is_italic: font.default_attributes().style != Style::Normal,
        warnings: Vec::new(),
        glyphs: Glyphs::Outline(glyphs),
    })
}

/// The byte at which the first face's last table ends. This detects a truncated file, since
/// HarfRust treats a table that is cut off as absent.
fn tables_end(bytes: &[u8]) -> Option<u64> {
    let long = |at: usize| Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?));
    let start = if bytes.starts_with(b"ttcf") { (long(12)? as usize).min(bytes.len()) } else { 0 };
    let mut records = (0..long(start + 4)? as usize >> 16).map(|table| start + 12 + 16 * table);
    records
        .try_fold(0, |end, at| Some(end.max(u64::from(long(at + 8)?) + u64::from(long(at + 12)?))))
}

//! The contents of a BMFont file, whichever form the file has.

use crate::base::Result;
use crate::text::face::malformed;

pub(super) const MAX_PAGES: usize = 256;

#[derive(Default)]
pub(super) struct Description {
    pub family: String,
    pub size: f32,
    /// The height of a line, and the distance from its top to its baseline, in pixels.
    pub line: Option<[f32; 2]>,
    /// Whether each channel of a page holds glyphs of its own.
    pub is_packed: bool,
    /// The width and height of each page, or zeros if the file does not say.
    pub page_size: [i32; 2],
    pub pages: Vec<(i32, String)>,
    pub chars: Vec<Char>,
    /// How many glyphs the file claims to have.
    pub declared_chars: i32,
    /// Pairs of letters, each with the pixels that are added between the two.
    pub kernings: Vec<([u32; 2], f32)>,
    pub distance_field: Option<FieldTag>,
}

pub(super) struct Char {
    pub id: i32,
    /// The top left of the glyph's picture on its page.
    pub corner: [i32; 2],
    /// The size of the glyph's picture.
    pub size: [i32; 2],
    /// The offset from the pen, at the top of the line, to the glyph's picture.
    pub offset: [f32; 2],
    pub advance: f32,
    pub page: i32,
    /// A bit for each channel that holds the glyph: blue, green, red and alpha, from the lowest
    /// bit.
    pub channels: i32,
}

/// What a file says of the distance fields on its pages.
#[derive(Clone, Copy)]
pub(super) struct FieldTag {
    pub is_multi_channel: bool,
    /// The distance in pixels between the values 0 and 255.
    pub range: f32,
}

/// A line of the text form, an element of the XML, or an object of the JSON. They have the same
/// tags and attributes.
pub(super) trait Record: std::fmt::Display {
    fn text(&self, name: &str) -> Option<&str>;

    fn number(&self, name: &str) -> Option<f64> {
        self.text(name)?.parse().ok()
    }
}

impl Description {
    pub fn add(&mut self, tag: &str, record: &impl Record) -> Result<()> {
        let number = |name: &str| {
            let number = record.number(name).filter(|number| number.abs() < 2e6);
            let cause = || malformed(format_args!("`{tag}` has no number `{name}`: {record}"));
            number.map(|number| number as f32).ok_or_else(cause)
        };
        let whole = |name: &str| number(name).map(|number| number.round() as i32);
        let text = |name: &str| record.text(name).unwrap_or_default();
        match tag {
            "info" => {
                self.family = text("face").into();
                self.size = number("size").unwrap_or(0.0);
            }
            "common" => {
                let height = number("lineHeight")?;
                self.line = Some([height, number("base").unwrap_or(height)]);
                self.page_size = ["scaleW", "scaleH"].map(|name| whole(name).unwrap_or(0));
                self.is_packed = record.number("packed") == Some(1.0);
            }
            // If this record is invalid, distance fields are detected from the pages' pixels
            // instead.
            "distanceField" => {
                let is_multi_channel = matches!(text("fieldType"), "msdf" | "mtsdf");
                let is_field = is_multi_channel || matches!(text("fieldType"), "sdf" | "psdf");
                let range = number("distanceRange").ok().filter(|range| is_field && *range > 0.0);
                self.distance_field = range.map(|range| FieldTag { is_multi_channel, range });
            }
            "page" => self.pages.push((whole("id")?, text("file").replace("&amp;", "&"))),
            "chars" => self.declared_chars = whole("count").unwrap_or(0),
            "char" => self.chars.push(Char {
                id: whole("id")?,
                corner: [whole("x")?, whole("y")?],
                size: [whole("width")?, whole("height")?],
                offset: [number("xoffset")?, number("yoffset")?],
                advance: number("xadvance")?,
                page: whole("page").unwrap_or(0),
                channels: whole("chnl").unwrap_or(0),
            }),
            "kerning" => {
                let pair = [whole("first")? as u32, whole("second")? as u32];
                self.kernings.push((pair, number("amount")?));
            }
            _ => {}
        }
        Ok(())
    }
}

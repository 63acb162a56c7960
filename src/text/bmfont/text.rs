//! Reads the text and XML forms of a BMFont.

use std::{fmt, iter};

use super::description::{Description, Record};
use crate::base::Result;
use crate::text::face::malformed;

/// The text that follows a tag, which holds its attributes.
struct Attributes<'a>(&'a str);

pub(super) fn read(text: &str) -> Result<Description> {
    let is_xml = text.trim_start().starts_with('<');
    let separators: &[char] = if is_xml { &['<'] } else { &['\n', '\r'] };
    let mut font = Description::default();
    for record in text.split(separators) {
        if let Some((tag, rest)) = record.trim_start().split_once(char::is_whitespace) {
            font.add(tag, &Attributes(rest))?;
        }
    }
    let listed = font.chars.len() as i32;
    let declared = font.declared_chars;
    // Some exporters count a glyph or two that they do not list.
    if listed < declared - 2 || (is_xml && !text.contains("</font")) {
        let cause = format!("the font is cut off after {listed} of {declared} glyphs");
        return Err(malformed(cause));
    }
    Ok(font)
}

impl Record for Attributes<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        attributes(self.0).find(|(own, _)| *own == name).map(|(_, value)| value)
    }
}

impl fmt::Display for Attributes<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.trim())
    }
}

/// Parses `name=value` pairs, where the value may be quoted.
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

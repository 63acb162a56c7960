//! Reads the JSON form of a BMFont.

use serde_json::Value;

use super::description::{Description, Record};
use crate::base::{Error, ErrorKind, Result};
use crate::text::face::malformed;

/// The limit on a file's size, since parsed JSON takes many times the memory of its text. This
/// allows 500 bytes for each of 65,536 glyphs.
const MAX_BYTES: usize = 32 << 20;

pub(super) fn read(text: &str) -> Result<Description> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(
            ErrorKind::TooLarge,
            "a BMFont in JSON is past the limit of 32 MiB",
        ));
    }
    let file: Value = serde_json::from_str(text)
        .map_err(|cause| malformed(format_args!("invalid JSON for a BMFont: {cause}")))?;
    if !file["common"].is_object() {
        return Err(malformed("it is JSON, but not a BMFont: it has no `common`"));
    }
    let mut font = Description::default();
    for tag in ["info", "common", "distanceField"].into_iter().filter(|tag| file[tag].is_object()) {
        font.add(tag, &file[tag])?;
    }
    let list = |name: &str| file[name].as_array().into_iter().flatten();
    for (id, page) in (0..).zip(list("pages")) {
        match page.as_str() {
            Some(name) => font.pages.push((id, name.into())),
            None => font.add("page", page)?,
        }
    }
    list("chars").try_for_each(|record| font.add("char", record))?;
    list("kernings").try_for_each(|record| font.add("kerning", record))?;
    Ok(font)
}

impl Record for Value {
    fn text(&self, name: &str) -> Option<&str> {
        self[name].as_str()
    }

    fn number(&self, name: &str) -> Option<f64> {
        self[name].as_f64().or_else(|| self.text(name)?.parse().ok())
    }
}

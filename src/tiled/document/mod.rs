//! The model that both XML and JSON are read into: a tree of elements, named as in TMX.

mod builder;
mod element;
mod json;
mod tree;
mod xml;

use std::path::Path;
use std::sync::Arc;

use crate::base::{Error, ErrorKind, FileKind, Result, json_in, text};
use builder::Builder;
pub(super) use element::Element;
use tree::Tree;

/// A parsed file. Its strings are spans of the file's text where possible, so that a layer's data
/// is seldom copied.
pub(super) struct Document {
    path: Arc<Path>,
    is_json: bool,
    text: String,
    tree: Tree,
}

impl Document {
    /// Parses XML or JSON. Fails unless the file is of the kind `wanted`.
    pub fn parse(path: &Path, bytes: Vec<u8>, wanted: FileKind) -> Result<Self> {
        let is_not = |found: Option<FileKind>, otherwise: &str| {
            let found = found.filter(|found| *found != wanted);
            let cause = found.map_or(otherwise.into(), |found| format!("it is {found}"));
            Error::new(ErrorKind::Malformed, format!("not {wanted}: {cause}")).in_file(path, None)
        };
        let signed = FileKind::by_signature(&bytes);
        let text = text::decode(bytes).map_err(|cause| is_not(signed, &cause))?;
        let found = FileKind::of_text(&text).or(signed);
        let mut builder = Builder::new(path, &text);
        let json = json_in(&text);
        // A file of no known kind is parsed too. Damage may be why it was not recognised, and the
        // parser gives the better error.
        let otherwise = match json {
            _ if text.trim_start().is_empty() => return Err(is_not(found, "the file is empty")),
            _ if found.is_some_and(|found| found != wanted) => return Err(is_not(found, "")),
            Some(json) => json::parse(json, found, &mut builder).map(|()| "some other JSON")?,
            None if text.trim_start().starts_with('<') => {
                xml::parse(&text, &mut builder).map(|()| "some other XML")?
            }
            None => return Err(is_not(found, "it is neither XML nor a JSON object")),
        };
        let tree = builder.finish()?;
        found.ok_or_else(|| is_not(None, &format!("its content is {otherwise}")))?;
        Ok(Self { path: path.into(), is_json: json.is_some(), tree, text })
    }

    pub fn root(&self) -> Element<'_> {
        Element::new(self, 0)
    }
}

//! The one model that both formats are read into: a tree of elements, named as in TMX.

mod builder;
mod element;
mod encoding;
mod json;
mod xml;

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use crate::base::{Error, ErrorKind, Result, file_kind};
use builder::Builder;
pub(super) use element::Element;

/// A parsed file. Its strings are spans of the file's text, so a layer's data is never copied.
pub(super) struct Document {
    path: Arc<Path>,
    is_json: bool,
    text: String,
    tree: Tree,
}

#[derive(Default)]
struct Tree {
    /// In document order, so the root is first and a node's descendants follow it.
    nodes: Vec<Node>,
    attributes: Vec<[Span; 2]>,
    /// Strings that are not in the text as they stand.
    extra_text: String,
}

struct Node {
    name: Span,
    content: Span,
    attributes: Range<u32>,
    /// The index after its last descendant.
    end: u32,
    line: u32,
}

/// Bytes of the text or, past its end, of `extra_text`.
#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    length: u32,
}

impl Document {
    /// Tells the format by the content, and checks that the root is of this kind.
    pub fn parse(path: &Path, bytes: Vec<u8>, kind: &str) -> Result<Self> {
        let known = file_kind(&bytes);
        let is_not = |otherwise: &str| {
            let cause = match &known {
                Some(known) if !known.ends_with(kind) => &format!("it is {known}"),
                _ => otherwise,
            };
            Error::new(ErrorKind::Malformed, format!("not a Tiled {kind}: {cause}"))
                .in_file(path, None)
        };
        let text = encoding::decode(bytes).map_err(|cause| is_not(&cause))?;
        let mut builder = Builder::new(path, &text);
        let first = text.trim_start().chars().next();
        match (first, json_in_script(&text)) {
            (None, _) => return Err(is_not("the file is empty")),
            (Some('<'), _) => xml::parse(&text, &mut builder)?,
            (Some('{'), _) => json::parse(&text, &mut builder)?,
            (_, Some(json)) => json::parse(json, &mut builder)?,
            _ => return Err(is_not("it is neither XML nor a JSON object")),
        }
        let is_json = first != Some('<');
        let document = Self { path: path.into(), is_json, tree: builder.finish()?, text };
        match document.root().name() {
            found if found == kind => Ok(document),
            found => Err(is_not(&format!("its content is \"{found}\""))),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element::new(self, 0)
    }
}

/// Tiled's JavaScript format passes the JSON to a function, from the start of a line.
fn json_in_script(text: &str) -> Option<&str> {
    let call = text.trim_end().trim_end_matches(';').strip_suffix(')')?;
    Some(&call[call.find("\n{")? + 1..])
}

impl Tree {
    fn string<'a>(&'a self, text: &'a str, span: Span) -> &'a str {
        let (start, length) = (span.start as usize, span.length as usize);
        match start.checked_sub(text.len()) {
            Some(start) => &self.extra_text[start..start + length],
            None => &text[start..start + length],
        }
    }
}

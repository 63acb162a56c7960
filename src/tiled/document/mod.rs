//! The one model that both formats are read into: a tree of elements, named as in TMX.

mod builder;
mod element;
mod encoding;
mod json;
mod xml;

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::base::{Error, ErrorKind, Result};
use builder::Builder;
pub(super) use element::Element;

/// A parsed file. Its strings are spans of the file's text, so a layer's data is never copied.
pub(super) struct Document {
    path: PathBuf,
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
        let malformed = |cause: String| Error::new(ErrorKind::Malformed, cause).in_file(path, None);
        let text = encoding::decode(bytes)
            .map_err(|cause| malformed(format!("not a Tiled {kind}: {cause}")))?;
        let mut builder = Builder::new(path, &text);
        match text.trim_start().chars().next() {
            Some('<') => xml::parse(&text, &mut builder)?,
            Some('{') => json::parse(&text, &mut builder)?,
            Some(_) => {
                return Err(malformed(format!(
                    "not a Tiled {kind}: it is neither XML nor a JSON object"
                )));
            }
            None => return Err(malformed("the file is empty".into())),
        }
        let document = Self { path: path.to_owned(), tree: builder.finish()?, text };
        match document.root().name() {
            found if found == kind => Ok(document),
            found => {
                Err(malformed(format!("expected a Tiled {kind}, but its content is \"{found}\"")))
            }
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element::new(self, 0)
    }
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

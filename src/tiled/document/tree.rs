//! The elements of a file, stored in one flat list.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Tree {
    /// The elements in document order, so the root is first and a node's descendants follow it.
    pub nodes: Vec<Node>,
    pub attributes: Vec<[Span; 2]>,
    /// Strings that are not slices of the file's text, such as those that had escapes.
    pub extra_text: String,
}

pub(super) struct Node {
    pub name: Span,
    pub content: Span,
    pub attributes: Range<u32>,
    /// The index just past the node's last descendant.
    pub end: u32,
    pub line: u32,
}

/// A range of bytes in the file's text. Offsets past the end of that text refer to `extra_text`.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub length: u32,
}

impl Tree {
    pub fn string<'a>(&'a self, text: &'a str, span: Span) -> &'a str {
        let start = span.start as usize;
        let length = span.length as usize;
        match start.checked_sub(text.len()) {
            Some(start) => &self.extra_text[start..start + length],
            None => &text[start..start + length],
        }
    }
}

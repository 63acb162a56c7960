//! The elements of a file, side by side in one list.

use std::ops::Range;

#[derive(Default)]
pub(super) struct Tree {
    /// In document order, so the root is first and a node's descendants follow it.
    pub nodes: Vec<Node>,
    pub attributes: Vec<[Span; 2]>,
    /// Strings that are not in the text as they stand.
    pub extra_text: String,
}

pub(super) struct Node {
    pub name: Span,
    pub content: Span,
    pub attributes: Range<u32>,
    /// The index after its last descendant.
    pub end: u32,
    pub line: u32,
}

/// Bytes of the text or, past its end, of `extra_text`.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    pub start: u32,
    pub length: u32,
}

impl Tree {
    pub fn string<'a>(&'a self, text: &'a str, span: Span) -> &'a str {
        let (start, length) = (span.start as usize, span.length as usize);
        match start.checked_sub(text.len()) {
            Some(start) => &self.extra_text[start..start + length],
            None => &text[start..start + length],
        }
    }
}

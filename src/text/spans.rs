//! Ranges of a text that have a colour or a style of their own.

use std::ops::Range;

/// Byte ranges with a value each, sorted by where they start. A span ends early if the next starts
/// inside it.
#[derive(Clone, Debug)]
pub(crate) struct Spans<T>(Vec<(Range<usize>, T)>);

impl<T: Copy> Spans<T> {
    pub const NONE: Self = Self(Vec::new());

    #[inline]
    pub fn all(&self) -> &[(Range<usize>, T)] {
        &self.0
    }

    #[inline]
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|(_, value)| *value)
    }

    pub fn set(&mut self, spans: impl IntoIterator<Item = (Range<usize>, T)>) {
        self.0.clear();
        self.0.extend(spans);
        self.0.sort_by_key(|(bytes, _)| bytes.start);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The value of the span that a byte is in, if any.
    #[inline]
    pub fn at(&self, byte: u32) -> Option<T> {
        if self.0.is_empty() {
            return None;
        }
        let started = self.0.partition_point(|(bytes, _)| bytes.start <= byte as usize);
        let (bytes, value) = self.0[..started].last()?;
        ((byte as usize) < bytes.end).then_some(*value)
    }
}

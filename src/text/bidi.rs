//! The direction of each letter, by Unicode's bidirectional algorithm. Without the feature `text`,
//! all text runs from left to right.

use super::glyph::Glyph;

/// The embedding levels of one paragraph. Text at an odd level runs from right to left.
#[derive(Default)]
pub(super) struct Levels {
    pub base: u8,
    /// The level of each byte, or an empty list if every level is 0.
    levels: Vec<u8>,
}

impl Levels {
    #[inline]
    pub fn of(paragraph: &str) -> Self {
        // No letter before the Hebrew block runs from right to left.
        if paragraph.bytes().all(|byte| byte < 0xD6) {
            Self::default()
        } else {
            Self::resolve(paragraph)
        }
    }

    /// The level of the byte at `start`, and where that level's run ends, at `end` at the latest.
    #[inline]
    pub fn run_at(&self, start: usize, end: usize) -> (u8, usize) {
        let Some(levels @ &[level, ..]) = self.levels.get(start..end) else { return (0, end) };
        (level, start + levels.iter().take_while(|other| **other == level).count())
    }

    /// The indices of a line's glyphs from left to right, or `None` if the whole paragraph runs
    /// from left to right.
    #[cfg(feature = "text")]
    #[inline]
    pub fn reorder(&self, line: &[Glyph]) -> Option<Vec<usize>> {
        (!self.levels.is_empty()).then(|| {
            let levels: Vec<_> = line.iter().map(|glyph| glyph.level.into()).collect();
            unicode_bidi::BidiInfo::reorder_visual(&levels)
        })
    }

    #[cfg(not(feature = "text"))]
    pub fn reorder(&self, _: &[Glyph]) -> Option<Vec<usize>> {
        None
    }

    #[cfg(feature = "text")]
    fn resolve(paragraph: &str) -> Self {
        let info = unicode_bidi::ParagraphBidiInfo::new(paragraph, None);
        if info.is_pure_ltr {
            return Self::default();
        }
        // This also gives tabs the paragraph's own level, which keeps columns in order.
        let levels = info.reordered_levels(0..paragraph.len());
        let levels = levels.iter().map(|level| level.number()).collect();
        Self { base: info.paragraph_level.number(), levels }
    }

    #[cfg(not(feature = "text"))]
    fn resolve(_: &str) -> Self {
        Self::default()
    }
}

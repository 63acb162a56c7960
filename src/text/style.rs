use std::ops::BitOr;

/// A set of text styles: bold, italic, underline and strikeout. Combine them with `|`, as in
/// `Style::BOLD | Style::ITALIC`.
///
/// Bold and italic are synthesised by thickening and slanting the glyphs. A font that is already
/// bold or italic is not thickened or slanted again, and looks better than a synthesised style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(u8);

impl Style {
    /// No style: letters are drawn as the font has them. This is the default.
    pub const NONE: Self = Self(0);
    /// Thickens the letters.
    pub const BOLD: Self = Self(1);
    /// Slants the letters.
    pub const ITALIC: Self = Self(2);
    /// Draws a line under the letters.
    pub const UNDERLINE: Self = Self(4);
    /// Draws a line through the letters.
    pub const STRIKEOUT: Self = Self(8);

    /// Whether this set includes every style in `other`.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Style {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

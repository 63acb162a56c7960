use std::ops::BitOr;

/// What is done to a font's letters. Join several with `|`.
///
/// A font that is bold or italic already is left so, and looks better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Style(u8);

impl Style {
    /// As the font has them.
    pub const NONE: Self = Self(0);
    /// They are thickened.
    pub const BOLD: Self = Self(1);
    /// They lean.
    pub const ITALIC: Self = Self(2);
    /// A line goes under them.
    pub const UNDERLINE: Self = Self(4);
    /// A line goes through them.
    pub const STRIKEOUT: Self = Self(8);

    /// Whether it has all that another has.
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

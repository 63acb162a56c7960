use std::ops::BitOr;

use nalgebra_glm::DMat2;

/// How a tile is mirrored: one of the eight combinations of a horizontal, a vertical and a diagonal
/// flip. Combine the constants with `|`.
///
/// As in Tiled, the diagonal flip applies first, then the horizontal, then the vertical. So
/// `DIAGONAL | HORIZONTAL` is a quarter turn clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flip(pub(super) u8);

impl Flip {
    /// No flip. This is the default.
    pub const NONE: Self = Self(0);
    /// Swaps left and right.
    pub const HORIZONTAL: Self = Self(1);
    /// Swaps top and bottom.
    pub const VERTICAL: Self = Self(2);
    /// Swaps the x and y axes, and so also the width and the height.
    pub const DIAGONAL: Self = Self(4);
    /// All eight combinations.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Whether this combination includes every flip in `other`.
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// The flip's index in [`ALL`](Self::ALL).
    #[inline]
    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    /// The single flip that has the effect of this one followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        let transposed = self.0 & 4 | (self.0 & 1) << 1 | (self.0 & 2) >> 1;
        Self(if next.contains(Self::DIAGONAL) { transposed } else { self.0 } ^ next.0)
    }

    pub(crate) fn matrix(self) -> DMat2 {
        let sign = |axis| if self.contains(axis) { -1.0 } else { 1.0 };
        let x = sign(Self::HORIZONTAL);
        let y = sign(Self::VERTICAL);
        if self.contains(Self::DIAGONAL) {
            DMat2::new(0.0, x, y, 0.0)
        } else {
            DMat2::new(x, 0.0, 0.0, y)
        }
    }
}

impl BitOr for Flip {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flips_compose_as_their_matrices_do() {
        for first in Flip::ALL {
            for second in Flip::ALL {
                assert_eq!(first.then(second).matrix(), second.matrix() * first.matrix());
            }
        }
    }

    #[test]
    fn diagonal_then_horizontal_turns_clockwise() {
        let quarter = crate::base::math::rotation(std::f64::consts::FRAC_PI_2);
        assert_eq!((Flip::DIAGONAL | Flip::HORIZONTAL).matrix(), quarter);
    }
}

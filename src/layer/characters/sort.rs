use super::Character;

/// Around this number, an `f64` counts in steps of 1/1024.
const ROUNDER: f64 = (3u64 << 41) as f64;

/// Which of two overlapping characters is in front. Where they tie, it is the one added later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// The one added later.
    #[default]
    Insertion,
    /// The one whose feet, the bottom of its unrotated picture, are lower, after adding its
    /// [`z`](Character::z). They are compared to 1/1024 of a pixel, with a `z` within ±10¹².
    Feet,
    /// The one with the greater [`z`](Character::z).
    Z,
}

impl Sort {
    /// The character with the greater key is in front. `origin_y` is any whole number near the
    /// view. It has no effect on the order, so two characters never swap places as the camera
    /// moves.
    #[inline]
    pub(super) fn key(self, character: &Character, feet_y: f64, origin_y: f64) -> u64 {
        // The bits of floats of one sign are in the order of their sizes.
        match self {
            Self::Insertion => 0,
            Self::Feet => key_of(feet_y + character.z(), origin_y),
            Self::Z => {
                let size = u64::from((character.z().abs() as f32).to_bits());
                if character.z() < 0.0 { (1 << 32) - size } else { (1 << 32) + size }
            }
        }
    }
}

#[inline]
pub(super) fn key_of(depth: f64, origin_y: f64) -> u64 {
    let rounded = depth + (ROUNDER - origin_y);
    if rounded > 0.0 { rounded } else { 0.0 }.to_bits()
}

pub(super) fn depth_of(key: u64, origin_y: f64) -> f64 {
    f64::from_bits(key) - (ROUNDER - origin_y)
}

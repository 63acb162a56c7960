/// Which of two overlapping characters is in front. Where they tie, it is the one added later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// The one added later.
    #[default]
    Insertion,
    /// The one whose feet, the bottom of its unrotated picture, are lower, after adding its
    /// [`z`](super::Character::z). They are compared to 1/1024 of a pixel, with a `z` within ±10¹².
    Feet,
    /// The one with the greater [`z`](super::Character::z).
    Z,
}

/// The key of a character under [`Sort::Z`]. The one with the greater key is in front.
#[inline(always)]
pub(super) fn z_key(z: f64) -> u64 {
    // The bits of floats of one sign are in the order of their sizes.
    let size = u64::from((z.abs() as f32).to_bits());
    if z < 0.0 { (1 << 32) - size } else { (1 << 32) + size }
}

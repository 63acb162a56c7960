//! Arithmetic that nalgebra-glm does not have, or has too slowly for a frame.

use nalgebra_glm::{DMat2, DVec2};

/// A 2D affine transform: `point ↦ linear * point + shift`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Affine {
    pub linear: DMat2,
    pub shift: DVec2,
}

impl Affine {
    pub const IDENTITY: Self =
        Self { linear: DMat2::new(1.0, 0.0, 0.0, 1.0), shift: DVec2::new(0.0, 0.0) };

    pub fn scaling(scale: DVec2) -> Self {
        Self { linear: diagonal(scale), shift: DVec2::zeros() }
    }

    pub fn from_columns(columns: [f32; 6]) -> Self {
        let [a, b, c, d, x, y] = columns.map(f64::from);
        Self { linear: DMat2::new(a, c, b, d), shift: DVec2::new(x, y) }
    }

    pub fn apply(&self, point: DVec2) -> DVec2 {
        self.linear * point + self.shift
    }

    /// The transform that applies this one and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self { linear: next.linear * self.linear, shift: next.apply(self.shift) }
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { shift: self.shift + by, ..self }
    }

    /// The transform in the layout of a GLSL `mat3x2`.
    #[inline]
    pub fn columns(&self) -> [f32; 6] {
        let [[a, b], [c, d]] = self.linear.data.0;
        [a, b, c, d, self.shift.x, self.shift.y].map(|entry| entry as f32)
    }

    /// The inverse transform. If this one is singular, the result maps every point to the origin.
    pub fn inverse(&self) -> Self {
        let linear = self.linear.try_inverse().unwrap_or_default();
        Self { linear, shift: linear * -self.shift }
    }

    /// The point that maps to `image`, or `None` if the transform is singular.
    pub fn undo(&self, image: DVec2) -> Option<DVec2> {
        Some(self.linear.try_inverse()? * (image - self.shift))
    }
}

/// Builds a vector one axis at a time.
#[inline]
pub(crate) fn per_axis(mut value: impl FnMut(usize) -> f64) -> DVec2 {
    DVec2::new(value(0), value(1))
}

#[inline]
pub(crate) fn diagonal(scale: DVec2) -> DMat2 {
    DMat2::new(scale.x, 0.0, 0.0, scale.y)
}

/// A clockwise rotation, with y down. An angle within 1e-6 radians of a quarter turn gives a matrix
/// of whole numbers, which keeps pixels crisp.
pub(crate) fn rotation(radians: f64) -> DMat2 {
    if radians == 0.0 {
        return DMat2::identity();
    }
    let (sin, cos) = radians.sin_cos();
    rotation_by(sin, cos)
}

/// A vector rotated by a quarter turn clockwise, with y down.
#[inline]
pub(crate) fn across(along: DVec2) -> DVec2 {
    DVec2::new(-along.y, along.x)
}

/// The unit vector from one point to another, or the x axis if the points coincide.
pub(crate) fn direction([from, to]: [DVec2; 2]) -> DVec2 {
    (to - from).try_normalize(1e-12).unwrap_or(DVec2::x())
}

/// The unit vector at an angle clockwise from the x axis.
pub(crate) fn heading(radians: f64) -> DVec2 {
    rotation(radians).column(0).into()
}

#[inline]
pub(crate) fn rotation_by(mut sin: f64, mut cos: f64) -> DMat2 {
    if sin.abs() < 1e-6 || cos.abs() < 1e-6 {
        sin = round_to_even(sin);
        cos = round_to_even(cos);
    }
    DMat2::new(cos, -sin, sin, cos)
}

/// Adding this to a number under 2⁵¹ rounds it, and leaves the result in the low bits. Baseline
/// x86-64 has no instruction for rounding, so `f64::round` is a library call there.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
const ROUNDABLE: f64 = (1u64 << 51) as f64;

/// Rounds to the nearest integer, with ties to even. The value must be under 2⁵¹.
#[inline]
pub(crate) fn nearest(value: f64) -> i64 {
    (value + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}

/// Rounds down, saturating.
#[inline]
pub(crate) fn floor(value: f64) -> i64 {
    if value.abs() < ROUNDABLE {
        nearest(value) - i64::from(round_to_even(value) > value)
    } else {
        huge(value)
    }
}

#[inline]
pub(crate) fn ceil(value: f64) -> i64 {
    if value.abs() < ROUNDABLE {
        nearest(value) + i64::from(round_to_even(value) < value)
    } else {
        huge(value)
    }
}

/// Converts a value of 2⁵¹ or more, where rounding by half a unit does not matter.
#[cold]
fn huge(value: f64) -> i64 {
    value as i64
}

/// Rounds to the nearest integer, with ties upwards on both sides of zero. So adding an integer to
/// the value adds that integer to the result.
#[inline(always)]
pub(crate) fn round(value: f64) -> f64 {
    let nearest = round_to_even(value);
    nearest + if value - nearest == 0.5 { 1.0 } else { 0.0 }
}

/// Rounds to the nearest point of a grid that has `density` lines to a unit.
#[inline]
pub(crate) fn round_to_grid(point: DVec2, density: DVec2) -> DVec2 {
    point.component_mul(&density).map(round).component_div(&density)
}

/// Like [`round_to_grid`], but ties round down. A sprite's position is rounded this way and its
/// anchor the other way, so that a sprite of odd width whose edges are on the grid does not move.
#[inline]
pub(crate) fn snap_to_grid(position: DVec2, density: DVec2) -> DVec2 {
    position.zip_map(&density, snap)
}

/// [`snap_to_grid`] on one axis.
#[inline(always)]
pub(crate) fn snap(at: f64, density: f64) -> f64 {
    -round(-at * density) / density
}

/// Rounds to the nearest integer, with ties to even. This is the quickest rounding, and the value
/// must be under 2⁵¹.
#[inline(always)]
pub(crate) fn round_to_even(value: f64) -> f64 {
    (value + ROUNDER) - ROUNDER
}

/// A key's slot in a hash table whose length is a power of two, and at least 2.
#[inline]
pub(crate) fn fibonacci_hash(key: u64, length: usize) -> usize {
    // Multiplying by the golden ratio spreads neighbouring keys evenly over the top bits.
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - length.ilog2())) as usize
}

pub(crate) fn is_finite(vector: DVec2) -> bool {
    vector.x.is_finite() && vector.y.is_finite()
}

/// A vector's x and y. Unlike nalgebra's accessors, this makes no call in an unoptimised build.
#[inline(always)]
pub(crate) fn components(vector: DVec2) -> [f64; 2] {
    vector.data.0[0]
}

#[inline]
pub(crate) fn to_f32(vector: DVec2) -> [f32; 2] {
    [vector.x as f32, vector.y as f32]
}

/// A matrix as GLSL lays it out.
#[inline]
pub(crate) fn columns(matrix: DMat2) -> [[f32; 2]; 2] {
    matrix.cast().data.0
}

#[inline]
pub(crate) fn to_f64([x, y]: [f32; 2]) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

/// Trims a line segment to within `most` of its point that is nearest to the origin. Ends further
/// away than that would lose too much precision as `f32`.
pub(crate) fn shortened([from, to]: [DVec2; 2], most: f64) -> [DVec2; 2] {
    let along = (to - from).normalize();
    let nearest = from - along * from.dot(&along).max(-(to - from).norm()).min(0.0);
    [from, to].map(|end| match (end - nearest).dot(&along) {
        past if past.abs() > most => nearest + along * most.copysign(past),
        _ => end,
    })
}

/// GLSL's `smoothstep`: rises from 0 at `start` to 1 at `end`, with zero slope at both.
pub(crate) fn smoothstep([start, end]: [f64; 2], value: f64) -> f64 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The distance from a point to a line segment, whose ends may coincide.
pub(crate) fn distance_to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let along = to - from;
    let way = point - from;
    let share = way.dot(&along) / along.norm_squared().max(f64::MIN_POSITIVE);
    (way - along * share.clamp(0.0, 1.0)).norm()
}

/// Twice the signed area of a polygon, which is positive if the polygon goes clockwise with y down.
pub(crate) fn signed_area(corners: &[DVec2]) -> f64 {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).perp(&(pair[1] - pair[0]))).sum()
}

/// Two floats in one word, with the first in its low half.
#[inline(always)]
pub(crate) fn bits_of(pair: [f32; 2]) -> u64 {
    pair[0].to_bits() as u64 | (pair[1].to_bits() as u64) << 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_agrees_with_the_standard_library() {
        for value in [-2.5, -2.0, -0.1, 0.0, 0.1, 3.0, 3.9, 1e15 + 0.5] {
            assert_eq!((floor(value), ceil(value)), (value.floor() as i64, value.ceil() as i64));
        }
        assert_eq!(
            [-3.5, -2.5, -0.6, 0.49, 2.5, 3.5, 1e15 + 0.5].map(round),
            [-3.0, -2.0, -1.0, 0.0, 3.0, 4.0, 1e15 + 1.0]
        );
        assert_eq!((floor(f64::NEG_INFINITY), ceil(f64::INFINITY)), (i64::MIN, i64::MAX));
    }

    #[test]
    fn a_quarter_turn_takes_right_to_down_exactly() {
        assert_eq!(rotation(std::f32::consts::FRAC_PI_2.into()) * DVec2::x(), DVec2::y());
    }
}

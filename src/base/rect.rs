use nalgebra_glm::DVec2;

use super::math::Affine;
use super::{PerAxis, Vec2Like};

/// An axis-aligned rectangle, with y down. Its coordinates may be infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    /// An inside-out rectangle that contains no point, and adds nothing to a union.
    pub(crate) const EMPTY: Self = Self {
        min: DVec2::new(f64::INFINITY, f64::INFINITY),
        max: DVec2::new(f64::NEG_INFINITY, f64::NEG_INFINITY),
    };

    pub(crate) const EVERYWHERE: Self = Self { min: Self::EMPTY.max, max: Self::EMPTY.min };

    /// Creates a rectangle from its top left and bottom right corners.
    #[inline]
    pub fn new(min: impl Vec2Like, max: impl Vec2Like) -> Self {
        Self { min: min.into_glm(), max: max.into_glm() }
    }

    /// Creates a rectangle from any two opposite corners, such as the ends of a drag.
    pub fn from_corners(one: impl Vec2Like, other: impl Vec2Like) -> Self {
        let one = one.into_glm();
        let other = other.into_glm();
        Self::new(one.inf(&other), one.sup(&other))
    }

    /// The width and height.
    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    /// The centre point.
    pub fn center(&self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether a point is inside the rectangle. Points on the top and left sides count as inside,
    /// and points on the bottom and right sides do not.
    #[inline]
    pub fn contains(&self, point: impl Vec2Like) -> bool {
        let point = point.into_glm();
        (self.min.x <= point.x)
            & (point.x < self.max.x)
            & (self.min.y <= point.y)
            & (point.y < self.max.y)
    }

    /// Whether two rectangles overlap. Rectangles that only touch at a side or a corner do not.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.x < other.max.x)
            & (other.min.x < self.max.x)
            & (self.min.y < other.max.y)
            & (other.min.y < self.max.y)
    }

    #[inline]
    pub(crate) fn around(center: DVec2, reach: DVec2) -> Self {
        Self::new(center - reach, center + reach)
    }

    pub(crate) fn is_empty(&self) -> bool {
        !(self.min.x < self.max.x && self.min.y < self.max.y)
    }

    pub(crate) fn encloses(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    /// The bounding box of both rectangles.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.min.inf(&other.min), self.max.sup(&other.max))
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        Self::new(self.min.sup(&other.min), self.max.inf(&other.max))
    }

    #[inline]
    pub(crate) fn moved(&self, by: DVec2) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    /// Returns the rectangle with each side moved outwards by `by`, or inwards if that is negative.
    #[must_use]
    #[inline]
    pub fn grown(&self, by: impl PerAxis) -> Self {
        let by = by.into_axes();
        Self::new(self.min - by, self.max + by)
    }

    /// The offsets by which this rectangle can be moved to overlap `other`, as a rectangle.
    #[inline]
    pub(crate) fn positions_touching(&self, other: &Self) -> Self {
        Self::new(other.min - self.max, other.max - self.min)
    }

    /// Top left, top right, bottom left, bottom right: the order of a quad's vertices.
    pub(crate) fn corners(&self) -> [DVec2; 4] {
        let Self { min, max } = *self;
        [min, DVec2::new(max.x, min.y), DVec2::new(min.x, max.y), max]
    }

    pub(crate) fn bounding(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |rect, point| rect.union(&Self::new(point, point)))
    }

    /// The transform that maps this rectangle to the unit square.
    pub(crate) fn to_unit(self) -> Affine {
        Affine::IDENTITY.moved(-self.min).then(&Affine::scaling(self.size().map(f64::recip)))
    }

    /// The bounding box of this rectangle after a transform.
    #[inline]
    pub(crate) fn through(&self, map: &Affine) -> Self {
        // Each axis adds its own extremes, which is less work than mapping four corners.
        let sweep = |axis: usize| {
            let step = DVec2::from(map.linear.data.0[axis]);
            let from = step * self.min[axis];
            let to = step * self.max[axis];
            (
                from.zip_map(&to, |a, b| if a < b { a } else { b }),
                from.zip_map(&to, |a, b| if a < b { b } else { a }),
            )
        };
        let across = sweep(0);
        let down = sweep(1);
        Self::new(across.0 + down.0, across.1 + down.1).moved(map.shift)
    }
}

#[cfg(test)]
mod tests {
    use nalgebra_glm::DMat2;

    use super::*;

    #[test]
    fn a_drag_in_any_direction_makes_the_same_rectangle() {
        let rect = Rect::new([-1.0, 2.0], [3.0, 7.0]);
        let corners = rect.corners();
        for first in 0..4 {
            assert_eq!(Rect::from_corners(corners[first], corners[3 - first]), rect);
        }
    }

    #[test]
    fn the_box_around_an_image_is_that_around_its_corners() {
        let mut random = fastrand::Rng::with_seed(2);
        // Quarters add and multiply exactly.
        let mut number = || f64::from(random.i32(-40..=40)) / 4.0;
        for _ in 0..1000 {
            let rect = Rect::new([number(), number()], [number(), number()]);
            let map = Affine {
                linear: DMat2::from_fn(|_, _| number()),
                shift: DVec2::new(number(), number()),
            };
            assert_eq!(
                rect.through(&map),
                Rect::bounding(rect.corners().map(|corner| map.apply(corner)))
            );
        }
    }
}

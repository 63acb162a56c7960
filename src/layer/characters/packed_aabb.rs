use crate::base::{Rect, math};

/// A box in the form that is quickest to cull: left, top, and the negatives of right and bottom.
///
/// All four sides are then tested by one comparison of vectors. Rounding to `f32` keeps numbers in
/// order, so boxes that overlap still touch afterwards.
#[derive(Clone, Copy, Default)]
pub(super) struct PackedAabb([f32; 4]);

/// The greatest that each number of a [`PackedAabb`] can be if it is to touch some area.
#[derive(Clone, Copy, Default)]
pub(super) struct CullBounds([f32; 4]);

impl PackedAabb {
    #[inline]
    pub fn of(rect: &Rect) -> Self {
        Self([rect.min.x as f32, rect.min.y as f32, -rect.max.x as f32, -rect.max.y as f32])
    }

    #[inline]
    pub fn rect(self) -> Rect {
        let [left, top, right, bottom] = self.0;
        Rect::new(math::to_f64([left, top]), -math::to_f64([right, bottom]))
    }

    #[inline]
    pub fn point([x, y]: [f32; 2]) -> Self {
        Self([x, y, -x, -y])
    }

    #[inline]
    pub fn moved(self, by: [f32; 2]) -> Self {
        Self(std::array::from_fn(|side| self.0[side] + Self::point(by).0[side]))
    }

    #[inline]
    pub fn is_within(self, limits: CullBounds) -> bool {
        (0..4).fold(true, |all, side| all & (self.0[side] <= limits.0[side]))
    }
}

impl CullBounds {
    pub fn of(area: &Rect) -> Self {
        Self(PackedAabb::of(&Rect::new(area.max, area.min)).0)
    }
}

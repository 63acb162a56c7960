//! The copies of a sprite on a layer that repeats.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Repeat;
use crate::base::{Rect, math};

/// The most copies of sprites in one view of a layer. A short period at a small zoom could ask for
/// any number.
pub(super) const MAX_COPIES: usize = 1 << 20;

/// A layer's period on each axis along which it repeats.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Periods(pub [Option<f64>; 2]);

impl Periods {
    pub const NONE: Self = Self([None; 2]);

    pub fn of(repeat: &Repeat) -> Self {
        Self([0, 1].map(|axis| repeat.period(axis, 0.0)))
    }

    /// The only copy of a position that can be inside `near`. `None` if `near` spans a whole
    /// period, and so may hold several.
    #[inline]
    pub fn only_copy(&self, position: DVec2, near: &Rect) -> Option<DVec2> {
        let is_long = |axis: usize| self.0[axis].is_some_and(|period| near.size()[axis] >= period);
        (!is_long(0) && !is_long(1)).then(|| self.nearest_copy(position, near.center()))
    }

    #[inline]
    pub fn nearest_copy(&self, position: DVec2, to: DVec2) -> DVec2 {
        math::per_axis(|axis| match self.0[axis] {
            Some(period) => {
                position[axis] + math::round_to_even((to[axis] - position[axis]) / period) * period
            }
            None => position[axis],
        })
    }

    /// Shrinks an area to at most one period on each axis. The result overlaps some copy of
    /// whatever `area` overlaps.
    pub fn within_one(&self, area: &Rect) -> Rect {
        let mut area = *area;
        for (axis, period) in self.0.into_iter().enumerate() {
            if let Some(period) = period.filter(|period| area.size()[axis] > *period) {
                area.min[axis] = 0.0;
                area.max[axis] = period;
            }
        }
        area
    }

    /// Visits up to `most` of the [`copies`](Self::copies). It has a fast path for when `near` can
    /// hold only one.
    #[inline]
    pub fn for_each_copy(
        &self,
        position: DVec2,
        near: &Rect,
        most: usize,
        mut visit: impl FnMut(DVec2),
    ) {
        match self.only_copy(position, near) {
            Some(copy) if near.contains(copy) => visit(copy),
            Some(_) => {}
            None => self.copies(position, near).take(most).for_each(visit),
        }
    }

    /// The copies of a position that are inside `near`, row by row. The position itself counts as a
    /// copy.
    #[inline]
    pub fn copies(&self, position: DVec2, near: &Rect) -> impl Iterator<Item = DVec2> + use<> {
        let along = |axis: usize| -> Range<i64> {
            let low = near.min[axis] - position[axis];
            let high = near.max[axis] - position[axis];
            match self.0[axis] {
                Some(period) if (high - low).is_finite() => {
                    math::ceil(low / period)..math::ceil(high / period)
                }
                _ => 0..i64::from(low <= 0.0 && 0.0 < high),
            }
        };
        let columns = along(0);
        let rows = if columns.is_empty() { 0..0 } else { along(1) };
        let [width, height] = self.0.map(|period| period.unwrap_or(0.0));
        rows.flat_map(move |row| {
            columns.clone().map(move |column| {
                position + DVec2::new(column as f64 * width, row as f64 * height)
            })
        })
    }
}

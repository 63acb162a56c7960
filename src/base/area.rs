use std::ops::Range;

use nalgebra_glm::UVec2;

/// The fixed cost of one upload call, as the number of texels that take as long to send.
const CALL: u64 = 1024;

/// An integer rectangle of pixels, cells or chunks. `min` is inclusive and `max` is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

impl Area {
    pub fn from_axes(mut range: impl FnMut(usize) -> Range<i64>) -> Self {
        let x = range(0);
        let y = range(1);
        Self { min: [x.start, y.start], max: [x.end, y.end] }
    }

    pub fn sized(corner: UVec2, size: UVec2) -> Self {
        Self::from_axes(|axis| corner[axis].into()..i64::from(corner[axis]) + i64::from(size[axis]))
    }

    pub fn single(at: [i64; 2]) -> Self {
        Self::from_axes(|axis| at[axis]..at[axis] + 1)
    }

    pub fn range(&self, axis: usize) -> Range<i64> {
        self.min[axis]..self.max[axis]
    }

    pub fn length(&self, axis: usize) -> i64 {
        (self.max[axis] - self.min[axis]).max(0)
    }

    pub fn is_empty(&self) -> bool {
        self.length(0) == 0 || self.length(1) == 0
    }

    /// The number of points in the area, saturating at `u64::MAX`.
    pub fn count(&self) -> u64 {
        (self.length(0) as u64).saturating_mul(self.length(1) as u64)
    }

    pub fn contains(&self, at: [i64; 2]) -> bool {
        self.range(0).contains(&at[0]) && self.range(1).contains(&at[1])
    }

    pub fn middle(&self) -> [i64; 2] {
        [0, 1].map(|axis| (self.min[axis] + self.max[axis]) >> 1)
    }

    pub fn encloses(&self, other: &Self) -> bool {
        self.intersection(other) == *other
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        !self.intersection(other).is_empty()
    }

    pub fn intersection(&self, other: &Self) -> Self {
        Self::from_axes(|axis| {
            self.min[axis].max(other.min[axis])..self.max[axis].min(other.max[axis])
        })
    }

    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() {
            return *other;
        }
        Self::from_axes(|axis| {
            self.min[axis].min(other.min[axis])..self.max[axis].max(other.max[axis])
        })
    }

    pub fn moved(&self, by: [i64; 2]) -> Self {
        Self::from_axes(|axis| self.min[axis] + by[axis]..self.max[axis] + by[axis])
    }

    pub fn grown(&self, by: i64) -> Self {
        Self::from_axes(|axis| self.min[axis] - by..self.max[axis] + by)
    }

    /// Up to four rectangles that cover the area except for `hole`, which must be enclosed or
    /// empty.
    pub fn without(&self, hole: &Self) -> impl Iterator<Item = Self> + use<> {
        let hole = if hole.is_empty() { Self { min: self.min, max: self.min } } else { *hole };
        let parts = [
            Self { min: self.min, max: [self.max[0], hole.min[1]] },
            Self { min: [self.min[0], hole.min[1]], max: [hole.min[0], hole.max[1]] },
            Self { min: [hole.max[0], hole.min[1]], max: [self.max[0], hole.max[1]] },
            Self { min: [self.min[0], hole.max[1]], max: self.max },
        ];
        parts.into_iter().filter(|part| !part.is_empty())
    }

    /// Whether uploading the bounding box of two areas costs no more than uploading each.
    #[inline]
    pub fn is_worth_joining(&self, other: &Self) -> bool {
        self.union(other).count() <= self.count() + other.count() + CALL
    }

    /// Appends the area to a list of uploads, first merging it with the last entries for as long as
    /// they are [worth joining](Self::is_worth_joining).
    #[inline]
    pub fn join_or_push(mut self, areas: &mut Vec<Self>) {
        while let Some(last) = areas.pop_if(|last| last.is_worth_joining(&self)) {
            self = last.union(&self);
        }
        areas.push(self);
    }

    /// Replaces a list of areas to upload with their bounding box, if that costs no more.
    pub fn merged(mut areas: Vec<Self>) -> Vec<Self> {
        let around = areas.iter().fold(Self::default(), |all, area| all.union(area));
        if areas.len() > 1
            && around.count() + CALL <= areas.iter().map(|area| area.count() + CALL).sum()
        {
            areas = vec![around];
        }
        areas
    }

    /// The point of a non-empty area that is nearest to `at`.
    pub fn nearest(&self, at: [i64; 2]) -> [i64; 2] {
        [0, 1].map(|axis| at[axis].clamp(self.min[axis], self.max[axis] - 1))
    }

    /// Every point in the area, row by row.
    pub fn points(self) -> impl Iterator<Item = [i64; 2]> {
        let rows = if self.is_empty() { 0..0 } else { self.range(1) };
        rows.flat_map(move |y| self.range(0).map(move |x| [x, y]))
    }
}

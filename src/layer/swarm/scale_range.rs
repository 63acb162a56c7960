//! Bounds on a swarm's scales, which let a draw treat all its particles alike.

use super::fields::{Field, Fields};

/// The range of a swarm's scales. Both bounds include a scale of 1.
#[derive(Clone, Copy, Default)]
pub(super) struct ScaleRange {
    /// The greatest absolute scale on either axis.
    pub largest: f32,
    /// The least and the greatest y scale.
    pub down: [f32; 2],
    /// The stamp of the list of scales, and how much of that list has been scanned.
    stamp: u64,
    len: usize,
}

impl ScaleRange {
    /// Scans the scales that are new or have changed, and returns the updated range.
    pub fn follow(&mut self, Fields { scale_x, scale_y, .. }: &Fields<'_>) -> Self {
        if self.stamp != scale_x.source.stamp || scale_x.is_empty() {
            *self = Self { largest: 1.0, down: [1.0; 2], stamp: scale_x.source.stamp, len: 0 };
        }
        let Self { mut largest, down: [mut least, mut most], .. } = *self;
        // A particle with a NaN scale is not drawn, so NaNs are ignored here.
        let greater = |own: f32, other: f32| if other > own { other } else { own };
        for index in self.len..scale_x.len {
            let scale = |field: &Field<'_>| field.get(index).unwrap_or(1.0f32);
            let down = scale(scale_y);
            largest = greater(largest, scale(scale_x).abs());
            least = if down < least { down } else { least };
            most = greater(most, down);
        }
        self.largest = largest.max(most).max(-least);
        self.down = [least, most];
        self.len = scale_x.len;
        *self
    }
}

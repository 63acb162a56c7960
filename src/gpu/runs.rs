use std::ops::Range;

use crate::base::Rect;

/// Cuts a sequence of quads into runs in which none overlaps another.
///
/// A blend mode that reads the backdrop works from a copy of it, and a quad that overlaps an
/// earlier one needs a copy made after that one was drawn.
#[derive(Clone, Default)]
pub(crate) struct Runs {
    runs: Vec<(Range<u32>, Rect)>,
    /// The last run's quads that came from `push_confined`. `free` holds those from `push`.
    confined: Vec<Rect>,
    free: Vec<Rect>,
}

impl Runs {
    /// The most free quads in a run, which bounds the overlap tests for each new quad.
    const MAX_FREE: usize = 256;

    pub fn clear(&mut self) {
        self.runs.clear();
        self.confined.clear();
        self.free.clear();
    }

    /// Adds the next quad.
    pub fn push(&mut self, quad: Rect) {
        let is_clear = self.free.len() < Self::MAX_FREE
            && !overlaps(&self.free, &quad)
            && !overlaps(&self.confined, &quad);
        self.extend(quad, is_clear);
        self.free.push(quad);
    }

    /// Adds the next quad, which the caller knows not to overlap any other confined quad.
    pub fn push_confined(&mut self, quad: Rect) {
        self.extend(quad, !overlaps(&self.free, &quad));
        self.confined.push(quad);
    }

    /// Each run's quads and bounding box.
    pub fn iter(&self) -> impl Iterator<Item = (Range<u32>, Rect)> {
        self.runs.iter().cloned()
    }

    fn extend(&mut self, quad: Rect, joins_last_run: bool) {
        match self.runs.last_mut() {
            Some((quads, bounds)) if joins_last_run => {
                quads.end += 1;
                *bounds = bounds.union(&quad);
            }
            last => {
                let start = last.map_or(0, |(quads, _)| quads.end);
                self.runs.push((start..start + 1, quad));
                self.confined.clear();
                self.free.clear();
            }
        }
    }
}

/// Searches backwards, since the latest quads are the likeliest to be near.
fn overlaps(quads: &[Rect], quad: &Rect) -> bool {
    quads.iter().rev().any(|other| other.overlaps(quad))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_an_overlap_but_not_at_a_touch() {
        let mut runs = Runs::default();
        for x in [0.0, 20.0, 10.0, 5.0, 40.0] {
            runs.push(Rect::new([x, 0.0], [x + 10.0, 10.0]));
        }
        assert_eq!(runs.iter().map(|(quads, _)| quads).collect::<Vec<_>>(), [0..3, 3..5]);
    }
}

//! Merges the depth runs of linked layers into one drawing order, with few changes of layer.
//!
//! Each layer's quads are already sorted, so the merge only chooses where to change layer. A strict
//! merge changes layer wherever the depths alternate. But the order of two things is visible only
//! where they overlap. So runs are queued, and the queue is drawn layer by layer when a run arrives
//! that may overlap a queued run of a later layer.
//!
//! For example, take three people with a name over each head. A strict merge takes six draw calls:
//! name, person, name, person, name, person. If no name overlaps a person behind it, two calls are
//! enough: all the names, and then all the people.

use std::ops::Range;

use crate::base::Rect;
use crate::gpu::DepthRun;

/// If a layer has more queued runs than this, testing them for overlap would cost more than a draw
/// call.
const MAX_COMPARED: usize = 128;

/// One layer's input to the merge.
pub(super) struct LayerRuns<'a, D> {
    pub runs: &'a [DepthRun],
    /// The bounding box of each run. If this is empty, any run may overlap anything.
    pub bounds: &'a [Rect],
    /// Converts the layer's depths so that they can be compared with other layers' depths.
    pub common_depth: D,
}

/// Scratch space for the merge.
#[derive(Default)]
pub(super) struct Interleaver {
    cursors: Vec<Cursor>,
    /// The queue: each layer's rank and its waiting runs, sorted by rank.
    waiting: Vec<(usize, Range<usize>)>,
}

impl Interleaver {
    /// Calls `draw` with a layer's rank and a range of its quads, in drawing order. At equal
    /// depths, the greater rank is drawn later.
    pub fn run<'a, D: Fn(f64) -> i64>(
        &mut self,
        count: usize,
        layer: impl Fn(usize) -> LayerRuns<'a, D>,
        mut draw: impl FnMut(usize, Range<u32>),
    ) {
        let Self { cursors, waiting } = self;
        let mut flush = |waiting: &mut Vec<(usize, Range<usize>)>| {
            for (rank, due) in waiting.drain(..) {
                let runs = layer(rank).runs;
                draw(rank, runs[due.start].quads.start..runs[due.end - 1].quads.end);
            }
        };
        by_depth(count, &layer, cursors, |rank, due| {
            let own = layer(rank).bounds;
            let may_overlap = |(other, runs): &(usize, Range<usize>)| match (
                own.get(due.clone()),
                layer(*other).bounds.get(runs.clone()),
            ) {
                (Some(own), Some(others)) if others.len() <= MAX_COMPARED => {
                    own.iter().any(|one| others.iter().any(|other| one.overlaps(other)))
                }
                _ => true,
            };
            if waiting.iter().rev().take_while(|(other, _)| *other > rank).any(may_overlap) {
                flush(waiting);
            }
            match waiting.binary_search_by_key(&rank, |(other, _)| *other) {
                Ok(at) => waiting[at].1.end = due.end,
                Err(at) => waiting.insert(at, (rank, due)),
            }
        });
        flush(waiting);
    }
}

/// The strict merge: calls `visit` with a layer's rank and a range of its runs, in order of depth.
fn by_depth<'a, D: Fn(f64) -> i64>(
    count: usize,
    layer: &impl Fn(usize) -> LayerRuns<'a, D>,
    cursors: &mut Vec<Cursor>,
    mut visit: impl FnMut(usize, Range<usize>),
) {
    let cursor = |rank: usize, next: usize| {
        let LayerRuns { runs: all, common_depth: common, .. } = layer(rank);
        all.get(next).map(|first| Cursor { depth: common(first.depth), rank, next })
    };
    cursors.clear();
    cursors.extend((0..count).filter_map(|rank| cursor(rank, 0)));
    cursors.sort_unstable_by(|a, b| b.cmp(a));
    while let Some(Cursor { rank, next, .. }) = cursors.pop() {
        let LayerRuns { runs: all, common_depth: common, .. } = layer(rank);
        let is_due = |run: &DepthRun| {
            cursors.last().is_none_or(|other| (common(run.depth), rank) < (other.depth, other.rank))
        };
        let end = next + 1 + count_leading(&all[next + 1..], is_due);
        visit(rank, next..end);
        if let Some(cursor) = cursor(rank, end) {
            cursors.insert(cursors.partition_point(|other| *other > cursor), cursor);
        }
    }
}

/// A galloping `partition_point`, whose cost grows with the answer rather than with the slice.
fn count_leading<T>(all: &[T], is_leading: impl Fn(&T) -> bool) -> usize {
    let mut bound = 1;
    while all.get(bound - 1).is_some_and(&is_leading) {
        bound *= 2;
    }
    bound / 2 + all[bound / 2..all.len().min(bound - 1)].partition_point(is_leading)
}

/// The first of a layer's depth runs that is still to be drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cursor {
    depth: i64,
    rank: usize,
    next: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_take_turns_only_where_their_depths_do() {
        let layers = [&[1.0, 2.0, 5.0][..], &[], &[2.0, 3.0, 4.0, 9.0]].map(|depths| {
            Vec::from_iter(
                (0..).zip(depths).map(|(at, &depth)| DepthRun { depth, quads: at..at + 1 }),
            )
        });
        let mut draws = Vec::new();
        let layer = |rank: usize| LayerRuns {
            runs: &layers[rank],
            bounds: &[],
            common_depth: |depth| depth as i64,
        };
        Interleaver::default().run(3, layer, |rank, quads| draws.push((rank, quads)));
        assert_eq!(draws, [(0, 0..2), (2, 0..3), (0, 2..3), (2, 3..4)]);
    }

    #[test]
    fn all_that_overlap_are_drawn_in_their_order_of_depth_and_in_far_fewer_draws() {
        let mut random = fastrand::Rng::with_seed(1);
        let layers = [(); 3].map(|()| {
            let mut depths = Vec::from_iter((0..300).map(|_| f64::from(random.u32(..700))));
            depths.sort_by(f64::total_cmp);
            let bounds = |&depth: &f64| {
                Rect::around([random.f64() * 1200.0, depth].into(), [8.0, 12.0].into())
            };
            let runs = (0..).zip(&depths).map(|(at, &depth)| DepthRun { depth, quads: at..at + 1 });
            (Vec::from_iter(runs), Vec::from_iter(depths.iter().map(bounds)))
        });
        let (mut drawn, mut draws) = (Vec::new(), 0);
        let layer = |rank: usize| LayerRuns {
            runs: &layers[rank].0,
            bounds: &layers[rank].1,
            common_depth: |depth| depth as i64,
        };
        Interleaver::default().run(3, layer, |rank, quads| {
            drawn.extend(
                quads.map(|at| {
                    (layers[rank].0[at as usize].depth, rank, layers[rank].1[at as usize])
                }),
            );
            draws += 1;
        });
        assert_eq!(drawn.len(), 900);
        assert!(draws < 250, "{draws}");
        for (at, (depth, rank, bounds)) in drawn.iter().enumerate() {
            assert!(drawn[at..].iter().all(|later| (later.0, later.1) >= (*depth, *rank) || !later.2.overlaps(bounds)));
        }
    }
}

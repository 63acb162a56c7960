//! Merges the depth runs of linked layers into one order of depth.

use std::ops::Range;

use crate::gpu::DepthRun;

/// Calls `draw` with each layer's rank and quads in turn, as seldom as the order allows.
///
/// `depth_runs` gives a layer's, and what makes their depths comparable. Ties go to the greater rank.
/// `cursors` is scratch.
pub(super) fn interleave<'a, D: Fn(f64) -> i64>(
    count: usize,
    depth_runs: impl Fn(usize) -> (&'a [DepthRun], D),
    cursors: &mut Vec<Cursor>,
    mut draw: impl FnMut(usize, Range<u32>),
) {
    let cursor = |rank: usize, next: usize| {
        let (all, common) = depth_runs(rank);
        all.get(next).map(|first| Cursor { depth: common(first.depth), rank, next })
    };
    cursors.clear();
    cursors.extend((0..count).filter_map(|rank| cursor(rank, 0)));
    cursors.sort_unstable_by(|a, b| b.cmp(a));
    while let Some(Cursor { rank, next, .. }) = cursors.pop() {
        let (all, common) = depth_runs(rank);
        let is_due = |it: &&DepthRun| {
            cursors.last().is_none_or(|other| (common(it.depth), rank) < (other.depth, other.rank))
        };
        let end = next + 1 + all[next + 1..].iter().take_while(is_due).count();
        draw(rank, all[next].quads.start..all[end - 1].quads.end);
        if let Some(cursor) = cursor(rank, end) {
            cursors.insert(cursors.partition_point(|other| *other > cursor), cursor);
        }
    }
}

/// The first of a layer's depth runs that is still to be drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cursor {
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
        let depth_runs = |rank: usize| (&layers[rank][..], |depth| depth as i64);
        interleave(3, depth_runs, &mut Vec::new(), |rank, quads| draws.push((rank, quads)));
        assert_eq!(draws, [(0, 0..2), (2, 0..3), (0, 2..3), (2, 3..4)]);
    }
}

//! The corners of a polyline or a polygon.
//!
//! Games often build these afresh on every frame. So a dropped path leaves its buffers in a
//! thread-local pool, for the next path to reuse.

use std::cell::RefCell;
use std::mem::take;
use std::ops::Range;

use earcut::Earcut;
use nalgebra_glm::DVec2;

use crate::base::{Rect, math, unique_number};

/// A polygon with more corners than this is not filled, since triangulating one that crosses itself
/// takes cubic time.
const MAX_FILLED: usize = 1 << 12;
/// A long path has a bounding box for each group of this many sides, so that a group is culled at
/// once.
const SIDES_PER_BOX: usize = 64;
/// The most corners that a thread's pool keeps memory for.
const MAX_SPARE: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Path {
    /// The corners, of which no two in a row are equal.
    pub corners: Vec<DVec2>,
    pub triangles: Vec<u16>,
    pub is_closed: bool,
    pub bounds: Rect,
    /// The bounding box of each group of [`SIDES_PER_BOX`] sides. Empty for a short path.
    side_boxes: Vec<Rect>,
    /// An identifier that only this path and its clones share.
    pub number: u64,
}

#[derive(Default)]
struct Spares {
    lists: Vec<(Vec<DVec2>, Vec<u16>, Vec<Rect>)>,
    room: usize,
    earcut: Earcut<f64>,
}

thread_local! {
    static SPARES: RefCell<Spares> = RefCell::default();
}

impl Path {
    pub fn new(points: impl Iterator<Item = DVec2>, is_closed: bool) -> Self {
        let (mut corners, mut triangles, mut side_boxes) = SPARES.with_borrow_mut(|spares| {
            spares
                .lists
                .pop()
                .inspect(|(corners, ..)| spares.room -= corners.capacity())
                .unwrap_or_default()
        });
        corners.clear();
        triangles.clear();
        corners.extend(points.filter(|point| math::is_finite(*point)));
        corners.dedup();
        if is_closed && corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if is_closed && (3..=MAX_FILLED).contains(&corners.len()) {
            let points = corners.iter().map(|corner| (corner - corners[0]).into());
            SPARES.with_borrow_mut(|spares| spares.earcut.earcut(points, &[], &mut triangles));
        }
        side_boxes.clear();
        if corners.len() > SIDES_PER_BOX {
            let around = |first: usize| {
                Rect::bounding((first..=first + SIDES_PER_BOX).map(|at| {
                    corners[at.min(corners.len() - usize::from(!is_closed)) % corners.len()]
                }))
            };
            side_boxes.extend((0..corners.len()).step_by(SIDES_PER_BOX).map(around));
        }
        let bounds = Rect::bounding(corners.iter().copied());
        Self { bounds, corners, triangles, is_closed, side_boxes, number: unique_number() }
    }

    /// Ranges of side indices that include every side in an area. The last range may go past the
    /// last side.
    pub fn sides_in(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + Clone {
        let near = (0..)
            .step_by(SIDES_PER_BOX)
            .zip(&self.side_boxes)
            .filter(move |(_, around)| around.grown(area.size() / 2.0).contains(area.center()));
        near.map(|(first, _)| first..first + SIDES_PER_BOX)
            .chain(self.side_boxes.is_empty().then_some(0..SIDES_PER_BOX))
    }

    pub fn sides(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let closing = self.corners.first().filter(|_| self.is_closed || self.corners.len() == 1);
        self.corners.iter().zip(self.corners.iter().skip(1).chain(closing)).map(|(a, b)| [*a, *b])
    }

    pub fn is_filled_at(&self, point: DVec2) -> bool {
        self.triangles.as_chunks::<3>().0.iter().any(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.corners[usize::from(corner)] - point);
            let turns = [a.perp(&b), b.perp(&c), c.perp(&a)];
            turns.iter().all(|turn| *turn >= 0.0) != turns.iter().all(|turn| *turn <= 0.0)
        })
    }
}

impl Drop for Path {
    fn drop(&mut self) {
        // `try_with` fails only while the thread is ending.
        _ = SPARES.try_with(|spares| {
            let spares = &mut *spares.borrow_mut();
            let room = self.corners.capacity();
            if room > 0 && spares.room + room <= MAX_SPARE {
                spares.room += room;
                spares.lists.push((
                    take(&mut self.corners),
                    take(&mut self.triangles),
                    take(&mut self.side_boxes),
                ));
            }
        });
    }
}

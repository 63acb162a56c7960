//! The corners of a polyline or a polygon.
//!
//! Games make these afresh on every frame. So one that is dropped leaves its memory to the next that
//! its thread makes.

use std::cell::RefCell;
use std::mem::take;
use std::ops::Range;

use earcut::Earcut;
use nalgebra_glm::DVec2;

use crate::base::{Rect, math, unique_number};

/// A polygon of more corners is not filled, since one that crosses itself takes cubic time.
const MAX_FILLED: usize = 1 << 12;
/// A path of more sides has a box around each so many, so that those out of view are skipped together.
const STRETCH: usize = 64;
/// How many corners a thread keeps room for.
const MAX_SPARE: usize = 1 << 20;

#[derive(Clone, Debug)]
pub(super) struct Path {
    /// No two in a row are the same.
    pub corners: Vec<DVec2>,
    pub triangles: Vec<u16>,
    pub is_closed: bool,
    pub bounds: Rect,
    /// The box around each [`STRETCH`] sides, if it has more.
    stretches: Vec<Rect>,
    /// The same for its clones, and for no other path.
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
        let (mut corners, mut triangles, mut stretches) = SPARES.with_borrow_mut(|spares| {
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
        stretches.clear();
        if corners.len() > STRETCH {
            let around = |first: usize| {
                Rect::bounding((first..=first + STRETCH).map(|at| {
                    corners[at.min(corners.len() - usize::from(!is_closed)) % corners.len()]
                }))
            };
            stretches.extend((0..corners.len()).step_by(STRETCH).map(around));
        }
        let bounds = Rect::bounding(corners.iter().copied());
        Self { bounds, corners, triangles, is_closed, stretches, number: unique_number() }
    }

    /// Ranges of the indices of at least the sides that are in an area. The last may go past the last side.
    pub fn sides_in(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + Clone {
        let near = (0..)
            .step_by(STRETCH)
            .zip(&self.stretches)
            .filter(move |(_, around)| around.grown(area.size() / 2.0).contains(area.center()));
        near.map(|(first, _)| first..first + STRETCH)
            .chain(self.stretches.is_empty().then_some(0..STRETCH))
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
        // It fails only while the thread is ending.
        _ = SPARES.try_with(|spares| {
            let (spares, room) = (&mut *spares.borrow_mut(), self.corners.capacity());
            if room > 0 && spares.room + room <= MAX_SPARE {
                spares.room += room;
                spares.lists.push((
                    take(&mut self.corners),
                    take(&mut self.triangles),
                    take(&mut self.stretches),
                ));
            }
        });
    }
}

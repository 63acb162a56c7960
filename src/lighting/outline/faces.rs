//! Gathers the outline's faces in one part of the world, and rejoins faces that the regions'
//! borders have cut.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::region::{Region, STEPS};
use super::solids::LINE_REACH;
use crate::base::{Rect, math};

/// A lamp nearer to a face than this, in world pixels, counts as being on the face. That includes a
/// lamp in the middle of a polyline's thickness.
const ON_A_FACE: f64 = 1.5 * LINE_REACH;
/// How far a lamp that is on a face is moved off it, in world pixels.
const STEP_OUT: f64 = 4.0 * LINE_REACH;

/// One straight piece of the outline. Going from `from` to `to` with y down, the wall is on the
/// right.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub from: DVec2,
    pub to: DVec2,
}

/// The faces gathered for one light. Points are in world pixels relative to an *origin*, which for
/// a lamp is its position.
#[derive(Default)]
pub(crate) struct Faces {
    /// The faces, in the outline's order. Two faces that meet, and that both face the origin, are
    /// neighbours in this list.
    pub list: Vec<Face>,
    /// False if there were too many walls to look at them all.
    pub is_complete: bool,
    origin: DVec2,
    /// The rectangle of the world whose faces are wanted.
    area: Rect,
    /// The paths that end on regions' borders.
    pieces: Vec<Piece>,
    /// The corners of those paths, in world coordinates.
    corners: Vec<DVec2>,
    /// Working memory: the corners of a chain of pieces.
    joined: Vec<DVec2>,
}

struct Piece {
    /// The bits of the piece's first corner, as a key for finding it.
    start: [u64; 2],
    corners: Range<usize>,
    next: Option<usize>,
    has_previous: bool,
    is_added: bool,
}

impl Face {
    /// Whether the origin is on the face's outer side.
    #[inline]
    pub fn is_turned_to_origin(&self) -> bool {
        self.from.perp(&self.to) < 0.0
    }

    pub fn distance_to(&self, point: DVec2) -> f64 {
        math::distance_to_segment(point, [self.from, self.to])
    }

    /// A cheap lower bound on the distance from the origin: the gap to the face's bounding box, on
    /// the axis where that gap is larger.
    #[inline]
    pub fn gap(&self) -> f64 {
        let on_axis = |from: f64, to: f64| if from < to { [from, -to] } else { [to, -from] };
        let [left, right] = on_axis(self.from.x, self.to.x);
        let [top, bottom] = on_axis(self.from.y, self.to.y);
        let greater = |one: f64, other: f64| if one > other { one } else { other };
        greater(greater(left, right), greater(top, bottom))
    }

    fn outward(&self) -> DVec2 {
        -math::across((self.to - self.from).normalize())
    }
}

impl Faces {
    pub(super) fn begin(&mut self, origin: DVec2, area: Rect) {
        self.origin = origin;
        self.area = area.grown(2.0 * STEP_OUT);
        self.list.clear();
        self.pieces.clear();
        self.corners.clear();
    }

    #[inline]
    pub(super) fn add_region(&mut self, region: &Region) {
        for path in &region.paths {
            if !path.bounds.overlaps(&self.area) {
                continue;
            }
            let corners = &region.corners[path.corners.clone()];
            if path.is_closed {
                self.add_path(corners);
            } else {
                self.pieces.push(Piece {
                    start: bits_of(corners[0]),
                    corners: self.corners.len()..self.corners.len() + corners.len(),
                    next: None,
                    has_previous: false,
                    is_added: false,
                });
                self.corners.extend_from_slice(corners);
            }
        }
    }

    /// Joins the pieces, and adds their faces.
    pub(super) fn finish(&mut self) {
        self.pieces.sort_unstable_by_key(|piece| piece.start);
        for index in 0..self.pieces.len() {
            let end = bits_of(self.corners[self.pieces[index].corners.end - 1]);
            if let Ok(next) = self.pieces.binary_search_by_key(&end, |piece| piece.start) {
                self.pieces[index].next = Some(next);
                self.pieces[next].has_previous = true;
            }
        }
        // Once the open paths have been followed from their starts, only rings are left.
        for takes_rings in [false, true] {
            for first in 0..self.pieces.len() {
                let Piece { is_added, has_previous, .. } = self.pieces[first];
                if !is_added && (takes_rings || !has_previous) {
                    self.add_pieces_from(first);
                }
            }
        }
    }

    /// Moves the origin just outside any face that it is on. Returns the radius, up to `size`, of
    /// the largest light source at the origin that crosses no face.
    pub fn fit_flame(&mut self, size: f64) -> f64 {
        let within = size.max(ON_A_FACE);
        let near = self.list.iter().filter(|face| face.gap() < within);
        let room = near.map(|face| face.distance_to(DVec2::zeros())).fold(within, f64::min);
        if room >= ON_A_FACE {
            return size.min(room);
        }
        let step = self.way_out() * STEP_OUT;
        for face in &mut self.list {
            face.from -= step;
            face.to -= step;
        }
        0.0
    }

    /// The direction in which to move the origin off the faces that it is on.
    fn way_out(&self) -> DVec2 {
        let touching = self.list.iter().filter(|face| face.distance_to(DVec2::zeros()) < ON_A_FACE);
        let between: DVec2 = touching.clone().map(Face::outward).sum();
        between.try_normalize(0.1).unwrap_or_else(|| {
            // On a line, or where two walls meet at a point, there are two ways out. The upper one
            // suits a lamp at the feet of a character who stands there.
            let way = |face: &Face| face.outward() + (face.from + face.to).cap_magnitude(1.0);
            let upper = touching.min_by(|one, other| one.outward().y.total_cmp(&other.outward().y));
            upper.map_or(DVec2::zeros(), way)
        })
    }

    fn add_pieces_from(&mut self, first: usize) {
        let mut joined = std::mem::take(&mut self.joined);
        joined.clear();
        let mut next = Some(first);
        while let Some(piece) = next.map(|index| &mut self.pieces[index]).filter(|to| !to.is_added)
        {
            let corners = &self.corners[piece.corners.clone()];
            match joined[..] {
                [.., before, seam] if is_straight(before, seam, corners[1]) => _ = joined.pop(),
                [] => joined.push(corners[0]),
                _ => {}
            }
            joined.extend_from_slice(&corners[1..]);
            piece.is_added = true;
            next = piece.next;
        }
        if let [seam, after, .., before, last] = &mut joined[..]
            && last == seam
            && is_straight(*before, *seam, *after)
        {
            *seam = *before;
            joined.pop();
        }
        self.add_path(&joined);
        self.joined = joined;
    }

    #[inline]
    fn add_path(&mut self, corners: &[DVec2]) {
        let start = self.list.len();
        let Rect { min, max } = self.area;
        for pair in corners.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            let is_outside = ((from.x < min.x) & (to.x < min.x))
                | ((from.x > max.x) & (to.x > max.x))
                | ((from.y < min.y) & (to.y < min.y))
                | ((from.y > max.y) & (to.y > max.y));
            if !is_outside {
                self.list.push(Face { from: from - self.origin, to: to - self.origin });
            }
        }
        // A ring may start in the middle of a run of faces that face the origin. Rotate the ring to
        // keep that run together.
        let faces = &mut self.list[start..];
        if let [first, .., last] = faces
            && runs_on(last, first)
            && let Some(end) = faces.windows(2).position(|pair| !runs_on(&pair[0], &pair[1]))
        {
            faces.rotate_left(end + 1);
        }
    }
}

/// Whether one face leads into the next, and both face the origin.
#[inline]
pub(in crate::lighting) fn runs_on(face: &Face, next: &Face) -> bool {
    face.is_turned_to_origin() && next.is_turned_to_origin() && face.to == next.from
}

/// Whether a corner on a border merely marks where a straight face was cut, allowing for rounding.
fn is_straight(before: DVec2, seam: DVec2, after: DVec2) -> bool {
    let chord = after - before;
    chord.perp(&(seam - before)).powi(2) < (3.0 / STEPS).powi(2) * chord.norm_squared()
}

fn bits_of(corner: DVec2) -> [u64; 2] {
    [corner.x.to_bits(), corner.y.to_bits()]
}

//! Triangles along a path: ropes, beams and trails.
//!
//! A strip is a row of *ribs*, each with a vertex on the left edge, on the path and on the right
//! edge. The middle one keeps the texture straight along the path where the width changes.
//!
//! ```text
//!   left     0-----3-----6
//!            | \   | \   |        A gentle bend has one rib, which is mitred.
//!   path     1-----4-----7
//!            | /   | /   |        A sharp one has several, which fan out around its outer side.
//!   right    2-----5-----8
//! ```
//!
//! On the inner side of a tight bend, the edge runs backwards and makes a loop, where a translucent
//! strip would be painted twice. So all the vertices of such a loop are moved to the point where
//! the edge crosses itself.

use std::f64::consts::FRAC_PI_8;
use std::ops::Range;

use nalgebra_glm::{DVec2, Vec2};

use super::{Part, Vertex};
use crate::base::math::{self, across};
use crate::base::{Color, Vec2Like};

/// The most that a strip turns at one rib, in radians.
const MAX_TURN: f64 = FRAC_PI_8;
/// The shortest step of the path, as a share of the strip's width. A shorter step has a direction
/// that is mostly noise.
const MIN_STEP: f64 = 0.25;
/// The shortest step that has a direction at all, in pixels.
const MIN_LENGTH: f64 = 1e-6;
/// How many ribs a loop in an edge may reach on each side of where that edge runs backwards.
const MAX_LOOP: usize = 64;
/// The indices of the triangles between two ribs, counted from the first rib's first vertex.
const BETWEEN_RIBS: [u32; 12] = [0, 1, 4, 0, 4, 3, 2, 4, 1, 2, 5, 4];

/// One point on the path of a [strip](Part::set_strip).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StripPoint {
    /// The point's position in pixels, relative to the mesh's position.
    pub position: DVec2,
    /// The width of the strip at this point, in pixels from edge to edge.
    pub width: f64,
    /// A colour that multiplies the texture at this point.
    pub color: Color,
}

impl StripPoint {
    /// Creates a white point.
    #[inline]
    pub fn new(position: impl Vec2Like, width: f64) -> Self {
        Self { position: position.into_glm(), width, color: Color::WHITE }
    }

    /// Returns the point with its [`color`](Self::color) set.
    #[must_use]
    #[inline]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Part {
    /// Replaces the part's triangles with a strip that follows a path, as for a rope, a beam or a
    /// trail.
    ///
    /// The texture is stretched along the whole path, with its left edge at the first point. It is
    /// upright on a strip that runs to the right. Horizontal [wrapping](Self::wraps) is turned off.
    ///
    /// Points that are not finite are skipped. So is a point that is within a quarter of the
    /// strip's width of the last point that was kept, though the strip still ends where the path
    /// does. A path that has no length draws nothing.
    ///
    /// This is cheap to call on every frame, since it allocates only if the strip has more vertices
    /// than the part has room for.
    pub fn set_strip(&mut self, path: impl IntoIterator<Item = StripPoint>) {
        self.set_ribs(path.into_iter(), None);
        self.set_wraps([false, self.wraps()[1]]);
    }

    /// Does what [`set_strip`](Self::set_strip) does, but repeats the texture every `period` pixels
    /// along the path. Horizontal [wrapping](Self::wraps) is turned on. With a period of 0, the
    /// part draws nothing.
    pub fn set_repeating_strip(&mut self, path: impl IntoIterator<Item = StripPoint>, period: f64) {
        self.set_ribs(path.into_iter(), Some(period));
        self.set_wraps([true, self.wraps()[1]]);
    }

    /// Half the width of the rib that a vertex belongs to.
    pub(super) fn half_width_of_strip(&self, vertex: usize) -> f32 {
        let [left, center, right] = self.positions.as_chunks().0[vertex / 3].map(Vec2::from);
        (left - center).norm_squared().max((right - center).norm_squared()).sqrt()
    }

    /// Lays out the strip. Without a period, the texture spans the whole path.
    fn set_ribs(&mut self, path: impl Iterator<Item = StripPoint>, period: Option<f64>) {
        let mut vertices = std::mem::take(&mut self.ribs);
        let mut ribs = Ribs { vertices: &mut vertices, length: 0.0 };
        ribs.add_path(
            path.filter(|point| math::is_finite(point.position) && point.width.is_finite()),
        );
        let period = period.unwrap_or(ribs.length) as f32;
        for side in [0, 2] {
            Edge { ribs: vertices.as_chunks_mut().0, side }.remove_loops();
        }
        let count = vertices.len();
        if !self.is_strip || count != self.positions.len() {
            let firsts = (0..count.saturating_sub(3) as u32).step_by(3);
            self.set_indices(firsts.flat_map(|first| BETWEEN_RIBS.map(|step| first + step)));
        }
        self.is_strip = true;
        self.set_vertices(
            vertices
                .drain(..)
                .map(|vertex| Vertex { uv: [vertex.uv[0] / period, vertex.uv[1]], ..vertex }),
            count,
        );
        self.ribs = vertices;
    }
}

/// Builds a strip's ribs. Each vertex has its distance along the path as its U.
struct Ribs<'a> {
    vertices: &'a mut Vec<Vertex>,
    /// The length of the path so far.
    length: f64,
}

/// One side of a strip.
struct Edge<'a> {
    ribs: &'a mut [[Vertex; 3]],
    /// The index of this side's vertex within a rib.
    side: usize,
}

impl Ribs<'_> {
    fn add_path(&mut self, mut path: impl Iterator<Item = StripPoint>) {
        let Some(mut point) = path.next() else { return };
        let mut arriving = None;
        let mut last = point;
        for next in path {
            let step = next.position - point.position;
            if step.norm() > (MIN_STEP * next.width.min(point.width)).max(MIN_LENGTH) {
                self.add_joint(&point, arriving.unwrap_or(step), step);
                self.length += step.norm();
                arriving = Some(step);
                point = next;
            }
            last = next;
        }
        // The strip ends where the path does, even if that is too near for a rib of its own.
        let rest = last.position - point.position;
        if let Some(step) = arriving {
            self.length += rest.dot(&step.normalize());
            self.add_joint(&last, step, step);
        } else if rest.norm() > MIN_LENGTH {
            self.add_joint(&point, rest, rest);
            self.length = rest.norm();
            self.add_joint(&last, rest, rest);
        }
    }

    /// `from` and `to` are the steps of the path before and after the point.
    fn add_joint(&mut self, point: &StripPoint, from: DVec2, to: DVec2) {
        let half_width = point.width.max(0.0) / 2.0;
        let [from, to] = [from, to].map(|step| step.normalize());
        let cosine = from.dot(&to);
        if cosine > MAX_TURN.cos() {
            let mitre = across(from + to) * (half_width / (1.0 + cosine));
            return self.add_rib(point, [-mitre, mitre]);
        }
        let turn = from.perp(&to).atan2(cosine);
        let steps = (turn.abs() / MAX_TURN).ceil().max(2.0) as u32;
        for step in 0..=steps {
            let right = math::rotation(turn * f64::from(step) / f64::from(steps))
                * across(from)
                * half_width;
            // Between the first rib and the last, the inner side has no area.
            let inner = if step == 0 || step == steps { 1.0 } else { 0.0 };
            self.add_rib(
                point,
                if turn > 0.0 { [-right, right * inner] } else { [-right * inner, right] },
            );
        }
    }

    /// Adds a rib. `left` and `right` are the offsets from the point to the strip's two edges.
    fn add_rib(&mut self, point: &StripPoint, [left, right]: [DVec2; 2]) {
        let vertex = |way: DVec2, v| {
            Vertex::new(math::to_f32(point.position + way), [self.length as f32, v])
                .with_color(point.color)
        };
        let rib = [vertex(left, 0.0), vertex(DVec2::zeros(), 0.5), vertex(right, 1.0)];
        self.vertices.extend(rib);
    }
}

impl Edge<'_> {
    fn remove_loops(&mut self) {
        let mut rib = 1;
        // A search that has failed would fail for the rest of that bend too.
        let mut next_search = 0;
        while rib < self.ribs.len() {
            if !self.runs_backwards_to(rib) {
                rib += 1;
                next_search = 0;
            } else if let Some((looped, crossing)) =
                (rib >= next_search).then(|| self.loop_around(rib)).flatten()
            {
                rib = looped.end + 1;
                self.ribs[looped]
                    .iter_mut()
                    .for_each(|rib| rib[self.side].position = math::to_f32(crossing));
            } else {
                next_search = if rib >= next_search { rib + MAX_LOOP } else { next_search };
                // No loop was found, as when the path ends within the bend. If the path's steps are
                // short, hold the edge at the previous rib's vertex instead.
                let step = self.center(rib) - self.center(rib - 1);
                if step != DVec2::zeros()
                    && step.norm() < (self.point(rib) - self.center(rib)).norm()
                {
                    self.ribs[rib][self.side].position = self.ribs[rib - 1][self.side].position;
                }
                rib += 1;
            }
        }
    }

    /// Whether the edge runs backwards on its way to a rib: the triangle that this step makes with
    /// the rib's middle is flipped, or the edge has turned in to that middle.
    fn runs_backwards_to(&self, rib: usize) -> bool {
        let [before, own] = [rib - 1, rib].map(|at| self.point(at) - self.center(rib));
        let turn = if self.side == 0 { before.perp(&own) } else { own.perp(&before) };
        let is_at_joint = self.center(rib) == self.center(rib - 1);
        turn < 0.0 || (is_at_joint && own == DVec2::zeros() && before != own)
    }

    /// Finds the smallest loop in the edge that includes the step to this rib. Returns the loop's
    /// ribs, and the point where the edge crosses itself.
    fn loop_around(&self, rib: usize) -> Option<(Range<usize>, DVec2)> {
        let firsts = (rib.saturating_sub(MAX_LOOP).max(1)..rib).rev();
        (rib + 1..self.ribs.len().min(rib + MAX_LOOP)).find_map(|end| {
            let leaving = [self.point(end - 1), self.point(end)];
            firsts.clone().find_map(|first| {
                Some((first..end, crossing([self.point(first - 1), self.point(first)], leaving)?))
            })
        })
    }

    fn point(&self, rib: usize) -> DVec2 {
        math::to_f64(self.ribs[rib][self.side].position)
    }

    fn center(&self, rib: usize) -> DVec2 {
        math::to_f64(self.ribs[rib][1].position)
    }
}

/// The point where two line segments cross, if they do.
fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<DVec2> {
    let area = (b - a).perp(&(d - c));
    let shares = [(c - a).perp(&(d - c)) / area, (c - a).perp(&(b - a)) / area];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then(|| a + (b - a) * shares[0])
}

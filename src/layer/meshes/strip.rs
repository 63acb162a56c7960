//! Triangles along a path: ropes, beams and trails.
//!
//! A strip is a row of *ribs*, each with a vertex on the left edge, on the path and on the right edge. The middle one keeps
//! the texture straight along the path where the width changes.
//!
//! ```text
//!   left     0-----3-----6        A gentle bend has one rib, which is mitred.
//!            | \   | \   |        A sharp one has several, which fan out around its outer side.
//!   path     1-----4-----7
//!            | /   | /   |        On the inner side of a tight bend, the edge would run backwards and the strip would fold
//!   right    2-----5-----8        over itself. There the edge waits instead, so that a translucent strip stays even.
//! ```

use std::f64::consts::FRAC_PI_8;

use nalgebra_glm::DVec2;

use super::{Part, Vertex};
use crate::base::Color;
use crate::base::math::{self, across};

/// The most that a strip turns at one rib, in radians.
const MAX_TURN: f64 = FRAC_PI_8;
/// The triangles between two ribs, counted from the first's first vertex.
const BETWEEN_RIBS: [u32; 12] = [0, 1, 4, 0, 4, 3, 2, 4, 1, 2, 5, 4];

/// A point of the path of a [strip](Part::set_strip).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StripPoint {
    /// In pixels from its mesh's position.
    pub position: DVec2,
    /// The width of the strip there, from edge to edge.
    pub width: f64,
    /// A colour that multiplies the texture there.
    pub color: Color,
}

impl StripPoint {
    /// A white one.
    #[inline]
    pub fn new(position: impl Into<DVec2>, width: f64) -> Self {
        Self { position: position.into(), width, color: Color::WHITE }
    }

    /// The same, with [`color`](Self::color) set.
    #[must_use]
    #[inline]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }
}

impl Part {
    /// Replaces its triangles with a strip along a path. The texture is stretched along all of that, with its left edge at
    /// the first point. On a strip that runs to the right, it is upright.
    ///
    /// Points that are not finite are left out. It allocates nothing unless the strip is longer than ever before.
    pub fn set_strip(&mut self, path: impl IntoIterator<Item = StripPoint>) {
        let length = self.set_ribs(path.into_iter());
        self.divide_u(length);
    }

    /// As [`set_strip`](Self::set_strip), but the texture repeats every `period` pixels along the path. It makes the part
    /// [wrap](Self::wraps) across.
    pub fn set_repeating_strip(&mut self, path: impl IntoIterator<Item = StripPoint>, period: f64) {
        self.set_ribs(path.into_iter());
        self.divide_u(period);
        self.set_wraps([true, self.wraps()[1]]);
    }

    /// Gives each vertex its distance along the path as its U, and returns the path's length.
    fn set_ribs(&mut self, path: impl Iterator<Item = StripPoint>) -> f64 {
        self.touch_vertices();
        self.vertices.clear();
        let mut ribs = Ribs { vertices: &mut self.vertices, length: 0.0 };
        let mut path =
            path.filter(|point| math::is_finite(point.position) && point.width.is_finite());
        if let Some(mut point) = path.next() {
            let mut arriving = None;
            for next in path {
                let step = next.position - point.position;
                if step.norm() > 1e-6 {
                    ribs.add_joint(&point, arriving.unwrap_or(step), step);
                    ribs.length += step.norm();
                    arriving = Some(step);
                }
                point = next;
            }
            if let Some(step) = arriving {
                ribs.add_joint(&point, step, step);
            }
        }
        let length = ribs.length;
        let count = (self.vertices.len() as u32 / 3).saturating_sub(1) * BETWEEN_RIBS.len() as u32;
        let indices = (0..count).map(|at| at / 12 * 3 + BETWEEN_RIBS[at as usize % 12]);
        if !self.has_indices(indices.clone()) {
            self.set_indices(indices);
        }
        length
    }

    fn divide_u(&mut self, length: f64) {
        for vertex in &mut self.vertices {
            vertex.uv[0] /= length as f32;
        }
    }
}

struct Ribs<'a> {
    vertices: &'a mut Vec<Vertex>,
    /// Of the path so far.
    length: f64,
}

impl Ribs<'_> {
    /// `from` and `to` are the steps of the path before and after the point.
    fn add_joint(&mut self, point: &StripPoint, from: DVec2, to: DVec2) {
        let turn = from.perp(&to).atan2(from.dot(&to));
        let count = (turn.abs() / MAX_TURN).ceil().max(1.0);
        let half_width = point.width.max(0.0) / 2.0;
        let right = across(from.normalize()) * half_width;
        // The two inner edges meet here, unless that is far beyond the shorter step.
        let longest = from.norm().min(to.norm()).hypot(half_width);
        let mitre = (math::rotation(turn / 2.0) * right / (turn / 2.0).cos().max(1e-6))
            .cap_magnitude(longest);
        for rib in 0..count as u32 {
            let fanned = math::rotation(turn * (f64::from(rib) + 0.5) / count) * right
                / (turn / count / 2.0).cos();
            self.add_rib(point, if turn > 0.0 { [-fanned, mitre] } else { [-mitre, fanned] });
        }
    }

    /// `edges` are the ways from the point to the left edge and to the right one.
    fn add_rib(&mut self, point: &StripPoint, edges: [DVec2; 2]) {
        let center = point.position;
        let last_rib =
            self.vertices.last_chunk::<3>().map(|[left, _, right]| [left.position, right.position]);
        let [left, right] = [0, 1].map(|side| {
            let edge = center + edges[side];
            let forwards = if side == 0 { 1.0 } else { -1.0 };
            let would_fold = |last: &[f32; 2]| {
                (math::to_f64(*last) - center).perp(&edges[side]) * forwards < 0.0
            };
            last_rib.map(|last| last[side]).filter(would_fold).unwrap_or(math::to_f32(edge))
        });
        let vertex =
            |position, v| Vertex::new(position, [self.length as f32, v]).with_color(point.color);
        let rib = [vertex(left, 0.0), vertex(math::to_f32(center), 0.5), vertex(right, 1.0)];
        self.vertices.extend(rib);
    }
}

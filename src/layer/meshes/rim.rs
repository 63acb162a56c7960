//! Antialiases the outline of a part, for the filters that smooth edges.
//!
//! The *rim* is the set of edges that belong to only one triangle. Each such edge gets a *fringe*:
//! one more quad, which fades to transparent. The vertex shader moves the rim half a pixel in and
//! the fringe's far side half a pixel out, so the vertex data does not depend on the zoom.
//!
//! ```text
//!   outer  a'-------b'    alpha 0, half a pixel out
//!          |        |
//!          a--------b     alpha 1, half a pixel in
//!           \      /
//!            \    /       The triangle's third corner tells which side is out,
//!              c          and how the UV continues past the edge.
//! ```
//!
//! A part may be thinner than a pixel. So each vertex of the rim records how much *room* it has to
//! move inwards. Every vertex also records how thick the part is, so that the shader can fade a
//! part that it has had to draw too wide.
//!
//! Triangles may meet without sharing vertices, as at a seam in the UVs. Two edges that coincide
//! when the indices are set are *welded*, and are not part of the rim.

use nalgebra_glm::{Mat2, Vec2};

use super::Part;
use super::pipeline::{Mitre, short_float};
use crate::gpu::QuadIndices;

/// The longest that a mitre may be. Without a limit, a sharp corner would stick out as a spike.
const MAX_MITRE: f32 = 2.0;
/// A part with more triangles than this takes its width from its bounding box, and not from its
/// area.
const FEW_TRIANGLES: usize = 32;

/// The rim of one part. It is valid until the part's indices change, unless it [is
/// provisional](Self::is_provisional).
#[derive(Default)]
pub(super) struct Rim {
    edges: Vec<Edge>,
    /// The index of each vertex's mitre. Vertices that are not on the rim share mitre 0, except in
    /// a strip.
    mitres: Vec<u32>,
    /// For each mitre, the lowest of the mitres that it is welded to, itself included.
    welds: Vec<u32>,
    is_provisional: bool,
}

#[derive(Default)]
pub(super) struct RimScratch {
    all: Vec<Edge>,
    unshared: Vec<Edge>,
    welds: Vec<u32>,
    /// `outsides` has an entry for each edge, and `corners` for each mitre.
    outsides: Vec<Outside>,
    corners: Vec<Corner>,
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [u32; 2],
    opposite: u32,
}

/// Which way is out from an edge. Both fields are zero if the edge's triangle has no area.
#[derive(Clone, Copy, Default)]
struct Outside {
    /// The unit vector that points out of the triangle.
    normal: Vec2,
    /// How far the triangle's third corner is from the edge.
    height: f32,
}

/// What the rim's edges at one vertex have in common.
#[derive(Clone, Copy)]
struct Corner {
    /// First the sum of the edges' outward normals, and later their mitre.
    step: Vec2,
    edge_count: f32,
    room: f32,
}

impl Rim {
    /// How many quads the fringe has. Each quad adds two vertices.
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    pub fn mitre_count(&self) -> usize {
        self.welds.len()
    }

    #[inline]
    pub fn mitre_of(&self, vertex: usize) -> usize {
        self.mitres.get(vertex).map_or(0, |&mitre| mitre as usize)
    }

    /// The vertices that the fringe's outer vertices are copies of.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        self.edges.iter().flat_map(|edge| edge.ends).map(|end| end as usize)
    }

    /// The fringe's quads, for a part that has `vertex_count` vertices of its own.
    pub fn quads(&self, vertex_count: u32) -> impl Iterator<Item = QuadIndices> {
        let outer = (vertex_count..).step_by(2);
        self.edges
            .iter()
            .zip(outer)
            .map(|(&Edge { ends: [a, b], .. }, outer)| [a, b, outer, outer, b, outer + 1])
    }

    /// Whether most of the rim's triangles had no area when the rim was found, so that their seams
    /// could not be detected.
    pub fn is_provisional(&self) -> bool {
        self.is_provisional
    }

    pub fn find(&mut self, part: &Part, RimScratch { all, unshared, welds, .. }: &mut RimScratch) {
        all.clear();
        all.extend(part.triangles().iter().flat_map(|&[a, b, c]| {
            [([a, b], c), ([b, c], a), ([c, a], b)].map(|(ends, opposite)| Edge { ends, opposite })
        }));
        let vertices_of = |edge: &Edge| sorted(edge.ends);
        all.sort_unstable_by_key(vertices_of);
        unshared.clear();
        let same_edges = all.chunk_by(|one, other| vertices_of(one) == vertices_of(other));
        unshared.extend(same_edges.filter(|same| same.len() == 1).map(|same| same[0]));
        let flat = unshared.iter().filter(|edge| edge.sides(&part.positions).determinant() == 0.0);
        self.is_provisional = 2 * flat.count() > unshared.len();
        self.weld(unshared, &part.positions, welds);
        self.number_mitres(welds, part.is_strip);
    }

    /// Computes the mitres for the part's current positions. `out` has an entry for each mitre.
    pub fn write_mitres(&self, part: &Part, out: &mut [Mitre], scratch: &mut RimScratch) {
        self.find_corners(&part.positions, scratch);
        let RimScratch { welds, corners, .. } = scratch;
        let half_width = if part.is_strip { 0 } else { short_float(self.half_width(part)) };
        for (mitre, &weld) in out.iter_mut().zip(&*welds) {
            let Corner { step, room, .. } = corners[weld as usize];
            // If a vertex used all its room, rounding could take it past the opposite side.
            *mitre = Mitre {
                step: step.into(),
                uv_step: [0; 2],
                room: short_float(0.9 * room),
                half_width,
            };
        }
        for vertex in 0..if part.is_strip { part.positions.len() } else { 0 } {
            out[self.mitre_of(vertex)].half_width = short_float(part.half_width_of_strip(vertex));
        }
        for edge in &self.edges {
            let to_uv = edge.to_uv(part);
            for end in edge.ends {
                let mitre = &mut out[self.mitre_of(end as usize)];
                mitre.uv_step = <[f32; 2]>::from(to_uv * Vec2::from(mitre.step)).map(short_float);
            }
        }
    }

    /// Fills `self.edges` with those of `edges` that do not coincide with another, and `welds` with
    /// the lowest vertex that each vertex is welded to.
    fn weld(&mut self, edges: &mut [Edge], positions: &[[f32; 2]], welds: &mut Vec<u32>) {
        let place_of = |vertex: u32| positions[vertex as usize].map(|at| (at + 0.0).to_bits());
        for edge in &mut *edges {
            edge.ends.sort_unstable_by_key(|&end| place_of(end));
        }
        let places_of = |edge: &Edge| edge.ends.map(place_of);
        edges.sort_unstable_by_key(places_of);
        let normal_of = |edge: &Edge| edge.outside(positions).normal;
        let is_seam =
            |same: &&[Edge]| same.len() == 2 && normal_of(&same[0]).dot(&normal_of(&same[1])) < 0.0;
        let all = edges.chunk_by(|one, other| places_of(one) == places_of(other));
        self.edges.clear();
        self.edges.extend(all.clone().filter(|same| !is_seam(same)).flatten());
        welds.clear();
        welds.extend(0..positions.len() as u32);
        join(
            welds,
            all.filter(is_seam)
                .flat_map(|seam| [0, 1].map(|end| [seam[0].ends[end], seam[1].ends[end]])),
        );
    }

    /// Gives a mitre to each vertex that is on the rim, or is welded to one that is.
    fn number_mitres(&mut self, vertex_welds: &[u32], has_one_for_each: bool) {
        // At first, `mitres` only marks the lowest vertex of each weld that is on the rim.
        self.mitres.clear();
        self.mitres.resize(vertex_welds.len(), has_one_for_each.into());
        for end in self.edges.iter().flat_map(|edge| edge.ends) {
            self.mitres[vertex_welds[end as usize] as usize] = 1;
        }
        self.welds.clear();
        self.welds.push(0);
        for (vertex, &lowest) in vertex_welds.iter().enumerate() {
            if self.mitres[lowest as usize] != 0 {
                self.mitres[vertex] = self.welds.len() as u32;
                self.welds.push(self.mitres[lowest as usize]);
            }
        }
    }

    /// Fills the scratch corners. Mitres that are welded share the corner of the lowest one.
    /// Besides the rim's own welds, the two ends of any edge of zero length are welded, or they
    /// would move apart and open up a triangle that has no area.
    fn find_corners(
        &self,
        positions: &[[f32; 2]],
        RimScratch { welds, outsides, corners, .. }: &mut RimScratch,
    ) {
        let has_no_length = |&[a, b]: &[u32; 2]| positions[a as usize] == positions[b as usize];
        let collapsed = self.edges.iter().map(|edge| edge.ends).filter(has_no_length);
        welds.clone_from(&self.welds);
        join(welds, collapsed.map(|ends| ends.map(|end| self.mitres[end as usize])));
        let corner_of = |vertex: u32| welds[self.mitres[vertex as usize] as usize] as usize;

        outsides.clear();
        outsides.extend(self.edges.iter().map(|edge| edge.outside(positions)));
        let edges = self.edges.iter().zip(&*outsides).filter(|(_, outside)| outside.height > 0.0);
        corners.clear();
        corners.resize(welds.len(), Corner { step: Vec2::zeros(), edge_count: 0.0, room: 1e9 });
        for (edge, outside) in edges.clone() {
            for end in edge.ends {
                let corner = &mut corners[corner_of(end)];
                corner.step += outside.normal;
                corner.edge_count += 1.0;
            }
        }
        for Corner { step, edge_count, .. } in &mut *corners {
            let length_squared = step.norm_squared().max(1e-12);
            *step *= (*edge_count / length_squared).min(MAX_MITRE / length_squared.sqrt());
        }
        for (edge, outside) in edges {
            // Where a triangle's third corner moves towards the edge, the two share the room.
            let is_shared = corners[corner_of(edge.opposite)].step.dot(&outside.normal) < -0.5;
            for end in edge.ends {
                let room = &mut corners[corner_of(end)].room;
                *room = room.min(if is_shared { outside.height / 2.0 } else { outside.height });
            }
        }
    }

    /// Estimates half the part's width. For a long, thin part, that is its area divided by its
    /// perimeter.
    fn half_width(&self, part: &Part) -> f32 {
        if part.triangles().len() > FEW_TRIANGLES {
            return part.bounds().map_or(0.0, |bounds| bounds.size().min() as f32 / 2.0);
        }
        let area = |&[a, b, c]: &[u32; 3]| {
            Edge { ends: [a, b], opposite: c }.sides(&part.positions).determinant().abs() / 2.0
        };
        let perimeter: f32 =
            self.edges.iter().map(|edge| edge.sides(&part.positions).column(0).norm()).sum();
        part.triangles().iter().map(area).sum::<f32>() / perimeter.max(1e-9)
    }
}

/// Welds pairs of vertices, or of mitres, by union-find. Before and after, `welds` has the lowest
/// index that each is welded to.
fn join(welds: &mut [u32], pairs: impl Iterator<Item = [u32; 2]>) {
    for pair in pairs {
        let [low, high] = sorted(pair.map(|mut vertex| {
            // Shortening the chain on the way keeps a fan of many triangles from taking quadratic
            // time.
            while welds[vertex as usize] != vertex {
                welds[vertex as usize] = welds[welds[vertex as usize] as usize];
                vertex = welds[vertex as usize];
            }
            vertex
        }));
        welds[high as usize] = low;
    }
    // Each entry points to a lower vertex, which this loop has already resolved.
    for vertex in 0..welds.len() {
        welds[vertex] = welds[welds[vertex] as usize];
    }
}

impl Edge {
    /// The triangle's two sides from the edge's first end, as columns. `points` is the positions or
    /// the UVs.
    #[inline]
    fn sides(self, points: &[[f32; 2]]) -> Mat2 {
        let [[x, y], b, c] =
            [self.ends[0], self.ends[1], self.opposite].map(|vertex| points[vertex as usize]);
        Mat2::new(b[0] - x, c[0] - x, b[1] - y, c[1] - y)
    }

    #[inline]
    fn outside(self, positions: &[[f32; 2]]) -> Outside {
        let sides = self.sides(positions);
        let area = sides.determinant();
        let length = (sides.m11 * sides.m11 + sides.m21 * sides.m21).sqrt();
        if area.abs() <= 1e-6 * length * length {
            return Outside::default();
        }
        Outside {
            normal: Vec2::new(sides.m21, -sides.m11) * (area.signum() / length),
            height: area.abs() / length,
        }
    }

    /// The matrix that converts an offset in position to an offset in UV, within the edge's
    /// triangle.
    #[inline]
    fn to_uv(self, part: &Part) -> Mat2 {
        let to_uv =
            self.sides(&part.uvs) * self.sides(&part.positions).try_inverse().unwrap_or_default();
        if to_uv.abs().sum() < 1e6 { to_uv } else { Mat2::zeros() }
    }
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

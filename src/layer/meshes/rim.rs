//! Antialiases the outline of a part, for the filters that smooth edges.
//!
//! The *rim* is the edges that only one triangle has. Each gets a *fringe*: one more quad, which fades to nothing. The vertex
//! shader moves the rim half a pixel in and the fringe's far side half a pixel out, so the vertices do not depend on the zoom.
//!
//! ```text
//!   outer  a'-------b'    alpha 0, half a pixel out
//!          |        |
//!          a--------b     alpha 1, half a pixel in
//!           \      /
//!            \    /       The triangle's third corner tells which side is out, and how the UV goes on past the edge.
//!              c
//! ```
//!
//! A part may be thinner than a pixel. So each vertex of the rim knows how much *room* it has to move into, and every vertex
//! knows how thick the part is, by which the shader fades what it has had to draw too wide.
//!
//! Triangles may meet without sharing vertices, as at a seam in the UVs. Two edges that lie on each other when the indices
//! are set are *welded*, and are no part of the rim.

use nalgebra_glm::{Mat2, Vec2};

use super::pipeline::GpuVertex;
use super::{Part, Vertex};
use crate::gpu::QuadIndices;

/// The longest that a mitre may be, or a sharp corner would stick out as a spike.
const MAX_MITRE: f32 = 1.98;

/// It holds for as long as the part's indices do, unless it [is provisional](Self::is_provisional).
#[derive(Default)]
pub(super) struct Rim {
    edges: Vec<Edge>,
    /// By vertex: the lowest of the vertices that it is welded to, itself included.
    welds: Vec<u32>,
    is_provisional: bool,
}

#[derive(Default)]
pub(super) struct RimScratch {
    all: Vec<Edge>,
    unshared: Vec<Edge>,
    welds: Vec<u32>,
    corners: Vec<Corner>,
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [u32; 2],
    opposite: u32,
}

/// What the rim's edges at one vertex have in common.
#[derive(Clone, Copy)]
struct Corner {
    /// The sum of their outward normals, and how many those are.
    normals: Vec2,
    count: f32,
    room: f32,
}

impl Rim {
    /// How many quads its fringe has. Each adds two vertices.
    pub fn len(&self) -> usize {
        self.edges.len()
    }

    /// Whether most of its triangles had no area when it was found, so that nothing could be told of their seams.
    pub fn is_provisional(&self) -> bool {
        self.is_provisional
    }

    pub fn find(&mut self, part: &Part, RimScratch { all, unshared, .. }: &mut RimScratch) {
        all.clear();
        all.extend(part.triangles().iter().flat_map(|&[a, b, c]| {
            [([a, b], c), ([b, c], a), ([c, a], b)].map(|(ends, opposite)| Edge { ends, opposite })
        }));
        let vertices_of = |edge: &Edge| sorted(edge.ends);
        all.sort_unstable_by_key(vertices_of);
        unshared.clear();
        let same_edges = all.chunk_by(|one, other| vertices_of(one) == vertices_of(other));
        unshared.extend(same_edges.filter(|same| same.len() == 1).map(|same| same[0]));
        let flat = unshared.iter().filter(|edge| {
            edge.sides(&part.vertices, |vertex| vertex.position).determinant() == 0.0
        });
        self.is_provisional = 2 * flat.count() > unshared.len();
        self.weld(unshared, &part.vertices);
    }

    /// Adds the fringe's vertices after the part's own, which end `out`, and gives those their mitres.
    pub fn add_vertices(
        &self,
        part: &Part,
        out: &mut Vec<GpuVertex>,
        RimScratch { welds, corners, .. }: &mut RimScratch,
    ) {
        if self.welds.is_empty() {
            return;
        }
        self.find_corners(&part.vertices, welds, corners);
        let corner_of = |vertex: usize| &corners[welds[vertex] as usize];
        let mean_half_width = if part.is_strip { 0.0 } else { self.mean_half_width(part) };
        let first = out.len() - part.vertices.len();
        for (index, vertex) in out[first..].iter_mut().enumerate() {
            let corner = corner_of(index);
            if corner.count > 0.0 {
                // With all of its room, rounding could take it past the other side.
                vertex.set_mitre(corner.mitre().into(), 0.9 * corner.room);
            }
            vertex.set_half_width(if part.is_strip {
                part.half_width_of_strip(index)
            } else {
                mean_half_width
            });
        }
        for edge in &self.edges {
            let to_uv = edge.to_uv(&part.vertices);
            for end in edge.ends.map(|end| end as usize) {
                let inner = &mut out[first + end];
                inner.set_mitre_uv((to_uv * corner_of(end).mitre()).into());
                let mut outer = *inner;
                outer.record |= GpuVertex::IS_OUTER;
                out.push(outer);
            }
        }
    }

    /// Fills `corners`, by the lowest of the vertices that are welded together now. Beyond the rim's own `welds`, those are
    /// the ends of any edge that has no length, which would otherwise part and open up a triangle of no area.
    fn find_corners(&self, vertices: &[Vertex], welds: &mut Vec<u32>, corners: &mut Vec<Corner>) {
        welds.clone_from(&self.welds);
        let has_no_length =
            |&[a, b]: &[u32; 2]| vertices[a as usize].position == vertices[b as usize].position;
        join(welds, self.edges.iter().map(|edge| edge.ends).filter(has_no_length));
        corners.clear();
        corners.resize(vertices.len(), Corner { normals: Vec2::zeros(), count: 0.0, room: 1e9 });
        for edge in &self.edges {
            let (normal, height) = edge.normal_and_height(vertices);
            for end in edge.ends.into_iter().filter(|_| height > 0.0) {
                let corner = &mut corners[welds[end as usize] as usize];
                corner.normals += normal;
                corner.count += 1.0;
                corner.room = corner.room.min(height);
            }
        }
        // Where a triangle's third corner moves towards the edge, the two share the room.
        for edge in &self.edges {
            let opposite = corners[welds[edge.opposite as usize] as usize];
            if opposite.count == 0.0 {
                continue;
            }
            let (normal, height) = edge.normal_and_height(vertices);
            if opposite.mitre().dot(&normal) < -0.5 {
                for end in edge.ends {
                    let room = &mut corners[welds[end as usize] as usize].room;
                    *room = room.min(height / 2.0);
                }
            }
        }
    }

    /// The part's area over its perimeter, which for a long one is half of its width.
    fn mean_half_width(&self, part: &Part) -> f32 {
        let position = |vertex: u32| Vec2::from(part.vertices[vertex as usize].position);
        let twice_the_area = |&[a, b, c]: &[u32; 3]| {
            (position(b) - position(a)).perp(&(position(c) - position(a))).abs()
        };
        let perimeter: f32 = self
            .edges
            .iter()
            .map(|&Edge { ends: [a, b], .. }| (position(b) - position(a)).norm())
            .sum();
        part.triangles().iter().map(twice_the_area).sum::<f32>() / (2.0 * perimeter).max(1e-9)
    }

    /// The fringe's quads, for a part that has so many vertices of its own.
    pub fn quads(&self, vertex_count: u32) -> impl Iterator<Item = QuadIndices> {
        let outer = (vertex_count..).step_by(2);
        self.edges
            .iter()
            .zip(outer)
            .map(|(&Edge { ends: [a, b], .. }, outer)| [a, b, outer, outer, b, outer + 1])
    }

    /// Leaves in `self.edges` those of `edges` that do not lie on another.
    fn weld(&mut self, edges: &mut [Edge], vertices: &[Vertex]) {
        let place_of =
            |vertex: u32| vertices[vertex as usize].position.map(|at| (at + 0.0).to_bits());
        for edge in &mut *edges {
            edge.ends.sort_unstable_by_key(|&end| place_of(end));
        }
        let places_of = |edge: &Edge| edge.ends.map(place_of);
        edges.sort_unstable_by_key(places_of);
        self.edges.clear();
        self.welds.clear();
        self.welds.extend(0..vertices.len() as u32);
        let normal_of = |edge: &Edge| edge.normal_and_height(vertices).0;
        let is_seam = |same: &&[Edge]| matches!(same, [one, other] if normal_of(one).dot(&normal_of(other)) < 0.0);
        let all = edges.chunk_by(|one, other| places_of(one) == places_of(other));
        self.edges.extend(all.clone().filter(|same| !is_seam(same)).flatten());
        join(
            &mut self.welds,
            all.filter(is_seam)
                .flat_map(|seam| [0, 1].map(|end| [seam[0].ends[end], seam[1].ends[end]])),
        );
    }
}

/// Welds pairs of vertices. Before and after, `welds` has the lowest vertex that each is welded to.
fn join(welds: &mut [u32], pairs: impl Iterator<Item = [u32; 2]>) {
    for pair in pairs {
        let [low, high] = sorted(pair.map(|mut vertex| {
            // Shortening the chain on the way keeps a fan of many triangles from taking quadratic time.
            while welds[vertex as usize] != vertex {
                welds[vertex as usize] = welds[welds[vertex as usize] as usize];
                vertex = welds[vertex as usize];
            }
            vertex
        }));
        welds[high as usize] = low;
    }
    // Each points to a lower vertex, which has been settled before it.
    for vertex in 0..welds.len() {
        welds[vertex] = welds[welds[vertex] as usize];
    }
}

impl Edge {
    /// The triangle's two sides from the edge's first end, in some pair of numbers that vertices have.
    fn sides(&self, vertices: &[Vertex], pair: impl Fn(&Vertex) -> [f32; 2]) -> Mat2 {
        let [a, b, c] = [self.ends[0], self.ends[1], self.opposite]
            .map(|at| Vec2::from(pair(&vertices[at as usize])));
        Mat2::from_columns(&[b - a, c - a])
    }

    /// The unit vector that points out of the triangle, and how far the third corner is from the edge. Both are zero if the
    /// triangle has no area.
    fn normal_and_height(&self, vertices: &[Vertex]) -> (Vec2, f32) {
        let sides = self.sides(vertices, |vertex| vertex.position);
        let area = sides.determinant();
        let length = sides.column(0).norm();
        if area.abs() <= 1e-6 * length * length {
            return (Vec2::zeros(), 0.0);
        }
        (Vec2::new(sides.m21, -sides.m11) * (area.signum() / length), area.abs() / length)
    }

    /// From a step in the triangle to what it adds to the UV.
    fn to_uv(self, vertices: &[Vertex]) -> Mat2 {
        let from_position =
            self.sides(vertices, |vertex| vertex.position).try_inverse().unwrap_or_default();
        let to_uv = self.sides(vertices, |vertex| vertex.uv) * from_position;
        if to_uv.abs().sum() < 1e6 { to_uv } else { Mat2::zeros() }
    }
}

impl Corner {
    fn mitre(&self) -> Vec2 {
        let mean = self.normals / self.count.max(1.0);
        (mean / mean.norm_squared().max(1e-6)).cap_magnitude(MAX_MITRE)
    }
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

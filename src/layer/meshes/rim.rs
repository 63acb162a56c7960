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
//! Triangles may meet without sharing vertices, as at a seam in the UVs. Two edges that lie on each other when the indices
//! are set are *welded*, and are no part of the rim.

use nalgebra_glm::{Mat2, Vec2};

use super::pipeline::GpuVertex;
use super::{Part, Vertex};
use crate::gpu::QuadIndices;

/// The longest that a mitre may be, or a sharp corner would stick out as a spike.
const MAX_MITRE: f32 = 2.0;

/// It holds for as long as the part's indices do.
#[derive(Default)]
pub(super) struct Rim {
    edges: Vec<Edge>,
    /// By vertex: the lowest of the vertices that it is welded to, itself included.
    welds: Vec<u32>,
}

#[derive(Default)]
pub(super) struct RimScratch {
    all: Vec<Edge>,
    unshared: Vec<Edge>,
    normals: Vec<Normals>,
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [u32; 2],
    opposite: u32,
}

/// The outward normals of the rim's edges at one vertex.
#[derive(Clone, Copy, Default)]
struct Normals {
    sum: Vec2,
    count: f32,
}

impl Rim {
    /// How many quads its fringe has. Each adds two vertices.
    pub fn len(&self) -> usize {
        self.edges.len()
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
        self.weld(unshared, &part.vertices);
    }

    /// Adds the fringe's vertices after the part's own, which end `out`, and gives those their mitres.
    pub fn add_vertices(
        &self,
        part: &Part,
        out: &mut Vec<GpuVertex>,
        RimScratch { normals, .. }: &mut RimScratch,
    ) {
        if self.edges.is_empty() {
            return;
        }
        normals.clear();
        normals.resize(part.vertices.len(), Normals::default());
        for edge in &self.edges {
            let normal = edge.outward_normal(&part.vertices);
            for end in edge.ends {
                let normals = &mut normals[self.welds[end as usize] as usize];
                normals.sum += normal;
                normals.count += f32::from(normal != Vec2::zeros());
            }
        }
        let mitre_of = |vertex: usize| normals[self.welds[vertex] as usize].mitre();
        let first = out.len() - part.vertices.len();
        for (index, vertex) in out[first..].iter_mut().enumerate() {
            vertex.mitre = <[f32; 2]>::from(mitre_of(index)).into();
        }
        for edge in &self.edges {
            let to_uv = edge.to_uv(&part.vertices);
            for end in edge.ends.map(|end| end as usize) {
                let inner = &mut out[first + end];
                inner.mitre_uv = <[f32; 2]>::from(to_uv * mitre_of(end)).into();
                let outer = GpuVertex { record: inner.record | GpuVertex::IS_OUTER, ..*inner };
                out.push(outer);
            }
        }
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
        for same in edges.chunk_by(|one, other| places_of(one) == places_of(other)) {
            match same {
                [one, other]
                    if one.outward_normal(vertices).dot(&other.outward_normal(vertices)) < 0.0 =>
                {
                    for pair in [0, 1].map(|end| [one.ends[end], other.ends[end]]) {
                        let [low, high] = sorted(pair.map(|vertex| self.lowest_weld(vertex)));
                        self.welds[high as usize] = low;
                    }
                }
                _ => self.edges.extend(same),
            }
        }
        // Each points to a lower vertex, which has been settled before it.
        for vertex in 0..self.welds.len() {
            self.welds[vertex] = self.welds[self.welds[vertex] as usize];
        }
    }

    /// It shortens the chain as it goes, so that a fan of many triangles is welded in linear time.
    fn lowest_weld(&mut self, mut vertex: u32) -> u32 {
        while self.welds[vertex as usize] != vertex {
            let next = self.welds[self.welds[vertex as usize] as usize];
            self.welds[vertex as usize] = next;
            vertex = next;
        }
        vertex
    }
}

impl Edge {
    /// The triangle's two sides from the edge's first end, in some pair of numbers that vertices have.
    fn sides(&self, vertices: &[Vertex], pair: impl Fn(&Vertex) -> [f32; 2]) -> Mat2 {
        let [a, b, c] = [self.ends[0], self.ends[1], self.opposite]
            .map(|at| Vec2::from(pair(&vertices[at as usize])));
        Mat2::from_columns(&[b - a, c - a])
    }

    /// Zero if the triangle has no area.
    fn outward_normal(&self, vertices: &[Vertex]) -> Vec2 {
        let sides = self.sides(vertices, |vertex| vertex.position);
        let normal = Vec2::new(sides.m21, -sides.m11) * sides.determinant();
        normal.try_normalize(1e-12).filter(|normal| normal.sum().is_finite()).unwrap_or_default()
    }

    /// From a step in the triangle to what it adds to the UV.
    fn to_uv(&self, vertices: &[Vertex]) -> Mat2 {
        let from_position =
            self.sides(vertices, |vertex| vertex.position).try_inverse().unwrap_or_default();
        let to_uv = self.sides(vertices, |vertex| vertex.uv) * from_position;
        if to_uv.abs().sum() < 1e6 { to_uv } else { Mat2::zeros() }
    }
}

impl Normals {
    fn mitre(self) -> Vec2 {
        let mean = self.sum / self.count.max(1.0);
        (mean / mean.norm_squared().max(1e-6)).cap_magnitude(MAX_MITRE)
    }
}

fn sorted([a, b]: [u32; 2]) -> [u32; 2] {
    [a.min(b), a.max(b)]
}

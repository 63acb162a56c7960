//! Fills a polygon with antialiased edges. Its triangles are inset by half a pixel, and surrounded
//! by a fringe that fades out.
//!
//! The triangles are indexed. After a header with the colour, the draw data has a texel for each
//! corner. That texel holds two vertices: an even-numbered one inside the polygon, and an
//! odd-numbered, transparent one outside. A quad is four vertex indices.

use nalgebra_glm::DVec2;

use super::painter::Painter;
use crate::base::Color;
use crate::base::math::{self, across, direction};

/// Working memory for filling polygons.
#[derive(Default)]
pub(super) struct PolygonFiller {
    corners: Vec<DVec2>,
    vertices: Vec<[DVec2; 2]>,
    /// For each corner, the index of the outer vertex at which the next side's fringe starts.
    side_starts: Vec<usize>,
}

impl PolygonFiller {
    /// The corners are in physical pixels, and the triangles are indices into them.
    pub fn fill(
        &mut self,
        corners: impl Iterator<Item = DVec2>,
        triangles: impl Iterator<Item = [usize; 3]>,
        color: Color,
        painter: &mut Painter<'_>,
    ) {
        self.corners.clear();
        self.corners.extend(corners);
        self.place_vertices();
        let count = self.corners.len();
        let mut triangles = triangles.map(|corners| corners.map(|corner| 2 * corner)).peekable();
        let inside = std::iter::from_fn(|| {
            let [a, b, c] = triangles.next()?;
            let pair = triangles.peek().and_then(|&next| as_quad([a, b, c], next));
            Some(pair.inspect(|_| _ = triangles.next()).unwrap_or([a, b, c, c]))
        });
        let fringe = (0..count).flat_map(|start| {
            let end = (start + 1) % count;
            let side = [2 * start, 2 * end, self.side_starts[start], 2 * end + 1];
            let after = self.side_starts[end];
            std::iter::once(side).chain((after != 2 * end + 1).then_some([
                2 * end,
                2 * end + 1,
                after,
                after,
            ]))
        });
        painter.triangles(self.vertices.as_flattened(), inside.chain(fringe), color);
    }

    fn place_vertices(&mut self) {
        let Self { corners, vertices, side_starts } = self;
        let count = corners.len();
        let outwards = -0.5 * math::signed_area(corners).signum();
        vertices.resize(count, [DVec2::zeros(); 2]);
        side_starts.clear();
        for (index, &corner) in corners.iter().enumerate() {
            let sides = [
                [corners[(index + count - 1) % count], corner],
                [corner, corners[(index + 1) % count]],
            ];
            let [from, to] = sides.map(direction);
            let shorter =
                sides.map(|[a, b]| (b - a).norm()).into_iter().fold(f64::INFINITY, f64::min);
            // At a sharp corner the mitre would reach far into the polygon, and beyond.
            let mitre = (across(from + to) / (1.0 + from.dot(&to)).max(1e-6) * outwards)
                .cap_magnitude((shorter / 4.0).clamp(0.75, 4.0));
            // At a sharp corner the fringe is also bevelled, or it would stick out as a spike.
            let [before, after] = [from, -to]
                .map(|along| corner + mitre - along * (mitre.dot(&along) - 0.5).max(0.0));
            vertices[index] = [corner - mitre, before];
            side_starts.push(2 * if before == after { index } else { vertices.len() } + 1);
            if before != after {
                vertices.push([after; 2]);
            }
        }
    }
}

/// Joins two triangles into the four corners of a quad, if they share an edge.
fn as_quad(one: [usize; 3], other: [usize; 3]) -> Option<[usize; 4]> {
    let first = one.iter().position(|corner| !other.contains(corner))?;
    let last = other.into_iter().find(|corner| !one.contains(corner))?;
    let [a, b, c] = [0, 1, 2].map(|step| one[(first + step) % 3]);
    (other.contains(&b) && other.contains(&c)).then_some([a, b, c, last])
}

//! Lists the edges that could shadow each direction from a lamp, for `shaders/lamp.frag` to test.
//!
//! A pixel tries only those of its own sector, from the nearest, and stops at the first that is further
//! than itself. So it tests two or three, and its shadow is exact at any zoom.

use nalgebra_glm::DVec2;

use super::Edges;
use crate::base::math;

/// An edge that is nearer to a lamp than this has no side that faces it, and is left out.
const NEAREST: f64 = 1e-3;

/// Scratch, and the table for one lamp.
#[derive(Default)]
pub(crate) struct Sectors {
    /// For each sector, where its list starts and ends, counted from the first texel. Then the lists,
    /// with each edge's two ends in radii.
    pub texels: Vec<[u32; 4]>,
    pub count: usize,
    /// That of the lamp's flame, shrunk so that it pokes through no wall.
    pub size: f64,
    edges: Vec<Near>,
}

struct Near {
    ends: [DVec2; 2],
    distance: f64,
    /// To the box around it, along the axis on which that is further. The shader can work this out.
    gap: f64,
    first_sector: usize,
    sectors: usize,
}

impl Sectors {
    /// Returns whether any edge is within `reach` of the lamp.
    pub fn build(&mut self, edges: &mut Edges, radius: f64, reach: f64, size: f64) -> bool {
        self.edges.clear();
        let near = edges.outline().map(|ends| Near::new(math::shortened(ends, 4.0 * reach)));
        self.edges.extend(near.filter(|edge| (NEAREST..reach).contains(&edge.distance)));
        self.edges.sort_unstable_by(|one, other| one.gap.total_cmp(&other.gap));
        self.size = self.edges.iter().fold(size, |size, edge| size.min(edge.distance));
        self.count = self.edges.len().next_power_of_two().clamp(16, 256);

        self.texels.clear();
        self.texels.resize(self.count, [0; 4]);
        let last = self.count - 1;
        for edge in &mut self.edges {
            edge.find_sectors(self.size, self.count);
            for sector in edge.first_sector..edge.first_sector + edge.sectors {
                self.texels[sector & last][1] += 1;
            }
        }
        let mut end = self.count as u32;
        for list in &mut self.texels {
            let start = end;
            end += list[1];
            *list = [start, start, 0, 0];
        }
        self.texels.resize(end as usize, [0; 4]);
        for edge in &self.edges {
            let texel = bytemuck::cast(edge.ends.map(|end| math::to_f32(end / radius)));
            for sector in edge.first_sector..edge.first_sector + edge.sectors {
                let next = self.texels[sector & last][1];
                self.texels[next as usize] = texel;
                self.texels[sector & last][1] += 1;
            }
        }
        !self.edges.is_empty()
    }
}

impl Near {
    fn new(ends @ [from, to]: [DVec2; 2]) -> Self {
        let along = to - from;
        let distance =
            (from + along * (-from.dot(&along) / along.norm_squared()).clamp(0.0, 1.0)).norm();
        Self {
            ends,
            distance,
            gap: from.inf(&to).sup(&-from.sup(&to)).max(),
            first_sector: 0,
            sectors: 0,
        }
    }

    /// Those from which it could hide any of a flame of this size.
    fn find_sectors(&mut self, size: f64, count: usize) {
        let [from, to] = self.ends;
        let [start, end] = if from.perp(&to) > 0.0 { [from, to] } else { [to, from] }.map(bearing);
        // A bearing turns no faster than the angle, and this is no less than the arcsine.
        let margin = 1.571 * size / self.distance + 1e-3;
        let end = if end < start { end + 4.0 } else { end };
        let [first, last] =
            [start - margin, end + margin].map(|it| math::floor(it / 4.0 * count as f64));
        self.first_sector = first.rem_euclid(count as i64) as usize;
        self.sectors = count.min((last - first + 1) as usize);
    }
}

/// Rises from 0 to 4 with a point's angle, but takes no arctangent.
fn bearing(point: DVec2) -> f64 {
    let rise = point.y / point.abs().sum();
    if point.x >= 0.0 { 1.0 + rise } else { 3.0 - rise }
}

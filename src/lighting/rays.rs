//! Computes on the CPU how much of a lamp's or the sun's light gets past the walls to a point.
//! `shaders/light/shadows.frag` is the GPU's counterpart.

use nalgebra_glm::DVec2;

use super::outline::{Face, Faces, runs_on};
use super::sun::SunShadows;
use super::sweep::Sweep;
use crate::base::{Rect, math};

/// The number of rays that are cast from across a light source, for a soft shadow.
const RAYS: u32 = 64;
/// How many faces along the outline, in each direction, are searched for the one nearest to a
/// point.
const FACES_ALONG: usize = 24;

/// The rays from a lamp to a point. Both are in world coordinates.
pub(crate) struct LampRays {
    pub lamp: DVec2,
    /// The radius of the lamp's light source.
    pub size: f64,
    pub point: DVec2,
    pub wall_depth: f64,
}

impl LampRays {
    /// The area whose faces [`visibility`](Self::visibility) needs.
    pub fn sweep(&self) -> Sweep {
        // A point that is within half the walls' depth of the lamp is never dimmed, so no face
        // around it is needed.
        let is_dimmed = self.wall_depth < 2.0 * (self.point - self.lamp).norm();
        let around = if is_dimmed { 2.0 * self.wall_depth } else { 0.0 };
        Sweep {
            from: Rect::around(self.lamp, DVec2::repeat(self.size)),
            to: Rect::around(self.point, DVec2::repeat(around)),
        }
    }

    /// The fraction of the lamp's light that reaches the point, from 0 to 1. The faces' origin must
    /// be the lamp.
    pub fn visibility(&self, faces: &mut Faces) -> f64 {
        let point = self.point - self.lamp;
        let size = faces.fit_flame(self.size);
        let faces = &faces.list;
        let across = math::across(point).try_normalize(0.0).unwrap_or_default() * size;
        let rays = if size > 0.0 { RAYS } else { 1 };
        let light_of = |ray: u32| {
            let start = across * (f64::from(2 * ray + 1) / f64::from(rays) - 1.0);
            let mut left = 1.0;
            for (index, face) in faces.iter().enumerate() {
                let is_left = |end: DVec2| (point - start).perp(&(end - start)) < 0.0;
                let is_behind = |end: DVec2| (face.to - face.from).perp(&(end - face.from)) >= 0.0;
                if is_left(face.from) != is_left(face.to) && is_behind(start) != is_behind(point) {
                    if !is_behind(point) {
                        return 0.0;
                    }
                    let depth = self.depth_from(faces, index, point);
                    left = 1.0 - math::smoothstep([self.wall_depth / 2.0, self.wall_depth], depth);
                }
            }
            left
        };
        (0..rays).map(light_of).sum::<f64>() / f64::from(rays)
    }

    /// How deep a point is in a wall: its distance to the nearest face in the chain through
    /// `entry`, the face by which the light entered.
    fn depth_from(&self, faces: &[Face], entry: usize, point: DVec2) -> f64 {
        let before = faces[..=entry]
            .windows(2)
            .rev()
            .map_while(|pair| runs_on(&pair[0], &pair[1]).then_some(pair[0]));
        let after = faces[entry..]
            .windows(2)
            .map_while(|pair| runs_on(&pair[0], &pair[1]).then_some(pair[1]));
        let mut depth = faces[entry].distance_to(point);
        let mut walk = |faces: &mut dyn Iterator<Item = Face>| {
            for away in faces.take(FACES_ALONG).map(|face| face.distance_to(point)) {
                if away > depth + self.wall_depth {
                    break;
                }
                depth = depth.min(away);
            }
        };
        walk(&mut { before });
        walk(&mut { after });
        depth
    }
}

impl SunShadows {
    /// Whether the faces' origin is in the sun's shadow.
    pub fn falls_on_origin(&self, faces: &Faces) -> bool {
        let turned = faces.list.iter().map(|face| self.turned([face.from, face.to]));
        let crossings = turned
            .filter(|[from, to]| (from.x <= 0.0) != (to.x <= 0.0))
            .map(|[from, to]| (from.y - (to.y - from.y) * from.x / (to.x - from.x), from.x > to.x));
        let near = crossings.filter(|&(y, leaves_wall)| {
            -self.length < y && y <= if leaves_wall { 0.0 } else { -Self::RIM }
        });
        near.max_by(|one, other| one.0.total_cmp(&other.0))
            .is_some_and(|(_, leaves_wall)| leaves_wall)
    }
}

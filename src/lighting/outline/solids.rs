//! Clips walls to one region, and computes their union.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::i_shape::flat::buffer::FlatContoursBuffer;
use nalgebra_glm::DVec2;

use super::region::{Region, STEPS};
use crate::base::math::{self, Affine};
use crate::base::{Area, Rect};
use crate::lighting::Occluder;

/// A line becomes a thin polygon, which extends this many world pixels to each side and past each
/// end.
pub(super) const LINE_REACH: f64 = 1.0 / 256.0;

/// The polygons of one region, and working memory.
pub(crate) struct Solids {
    /// The region's square, in steps.
    square: Rect,
    overlay: Overlay<i32>,
    contours: FlatContoursBuffer<i32>,
    /// The polygon being added, in steps.
    polygon: Vec<DVec2>,
    /// The part of that polygon between the region's left and right borders.
    strip: Vec<DVec2>,
}

impl Solids {
    pub(super) fn begin(&mut self, key: [i64; 2]) {
        let Rect { min, max } = Region::rect_of(&Area::single(key));
        self.square = Rect::new(min * STEPS, max * STEPS);
        self.overlay.clear();
    }

    /// The rectangle of the world that a wall must overlap to touch the region.
    pub(super) fn area(&self) -> Rect {
        Rect::new(self.square.min / STEPS, self.square.max / STEPS).grown(4.0 * LINE_REACH)
    }

    pub fn add_occluder(&mut self, occluder: &Occluder, to_world: &Affine) {
        let corners = occluder.corners().map(|corner| to_world.apply(corner));
        if occluder.is_solid() {
            return self.add_polygon(corners);
        }
        let area = self.area();
        for (from, to) in corners.clone().zip(corners.skip(1)) {
            if from != to && Rect::from_corners(from, to).overlaps(&area) {
                let along = (to - from).normalize() * LINE_REACH;
                let across = math::across(along);
                let [from, to] = [from - along, to + along];
                self.add_polygon([from - across, to - across, to + across, from + across]);
            }
        }
    }

    /// Adds a polygon. Its corners are in world coordinates, and may be wound either way.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = DVec2>) {
        let Self { square, overlay, polygon, strip, .. } = self;
        polygon.clear();
        polygon.extend(corners.into_iter().map(|corner| corner.map(|at| even(at * STEPS))));
        if !polygon.iter().all(|corner| square.contains(*corner)) {
            // Clipping on each axis in turn gives a region and its neighbour identical corners on
            // their shared border.
            cut(polygon, square, 0, strip);
            cut(strip, square, 1, polygon);
        }
        if math::signed_area(polygon) < 0.0 {
            polygon.reverse();
        }
        let points = polygon.iter().map(|corner| corner - square.min);
        overlay.add_path_iter(
            points.map(|point| IntPoint::new(point.x as i32, point.y as i32)),
            ShapeType::Subject,
        );
    }

    /// Replaces a region's paths with the outline of the polygons' union, leaving out edges that
    /// run along the region's borders.
    pub(super) fn unite(&mut self, region: &mut Region) {
        self.overlay.overlay_into(OverlayRule::Subject, FillRule::NonZero, &mut self.contours);
        let side = self.square.size().x as i32;
        let in_world = |point: IntPoint<i32>| {
            (DVec2::new(point.x.into(), point.y.into()) + self.square.min) / STEPS
        };
        region.corners.clear();
        region.paths.clear();
        region.is_current = true;
        for range in &self.contours.ranges {
            let points = &self.contours.points[range.clone()];
            let point = |index: usize| points[index % points.len()];
            let is_cut = |index: usize| {
                let [from, to] = [point(index), point(index + 1)];
                (from.x == to.x && from.x % side == 0) || (from.y == to.y && from.y % side == 0)
            };
            let first_cut = (0..points.len()).find(|&index| is_cut(index));
            let start = first_cut.unwrap_or(0);
            let mut is_open = false;
            for index in start..start + points.len() {
                if is_cut(index) {
                    region.end_path(false);
                    is_open = false;
                    continue;
                }
                if !std::mem::replace(&mut is_open, true) {
                    region.corners.push(in_world(point(index)));
                }
                region.corners.push(in_world(point(index + 1)));
            }
            region.end_path(first_cut.is_none());
        }
    }
}

impl Default for Solids {
    fn default() -> Self {
        Self {
            square: Rect::EMPTY,
            overlay: Overlay::new(0),
            contours: FlatContoursBuffer::default(),
            polygon: Vec::new(),
            strip: Vec::new(),
        }
    }
}

fn even(steps: f64) -> f64 {
    2.0 * math::floor(steps / 2.0 + 0.5) as f64
}

/// Replaces `kept` with the part of a polygon that is between two opposite sides of a square.
fn cut(polygon: &[DVec2], square: &Rect, axis: usize, kept: &mut Vec<DVec2>) {
    let other = 1 - axis;
    let [low, high] = [square.min[axis], square.max[axis]];
    kept.clear();
    let Some(mut from) = polygon.last().copied() else { return };
    for &to in polygon {
        for border in if from[axis] < to[axis] { [low, high] } else { [high, low] } {
            if (from[axis] < border) != (to[axis] < border) {
                // Interpolating from the lower end makes two polygons that share this side cut it
                // in the same place.
                let [first, last] = if from[axis] < to[axis] { [from, to] } else { [to, from] };
                let mut corner = first;
                corner[axis] = border;
                if first[other] != last[other] {
                    let share = (border - first[axis]) / (last[axis] - first[axis]);
                    corner[other] = even(first[other] + (last[other] - first[other]) * share);
                }
                if axis == 1 {
                    corner.x = corner.x.clamp(square.min.x, square.max.x);
                }
                kept.push(corner);
            }
        }
        if (low..high).contains(&to[axis]) {
            kept.push(to);
        }
        from = to;
    }
}

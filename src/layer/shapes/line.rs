//! Strokes a path, so that a translucent line is as even at its bends as between them.
//!
//! Each side is a box with round ends, cut off along the mitre where it meets the next side. That
//! fails where a bend is tighter than the line is wide: the mitres cross, and sides that are not
//! neighbours overlap. Such a line is drawn in *stretches* of a few sides. A stretch's fragments
//! measure the distance to its own sides and to the sides just before it, and paint only what those
//! earlier sides left uncovered. An opaque line needs no stretches, since painting it twice hardly
//! shows.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::painter::Painter;
use super::quad::QuadKind;
use crate::base::math::{self, across, direction};
use crate::base::{Color, Rect};

/// How far along the line a stretch looks for sides that it might overlap, in half widths.
const LOOK_BACK: f64 = 8.0;
/// The most sides that a stretch looks back over.
const MAX_LOOK_BACK: usize = 256;
const MAX_STRETCH: usize = 32;

/// A stroke through a list of corners. Lengths are in physical pixels.
pub(super) struct Line<F> {
    /// Returns the corner at an index.
    pub corner: F,
    pub count: usize,
    pub is_closed: bool,
    pub width: f64,
    pub color: Color,
    /// Whether the line's colour, or its gradient if it has one, is opaque.
    pub is_opaque: bool,
}

impl<F: Fn(usize) -> DVec2> Line<F> {
    /// Paints the sides whose indices are in `ranges`. Indices past the last side are ignored.
    pub fn paint(
        &self,
        ranges: impl Iterator<Item = Range<usize>> + Clone,
        painter: &mut Painter<'_>,
    ) {
        if self.width <= 0.0 || self.count == 0 {
            return;
        }
        let ranges = ranges.map(|sides| sides.start..sides.end.min(self.side_count()));
        let is_tight = |joint: usize| self.is_joint(joint) && self.mitre(joint).is_none();
        let overlaps_show = !(self.is_opaque && painter.is_opaque());
        if overlaps_show && ranges.clone().flat_map(|sides| sides.start..=sides.end).any(is_tight) {
            ranges.for_each(|sides| self.paint_stretches(sides, painter));
        } else {
            ranges.for_each(|sides| self.paint_mitred(sides, painter));
        }
    }

    fn paint_mitred(&self, sides: Range<usize>, painter: &mut Painter<'_>) {
        let radius = self.width / 2.0;
        let reach = self.reach();
        let color = painter.color(self.color);
        let furthest = self.furthest(painter);
        let mut start = self.mitre(sides.start);
        for at in sides {
            let whole = self.side(at);
            let end = self.mitre(at + 1);
            let ends = math::shortened(whole, furthest);
            let along = direction(whole);
            let [[a, b], [c, d]] =
                [(0, start, -reach), (1, end, reach)].map(|(which, mitre, cap)| {
                    match mitre.filter(|_| ends[which] == whole[which]) {
                        Some(mitre) => [ends[which] - mitre, ends[which] + mitre],
                        None => [-reach, reach]
                            .map(|side| ends[which] + along * cap + across(along) * side),
                    }
                });
            let middle = (ends[0] + ends[1]) / 2.0;
            let corner =
                |at: DVec2| [at, DVec2::new(along.dot(&(at - middle)), along.perp(&(at - middle)))];
            let form = [(ends[1] - middle).norm() + radius, radius, radius, 0.0]
                .map(|length| length as f32);
            painter.piece(QuadKind::Box, 0, [a, b, c, d].map(corner), color, [form, [0.0; 4]]);
            start = end;
        }
    }

    /// Paints a range of sides as stretches. The draw data gets one texel for each side, in this
    /// order: the first few sides of a closed line, the sides that lead up to the range, and the
    /// range itself. `shaders/shapes/line.frag` reads these texels.
    fn paint_stretches(&self, sides: Range<usize>, painter: &mut Painter<'_>) {
        let furthest = self.furthest(painter);
        let side = |at: usize| math::shortened(self.side(at), furthest);
        let first = sides.start - self.look((0..sides.start).rev());
        let opening = if self.is_closed { self.look(0..self.side_count()) } else { 0 };
        let data = &mut painter.assets.draw_data;
        let address = data.end();
        for at in (0..opening).chain(first..sides.end) {
            data.add(&[bytemuck::cast(
                side(at).map(|end| math::to_f32(end).map(|at| at.clamp(-1e9, 1e9))),
            )]);
        }
        let place_of = |at: usize| (opening + at - first) as f32;

        let mut start = sides.start;
        while start < sides.end {
            let rest = start..sides.end.min(start + MAX_STRETCH);
            let end = start + self.count_within(2.0 * self.reach(), rest).max(1);
            let along = direction([side(start)[0], side(end - 1)[1]]);
            let points =
                (start..end).flat_map(side).map(|at| DVec2::new(along.dot(&at), along.perp(&at)));
            let corners = Rect::bounding(points).grown(self.reach()).corners();
            let corners = corners.map(|at| [along * at.x + across(along) * at.y; 2]);

            let earliest = (start - self.look((0..start).rev())).max(first);
            let is_closing = end + self.look(end..self.side_count()) == self.side_count();
            let back_to_sides = (painter.assets.draw_data.end() - address) as f32;
            let form = [
                [(self.width / 2.0) as f32, painter.covers.into(), back_to_sides, 0.0],
                [
                    place_of(earliest),
                    place_of(start),
                    place_of(end),
                    if is_closing { opening.min(earliest) as f32 } else { 0.0 },
                ],
            ];
            painter.piece(QuadKind::Stretch, 0, corners, painter.color(self.color), form);
            start = end;
        }
    }

    /// How many of these consecutive sides could overlap a stretch that ends where they start.
    fn look(&self, sides: impl ExactSizeIterator<Item = usize>) -> usize {
        let most = sides.len().min(MAX_LOOK_BACK);
        (self.count_within(LOOK_BACK * self.reach(), sides.take(most)) + 1).min(most)
    }

    /// How many of these sides, taken in order, fit within a total length.
    fn count_within(&self, mut length: f64, sides: impl Iterator<Item = usize>) -> usize {
        let fits = |at: &usize| {
            let [from, to] = self.side(*at);
            length -= (to - from).norm();
            length >= 0.0
        };
        sides.take_while(fits).count()
    }

    /// The vector from a joint to where the edges of its two sides meet. Returns `None` if they
    /// would meet past the middle of either side, or if the corner is an end of the line.
    fn mitre(&self, at: usize) -> Option<DVec2> {
        let sides = [self.side(at + self.count - 1), self.side(at)];
        let [from, to] = sides.map(direction);
        let [one, other] = sides.map(|[a, b]| (b - a).norm());
        let fits =
            from.perp(&to).abs() * self.reach() < (1.0 + from.dot(&to)) * one.min(other) / 2.0;
        (fits && self.is_joint(at))
            .then(|| across(from + to) * (self.reach() / (1.0 + from.dot(&to))))
    }

    fn is_joint(&self, at: usize) -> bool {
        self.is_closed || (0 < at && at + 1 < self.count)
    }

    fn side(&self, at: usize) -> [DVec2; 2] {
        [at, at + 1].map(|corner| (self.corner)(corner % self.count))
    }

    fn side_count(&self) -> usize {
        if self.is_closed { self.count } else { (self.count - 1).max(1) }
    }

    /// How far from the path the stroke may touch a pixel, including its antialiased edge.
    fn reach(&self) -> f64 {
        self.width / 2.0 + 1.0
    }

    /// How much of a long side is kept on each side of the view, in physical pixels.
    fn furthest(&self, painter: &Painter<'_>) -> f64 {
        painter.visible.size().norm() + 4.0 * self.reach()
    }
}

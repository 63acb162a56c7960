//! Cuts shapes into pieces, whose edges the shader smooths.
//!
//! A box or an ellipse is one piece. Each part of a line is a box with round ends, cut off where it meets
//! the next, so that a translucent line is even. A polygon is its triangles, half a pixel smaller, in a
//! fringe that fades out.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Shape;
use super::painter::Painter;
use super::quad::QuadKind;
use super::shape::Figure;
use crate::base::math::{self, Affine, across};
use crate::base::{Color, Rect};

/// How many pixels an arc may be from its chords.
const TOLERANCE: f64 = 0.05;
const MAX_CHORDS: f64 = 2048.0;
/// A stroke with no fill leaves out its middle, if that is so many pixels wide.
const SMALLEST_HOLE: f64 = 24.0;
/// With it, the first of a piece's two coordinates fades from full at 0 to nothing at 1.
const FRINGE: [[f32; 4]; 2] = [[0.5, 1.0, 0.0, 0.0], [0.0; 4]];

/// Scratch.
#[derive(Default)]
pub(super) struct Tessellator {
    points: Vec<DVec2>,
    mitres: Vec<DVec2>,
}

/// A stroke through some corners. Lengths are in physical pixels.
struct Line<F> {
    /// Gives each by its index.
    corner: F,
    count: usize,
    is_closed: bool,
    width: f64,
    color: Color,
}

/// How a box or an ellipse is painted. Lengths are in physical pixels.
pub(super) struct Brush {
    pub fill: Color,
    pub stroke: Color,
    pub width: f64,
    pub radius: f64,
}

impl Tessellator {
    /// `pixel` is the side of one of the screen's, in the layer's.
    pub fn paint(
        &mut self,
        shape: &Shape,
        to_pixels: &Affine,
        pixel: f64,
        painter: &mut Painter<'_>,
    ) {
        let scale = to_pixels.linear.determinant().abs().sqrt();
        let (fill, stroke, width) = (shape.fill(), shape.stroke(), shape.line_width(pixel) * scale);
        match shape.figure {
            _ if fill.a == 0 && width == 0.0 => {}
            Figure::Box { rect, radius } => {
                let brush = Brush { fill, stroke, width, radius: radius * scale };
                paint_box(QuadKind::Box, rect, to_pixels, &brush, painter);
            }
            Figure::Ellipse(rect) => {
                paint_box(
                    QuadKind::Ellipse,
                    rect,
                    to_pixels,
                    &Brush { fill, stroke, width, radius: 1.0 },
                    painter,
                );
            }
            Figure::Arc { center, radius, start, sweep } if radius > 0.0 && sweep > 0.0 => {
                let hole = if fill.a > 0 { 0.0 } else { radius - width / scale };
                if !ring_meets(
                    center,
                    [hole, radius],
                    &painter.visible.through(&to_pixels.inverse()),
                ) {
                    return;
                }
                let chords = (sweep * (radius * scale / (8.0 * TOLERANCE)).sqrt().max(2.0))
                    .ceil()
                    .min(MAX_CHORDS);
                let curve = |radius: f64| {
                    (0..=chords as u32).map(move |step| {
                        let (sin, cos) = (start + sweep * f64::from(step) / chords).sin_cos();
                        to_pixels.apply(center + DVec2::new(cos, sin) * radius)
                    })
                };
                if fill.a > 0 {
                    self.set_points([to_pixels.apply(center)].into_iter().chain(curve(radius)));
                    self.fill((1..=chords as usize).map(|step| [0, step, step + 1]), fill, painter);
                }
                let width = width.min(radius * scale);
                self.set_points(curve(radius - width / scale / 2.0));
                let (corner, count) = (|at: usize| self.points[at], self.points.len());
                Line { corner, count, is_closed: false, width, color: stroke }
                    .paint(0..count, painter);
            }
            Figure::Arc { .. } => {}
            Figure::Path(ref path) => {
                let (corner, count) =
                    (|at: usize| to_pixels.apply(path.corners[at]), path.corners.len());
                if fill.a > 0 && !path.triangles.is_empty() {
                    self.set_points((0..count).map(corner));
                    let triangles = path.triangles.as_chunks().0.iter();
                    self.fill(triangles.map(|it| it.map(usize::from)), fill, painter);
                }
                let line = Line {
                    corner,
                    count,
                    is_closed: path.is_closed && count > 2,
                    width,
                    color: stroke,
                };
                let near =
                    painter.visible.grown(DVec2::repeat(width + 2.0)).through(&to_pixels.inverse());
                for sides in path.sides_in(near) {
                    line.paint(sides, painter);
                }
            }
        }
    }

    fn set_points(&mut self, points: impl Iterator<Item = DVec2>) {
        self.points.clear();
        self.points.extend(points);
    }

    fn fill(
        &mut self,
        triangles: impl Iterator<Item = [usize; 3]>,
        color: Color,
        painter: &mut Painter<'_>,
    ) {
        let (points, color) = (&self.points, painter.color(color));
        let next = |at: usize| (at + 1) % points.len();
        let area = math::signed_area(points);
        self.mitres.clear();
        self.mitres.extend((0..points.len()).map(|at| {
            let before = points[(at + points.len() - 1) % points.len()];
            let sides = [[before, points[at]], [points[at], points[next(at)]]];
            let ([from, to], [one, other]) =
                (sides.map(direction), sides.map(|[a, b]| (b - a).norm()));
            let mitre = across(from + to) / (1.0 + from.dot(&to)).max(1e-6) * -0.5 * area.signum();
            // At a sharp corner it would reach far into the polygon, and beyond.
            mitre.cap_magnitude((one.min(other) / 4.0).clamp(0.75, 4.0))
        }));
        let inner = |at: usize| [points[at] - self.mitres[at], DVec2::zeros()];
        // A sharp corner's fringe is bevelled, or it would stick out as a spike.
        let outer = |at: usize, from: usize| {
            let (mitre, along) = (self.mitres[at], direction([points[from], points[at]]));
            [points[at] + mitre - along * (mitre.dot(&along) - 0.5).max(0.0), DVec2::x()]
        };
        for [a, b, c] in triangles {
            painter.piece(QuadKind::Box, 0, [a, b, c, c].map(inner), color, FRINGE);
        }
        for at in 0..points.len() {
            let end = next(at);
            let (tip, bevel) = (outer(end, at), outer(end, next(end)));
            let fringe = [inner(at), inner(end), outer(at, end), tip];
            painter.piece(QuadKind::Box, 0, fringe, color, FRINGE);
            if tip != bevel {
                painter.piece(QuadKind::Box, 0, [inner(end), tip, bevel, bevel], color, FRINGE);
            }
        }
    }
}

impl<F: Fn(usize) -> DVec2> Line<F> {
    /// Paints some of its sides, by their indices. Any that it does not have are left out.
    fn paint(&self, sides: Range<usize>, painter: &mut Painter<'_>) {
        let &Self { ref corner, count, is_closed, width, color } = self;
        if width <= 0.0 || count == 0 {
            return;
        }
        let (radius, reach, color) = (width / 2.0, width / 2.0 + 1.0, painter.color(color));
        let side = |at: usize| [corner(at % count), corner((at + 1) % count)];
        // From a joint to where the edges of its two pieces meet, unless that would be past either's middle.
        let mitre = |at: usize| {
            let sides = [side(at + count - 1), side(at)];
            let ([from, to], [one, other]) =
                (sides.map(direction), sides.map(|[a, b]| (b - a).norm()));
            let fits = from.perp(&to).abs() * reach < (1.0 + from.dot(&to)) * one.min(other) / 2.0;
            (fits && (is_closed || (0 < at && at + 1 < count)))
                .then(|| across(from + to) * (reach / (1.0 + from.dot(&to))))
        };
        let furthest = painter.visible.size().norm() + 4.0 * reach;
        let mut start = mitre(sides.start);
        for at in sides.start..sides.end.min(if is_closed { count } else { (count - 1).max(1) }) {
            let (whole, end) = (side(at), mitre(at + 1));
            let (ends, along) = (math::shortened(whole, furthest), direction(whole));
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
            let form =
                [(ends[1] - middle).norm() + radius, radius, radius, 0.0].map(|it| it as f32);
            painter.piece(QuadKind::Box, 0, [a, b, c, d].map(corner), color, [form, [0.0; 4]]);
            start = end;
        }
    }
}

pub(super) fn paint_box(
    kind: QuadKind,
    mut rect: Rect,
    to_pixels: &Affine,
    brush: &Brush,
    painter: &mut Painter<'_>,
) {
    let scale = math::per_axis(|axis| to_pixels.linear.column(axis).norm());
    let in_own = |pixels: f64| scale.map(|scale| pixels / scale);
    let Some(part) = painter.cut(&rect.grown(in_own(1.0)), to_pixels).filter(|_| !rect.is_empty())
    else {
        return;
    };
    if kind == QuadKind::Box {
        // Sides that are far out of view would cost the others their precision.
        rect = rect.intersection(&part.grown(in_own(2.0 * (brush.radius + brush.width) + 1.0)));
    }
    let half = rect.size().component_mul(&scale) / 2.0;
    let radius = if kind == QuadKind::Box { brush.radius.min(half.min()) } else { brush.radius };
    let form = [
        [half.x, half.y, radius, brush.width].map(|it| it as f32),
        brush.stroke.premultiplied(painter.opacity),
    ];
    let corners_of = |part: Rect| {
        part.corners().map(|at| [to_pixels.apply(at), (at - rect.center()).component_mul(&scale)])
    };
    let (outer, fill) = (corners_of(part), painter.color(brush.fill));

    let inside = half.add_scalar(-brush.width - 2.0);
    let inside =
        if kind == QuadKind::Box { inside.add_scalar(-0.3 * radius) } else { inside * 0.7 };
    let hole = Rect::around(rect.center(), inside.component_div(&scale)).intersection(&part);
    if brush.fill.a > 0 || hole.size().component_mul(&scale).min() < SMALLEST_HOLE {
        return painter.piece(kind, 0, outer, fill, form);
    }
    let inner = corners_of(hole);
    for [one, other] in [[0, 1], [1, 3], [3, 2], [2, 0]] {
        painter.piece(kind, 0, [outer[one], outer[other], inner[one], inner[other]], fill, form);
    }
}

/// Whether any of a rectangle is between two distances from a point.
fn ring_meets(center: DVec2, [inner, outer]: [f64; 2], rect: &Rect) -> bool {
    let (middle, half) = ((rect.center() - center).abs(), rect.size() / 2.0);
    (middle - half).sup(&DVec2::zeros()).norm() <= outer && (middle + half).norm() >= 0.999 * inner
}

fn direction([from, to]: [DVec2; 2]) -> DVec2 {
    (to - from).try_normalize(1e-12).unwrap_or(DVec2::x())
}

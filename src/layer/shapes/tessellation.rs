//! Cuts shapes into quads, whose edges the shader antialiases.
//!
//! A box or an ellipse is one piece. Arcs and paths are filled as [polygons](super::polygon), and
//! stroked as [lines](super::line).

use nalgebra_glm::DVec2;

use super::line::Line;
use super::painter::Painter;
use super::polygon::PolygonFiller;
use super::quad::{PieceGradient, QuadKind};
use super::shape::Figure;
use super::{Gradient, Shape};
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect};

/// How far an arc may be from the chords that approximate it, in physical pixels.
const TOLERANCE: f64 = 0.05;
const MAX_CHORDS: f64 = 2048.0;
/// A shape with a stroke and no fill skips its interior, if that is at least this many physical
/// pixels across.
const SMALLEST_HOLE: f64 = 24.0;

/// Working memory for tessellating shapes.
#[derive(Default)]
pub(super) struct Tessellator {
    points: Vec<DVec2>,
    filler: PolygonFiller,
}

/// How a box or an ellipse is painted. Lengths are in physical pixels.
pub(super) struct Brush {
    pub fill: Color,
    pub stroke: Color,
    pub width: f64,
    pub radius: f64,
}

impl Tessellator {
    /// Paints a shape. `pixel` is the size of a screen pixel, in layer pixels.
    pub fn paint(
        &mut self,
        shape: &Shape,
        to_pixels: &Affine,
        pixel: f64,
        painter: &mut Painter<'_>,
    ) {
        let scale = to_pixels.linear.determinant().abs().sqrt();
        let fill = shape.fill_color();
        let stroke = shape.stroke_color();
        let width = shape.line_width(pixel) * scale;
        let gradients = [shape.fill_gradient(), shape.stroke_gradient()];
        let is_opaque = gradients[1].map_or(stroke.a == 255, Gradient::is_opaque);
        let [fill_gradient, stroke_gradient] = gradients
            .map(|gradient| Some(gradient?.write(to_pixels, &mut painter.assets.draw_data)));
        let mut paint_box = |kind, rect, radius| {
            let mut brush = Brush { fill, stroke, width, radius };
            painter.gradient = fill_gradient.map(PieceGradient::OnColor);
            if let Some(stroke_gradient) = stroke_gradient {
                // A quad has at most one gradient, so with two the fill is painted separately.
                if fill_gradient.is_some() {
                    paint_box(
                        kind,
                        rect,
                        to_pixels,
                        &Brush { stroke: Color::TRANSPARENT, ..brush },
                        painter,
                    );
                    brush.fill = Color::TRANSPARENT;
                }
                painter.gradient = Some(PieceGradient::OnStroke(stroke_gradient));
            }
            paint_box(kind, rect, to_pixels, &brush, painter);
        };
        match shape.figure {
            _ if fill.a == 0 && width == 0.0 => {}
            Figure::Box { rect, radius } => paint_box(QuadKind::Box, rect, radius * scale),
            Figure::Ellipse(rect) => paint_box(QuadKind::Ellipse, rect, 1.0),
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
                    let corners = [to_pixels.apply(center)].into_iter().chain(curve(radius));
                    painter.gradient = fill_gradient.map(PieceGradient::OnColor);
                    self.filler.fill(
                        corners,
                        (1..=chords as usize).map(|step| [0, step, step + 1]),
                        fill,
                        painter,
                    );
                }
                let width = width.min(radius * scale);
                self.points.clear();
                self.points.extend(curve(radius - width / scale / 2.0));
                let corner = |at: usize| self.points[at];
                let count = self.points.len();
                let line =
                    Line { corner, count, is_closed: false, width, color: stroke, is_opaque };
                painter.gradient = stroke_gradient.map(PieceGradient::OnColor);
                line.paint(std::iter::once(0..count), painter);
            }
            Figure::Arc { .. } => {}
            Figure::Path(ref path) => {
                let corner = |at: usize| to_pixels.apply(path.corners[at]);
                let count = path.corners.len();
                if fill.a > 0 && !path.triangles.is_empty() {
                    let triangles =
                        path.triangles.as_chunks().0.iter().map(|corners| corners.map(usize::from));
                    painter.gradient = fill_gradient.map(PieceGradient::OnColor);
                    self.filler.fill((0..count).map(corner), triangles, fill, painter);
                }
                let is_closed = path.is_closed && count > 2;
                let line = Line { corner, count, is_closed, width, color: stroke, is_opaque };
                let near =
                    painter.visible.grown(DVec2::repeat(width + 2.0)).through(&to_pixels.inverse());
                painter.gradient = stroke_gradient.map(PieceGradient::OnColor);
                line.paint(path.sides_in(near), painter);
            }
        }
        painter.gradient = None;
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
        // Pull in sides that are far out of view, or the visible sides would lose precision.
        rect = rect.intersection(&part.grown(in_own(2.0 * (brush.radius + brush.width) + 1.0)));
    }
    let half = rect.size().component_mul(&scale) / 2.0;
    let radius = if kind == QuadKind::Box { brush.radius.min(half.min()) } else { brush.radius };
    let form = [
        [half.x, half.y, radius, brush.width].map(|length| length as f32),
        brush.stroke.premultiplied(painter.opacity),
    ];
    let corners_of = |part: Rect| {
        part.corners().map(|at| [to_pixels.apply(at), (at - rect.center()).component_mul(&scale)])
    };
    let outer = corners_of(part);
    let fill = painter.color(brush.fill);

    let inside = half.add_scalar(-brush.width - 2.0);
    let inside =
        if kind == QuadKind::Box { inside.add_scalar(-0.3 * radius) } else { inside * 0.7 };
    let hole = Rect::around(rect.center(), inside.component_div(&scale)).intersection(&part);
    if brush.fill.a > 0 || hole.size().component_mul(&scale).min() < SMALLEST_HOLE {
        painter.piece(kind, 0, outer, fill, form);
        return;
    }
    let inner = corners_of(hole);
    for [one, other] in [[0, 1], [1, 3], [3, 2], [2, 0]] {
        painter.piece(kind, 0, [outer[one], outer[other], inner[one], inner[other]], fill, form);
    }
}

/// Whether any part of a rectangle lies in the ring between two radii around a centre.
fn ring_meets(center: DVec2, [inner, outer]: [f64; 2], rect: &Rect) -> bool {
    let middle = (rect.center() - center).abs();
    let half = rect.size() / 2.0;
    (middle - half).sup(&DVec2::zeros()).norm() <= outer && (middle + half).norm() >= 0.999 * inner
}

use std::f64::consts::TAU;
use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Gradient;
use super::path::Path;
use crate::base::{Color, PerAxis, Placement, Rect, Vec2Like, math, placement_methods, properties};

/// An infinite side is taken to be so far away.
const FURTHEST: f64 = 1e15;

/// A figure with smooth edges. It shows once it has a [fill](Self::fill) or a [stroke](Self::stroke).
///
/// Its points count from its position. Once a thread has made and dropped as many, making one
/// allocates nothing. One whose numbers make no sense is not drawn.
///
/// ```
/// use multiplane::Color;
/// use multiplane::shapes::{Shape, Width};
///
/// let zone = Shape::polygon([[0.0, 0.0], [40.0, 8.0], [16.0, 16.0], [8.0, 40.0]])
///     .with_fill(Color::rgba(255, 0, 0, 60))
///     .with_stroke(Color::WHITE)
///     .with_stroke_width(Width::Screen(2.0));
/// ```
#[derive(Clone, Debug)]
pub struct Shape {
    pub(super) placement: Placement,
    pub(super) figure: Figure,
    fill: Color,
    stroke: Color,
    fill_gradient: Option<Gradient>,
    stroke_gradient: Option<Gradient>,
    width: Width,
}

/// How wide a stroke is. A bare number is in the layer's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Width {
    /// In the layer's pixels, so that it grows with the zoom.
    Layer(f64),
    /// In the pixels that it is drawn on, whatever the zoom.
    Screen(f64),
}

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Box {
        rect: Rect,
        radius: f64,
    },
    Ellipse(Rect),
    /// The sweep is clockwise, and less than a turn.
    Arc {
        center: DVec2,
        radius: f64,
        start: f64,
        sweep: f64,
    },
    Path(Path),
}

impl Shape {
    /// A rectangle. Its sides may be infinite.
    pub fn rect(rect: Rect) -> Self {
        Self::rounded_rect(rect, 0.0)
    }

    /// A rectangle whose corners have a radius, up to half of its shorter side.
    pub fn rounded_rect(rect: Rect, radius: f64) -> Self {
        let [min, max] = [rect.min, rect.max].map(|it| it.map(|at| at.clamp(-FURTHEST, FURTHEST)));
        let radius = radius.max(0.0).min((max - min).min() / 2.0);
        Self::of(Figure::Box { rect: Rect::new(min, max), radius })
    }

    /// An ellipse, or given one radius a circle.
    pub fn ellipse(center: impl Vec2Like, radii: impl PerAxis) -> Self {
        Self::of(Figure::Ellipse(Rect::around(center.into_glm(), radii.into_axes())))
    }

    /// A part of a circle, between two angles that count clockwise from the right. Its fill is a slice
    /// of pie, and its stroke is the curve alone.
    pub fn arc(center: impl Vec2Like, radius: f64, angles: Range<f64>) -> Self {
        let sweep = (angles.end - angles.start).abs();
        if sweep >= TAU {
            return Self::ellipse(center, radius);
        }
        Self::of(Figure::Arc {
            center: center.into_glm(),
            radius,
            start: angles.start.min(angles.end),
            sweep,
        })
    }

    /// A straight line, with round ends.
    pub fn line(from: impl Vec2Like, to: impl Vec2Like) -> Self {
        Self::polyline([from.into_glm(), to.into_glm()])
    }

    /// Lines from point to point, with round ends and joints. Points that are not finite are left out.
    pub fn polyline(points: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        Self::of(Figure::Path(Path::new(points.into_iter().map(Vec2Like::into_glm), false)))
    }

    /// A closed polyline. To be filled, it may be concave and wound either way, but must not cross
    /// itself or have more than 4,096 corners.
    pub fn polygon(corners: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        Self::of(Figure::Path(Path::new(corners.into_iter().map(Vec2Like::into_glm), true)))
    }

    /// Takes another's figure, and keeps all else: `bar.reshape(Shape::rect(shorter))`.
    pub fn reshape(&mut self, like: Self) {
        self.figure = like.figure;
    }

    placement_methods!();

    properties! {
        /// The colour of its inside. Transparent by default.
        fill, set_fill, with_fill: Color as Color = fill;
        /// The colour of its edge. Transparent by default. A stroke lies within a rectangle, an ellipse
        /// or an arc, and is centred on a line or on a polygon's sides.
        stroke, set_stroke, with_stroke: Color as Color = stroke;
        /// One of the layer's pixels by default.
        stroke_width, set_stroke_width, with_stroke_width: impl Into<Width> as Width = width;
    }

    /// Colours that take the place of its [fill](Self::fill)'s. None by default.
    pub fn fill_gradient(&self) -> Option<&Gradient> {
        self.fill_gradient.as_ref()
    }

    /// Sets [`fill_gradient`](Self::fill_gradient), or given `None` removes it.
    pub fn set_fill_gradient(&mut self, gradient: impl Into<Option<Gradient>>) {
        self.fill_gradient = gradient.into();
    }

    /// The same, with [`fill_gradient`](Self::fill_gradient) set.
    #[must_use]
    pub fn with_fill_gradient(self, gradient: impl Into<Option<Gradient>>) -> Self {
        Self { fill_gradient: gradient.into(), ..self }
    }

    /// Colours that take the place of its [stroke](Self::stroke)'s. None by default.
    pub fn stroke_gradient(&self) -> Option<&Gradient> {
        self.stroke_gradient.as_ref()
    }

    /// Sets [`stroke_gradient`](Self::stroke_gradient), or given `None` removes it.
    pub fn set_stroke_gradient(&mut self, gradient: impl Into<Option<Gradient>>) {
        self.stroke_gradient = gradient.into();
    }

    /// The same, with [`stroke_gradient`](Self::stroke_gradient) set.
    #[must_use]
    pub fn with_stroke_gradient(self, gradient: impl Into<Option<Gradient>>) -> Self {
        Self { stroke_gradient: gradient.into(), ..self }
    }

    /// The colour that it is filled with, or white for its gradient to multiply.
    pub(super) fn fill_color(&self) -> Color {
        if self.fill_gradient.is_some() { Color::WHITE } else { self.fill }
    }

    pub(super) fn stroke_color(&self) -> Color {
        if self.stroke_gradient.is_some() { Color::WHITE } else { self.stroke }
    }

    /// In layer pixels, given the side of one of the screen's. It is 0 if there is no stroke.
    pub(super) fn line_width(&self, pixel: f64) -> f64 {
        let width = match self.width {
            Width::Layer(width) => width,
            Width::Screen(width) => width * pixel,
        };
        if self.stroke_color().a > 0 && width > 0.0 { width.min(FURTHEST) } else { 0.0 }
    }

    pub(super) fn reach(&self, pixel: f64) -> Rect {
        match &self.figure {
            Figure::Box { rect, .. } | Figure::Ellipse(rect) => *rect,
            &Figure::Arc { center, radius, .. } => Rect::around(center, DVec2::repeat(radius)),
            Figure::Path(path) => path.bounds.grown(DVec2::repeat(self.line_width(pixel) / 2.0)),
        }
    }

    pub(super) fn contains(&self, point: DVec2, pixel: f64) -> bool {
        let (is_filled, width) = (self.fill_color().a > 0, self.line_width(pixel));
        // Whether it is within the figure, once that has been shrunk all round.
        let is_within = |inset: f64| match self.figure {
            Figure::Box { rect, radius } => {
                let (rect, radius) = (rect.grown(DVec2::repeat(-inset)), (radius - inset).max(0.0));
                let core = rect.grown(DVec2::repeat(-radius));
                rect.contains(point)
                    && (point.sup(&core.min).inf(&core.max) - point).norm() <= radius
            }
            Figure::Ellipse(rect) => {
                let radii = (rect.size() / 2.0).add_scalar(-inset);
                radii.min() > 0.0 && (point - rect.center()).component_div(&radii).norm() < 1.0
            }
            Figure::Arc { center, radius, start, sweep } => {
                let way = point - center;
                way.norm() < radius - inset && (way.y.atan2(way.x) - start).rem_euclid(TAU) < sweep
            }
            Figure::Path(ref path) => path.is_filled_at(point),
        };
        let is_on_stroke = || match &self.figure {
            Figure::Path(path) => path
                .sides()
                .any(|side| math::distance_to_segment(point, side) <= width.max(pixel) / 2.0),
            _ => is_within(0.0) && !is_within(width.max(pixel)),
        };
        (is_filled && is_within(0.0)) || (width > 0.0 && is_on_stroke())
    }

    fn of(figure: Figure) -> Self {
        let none = Color::TRANSPARENT;
        Self {
            placement: Placement::default(),
            figure,
            fill: none,
            stroke: none,
            fill_gradient: None,
            stroke_gradient: None,
            width: Width::Layer(1.0),
        }
    }
}

impl From<f64> for Width {
    fn from(width: f64) -> Self {
        Self::Layer(width)
    }
}

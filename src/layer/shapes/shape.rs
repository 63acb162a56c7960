use std::f64::consts::TAU;
use std::ops::Range;

use nalgebra_glm::DVec2;

use super::Gradient;
use super::path::Path;
use crate::base::{Color, PerAxis, Placement, Rect, Vec2Like, math, placement_methods, properties};

/// An infinite side of a rectangle is clamped to this distance, in layer pixels.
const FURTHEST: f64 = 1e15;

/// A vector shape with antialiased edges, to put in a [`ShapesLayer`](super::ShapesLayer). A new
/// shape is invisible until you give it a [fill](Self::fill) or a [stroke](Self::stroke).
///
/// A shape's points are in layer pixels, relative to its [position](Self::position). A shape with
/// invalid numbers, such as a NaN position or a circle's negative radius, is not drawn.
///
/// Shapes are cheap to rebuild on every frame. Only lines and polygons allocate, and they reuse the
/// memory of those that the same thread has dropped.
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

/// The width of a shape's stroke. A plain `f64` converts to [`Width::Layer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Width {
    /// A width in layer pixels, which grows as the camera zooms in.
    Layer(f64),
    /// A width in the pixels that the layer is drawn on, which stays the same at any zoom.
    Screen(f64),
}

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Box {
        rect: Rect,
        radius: f64,
    },
    Ellipse(Rect),
    /// An arc. Its angles are in radians, and its sweep is clockwise and less than a full turn.
    Arc {
        center: DVec2,
        radius: f64,
        start: f64,
        sweep: f64,
    },
    Path(Path),
}

impl Shape {
    /// Creates a rectangle. Its sides may be at infinity.
    pub fn rect(rect: Rect) -> Self {
        Self::rounded_rect(rect, 0.0)
    }

    /// Creates a rectangle with rounded corners. The radius is limited to half of the shorter side.
    pub fn rounded_rect(rect: Rect, radius: f64) -> Self {
        let [min, max] =
            [rect.min, rect.max].map(|corner| corner.map(|at| at.clamp(-FURTHEST, FURTHEST)));
        let radius = radius.max(0.0).min((max - min).min() / 2.0);
        Self::of(Figure::Box { rect: Rect::new(min, max), radius })
    }

    /// Creates an ellipse, or a circle if you give a single radius.
    pub fn ellipse(center: impl Vec2Like, radii: impl PerAxis) -> Self {
        Self::of(Figure::Ellipse(Rect::around(center.into_glm(), radii.into_axes())))
    }

    /// Creates an arc of a circle between two angles, in radians clockwise from the positive x
    /// axis. The fill is a pie slice, and the stroke follows only the curve. A range of a full turn
    /// or more gives a whole circle.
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

    /// Creates a straight line with round ends. Give it a [stroke](Self::stroke) to make it
    /// visible.
    pub fn line(from: impl Vec2Like, to: impl Vec2Like) -> Self {
        Self::polyline([from.into_glm(), to.into_glm()])
    }

    /// Creates a line through a list of points, with round ends and joints. Points that are not
    /// finite are left out. A translucent polyline is blended twice where it crosses itself.
    pub fn polyline(points: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        Self::of(Figure::Path(Path::new(points.into_iter().map(Vec2Like::into_glm), false)))
    }

    /// Creates a closed polygon, which may be concave and may be wound either way. Corners that are
    /// not finite are left out.
    ///
    /// To be filled, the polygon must not cross itself or have more than 4,096 corners. Its stroke
    /// has neither limit.
    pub fn polygon(corners: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        Self::of(Figure::Path(Path::new(corners.into_iter().map(Vec2Like::into_glm), true)))
    }

    /// Replaces this shape's geometry with another shape's, as in
    /// `bar.reshape(Shape::rect(shorter))`. The position, colours and all other settings are kept.
    pub fn reshape(&mut self, like: Self) {
        self.figure = like.figure;
    }

    placement_methods!();

    properties! {
        /// The colour of the shape's interior. Transparent by default.
        fill, set_fill, with_fill: Color as Color = fill;
        /// The colour of the shape's edge. Transparent by default. The stroke lies inside a
        /// rectangle, an ellipse or an arc, and is centred on a line or on a polygon's sides.
        stroke, set_stroke, with_stroke: Color as Color = stroke;
        /// The width of the stroke. One layer pixel by default.
        stroke_width, set_stroke_width, with_stroke_width: impl Into<Width> as Width = width;
    }

    /// A gradient that is used instead of the [fill](Self::fill) colour. `None` by default.
    pub fn fill_gradient(&self) -> Option<&Gradient> {
        self.fill_gradient.as_ref()
    }

    /// Sets the [fill gradient](Self::fill_gradient). Pass `None` to remove it.
    pub fn set_fill_gradient(&mut self, gradient: impl Into<Option<Gradient>>) {
        self.fill_gradient = gradient.into();
    }

    /// Returns the shape with its [fill gradient](Self::fill_gradient) set.
    #[must_use]
    pub fn with_fill_gradient(self, gradient: impl Into<Option<Gradient>>) -> Self {
        Self { fill_gradient: gradient.into(), ..self }
    }

    /// A gradient that is used instead of the [stroke](Self::stroke) colour. `None` by default.
    pub fn stroke_gradient(&self) -> Option<&Gradient> {
        self.stroke_gradient.as_ref()
    }

    /// Sets the [stroke gradient](Self::stroke_gradient). Pass `None` to remove it.
    pub fn set_stroke_gradient(&mut self, gradient: impl Into<Option<Gradient>>) {
        self.stroke_gradient = gradient.into();
    }

    /// Returns the shape with its [stroke gradient](Self::stroke_gradient) set.
    #[must_use]
    pub fn with_stroke_gradient(self, gradient: impl Into<Option<Gradient>>) -> Self {
        Self { stroke_gradient: gradient.into(), ..self }
    }

    /// The fill colour, or white if there is a gradient, which the shader multiplies by this.
    pub(super) fn fill_color(&self) -> Color {
        if self.fill_gradient.is_some() { Color::WHITE } else { self.fill }
    }

    pub(super) fn stroke_color(&self) -> Color {
        if self.stroke_gradient.is_some() { Color::WHITE } else { self.stroke }
    }

    /// The stroke's width in layer pixels, or 0 if there is no stroke. `pixel` is the size of a
    /// screen pixel, in layer pixels.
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
        let is_filled = self.fill_color().a > 0;
        let width = self.line_width(pixel);
        // Whether the point is inside the figure, after shrinking the figure by `inset` all round.
        let is_within = |inset: f64| match self.figure {
            Figure::Box { rect, radius } => {
                let rect = rect.grown(DVec2::repeat(-inset));
                let radius = (radius - inset).max(0.0);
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

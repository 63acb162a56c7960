//! The shapes that show where objects are.

use multiplane::glm::DVec2;
use multiplane::shapes::{Shape, Width};
use multiplane::tiled::{self, Object};
use multiplane::{Color, Rect};

pub const OBJECTS: Color = Color::rgb(110, 220, 255);

/// The outline of an object. `place` transforms a point from the object's layer to the output's
/// space. An object with no size is drawn as a circle of radius `dot` in that space.
pub fn outline(object: &Object, place: impl Fn(DVec2) -> DVec2, dot: f64, color: Color) -> Shape {
    let corners = object.outline().into_iter().map(&place);
    let shape = match object.shape() {
        tiled::Shape::Polyline(_) => Shape::polyline(corners),
        _ if object.bounds().size() == DVec2::zeros() => {
            Shape::ellipse(place(object.position()), dot)
        }
        _ => Shape::polygon(corners),
    };
    painted(shape, color)
}

/// The outline of a rectangle in a layer, with `place` as for [`outline`].
pub fn boxed(Rect { min, max }: Rect, place: impl Fn(DVec2) -> DVec2, color: Color) -> Shape {
    painted(
        Shape::polygon([min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)].map(place)),
        color,
    )
}

fn painted(shape: Shape, color: Color) -> Shape {
    shape
        .with_fill(Color { a: 50, ..color })
        .with_stroke(color)
        .with_stroke_width(Width::Screen(1.0))
}

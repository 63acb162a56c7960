//! Linear and radial colour gradients for shapes.

use std::sync::Arc;

use nalgebra_glm::{DMat2, DVec2};

use crate::base::math::Affine;
use crate::base::{Color, PerAxis, Vec2Like, unique_number};
use crate::gpu::{DataTexel, DrawData};

/// The limit on a gradient's stops, which the fragment shader goes through one by one.
const MAX_STOPS: usize = 64;

/// A linear or radial colour gradient, for a shape's [fill](super::Shape::fill_gradient) or
/// [stroke](super::Shape::stroke_gradient). The gradient's points are in layer pixels, relative to
/// the shape's position, so it moves and rotates with the shape.
///
/// Each *stop* is an offset from 0 to 1 and the colour at that offset. The first stop's colour
/// continues before it, and the last stop's colour continues after it. Two stops at one offset make
/// a hard edge. Only the first 64 stops are used, and a gradient with no stops is transparent.
///
/// Creating a gradient allocates, but clones share their stops, so keep a gradient and clone it.
///
/// ```
/// use multiplane::shapes::{Gradient, Shape};
/// use multiplane::{Color, Rect};
///
/// let health = Gradient::linear([0.0, 0.0], [80.0, 0.0], [(0.0, Color::rgb(220, 40, 40)), (1.0, Color::rgb(90, 220, 90))]);
/// let bar = Shape::rounded_rect(Rect::new([0.0, 0.0], [64.0, 8.0]), 3.0).with_fill_gradient(health);
/// ```
#[derive(Clone, Debug)]
pub struct Gradient(Arc<Ramp>);

#[derive(Debug)]
struct Ramp {
    number: u64,
    /// Maps a point of the shape into gradient space. The offset is the result's x, or its length
    /// if the gradient is radial.
    to_offset: Affine,
    is_radial: bool,
    /// The stops, sorted by offset.
    stops: Vec<(f64, Color)>,
}

impl Gradient {
    /// Creates a linear gradient whose offset is 0 at `from` and 1 at `to`.
    pub fn linear(
        from: impl Vec2Like,
        to: impl Vec2Like,
        stops: impl IntoIterator<Item = (f64, Color)>,
    ) -> Self {
        let from = from.into_glm();
        let way = to.into_glm() - from;
        let step = way / way.norm_squared();
        Self::new(from, DMat2::new(step.x, step.y, 0.0, 0.0), false, stops.into_iter())
    }

    /// Creates a radial gradient whose offset is 0 at `center` and 1 on the ellipse with these
    /// `radii`. Give a single radius for a circle.
    pub fn radial(
        center: impl Vec2Like,
        radii: impl PerAxis,
        stops: impl IntoIterator<Item = (f64, Color)>,
    ) -> Self {
        Self::new(
            center.into_glm(),
            DMat2::from_diagonal(&radii.into_axes().map(f64::recip)),
            true,
            stops.into_iter(),
        )
    }

    /// An identifier that only this gradient and its clones share.
    pub(super) fn number(&self) -> u64 {
        self.0.number
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.0.stops.iter().all(|(_, color)| color.a == 255)
    }

    /// Adds the gradient to the draw data, laid out for `shaders/shapes/gradient.frag`, and returns
    /// its address.
    pub(super) fn write(&self, shape_to_pixels: &Affine, data: &mut DrawData) -> u32 {
        let Ramp { to_offset, is_radial, stops, .. } = &*self.0;
        let from_pixels = shape_to_pixels.inverse().then(to_offset).columns();
        // A gradient of zero size shows its last stop's colour everywhere.
        let is_sane = from_pixels.iter().all(|entry| entry.abs() < 1e18);
        let [a, b, c, d, x, y] =
            if is_sane { from_pixels } else { [0.0, 0.0, 0.0, 0.0, 1e9, 0.0] }.map(f32::to_bits);
        let address = data.add(&[[a, b, c, d], [x, y, (*is_radial).into(), stops.len() as u32]]);
        for &(offset, color) in stops {
            let stop: DataTexel =
                [(offset as f32).to_bits(), u32::from_le_bytes(color.premultiplied_bytes()), 0, 0];
            data.add(&[stop]);
        }
        address
    }

    fn new(
        origin: DVec2,
        linear: DMat2,
        is_radial: bool,
        stops: impl Iterator<Item = (f64, Color)>,
    ) -> Self {
        let mut stops =
            Vec::from_iter(stops.filter(|(offset, _)| offset.abs() < 1e6).take(MAX_STOPS));
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        let to_offset = Affine { linear, shift: linear * -origin };
        Self(Arc::new(Ramp { number: unique_number(), to_offset, is_radial, stops }))
    }
}

//! Colours that change across a shape.

use std::sync::Arc;

use nalgebra_glm::{DMat2, DVec2};

use crate::base::math::Affine;
use crate::base::{Color, PerAxis, Vec2Like, unique_number};
use crate::gpu::{DataTexel, DrawData};

/// A fragment goes through the stops one by one, so any after so many are left out.
const MAX_STOPS: usize = 64;

/// Colours that blend into each other, for a shape's [fill](super::Shape::fill_gradient) or
/// [stroke](super::Shape::stroke_gradient). Its points count from the shape's position, and turn with the shape.
///
/// Each *stop* is an offset from 0 to 1 and the colour there. Before the first stop and after the last, their colours go on.
/// Two stops at one offset make a hard edge. There may be up to 64. Clones share the stops.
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
    /// Takes a shape's point to one whose x, or whose length if the gradient is radial, is its offset.
    to_offset: Affine,
    is_radial: bool,
    /// By rising offset.
    stops: Vec<(f64, Color)>,
}

impl Gradient {
    /// One whose offset is 0 at one point and 1 at another.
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

    /// One whose offset is 0 at a centre, and 1 on an ellipse or a circle around that.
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

    /// The same for its clones, and for no other.
    pub(super) fn number(&self) -> u64 {
        self.0.number
    }

    pub(super) fn is_opaque(&self) -> bool {
        self.0.stops.iter().all(|(_, color)| color.a == 255)
    }

    /// Adds it to a draw's data as `shaders/shapes/gradient.frag` reads it, and returns its address.
    pub(super) fn write(&self, shape_to_pixels: &Affine, data: &mut DrawData) -> u32 {
        let Ramp { to_offset, is_radial, stops, .. } = &*self.0;
        let from_pixels = shape_to_pixels.inverse().then(to_offset).columns();
        // One that has no size is past its last stop everywhere.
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

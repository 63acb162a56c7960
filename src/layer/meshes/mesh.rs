use nalgebra_glm::{DVec2, DVec4};

use super::Part;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Placement, Rect, placement_methods, properties};

/// Some [`Part`]s that move and sort as one thing.
///
/// Its position is where it stands. It sorts by that point, takes its light there, and its shadow starts there.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub(super) placement: Placement,
    parts: Vec<Part>,
    scale: DVec2,
    lift: f64,
    tint: Color,
    glow: f64,
    casts_shadow: bool,
    shader_params: DVec4,
}

impl Mesh {
    /// One that draws these parts in order, each over the last.
    pub fn new(parts: impl IntoIterator<Item = Part>) -> Self {
        Self {
            placement: Placement::default(),
            parts: parts.into_iter().collect(),
            scale: DVec2::repeat(1.0),
            lift: 0.0,
            tint: Color::WHITE,
            glow: 0.0,
            casts_shadow: true,
            shader_params: DVec4::zeros(),
        }
    }

    /// Its parts, from the back to the front.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// Its parts, to change, add to or reorder.
    #[inline]
    pub fn parts_mut(&mut self) -> &mut Vec<Part> {
        &mut self.parts
    }

    placement_methods!();

    /// Layer pixels to one of its own, about its position. 1 by default. A negative one mirrors it.
    pub fn scale(&self) -> DVec2 {
        self.scale
    }

    /// Sets [`scale`](Self::scale).
    pub fn set_scale(&mut self, scale: impl PerAxis) {
        self.scale = scale.into_axes();
    }

    /// The same, with [`scale`](Self::scale) set.
    #[must_use]
    pub fn with_scale(self, scale: impl PerAxis) -> Self {
        Self { scale: scale.into_axes(), ..self }
    }

    properties! {
        /// How many pixels higher than its position it is drawn, as in a jump. Its place in the sort and its shadow stay
        /// where they were. 0 by default.
        lift, set_lift, with_lift: f64 as f64 = lift;
        /// A colour that multiplies it. White by default.
        tint, set_tint, with_tint: Color as Color = tint;
        /// The share of its colour that is its own light, as for [a character](crate::Character::glow). 0 by default.
        glow, set_glow, with_glow: f64 as f64 = glow;
        /// Whether it has a shadow when its layer has [shadows](crate::Shadows), as it does by default.
        casts_shadow, set_casts_shadow, with_casts_shadow: bool as bool = casts_shadow;
        /// What its layer's [shader](crate::Layer::shader) gets as `f.params`. Zeros by default.
        shader_params, set_shader_params, with_shader_params: impl Into<DVec4> as DVec4 = shader_params;
    }

    /// A box around it in its layer, or `None` if it has no triangles to draw.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.reach()?.moved(self.position() - DVec2::new(0.0, self.lift)))
    }

    /// From its vertices to offsets from its position, before it is lifted.
    #[inline]
    pub(super) fn transform(&self) -> Affine {
        Affine {
            linear: math::rotation(self.rotation()) * math::diagonal(self.scale),
            shift: DVec2::zeros(),
        }
    }

    /// The box around it, from its position and before it is lifted. It has none if its numbers make no sense.
    #[inline]
    pub(super) fn reach(&self) -> Option<Rect> {
        let own = self.parts.iter().filter_map(Part::bounds).reduce(|all, one| all.union(&one))?;
        let [x, y] = math::components(self.position());
        let numbers = [x, y, self.scale.x, self.scale.y, self.rotation(), self.lift];
        numbers.iter().all(|number| number.abs() < 1e15).then(|| own.through(&self.transform()))
    }

    #[inline]
    pub(super) fn is_shown(&self) -> bool {
        self.placement.is_shown() && self.tint.a > 0
    }
}

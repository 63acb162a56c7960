//! [`Mesh`]: a list of parts with one transform.

use nalgebra_glm::{DVec2, DVec4};

use super::Part;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Placement, Rect, placement_methods, properties};

/// A list of [`Part`]s that move and sort together, such as a skeleton or a rope.
///
/// Treat the mesh's position as the point where it stands on the ground. Sorting by feet uses that
/// point, a layer that is lit at its feet samples the light there, and the mesh's shadow starts
/// there.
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
    /// Creates a mesh at the layer's origin. The parts are drawn in order, each on top of the one
    /// before.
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

    /// The mesh's parts, from back to front.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The mesh's parts, for changing, adding, removing or reordering them.
    #[inline]
    pub fn parts_mut(&mut self) -> &mut Vec<Part> {
        &mut self.parts
    }

    placement_methods!();

    /// The mesh's scale on each axis, about its position. 1 by default. A negative scale mirrors
    /// the mesh.
    pub fn scale(&self) -> DVec2 {
        self.scale
    }

    /// Sets [`scale`](Self::scale).
    pub fn set_scale(&mut self, scale: impl PerAxis) {
        self.scale = scale.into_axes();
    }

    /// Returns the mesh with its [`scale`](Self::scale) set.
    #[must_use]
    pub fn with_scale(self, scale: impl PerAxis) -> Self {
        Self { scale: scale.into_axes(), ..self }
    }

    properties! {
        /// How many layer pixels above its position the mesh is drawn, as in a jump. The mesh still
        /// sorts by its position, and its shadow stays on the ground. 0 by default.
        lift, set_lift, with_lift: f64 as f64 = lift;
        /// A colour that multiplies the whole mesh. White by default.
        tint, set_tint, with_tint: Color as Color = tint;
        /// How much of the mesh's colour is its own light, as for [a
        /// character](crate::Character::glow). From 0, the default, to 1.
        glow, set_glow, with_glow: f64 as f64 = glow;
        /// Whether the mesh casts a shadow when its layer has [shadows](crate::Shadows). On by
        /// default.
        casts_shadow, set_casts_shadow, with_casts_shadow: bool as bool = casts_shadow;
        /// Four numbers that the layer's [shader](crate::Layer::shader) receives as `f.params` for
        /// this mesh. Zeros by default.
        shader_params, set_shader_params, with_shader_params: impl Into<DVec4> as DVec4 = shader_params;
    }

    /// An axis-aligned box around the mesh, in layer pixels, allowing for its scale, rotation and
    /// lift. The box of a rotated mesh may be larger than it needs to be.
    ///
    /// Returns `None` if the mesh has no triangles to draw, or if its transform is not finite.
    pub fn bounds(&self) -> Option<Rect> {
        Some(self.reach()?.moved(self.position() - DVec2::new(0.0, self.lift)))
    }

    /// The transform from vertex positions to offsets from the mesh's position, without the lift.
    #[inline]
    pub(super) fn transform(&self) -> Affine {
        Affine {
            linear: math::rotation(self.rotation()) * math::diagonal(self.scale),
            shift: DVec2::zeros(),
        }
    }

    /// A box around the mesh, relative to its position and without the lift. Returns `None` if
    /// there are no triangles to draw, or if a number of the transform is NaN or huge.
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

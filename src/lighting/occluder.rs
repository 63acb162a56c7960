use std::sync::Arc;

use nalgebra_glm::DVec2;

use super::sweep::Sweep;
use crate::base::{Rect, Vec2Like, field_builders, math};

/// A shape that casts shadows. It blocks lamps that have
/// [`casts_shadows`](super::Lamp::casts_shadows) set, and a sun that has a
/// [`shadow_length`](super::Sun::shadow_length). The shape itself is not drawn.
///
/// Add an occluder to [`Lighting::occluders`](super::Lighting::occluders), where its coordinates
/// are world pixels, or give it to a tile with [`Walls::with_shapes`](super::Walls::with_shapes).
/// Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluder {
    /// An offset that is added to every corner. Change it to move the occluder. Zero by default.
    pub position: DVec2,
    corners: Arc<[DVec2]>,
    /// True for a filled polygon, and false for a polyline.
    is_solid: bool,
    bounds: Rect,
}

impl Occluder {
    /// Creates a solid polygon. It may be concave and may be wound either way, but must not cross
    /// itself. Corners that are not finite are left out.
    pub fn polygon(corners: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        let line = Self::polyline(corners);
        // A polygon with no area, such as a flat rectangle, is treated as a polyline.
        Self { is_solid: math::signed_area(&line.corners).abs() > 1e-6, ..line }
    }

    /// Creates a thin line through a list of corners, which blocks light from both sides. Corners
    /// that are not finite are left out.
    pub fn polyline(corners: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        let corners: Arc<[DVec2]> =
            corners.into_iter().map(Vec2Like::into_glm).filter(|at| math::is_finite(*at)).collect();
        Self {
            position: DVec2::zeros(),
            bounds: Rect::bounding(corners.iter().copied()),
            corners,
            is_solid: false,
        }
    }

    /// Creates a solid rectangle. Its sides may be at infinity.
    pub fn rect(rect: Rect) -> Self {
        let rect = rect.intersection(&Rect::around(DVec2::zeros(), DVec2::repeat(1e10)));
        Self::polygon([0, 1, 3, 2].map(|corner| rect.corners()[corner]))
    }

    field_builders! {
        with_position => position: impl Vec2Like | into_glm;
    }

    pub(crate) fn bounds(&self) -> Rect {
        self.bounds.moved(self.position)
    }

    pub(super) fn corners(&self) -> impl Iterator<Item = DVec2> + Clone {
        self.corners.iter().map(|corner| corner + self.position)
    }

    pub(super) fn is_solid(&self) -> bool {
        self.is_solid
    }

    /// Like `==`, but quick for clones, and a NaN position equals itself.
    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.position.map(f64::to_bits) == other.position.map(f64::to_bits)
            && self.is_solid == other.is_solid
            && (Arc::ptr_eq(&self.corners, &other.corners) || self.corners == other.corners)
    }

    /// Whether a side of the occluder may be in an area. False means that none is.
    pub(super) fn may_have_side_in(&self, area: &Rect) -> bool {
        let ends = self.corners().cycle().skip(1);
        let side = |(from, to)| Sweep { from: Rect::new(from, from), to: Rect::new(to, to) };
        self.corners().zip(ends).map(side).any(|side| side.overlaps(area))
    }
}

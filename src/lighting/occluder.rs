use std::sync::Arc;

use nalgebra_glm::DVec2;

use super::sweep::Sweep;
use crate::base::{Rect, Vec2Like, field_builders, math};

/// A shape that stops the light of lamps that [cast shadows](super::Lamp::casts_shadows), and of the sun.
/// Clones are cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Occluder {
    /// What is added to each of its corners. Zero by default.
    pub position: DVec2,
    corners: Arc<[DVec2]>,
    /// If not, it is a line.
    is_solid: bool,
    bounds: Rect,
}

impl Occluder {
    /// A solid shape, wound either way. It may be concave, but must not cross itself.
    pub fn polygon(corners: impl IntoIterator<Item = impl Vec2Like>) -> Self {
        let line = Self::polyline(corners);
        // One with no area, such as a flat rectangle, is the line that it has become.
        Self { is_solid: math::signed_area(&line.corners).abs() > 1e-6, ..line }
    }

    /// A line with no thickness. Corners that are not finite are left out.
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

    /// A solid rectangle. Its sides may be infinite.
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

    /// Like `==`, but quick for a clone, and true of a position that is not a number.
    #[inline]
    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.position.map(f64::to_bits) == other.position.map(f64::to_bits)
            && self.is_solid == other.is_solid
            && (Arc::ptr_eq(&self.corners, &other.corners) || self.corners == other.corners)
    }

    /// False only if none of its sides is in a box.
    pub(super) fn may_have_side_in(&self, area: &Rect) -> bool {
        let ends = self.corners().cycle().skip(1);
        let side = |(from, to)| Sweep { from: Rect::new(from, from), to: Rect::new(to, to) };
        self.corners().zip(ends).map(side).any(|side| side.overlaps(area))
    }
}

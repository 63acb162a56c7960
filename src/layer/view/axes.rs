use nalgebra_glm::{DMat2, DVec2};

use super::LayerView;
use crate::camera::Viewport;
use crate::gpu::Filter;

/// The transform from a layer to a viewport. These are the fields of the same names in
/// [`LayerView`], which is too large to keep for each step of a frame.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub picture: Viewport,
    pub center: DVec2,
    pub scale: DVec2,
    pub turn: DMat2,
    parallax: DVec2,
    filter: Filter,
}

impl LayerView {
    #[inline]
    pub(crate) fn axes(&self) -> Axes {
        let Self { scene, center, scale, turn, parallax, filter, .. } = *self;
        Axes { picture: scene.camera.picture, center, scale, turn, parallax, filter }
    }
}

impl Axes {
    /// A key for the transform and the filter. Two views of one draw have equal keys only if they
    /// put each layer point on the same screen point.
    #[inline]
    pub fn transform_bits(&self) -> [u64; 9] {
        let Self { center, scale, turn, filter, .. } = self;
        let filter = f64::from(*filter as u8);
        [center.x, center.y, scale.x, scale.y, turn.m11, turn.m12, turn.m21, turn.m22, filter]
            .map(f64::to_bits)
    }

    /// Whether another layer scrolls with this one, and has its pixel grid aligned with this one's.
    pub fn lies_on(&self, other: &Self) -> bool {
        (self.scale, self.turn, self.parallax) == (other.scale, other.turn, other.parallax)
            && (self.center - other.center).iter().all(|apart| (apart - apart.round()).abs() < 1e-6)
    }

    /// The shader's sampling bias, in layer pixels. A pixel whose centre is on the edge between two
    /// texels shows the first of them.
    #[inline]
    pub fn bias(&self) -> DVec2 {
        self.scale.map(|scale| 1.0 / (1024.0 * scale))
    }
}

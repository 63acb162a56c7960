//! Finds the alpha of an image layer under a screen point.

use nalgebra_glm::DVec2;

use super::ImageLayer;
use crate::layer::LayerView;

/// Where a repeating image overlaps itself, up to this many copies are tested on each axis.
const MAX_OVERLAPS: usize = 64;

impl ImageLayer {
    /// The greatest alpha, from 0 to 1, that any copy of the image has under a screen point. A
    /// render texture's pixels are not known on the CPU, so it counts as opaque.
    pub(crate) fn alpha_at(&self, view: &LayerView, pointer: DVec2) -> f64 {
        let Some(point) = view.sampled_at(&self.settings, pointer) else { return 0.0 };
        let point = point - view.texel_snap(view.center.map(f64::floor)).apply(DVec2::zeros());
        let texels = |axis: usize| {
            let length = f64::from(self.size()[axis]);
            let period = self.settings.repeat.period(axis, length);
            let first = period.map_or(point[axis], |period| point[axis].rem_euclid(period));
            std::iter::successors(Some(first), move |at| Some(at + period?))
                .take_while(move |at| (0.0..length).contains(at))
                .take(MAX_OVERLAPS)
                .map(|at| at as u32)
        };
        let alpha = |texel: [u32; 2]| match self.texture {
            Some(_) => u8::MAX,
            None => self.image.pixel(texel).map_or(0, |color| color.a),
        };
        let alphas = texels(1).flat_map(|y| texels(0).map(move |x| alpha([x, y])));
        f64::from(alphas.max().unwrap_or(0)) / 255.0
    }
}

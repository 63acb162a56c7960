use nalgebra_glm::UVec2;

use super::Viewport;
use crate::base::math;

/// How a [virtual screen](super::Camera::set_resolution) is scaled to a viewport of another size.
///
/// The whole virtual screen stays in view. If the viewport is smaller than the virtual screen,
/// every mode scales down by a fractional factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// Scales by the largest whole number that fits, and leaves bars on up to four sides. This is
    /// the default, and suits pixel art.
    #[default]
    Whole,
    /// Scales by the largest factor that fits, and leaves bars on one axis at most.
    Fit,
    /// Scales like `Fit`, but shows more of the world in place of the bars.
    Expand,
    /// Scales like `Whole`, but shows more of the world in place of the bars.
    ExpandWhole,
}

/// The rectangle that a camera draws in, and its scale.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub picture: Viewport,
    /// The size of a view pixel, in physical pixels.
    pub pixel: f64,
}

impl Scaling {
    pub(super) fn apply(self, resolution: UVec2, viewport: Viewport) -> Screen {
        let room = viewport.size().cast::<f64>();
        let wanted = resolution.cast::<f64>();
        let largest = room.component_div(&wanted).min();
        if !largest.is_normal() {
            let middle = room.map(|side| (side / 2.0) as i32);
            return Screen { picture: viewport.part(middle, [0, 0]), pixel: 1.0 };
        }
        let is_whole = matches!(self, Self::Whole | Self::ExpandWhole) && largest >= 1.0;
        let pixel = if is_whole { largest.floor() } else { largest };
        if matches!(self, Self::Expand | Self::ExpandWhole) {
            return Screen { picture: viewport, pixel };
        }
        let size = (wanted * pixel).map(math::round);
        let corner = ((room - size) / 2.0).map(|bar| bar as i32);
        Screen { picture: viewport.part(corner, size.map(|side| side as u32)), pixel }
    }
}

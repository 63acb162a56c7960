use nalgebra_glm::UVec2;

use super::Viewport;
use crate::base::math;

/// How a [virtual screen](super::Camera::set_resolution) meets a viewport of another size.
///
/// All of the virtual screen is always in view, so a viewport that is too small for it scales it down by any factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, with bars all round.
    #[default]
    Whole,
    /// By the largest factor that fits, with bars on one axis at most.
    Fit,
    /// As `Fit`, but more of the world shows in place of the bars.
    Expand,
    /// As `Whole`, but more of the world shows in place of the bars.
    ExpandWhole,
}

/// Where a camera draws, and how large.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub picture: Viewport,
    /// Physical pixels to a virtual pixel.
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

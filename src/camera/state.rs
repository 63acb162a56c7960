use nalgebra_glm::{DMat2, DVec2};

use super::Viewport;

/// A camera at one instant, with bounds, shake and letterboxing applied.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CameraState {
    pub picture: Viewport,
    /// The world point in the middle of the picture.
    pub center: DVec2,
    /// Virtual pixels to a world pixel.
    pub zoom: DVec2,
    /// Physical pixels to a virtual pixel.
    pub pixel: f64,
    /// Takes the world's axes to the screen's.
    pub turn: DMat2,
    pub snaps: bool,
    /// Only if a virtual pixel is larger than a physical one.
    pub is_pixelated: bool,
    /// It is pixelated and follows a target, which holds still only if it keeps to the virtual pixels.
    pub snaps_sprites: bool,
}

impl CameraState {
    /// The physical pixels that sprites are moved onto, if they are.
    #[inline]
    pub fn snap_unit(&self) -> Option<f64> {
        (self.snaps || self.snaps_sprites).then(|| self.pixel.max(1.0))
    }
}

use nalgebra_glm::{DMat2, DVec2};

use super::Viewport;

/// A camera at one instant, with bounds, shake and letterboxing applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraState {
    pub picture: Viewport,
    /// The world point in the middle of the picture.
    pub center: DVec2,
    /// Virtual pixels to a world pixel.
    pub zoom: DVec2,
    /// Physical pixels to a virtual pixel.
    pub pixel: f64,
    /// The side of the pixels that snapping and pixelation keep to, in physical ones.
    pub grid_pixel: f64,
    /// If it snaps or is pixelated: by how many physical pixels the fewest of those that cover the picture are larger than it.
    pub overhang: DVec2,
    /// Takes the world's axes to the screen's.
    pub turn: DMat2,
    pub snaps: bool,
    /// Only if a virtual pixel is larger than a physical one.
    pub is_pixelated: bool,
    /// It is pixelated and follows a target, which holds still only if it keeps to the virtual pixels.
    pub snaps_sprites: bool,
}

impl CameraState {
    /// The physical pixels that sprites are moved onto, or else 0.
    #[inline]
    pub fn snap_pixels(&self) -> f64 {
        if self.snaps || self.snaps_sprites { self.grid_pixel } else { 0.0 }
    }
}

/// What one call of [`Camera::follow`](super::Camera::follow) leaves for the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct FollowState {
    /// Where the camera would be with no smoothing.
    pub goal: DVec2,
    /// Where it draws from when it snaps to whole pixels.
    pub snapped: DVec2,
    /// Where it draws from when only the target does, as under pixelation.
    pub pixelated: DVec2,
}

/// The glide from where the view was when its bounds changed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Easing {
    pub from: DVec2,
    pub seconds: f64,
    pub elapsed: f64,
}

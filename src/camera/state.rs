use nalgebra_glm::{DMat2, DVec2};

use super::Viewport;

/// A camera at one instant, with bounds, shake and letterboxing applied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CameraState {
    pub picture: Viewport,
    /// The world point in the middle of the picture.
    pub center: DVec2,
    /// The size of a world pixel, in view pixels.
    pub zoom: DVec2,
    /// The size of a view pixel, in physical pixels.
    pub pixel: f64,
    /// The size of a *grid pixel*, which snapping and pixelation round to, in physical pixels.
    pub grid_pixel: f64,
    /// How many physical pixels the picture must grow by to be a whole number of grid pixels. It
    /// may be as low as -0.5, and is zero unless the camera snaps or is pixelated.
    pub overhang: DVec2,
    /// The rotation from the world's axes to the screen's.
    pub turn: DMat2,
    pub snaps: bool,
    /// Whether the camera is pixelated and a view pixel is larger than a physical one.
    pub is_pixelated: bool,
    /// Whether the camera is pixelated and follows a target. The target then holds still on the
    /// screen only if sprites are snapped to the grid pixels.
    pub snaps_sprites: bool,
}

impl CameraState {
    /// The step that sprites are snapped to, in physical pixels, or 0 if they are not snapped.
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
    /// The view's centre when the camera snaps to whole pixels.
    pub snapped: DVec2,
    /// The view's centre when only the target is snapped, as under pixelation.
    pub pixelated: DVec2,
}

/// A glide in progress, from where the view was when its bounds changed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Easing {
    pub from: DVec2,
    pub seconds: f64,
    pub elapsed: f64,
}

//! Where a scene is seen from, and where on the screen it appears.

mod follow;
mod scaling;
mod state;
#[cfg(test)]
mod tests;
mod viewport;

use nalgebra_glm::{DVec2, UVec2};

use crate::base::math::{self, per_axis};
use crate::base::{List, PerAxis, Rect, Vec2Like};
use crate::effect::Effect;
pub use scaling::Scaling;
use scaling::Screen;
pub(crate) use state::CameraState;
use state::{Easing, FollowState};
pub use viewport::Viewport;

/// A view of a scene: a position in the world, a zoom, a rotation, and a [`Viewport`] to draw in.
///
/// A camera whose numbers make no sense, such as a zoom of 0 or a position that is not a number,
/// draws none of the layers that those numbers apply to.
///
/// ```
/// use multiplane::{Camera, Rect, Viewport};
///
/// let mut camera = Camera::new(Viewport::new([1280, 720]));
/// camera.set_zoom(2.0);
/// camera.set_bounds(Rect::new([0.0, 0.0], [4000.0, 1000.0]));
/// camera.follow([2000.0, 0.0], 1.0 / 60.0);
/// assert_eq!(camera.position(), multiplane::glm::vec2(2000.0, 180.0));
/// ```
#[derive(Clone, Debug)]
pub struct Camera {
    viewport: Viewport,
    /// Before bounds, which depend on the viewport and zoom of the moment. None until it is moved.
    position: Option<DVec2>,
    zoom: DVec2,
    rotation: f64,
    bounds: Option<Rect>,
    shake: DVec2,
    dead_zone: DVec2,
    smoothing: DVec2,
    resolution: Option<UVec2>,
    scaling: Scaling,
    snaps: bool,
    is_pixelated: bool,
    effects: List<Effect>,
    following: Option<FollowState>,
    easing: Option<Easing>,
}

impl Camera {
    /// A camera at zoom 1. Until it is moved, it keeps the world's origin in its top left corner.
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            position: None,
            zoom: DVec2::repeat(1.0),
            rotation: 0.0,
            bounds: None,
            shake: DVec2::zeros(),
            dead_zone: DVec2::zeros(),
            smoothing: DVec2::zeros(),
            resolution: None,
            scaling: Scaling::Whole,
            snaps: false,
            is_pixelated: false,
            effects: List::new(),
            following: None,
            easing: None,
        }
    }

    /// The part of the framebuffer that it has been given. If that was all of a `Window`, it is all of that window now,
    /// however it has been resized since.
    #[inline]
    pub fn viewport(&self) -> Viewport {
        self.viewport.current()
    }

    /// Sets the [viewport](Self::viewport). Call this when a framebuffer of your own changes size.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// The part of the viewport that it draws in: all of it, less any letterbox bars.
    pub fn picture(&self) -> Viewport {
        self.screen().picture
    }

    /// The size of the [picture](Self::picture) in view pixels. One that [expands](Scaling::Expand) may be larger
    /// than the [resolution](Self::resolution), and need not be whole.
    pub fn view_size(&self) -> DVec2 {
        let Some(resolution) = self.resolution else { return self.viewport().logical_size() };
        let Screen { picture, pixel } = self.screen();
        if self.scaling == Scaling::Whole || picture.size().min() == 0 {
            resolution.cast()
        } else {
            picture.size().cast() / pixel
        }
    }

    /// Physical pixels to a view pixel, the unit of zooms and HUDs. That is a pixel of the
    /// [virtual screen](Self::set_resolution) or, if there is none, a [logical](Viewport::density) one.
    pub fn pixel_size(&self) -> f64 {
        self.screen().pixel
    }

    /// The world point in the middle of the view, after bounds and before shake.
    pub fn position(&self) -> DVec2 {
        self.eased(self.settled_position())
    }

    /// Jumps to a position, with no smoothing: for a new level, say.
    pub fn set_position(&mut self, position: impl Vec2Like) {
        self.position = Some(position.into_glm());
        self.following = None;
        self.easing = None;
    }

    /// [View pixels](Self::pixel_size) to a world pixel.
    pub fn zoom(&self) -> DVec2 {
        self.zoom
    }

    /// Sets the zoom along the world's axes.
    pub fn set_zoom(&mut self, zoom: impl PerAxis) {
        self.zoom = zoom.into_axes();
    }

    /// How far the camera is turned clockwise, in radians. The world appears turned the other way.
    pub fn rotation(&self) -> f64 {
        self.rotation
    }

    /// Sets the [rotation](Self::rotation).
    pub fn set_rotation(&mut self, radians: f64) {
        self.rotation = radians;
    }

    /// The part of the world that the view stays inside.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Sets the bounds, or given `None` removes them. An infinite side is open. Bounds narrower
    /// than the view are centred in it.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        self.bounds = bounds.into();
        self.easing = None;
    }

    /// As [`set_bounds`](Self::set_bounds), but the view glides there over so many seconds of
    /// [following](Self::follow): for going from room to room.
    ///
    /// The bounds that it has already change nothing, so this can be called on every frame. A camera
    /// that has not followed anything since it was last [placed](Self::set_position) jumps.
    pub fn ease_bounds(&mut self, bounds: impl Into<Option<Rect>>, seconds: f64) {
        let bounds = bounds.into();
        if bounds != self.bounds {
            let glides = self.following.is_some() && seconds > 0.0 && seconds.is_finite();
            self.easing = glides.then(|| Easing { from: self.position(), seconds, elapsed: 0.0 });
            self.bounds = bounds;
        }
    }

    /// An offset in world pixels that is added after bounds, so that it shows at the world's edge
    /// too.
    pub fn shake(&self) -> DVec2 {
        self.shake
    }

    /// Sets the [shake](Self::shake) offset, which stays until it is set again.
    pub fn set_shake(&mut self, offset: impl Vec2Like) {
        self.shake = offset.into_glm();
    }

    /// The box in the middle of the view where a followed target moves freely, as a fraction of the
    /// view.
    pub fn dead_zone(&self) -> DVec2 {
        self.dead_zone
    }

    /// Sets the dead zone: 0, the default, keeps the target centred; infinity never follows on that
    /// axis.
    pub fn set_dead_zone(&mut self, fraction: impl PerAxis) {
        self.dead_zone = fraction.into_axes();
    }

    /// How many seconds the view trails behind a followed target that moves steadily.
    pub fn smoothing(&self) -> DVec2 {
        self.smoothing
    }

    /// Sets the [smoothing](Self::smoothing). With 0, the default, the view keeps up exactly.
    pub fn set_smoothing(&mut self, seconds: impl PerAxis) {
        self.smoothing = seconds.into_axes();
    }

    /// The size of the virtual screen, if there is one.
    pub fn resolution(&self) -> Option<UVec2> {
        self.resolution
    }

    /// Shows a virtual screen, such as 320x180. By default that is at the largest whole-number [scale](Self::scaling)
    /// that fits the viewport, and the bars around it are left undrawn.
    pub fn set_resolution(&mut self, size: impl Vec2Like<u32>) {
        self.resolution = Some(size.into_glm());
    }

    /// Goes back from a [virtual screen](Self::set_resolution) to the whole viewport.
    pub fn clear_resolution(&mut self) {
        self.resolution = None;
    }

    /// How a [virtual screen](Self::set_resolution) meets the viewport.
    pub fn scaling(&self) -> Scaling {
        self.scaling
    }

    /// Sets the [scaling](Self::scaling). It is by whole numbers by default.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// Whether layers and characters are moved onto whole pixels. Those are virtual ones if there is a
    /// resolution, and it is [pixelated](Self::is_pixelated) or scaled by a whole number.
    pub fn snaps(&self) -> bool {
        self.snaps
    }

    /// Turns [snapping](Self::snaps) on or off. It is off by default.
    pub fn set_snaps(&mut self, snaps: bool) {
        self.snaps = snaps;
    }

    /// Whether layers are drawn at the [virtual resolution](Self::set_resolution) and then enlarged,
    /// so that what is turned, scaled, shaded or lit keeps to the virtual pixels. Each plane of
    /// parallax still scrolls by physical pixels, unless the camera [snaps](Self::snaps).
    pub fn is_pixelated(&self) -> bool {
        self.is_pixelated
    }

    /// Sets whether it [is pixelated](Self::is_pixelated). It is not by default.
    pub fn set_pixelated(&mut self, is_pixelated: bool) {
        self.is_pixelated = is_pixelated;
    }

    /// What is done, in turn, to all that a draw paints. None by default.
    pub fn effects(&self) -> &List<Effect> {
        &self.effects
    }

    /// Its [effects](Self::effects), to change.
    pub fn effects_mut(&mut self) -> &mut List<Effect> {
        &mut self.effects
    }

    /// All that drawing needs to know, worked out once for a view.
    pub(crate) fn state(&self) -> CameraState {
        let screen @ Screen { picture, pixel } = self.screen();
        let is_pixelated = self.is_pixelated && pixel > 1.0;
        let center = match &self.following {
            Some(following) if self.snaps => self.eased(self.confine(following.snapped)),
            Some(following) if is_pixelated => self.eased(self.confine(following.pixelated)),
            _ => self.position(),
        };
        CameraState {
            picture,
            center: center + self.shake,
            zoom: self.zoom,
            pixel,
            grid_pixel: self.grid_pixel(screen),
            overhang: self.overhang(screen),
            turn: math::rotation(-self.rotation),
            snaps: self.snaps,
            is_pixelated,
            snaps_sprites: is_pixelated && self.following.is_some(),
        }
    }

    /// The camera to draw with in a framebuffer of this size. A viewport that was made before a resize keeps its
    /// place from the top left, where pointers count from.
    #[cfg(any(feature = "window", offscreen))]
    #[inline]
    pub(crate) fn in_framebuffer(&self, size: UVec2) -> std::borrow::Cow<'_, Self> {
        let mut camera = std::borrow::Cow::Borrowed(self);
        if self.viewport().framebuffer_size() != size {
            camera.to_mut().viewport = self.viewport().in_framebuffer(size);
        }
        camera
    }

    fn screen(&self) -> Screen {
        let viewport = self.viewport();
        match self.resolution {
            Some(resolution) => self.scaling.apply(resolution, viewport),
            None => Screen { picture: viewport, pixel: viewport.density() },
        }
    }

    /// As [`CameraState::grid_pixel`]. Virtual pixels of a fractional size are uneven on the screen, so what moved by
    /// them would shimmer.
    fn grid_pixel(&self, Screen { pixel, .. }: Screen) -> f64 {
        if pixel > 1.0 && (self.is_pixelated || pixel.fract() == 0.0) { pixel } else { 1.0 }
    }

    /// As [`CameraState::overhang`].
    fn overhang(&self, screen: Screen) -> DVec2 {
        let side = self.grid_pixel(screen);
        if side == 1.0 || !(self.snaps || self.is_pixelated) {
            return DVec2::zeros();
        }
        // Half a physical pixel is left over at most, which reaches no pixel's centre.
        let size = screen.picture.size().cast::<f64>();
        size.map(|length| ((length - 0.5) / side).ceil() * side - length)
    }

    /// Its position, but for any easing.
    fn settled_position(&self) -> DVec2 {
        self.confine(
            self.position.unwrap_or_else(|| self.view_size().component_div(&self.zoom) / 2.0),
        )
    }

    fn confine(&self, position: DVec2) -> DVec2 {
        let Some(bounds) = self.bounds else { return position };
        let mut size = self.view_size();
        let screen = self.screen();
        if self.snaps && screen.pixel > 1.0 {
            // Or rounding could take the view past the bounds.
            size += self.overhang(screen) / screen.pixel;
        }
        let reach =
            (math::rotation(self.rotation).abs() * size / 2.0).component_div(&self.zoom.abs());
        per_axis(|axis| match (bounds.min[axis] + reach[axis], bounds.max[axis] - reach[axis]) {
            (low, high) if low <= high => position[axis].clamp(low, high),
            _ => bounds.center()[axis],
        })
    }
}

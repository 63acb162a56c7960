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
/// If a setting is degenerate, such as a zoom of 0 or a position that is NaN, the layers that it
/// applies to are not drawn.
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
    /// The position before it is clamped to the bounds, since that clamp depends on the current
    /// viewport and zoom. `None` until the camera is moved.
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
    /// Creates a camera at zoom 1. Until the camera is moved, the world's origin is in the top left
    /// corner of its view.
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

    /// The part of the framebuffer that the camera draws in, including any letterbox bars.
    ///
    /// A camera that was given a `Window`'s whole viewport tracks that window, so this has the
    /// window's current size and density.
    #[inline]
    pub fn viewport(&self) -> Viewport {
        self.viewport.current()
    }

    /// Sets the [viewport](Self::viewport). Call this when a framebuffer of your own changes size.
    pub fn set_viewport(&mut self, viewport: Viewport) {
        self.viewport = viewport;
    }

    /// The part of the viewport that the scene is drawn in: all of it, less any letterbox bars.
    pub fn picture(&self) -> Viewport {
        self.screen().picture
    }

    /// The size of the [picture](Self::picture) in [view pixels](Self::pixel_size). With a scaling
    /// that [expands](Scaling::Expand), this may be fractional, and larger than the
    /// [resolution](Self::resolution).
    pub fn view_size(&self) -> DVec2 {
        let Some(resolution) = self.resolution else { return self.viewport().logical_size() };
        let Screen { picture, pixel } = self.screen();
        if self.scaling == Scaling::Whole || picture.size().min() == 0 {
            resolution.cast()
        } else {
            picture.size().cast() / pixel
        }
    }

    /// The size of one view pixel, in physical pixels.
    ///
    /// View pixels are the unit of zooms and HUDs. A view pixel is a pixel of the [virtual
    /// screen](Self::set_resolution) if there is one, and otherwise a [logical
    /// pixel](Viewport::density).
    pub fn pixel_size(&self) -> f64 {
        self.screen().pixel
    }

    /// The world point in the middle of the view. This includes the effect of the
    /// [bounds](Self::bounds), but not the [shake](Self::shake).
    pub fn position(&self) -> DVec2 {
        self.eased(self.settled_position())
    }

    /// Centres the view on a world point at once, with no smoothing, as for a new level. The
    /// [bounds](Self::bounds) still apply.
    pub fn set_position(&mut self, position: impl Vec2Like) {
        self.position = Some(position.into_glm());
        self.following = None;
        self.easing = None;
    }

    /// The zoom on each of the world's axes: the size of one world pixel, in [view
    /// pixels](Self::pixel_size). 1 by default.
    pub fn zoom(&self) -> DVec2 {
        self.zoom
    }

    /// Sets the [zoom](Self::zoom), from one factor or from one for each of the world's axes.
    pub fn set_zoom(&mut self, zoom: impl PerAxis) {
        self.zoom = zoom.into_axes();
    }

    /// The camera's clockwise rotation in radians, 0 by default. The world appears to turn the
    /// other way.
    pub fn rotation(&self) -> f64 {
        self.rotation
    }

    /// Sets the [rotation](Self::rotation).
    pub fn set_rotation(&mut self, radians: f64) {
        self.rotation = radians;
    }

    /// The rectangle that the view stays inside, in world pixels. `None` by default.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Sets the [bounds](Self::bounds), or removes them if given `None`.
    ///
    /// Make a side infinite to leave it open. On an axis where the bounds are smaller than the
    /// view, the view is centred on them.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        self.bounds = bounds.into();
        self.easing = None;
    }

    /// Like [`set_bounds`](Self::set_bounds), but the view glides to its new position over
    /// `seconds`, as when going from room to room. The glide advances only in
    /// [`follow`](Self::follow).
    ///
    /// Passing the current bounds does nothing, so you can call this on every frame. If the camera
    /// has not followed a target since it was created or last [placed](Self::set_position), the
    /// view jumps instead.
    pub fn ease_bounds(&mut self, bounds: impl Into<Option<Rect>>, seconds: f64) {
        let bounds = bounds.into();
        if bounds != self.bounds {
            let glides = self.following.is_some() && seconds > 0.0 && seconds.is_finite();
            self.easing = glides.then(|| Easing { from: self.position(), seconds, elapsed: 0.0 });
            self.bounds = bounds;
        }
    }

    /// The screen shake: an offset in world pixels, zero by default. It is added after the bounds
    /// are applied, so it shows at the world's edge too.
    pub fn shake(&self) -> DVec2 {
        self.shake
    }

    /// Sets the [shake](Self::shake) offset, which stays until it is set again.
    pub fn set_shake(&mut self, offset: impl Vec2Like) {
        self.shake = offset.into_glm();
    }

    /// The size of the box in the middle of the view where a [followed](Self::follow) target can
    /// move without moving the camera, as a fraction of the view on each axis.
    pub fn dead_zone(&self) -> DVec2 {
        self.dead_zone
    }

    /// Sets the [dead zone](Self::dead_zone). The default of 0 keeps the target centred, and
    /// infinity stops the camera following on that axis.
    pub fn set_dead_zone(&mut self, fraction: impl PerAxis) {
        self.dead_zone = fraction.into_axes();
    }

    /// The seconds by which the view trails a [followed](Self::follow) target that moves at a
    /// steady speed, on each axis.
    pub fn smoothing(&self) -> DVec2 {
        self.smoothing
    }

    /// Sets the [smoothing](Self::smoothing). With the default of 0, the view does not trail.
    pub fn set_smoothing(&mut self, seconds: impl PerAxis) {
        self.smoothing = seconds.into_axes();
    }

    /// The size of the [virtual screen](Self::set_resolution), if there is one.
    pub fn resolution(&self) -> Option<UVec2> {
        self.resolution
    }

    /// Gives the camera a virtual screen of a fixed size, such as 320x180, which is scaled to the
    /// viewport.
    ///
    /// By default the [scale](Self::scaling) is the largest whole number that fits, and the
    /// letterbox bars are left undrawn.
    pub fn set_resolution(&mut self, size: impl Vec2Like<u32>) {
        self.resolution = Some(size.into_glm());
    }

    /// Removes the [virtual screen](Self::set_resolution), so that the camera draws in the whole
    /// viewport.
    pub fn clear_resolution(&mut self) {
        self.resolution = None;
    }

    /// How the [virtual screen](Self::set_resolution) is scaled to the viewport.
    pub fn scaling(&self) -> Scaling {
        self.scaling
    }

    /// Sets the [scaling](Self::scaling). The default is [`Scaling::Whole`].
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.scaling = scaling;
    }

    /// Whether the positions of layers and characters are rounded to whole pixels when drawn.
    ///
    /// Snapping is to [view pixels](Self::pixel_size) if each covers a whole number of physical
    /// pixels, or if the camera is [pixelated](Self::is_pixelated) and each covers more than one.
    /// Otherwise it is to physical pixels.
    pub fn snaps(&self) -> bool {
        self.snaps
    }

    /// Turns [snapping](Self::snaps) on or off. It is off by default.
    pub fn set_snaps(&mut self, snaps: bool) {
        self.snaps = snaps;
    }

    /// Whether layers are drawn at the [virtual resolution](Self::set_resolution) and then
    /// enlarged, so that rotation, scaling, shaders and light all stay on the virtual pixel grid.
    ///
    /// Each parallax plane still scrolls by physical pixels, unless the camera
    /// [snaps](Self::snaps). With no virtual resolution, the grid is that of logical pixels. The
    /// setting has no effect unless a [view pixel](Self::pixel_size) is larger than a physical one.
    pub fn is_pixelated(&self) -> bool {
        self.is_pixelated
    }

    /// Turns [pixelation](Self::is_pixelated) on or off. It is off by default.
    pub fn set_pixelated(&mut self, is_pixelated: bool) {
        self.is_pixelated = is_pixelated;
    }

    /// The post-processing effects, which apply in order to everything that is drawn with this
    /// camera. There are none by default.
    pub fn effects(&self) -> &List<Effect> {
        &self.effects
    }

    /// The camera's [effects](Self::effects), for adding, changing or removing them.
    pub fn effects_mut(&mut self) -> &mut List<Effect> {
        &mut self.effects
    }

    /// Works out everything that drawing needs from the camera, once for each view.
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

    /// The camera to draw with in a framebuffer of this size. A viewport that was made before a
    /// resize keeps its offset from the top left, which is also the origin of pointer positions.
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

    /// Computes [`CameraState::grid_pixel`]. Virtual pixels of a fractional size are uneven on the
    /// screen, so snapping to them would make moving art shimmer.
    fn grid_pixel(&self, Screen { pixel, .. }: Screen) -> f64 {
        if pixel > 1.0 && (self.is_pixelated || pixel.fract() == 0.0) { pixel } else { 1.0 }
    }

    /// Computes [`CameraState::overhang`].
    fn overhang(&self, screen: Screen) -> DVec2 {
        let side = self.grid_pixel(screen);
        if side == 1.0 || !(self.snaps || self.is_pixelated) {
            return DVec2::zeros();
        }
        // At most half a physical pixel is left uncovered, which reaches no pixel's centre.
        let size = screen.picture.size().cast::<f64>();
        size.map(|length| ((length - 0.5) / side).ceil() * side - length)
    }

    /// The position clamped to the bounds, ignoring any glide that is in progress.
    fn settled_position(&self) -> DVec2 {
        self.confine(
            self.position.unwrap_or_else(|| self.view_size().component_div(&self.zoom) / 2.0),
        )
    }

    /// Clamps a position so that the whole view is inside the bounds.
    fn confine(&self, position: DVec2) -> DVec2 {
        let Some(bounds) = self.bounds else { return position };
        let mut size = self.view_size();
        let screen = self.screen();
        if self.snaps && screen.pixel > 1.0 {
            // Allow for the overhang, or rounding could take the view past the bounds.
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

use std::sync::atomic::{AtomicU64, Ordering};

use nalgebra_glm::{DVec2, IVec2, UVec2};

use crate::base::math::{self, Affine};
use crate::base::{Rect, Vec2Like};

/// The viewport of the program's one window: 16 bits of width, 16 of height, and the 32 bits of its
/// density.
///
/// Picking is given only a scene and a camera, so this static is how a camera that fills the window
/// learns of a resize. The window writes it between frames.
static WINDOW: AtomicU64 = AtomicU64::new(0);

/// A rectangle of a framebuffer to draw in, in physical pixels from the top left corner.
///
/// A viewport also holds the screen's [density](Self::density), and the size of the whole
/// framebuffer, which is needed because OpenGL counts rows from the bottom.
///
/// ```
/// use multiplane::Viewport;
///
/// let window = Viewport::new([1280, 720]);
/// let right_half = window.part([640, 0], [640, 720]);
/// assert_eq!(right_half.rect().center().x, 960.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    corner: IVec2,
    size: UVec2,
    framebuffer: UVec2,
    density: f32,
    tracks: Tracking,
}

/// What a viewport takes from [`WINDOW`], so as to go on filling the window after a resize.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Tracking {
    Nothing,
    Size,
    SizeAndDensity,
}

/// The density is never NaN.
impl Eq for Viewport {}

impl Viewport {
    /// Creates a viewport that covers a whole framebuffer of this size, at a density of 1.
    pub fn new(framebuffer_size: impl Vec2Like<u32>) -> Self {
        let size = framebuffer_size.into_glm();
        Self {
            corner: IVec2::zeros(),
            size,
            framebuffer: size,
            density: 1.0,
            tracks: Tracking::Nothing,
        }
    }

    /// The size of one logical pixel, in physical pixels: 2 on many laptops, and 3 on many phones.
    ///
    /// A camera with no [virtual resolution](crate::Camera::set_resolution) multiplies its zoom by
    /// the density, so a window of one logical size shows the same part of the world on any screen.
    pub fn density(&self) -> f64 {
        self.density.into()
    }

    /// Returns the viewport with another [density](Self::density). A density that is not a
    /// positive, finite number counts as 1.
    ///
    /// A window's viewport goes on tracking the window's size, but keeps this density.
    #[must_use]
    pub fn with_density(self, density: f64) -> Self {
        let density = density as f32;
        let density = if density.is_normal() && density > 0.0 { density } else { 1.0 };
        let tracks = if self.tracks == Tracking::Nothing { self.tracks } else { Tracking::Size };
        Self { density, tracks, ..self }
    }

    /// Returns another rectangle of the same framebuffer, as for a split screen. `corner` and
    /// `size` are in physical pixels, and `corner` is relative to this viewport's top left.
    ///
    /// The result is not clipped to this viewport, and does not track a window's size.
    #[must_use]
    pub fn part(self, corner: impl Vec2Like<i32>, size: impl Vec2Like<u32>) -> Self {
        Self {
            corner: self.corner.zip_map(&corner.into_glm(), i32::saturating_add),
            size: size.into_glm(),
            tracks: Tracking::Nothing,
            ..self
        }
    }

    /// Like [`part`](Self::part), but in logical pixels. Each edge is rounded to a physical pixel,
    /// so two parts that share an edge have no gap or overlap on the screen.
    #[must_use]
    pub fn logical_part(self, corner: impl Vec2Like, size: impl Vec2Like) -> Self {
        let corner = corner.into_glm();
        let [min, max] =
            [corner, corner + size.into_glm()].map(|at| (at * self.density()).map(math::round));
        self.part(min.map(|at| at as i32), (max - min).map(|side| side as u32))
    }

    /// The width and height in logical pixels.
    pub fn logical_size(&self) -> DVec2 {
        self.size.cast() / self.density()
    }

    /// The width and height in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The viewport's rectangle, in physical pixels from the top left of the framebuffer.
    pub fn rect(&self) -> Rect {
        let corner = self.corner.cast::<f64>();
        Rect::new(corner, corner + self.size.cast())
    }

    /// The left, bottom, width and height, as `glViewport` and `glScissor` take them.
    pub fn to_gl(&self) -> [i32; 4] {
        let bottom =
            i64::from(self.framebuffer.y) - i64::from(self.corner.y) - i64::from(self.size.y);
        let sides = [self.corner.x.into(), bottom, self.size.x.into(), self.size.y.into()];
        sides.map(|side: i64| side.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// Records the window's new size and density, and returns the viewport that fills the window.
    #[cfg(feature = "window")]
    pub(crate) fn of_resized_window(size: UVec2, density: f64) -> Self {
        let [width, height] = [size.x, size.y].map(|side| u64::from(side.min(0xffff)));
        let density = Self::new(size).with_density(density).density;
        WINDOW.store(width << 48 | height << 32 | u64::from(density.to_bits()), Ordering::Relaxed);
        Self::of_window()
    }

    /// This viewport, updated to the window's current size and density if it tracks the window.
    #[inline]
    pub(super) fn current(self) -> Self {
        match self.tracks {
            Tracking::Nothing => self,
            Tracking::Size => Self::of_window().with_density(self.density()),
            Tracking::SizeAndDensity => Self::of_window(),
        }
    }

    #[inline]
    fn of_window() -> Self {
        let bits = WINDOW.load(Ordering::Relaxed);
        let size = [(bits >> 48) as u32, (bits >> 32) as u32 & 0xffff];
        Self {
            density: f32::from_bits(bits as u32),
            tracks: Tracking::SizeAndDensity,
            ..Self::new(size)
        }
    }

    /// The same rectangle, counted from the top left of a framebuffer of another size.
    #[cfg(any(feature = "window", offscreen))]
    pub(super) fn in_framebuffer(self, framebuffer: UVec2) -> Self {
        Self { framebuffer, tracks: Tracking::Nothing, ..self }
    }

    /// The same rectangle, in a texture whose first row is the top one.
    pub(crate) fn upside_down(mut self) -> Self {
        self.corner.y = self.to_gl()[1];
        self
    }

    pub(crate) fn framebuffer_size(&self) -> UVec2 {
        self.framebuffer
    }

    /// Converts between OpenGL's window coordinates (y up) and screen points (y down), either way.
    pub(crate) fn flip(&self) -> Affine {
        Affine::scaling(DVec2::new(1.0, -1.0)).moved(DVec2::new(0.0, self.framebuffer.y.into()))
    }

    /// The transform from clip space to OpenGL's window coordinates.
    pub(crate) fn window_transform(&self) -> Affine {
        let [left, bottom, ..] = self.to_gl().map(f64::from);
        let half = self.size.cast() / 2.0;
        Affine::scaling(half).moved(DVec2::new(left, bottom) + half)
    }

    /// The whole pixels of this viewport that a rectangle of the screen touches, if there are any.
    pub(crate) fn touched_by(&self, rect: &Rect) -> Option<Self> {
        let part = rect.intersection(&self.rect());
        (!part.is_empty()).then(|| {
            let corner = part.min.map(math::floor);
            let size = (part.max.map(math::ceil) - corner).map(|side| side as u32);
            Self { corner: corner.map(|at| at as i32), size, ..*self }
        })
    }
}

use nalgebra_glm::{DVec2, IVec2, UVec2};

use crate::base::math::{self, Affine};
use crate::base::{Rect, Vec2Like};

/// A rectangle of a framebuffer, in physical pixels from its top left corner.
///
/// It knows the size of the whole framebuffer too, since OpenGL counts from the bottom.
///
/// ```
/// use multiplane::Viewport;
///
/// let window = Viewport::new([1280, 720]);
/// let right_half = window.part([640, 0], [640, 720]);
/// assert_eq!(right_half.rect().center().x, 960.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Viewport {
    corner: IVec2,
    size: UVec2,
    framebuffer: UVec2,
}

impl Viewport {
    /// All of a framebuffer of this size.
    pub fn new(framebuffer_size: impl Vec2Like<u32>) -> Self {
        let size = framebuffer_size.into_glm();
        Self { corner: IVec2::zeros(), size, framebuffer: size }
    }

    /// Another rectangle of the same framebuffer. `corner` counts from this viewport's top left.
    #[must_use]
    pub fn part(self, corner: impl Vec2Like<i32>, size: impl Vec2Like<u32>) -> Self {
        Self {
            corner: self.corner.zip_map(&corner.into_glm(), i32::saturating_add),
            size: size.into_glm(),
            ..self
        }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Where it lies in the framebuffer.
    pub fn rect(&self) -> Rect {
        let corner = self.corner.cast::<f64>();
        Rect::new(corner, corner + self.size.cast())
    }

    /// Left, bottom, width and height, as `glViewport` and `glScissor` take them.
    pub fn to_gl(&self) -> [i32; 4] {
        let bottom =
            i64::from(self.framebuffer.y) - i64::from(self.corner.y) - i64::from(self.size.y);
        let sides = [self.corner.x.into(), bottom, self.size.x.into(), self.size.y.into()];
        sides.map(|side: i64| side.clamp(i32::MIN.into(), i32::MAX.into()) as i32)
    }

    /// The same rectangle, in a texture whose first row is the top one.
    pub(crate) fn upside_down(mut self) -> Self {
        self.corner.y = self.to_gl()[1];
        self
    }

    pub(crate) fn framebuffer_size(&self) -> UVec2 {
        self.framebuffer
    }

    /// Takes a point of the framebuffer as OpenGL counts it to a screen point, and back.
    pub(crate) fn flip(&self) -> Affine {
        Affine::scaling(DVec2::new(1.0, -1.0)).moved(DVec2::new(0.0, self.framebuffer.y.into()))
    }

    /// From clip space to a point of the framebuffer, as OpenGL counts it.
    pub(crate) fn window_transform(&self) -> Affine {
        let ([left, bottom, ..], half) = (self.to_gl().map(f64::from), self.size.cast() / 2.0);
        Affine::scaling(half).moved(DVec2::new(left, bottom) + half)
    }

    /// Its pixels that a rectangle of the screen touches, if there are any.
    pub(crate) fn touched_by(&self, rect: &Rect) -> Option<Self> {
        let part = rect.intersection(&self.rect());
        (!part.is_empty()).then(|| {
            let corner = part.min.map(math::floor);
            let size = (part.max.map(math::ceil) - corner).map(|side| side as u32);
            Self { corner: corner.map(|at| at as i32), size, ..*self }
        })
    }
}

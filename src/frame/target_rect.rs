use crate::base::math::Affine;
use crate::camera::Viewport;

/// The camera's viewport, as it lies on the host's framebuffer or on a render target.
#[derive(Clone, Copy)]
pub(super) struct TargetRect {
    pub picture: Viewport,
    /// How many pixels `picture` extends past the camera's own viewport on each side.
    pub margin: u32,
}

impl TargetRect {
    pub fn new(picture: Viewport) -> Self {
        Self { picture, margin: 0 }
    }

    /// The transform from the target's OpenGL window coordinates to pixels from the top left of the
    /// camera's viewport.
    pub fn to_picture(self) -> Affine {
        self.picture.flip().moved(-self.picture.rect().min.add_scalar(self.margin.into()))
    }

    /// The viewport on a new render target, with `margin` more pixels on each side.
    pub fn inner(self, margin: u32) -> Self {
        let picture = Viewport::new(self.picture.size().add_scalar(2 * margin));
        Self { picture, margin: self.margin + margin }
    }
}

use crate::base::math::Affine;
use crate::camera::Viewport;

/// The camera's picture, as it lies on the host's framebuffer or on a render target.
#[derive(Clone, Copy)]
pub(super) struct TargetRect {
    pub picture: Viewport,
    /// By how many pixels that is larger all round than the camera's own.
    pub margin: u32,
}

impl TargetRect {
    pub fn new(picture: Viewport) -> Self {
        Self { picture, margin: 0 }
    }

    /// From a point of the target, as OpenGL counts it, to pixels from the top left of the camera's picture.
    pub fn to_picture(self) -> Affine {
        self.picture.flip().moved(-self.picture.rect().min.add_scalar(self.margin.into()))
    }

    /// One on a target of its own, which is larger all round.
    pub fn inner(self, margin: u32) -> Self {
        let picture = Viewport::new(self.picture.size().add_scalar(2 * margin));
        Self { picture, margin: self.margin + margin }
    }
}

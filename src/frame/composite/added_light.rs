//! How light that is added within a group or on a canvas reaches what is behind that.
//!
//! On a target that will be painted over another, `Add` and `Screen` [keep its alpha](crate::frame::DrawRange::keeps_alpha).
//! Their light is then the colour in excess of the alpha, and painting the target over the sky adds just that. For example, a
//! spark of (0.6, 0.2, 0) leaves the texel (0.6, 0.2, 0, 0), which hides nothing.
//!
//! In two cases one pass cannot do it, and the target is *split*: its paint goes over, and then its light in its own mode.
//!
//! - Screened light must be screened again. That is exact where the group's paint is opaque or absent.
//! - Light on a host's transparent pixels needs some alpha, or it would be lost from the picture. It gets that of its
//!   brightest channel.

use crate::gpu::Blending;

/// How a target's light is blended. A target that has both kinds cannot tell them apart, and takes the greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AddedLight {
    /// It has nothing but a bloom's, which is added.
    Halo,
    Screened,
    Summed,
}

impl AddedLight {
    /// The light that a blending leaves, if that is all it does.
    #[inline]
    pub fn of(blending: Blending) -> Option<Self> {
        match blending {
            Blending::Add => Some(Self::Summed),
            Blending::Screen => Some(Self::Screened),
            _ => None,
        }
    }

    pub fn blending(self) -> Blending {
        if self == Self::Screened { Blending::Screen } else { Blending::Add }
    }
}

/// Whether light keeps the alpha of a target that is composited like this. Any other mode needs to know where the light is.
pub(in crate::frame) fn keeps_alpha(composited_by: Blending) -> bool {
    composited_by == Blending::Over
}

//! How additive light that is drawn in a group or on a canvas reaches what is behind that target.
//!
//! On a target that will be composited over another, `Add` and `Screen` [leave alpha
//! alone](crate::frame::DrawRange::keeps_alpha). Their light is then the colour in excess of alpha,
//! which premultiplied blending adds to the backdrop. For example, a spark of (0.6, 0.2, 0) leaves
//! the texel (0.6, 0.2, 0, 0), which brightens the sky and hides none of it.
//!
//! In two cases one pass is not enough, and the target is *split*. The colour up to alpha is
//! composited first, and then the light is blended in its own mode.
//!
//! - Screened light must be screened onto the backdrop too. The result is right where the group's
//!   other colour is opaque or absent, and approximate where it is translucent.
//! - Light on the host's transparent pixels needs some alpha, or it would be lost from the final
//!   image. The light takes the value of its brightest channel as its alpha.

use crate::gpu::Blending;

/// How a target's light is blended onto the backdrop. A target cannot keep several kinds apart, so
/// it uses the greatest variant among them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum AddedLight {
    /// The only light is a bloom's, which is added.
    Halo,
    Screened,
    Summed,
}

impl AddedLight {
    /// The kind of light that a blending produces, or `None` unless it is `Add` or `Screen`.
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

/// Whether light should leave alpha alone on a target that will be composited with this blending.
/// Every mode but `Over` needs alpha to tell it where the light is.
pub(in crate::frame) fn keeps_alpha(composited_by: Blending) -> bool {
    composited_by == Blending::Over
}

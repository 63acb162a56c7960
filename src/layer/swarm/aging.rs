//! How launched particles change over their lives.

use crate::base::Color;

/// How a layer's [launched particles](super::LaunchedParticle) fade and grow over their lives.
///
/// Each change is linear, from a particle's birth to its death. The default changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aging {
    /// The colour that multiplies a particle's own at the end of its life. [`Color::TRANSPARENT`]
    /// fades the particle out. White by default.
    pub tint: Color,
    /// The factor that multiplies a particle's scale at the end of its life. 1 by default.
    pub scale: f32,
    /// Whether a particle that dies is born again at its starting point, as for rain. False by
    /// default.
    pub repeats: bool,
}

impl Default for Aging {
    fn default() -> Self {
        Self { tint: Color::WHITE, scale: 1.0, repeats: false }
    }
}

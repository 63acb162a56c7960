//! How launched particles change over their lives.

use crate::base::Color;

/// How all of a layer's [launched particles](super::LaunchedParticle) change, evenly over their lives. By default they do not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aging {
    /// What a particle's colour is multiplied by at the end of its life. [`Color::TRANSPARENT`] fades it out.
    pub tint: Color,
    /// What its scale is multiplied by at the end of its life.
    pub scale: f32,
    /// Whether it is then born again where it first was, as rain is.
    pub repeats: bool,
}

impl Default for Aging {
    fn default() -> Self {
        Self { tint: Color::WHITE, scale: 1.0, repeats: false }
    }
}

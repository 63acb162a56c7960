//! The OpenGL blend equation and factors for each [`Blending`] and [`Cut`]. Colours have
//! premultiplied alpha.

use glow::{
    DST_COLOR, FUNC_ADD, MAX, ONE, ONE_MINUS_DST_COLOR, ONE_MINUS_SRC_ALPHA, ONE_MINUS_SRC_COLOR,
    SRC_ALPHA, ZERO,
};

use crate::frame::Cut;
use crate::gpu::Blending;

const OVER: Factors = Factors { source: ONE, destination: ONE_MINUS_SRC_ALPHA };
const SUM: Factors = Factors { source: ONE, destination: ONE };
const KEEP: Factors = Factors { source: ZERO, destination: ONE };

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Formula {
    pub equation: u32,
    pub color: Factors,
    pub alpha: Factors,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Factors {
    pub source: u32,
    pub destination: u32,
}

impl Formula {
    /// The formula for a blending, or `None` if blending must be disabled. With `keeps_alpha`,
    /// `Add` and `Screen` leave the target's alpha unchanged.
    #[inline]
    pub fn of(blending: Blending, keeps_alpha: bool) -> Option<Self> {
        let sum = |source, destination, alpha| Self {
            equation: FUNC_ADD,
            color: Factors { source, destination },
            alpha,
        };
        Some(match blending {
            Blending::Replace => return None,
            // For `InShader`, the shader outputs the colour that gives the right result under
            // ordinary blending.
            Blending::Over | Blending::InShader(_) => sum(ONE, ONE_MINUS_SRC_ALPHA, OVER),
            Blending::Add => sum(ONE, ONE, if keeps_alpha { KEEP } else { SUM }),
            Blending::Screen => {
                sum(ONE, ONE_MINUS_SRC_COLOR, if keeps_alpha { KEEP } else { OVER })
            }
            Blending::Multiply => sum(DST_COLOR, ONE_MINUS_SRC_ALPHA, OVER),
            Blending::Exclusion => sum(ONE_MINUS_DST_COLOR, ONE_MINUS_SRC_COLOR, OVER),
            Blending::Max => Self { equation: MAX, color: SUM, alpha: SUM },
        })
    }

    pub fn of_cut(cut: Cut) -> Self {
        let destination = match cut {
            Cut::KeepInside => SRC_ALPHA,
            Cut::KeepOutside => ONE_MINUS_SRC_ALPHA,
        };
        let factors = Factors { source: ZERO, destination };
        Self { equation: FUNC_ADD, color: factors, alpha: factors }
    }
}

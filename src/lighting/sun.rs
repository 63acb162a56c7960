use std::f64::consts::FRAC_PI_2;

use nalgebra_glm::{DMat2, DVec2, DVec3};

use super::sweep::Sweep;
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect, field_builders};

/// In world pixels.
const MAX_SHADOW_LENGTH: f64 = 8192.0;

/// Light that comes from one direction and is the same everywhere: the sun, or the moon.
///
/// It gives `color * strength` to flat ground and to the tops of walls. One whose numbers make no sense gives nothing.
///
/// ```
/// use multiplane::lighting::Sun;
/// use multiplane::{Color, Scene};
///
/// let mut scene = Scene::new();
/// let lighting = scene.lighting_mut();
/// lighting.ambient = Color::rgb(90, 90, 130);
/// lighting.sun = Some(Sun::new(0.4, 0.3).with_color(Color::rgb(170, 110, 50)).with_shadow_length(40.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sun {
    /// The way that its light travels, and that shadows fall: radians clockwise from the right.
    pub direction: f64,
    /// How high it stands, in radians: from 0 at the horizon to a quarter turn overhead. The lower, the more that normal
    /// maps stand out.
    pub elevation: f64,
    /// White by default. Its alpha scales the strength.
    pub color: Color,
    /// Up to 1000. With 1, the default, it shows the art as it is painted.
    pub strength: f64,
    /// How many world pixels the shadows of walls and occluders reach, up to 8192. With 0, the default, there are none.
    pub shadow_length: f64,
}

impl Sun {
    /// One with a [direction](Self::direction) and an [elevation](Self::elevation).
    pub fn new(direction: f64, elevation: f64) -> Self {
        Self { direction, elevation, color: Color::WHITE, strength: 1.0, shadow_length: 0.0 }
    }

    field_builders! {
        with_color => color: Color;
        with_strength => strength: f64;
        with_shadow_length => shadow_length: f64;
    }

    pub(crate) fn shines(&self) -> bool {
        self.strength > 0.0 && self.direction.is_finite() && self.elevation.is_finite()
    }

    /// The unit vector along which its light travels: x and y are the world's, and z goes into the ground.
    pub(crate) fn ray(&self) -> DVec3 {
        let (sin, cos) = self.elevation.clamp(0.0, FRAC_PI_2).sin_cos();
        (math::heading(self.direction) * cos).push(sin)
    }

    /// `None` if it casts no shadows.
    pub(crate) fn shadows(&self) -> Option<SunShadows> {
        let length = self.shadow_length.min(MAX_SHADOW_LENGTH);
        (self.shadow_length > 0.0)
            .then(|| SunShadows { heading: math::heading(self.direction), length })
    }
}

/// All that the sun's shadows depend on, apart from the walls.
#[derive(Clone, Copy)]
pub(crate) struct SunShadows {
    /// A unit vector.
    pub heading: DVec2,
    pub length: f64,
}

impl SunShadows {
    /// A wall's top starts so many world pixels past the face that light comes in by. So a line has no top to be lit.
    pub const RIM: f64 = 0.04;

    /// What could shadow a part of the world.
    pub fn sweep(&self, lit: Rect) -> Sweep {
        Sweep { from: lit.moved(-self.heading * self.length), to: lit }
    }

    /// Turns the world so that the light travels down the y axis.
    pub fn turn(&self) -> Affine {
        let [x, y] = math::components(self.heading);
        Affine { linear: DMat2::new(y, -x, x, y), shift: DVec2::zeros() }
    }

    /// A face's ends, [turned](Self::turn). Light leaves a wall by a face that then runs to the left.
    #[inline]
    pub(super) fn turned(&self, ends: [DVec2; 2]) -> [DVec2; 2] {
        // At 45 degrees, the edge of a shadow would run through pixels' centres, so it is moved a little to one side.
        ends.map(|end| self.turn().apply(end) + DVec2::new(0.01, 0.0))
    }
}

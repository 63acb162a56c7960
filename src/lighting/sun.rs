use std::f64::consts::FRAC_PI_2;

use nalgebra_glm::{DMat2, DVec2, DVec3};

use super::sweep::Sweep;
use crate::base::math::{self, Affine};
use crate::base::{Color, Rect, field_builders};

/// The limit on [`Sun::shadow_length`], in world pixels.
const MAX_SHADOW_LENGTH: f64 = 8192.0;

/// A directional light, such as the sun or the moon. Assign it to
/// [`Lighting::sun`](super::Lighting::sun).
///
/// The sun adds `color * strength` to the light on flat ground and on the tops of walls, so darken
/// the ambient colour to make room for it. A sun with invalid numbers, such as a NaN angle or a
/// negative strength, gives no light.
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
    /// The direction in which the light travels and shadows fall, in radians clockwise from the
    /// positive x axis.
    pub direction: f64,
    /// The sun's angle above the horizon, in radians, from 0 to a quarter turn (overhead). This
    /// affects only normal maps, which stand out more under a lower sun. It does not change the
    /// length of shadows.
    pub elevation: f64,
    /// The colour of the light. White by default. Its alpha scales the strength.
    pub color: Color,
    /// The brightness, up to 1000. With 1, the default, a white sun alone shows the art in its own
    /// colours. Ambient light and lamps add to that.
    pub strength: f64,
    /// The length of the shadows of walls and occluders, in world pixels, up to 8192. With 0, the
    /// default, the sun casts no shadows.
    pub shadow_length: f64,
}

impl Sun {
    /// Creates a white sun with a [direction](Self::direction) and an [elevation](Self::elevation),
    /// both in radians. It casts no shadows until you give it a [shadow
    /// length](Self::shadow_length).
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

    /// The unit vector along which the light travels. Its x and y are the world's, and z goes into
    /// the ground.
    pub(crate) fn ray(&self) -> DVec3 {
        let (sin, cos) = self.elevation.clamp(0.0, FRAC_PI_2).sin_cos();
        (math::heading(self.direction) * cos).push(sin)
    }

    /// The parameters of the sun's shadows, or `None` if it casts none.
    pub(crate) fn shadows(&self) -> Option<SunShadows> {
        let length = self.shadow_length.min(MAX_SHADOW_LENGTH);
        (self.shadow_length > 0.0)
            .then(|| SunShadows { heading: math::heading(self.direction), length })
    }
}

/// All that the sun's shadows depend on, apart from the walls.
#[derive(Clone, Copy)]
pub(crate) struct SunShadows {
    /// The unit vector along which shadows fall.
    pub heading: DVec2,
    pub length: f64,
}

impl SunShadows {
    /// A wall's lit top starts this many world pixels past the face by which light enters. A line
    /// is thinner than this, so it has no lit top.
    pub const RIM: f64 = 0.04;

    /// The area whose walls could shadow a rectangle of the world.
    pub fn sweep(&self, lit: Rect) -> Sweep {
        Sweep { from: lit.moved(-self.heading * self.length), to: lit }
    }

    /// The rotation of the world after which the light travels down the y axis.
    pub fn turn(&self) -> Affine {
        let [x, y] = math::components(self.heading);
        Affine { linear: DMat2::new(y, -x, x, y), shift: DVec2::zeros() }
    }

    /// A face's ends, [rotated](Self::turn). After that, the faces by which light leaves a wall run
    /// to the left.
    #[inline]
    pub(super) fn turned(&self, ends: [DVec2; 2]) -> [DVec2; 2] {
        // At 45 degrees, the edge of a shadow would run through pixels' centres, so it is moved a
        // little to one side.
        ends.map(|end| self.turn().apply(end) + DVec2::new(0.01, 0.0))
    }
}

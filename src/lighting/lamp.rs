use std::f64::consts::TAU;

use nalgebra_glm::{DVec2, DVec3, Vec3};

use crate::art::Tile;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Rect, Vec2Like, field_builders};

/// A point light, a spotlight or a textured light. Add it to
/// [`Lighting::lamps`](super::Lighting::lamps). Lengths are in world pixels.
///
/// At a distance `d` within its radius, a lamp adds `color * strength * (1 - d / radius) ^ falloff`
/// to the light. A lamp with invalid numbers, such as a NaN position or a negative radius, gives no
/// light.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// The lamp's position in the world, before parallax.
    pub position: DVec2,
    /// The lamp's parallax factor, which works like [a layer's](crate::Layer::parallax). 1 by
    /// default. Whatever its factor, a lamp lights every lit layer at the place where it appears on
    /// the screen.
    pub parallax: DVec2,
    /// The colour of the light. White by default. Its alpha scales the strength.
    pub color: Color,
    /// The brightness, up to 1000. With 1, the default, a white lamp alone shows the art at its
    /// centre in the art's own colours. Ambient light and other lights add to that.
    pub strength: f64,
    /// The distance that the light reaches.
    pub radius: f64,
    /// The exponent with which the light fades over distance. 0 gives an evenly lit disc, 1 fades
    /// linearly, and 2, the default, fades out with no visible edge.
    pub falloff: f64,
    /// The direction of the cone and the rotation of the picture, in radians clockwise from the
    /// positive x axis. 0 by default.
    pub direction: f64,
    /// The angle from one side of the cone to the other, in radians. With a full turn, the default,
    /// the lamp shines in all directions.
    pub spread: f64,
    /// The softness of the cone's edges: the fraction of the angle from each side to the middle
    /// over which the light fades in. From 0 to 1, and 0.3 by default.
    pub feather: f64,
    /// A tile whose colours multiply the light, also known as a light cookie. `None` by default.
    ///
    /// The picture is centred on the lamp, scaled so that its longer side is twice the radius, and
    /// filtered linearly. With a falloff of 0, the picture's corners give light too, although they
    /// lie outside the radius.
    pub picture: Option<Tile>,
    /// Whether walls and occluders block the light. Off by default.
    pub casts_shadows: bool,
    /// The radius of the light source, which sets how soft its shadows are. With 0, the default,
    /// shadows are hard. Near a wall the source shrinks to fit, so its shadows are harder.
    pub size: f64,
    /// How far the lamp is in front of the scene, towards the viewer. 24 by default. This affects
    /// only normal maps, which stand out more under a lower lamp.
    pub height: f64,
}

impl Lamp {
    /// Creates a white point light, which shines in all directions.
    pub fn point(position: impl Vec2Like, radius: f64) -> Self {
        Self {
            position: position.into_glm(),
            parallax: DVec2::repeat(1.0),
            color: Color::WHITE,
            strength: 1.0,
            radius,
            falloff: 2.0,
            direction: 0.0,
            spread: TAU,
            feather: 0.3,
            picture: None,
            casts_shadows: false,
            size: 0.0,
            height: 24.0,
        }
    }

    /// Creates a spotlight with a [direction](Self::direction) and a [spread](Self::spread), both
    /// in radians.
    pub fn cone(position: impl Vec2Like, radius: f64, direction: f64, spread: f64) -> Self {
        Self { direction, spread, ..Self::point(position, radius) }
    }

    /// Creates a textured light from a [picture](field@Self::picture). Its falloff is 0.
    pub fn picture(position: impl Vec2Like, radius: f64, picture: Tile) -> Self {
        Self { picture: Some(picture), falloff: 0.0, ..Self::point(position, radius) }
    }

    /// Returns the lamp with its [`parallax`](Self::parallax) set, from one factor or from one for
    /// each axis.
    #[must_use]
    pub fn with_parallax(self, parallax: impl PerAxis) -> Self {
        Self { parallax: parallax.into_axes(), ..self }
    }

    field_builders! {
        with_color => color: Color;
        with_strength => strength: f64;
        with_falloff => falloff: f64;
        with_direction => direction: f64;
        with_feather => feather: f64;
        with_casts_shadows => casts_shadows: bool;
        with_size => size: f64;
        with_height => height: f64;
    }

    #[inline]
    pub(crate) fn shines(&self) -> bool {
        (1e-6..1e9).contains(&self.radius)
            && self.strength > 0.0
            && self.spread > 0.0
            && (0.0..1e6).contains(&self.falloff)
            && self.direction.is_finite()
            && math::is_finite(self.position)
    }

    #[inline]
    pub(crate) fn is_cone(&self) -> bool {
        self.spread < TAU
    }

    /// The cosines of two angles from the lamp's direction: where its cone starts to fade in, and
    /// where the cone reaches full strength.
    pub(crate) fn cone_cosines(&self) -> [f64; 2] {
        let half = self.spread / 2.0;
        let feather = if self.feather > 0.0 { self.feather.min(1.0) } else { 0.0 };
        [half.cos(), (half * (1.0 - feather)).cos().max(half.cos() + 1e-6)]
    }

    /// Maps the pixels of one frame of a lamp's picture to offsets from the lamp, in units of its
    /// radius and before its rotation.
    pub(crate) fn place_picture(tile: &Tile, frame: u32) -> Affine {
        let size = tile.size().cast::<f64>();
        let to_radii = Affine::scaling(DVec2::repeat(2.0 / size.max()));
        tile.in_box(frame).moved(-size / 2.0).then(&to_radii)
    }

    /// The light that the lamp gives to flat ground at an offset from it, ignoring shadows. `time`
    /// is on the scene's clock.
    pub(crate) fn light_at(&self, offset: DVec2, time: f64) -> DVec3 {
        let point = offset / self.radius;
        let span = point.norm().max(1e-9);
        let is_reached = span < 1.0 || (self.picture.is_some() && self.falloff <= 1e-6);
        if !(is_reached && self.shines() && math::is_finite(point)) {
            return DVec3::zeros();
        }
        let mut light = Vec3::from(intensity(self.color, self.strength)).cast();
        if span < 1.0 {
            light *= (1.0 - span).powf(self.falloff);
        }
        if self.is_cone() {
            light *= math::smoothstep(
                self.cone_cosines(),
                point.dot(&math::heading(self.direction)) / span,
            );
        }
        let Some(tile) = &self.picture else { return light };
        let frame = tile.frame_at(time);
        let to_pixels = Self::place_picture(tile, frame).inverse();
        let pixel = to_pixels.apply(math::rotation(-self.direction) * point);
        light.component_mul(&tile.picture(frame).filtered_at(pixel).xyz())
    }

    /// The radius of the light source, or *flame*, clamped between 0 and the lamp's radius.
    pub(crate) fn flame(&self) -> f64 {
        self.size.max(0.0).min(self.radius)
    }

    /// A bounding box of all that the lamp may light, before parallax.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.position, DVec2::repeat(self.reach()))
    }

    /// How far from its position the lamp may light, on either axis.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        if self.picture.is_some() { self.radius * 1.5 } else { self.radius }
    }
}

/// The factors by which a light multiplies red, green and blue at its brightest point.
#[inline]
pub(crate) fn intensity(color: Color, strength: f64) -> [f32; 3] {
    let [channels @ .., _] = color.premultiplied(1.0);
    channels.map(|channel| channel * strength.min(1000.0) as f32)
}

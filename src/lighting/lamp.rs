use std::f64::consts::TAU;

use nalgebra_glm::{DVec2, DVec3, Vec3};

use crate::art::Tile;
use crate::base::math::{self, Affine};
use crate::base::{Color, PerAxis, Rect, Vec2Like, field_builders};

/// A point light, a cone, or a light with a picture. Lengths are in world pixels.
///
/// At a distance `d` it gives `color * strength * (1 - d / radius) ^ falloff`. One whose numbers make no
/// sense gives nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it is, before parallax.
    pub position: DVec2,
    /// As [a layer's](crate::Layer::parallax). 1 by default. It lights whatever it is over on the screen.
    pub parallax: DVec2,
    /// White by default. Its alpha scales the strength.
    pub color: Color,
    /// Up to 1000. With 1, the default, it shows the art as it is painted.
    pub strength: f64,
    /// How far it reaches.
    pub radius: f64,
    /// 0 is an even disc, 1 fades evenly, and 2, the default, has no visible edge.
    pub falloff: f64,
    /// Where its cone points, and how far its picture is turned: radians clockwise from the right.
    pub direction: f64,
    /// The angle from one side of its cone to the other. A whole turn, the default, is no cone.
    pub spread: f64,
    /// The share of its cone, from the sides inwards, over which it fades in. 0.3 by default.
    pub feather: f64,
    /// What multiplies its colour. It is centred on the lamp, with twice the radius for its longer
    /// side, and is filtered linearly. With no falloff, its corners show too.
    pub picture: Option<Tile>,
    /// Whether walls and occluders stop it. Off by default.
    pub casts_shadows: bool,
    /// The radius of its flame. With 0, the default, shadows are hard, and with more they are softer.
    pub size: f64,
    /// How far it is from the picture, towards the viewer. The lower, the more that normal maps
    /// stand out. 24 by default.
    pub height: f64,
}

impl Lamp {
    /// One that shines all round.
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

    /// One with a [direction](Self::direction) and a [spread](Self::spread).
    pub fn cone(position: impl Vec2Like, radius: f64, direction: f64, spread: f64) -> Self {
        Self { direction, spread, ..Self::point(position, radius) }
    }

    /// One with a [picture](field@Self::picture), and no falloff.
    pub fn picture(position: impl Vec2Like, radius: f64, picture: Tile) -> Self {
        Self { picture: Some(picture), falloff: 0.0, ..Self::point(position, radius) }
    }

    /// The same, with [`parallax`](Self::parallax) set.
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

    /// The cosines of the angles from its direction at which its cone starts to fade in, and has finished.
    pub(crate) fn cone_cosines(&self) -> [f64; 2] {
        let half = self.spread / 2.0;
        let feather = if self.feather > 0.0 { self.feather.min(1.0) } else { 0.0 };
        [half.cos(), (half * (1.0 - feather)).cos().max(half.cos() + 1e-6)]
    }

    /// Maps the pixels of a frame of a lamp's picture to radii from the lamp, before that is turned.
    pub(crate) fn place_picture(tile: &Tile, frame: u32) -> Affine {
        let size = tile.size().cast::<f64>();
        let to_radii = Affine::scaling(DVec2::repeat(2.0 / size.max()));
        tile.in_box(frame).moved(-size / 2.0).then(&to_radii)
    }

    /// What it gives to flat ground at an offset from itself, with nothing in the way, at a time on the scene's clock.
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

    /// The radius of its flame, within the bounds that shadows need.
    pub(crate) fn flame(&self) -> f64 {
        self.size.max(0.0).min(self.radius)
    }

    /// The box around all that it may light, before parallax.
    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        Rect::around(self.position, DVec2::repeat(self.reach()))
    }

    /// How far from its position it may light, on either axis.
    #[inline]
    pub(crate) fn reach(&self) -> f64 {
        if self.picture.is_some() { self.radius * 1.5 } else { self.radius }
    }
}

/// What light of this colour and strength multiplies red, green and blue by, where it is brightest.
#[inline]
pub(crate) fn intensity(color: Color, strength: f64) -> [f32; 3] {
    let [channels @ .., _] = color.premultiplied(1.0);
    channels.map(|channel| channel * strength.min(1000.0) as f32)
}

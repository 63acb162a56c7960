//! What can be done to a picture once it is drawn, as plain data.

mod grade;
mod mask;
mod render_texture;
mod shader;
mod uniform;

use crate::base::field_builders;
pub use grade::Grade;
pub use mask::Mask;
pub(crate) use mask::inclusive;
pub use render_texture::RenderTexture;
pub use shader::Shader;
pub use uniform::Uniform;

/// Changes the picture of a [`Group`](crate::effects::Group) or of
/// [a whole view](crate::Camera::effects).
///
/// Lengths are in the pixels of the group's space, or of the world, so they grow with the zoom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Effect {
    /// Spreads each pixel's colour over this radius.
    Blur(f64),
    /// Spreads light around what is bright, or around what glows.
    Bloom(Bloom),
    /// Changes each colour by itself.
    Grade(Grade),
    /// Whatever the game's own function does.
    Shader(Shader),
}

/// A halo around what is bright, or [only around what glows](Self::of_glow).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// How far it reaches.
    pub radius: f64,
    /// From 0 to 1. A colour glows by as much as its brightest channel is over this. 0.7 by default.
    pub threshold: f64,
    /// How much of the glow is added. 1 by default.
    pub strength: f64,
    /// Whether it spreads only [glow](crate::Character::glow) and [emission maps](crate::Tile::set_emission_map), as far
    /// as nothing is in front of them. By default it takes all of the picture.
    pub takes_only_glow: bool,
}

impl Effect {
    /// The shader, if it is one, to set its uniforms.
    pub fn shader_mut(&mut self) -> Option<&mut Shader> {
        if let Self::Shader(shader) = self { Some(shader) } else { None }
    }
}

impl Bloom {
    /// One with this radius.
    pub fn new(radius: f64) -> Self {
        Self { radius, threshold: 0.7, strength: 1.0, takes_only_glow: false }
    }

    /// One with this radius that [takes only what glows](Self::takes_only_glow), and all of that: its threshold is 0.
    pub fn of_glow(radius: f64) -> Self {
        Self { threshold: 0.0, takes_only_glow: true, ..Self::new(radius) }
    }

    /// Whether it could change a picture.
    pub(crate) fn is_on(&self) -> bool {
        self.radius > 0.0 && self.strength > 0.0 && self.threshold < 1.0
    }

    field_builders! {
        with_threshold => threshold: f64;
        with_strength => strength: f64;
    }
}

//! Effects, masks, shaders and render textures, as plain data.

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

/// A post-processing effect, for a [`Group`](crate::effects::Group) of layers or for [a camera's
/// whole view](crate::Camera::effects).
///
/// Lengths are in the pixels of the group's space, or in world pixels, so they grow with the zoom.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Effect {
    /// A blur with this radius.
    Blur(f64),
    /// A halo of light around what is bright, or around what glows.
    Bloom(Bloom),
    /// Colour grading.
    Grade(Grade),
    /// The game's own fragment shader.
    Shader(Shader),
}

/// An [effect](Effect::Bloom) that adds a halo around what is bright, or [only around what
/// glows](Self::of_glow).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// How far the halo reaches, in the [effect's](Effect) pixels.
    pub radius: f64,
    /// The brightness above which a pixel blooms, from 0 to 1. The bloom fades in as the pixel's
    /// brightest channel goes from the threshold to 1. The default is 0.7.
    pub threshold: f64,
    /// A factor for the light that the halo adds. 1 by default.
    pub strength: f64,
    /// Whether the bloom's only sources are characters' [glow](crate::Character::glow) and tiles'
    /// [emission maps](crate::Tile::set_emission_map), where nothing covers them. By default the
    /// source is everything that the group or view shows.
    pub takes_only_glow: bool,
}

impl Effect {
    /// The effect's shader, for setting its uniforms, or `None` if this is another kind of effect.
    pub fn shader_mut(&mut self) -> Option<&mut Shader> {
        if let Self::Shader(shader) = self { Some(shader) } else { None }
    }
}

impl Bloom {
    /// Creates a bloom with this radius, a threshold of 0.7 and a strength of 1.
    pub fn new(radius: f64) -> Self {
        Self { radius, threshold: 0.7, strength: 1.0, takes_only_glow: false }
    }

    /// Creates a bloom with this radius that [takes only what glows](Self::takes_only_glow). Its
    /// threshold is 0, so even a faint glow blooms.
    pub fn of_glow(radius: f64) -> Self {
        Self { threshold: 0.0, takes_only_glow: true, ..Self::new(radius) }
    }

    /// Whether these settings could have any visible effect.
    pub(crate) fn is_on(&self) -> bool {
        self.radius > 0.0 && self.strength > 0.0 && self.threshold < 1.0
    }

    field_builders! {
        with_threshold => threshold: f64;
        with_strength => strength: f64;
    }
}

//! The records that a game writes. `shaders/swarm/swarm.vert` reads them as they are.

use std::fmt::Debug;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::DMat2;

use crate::base::{Color, math};

/// A tile at a place, in 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// Where the layer's [anchor](super::SwarmLayer::anchor) is, in the layer's pixels.
    pub position: [f32; 2],
    /// An index in the layer's [tiles](super::SwarmLayer::tiles). One past them draws nothing.
    pub tile: u32,
}

/// A [`Particle`] with a colour, a scale and a rotation, in 24 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct StyledParticle {
    /// As [`Particle::position`].
    pub position: [f32; 2],
    /// As [`Particle::tile`].
    pub tile: u32,
    /// Multiplies the tile, alpha too. White by default.
    pub color: Color,
    /// Layer pixels to one of the tile's. 1 by default.
    pub scale: f32,
    /// Clockwise, in radians.
    pub rotation: f32,
}

/// What a [`SwarmLayer`](super::SwarmLayer) can hold: [`Particle`] or [`StyledParticle`].
#[expect(private_bounds, reason = "this is the seal")]
pub trait Record: Sealed + Pod + Into<StyledParticle> + Debug + Send + Sync {}

pub(super) trait Sealed {
    const IS_STYLED: bool;

    fn at(self, position: [f32; 2]) -> Self;
}

impl Record for Particle {}

impl Record for StyledParticle {}

impl Sealed for Particle {
    const IS_STYLED: bool = false;

    fn at(self, position: [f32; 2]) -> Self {
        Self { position, ..self }
    }
}

impl Sealed for StyledParticle {
    const IS_STYLED: bool = true;

    fn at(self, position: [f32; 2]) -> Self {
        Self { position, ..self }
    }
}

impl StyledParticle {
    /// Scales and turns about the anchor.
    pub(super) fn linear(&self) -> DMat2 {
        math::rotation(self.rotation.into()) * f64::from(self.scale)
    }
}

impl From<Particle> for StyledParticle {
    #[inline]
    fn from(Particle { position, tile }: Particle) -> Self {
        Self { position, tile, color: Color::WHITE, scale: 1.0, rotation: 0.0 }
    }
}

impl Default for StyledParticle {
    #[inline]
    fn default() -> Self {
        Particle::default().into()
    }
}

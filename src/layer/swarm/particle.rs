//! A swarm as one list of records, which a game rewrites as it likes.

use std::fmt::Debug;
use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};

use super::Column;
use super::fields::{Field, Fields, Store};
use crate::base::Color;

/// The simplest particle: a tile at a position. It takes 12 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Particle {
    /// The position of the particle's [anchor](super::SwarmLayer::anchor), in layer pixels.
    pub position: [f32; 2],
    /// The particle's picture, as an index that counts through the layer's
    /// [tiles](super::SwarmLayer::tiles) and then on through its [clips](super::SwarmLayer::clips).
    /// An index past the end draws nothing.
    pub tile: u32,
}

/// A [`Particle`] that also has a colour, a scale and a rotation. It takes 24 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct StyledParticle {
    /// The position of the particle's [anchor](super::SwarmLayer::anchor), in layer pixels.
    pub position: [f32; 2],
    /// The index of the particle's tile or clip, like [`Particle::tile`].
    pub tile: u32,
    /// A colour that multiplies the particle's picture, alpha included. White by default.
    pub color: Color,
    /// The particle's scale about its anchor. 1 by default.
    pub scale: f32,
    /// The particle's rotation about its anchor, in radians clockwise. 0 by default.
    pub rotation: f32,
}

/// A type that [`SwarmLayer::particles`](super::SwarmLayer::particles) can hold: [`Particle`] or
/// [`StyledParticle`]. The trait is sealed.
#[expect(private_bounds, reason = "this is the seal")]
pub trait Record: Sealed + Pod + Into<StyledParticle> + Debug + Send + Sync {}

pub(super) trait Sealed {
    const IS_STYLED: bool;
}

impl Record for Particle {}

impl Record for StyledParticle {}

impl Sealed for Particle {
    const IS_STYLED: bool = false;
}

impl Sealed for StyledParticle {
    const IS_STYLED: bool = true;
}

impl<P: Record> Store for Column<P> {
    fn fields(&self) -> Fields<'_> {
        let position = Field::first::<P>(0, self.source());
        let tile = position.at(offset_of!(Particle, tile));
        let style = if P::IS_STYLED { position } else { Field::default() };
        let scale = style.at(offset_of!(StyledParticle, scale));
        Fields {
            position,
            tile,
            color: style.at(offset_of!(StyledParticle, color)),
            scale_x: scale,
            scale_y: scale,
            rotation: style.at(offset_of!(StyledParticle, rotation)),
            ..Fields::default()
        }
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

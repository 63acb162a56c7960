//! The shaders that draw swarms.

use crate::gpu::{Features, Pipeline, UniformBlock, glsl, layer_fragment, uniforms};
use crate::layer::sprite::Sprite;

/// Some particle may need more than a plain tile at a position, such as a colour, a scale or a
/// clip.
pub(super) const STYLED: Features = Features::own(0);

/// What the layer's vertex buffer has for each quad. The shader reads all else from the layer's
/// table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stream {
    /// The index of a particle.
    Indices,
    /// The game's own column of positions.
    Positions,
    /// The game's own [`Particle`](super::Particle)s.
    Particles,
    /// The current position of a particle or of a copy, relative to the vertices' origin, and the
    /// particle's index.
    Copies,
}

uniforms! {
    /// A [field](super::fields::Field) in the layer's table, in words of 32 bits.
    struct FieldPlace {
        address: u32,
        stride: u32,
        len: u32,
    }

    /// Where the art is in the layer's table, in texels.
    struct ArtPlaces {
        /// The address of the first tile's frame. `tile_stride` is the step to the next tile's.
        first_tile: u32,
        tile_stride: u32,
        tile_count: u32,
        /// The address of a list with a [`ClipEntry`](super::table::ClipEntry) for each clip.
        first_clip: u32,
        clip_count: u32,
    }

    struct SwarmUniforms {
        /// What the shader subtracts from each position, to make it relative to the vertices'
        /// origin.
        origin: [f32; 2],
        /// On each axis, the period by which the shader wraps particles to their copies nearest the
        /// origin, or 0.
        wrap: [f32; 2],
        anchor: [f32; 2],
        /// The seconds since the fields' epoch: a multiple of 64, and the rest.
        elapsed: [f32; 2],
        /// The [aging's](super::Aging) tint, premultiplied.
        last_tint: [f32; 4],
        last_scale: f32,
        /// The layer's glow, which is the minimum for every particle.
        least_glow: f32,
        /// 1 or 0.
        repeats: u32,
        /// The spacing of the grid that positions snap to, in physical pixels, or 0.
        snap_unit: f32,
        /// A [`Stream`].
        stream: u32,
        art: ArtPlaces,
        positions: FieldPlace,
        tiles: FieldPlace,
        starts: FieldPlace,
        colors: FieldPlace,
        flashes: FieldPlace,
        glows: FieldPlace,
        scales_x: FieldPlace,
        scales_y: FieldPlace,
        rotations: FieldPlace,
        lifts: FieldPlace,
        flights: FieldPlace,
    }
}

pub(super) static SWARM: Pipeline = Pipeline {
    name: "swarm",
    vertex: glsl!(
        "common/mip_levels.glsl",
        "common/templates.glsl",
        "common/draw_data.glsl",
        "common/project.vert",
        "common/feet.vert",
        "common/quad.vert",
        "common/sprite.vert",
        "swarm/swarm.vert",
    ),
    fragment: layer_fragment!(
        "common/atlas.frag",
        "common/quad.frag",
        "common/quad_sprite.frag",
        "common/sprite.frag"
    ),
    vertex_layout: Sprite::LAYOUT,
    uniforms: SwarmUniforms::LAYOUT,
    own_features: &["STYLED"],
    variants: &[
        Features::NONE,
        Features::all([STYLED, Features::ANY_LAYER, Features::MULTI_PAGE, Features::COARSE]),
    ],
    specializations: Features::SPECIALIZATIONS,
};

impl Stream {
    pub fn words_each(self) -> u8 {
        match self {
            Self::Indices => 1,
            Self::Positions => 2,
            Self::Particles | Self::Copies => 3,
        }
    }
}

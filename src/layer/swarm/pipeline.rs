//! The shaders that draw swarms.

use crate::gpu::{Features, Pipeline, UniformBlock, glsl, layer_fragment, uniforms};
use crate::layer::sprite::Sprite;

/// The records are [`StyledParticle`](super::StyledParticle)s. A pipeline has it in all its variants or in none.
const STYLED: Features = Features::own(0);
const RARE: Features = Features::all([Features::ANY_LAYER, Features::MULTI_PAGE, Features::COARSE]);

uniforms! {
    struct SwarmUniforms {
        /// The vertices' origin, as the records count.
        origin: [f32; 2],
        /// The physical pixels that positions are rounded to, or 0.
        snap_unit: f32,
        /// The address of the first tile's parameters in the draw's data. The others follow it.
        first_tile: u32,
        tile_count: u32,
    }
}

pub(super) static SWARM: Pipeline = pipeline("swarm", &[Features::NONE, RARE]);
pub(super) static STYLED_SWARM: Pipeline =
    pipeline("styled swarm", &[Features::all([STYLED, RARE])]);

const fn pipeline(name: &'static str, variants: &'static [Features]) -> Pipeline {
    Pipeline {
        name,
        vertex: glsl!(
            "common/templates.glsl",
            "common/draw_data.glsl",
            "common/project.vert",
            "common/quad.vert",
            "common/sprite.vert",
            "swarm/swarm.vert",
        ),
        fragment: layer_fragment!("common/atlas.frag", "common/quad.frag", "common/sprite.frag"),
        vertex_layout: Sprite::LAYOUT,
        uniforms: SwarmUniforms::LAYOUT,
        own_features: &["STYLED"],
        variants,
        specializations: Features::SPECIALIZATIONS,
    }
}

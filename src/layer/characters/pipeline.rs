//! The shaders that draw characters and their shadows.

use super::clip_clock::Elapsed;
use crate::gpu::{Features, Pipeline, UniformBlock, glsl, layer_fragment, uniforms};
use crate::layer::shadows::ShadowLight;
use crate::layer::sprite::Sprite;

/// Some sprite has a [record](super::look::LookRecord).
pub(super) const STYLED: Features = Features::own(0);
/// Some sprite has [effects](super::look::Effects).
pub(super) const EFFECTS: Features = Features::own(1);
/// The filter is not `Nearest`, so the shader must filter for itself, after those effects.
pub(super) const LINEAR: Features = Features::own(2);
/// The layer's blend mode lets a sprite be additive.
pub(super) const ADDS: Features = Features::own(3);

uniforms! {
    struct CharacterUniforms {
        shadow_light: ShadowLight,
        elapsed: Elapsed,
        /// The spacing of the grid that sprites snap to, in physical pixels, or 0.
        snap_unit: f32,
    }
}

pub(super) static CHARACTERS: Pipeline = Pipeline {
    name: "characters",
    vertex: glsl!(
        "common/mip_levels.glsl",
        "common/templates.glsl",
        "common/draw_data.glsl",
        "common/silhouette.glsl",
        "common/project.vert",
        "common/feet.vert",
        "common/quad.vert",
        "common/sprite.vert",
        "characters/fit_edges.vert",
        "characters/warp.vert",
        "characters/effects.vert",
        "characters/characters.vert",
    ),
    fragment: layer_fragment!(
        "common/atlas.frag",
        "common/quad.frag",
        "common/quad_sprite.frag",
        "common/sprite.frag",
        "characters/effects.frag"
    ),
    vertex_layout: Sprite::LAYOUT,
    uniforms: CharacterUniforms::LAYOUT,
    own_features: &["STYLED", "EFFECTS", "LINEAR", "ADDS"],
    variants: &[Features::NONE, ORDINARY, Features::all([ORDINARY, RARE])],
    specializations: Features::SPECIALIZATIONS,
};

const ORDINARY: Features = Features::all([STYLED, Features::TINT, Features::SILHOUETTE]);
const RARE: Features = Features::all([
    EFFECTS,
    LINEAR,
    ADDS,
    Features::ANY_LAYER,
    Features::MULTI_PAGE,
    Features::COARSE,
]);

//! The shaders that draw labels, shapes and panels.

use super::quad_table::QuadSpan;
use crate::gpu::{Features, Pipeline, UniformBlock, glsl, layer_fragment, uniforms};

/// The shader feature for any quad other than a glyph blitted on whole pixels.
pub(super) const SDF_QUADS: Features = Features::own(0);

uniforms! {
    struct ShapeUniforms {
        /// The address in the draw data of the transient quads, which last only for this draw.
        first_transient: u32,
    }
}

pub(super) static SHAPES: Pipeline = Pipeline {
    name: "shapes",
    vertex: glsl!(
        "common/mip_levels.glsl",
        "common/templates.glsl",
        "common/draw_data.glsl",
        "common/project.vert",
        "common/mipmaps.vert",
        "common/picture.vert",
        "shapes/quads.glsl",
        "shapes/shapes.vert",
    ),
    fragment: layer_fragment!(
        "common/atlas.frag",
        "common/draw_data.glsl",
        "common/mipmaps.frag",
        "common/picture.frag",
        "shapes/quads.glsl",
        "shapes/gradient.frag",
        "shapes/line.frag",
        "shapes/stack.frag",
        "shapes/shapes.frag"
    ),
    vertex_layout: QuadSpan::LAYOUT,
    uniforms: ShapeUniforms::LAYOUT,
    own_features: &["SDF_QUADS"],
    variants: &[
        Features::NONE,
        Features::all([SDF_QUADS, Features::ANY_LAYER, Features::MULTI_PAGE]),
    ],
    specializations: Features::SPECIALIZATIONS,
};

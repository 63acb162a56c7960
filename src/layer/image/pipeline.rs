//! The shaders that draw images.

use crate::gpu::{Features, Pipeline, UniformBlock, VertexLayout, glsl, layer_fragment, uniforms};

uniforms! {
    /// A rectangle of an image, in one or more evenly spaced copies. Lengths are in layer pixels.
    struct Patch {
        /// The position of the first copy, from the vertices' origin.
        place: [f32; 2],
        /// From one copy to the next.
        stride: [f32; 2],
        /// Copies to a row.
        columns: u32,
        /// Left, top, right and bottom, from a copy's position.
        rect: [f32; 4],
        /// The texel at a copy's position.
        first_texel: [f32; 2],
        texture_size: [f32; 2],
        /// The texel of the whole image's top left corner, which is outside a texture that holds a later piece.
        image_corner: [f32; 2],
        image_size: [f32; 2],
        /// Per axis: 1 if the image may go on past `rect`, so that its edges must not be smoothed, or else 0.
        goes_on: [f32; 2],
        /// The rest is for the `Painted` filter. These are the image's left, top, right and bottom, in texels of its texture.
        edges: [f32; 4],
        mip_level: u32,
        /// 1 or 0.
        has_hard_edges: f32,
    }
}

pub(super) static IMAGE: Pipeline = Pipeline {
    name: "image",
    vertex: glsl!("common/mip_levels.glsl", "common/project.vert", "image/image.vert"),
    fragment: layer_fragment!("image/image.frag", "image/sprite.frag"),
    vertex_layout: VertexLayout::NONE,
    uniforms: Patch::LAYOUT,
    own_features: &[],
    variants: &[Features::NONE, Features::all([Features::ANY_LAYER, Features::COARSE])],
    specializations: Features::SPECIALIZATIONS,
};

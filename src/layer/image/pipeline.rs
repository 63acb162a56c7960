//! The shaders that draw images.

use crate::gpu::{Features, Pipeline, UniformBlock, VertexLayout, glsl, layer_fragment, uniforms};

uniforms! {
    /// A rectangle of an image, in one or more evenly spaced copies. Lengths are in layer pixels.
    struct Patch {
        /// The position of the first copy, from the vertices' origin.
        place: [f32; 2],
        /// The offset from one copy to the next.
        stride: [f32; 2],
        /// The number of copies in a row.
        columns: u32,
        /// Left, top, right and bottom, from a copy's position.
        rect: [f32; 4],
        /// The texel at a copy's position.
        first_texel: [f32; 2],
        texture_size: [f32; 2],
        /// The texel of the whole image's top left corner. For a piece other than the first, this
        /// is outside the texture.
        image_corner: [f32; 2],
        image_size: [f32; 2],
        /// For each axis: 1 if the image may continue past `rect`, so that the rectangle's edges
        /// must not be smoothed, or else 0.
        goes_on: [f32; 2],
        /// The image's left, top, right and bottom, in texels of its texture. This field and those
        /// after it are for the `Painted` filter.
        edges: [f32; 4],
        mip_level: u32,
        /// 1 if the image's own edges must not fade, or else 0.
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

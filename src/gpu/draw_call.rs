//! The one form in which anything is drawn: a layer, a lamp, a filter or a composite.

use std::ops::Range;

use super::{Features, Material, Pipeline, TextureId, UniformBlock};
use crate::base::Rect;

/// The size of the largest uniform block that a pipeline can have, in 32-bit words.
const MAX_UNIFORM_WORDS: usize = 61;

/// Names one of the planner's render targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetId(pub usize);

/// One draw call, as plain data.
///
/// The atlas, the templates and the draw data are bound for any shader that reads them, so a call
/// names only its other textures. A sampler that is given no texture reads a transparent texel.
#[derive(Clone, Copy)]
pub(crate) struct DrawCall {
    pub pipeline: &'static Pipeline,
    /// The pipeline's own features that the call uses. Other features follow from the call's
    /// material and its pass.
    pub features: Features,
    pub geometry: Geometry,
    pub first_quad: u32,
    pub end_quad: u32,
    pub material: Material,
    /// `u_image`, which is read through the material's sampler, as the atlas is.
    pub image: Option<TextureSource>,
    /// `u_lookup`, which is read through the same sampler. It holds palettes, cells' colours, a
    /// normal map or a grade's table.
    pub lookup: Option<TextureSource>,
    /// `u_layer_data`, a texture of integers.
    pub layer_data: Option<TextureId>,
    /// The call's bounding box, in layer pixels from the vertices' origin. It limits how much of
    /// the backdrop is copied for a material that reads it. With `None`, the whole viewport is
    /// copied.
    pub bounds: Option<Rect>,
    /// The pipeline's uniform block, padded with zeros.
    pub uniforms: [u32; MAX_UNIFORM_WORDS],
}

/// Where a call's vertices come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Geometry {
    /// Quads in the layer's vertex buffer, drawn through the layer's index buffer number `list`.
    Indexed { list: usize },
    /// The layer's vertex buffer holds instances of `quads_each` quads. An instance has several
    /// quads because GPUs run vertices in groups of 32 or more, and many do not fill a group from
    /// several instances. Each attribute has `words_each` words, which may be fewer than in the
    /// pipeline's layout.
    Instanced { quads_each: u32, words_each: u8 },
    /// An instance of the shared unit square for each quad.
    UnitSquares,
    /// One triangle that covers the viewport.
    Viewport,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextureSource {
    Texture(TextureId),
    Target(TargetId),
}

impl Geometry {
    pub const MAX_QUADS_PER_INSTANCE: usize = 8;
}

impl DrawCall {
    /// `uniforms` must be the pipeline's block.
    #[inline]
    pub fn new<B: UniformBlock>(
        pipeline: &'static Pipeline,
        uniforms: &B,
        geometry: Geometry,
        quads: Range<u32>,
        material: Material,
    ) -> Self {
        const { assert!(size_of::<B>() <= 4 * MAX_UNIFORM_WORDS) };
        debug_assert_eq!(B::LAYOUT.name, pipeline.uniforms.name);
        let mut call = Self {
            pipeline,
            features: Features::NONE,
            geometry,
            first_quad: quads.start,
            end_quad: quads.end,
            material,
            image: None,
            lookup: None,
            layer_data: None,
            bounds: None,
            uniforms: [0; _],
        };
        call.uniforms[..size_of::<B>() / 4].copy_from_slice(uniforms.words());
        call
    }

    /// A copy of the call that draws only `quads`, which lie within `bounds`.
    pub fn part(&self, quads: Range<u32>, bounds: Rect) -> Self {
        Self { first_quad: quads.start, end_quad: quads.end, bounds: Some(bounds), ..*self }
    }

    #[inline]
    pub fn quads(&self) -> Range<u32> {
        self.first_quad..self.end_quad
    }

    #[cfg(test)]
    pub fn uniforms<B: UniformBlock>(&self) -> &B {
        assert_eq!(B::LAYOUT.name, self.pipeline.uniforms.name);
        &bytemuck::cast_slice(&self.uniforms[..size_of::<B>() / 4])[0]
    }
}

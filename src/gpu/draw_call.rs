//! The one form in which anything is drawn: a layer, a lamp, a filter or a composite.

use std::ops::Range;

use super::{Features, Material, Pipeline, TextureId, UniformBlock};
use crate::base::Rect;

/// The size of the largest block of uniforms that a pipeline can have.
const MAX_UNIFORM_WORDS: usize = 61;

/// Names one of the planner's render targets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TargetId(pub usize);

/// The atlas, the templates and the draw's data are bound for any shader that reads them, so a call names only its
/// other textures. A sampler that is given none reads a transparent texel.
#[derive(Clone, Copy)]
pub(crate) struct DrawCall {
    pub pipeline: &'static Pipeline,
    /// The pipeline's own features that it uses. The others follow from its material and its pass.
    pub features: Features,
    pub geometry: Geometry,
    pub first_quad: u32,
    pub end_quad: u32,
    pub material: Material,
    /// `u_image`, which is read through the material's sampler, as the atlas is.
    pub image: Option<TextureSource>,
    /// `u_lookup`, likewise: palettes, cells' colours, a normal map or a grade's table.
    pub lookup: Option<TextureSource>,
    /// `u_layer_data`, a texture of integers.
    pub layer_data: Option<TextureId>,
    /// The box around it in layer pixels, from the vertices' origin. Only a material that reads the backdrop
    /// needs one, and without one takes the whole viewport.
    pub bounds: Option<Rect>,
    /// The pipeline's block, and zeros after that.
    pub uniforms: [u32; MAX_UNIFORM_WORDS],
}

/// Where a call's vertices come from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Geometry {
    /// Quads of the layer's vertex buffer, by way of one of its index buffers.
    Indexed { list: usize },
    /// The layer's vertex buffer holds instances, each of which is so many quads. GPUs run vertices in groups of
    /// 32 or more, and many do not fill a group from several instances. The attributes have so many words each, which
    /// may be fewer than the pipeline's layout has.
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

    /// The same call for some of its quads, which lie within a box.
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

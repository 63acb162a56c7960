//! The shaders that work on whole render targets, and their draw calls.

use nalgebra_glm::UVec2;

use super::added_light::AddedLight;
use crate::base::math::Affine;
use crate::gpu::{
    Blending, BlockLayout, DrawCall, Features, Filter, Geometry, Material, Pipeline, Sampler,
    TargetId, TextureSource, UniformBlock, VertexLayout, glsl, uniforms,
};

/// For [`COMPOSITE`]: there is no source, and the tint alone is drawn.
const FILL: Features = Features::own(0);
/// For [`COMPOSITE`]: only the source's colour up to its alpha is drawn.
const PAINT_ONLY: Features = Features::own(1);
/// For [`COMPOSITE`]: only the source's colour in excess of its alpha is drawn, to be added.
const SUMMED_LIGHT: Features = Features::own(2);
/// For [`COMPOSITE`]: only the source's colour in excess of its alpha is drawn, to be screened.
const SCREENED_LIGHT: Features = Features::own(3);
/// For [`BLUR`]: the source is a shadow mask.
pub(super) const MASK: Features = Features::own(0);
/// For [`RESAMPLE`]: the target is half the size of the source.
pub(super) const HALVE: Features = Features::own(0);
/// For [`RESAMPLE`]: the result's alpha is its brightest channel.
pub(super) const GLOW: Features = Features::own(1);
/// For [`GRADE`]: colours are mapped through a lookup table.
pub(super) const TABLE: Features = Features::own(0);

uniforms! {
    /// Where a fragment reads the source.
    struct Source {
        /// The transform from target pixels to source texels.
        mapping: [f32; 6],
        /// The size, in texels, of the part of the source that holds the image.
        extent: [f32; 2],
    }

    struct CompositeUniforms {
        source: Source,
        /// Maps the clip rectangle to the unit square. Fragments that fall outside are not drawn.
        /// All zeros means no clip.
        to_clip_box: [f32; 6],
    }

    struct BlurUniforms {
        source: Source,
        /// The step from one tap to the next.
        axis: [f32; 2],
        radius: f32,
    }

    struct ResampleUniforms {
        source: Source,
        threshold: f32,
        gain: f32,
    }

    struct GradeUniforms {
        source: Source,
        gain: [f32; 3],
        contrast: f32,
        saturation: f32,
    }

    struct EffectUniforms {
        source: Source,
    }
}

pub(crate) static COMPOSITE: Pipeline = Pipeline {
    own_features: &["FILL", "PAINT_ONLY", "SUMMED_LIGHT", "SCREENED_LIGHT"],
    variants: &[Features::all([FILL, PAINT_ONLY, SUMMED_LIGHT, SCREENED_LIGHT])],
    specializations: Features::all([Features::SMOOTH, Features::BACKDROP]),
    ..fullscreen(
        "composite",
        glsl!("common/blend.frag", "common/smooth.frag", "post/source.frag", "post/composite.frag"),
        CompositeUniforms::LAYOUT,
    )
};

pub(crate) static BLUR: Pipeline = Pipeline {
    own_features: &["MASK"],
    variants: &[Features::all([MASK, Features::LIGHT])],
    ..fullscreen(
        "blur",
        glsl!("common/light.frag", "post/source.frag", "post/blur.frag"),
        BlurUniforms::LAYOUT,
    )
};

pub(crate) static RESAMPLE: Pipeline = Pipeline {
    own_features: &["HALVE", "GLOW"],
    variants: &[Features::all([HALVE, GLOW])],
    ..fullscreen(
        "resample",
        glsl!("post/source.frag", "post/resample.frag"),
        ResampleUniforms::LAYOUT,
    )
};

pub(crate) static GRADE: Pipeline = Pipeline {
    own_features: &["TABLE"],
    variants: &[TABLE],
    ..fullscreen("grade", glsl!("post/source.frag", "post/grade.frag"), GradeUniforms::LAYOUT)
};

pub(crate) static CUSTOM_EFFECT: Pipeline = Pipeline {
    specializations: Features::CUSTOM,
    ..fullscreen(
        "effect",
        glsl!("common/custom.frag", "post/source.frag", "post/custom.frag"),
        EffectUniforms::LAYOUT,
    )
};

const fn fullscreen(
    name: &'static str,
    fragment: &'static [&'static str],
    uniforms: &'static BlockLayout,
) -> Pipeline {
    Pipeline {
        name,
        vertex: glsl!("post/fullscreen.vert"),
        fragment,
        vertex_layout: VertexLayout::NONE,
        uniforms,
        own_features: &[],
        variants: &[Features::NONE],
        specializations: Features::NONE,
    }
}

/// How one render target is composited onto another.
#[derive(Clone, Copy)]
pub(crate) struct Composite {
    pub blending: Blending,
    /// A premultiplied colour that multiplies the source.
    pub tint: [f32; 4],
    /// Maps the clip rectangle to the unit square. Points that fall outside are not drawn.
    pub clip: Option<Affine>,
    /// Whether each pixel averages the texels that it covers, rather than taking the texel at its
    /// centre.
    pub is_smooth: bool,
    /// The kind of light in the source, if that must be [composited
    /// separately](super::added_light).
    pub split_light: Option<AddedLight>,
}

impl Source {
    pub fn new(mapping: &Affine, extent: UVec2) -> Self {
        Self { mapping: mapping.columns(), extent: extent.cast().into() }
    }
}

impl BlurUniforms {
    pub fn new(source: Source, axis: usize, radius: f32) -> Self {
        Self { source, axis: [(1 - axis) as f32, axis as f32], radius }
    }
}

impl Composite {
    pub fn plain(blending: Blending) -> Self {
        Self { blending, tint: [1.0; 4], clip: None, is_smooth: false, split_light: None }
    }

    /// The draw call that composites `source`. `mapping` goes from target pixels to source texels.
    pub fn call(&self, source: TargetId, mapping: &Affine) -> DrawCall {
        let to_clip_box = self.clip.map_or([0.0; 6], |clip| clip.columns());
        let uniforms =
            CompositeUniforms { source: Source::new(mapping, UVec2::zeros()), to_clip_box };
        let mut material = Material::for_pass(self.blending, self.tint);
        material.sampler.filter = if self.is_smooth { Filter::Smooth } else { Filter::Nearest };
        let features = PAINT_ONLY.when(self.split_light.is_some());
        DrawCall { features, material, ..filter_call(&COMPOSITE, &uniforms, source) }
    }

    /// The draw call that must follow [`call`](Self::call), if the source's light is composited
    /// separately.
    pub fn light_call(&self, source: TargetId, mapping: &Affine) -> Option<DrawCall> {
        let blending = self.split_light?.blending();
        let features = if blending == Blending::Screen { SCREENED_LIGHT } else { SUMMED_LIGHT };
        Some(DrawCall { features, ..Self { blending, ..*self }.call(source, mapping) })
    }
}

/// A call that paints the viewport with a premultiplied colour.
pub(crate) fn fill_call(color: [f32; 4], blending: Blending) -> DrawCall {
    let material = Material { sampler: Sampler::default(), ..Material::for_pass(blending, color) };
    DrawCall {
        features: FILL,
        ..DrawCall::new(
            &COMPOSITE,
            &CompositeUniforms::default(),
            Geometry::Viewport,
            0..0,
            material,
        )
    }
}

/// A call that replaces the viewport with the result of running a pipeline over `source`.
pub(super) fn filter_call(
    pipeline: &'static Pipeline,
    uniforms: &impl UniformBlock,
    source: TargetId,
) -> DrawCall {
    let material = Material::for_pass(Blending::Replace, [1.0; 4]);
    let call = DrawCall::new(pipeline, uniforms, Geometry::Viewport, 0..0, material);
    DrawCall { image: Some(TextureSource::Target(source)), ..call }
}

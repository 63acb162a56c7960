//! The shaders that work on whole render targets, and their draw calls.

use nalgebra_glm::UVec2;

use super::added_light::AddedLight;
use crate::base::math::Affine;
use crate::gpu::{
    Blending, BlockLayout, DrawCall, Features, Filter, Geometry, Material, Pipeline, Sampler,
    TargetId, TextureSource, UniformBlock, VertexLayout, glsl, uniforms,
};

/// Of [`COMPOSITE`]: there is no source, and the tint alone is painted.
const FILL: Features = Features::own(0);
/// Of [`COMPOSITE`]: only the source's colour up to its alpha is taken.
const PAINT_ONLY: Features = Features::own(1);
/// Of [`COMPOSITE`]: only its colour in excess of that is taken, for adding.
const SUMMED_LIGHT: Features = Features::own(2);
/// Of [`COMPOSITE`]: likewise, for screening.
const SCREENED_LIGHT: Features = Features::own(3);
/// Of [`BLUR`]: the source is a shadow mask.
pub(super) const MASK: Features = Features::own(0);
/// Of [`RESAMPLE`]: the target is half the size of the source.
pub(super) const HALVE: Features = Features::own(0);
/// Of [`RESAMPLE`]: the result covers as much as it lights.
pub(super) const GLOW: Features = Features::own(1);
/// Of [`GRADE`]: colours are looked up in a table.
pub(super) const TABLE: Features = Features::own(0);

uniforms! {
    /// Where a fragment reads the source.
    struct Source {
        /// From a point of the target to one of the source.
        mapping: [f32; 6],
        /// How much of the source holds a picture.
        extent: [f32; 2],
    }

    struct CompositeUniforms {
        source: Source,
        /// Only the fragments that this takes to the unit square are painted. All zeros takes all there.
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

/// How one target is painted on another.
#[derive(Clone, Copy)]
pub(crate) struct Composite {
    pub blending: Blending,
    /// Premultiplied.
    pub tint: [f32; 4],
    /// Only the points that this takes to the unit square are painted.
    pub clip: Option<Affine>,
    /// Each pixel takes the mean of what it covers, rather than the texel at its centre.
    pub is_smooth: bool,
    /// The source's light, if that must be [split](super::added_light) from its paint.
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

    /// `mapping` takes a point of the target to one of the source.
    pub fn call(&self, source: TargetId, mapping: &Affine) -> DrawCall {
        let to_clip_box = self.clip.map_or([0.0; 6], |clip| clip.columns());
        let uniforms =
            CompositeUniforms { source: Source::new(mapping, UVec2::zeros()), to_clip_box };
        let mut material = Material::for_pass(self.blending, self.tint);
        material.sampler.filter = if self.is_smooth { Filter::Smooth } else { Filter::Nearest };
        let features = PAINT_ONLY.when(self.split_light.is_some());
        DrawCall { features, material, ..filter_call(&COMPOSITE, &uniforms, source) }
    }

    /// What must follow the [call](Self::call) if the light is split off.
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

/// A call that replaces the viewport with what a pipeline makes of another target.
pub(super) fn filter_call(
    pipeline: &'static Pipeline,
    uniforms: &impl UniformBlock,
    source: TargetId,
) -> DrawCall {
    let material = Material::for_pass(Blending::Replace, [1.0; 4]);
    let call = DrawCall::new(pipeline, uniforms, Geometry::Viewport, 0..0, material);
    DrawCall { image: Some(TextureSource::Target(source)), ..call }
}

//! The passes that apply effects to a group's image before it is composited.

use nalgebra_glm::{DVec2, UVec2};

use super::added_light::keeps_alpha;
use super::group_plan::GroupPlan;
use super::pipeline::{
    BLUR, BlurUniforms, CUSTOM_EFFECT, EffectUniforms, GLOW, GRADE, GradeUniforms, HALVE, RESAMPLE,
    ResampleUniforms, Source, TABLE, filter_call,
};
use crate::base::Result;
use crate::base::math::Affine;
use crate::camera::Viewport;
use crate::effect::{Bloom, Effect, Grade};
use crate::frame::pass::{Command, DrawRange, Target};
use crate::frame::pass_list::PassList;
use crate::frame::shader_inputs::{CustomShader, ShaderInputs};
use crate::frame::target_pool::TargetFormat;
use crate::gpu::{
    Blending, DrawCall, Features, GpuAssets, Pipeline, TargetId, TextureSource, Uploader,
};
use crate::layer::SceneView;

/// The widest blur radius, in texels. For a wider blur the image is halved until the radius fits,
/// which bounds the number of taps.
const WIDEST_BLUR: f64 = 12.0;
const MAX_RADIUS: f64 = 4096.0;

/// The part of a render target that holds an effect's input or result.
#[derive(Clone, Copy)]
struct FilterSource {
    target: TargetId,
    size: UVec2,
    /// The resolution relative to the group's: 1 at full size, and 0.5 once halved.
    density: f64,
}

/// The inputs of a group's effects. Both targets have the group's size.
pub(in crate::frame) struct GroupPictures {
    pub colors: TargetId,
    /// The group's glow alone, if an effect [reads it](reads_glow) and anything glows.
    pub glow: Option<TargetId>,
}

pub(in crate::frame) fn reads_glow(effect: &Effect) -> bool {
    matches!(effect, Effect::Bloom(bloom) if bloom.takes_only_glow && bloom.is_on())
}

/// Every pipeline that an effect's passes could use, whatever its parameters.
pub(in crate::frame) fn pipelines_of(
    effect: &Effect,
) -> impl Iterator<Item = &'static Pipeline> + use<> {
    let (first, second) = match effect {
        Effect::Blur(_) | Effect::Bloom(_) => (&BLUR, Some(&RESAMPLE)),
        Effect::Grade(_) => (&GRADE, None),
        Effect::Shader(_) => (&CUSTOM_EFFECT, None),
    };
    std::iter::once(first).chain(second)
}

impl PassList {
    /// Applies effects to the targets that a group was drawn on. Returns the target that holds the
    /// result, and releases the others.
    pub(in crate::frame) fn add_effects(
        &mut self,
        GroupPictures { colors, glow }: GroupPictures,
        effects: &[Effect],
        group: &GroupPlan,
        scene_view: &SceneView,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<TargetId> {
        let mut whole =
            FilterSource { target: colors, size: group.rect.picture.size(), density: 1.0 };
        let in_pixels =
            |length: f64| (length * group.space.scale.product().abs().sqrt()).min(MAX_RADIUS);
        for effect in effects {
            match effect {
                &Effect::Blur(radius) if radius > 0.0 => {
                    let blurred = self.blur(whole, in_pixels(radius));
                    whole = match blurred.density < 1.0 {
                        true => self.consume(
                            blurred,
                            whole,
                            blurred.resample(whole, Features::NONE, 0.0, 1.0),
                        ),
                        false => blurred,
                    };
                }
                Effect::Bloom(bloom) if bloom.is_on() => {
                    let source = if bloom.takes_only_glow { glow } else { Some(whole.target) };
                    if let Some(source) = source {
                        self.add_bloom(source, whole, bloom, in_pixels(bloom.radius), group);
                    }
                }
                Effect::Blur(_) | Effect::Bloom(_) => {}
                Effect::Grade(grade) => {
                    whole = self.consume(whole, whole, whole.grade(grade, assets, gpu)?)
                }
                Effect::Shader(shader) => {
                    let to_picture = group.rect.to_picture();
                    let custom = CustomShader::new(
                        shader,
                        &group.space,
                        to_picture,
                        scene_view,
                        assets,
                        gpu,
                    )?;
                    whole = self.run_custom(whole, custom);
                }
            }
        }
        if let Some(glow) = glow {
            self.targets.release(glow);
        }
        Ok(whole.target)
    }

    /// Blurs `from` and releases it. `radius` is in texels of the group's full-size target. The
    /// result may have a lower resolution.
    fn blur(&mut self, mut from: FilterSource, radius: f64) -> FilterSource {
        while radius * from.density > WIDEST_BLUR {
            from = self.consume(from, from.halved(), from.resample(from.halved(), HALVE, 0.0, 1.0));
        }
        (0..2).fold(from, |from, axis| {
            let uniforms =
                BlurUniforms::new(from.seen_from(from), axis, (radius * from.density) as f32);
            self.consume(from, from, filter_call(&BLUR, &uniforms, from.target))
        })
    }

    /// Adds the bloom of `source` to `whole`. The two have the same size, and may be the same
    /// target.
    fn add_bloom(
        &mut self,
        source: TargetId,
        whole: FilterSource,
        bloom: &Bloom,
        radius: f64,
        group: &GroupPlan,
    ) {
        let source = FilterSource { target: source, ..whole };
        let brightest = source.resample(whole.halved(), HALVE, bloom.threshold.max(0.0), 1.0);
        let bright = self.filter(whole.halved(), brightest);
        let glow = self.blur(bright, radius);
        let mut call = glow.resample(whole, GLOW, 0.0, bloom.strength.min(1e3));
        call.material.blending = Blending::Add;
        let keeps_alpha = keeps_alpha(group.composite.blending);
        let range = DrawRange { keeps_alpha, ..self.add_call(call) };
        self.push(Target::Pooled(whole.target), Viewport::new(whole.size), Command::Draw(range));
        self.targets.release(glow.target);
    }

    /// Runs a game's shader over `from`, and releases `from`.
    fn run_custom(&mut self, from: FilterSource, custom: CustomShader) -> FilterSource {
        // Clear the target, since the shader may `discard`.
        let target = self.acquire(TargetFormat::Color, from.size, Command::Clear([0.0; 4]));
        let inputs =
            Some(self.add_inputs(ShaderInputs { custom: Some(custom), ..ShaderInputs::default() }));
        let call = filter_call(
            &CUSTOM_EFFECT,
            &EffectUniforms { source: from.seen_from(from) },
            from.target,
        );
        let range = DrawRange { inputs, ..self.add_call(call) };
        self.push(Target::Pooled(target), Viewport::new(from.size), Command::Draw(range));
        self.targets.release(from.target);
        FilterSource { target, ..from }
    }

    /// Runs [`filter`](Self::filter) with a call that reads `from`, and then releases `from`.
    fn consume(&mut self, from: FilterSource, like: FilterSource, call: DrawCall) -> FilterSource {
        let result = self.filter(like, call);
        self.targets.release(from.target);
        result
    }

    /// Fills a new target with a draw call. The target has the size and density of `like`.
    fn filter(&mut self, like: FilterSource, call: DrawCall) -> FilterSource {
        let target = self.acquire(TargetFormat::Color, like.size, Command::Invalidate);
        let range = self.add_call(call);
        self.push(Target::Pooled(target), Viewport::new(like.size), Command::Draw(range));
        FilterSource { target, ..like }
    }
}

impl FilterSource {
    fn halved(self) -> Self {
        Self { size: self.size.map(|side| side.div_ceil(2)), density: self.density / 2.0, ..self }
    }

    fn seen_from(self, result: Self) -> Source {
        Source::new(&Affine::scaling(DVec2::repeat(self.density / result.density)), self.size)
    }

    fn resample(self, result: Self, features: Features, threshold: f64, gain: f64) -> DrawCall {
        let uniforms = ResampleUniforms {
            source: self.seen_from(result),
            threshold: threshold as f32,
            gain: gain as f32,
        };
        DrawCall { features, ..filter_call(&RESAMPLE, &uniforms, self.target) }
    }

    fn grade(
        self,
        grade: &Grade,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<DrawCall> {
        let Grade { tint, brightness, contrast, saturation, .. } = *grade;
        let uniforms = GradeUniforms {
            source: self.seen_from(self),
            gain: [tint.r, tint.g, tint.b]
                .map(|channel| (f64::from(channel) / 255.0 * brightness) as f32),
            contrast: contrast as f32,
            saturation: saturation as f32,
        };
        let table = grade.table().map(|table| assets.whole_image(table, gpu)).transpose()?;
        Ok(DrawCall {
            features: TABLE.when(table.is_some()),
            lookup: table.map(TextureSource::Texture),
            ..filter_call(&GRADE, &uniforms, self.target)
        })
    }
}

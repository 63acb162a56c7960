//! The passes that work on a group's picture before it is laid down.

use nalgebra_glm::{DVec2, UVec2};

use super::group_plan::GroupPlan;
use super::target_pool::{TargetFormat, TargetSpec};
use crate::base::Result;
use crate::base::math::Affine;
use crate::camera::Viewport;
use crate::effect::{Effect, Grade};
use crate::frame::pass_list::PassList;
use crate::frame::{Command, Kernel, ShaderCall, ShaderInputs, Target, TargetId};
use crate::gpu::{Blending, GpuAssets, Uploader};
use crate::layer::SceneView;

/// A wider blur is done on a picture of half the size, so that its cost does not grow with it.
const WIDEST_BLUR: f64 = 12.0;
const MAX_RADIUS: f64 = 4096.0;

/// The part of a target that holds a picture.
#[derive(Clone, Copy)]
struct FilterSource {
    target: TargetId,
    size: UVec2,
    /// Its texels to one of the group's.
    density: f64,
}

impl PassList {
    /// Takes the target that a group was drawn on, and returns the one that has the result.
    pub(crate) fn add_effects(
        &mut self,
        target: TargetId,
        effects: &[Effect],
        group: &GroupPlan,
        scene_view: &SceneView,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<TargetId> {
        let mut whole = FilterSource { target, size: group.stage.picture.size(), density: 1.0 };
        let in_pixels =
            |length: f64| (length * group.space.scale.product().abs().sqrt()).min(MAX_RADIUS);
        for effect in effects {
            match effect {
                &Effect::Blur(radius) if radius > 0.0 => {
                    let blurred = self.blur(whole, in_pixels(radius));
                    whole = if blurred.density < 1.0 {
                        let enlarged = self.new_like(whole);
                        self.consume(blurred, enlarged, Kernel::Copy)
                    } else {
                        blurred
                    };
                }
                Effect::Bloom(bloom)
                    if bloom.radius > 0.0 && bloom.strength > 0.0 && bloom.threshold < 1.0 =>
                {
                    let (bright, threshold) =
                        (self.new_halved(whole), bloom.threshold.max(0.0) as f32);
                    self.filter(whole, bright, Kernel::Halve { threshold }, Blending::Replace);
                    let glow = self.blur(bright, in_pixels(bloom.radius));
                    self.filter(
                        glow,
                        whole,
                        Kernel::Glow { strength: bloom.strength.min(1e3) as f32 },
                        Blending::Add,
                    );
                    self.targets.release(glow.target);
                }
                Effect::Blur(_) | Effect::Bloom(_) => {}
                Effect::Grade(grade) => whole = self.replace(whole, grading(grade, assets, gpu)?),
                Effect::Shader(shader) => {
                    let call = ShaderCall::new(
                        shader,
                        &group.space,
                        group.stage.to_picture(),
                        scene_view,
                        assets,
                        gpu,
                    )?;
                    let shading = self
                        .add_shading(ShaderInputs { call: Some(call), ..ShaderInputs::default() });
                    whole = self.replace(whole, Kernel::Custom(shading));
                }
            }
        }
        Ok(whole.target)
    }

    /// `radius` is in the group's pixels. The result may be smaller.
    fn blur(&mut self, mut held: FilterSource, radius: f64) -> FilterSource {
        while radius * held.density > WIDEST_BLUR {
            let halved = self.new_halved(held);
            held = self.consume(held, halved, Kernel::Halve { threshold: 0.0 });
        }
        let radius = (radius * held.density) as f32;
        (0..2).fold(held, |held, axis| self.replace(held, Kernel::Blur { axis, radius }))
    }

    fn replace(&mut self, source: FilterSource, kernel: Kernel) -> FilterSource {
        let result = self.new_like(source);
        if let Kernel::Custom(_) = kernel {
            // It may `discard`.
            let all = Viewport::new(result.size).to_gl();
            self.push(Target::Pooled(result.target), all, Command::Clear);
        }
        self.consume(source, result, kernel)
    }

    fn consume(
        &mut self,
        source: FilterSource,
        result: FilterSource,
        kernel: Kernel,
    ) -> FilterSource {
        self.filter(source, result, kernel, Blending::Replace);
        self.targets.release(source.target);
        result
    }

    fn filter(&mut self, from: FilterSource, to: FilterSource, kernel: Kernel, blending: Blending) {
        let mapping = Affine::scaling(DVec2::repeat(from.density / to.density));
        let command = Command::Filter {
            source: from.target,
            size: from.size.into(),
            mapping,
            kernel,
            blending,
        };
        self.push(Target::Pooled(to.target), Viewport::new(to.size).to_gl(), command);
    }

    fn new_halved(&mut self, held: FilterSource) -> FilterSource {
        self.new_like(FilterSource {
            size: held.size.map(|side| side.div_ceil(2)),
            density: held.density / 2.0,
            ..held
        })
    }

    fn new_like(&mut self, held: FilterSource) -> FilterSource {
        let spec = TargetSpec { format: TargetFormat::Color, size: held.size.into() };
        FilterSource { target: self.targets.acquire(spec), ..held }
    }
}

fn grading(grade: &Grade, assets: &mut GpuAssets, gpu: &mut dyn Uploader) -> Result<Kernel> {
    let Grade { tint, brightness, contrast, saturation, .. } = *grade;
    Ok(Kernel::Grade {
        gain: [tint.r, tint.g, tint.b]
            .map(|channel| (f64::from(channel) / 255.0 * brightness) as f32),
        contrast: contrast as f32,
        saturation: saturation as f32,
        table: grade.table().map(|table| assets.whole_image(table, gpu)).transpose()?,
    })
}

//! The passes that merge silhouettes into a shadow mask, blur the mask, and draw it once, so that
//! overlapping shadows do not darken each other.

use nalgebra_glm::{DVec2, UVec2};

use super::pipeline::{BLUR, BlurUniforms, MASK, Source, filter_call};
use crate::base::math::{self, Affine};
use crate::camera::Viewport;
use crate::frame::pass::{Command, DrawRange, Target};
use crate::frame::pass_list::PassList;
use crate::frame::shader_inputs::{InputsId, TargetLookup};
use crate::frame::target_pool::TargetFormat;
use crate::gpu::{Blending, DrawCall, Material, ShadowCasters, ShadowUniforms, TargetId};

impl PassList {
    /// Draws shadows on the current surface, lit by the light map in `inputs`. If `keeps_mask` is
    /// true, this returns the mask for floors to sample, and the caller must release it.
    pub(in crate::frame) fn add_shadows(
        &mut self,
        silhouettes: impl Iterator<Item = DrawRange>,
        shadows: &ShadowCasters,
        inputs: Option<InputsId>,
        keeps_mask: bool,
    ) -> Option<TargetLookup<ShadowUniforms>> {
        let picture = self.surface.rect.picture;
        let room = self.largest_texture.saturating_sub(picture.size().max()) / 2;
        let margin = shadows.margin().min(room);
        let radius = shadows.blur.min(room as f32);
        let reach = radius.ceil() as u32;
        let size = picture.size().map(|side| side.saturating_add(2 * margin));
        let whole = Viewport::new(size);

        let mut mask = self.acquire(TargetFormat::Mask, size, Command::Clear([0.0; 4]));
        for mut range in silhouettes {
            for (index, entry) in range.projection.clip.iter_mut().enumerate() {
                *entry *= picture.size()[index % 2] as f32 / size[index % 2] as f32;
            }
            self.push(Target::Pooled(mask), whole, Command::Draw(range));
        }

        // Unless the mask is kept, the pass that draws it on the surface also does the second blur.
        for axis in (0..=usize::from(keeps_mask)).filter(|_| reach > 0) {
            let inset = UVec2::new(reach, reach * axis as u32);
            let blurred = self.acquire(TargetFormat::Mask, size, Command::Clear([0.0; 4]));
            let range =
                self.add_call(blur(mask, Source::new(&Affine::IDENTITY, size), axis, radius));
            self.push(
                Target::Pooled(blurred),
                whole.part(inset.cast(), size - 2 * inset),
                Command::Draw(range),
            );
            self.targets.release(std::mem::replace(&mut mask, blurred));
        }
        let [left, bottom, ..] = picture.to_gl().map(f64::from);
        let to_mask = DVec2::repeat(margin.into()) - DVec2::new(left, bottom);
        let source = Source::new(&Affine::IDENTITY.moved(to_mask), size);
        let material =
            Material { is_lit: true, ..Material::for_pass(Blending::Over, shadows.color) };
        let call =
            DrawCall { material, ..blur(mask, source, 1, if keeps_mask { 0.0 } else { radius }) };
        let range = DrawRange { inputs, ..self.add_call(call) };
        self.paint(range);
        if !keeps_mask {
            self.targets.release(mask);
            return None;
        }
        let uniforms = ShadowUniforms {
            shadow_color: shadows.color,
            to_shadow_mask: math::to_f32(to_mask),
            shadow_shift_per_lift: [0.0; 2],
        };
        Some(TargetLookup { target: mask, uniforms })
    }
}

fn blur(mask: TargetId, source: Source, axis: usize, radius: f32) -> DrawCall {
    DrawCall {
        features: MASK,
        ..filter_call(&BLUR, &BlurUniforms::new(source, axis, radius), mask)
    }
}

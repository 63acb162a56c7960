//! The passes that merge silhouettes in a mask, blur it, and lay it over the picture once.

use super::target_pool::{TargetFormat, TargetSpec};
use crate::camera::Viewport;
use crate::frame::pass_list::PassList;
use crate::frame::{Command, DrawRange, InputsId, ShadowMask, Target};
use crate::gpu::{Blending, ShadowCasters};

impl PassList {
    /// With `keeps_mask`, it returns the mask for floors to read, and that must be released.
    pub(crate) fn add_shadows(
        &mut self,
        silhouettes: impl Iterator<Item = DrawRange>,
        shadows: &ShadowCasters,
        shading: Option<InputsId>,
        keeps_mask: bool,
    ) -> Option<ShadowMask> {
        let picture = self.surface.stage.picture;
        let room = self.largest_texture.saturating_sub(picture.size().max()) / 2;
        let (margin, mut radius) = (shadows.margin().min(room), shadows.blur.min(room as f32));
        let reach = radius.ceil() as u32;
        let size: [u32; 2] = picture.size().map(|side| side.saturating_add(2 * margin)).into();
        let (spec, whole) = (TargetSpec { format: TargetFormat::Mask, size }, Viewport::new(size));

        let mut mask = self.targets.acquire(spec);
        self.push(Target::Pooled(mask), whole.to_gl(), Command::Clear);
        for mut drawing in silhouettes {
            for (index, entry) in drawing.projection.clip.iter_mut().enumerate() {
                *entry *= picture.size()[index % 2] as f32 / size[index % 2] as f32;
            }
            self.push(Target::Pooled(mask), whole.to_gl(), Command::Draw(drawing));
        }

        // Unless the mask is kept, its second blur is the pass that lays it down.
        for axis in (0..=usize::from(keeps_mask)).filter(|_| reach > 0) {
            let inset = [reach, reach * axis as u32];
            let part =
                whole.part(inset.map(|it| it as i32), [0, 1].map(|it| size[it] - 2 * inset[it]));
            let (color, blending) = ([1.0; 4], Blending::Replace);
            let blurred = self.targets.acquire(spec);
            let blur = Command::Blur {
                mask,
                offset: [0.0; 2],
                axis,
                radius,
                color,
                blending,
                shading: None,
            };
            self.push(Target::Pooled(blurred), part.to_gl(), blur);
            self.targets.release(std::mem::replace(&mut mask, blurred));
        }
        if keeps_mask {
            radius = 0.0;
        }
        let [left, bottom, ..] = picture.to_gl();
        let (offset, color) =
            ([left, bottom].map(|edge| margin as f32 - edge as f32), shadows.color);
        let composite = Command::Blur {
            mask,
            offset,
            axis: 1,
            radius,
            color,
            blending: Blending::Over,
            shading,
        };
        self.paint(composite);
        if !keeps_mask {
            self.targets.release(mask);
        }
        keeps_mask.then_some(ShadowMask { mask, offsets: [offset, [0.0; 2]], color })
    }
}

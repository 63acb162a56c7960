//! Turns meshes into passes, from the bottom layer up.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::target_pool::{TargetFormat, TargetPool, TargetSpec};
use super::{Command, Pass, Target, TargetId};
use crate::base::{Color, Rect, math};
use crate::camera::Viewport;
use crate::layer::LayerView;
use crate::mesh::{Batch, Blending, Mesh, MeshId, Projection, Silhouettes};

#[derive(Default)]
pub(super) struct PassList {
    pub passes: Vec<Pass>,
    pub targets: TargetPool,
}

impl PassList {
    pub fn begin_frame(&mut self) {
        self.passes.clear();
        self.targets.begin_frame();
    }

    pub fn add_background(&mut self, picture: Viewport, color: Color) {
        let blending = if color.a == 255 { Blending::Replace } else { Blending::Over };
        self.push(
            Target::Host,
            picture.to_gl(),
            Command::Fill { color: color.premultiplied(1.0), blending },
        );
    }

    pub fn add_layer(&mut self, mesh: &Mesh, view: &LayerView) {
        if mesh.batches.is_empty() {
            return;
        }
        let picture = view.scene.camera.picture;
        let projection = view.projection(mesh.origin);
        let draw = |batches: Range<usize>, backdrop| Command::Draw {
            mesh: mesh.id,
            batches,
            projection,
            backdrop,
        };

        let mut first = 0;
        if let Some(shadows) = &mesh.shadows {
            self.add_shadows(mesh.id, shadows, picture, projection);
            first = shadows.batches;
        }
        // A batch that reads the backdrop must see all that came before it, so it is a pass of its
        // own.
        let share_a_pass =
            |a: &Batch, b: &Batch| !a.material.reads_backdrop() && !b.material.reads_backdrop();
        for batches in mesh.batches[first..].chunk_by(share_a_pass) {
            let range = first..first + batches.len();
            first = range.end;
            if !batches[0].material.reads_backdrop() {
                self.push(Target::Host, picture.to_gl(), draw(range, None));
            } else if let Some(backdrop) =
                self.copy_backdrop(picture, &on_screen(view, mesh.origin, &batches[0]))
            {
                self.push(Target::Host, picture.to_gl(), draw(range, Some(backdrop)));
                self.targets.release(backdrop);
            }
        }
    }

    /// Merges silhouettes in a mask, which is then blurred and laid over the picture once.
    fn add_shadows(
        &mut self,
        mesh: MeshId,
        shadows: &Silhouettes,
        picture: Viewport,
        mut projection: Projection,
    ) {
        // The mask has a margin, since the blur reaches into the picture from outside it.
        let margin = shadows.blur.ceil() as u32;
        let size: [u32; 2] = picture.size().map(|side| side.saturating_add(2 * margin)).into();
        for (index, entry) in projection.clip.iter_mut().enumerate() {
            *entry *= picture.size()[index % 2] as f32 / size[index % 2] as f32;
        }
        let spec = TargetSpec { format: TargetFormat::Mask, size };
        let whole = Viewport::new(size);
        let radius = shadows.blur;

        let mut mask = self.targets.acquire(spec);
        let silhouettes =
            Command::Draw { mesh, batches: 0..shadows.batches, projection, backdrop: None };
        self.push(Target::Pooled(mask), whole.to_gl(), Command::Clear);
        self.push(Target::Pooled(mask), whole.to_gl(), silhouettes);
        if margin > 0 {
            let blurred = self.targets.acquire(spec);
            let columns = whole.part([margin as i32, 0], [picture.size().x, size[1]]);
            let across = Command::Blur {
                mask,
                offset: [0.0; 2],
                axis: 0,
                radius,
                color: [1.0; 4],
                blending: Blending::Replace,
            };
            self.push(Target::Pooled(blurred), columns.to_gl(), across);
            self.targets.release(mask);
            mask = blurred;
        }
        let [left, bottom, ..] = picture.to_gl();
        let offset = [left, bottom].map(|edge| margin as f32 - edge as f32);
        let down = Command::Blur {
            mask,
            offset,
            axis: 1,
            radius,
            color: shadows.color,
            blending: Blending::Over,
        };
        self.push(Target::Host, picture.to_gl(), down);
        self.targets.release(mask);
    }

    /// Copies a part of the screen to a target, unless none of it is in the picture.
    fn copy_backdrop(&mut self, picture: Viewport, part: &Rect) -> Option<TargetId> {
        let framebuffer = Viewport::new(picture.framebuffer_size());
        let part = part.intersection(&picture.rect()).intersection(&framebuffer.rect());
        if part.is_empty() {
            return None;
        }
        let corner = part.min.map(math::floor);
        let size = part.max.map(math::ceil) - corner;
        let part = framebuffer.part(corner.map(|at| at as i32), size.map(|side| side as u32));
        let copy = self.targets.acquire(TargetSpec {
            format: TargetFormat::LikeHost,
            size: framebuffer.size().into(),
        });
        self.push(Target::Pooled(copy), part.to_gl(), Command::CopyHost);
        Some(copy)
    }

    fn push(&mut self, target: Target, viewport: [i32; 4], command: Command) {
        self.passes.push(Pass { target, viewport, command });
    }
}

/// The part of the screen that a batch may touch, with a pixel to spare for snapping to texels.
fn on_screen(view: &LayerView, origin: DVec2, batch: &Batch) -> Rect {
    let Some(bounds) = batch.bounds else { return view.scene.camera.picture.rect() };
    let corners = bounds.moved(origin).corners().map(|corner| view.to_screen(corner));
    Rect::bounding(corners).grown(DVec2::repeat(1.0))
}

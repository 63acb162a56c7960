//! The passes that start a surface for layers to be drawn on, and lay it on the one around it.

use super::group_plan::{GroupPlan, TargetRect};
use super::target_pool::{TargetFormat, TargetSpec};
use crate::base::Rect;
use crate::base::math::Affine;
use crate::camera::Viewport;
use crate::frame::pass_list::PassList;
use crate::frame::{Command, Composite, Target, TargetId};
use crate::gpu::Blending;
use crate::gpu::atlas::TextureId;
use crate::layer::Canvas;

/// What layers are drawn on.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub target: Target,
    /// For a canvas, only its picture means anything.
    pub stage: TargetRect,
}

impl PassList {
    pub(crate) fn open_canvas(&mut self, canvas: &Canvas, color: [f32; 4]) {
        let target = self.acquire_for(canvas, TargetFormat::Color);
        self.open(target, TargetRect::new(Viewport::new(canvas.size)), color);
    }

    pub(crate) fn acquire_for(&mut self, canvas: &Canvas, format: TargetFormat) -> TargetId {
        // Asking for more than is needed spares a new target on each frame of a zoom.
        let size = canvas.size.map(|side| side.next_multiple_of(256));
        self.targets.acquire(TargetSpec { format, size })
    }

    pub(crate) fn close_canvas(&mut self, canvas: &Canvas, blending: Blending) {
        let (source, composite) =
            (self.close(), Composite { is_smooth: canvas.is_smooth, ..Composite::plain(blending) });
        self.composite(source, canvas.mapping(), composite, &Rect::EVERYWHERE);
    }

    pub(crate) fn open_group(&mut self, stage: TargetRect) {
        let spec = TargetSpec { format: TargetFormat::Color, size: stage.picture.size().into() };
        let target = self.targets.acquire(spec);
        self.open(target, stage, [0.0; 4]);
    }

    /// Lays down a group that has been [closed](Self::close).
    pub(crate) fn composite_group(&mut self, source: TargetId, group: &GroupPlan) {
        let mapping = self.surface.stage.to_picture().then(&group.stage.to_picture().inverse());
        self.composite(source, mapping, group.composite, &group.bounds);
    }

    /// Closes the surface, and replaces a part of a texture with it.
    pub(crate) fn close_into(&mut self, texture: TextureId, part: Viewport) {
        let (stage, corner) = (self.surface.stage, part.rect().min);
        let (source, composite) = (self.close(), Composite::plain(Blending::Replace));
        let mapping = Affine::IDENTITY.moved(-corner).then(&stage.to_picture().inverse());
        let [left, _, width, height] = part.to_gl();
        let command = Command::Composite { source, mapping, composite, backdrop: None };
        self.push(Target::Texture(texture), [left, corner.y as i32, width, height], command);
        self.targets.release(source);
    }

    /// Copies a part of the surface to a target, unless none of it is in the picture.
    pub(crate) fn copy_backdrop(&mut self, part: &Rect) -> Option<TargetId> {
        let picture = self.surface.stage.picture;
        let size = picture.framebuffer_size();
        let part = picture.touched_by(&part.intersection(&Viewport::new(size).rect()))?;
        let (format, command) = match self.surface.target {
            Target::Pooled(source) => {
                let (mapping, composite) = (Affine::IDENTITY, Composite::plain(Blending::Replace));
                (
                    TargetFormat::Color,
                    Command::Composite { source, mapping, composite, backdrop: None },
                )
            }
            _ => (TargetFormat::LikeHost, Command::CopyHost),
        };
        let copy = self.targets.acquire(TargetSpec { format, size: size.into() });
        self.push(Target::Pooled(copy), part.to_gl(), command);
        Some(copy)
    }

    fn open(&mut self, target: TargetId, stage: TargetRect, color: [f32; 4]) {
        let target = Target::Pooled(target);
        self.outer.push(std::mem::replace(&mut self.surface, Surface { target, stage }));
        self.paint(Command::Fill { color, blending: Blending::Replace });
    }

    /// Goes back to the surface around this one, and returns what has been drawn.
    pub(crate) fn close(&mut self) -> TargetId {
        match self.outer.pop().map(|outer| std::mem::replace(&mut self.surface, outer).target) {
            Some(Target::Pooled(id)) => id,
            _ => unreachable!("only what has been opened is closed"),
        }
    }

    /// Paints a part of the surface with a target, and releases that.
    fn composite(&mut self, source: TargetId, mapping: Affine, composite: Composite, part: &Rect) {
        let reads_backdrop = composite.blending.in_shader().is_some();
        let backdrop = reads_backdrop.then(|| self.copy_backdrop(part)).flatten();
        if backdrop.is_some() == reads_backdrop
            && let Some(part) = self.surface.stage.picture.touched_by(part)
        {
            let command = Command::Composite { source, mapping, composite, backdrop };
            self.push(self.surface.target, part.to_gl(), command);
        }
        for target in backdrop.into_iter().chain([source]) {
            self.targets.release(target);
        }
    }
}

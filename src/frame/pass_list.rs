//! The passes of the frame that is being planned, and the stack of targets that they draw on.

use super::composite::added_light::keeps_alpha;
use super::pass::{Command, DrawRange, Pass, Target};
use super::shader_inputs::{InputsId, ShaderInputs};
use super::target_pool::{TargetFormat, TargetPool, TargetSpec};
use super::target_rect::TargetRect;
use crate::base::Rect;
use crate::camera::Viewport;
use crate::gpu::{Blending, DrawCall, TargetId};

pub(super) struct PassList {
    pub passes: Vec<Pass>,
    /// The draw calls that belong to no layer: lamps, filters and composites.
    pub calls: Vec<DrawCall>,
    /// By [`InputsId`].
    pub inputs: Vec<ShaderInputs>,
    pub targets: TargetPool,
    /// The surface that layers are being drawn on.
    pub surface: Surface,
    /// The parent surfaces, innermost last.
    outer: Vec<Surface>,
    pub largest_texture: u32,
}

/// A render target, and the camera's viewport on it.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub target: Target,
    format: TargetFormat,
    /// For a canvas, only the `picture` of this is meaningful.
    pub rect: TargetRect,
    /// The [`DrawRange::keeps_alpha`] of the passes on this surface.
    pub keeps_alpha: bool,
}

impl PassList {
    pub fn new(largest_texture: u32) -> Self {
        let rect = TargetRect::new(Viewport::new([0, 0]));
        Self {
            passes: Vec::new(),
            calls: Vec::new(),
            inputs: Vec::new(),
            targets: TargetPool::default(),
            surface: Surface {
                target: Target::Host,
                format: TargetFormat::LikeHost,
                rect,
                keeps_alpha: false,
            },
            outer: Vec::new(),
            largest_texture,
        }
    }

    pub fn begin_frame(&mut self, picture: Viewport) {
        self.surface.rect = TargetRect::new(picture);
        self.passes.clear();
        self.calls.clear();
    }

    #[inline]
    pub fn push(&mut self, target: Target, viewport: Viewport, command: Command) {
        self.passes.push(Pass { target, viewport: viewport.to_gl(), command });
    }

    /// Adds a pass that draws on the current surface's viewport.
    #[inline]
    pub fn paint(&mut self, range: DrawRange) {
        self.paint_part(self.surface.rect.picture, range);
    }

    #[inline]
    pub fn paint_part(&mut self, part: Viewport, range: DrawRange) {
        let range = DrawRange { keeps_alpha: self.surface.keeps_alpha, ..range };
        self.push(self.surface.target, part, Command::Draw(range));
    }

    /// Stores a call that belongs to no layer, and returns the range that draws it.
    pub fn add_call(&mut self, call: DrawCall) -> DrawRange {
        self.calls.push(call);
        DrawRange {
            calls: self.calls.len() - 1..self.calls.len(),
            quads: call.quads(),
            ..DrawRange::default()
        }
    }

    pub fn add_inputs(&mut self, inputs: ShaderInputs) -> InputsId {
        self.inputs.push(inputs);
        InputsId(self.inputs.len() - 1)
    }

    /// Borrows a target from the pool, and adds `first` as its first pass. That command must not
    /// depend on the target's old contents.
    pub fn acquire(
        &mut self,
        format: TargetFormat,
        size: impl Into<[u32; 2]>,
        first: Command,
    ) -> TargetId {
        let size = size.into();
        let target = self.targets.acquire(TargetSpec { format, size }, self.largest_texture);
        self.push(Target::Pooled(target), Viewport::new(size), first);
        target
    }

    /// Makes a new target the current surface, and clears it to `color`. The target is meant to be
    /// composited with `Over`.
    pub fn open(&mut self, rect: TargetRect, color: [f32; 4]) {
        let format = TargetFormat::Color;
        let target =
            Target::Pooled(self.acquire(format, rect.picture.size(), Command::Clear(color)));
        let surface = Surface { target, format, rect, keeps_alpha: true };
        self.outer.push(std::mem::replace(&mut self.surface, surface));
    }

    /// [Opens](Self::open) a transparent target that will be composited with the given blending.
    pub fn open_for(&mut self, rect: TargetRect, composited_by: Blending) {
        self.open(rect, [0.0; 4]);
        self.surface.keeps_alpha = keeps_alpha(composited_by);
    }

    /// Makes a stand-in for the host's framebuffer the current surface, and copies the host's
    /// pixels to it if `needs_pixels` is true. Returns false, and does nothing, if the viewport is
    /// wholly off the framebuffer.
    pub fn open_copy_of_host(&mut self, needs_pixels: bool) -> bool {
        let Some(copy) = self.copy_backdrop(&Rect::EVERYWHERE) else { return false };
        if let Some(pass) = self.passes.last_mut().filter(|_| !needs_pixels) {
            pass.command = Command::Invalidate;
        }
        self.outer.push(self.surface);
        self.surface.target = Target::Pooled(copy);
        true
    }

    /// Goes back to the parent surface. Returns the closed surface's target, which the caller must
    /// release.
    pub fn close(&mut self) -> TargetId {
        match self.outer.pop().map(|outer| std::mem::replace(&mut self.surface, outer).target) {
            Some(Target::Pooled(id)) => id,
            _ => unreachable!("only what has been opened is closed"),
        }
    }

    /// Copies a part of the current surface to a new target, which the caller must release. Returns
    /// `None` if the part is outside the viewport.
    pub fn copy_backdrop(&mut self, part: &Rect) -> Option<TargetId> {
        let Surface { target, format, rect: TargetRect { picture, .. }, .. } = self.surface;
        let size = picture.framebuffer_size();
        let part = picture.touched_by(&part.intersection(&Viewport::new(size).rect()))?;
        let copy =
            self.targets.acquire(TargetSpec { format, size: size.into() }, self.largest_texture);
        self.push(Target::Pooled(copy), part, Command::CopyFrom(target));
        Some(copy)
    }
}

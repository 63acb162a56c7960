//! The passes that open a canvas or a group, and composite it onto its parent surface.

use super::added_light::AddedLight;
use super::group_plan::GroupPlan;
use super::pipeline::Composite;
use crate::base::Rect;
use crate::base::math::Affine;
use crate::camera::Viewport;
use crate::frame::pass::{Command, Cut, DrawRange, Target};
use crate::frame::pass_list::PassList;
use crate::frame::target_rect::TargetRect;
use crate::gpu::{Blending, TargetId, TextureId};
use crate::layer::Canvas;

impl PassList {
    pub(in crate::frame) fn open_canvas(&mut self, canvas: &Canvas, blending: Blending) {
        self.open_for(TargetRect::new(Viewport::new(canvas.size)), blending);
    }

    pub(in crate::frame) fn close_canvas(
        &mut self,
        canvas: &Canvas,
        blending: Blending,
        split_light: Option<AddedLight>,
    ) {
        let source = self.close();
        let composite =
            Composite { is_smooth: canvas.is_smooth, split_light, ..Composite::plain(blending) };
        self.composite(source, &canvas.mapping(), &composite, &Rect::EVERYWHERE);
    }

    /// Composites a group that has been [closed](Self::close).
    pub(in crate::frame) fn composite_group(&mut self, source: TargetId, group: &GroupPlan) {
        let mapping = self.surface.rect.to_picture().then(&group.rect.to_picture().inverse());
        self.composite(source, &mapping, &group.composite, &group.bounds);
    }

    /// Closes a surface that has its parent's coordinates, and composites it over the parent.
    pub(in crate::frame) fn close_over(&mut self) {
        let source = self.close();
        let composite = Composite::plain(Blending::Over);
        self.composite(source, &Affine::IDENTITY, &composite, &Rect::EVERYWHERE);
    }

    /// Fades a viewport of a target by the alpha of a mask. `to_picture` maps the target's pixels
    /// to those of the camera's viewport.
    pub(in crate::frame) fn cut(
        &mut self,
        (target, viewport): (Target, Viewport),
        to_picture: &Affine,
        (mask, mask_rect): (TargetId, TargetRect),
        cut: Cut,
    ) {
        let mapping = to_picture.then(&mask_rect.to_picture().inverse());
        let clip = Some(mapping.then(&mask_rect.picture.rect().to_unit()));
        let call = Composite { clip, ..Composite::plain(Blending::Over) }.call(mask, &mapping);
        let range = DrawRange { cut: Some(cut), ..self.add_call(call) };
        self.push(target, viewport, Command::Draw(range));
    }

    /// Closes a surface that has its parent's coordinates, and replaces the parent's viewport with
    /// it.
    pub(in crate::frame) fn close_in_place(&mut self) {
        let source = self.close();
        let whole = Viewport::new(self.surface.rect.picture.framebuffer_size());
        self.composite(
            source,
            &Affine::IDENTITY,
            &Composite::plain(Blending::Replace),
            &whole.rect(),
        );
    }

    /// Closes the surface, and replaces a part of a texture with it.
    pub(in crate::frame) fn close_into(&mut self, texture: TextureId, part: Viewport) {
        let rect = self.surface.rect;
        let corner = part.rect().min;
        let source = self.close();
        let mapping = Affine::IDENTITY.moved(-corner).then(&rect.to_picture().inverse());
        let range = self.add_call(Composite::plain(Blending::Replace).call(source, &mapping));
        self.push(Target::Texture(texture), part.upside_down(), Command::Draw(range));
        self.targets.release(source);
    }

    /// Composites `source` onto a part of the current surface, and releases `source`.
    fn composite(
        &mut self,
        source: TargetId,
        mapping: &Affine,
        composite: &Composite,
        part: &Rect,
    ) {
        let reads_backdrop = composite.blending.in_shader().is_some();
        let backdrop = reads_backdrop.then(|| self.copy_backdrop(part)).flatten();
        if backdrop.is_some() == reads_backdrop
            && let Some(part) = self.surface.rect.picture.touched_by(part)
        {
            let range = DrawRange { backdrop, ..self.add_call(composite.call(source, mapping)) };
            self.paint_part(part, range);
            if let Some(call) = composite.light_call(source, mapping) {
                let range = self.add_call(call);
                self.paint_part(part, range);
            }
        }
        for target in backdrop.into_iter().chain([source]) {
            self.targets.release(target);
        }
    }
}

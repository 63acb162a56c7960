//! The passes that start a canvas or a group, and composite it on the surface around it.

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

    /// Closes a surface that lies on the one around it, and paints it over that.
    pub(in crate::frame) fn close_over(&mut self) {
        let source = self.close();
        let composite = Composite::plain(Blending::Over);
        self.composite(source, &Affine::IDENTITY, &composite, &Rect::EVERYWHERE);
    }

    /// Fades a picture by the alpha of a mask. `to_picture` takes a point of its target to one of the camera's picture.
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

    /// Closes a surface that lies on the one around it, and replaces the picture there with it.
    pub(in crate::frame) fn close_in_place(&mut self) {
        let (source, whole) =
            (self.close(), Viewport::new(self.surface.rect.picture.framebuffer_size()));
        self.composite(
            source,
            &Affine::IDENTITY,
            &Composite::plain(Blending::Replace),
            &whole.rect(),
        );
    }

    /// Closes the surface, and replaces a part of a texture with it.
    pub(in crate::frame) fn close_into(&mut self, texture: TextureId, part: Viewport) {
        let (rect, corner) = (self.surface.rect, part.rect().min);
        let (source, mapping) =
            (self.close(), Affine::IDENTITY.moved(-corner).then(&rect.to_picture().inverse()));
        let range = self.add_call(Composite::plain(Blending::Replace).call(source, &mapping));
        self.push(Target::Texture(texture), part.upside_down(), Command::Draw(range));
        self.targets.release(source);
    }

    /// Paints a part of the surface with a target, and releases that.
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

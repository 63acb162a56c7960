//! Turns meshes into passes, from the bottom layer up.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::interleave::{Cursor, interleave};
use super::target_pool::{TargetFormat, TargetPool, TargetSpec};
use super::{Command, Drawing, Pass, Target, TargetId};
use crate::base::{Color, Rect, math};
use crate::camera::Viewport;
use crate::layer::{Canvas, LayerView, Role};
use crate::mesh::{Batch, Blending, Mesh};
use crate::scene::Linked;

#[derive(Default)]
pub(super) struct PassList {
    pub passes: Vec<Pass>,
    pub targets: TargetPool,
    /// What layers are being drawn on.
    pub surface: Target,
    pub largest_texture: u32,
    /// Scratch: all that each member of a set has to draw, and how far it has come.
    drawings: Vec<Drawing>,
    cursors: Vec<Cursor>,
}

impl PassList {
    pub fn begin_frame(&mut self, largest_texture: u32) {
        self.largest_texture = largest_texture;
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

    pub fn open_canvas(&mut self, canvas: &Canvas) {
        // Asking for more than is needed spares a new target on each frame of a zoom.
        let size = canvas.size.map(|side| side.next_multiple_of(256));
        self.surface =
            Target::Pooled(self.targets.acquire(TargetSpec { format: TargetFormat::Color, size }));
        let clear = Command::Fill { color: [0.0; 4], blending: Blending::Replace };
        self.push(self.surface, Viewport::new(canvas.size).to_gl(), clear);
    }

    pub fn close_canvas(&mut self, canvas: &Canvas, blending: Blending) {
        let Target::Pooled(source) = std::mem::take(&mut self.surface) else { return };
        let (picture, mapping) = (canvas.picture(), canvas.mapping());
        let reads_backdrop = blending.in_shader().is_some();
        let backdrop =
            reads_backdrop.then(|| self.copy_backdrop(picture, &picture.rect())).flatten();
        if backdrop.is_some() == reads_backdrop {
            self.push(
                Target::Host,
                picture.to_gl(),
                Command::Resample { source, mapping, blending, backdrop },
            );
        }
        for target in backdrop.into_iter().chain([source]) {
            self.targets.release(target);
        }
    }

    /// `mesh_of` gives the mesh of a member, by its rank.
    pub fn add_linked<'a>(&mut self, set: &Linked<'_>, mesh_of: impl Fn(usize) -> &'a Mesh) {
        let drawing_of = |rank: usize| {
            let mesh = mesh_of(rank);
            let batches = usize::from(mesh.shadows.is_some())..mesh.batches.len();
            Drawing::new(mesh.id, batches, set.members[rank].view.projection(mesh.origin))
        };
        // Most layers are on their own, and need none of what follows.
        if let [only] = set.members
            && mesh_of(0).shadows.is_none()
        {
            return self.add_drawing(drawing_of(0), mesh_of(0), &only.view);
        }
        let mut drawings = std::mem::take(&mut self.drawings);
        drawings.clear();
        drawings.extend((0..set.members.len()).map(drawing_of));

        let mut shade = None;
        if let Some(shadows) = (0..drawings.len()).find_map(|rank| mesh_of(rank).shadows) {
            let casters = drawings.iter().filter(|drawing| drawing.batches.start > 0);
            let silhouettes = casters.map(|drawing| Drawing { batches: 0..1, ..drawing.clone() });
            let first = &set.members[0];
            let has_floors = first.role == Some(Role::Floor);
            shade = self.add_shadows(
                silhouettes,
                &shadows,
                first.view.scene.camera.picture,
                has_floors,
            );
        }
        for (drawing, member) in drawings.iter_mut().zip(set.members) {
            drawing.shade = shade.filter(|_| member.role == Some(Role::Floor)).map(|mut shade| {
                let down = member.view.turn.column(1) * member.view.scale.y;
                shade.offsets[1] = [down.x as f32, -down.y as f32];
                shade
            });
        }

        if set.is_interleaved {
            let mut cursors = std::mem::take(&mut self.cursors);
            let strata = |rank| (&mesh_of(rank).strata[..], set.common_depth(rank));
            interleave(drawings.len(), strata, &mut cursors, |rank, quads| {
                let (mesh, all) = (mesh_of(rank), drawings[rank].batches.clone());
                let before = |is_before: &dyn Fn(Range<u32>) -> bool| {
                    all.start
                        + mesh.batches[all.clone()].partition_point(|it| is_before(it.draw.quads()))
                };
                let batches =
                    before(&|it| it.end <= quads.start)..before(&|it| it.start < quads.end);
                self.add_drawing(
                    Drawing { batches, quads, ..drawings[rank].clone() },
                    mesh,
                    &set.members[rank].view,
                );
            });
            self.cursors = cursors;
        } else {
            for (rank, drawing) in drawings.drain(..).enumerate() {
                self.add_drawing(drawing, mesh_of(rank), &set.members[rank].view);
            }
        }
        if let Some(shade) = shade {
            self.targets.release(shade.mask);
        }
        self.drawings = drawings;
    }

    fn add_drawing(&mut self, drawing: Drawing, mesh: &Mesh, view: &LayerView) {
        let (picture, batches) = (view.scene.camera.picture, drawing.batches.clone());
        let Some(first) = mesh.batches[batches.clone()].first() else { return };
        if !first.material.reads_backdrop() {
            return self.push(self.surface, picture.to_gl(), Command::Draw(drawing));
        }
        // Each must see all that came before it, so it is a pass of its own.
        for index in batches {
            let part = on_screen(view, mesh.origin, &mesh.batches[index]);
            if let Some(copy) = self.copy_backdrop(picture, &part) {
                let drawing =
                    Drawing { batches: index..index + 1, backdrop: Some(copy), ..drawing.clone() };
                self.push(Target::Host, picture.to_gl(), Command::Draw(drawing));
                self.targets.release(copy);
            }
        }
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

    pub(super) fn push(&mut self, target: Target, viewport: [i32; 4], command: Command) {
        self.passes.push(Pass { target, viewport, command });
    }
}

/// The part of the screen that a batch may touch, with a pixel to spare for snapping to texels.
fn on_screen(view: &LayerView, origin: DVec2, batch: &Batch) -> Rect {
    let Some(bounds) = batch.bounds else { return view.scene.camera.picture.rect() };
    let corners = bounds.moved(origin).corners().map(|corner| view.to_screen(corner));
    Rect::bounding(corners).grown(DVec2::repeat(1.0))
}

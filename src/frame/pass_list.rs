//! Turns meshes into passes, from the bottom layer up.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::composite::group_plan::Stage;
use super::composite::surface::Surface;
use super::depth_group_plan::LayerPlan;
use super::interleave::{Cursor, interleave};
use super::{Command, Drawing, Pass, Shading, ShadingId, Target, TargetPool};
use crate::base::{Color, Rect};
use crate::camera::Viewport;
use crate::gpu::{Batch, Blending, Mesh};
use crate::layer::{LayerView, Role};
use crate::scene::{Linked, ShownLayer};

pub(super) struct PassList {
    pub passes: Vec<Pass>,
    pub targets: TargetPool,
    /// By [`ShadingId`].
    pub shadings: Vec<Shading>,
    /// What layers are being drawn on.
    pub surface: Surface,
    /// Those that it will be laid on, from the last to the first.
    pub outer: Vec<Surface>,
    pub largest_texture: u32,
    /// Scratch: all that each member of a set has to draw, and how far it has come.
    drawings: Vec<Drawing>,
    cursors: Vec<Cursor>,
}

impl PassList {
    pub fn new(largest_texture: u32) -> Self {
        Self {
            passes: Vec::new(),
            targets: TargetPool::default(),
            shadings: Vec::new(),
            surface: Surface { target: Target::Host, stage: Stage::new(Viewport::new([0, 0])) },
            outer: Vec::new(),
            largest_texture,
            drawings: Vec::new(),
            cursors: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self, picture: Viewport) {
        self.surface.stage = Stage::new(picture);
        self.passes.clear();
        self.targets.begin_frame();
    }

    pub fn add_background(&mut self, color: Color) {
        let blending = if color.a == 255 { Blending::Replace } else { Blending::Over };
        self.paint(Command::Fill { color: color.premultiplied(1.0), blending });
    }

    pub fn add_shading(&mut self, shading: Shading) -> ShadingId {
        self.shadings.push(shading);
        ShadingId(self.shadings.len() - 1)
    }

    /// `plans` are those of the set's members, and `meshes` are all that there are.
    pub fn add_linked(&mut self, set: &Linked<'_>, plans: &[LayerPlan], meshes: &[Mesh]) {
        let mesh_of = |rank: usize| &meshes[plans[rank].mesh.0];
        let drawing_of = |rank: usize| Drawing {
            shading: plans[rank].shading,
            ..Drawing::of(mesh_of(rank), &set.members[rank].view)
        };
        // Most layers are on their own, and need none of what follows.
        if let [only] = set.members
            && mesh_of(0).shadows.is_none()
        {
            return self.add_drawing(drawing_of(0), mesh_of(0), &only.view);
        }

        let mut shade = None;
        if let Some(shadows) = (0..plans.len()).find_map(|rank| mesh_of(rank).shadows) {
            let casters = (0..plans.len()).filter(|&rank| mesh_of(rank).shadows.is_some());
            let silhouettes =
                casters.map(|rank| Drawing { batches: 0..1, shading: None, ..drawing_of(rank) });
            let has_floors = set.members[0].role == Some(Role::Floor);
            shade =
                self.add_shadows(silhouettes, &shadows, plans[plans.len() - 1].shading, has_floors);
        }
        let shaded = |_: &mut Self, rank: usize| {
            let ShownLayer { role, view, .. } = &set.members[rank];
            let shade = shade.filter(|_| *role == Some(Role::Floor)).map(|mut shade| {
                let down = view.turn.column(1) * view.scale.y;
                shade.offsets[1] = [down.x as f32, -down.y as f32];
                shade
            });
            Drawing { shade, ..drawing_of(rank) }
        };
        self.add_by_depth(set, meshes, shaded);
        if let Some(shade) = shade {
            self.targets.release(shade.mask);
        }
    }

    /// `drawing_of` gives all that a member has to draw, by its rank.
    pub fn add_by_depth(
        &mut self,
        set: &Linked<'_>,
        meshes: &[Mesh],
        mut drawing_of: impl FnMut(&mut Self, usize) -> Drawing,
    ) {
        let mut drawings = std::mem::take(&mut self.drawings);
        drawings.extend((0..set.members.len()).map(|rank| drawing_of(self, rank)));
        if set.is_interleaved {
            let mut cursors = std::mem::take(&mut self.cursors);
            let mesh_of = |rank: usize| &meshes[drawings[rank].mesh.0];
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
            for (drawing, member) in drawings.iter().zip(set.members) {
                self.add_drawing(drawing.clone(), &meshes[drawing.mesh.0], &member.view);
            }
        }
        drawings.clear();
        self.drawings = drawings;
    }

    fn add_drawing(&mut self, drawing: Drawing, mesh: &Mesh, view: &LayerView) {
        let batches = drawing.batches.clone();
        let Some(first) = mesh.batches[batches.clone()].first() else { return };
        if !first.material.reads_backdrop() {
            return self.paint(Command::Draw(drawing));
        }
        // Each must see all that came before it, so it is a pass of its own.
        for index in batches {
            if let Some(copy) =
                self.copy_backdrop(&on_screen(view, mesh.origin, &mesh.batches[index]))
            {
                let drawing =
                    Drawing { batches: index..index + 1, backdrop: Some(copy), ..drawing.clone() };
                self.paint(Command::Draw(drawing));
                self.targets.release(copy);
            }
        }
    }

    /// Adds a pass over the picture on the surface.
    pub fn paint(&mut self, command: Command) {
        self.push(self.surface.target, self.surface.stage.picture.to_gl(), command);
    }

    pub fn push(&mut self, target: Target, viewport: [i32; 4], command: Command) {
        self.passes.push(Pass { target, viewport, command });
    }
}

/// The part of the screen that a batch may touch, with a pixel to spare for snapping to texels.
fn on_screen(view: &LayerView, origin: DVec2, batch: &Batch) -> Rect {
    let Some(bounds) = batch.bounds else { return view.scene.camera.picture.rect() };
    let corners = bounds.moved(origin).corners().map(|corner| view.to_screen(corner));
    Rect::bounding(corners).grown(DVec2::repeat(1.0))
}

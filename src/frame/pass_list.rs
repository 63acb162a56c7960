//! Turns meshes into passes, from the bottom layer up.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::composite::group_plan::TargetRect;
use super::composite::surface::Surface;
use super::depth_group_plan::LayerPlan;
use super::interleave::{Cursor, interleave};
use super::{Command, DrawRange, InputsId, Pass, ShaderInputs, Target, TargetPool};
use crate::base::{Color, Rect};
use crate::camera::Viewport;
use crate::gpu::{Batch, Blending, LayerDraws};
use crate::layer::{LayerView, Role};
use crate::scene::{DepthGroup, ShownLayer};

pub(super) struct PassList {
    pub passes: Vec<Pass>,
    pub targets: TargetPool,
    /// By [`InputsId`].
    pub shadings: Vec<ShaderInputs>,
    /// What layers are being drawn on.
    pub surface: Surface,
    /// Those that it will be laid on, from the last to the first.
    pub outer: Vec<Surface>,
    pub largest_texture: u32,
    /// Scratch: all that each member of a set has to draw, and how far it has come.
    drawings: Vec<DrawRange>,
    cursors: Vec<Cursor>,
}

impl PassList {
    pub fn new(largest_texture: u32) -> Self {
        Self {
            passes: Vec::new(),
            targets: TargetPool::default(),
            shadings: Vec::new(),
            surface: Surface {
                target: Target::Host,
                stage: TargetRect::new(Viewport::new([0, 0])),
            },
            outer: Vec::new(),
            largest_texture,
            drawings: Vec::new(),
            cursors: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self, picture: Viewport) {
        self.surface.stage = TargetRect::new(picture);
        self.passes.clear();
        self.targets.begin_frame();
    }

    pub fn add_background(&mut self, color: Color) {
        let blending = if color.a == 255 { Blending::Replace } else { Blending::Over };
        self.paint(Command::Fill { color: color.premultiplied(1.0), blending });
    }

    pub fn add_shading(&mut self, shading: ShaderInputs) -> InputsId {
        self.shadings.push(shading);
        InputsId(self.shadings.len() - 1)
    }

    /// `plans` are those of the set's members, and `all_draws` are all that there are.
    pub fn add_linked(
        &mut self,
        set: &DepthGroup<'_>,
        plans: &[LayerPlan],
        all_draws: &[LayerDraws],
    ) {
        let draws_of = |rank: usize| &all_draws[plans[rank].draws.0];
        let drawing_of = |rank: usize| DrawRange {
            shading: plans[rank].shading,
            ..DrawRange::of(draws_of(rank), &set.members[rank].view)
        };
        // Most layers are on their own, and need none of what follows.
        if let [only] = set.members
            && draws_of(0).shadows.is_none()
        {
            return self.add_drawing(drawing_of(0), draws_of(0), &only.view);
        }

        let mut shade = None;
        if let Some(shadows) = (0..plans.len()).find_map(|rank| draws_of(rank).shadows) {
            let casters = (0..plans.len()).filter(|&rank| draws_of(rank).shadows.is_some());
            let silhouettes =
                casters.map(|rank| DrawRange { batches: 0..1, shading: None, ..drawing_of(rank) });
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
            DrawRange { shade, ..drawing_of(rank) }
        };
        self.add_by_depth(set, all_draws, shaded);
        if let Some(shade) = shade {
            self.targets.release(shade.mask);
        }
    }

    /// `drawing_of` gives all that a member has to draw, by its rank.
    pub fn add_by_depth(
        &mut self,
        set: &DepthGroup<'_>,
        all_draws: &[LayerDraws],
        mut drawing_of: impl FnMut(&mut Self, usize) -> DrawRange,
    ) {
        let mut drawings = std::mem::take(&mut self.drawings);
        drawings.extend((0..set.members.len()).map(|rank| drawing_of(self, rank)));
        if set.is_interleaved {
            let mut cursors = std::mem::take(&mut self.cursors);
            let draws_of = |rank: usize| &all_draws[drawings[rank].draws.0];
            let depth_runs = |rank| (&draws_of(rank).depth_runs[..], set.common_depth(rank));
            interleave(drawings.len(), depth_runs, &mut cursors, |rank, quads| {
                let (draws, all) = (draws_of(rank), drawings[rank].batches.clone());
                let before = |is_before: &dyn Fn(Range<u32>) -> bool| {
                    all.start
                        + draws.batches[all.clone()]
                            .partition_point(|it| is_before(it.draw.quads()))
                };
                let batches =
                    before(&|it| it.end <= quads.start)..before(&|it| it.start < quads.end);
                self.add_drawing(
                    DrawRange { batches, quads, ..drawings[rank].clone() },
                    draws,
                    &set.members[rank].view,
                );
            });
            self.cursors = cursors;
        } else {
            for (drawing, member) in drawings.iter().zip(set.members) {
                self.add_drawing(drawing.clone(), &all_draws[drawing.draws.0], &member.view);
            }
        }
        drawings.clear();
        self.drawings = drawings;
    }

    fn add_drawing(&mut self, drawing: DrawRange, draws: &LayerDraws, view: &LayerView) {
        let batches = drawing.batches.clone();
        let Some(first) = draws.batches[batches.clone()].first() else { return };
        if !first.material.reads_backdrop() {
            return self.paint(Command::Draw(drawing));
        }
        // Each must see all that came before it, so it is a pass of its own.
        for index in batches {
            if let Some(copy) =
                self.copy_backdrop(&on_screen(view, draws.origin, &draws.batches[index]))
            {
                let drawing = DrawRange {
                    batches: index..index + 1,
                    backdrop: Some(copy),
                    ..drawing.clone()
                };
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

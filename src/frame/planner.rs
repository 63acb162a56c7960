use super::linked_plan::{LayerPlan, LinkedPlan};
use super::mesh_cache::MeshCache;
use super::pass_list::PassList;
use super::schedule::{Schedule, Step};
use super::view_history::{View, ViewHistory};
use super::{Pass, Request, TargetPool};
use crate::atlas::Limits;
use crate::base::Result;
use crate::layer::{Job, SceneView};
use crate::mesh::{Art, Mesh, MeshContext, TypeMap, Uploader};
use crate::scene::{Linked, Scene};

/// What is left to do once all has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`MeshId`](crate::mesh::MeshId).
    pub meshes: &'a [Mesh],
    /// Whether any picture is spread over several pages of the atlas.
    pub is_multi_page: bool,
}

/// All that one renderer keeps from draw to draw on the CPU. The scene alone is enough to rebuild
/// it.
pub(crate) struct Planner {
    meshes: MeshCache,
    art: Art,
    shared: TypeMap,
    history: ViewHistory,
    passes: PassList,
    schedule: Schedule,
    /// Counts the stretches of steps within which a layer may hide those below it.
    pile: u64,
}

impl Planner {
    pub fn new(limits: Limits) -> Self {
        Self {
            meshes: MeshCache::default(),
            art: Art::new(limits),
            shared: TypeMap::default(),
            history: ViewHistory::default(),
            passes: PassList::new(limits.largest_texture),
            schedule: Schedule::default(),
            pile: 0,
        }
    }

    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.art.limits
    }

    /// How many layers it holds meshes for.
    pub fn mesh_count(&self) -> usize {
        self.meshes.len()
    }

    /// After an error it may believe in uploads that never happened, and must not be used again.
    pub fn plan(&mut self, request: &Request<'_>, gpu: &mut dyn Uploader) -> Result<()> {
        self.meshes.free_dropped(gpu);
        self.art.free_dropped(gpu)?;
        let (scene, largest_texture) = (request.scene, self.art.limits.largest_texture);
        let seen = scene.seen_by(request.camera);
        self.passes.begin_frame(seen.camera.picture);
        if seen.camera.picture.size().min() > 0 {
            self.schedule.make(request, &seen, &mut self.meshes, largest_texture);
            self.mesh_layers(scene, &seen, gpu)?;
            self.add_passes(scene);
        }
        Ok(())
    }

    /// The frame that was planned last.
    pub fn frame(&self) -> Frame<'_> {
        Frame {
            passes: &self.passes.passes,
            targets: &self.passes.targets,
            meshes: &self.meshes.meshes,
            is_multi_page: self.art.textures.atlas.is_multi_page(),
        }
    }

    /// Goes from the top down, so that each layer can leave out what those above it hide.
    fn mesh_layers(
        &mut self,
        scene: &Scene,
        seen: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Schedule { stack, plans, steps, .. } = &self.schedule;
        let Some(lowest) = stack.layers.first() else { return Ok(()) };
        let first_layer = scene.layer_at(lowest.place).settings().identity.number();
        let clock = self.history.record(View { camera: seen.camera, first_layer });
        self.art.begin_draw(clock, seen.time, gpu);
        let (art, shared, pile) = (&mut self.art, &mut self.shared, self.pile + 1);
        let mut context = MeshContext { art, shared, gpu, pile, is_lowest: false };
        for step in steps.iter().rev() {
            let &Step::Set(LinkedPlan { ref layers, is_interleaved, .. }) = step else {
                context.pile += 1;
                continue;
            };
            let set = Linked { scene, members: &stack.layers[layers.clone()], is_interleaved };
            context.is_lowest = layers.start == 0;
            for (rank, LayerPlan { material, mesh }) in plans[layers.clone()].iter().enumerate() {
                let (mesh, link) = (&mut self.meshes.meshes[mesh.0], set.link(rank));
                let job = Job { view: &set.members[rank].view, material, link: link.as_ref() };
                mesh.clear();
                set.layer(rank).mesh(&job, mesh, &mut context)?;
            }
        }
        self.pile = context.pile;
        self.art.end_draw(gpu)
    }

    fn add_passes(&mut self, scene: &Scene) {
        let (Schedule { stack, plans, steps, .. }, passes) = (&self.schedule, &mut self.passes);
        for run in steps.chunk_by(Step::shares_canvas_with) {
            let canvas = if let Step::Set(first) = &run[0] { first.canvas.as_ref() } else { None };
            if let Some((canvas, _)) = canvas {
                passes.open_canvas(canvas);
            }
            for step in run {
                match step {
                    Step::Background(color) => passes.add_background(*color),
                    &Step::Set(LinkedPlan { ref layers, is_interleaved, .. }) => {
                        let set = Linked {
                            scene,
                            members: &stack.layers[layers.clone()],
                            is_interleaved,
                        };
                        passes.add_linked(&set, |rank| {
                            &self.meshes.meshes[plans[layers.start + rank].mesh.0]
                        });
                    }
                    Step::Open(stage) => passes.open_group(*stage),
                    Step::Close(group) => passes.close_group(group),
                }
            }
            if let Some((canvas, blending)) = canvas {
                passes.close_canvas(canvas, *blending);
            }
        }
    }
}

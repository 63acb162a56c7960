use super::depth_group_plan::{LayerPlan, LinkedPlan};
use super::draws_cache::MeshCache;
use super::light::lamps::Lamps;
use super::light::light_map::LightMap;
use super::pass_list::PassList;
use super::schedule::{Schedule, Step};
use super::view_history::{View, ViewHistory};
use super::{Command, Pass, Request, ShaderCall, Shading, Target, TargetPool};
use crate::base::Result;
use crate::camera::Viewport;
use crate::effect::RenderTexture;
use crate::gpu::atlas::{ImageTextures, Limits};
use crate::gpu::{Art, Mesh, MeshContext, TypeMap, Uploader};
use crate::layer::{Job, SceneView};
use crate::scene::{Linked, Scene, ShownLayer};

/// What is left to do once all has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`MeshId`](crate::gpu::MeshId).
    pub meshes: &'a [Mesh],
    /// By [`ShadingId`](super::ShadingId).
    pub shadings: &'a [Shading],
    pub images: &'a ImageTextures,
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
    lamps: Lamps,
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
            lamps: Lamps::default(),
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
            let stage = scene.lighting().is_on().then(|| self.schedule.lit_stage()).flatten();
            let light_map =
                stage.map(|stage| LightMap::new(scene.lighting(), &seen, stage, &mut self.passes));
            self.mesh(scene, &seen, light_map.as_ref(), gpu)?;
            self.shade_layers(scene, &seen, light_map.as_ref(), gpu)?;
            if let Some(light_map) = &light_map {
                self.add_light(scene, light_map);
            }
            match request.texture {
                Some(texture) => self.add_passes_into(texture, request, &seen, gpu)?,
                None => self.add_passes(request, &seen, gpu)?,
            }
            if let Some(light_map) = light_map {
                light_map.release(&mut self.passes);
            }
        }
        Ok(())
    }

    /// The frame that was planned last.
    pub fn frame(&self) -> Frame<'_> {
        Frame {
            passes: &self.passes.passes,
            targets: &self.passes.targets,
            meshes: &self.meshes.meshes,
            shadings: &self.passes.shadings,
            images: &self.art.textures.images,
            is_multi_page: self.art.textures.atlas.is_multi_page(),
        }
    }

    /// Lets go of what the frame shared with the scene, which could not be freed or changed in place
    /// otherwise.
    pub fn end_frame(&mut self) {
        self.passes.shadings.clear();
    }

    fn mesh(
        &mut self,
        scene: &Scene,
        seen: &SceneView,
        light_map: Option<&LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Some(lowest) = self.schedule.stack.layers.first() else { return Ok(()) };
        let first_layer = scene.layer_at(lowest.place).settings().identity.number();
        let clock = self.history.record(View { camera: seen.camera, first_layer });
        self.art.begin_draw(clock, seen.time, gpu);
        self.mesh_layers(scene, seen, gpu)?;
        if let Some(light_map) = light_map {
            self.lamps.mesh(scene, seen, &light_map.canvas, &mut self.art);
        }
        self.art.end_draw(gpu)
    }

    /// Goes from the top down, so that each layer can leave out what those above it hide.
    fn mesh_layers(
        &mut self,
        scene: &Scene,
        seen: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Schedule { stack, plans, steps, .. } = &self.schedule;
        let (art, shared, pile) = (&mut self.art, &mut self.shared, self.pile + 1);
        let mut context = MeshContext { art, shared, gpu, pile, is_lowest: false };
        for (at, step) in steps.iter().enumerate().rev() {
            let is_apart = |above: &Step| {
                above.set().is_none()
                    || (seen.camera.is_pixelated && !step.shares_canvas_with(above))
            };
            context.pile += u64::from(steps.get(at + 1).is_some_and(is_apart));
            let &Step::Set(LinkedPlan { ref layers, is_interleaved, .. }) = step else { continue };
            let set = Linked { scene, members: &stack.layers[layers.clone()], is_interleaved };
            // From the top down here too, since the tiers of a grid hide what is under them.
            let members = plans[layers.clone()].iter().enumerate().rev();
            for (rank, LayerPlan { material, mesh, .. }) in members {
                let (mesh, link) = (&mut self.meshes.meshes[mesh.0], set.link(rank));
                let ShownLayer { part, ref view, .. } = set.members[rank];
                let job = Job { part, view, material, link: link.as_ref() };
                context.is_lowest = layers.start + rank == 0;
                mesh.clear();
                set.layer(rank).mesh(&job, mesh, &mut context)?;
            }
        }
        self.pile = context.pile;
        Ok(())
    }

    /// Gives a shading to each layer that needs one.
    fn shade_layers(
        &mut self,
        scene: &Scene,
        seen: &SceneView,
        light_map: Option<&LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Schedule { stack, plans, steps, .. } = &mut self.schedule;
        for set in steps.iter().filter_map(Step::set) {
            let members =
                stack.layers[set.layers.clone()].iter().zip(&mut plans[set.layers.clone()]);
            for (member, plan) in members.filter(|(_, plan)| plan.material.is_shaded()) {
                let (shader, to_picture) =
                    (scene.layer_at(member.place).shader(), set.to_picture());
                let call = shader.map(|it| {
                    ShaderCall::new(it, &member.view, to_picture, seen, &mut self.art, gpu)
                });
                let light =
                    light_map.filter(|_| plan.material.is_lit).map(|map| map.lookup(&to_picture));
                plan.shading = Some(self.passes.add_shading(Shading {
                    call: call.transpose()?,
                    light,
                    normals: None,
                }));
            }
        }
        Ok(())
    }

    fn add_light(&mut self, scene: &Scene, light_map: &LightMap) {
        let (schedule, meshes) = (&self.schedule, &self.meshes.meshes);
        let mut batches = schedule.plans.iter().flat_map(|plan| &meshes[plan.mesh.0].batches);
        let has_normals = !self.lamps.batches.is_empty()
            && (self.art.templates.has_normals()
                || batches.any(|batch| batch.draw.normal_map().is_some()));
        let normals =
            has_normals.then(|| self.passes.add_normals(scene, schedule, meshes, light_map));
        light_map.add_passes(&self.lamps, normals, &mut self.passes);
        if let Some(normals) = normals {
            self.passes.targets.release(normals);
        }
    }

    fn add_passes(
        &mut self,
        request: &Request<'_>,
        seen: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let (Schedule { stack, plans, steps, .. }, passes) = (&self.schedule, &mut self.passes);
        for run in steps.chunk_by(Step::shares_canvas_with) {
            let canvas = run[0].set().and_then(|first| first.canvas.as_ref());
            if let Some((canvas, _)) = canvas {
                passes.open_canvas(canvas, [0.0; 4]);
            }
            for step in run {
                match step {
                    Step::Background(color) => passes.add_background(*color),
                    &Step::Set(LinkedPlan { ref layers, is_interleaved, .. }) => {
                        let members = &stack.layers[layers.clone()];
                        let set = Linked { scene: request.scene, members, is_interleaved };
                        passes.add_linked(&set, &plans[layers.clone()], &self.meshes.meshes);
                    }
                    Step::Open(stage) => passes.open_group(*stage),
                    Step::Close(group) => {
                        let (drawn, effects) = (passes.close(), group.effects(request));
                        let result =
                            passes.add_effects(drawn, effects, group, seen, &mut self.art, gpu)?;
                        passes.lay_group(result, group);
                    }
                }
            }
            if let Some((canvas, blending)) = canvas {
                passes.close_canvas(canvas, *blending);
            }
        }
        Ok(())
    }

    /// The scene may show the texture, so it is drawn on a surface of its own, and then copied.
    fn add_passes_into(
        &mut self,
        texture: &RenderTexture,
        request: &Request<'_>,
        seen: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Art { textures, limits, .. } = &mut self.art;
        let (id, is_new) =
            textures.images.drawn(texture.identity(), texture.size(), limits, gpu)?;
        if is_new {
            self.passes.push(
                Target::Texture(id),
                Viewport::new(texture.size()).to_gl(),
                Command::Clear,
            );
        }
        self.passes.open_group(self.passes.surface.stage.inner(0));
        self.add_passes(request, seen, gpu)?;
        self.passes.close_into(id, seen.camera.picture);
        Ok(())
    }
}

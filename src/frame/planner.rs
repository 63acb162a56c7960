use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::draws_cache::DrawsCache;
use super::light::lamps::Lamps;
use super::light::light_map::LightMap;
use super::pass_list::PassList;
use super::schedule::{Schedule, Step};
use super::view_history::{View, ViewHistory};
use super::{Command, Pass, Request, ShaderCall, ShaderInputs, Target, TargetPool};
use crate::base::Result;
use crate::camera::Viewport;
use crate::effect::RenderTexture;
use crate::gpu::atlas::{ImageTextures, Limits};
use crate::gpu::{GpuAssets, LayerDraws, TypeMap, Uploader};
use crate::layer::{DrawInput, EmitContext, Occlusion, SceneView};
use crate::scene::{DepthGroup, Scene, ShownLayer};

/// What is left to do once all has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`DrawsId`](crate::gpu::DrawsId).
    pub all_draws: &'a [LayerDraws],
    /// By [`InputsId`](super::InputsId).
    pub shadings: &'a [ShaderInputs],
    pub images: &'a ImageTextures,
    /// Whether any picture is spread over several pages of the atlas.
    pub is_multi_page: bool,
}

/// All that one renderer keeps from draw to draw on the CPU. The scene alone is enough to rebuild
/// it.
pub(crate) struct Planner {
    all_draws: DrawsCache,
    assets: GpuAssets,
    scratch: TypeMap,
    occlusion: Occlusion,
    history: ViewHistory,
    passes: PassList,
    schedule: Schedule,
    lamps: Lamps,
}

impl Planner {
    pub fn new(limits: Limits) -> Self {
        Self {
            all_draws: DrawsCache::default(),
            assets: GpuAssets::new(limits),
            scratch: TypeMap::default(),
            occlusion: Occlusion::default(),
            history: ViewHistory::default(),
            passes: PassList::new(limits.largest_texture),
            schedule: Schedule::default(),
            lamps: Lamps::default(),
        }
    }

    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.assets.limits
    }

    /// How many layers it holds meshes for.
    pub fn layer_count(&self) -> usize {
        self.all_draws.len()
    }

    /// After an error it may believe in uploads that never happened, and must not be used again.
    pub fn plan(&mut self, request: &Request<'_>, gpu: &mut dyn Uploader) -> Result<()> {
        self.all_draws.free_dropped(gpu);
        self.assets.free_dropped(gpu)?;
        let scene = request.scene;
        let scene_view = scene.seen_by(request.camera);
        self.passes.begin_frame(scene_view.camera.picture);
        if scene_view.camera.picture.size().min() > 0 {
            scene.show(&request.orders, &scene_view, &mut self.schedule.stack);
            if let Some(lowest) = self.schedule.stack.layers.first() {
                let first_layer = scene.layer_at(lowest.place).settings().identity.number();
                let clock = self.history.record(View { camera: scene_view.camera, first_layer });
                self.assets.begin_draw(clock, scene_view.time, gpu);
            }
            self.schedule.make(request, &scene_view, &mut self.all_draws, &mut self.assets);
            let stage = scene.lighting().is_on().then(|| self.schedule.lit_stage()).flatten();
            let light_map = stage
                .map(|stage| LightMap::new(scene.lighting(), &scene_view, stage, &mut self.passes));
            self.emit(scene, &scene_view, light_map.as_ref(), gpu)?;
            self.shade_layers(scene, &scene_view, light_map.as_ref(), gpu)?;
            if let Some(light_map) = &light_map {
                self.add_light(scene, light_map);
            }
            match request.texture {
                Some(texture) => self.add_passes_into(texture, request, &scene_view, gpu)?,
                None => self.add_passes(request, &scene_view, gpu)?,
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
            all_draws: &self.all_draws.all_draws,
            shadings: &self.passes.shadings,
            images: &self.assets.textures.images,
            is_multi_page: self.assets.textures.atlas.is_multi_page(),
        }
    }

    /// Lets go of what the frame shared with the scene, which could not be freed or changed in place
    /// otherwise.
    pub fn end_frame(&mut self) {
        self.passes.shadings.clear();
    }

    fn emit(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        light_map: Option<&LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        if self.schedule.stack.layers.is_empty() {
            return Ok(());
        }
        self.emit_layers(scene, scene_view, gpu)?;
        if let Some(light_map) = light_map {
            self.lamps.emit(scene, scene_view, &light_map.canvas, &mut self.assets);
        }
        self.assets.end_draw(gpu)
    }

    /// Goes from the top down, so that each layer can leave out what those above it hide.
    fn emit_layers(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Schedule { stack, plans, steps, .. } = &self.schedule;
        let mut context = EmitContext {
            assets: &mut self.assets,
            gpu,
            scratch: &mut self.scratch,
            occlusion: &mut self.occlusion,
            is_lowest: false,
        };
        for (at, step) in steps.iter().enumerate().rev() {
            let is_apart = |above: &Step| {
                above.set().is_none()
                    || (scene_view.camera.is_pixelated && !step.shares_canvas_with(above))
            };
            if steps.get(at + 1).is_none_or(is_apart) {
                context.occlusion.clear();
            }
            let &Step::Set(DepthGroupPlan { ref layers, is_interleaved, .. }) = step else {
                continue;
            };
            let set = DepthGroup { scene, members: &stack.layers[layers.clone()], is_interleaved };
            // From the top down here too, since the tiers of a grid hide what is under them.
            let members = plans[layers.clone()].iter().enumerate().rev();
            for (rank, LayerPlan { material, draws, .. }) in members {
                let (draws, link) = (&mut self.all_draws.all_draws[draws.0], set.link(rank));
                let ShownLayer { part, ref view, .. } = set.members[rank];
                let input = DrawInput { part, view, material, link: link.as_ref() };
                context.is_lowest = layers.start + rank == 0;
                draws.clear();
                set.layer(rank).drawable().emit(&input, draws, &mut context)?;
            }
        }
        Ok(())
    }

    /// Gives a shading to each layer that needs one.
    fn shade_layers(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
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
                    ShaderCall::new(it, &member.view, to_picture, scene_view, &mut self.assets, gpu)
                });
                let light =
                    light_map.filter(|_| plan.material.is_lit).map(|map| map.lookup(&to_picture));
                plan.shading = Some(self.passes.add_shading(ShaderInputs {
                    call: call.transpose()?,
                    light,
                    normals: None,
                }));
            }
        }
        Ok(())
    }

    fn add_light(&mut self, scene: &Scene, light_map: &LightMap) {
        let (schedule, all_draws) = (&self.schedule, &self.all_draws.all_draws);
        let mut batches = schedule.plans.iter().flat_map(|plan| &all_draws[plan.draws.0].batches);
        let has_normals = !self.lamps.batches.is_empty()
            && (self.assets.templates.has_normals()
                || batches.any(|batch| batch.draw.normal_map().is_some()));
        let normals =
            has_normals.then(|| self.passes.add_normals(scene, schedule, all_draws, light_map));
        light_map.add_passes(&self.lamps, normals, &mut self.passes);
        if let Some(normals) = normals {
            self.passes.targets.release(normals);
        }
    }

    fn add_passes(
        &mut self,
        request: &Request<'_>,
        scene_view: &SceneView,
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
                    &Step::Set(DepthGroupPlan { ref layers, is_interleaved, .. }) => {
                        let members = &stack.layers[layers.clone()];
                        let set = DepthGroup { scene: request.scene, members, is_interleaved };
                        passes.add_linked(&set, &plans[layers.clone()], &self.all_draws.all_draws);
                    }
                    Step::Open(stage) => passes.open_group(*stage),
                    Step::Close(group) => {
                        let (drawn, effects) = (passes.close(), group.effects(request));
                        let result = passes.add_effects(
                            drawn,
                            effects,
                            group,
                            scene_view,
                            &mut self.assets,
                            gpu,
                        )?;
                        passes.composite_group(result, group);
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
        scene_view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let GpuAssets { textures, limits, .. } = &mut self.assets;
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
        self.add_passes(request, scene_view, gpu)?;
        self.passes.close_into(id, scene_view.camera.picture);
        Ok(())
    }
}

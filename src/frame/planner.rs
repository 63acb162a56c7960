use super::composite::effects::{GroupPictures, reads_glow};
use super::composite::pipeline::fill_call;
use super::depth_group_plan::{DepthGroupPlan, LayerPlan};
use super::draws_cache::DrawsCache;
use super::glow_pass::add_glow;
use super::layer_passes::LayerPasses;
use super::light::feet::fall_of;
use super::light::lamps::Lamps;
use super::light::light_map::LightMap;
use super::light::normals::{add_normals, has_normals};
use super::pass::{Command, Pass, Target};
use super::pass_list::PassList;
use super::request::Request;
use super::schedule::{Schedule, Step};
use super::shader_inputs::{CustomShader, ShaderInputs};
use super::target_pool::TargetPool;
use super::view_history::{View, ViewHistory};
use crate::art::Tile;
use crate::base::{Color, Result};
use crate::camera::Viewport;
use crate::effect::RenderTexture;
use crate::gpu::atlas::{ImageTextures, Limits};
use crate::gpu::{Blending, DrawCall, GpuAssets, LayerDraws, TextureId, TypeMap, Uploader};
use crate::layer::{DrawInput, EmitContext, Occlusion, SceneView};
use crate::scene::{DepthGroup, Scene, ShownLayer};

/// What is left to do once all has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`DrawsId`](crate::gpu::DrawsId).
    pub all_draws: &'a [LayerDraws],
    /// The draw calls that are no layer's.
    pub calls: &'a [DrawCall],
    pub inputs: &'a [ShaderInputs],
    pub images: &'a ImageTextures,
    pub atlas: Option<TextureId>,
    pub templates: Option<TextureId>,
    pub draw_data: Option<TextureId>,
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
    layer_passes: LayerPasses,
    lamps: Lamps,
    /// A render texture that the last plan made, and that is undefined until the passes have run.
    new_texture: Option<TextureId>,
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
            layer_passes: LayerPasses::default(),
            lamps: Lamps::default(),
            new_texture: None,
        }
    }

    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.assets.limits
    }

    /// How many layers it holds draws for.
    pub fn layer_count(&self) -> usize {
        self.all_draws.len()
    }

    /// Forgets all that is on the GPU, but for the render textures if they are to be kept. Returns those.
    pub fn start_afresh(&mut self, keeps_render_textures: bool) -> Vec<TextureId> {
        let old = std::mem::replace(self, Self::new(self.assets.limits));
        if keeps_render_textures {
            self.assets.textures.images = old.assets.textures.images;
        }
        self.assets.textures.images.retain_drawn(old.new_texture)
    }

    /// Puts some tiles' pictures in the atlas ahead of need. After an error it must [start afresh](Self::start_afresh).
    pub fn upload_tiles(&mut self, tiles: &[Tile], gpu: &mut dyn Uploader) -> Result<()> {
        self.assets.upload_tiles(tiles, gpu)
    }

    /// After an error it must [start afresh](Self::start_afresh).
    pub fn plan(&mut self, request: &Request<'_>, gpu: &mut dyn Uploader) -> Result<()> {
        self.all_draws.free_dropped(gpu);
        self.assets.free_dropped(gpu)?;
        let scene = request.scene;
        let scene_view = scene.seen_by(request.camera);
        self.passes.begin_frame(scene_view.camera.picture);
        self.passes.targets.begin_frame(self.assets.clock.window);
        if scene_view.camera.picture.size().min() == 0 {
            return Ok(());
        }
        scene.show(&request.orders, &scene_view, &mut self.schedule.stack);
        let lowest = self.schedule.stack.layers.first().map(|lowest| scene.layer_at(lowest.place));
        if let Some(lowest) = lowest {
            let view = View {
                camera: scene_view.camera,
                first_layer: lowest.settings().identity.number(),
            };
            self.assets.begin_draw(self.history.record(view), scene_view.time, gpu);
        }
        self.schedule.make(request, &scene_view, &mut self.all_draws, &mut self.assets);
        self.emit_layers(scene, &scene_view, gpu)?;
        self.schedule.prune(request, &self.all_draws.all_draws);
        let light_map = self.emit_lamps(scene, &scene_view, gpu)?;
        if lowest.is_some() {
            self.assets.end_draw(gpu)?;
        }

        self.add_shader_inputs(scene, &scene_view, light_map.as_ref(), gpu)?;
        if let Some(light_map) = &light_map {
            self.add_light(scene, light_map);
        }
        match request.texture {
            Some(texture) => self.add_passes_into(texture, request, &scene_view, gpu)?,
            None if request.is_host_multisampled => {
                self.add_passes_by_proxy(request, &scene_view, gpu)?
            }
            None => self.add_passes(request, &scene_view, gpu)?,
        }
        if let Some(light_map) = light_map {
            light_map.release(&mut self.passes);
        }
        Ok(())
    }

    /// The frame that was planned last.
    pub fn frame(&self) -> Frame<'_> {
        Frame {
            passes: &self.passes.passes,
            targets: &self.passes.targets,
            all_draws: &self.all_draws.all_draws,
            calls: &self.passes.calls,
            inputs: &self.passes.inputs,
            atlas: self.assets.textures.atlas.texture(),
            templates: self.assets.templates.texture(),
            draw_data: self.assets.draw_data.texture(),
            images: &self.assets.textures.images,
            is_multi_page: self.assets.textures.atlas.is_multi_page(),
        }
    }

    /// Lets go of what the frame shared with the scene, which could not be freed or changed in place
    /// otherwise.
    pub fn end_frame(&mut self) {
        self.passes.inputs.clear();
        self.new_texture = None;
    }

    /// Returns the light map, if anything in view is lit.
    #[inline]
    fn emit_lamps(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<Option<LightMap>> {
        let rect = scene.lighting().is_on().then(|| self.schedule.lit_rect()).flatten();
        let Some(rect) = rect else { return Ok(None) };
        let all_draws = &self.all_draws.all_draws;
        let fall = fall_of(&self.schedule, all_draws, rect.picture.size().max().into());
        let limits = &self.assets.limits;
        let mut light_map =
            LightMap::new(scene.lighting(), scene_view, rect, fall, limits, &mut self.passes);
        self.lamps.emit(scene, scene_view, &light_map, &mut self.assets, gpu)?;
        light_map.has_normals = !self.lamps.calls.is_empty()
            && self.schedule.all_emitted(scene, all_draws).any(|(_, layers)| has_normals(&layers));
        Ok(Some(light_map))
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
                above.layers().is_none()
                    || (scene_view.camera.is_pixelated && !step.shares_canvas_with(above))
            };
            if steps.get(at + 1).is_none_or(is_apart) {
                context.occlusion.clear();
            }
            let &Step::Layers(DepthGroupPlan { ref layers, is_interleaved, .. }) = step else {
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

    /// Gives them to each layer that is lit or has a shader.
    fn add_shader_inputs(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        light_map: Option<&LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Schedule { stack, plans, steps, .. } = &mut self.schedule;
        for set in steps.iter().filter_map(Step::layers) {
            let members =
                stack.layers[set.layers.clone()].iter().zip(&mut plans[set.layers.clone()]);
            for (member, plan) in members.filter(|(_, plan)| plan.material.is_shaded()) {
                let (shader, to_picture) =
                    (scene.layer_at(member.place).shader(), set.to_picture());
                let custom = shader.map(|it| {
                    CustomShader::new(
                        it,
                        &member.view,
                        to_picture,
                        scene_view,
                        &mut self.assets,
                        gpu,
                    )
                });
                let light = light_map
                    .filter(|_| plan.material.is_lit)
                    .map(|map| map.lookup(set, &member.view, plan.cover > 0.0));
                let inputs =
                    ShaderInputs { custom: custom.transpose()?, light, ..ShaderInputs::default() };
                plan.inputs = Some(self.passes.add_inputs(inputs));
            }
        }
        Ok(())
    }

    fn add_light(&mut self, scene: &Scene, light_map: &LightMap) {
        let groups = self.schedule.all_emitted(scene, &self.all_draws.all_draws);
        let normals = light_map
            .has_normals
            .then(|| add_normals(groups, light_map, &mut self.layer_passes, &mut self.passes));
        light_map.add_passes(&self.lamps.calls, normals, &mut self.passes);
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
        let (schedule, passes) = (&self.schedule, &mut self.passes);
        for run in schedule.steps.chunk_by(Step::shares_canvas_with) {
            let canvas = run[0].layers().and_then(|first| first.canvas.as_ref());
            if let Some((canvas, _)) = canvas {
                passes.open_canvas(canvas, [0.0; 4]);
            }
            for step in run {
                match step {
                    Step::Background(color) => {
                        let blending =
                            if color.a == 255 { Blending::Replace } else { Blending::Over };
                        let range = passes.add_call(fill_call(color.premultiplied(1.0), blending));
                        passes.paint(range);
                    }
                    Step::Layers(plan) => self.layer_passes.add(
                        &schedule.emitted(plan, request.scene, &self.all_draws.all_draws),
                        passes,
                    ),
                    Step::Open(rect) => passes.open(*rect, [0.0; 4]),
                    &Step::Close(index) => {
                        let group = &schedule.groups[index];
                        let effects = group.effects(request);
                        let mut drawn = GroupPictures { colors: passes.close(), glow: None };
                        if effects.iter().any(reads_glow) {
                            let all_draws = &self.all_draws.all_draws;
                            drawn.glow = add_glow(
                                schedule,
                                index,
                                request.scene,
                                all_draws,
                                &mut self.layer_passes,
                                passes,
                            );
                        }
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

    /// Multisampling would blend the edges of quads that are meant to meet, so they are drawn on a plain copy of the
    /// host's pixels, which then replaces them.
    fn add_passes_by_proxy(
        &mut self,
        request: &Request<'_>,
        scene_view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Some(first) = self.schedule.steps.first() else { return Ok(()) };
        if self.passes.open_copy_of_host(!matches!(first, Step::Background(Color { a: 255, .. }))) {
            self.add_passes(request, scene_view, gpu)?;
            self.passes.close_in_place();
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
            self.new_texture = Some(id);
            self.passes.push(
                Target::Texture(id),
                Viewport::new(texture.size()),
                Command::Clear([0.0; 4]),
            );
        }
        self.passes.open(self.passes.surface.rect.inner(0), [0.0; 4]);
        self.add_passes(request, scene_view, gpu)?;
        self.passes.close_into(id, scene_view.camera.picture);
        Ok(())
    }
}

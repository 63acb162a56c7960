//! [`Planner`], which runs the steps of planning and owns the caches that they use.

use super::draws_cache::DrawsCache;
use super::emitter::Emitter;
use super::layer_passes::LayerPasses;
use super::light::feet::fall_of;
use super::light::lamps::Lamps;
use super::light::light_map::LightMap;
use super::light::normals::{add_normals, has_normals};
use super::masks::Masks;
use super::pass::{Command, Pass, Target};
use super::pass_list::PassList;
use super::pass_writer::PassWriter;
use super::request::Request;
use super::schedule::{Schedule, Step};
use super::shader_inputs::{CustomShader, ShaderInputs};
use super::target_pool::TargetPool;
use super::view_history::{View, ViewHistory};
use crate::base::{Color, LISTS_USED, Result};
use crate::camera::Viewport;
use crate::effect::RenderTexture;
use crate::gpu::atlas::{ImageTextures, Limits};
use crate::gpu::{
    Asset, DrawCall, Filter, GpuAssets, LayerDraws, TargetId, TextureId, TypeMap, Uploader,
};
use crate::layer::{EmitContext, Occlusion, SceneView};
use crate::scene::Scene;

/// A planned frame: the passes that remain to be run once everything has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`DrawsId`](crate::gpu::DrawsId).
    pub all_draws: &'a [LayerDraws],
    /// The draw calls that belong to no layer.
    pub calls: &'a [DrawCall],
    pub inputs: &'a [ShaderInputs],
    pub images: &'a ImageTextures,
    pub atlas: Option<TextureId>,
    pub templates: Option<TextureId>,
    pub draw_data: Option<TextureId>,
    /// Whether any picture is spread over several pages of the atlas.
    pub is_multi_page: bool,
}

/// The CPU state that one renderer keeps from draw to draw. It can be rebuilt from the scene,
/// except for the contents of render textures.
pub(crate) struct Planner {
    all_draws: DrawsCache,
    assets: GpuAssets,
    scratch: TypeMap,
    occlusion: Occlusion,
    history: ViewHistory,
    passes: PassList,
    schedule: Schedule,
    masks: Masks,
    /// Scratch for [`PassWriter::mask_targets`].
    mask_targets: Vec<(usize, TargetId)>,
    layer_passes: LayerPasses,
    lamps: Lamps,
    /// A render texture that the last plan created. Its contents are undefined until the passes
    /// have run.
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
            masks: Masks::default(),
            mask_targets: Vec::new(),
            layer_passes: LayerPasses::default(),
            lamps: Lamps::default(),
            new_texture: None,
        }
    }

    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.assets.limits
    }

    /// The number of layers that the planner holds draws for.
    pub fn layer_count(&self) -> usize {
        self.all_draws.len()
    }

    /// Resets every cache, without deleting anything on the GPU. If `keeps_render_textures` is
    /// true, render textures survive, and this returns their ids.
    pub fn start_afresh(&mut self, keeps_render_textures: bool) -> Vec<TextureId> {
        let old = std::mem::replace(self, Self::new(self.assets.limits));
        if keeps_render_textures {
            self.assets.textures.images = old.assets.textures.images;
        }
        self.assets.textures.images.retain_drawn(old.new_texture)
    }

    /// Uploads art before it is needed. After an error, call [`start_afresh`](Self::start_afresh).
    pub fn upload_ahead(&mut self, art: &[(Asset, Filter)], gpu: &mut dyn Uploader) -> Result<()> {
        self.assets.upload_ahead(art, gpu)
    }

    /// Plans one draw, and uploads what it needs. After an error, call
    /// [`start_afresh`](Self::start_afresh).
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
        let stack = &mut self.schedule.stack;
        scene.show(&request.orders, &scene_view, stack);
        let has_masks = scene.has_masks();
        if has_masks {
            stack.layers.retain(|layer| !scene.is_only_a_mask(layer.order));
        }
        let lowest = stack.layers.first().map(|lowest| scene.layer_at(lowest.place));
        // A mask draws layers even if the stack is empty, since it may apply to the background.
        let has_layers = lowest.is_some() || has_masks;
        if has_layers {
            let view = View {
                camera: scene_view.camera,
                first_layer: lowest.map_or(0, |lowest| lowest.settings().identity.number()),
            };
            self.assets.begin_draw(self.history.record(view), scene_view.time, gpu);
        }
        self.emit_layers(request, &scene_view, gpu)?;
        let light_map = self.emit_lamps(scene, &scene_view, gpu)?;
        if has_layers {
            self.assets.end_draw(gpu)?;
        }

        self.add_shader_inputs(scene, &scene_view, light_map.as_ref(), gpu)?;
        self.add_passes(request, &scene_view, light_map, gpu)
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

    /// Drops the frame's references to the scene's shaders. While those are held, a shader cannot
    /// be freed or changed in place.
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
        if !scene.indexed_lighting().is_on() {
            return Ok(None);
        }
        let Some(rect) = self.schedule.lit_rect() else { return Ok(None) };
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

    /// Emits the draw calls of the masks' layers, and then those of the main schedule's layers.
    #[inline]
    fn emit_layers(
        &mut self,
        request: &Request<'_>,
        scene_view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let context = EmitContext {
            assets: &mut self.assets,
            gpu,
            scratch: &mut self.scratch,
            occlusion: &mut self.occlusion,
            is_lowest: false,
        };
        let mut emitter = Emitter { request, scene_view, all_draws: &mut self.all_draws, context };
        if LISTS_USED.is_noted() {
            self.masks.plan(&self.schedule.stack, &mut emitter)?;
        }
        emitter.emit(&mut self.schedule, &self.masks.states)
    }

    /// Creates the shader inputs of each layer that is lit or has a game's shader.
    fn add_shader_inputs(
        &mut self,
        scene: &Scene,
        scene_view: &SceneView,
        light_map: Option<&LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let schedules = std::iter::once(&mut self.schedule).chain(self.masks.painted_mut());
        for Schedule { stack, plans, steps, .. } in schedules {
            for depth_group in steps.iter().filter_map(Step::layers) {
                let members = stack.layers[depth_group.layers.clone()]
                    .iter()
                    .zip(&mut plans[depth_group.layers.clone()]);
                for (member, plan) in members.filter(|(_, plan)| plan.material.is_shaded()) {
                    let shader = scene.layer_at(member.place).shader();
                    let to_picture = depth_group.to_picture();
                    let custom = shader.map(|shader| {
                        CustomShader::new(
                            shader,
                            &member.view,
                            to_picture,
                            scene_view,
                            &mut self.assets,
                            gpu,
                        )
                    });
                    let light = light_map
                        .filter(|_| plan.material.is_lit)
                        .map(|map| map.lookup(depth_group, &member.view, plan.cover > 0.0));
                    let inputs = ShaderInputs {
                        custom: custom.transpose()?,
                        light,
                        ..ShaderInputs::default()
                    };
                    plan.inputs = Some(self.passes.add_inputs(inputs));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn add_passes(
        &mut self,
        request: &Request<'_>,
        scene_view: &SceneView,
        light_map: Option<LightMap>,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let schedule = &self.schedule;
        let mut writer = PassWriter {
            request,
            scene_view,
            all_draws: &self.all_draws.all_draws,
            masks: &self.masks.schedules,
            mask_targets: &mut self.mask_targets,
            layer_passes: &mut self.layer_passes,
            passes: &mut self.passes,
            assets: &mut self.assets,
            gpu,
        };
        if let Some(light_map) = &light_map {
            add_light(schedule, light_map, &self.lamps.calls, &mut writer)?;
        }
        match request.texture {
            Some(texture) => {
                let id = ready_texture(texture, &mut self.new_texture, &mut writer)?;
                add_passes_into(id, schedule, &mut writer)?
            }
            None if request.is_host_multisampled => add_passes_by_proxy(schedule, &mut writer)?,
            None => writer.add_steps(schedule)?,
        }
        writer.release_masks(|_| true);
        if let Some(light_map) = light_map {
            light_map.release(&mut self.passes);
        }
        Ok(())
    }
}

fn add_light<'a>(
    schedule: &'a Schedule,
    light_map: &LightMap,
    lamps: &[DrawCall],
    writer: &mut PassWriter<'a>,
) -> Result<()> {
    let normals =
        if light_map.has_normals { add_normals(schedule, light_map, writer)? } else { None };
    light_map.add_passes(lamps, normals, writer.passes);
    if let Some(normals) = normals {
        writer.passes.targets.release(normals);
    }
    Ok(())
}

/// Draws for a multisampled host. Multisampling would leave seams between quads that share an edge.
/// So the scene is drawn on a single-sampled copy of the host's pixels, which then replaces them.
fn add_passes_by_proxy<'a>(schedule: &'a Schedule, writer: &mut PassWriter<'a>) -> Result<()> {
    let Some(first) = schedule.steps.first() else { return Ok(()) };
    if writer.passes.open_copy_of_host(!matches!(first, Step::Background(Color { a: 255, .. }))) {
        writer.add_steps(schedule)?;
        writer.passes.close_in_place();
    }
    Ok(())
}

/// Finds or creates a render texture on the GPU. A new texture is cleared, and recorded in
/// `new_texture`.
fn ready_texture(
    texture: &RenderTexture,
    new_texture: &mut Option<TextureId>,
    writer: &mut PassWriter<'_>,
) -> Result<TextureId> {
    let GpuAssets { textures, limits, .. } = writer.assets;
    let (id, is_new) =
        textures.images.drawn(texture.identity(), texture.size(), limits, writer.gpu)?;
    if is_new {
        *new_texture = Some(id);
        let whole = Viewport::new(texture.size());
        writer.passes.push(Target::Texture(id), whole, Command::Clear([0.0; 4]));
    }
    Ok(id)
}

/// Draws into a render texture. The scene may sample that texture, so it is drawn on a pooled
/// target first, and then copied.
fn add_passes_into<'a>(
    texture: TextureId,
    schedule: &'a Schedule,
    writer: &mut PassWriter<'a>,
) -> Result<()> {
    writer.passes.open(writer.passes.surface.rect.inner(0), [0.0; 4]);
    writer.add_steps(schedule)?;
    writer.passes.close_into(texture, writer.scene_view.camera.picture);
    Ok(())
}

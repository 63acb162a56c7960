use std::ops::Bound;

use super::mesh_cache::MeshCache;
use super::pass_list::PassList;
use super::view_history::{View, ViewHistory};
use super::{Pass, TargetPool};
use crate::atlas::Limits;
use crate::base::Result;
use crate::camera::Camera;
use crate::layer::{LayerView, SceneView};
use crate::mesh::{Art, Material, Mesh, MeshContext, MeshId, TypeMap, Uploader};
use crate::scene::Scene;

/// What to draw.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    pub orders: (Bound<i32>, Bound<i32>),
    /// Whether every pixel of the host's framebuffer is known to be opaque.
    pub is_host_opaque: bool,
}

/// What is left to do once all has been uploaded.
pub(crate) struct Frame<'a> {
    pub passes: &'a [Pass],
    pub targets: &'a TargetPool,
    /// By [`MeshId`].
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
    /// Scratch: the layers of this draw from the bottom up, as indices in the scene and then in
    /// full.
    order: Vec<usize>,
    layers: Vec<ShownLayer>,
}

struct ShownLayer {
    index: usize,
    view: LayerView,
    material: Material,
    mesh: MeshId,
}

impl Planner {
    pub fn new(limits: Limits) -> Self {
        Self {
            meshes: MeshCache::default(),
            art: Art::new(limits),
            shared: TypeMap::default(),
            history: ViewHistory::default(),
            passes: PassList::default(),
            order: Vec::new(),
            layers: Vec::new(),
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
        self.passes.begin_frame();

        let scene_view = request.scene.seen_by(request.camera);
        let picture = scene_view.camera.picture;
        if picture.size().min() > 0 {
            let background =
                request.scene.background().filter(|_| request.orders.0 == Bound::Unbounded);
            let is_opaque =
                request.is_host_opaque || background.is_some_and(|color| color.a == 255);
            self.find_layers(request, &scene_view, is_opaque);
            self.mesh_layers(request.scene, &scene_view, gpu)?;
            if let Some(color) = background {
                self.passes.add_background(picture, color);
            }
            for layer in &self.layers {
                self.passes.add_layer(&self.meshes.meshes[layer.mesh.0], &layer.view);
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
            is_multi_page: self.art.textures.atlas.is_multi_page(),
        }
    }

    /// `is_opaque` says whether the picture is known to be opaque before the first layer.
    fn find_layers(&mut self, request: &Request<'_>, scene_view: &SceneView, mut is_opaque: bool) {
        let scene = request.scene;
        scene.stack(&request.orders, &mut self.order);
        self.layers.clear();
        let mut asked = 0;
        for &index in &self.order {
            let layer = scene.layer_at(index);
            let settings = layer.settings();
            if !settings.is_shown() {
                continue;
            }
            let view = scene_view.view_of(layer);
            if !view.is_drawable() {
                continue;
            }
            // Few blend modes care, so the layers below are asked only for those.
            if !is_opaque && settings.blend.blending(true) != settings.blend.blending(false) {
                let covers = |below: &ShownLayer| {
                    below.material.may_hide() && scene.layer_at(below.index).covers(&below.view)
                };
                is_opaque = self.layers[asked..].iter().any(covers);
                asked = self.layers.len();
            }
            let mesh = self.meshes.id_for(&settings.identity);
            self.layers.push(ShownLayer {
                index,
                view,
                material: settings.material(is_opaque),
                mesh,
            });
        }
    }

    /// Goes from the top down, so that each layer can leave out what those above it hide.
    fn mesh_layers(
        &mut self,
        scene: &Scene,
        view: &SceneView,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let Some(lowest) = self.layers.first() else { return Ok(()) };
        let first_layer = scene.layer_at(lowest.index).settings().identity.number();
        let clock = self.history.record(View { camera: view.camera, first_layer });
        self.art.begin_draw(clock, view.time, gpu);
        let mut context =
            MeshContext { art: &mut self.art, shared: &mut self.shared, gpu, is_lowest: false };
        for (height, layer) in self.layers.iter().enumerate().rev() {
            context.is_lowest = height == 0;
            let mesh = &mut self.meshes.meshes[layer.mesh.0];
            mesh.clear();
            scene.layer_at(layer.index).mesh(&layer.view, &layer.material, mesh, &mut context)?;
        }
        self.art.end_draw(gpu)
    }
}

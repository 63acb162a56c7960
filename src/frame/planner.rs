use std::ops::Bound;

use super::mesh_cache::MeshCache;
use super::pass_list::PassList;
use super::{MeshId, Pass, TargetPool};
use crate::base::Result;
use crate::camera::Camera;
use crate::layer::{LayerView, SceneView};
use crate::mesh::{Material, Mesh, Uploads, Workspace};
use crate::scene::Scene;
use crate::tileset::atlas::Atlas;

/// Where a planner sends what its passes will read.
pub(crate) trait Uploader {
    fn upload_mesh(&mut self, id: MeshId, mesh: &mut Mesh, uploads: &Uploads) -> Result<()>;
    fn upload_atlas(&mut self, atlas: &mut Atlas) -> Result<()>;
    fn delete_mesh(&mut self, id: MeshId);
}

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
}

/// All that one renderer keeps from draw to draw on the CPU. The scene alone is enough to rebuild it.
pub(crate) struct Planner {
    meshes: MeshCache,
    work: Workspace,
    passes: PassList,
    /// Scratch: the layers of this draw from the bottom up, as indices in the scene and then in full.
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
    pub fn new(largest_texture: u32) -> Self {
        Self {
            meshes: MeshCache::default(),
            work: Workspace::new(largest_texture),
            passes: PassList::default(),
            order: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// How many layers it holds meshes for.
    pub fn mesh_count(&self) -> usize {
        self.meshes.len()
    }

    /// After an error it may believe in uploads that never happened, and must not be used again.
    pub fn plan(&mut self, request: &Request<'_>, uploader: &mut dyn Uploader) -> Result<Frame<'_>> {
        for &id in self.meshes.free_dropped() {
            uploader.delete_mesh(id);
        }
        self.work.atlas.evict_dropped();
        self.passes.begin_frame();

        let scene_view = request.scene.seen_by(request.camera);
        let picture = scene_view.camera.picture;
        if picture.size().min() > 0 {
            let background = request.scene.background().filter(|_| request.orders.0 == Bound::Unbounded);
            let is_opaque = request.is_host_opaque || background.is_some_and(|color| color.a == 255);
            self.find_layers(request, &scene_view, is_opaque);
            self.mesh_layers(request.scene, uploader)?;
            if let Some(color) = background {
                self.passes.add_background(picture, color);
            }
            for layer in &self.layers {
                self.passes.add_layer(layer.mesh, &self.meshes.meshes[layer.mesh.0], &layer.view);
            }
        }
        Ok(Frame { passes: &self.passes.passes, targets: &self.passes.targets, meshes: &self.meshes.meshes })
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
            self.layers.push(ShownLayer { index, view, material: settings.material(is_opaque), mesh });
        }
    }

    /// Goes from the top down, so that each layer can leave out what those above it hide.
    fn mesh_layers(&mut self, scene: &Scene, uploader: &mut dyn Uploader) -> Result<()> {
        let above = &mut self.work.above;
        let mut above = std::mem::take(above);
        for layer in self.layers.iter().rev() {
            let mut mesh = std::mem::take(&mut self.meshes.meshes[layer.mesh.0]);
            mesh.begin(&above);
            scene.layer_at(layer.index).mesh(&layer.view, &layer.material, &above, &mut mesh, &mut self.work);
            mesh.templates.animate(layer.view.scene.time);
            uploader.upload_mesh(layer.mesh, &mut mesh, &self.work.uploads)?;
            self.work.uploads.clear();
            above.push(mesh);
        }
        for (layer, mesh) in self.layers.iter().rev().zip(above.drain(..)) {
            self.meshes.meshes[layer.mesh.0] = mesh;
        }
        self.work.above = above;
        uploader.upload_atlas(&mut self.work.atlas)
    }
}

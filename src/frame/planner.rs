use std::ops::Bound;

use super::linked_plan::{LayerPlan, LinkedPlan};
use super::mesh_cache::MeshCache;
use super::pass_list::PassList;
use super::view_history::{View, ViewHistory};
use super::{Pass, TargetPool};
use crate::atlas::Limits;
use crate::base::Result;
use crate::camera::Camera;
use crate::layer::{Job, SceneView};
use crate::mesh::{Art, Mesh, MeshContext, TypeMap, Uploader};
use crate::scene::{Linked, Scene, ShownLayer};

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
    /// Scratch: the layers of this draw from the bottom up, as indices in the scene and then in
    /// full.
    order: Vec<usize>,
    layers: Vec<ShownLayer>,
    plans: Vec<LayerPlan>,
    sets: Vec<LinkedPlan>,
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
            plans: Vec::new(),
            sets: Vec::new(),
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
        self.passes.begin_frame(self.art.limits.largest_texture);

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
            self.add_passes(request.scene);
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
        scene.show(&request.orders, scene_view, &mut self.order, &mut self.layers);
        self.plans.clear();
        self.sets.clear();
        let mut asked = 0;
        for (height, layer) in self.layers.iter().enumerate() {
            let settings = scene.layer_at(layer.place).settings();
            // Few blend modes care, so the layers below are asked only for those.
            if !is_opaque && settings.blend.blending(true) != settings.blend.blending(false) {
                is_opaque = (asked..height).any(|below| {
                    let ShownLayer { place, view, .. } = &self.layers[below];
                    self.plans[below].material.may_hide() && scene.layer_at(*place).covers(view)
                });
                asked = height;
            }
            let mesh = self.meshes.id_for(&settings.identity);
            self.plans.push(LayerPlan { material: settings.material(is_opaque), mesh });
            match self.sets.last_mut() {
                Some(set) if self.layers[set.layers.start].host == layer.host => {
                    set.layers.end += 1
                }
                _ => self.sets.push(LinkedPlan::new(height..height + 1)),
            }
        }
        for set in &mut self.sets {
            let (members, plans) =
                (&mut self.layers[set.layers.clone()], &mut self.plans[set.layers.clone()]);
            set.choose(scene, members, plans, self.art.limits.largest_texture);
        }
    }

    fn add_passes(&mut self, scene: &Scene) {
        for run in self.sets.chunk_by(LinkedPlan::shares_canvas_with) {
            if let Some((canvas, _)) = &run[0].canvas {
                self.passes.open_canvas(canvas);
            }
            for &LinkedPlan { ref layers, is_interleaved, .. } in run {
                let (set, plans) = (
                    Linked { scene, members: &self.layers[layers.clone()], is_interleaved },
                    &self.plans[layers.clone()],
                );
                self.passes.add_linked(&set, |rank| &self.meshes.meshes[plans[rank].mesh.0]);
            }
            if let Some((canvas, blending)) = &run[0].canvas {
                self.passes.close_canvas(canvas, *blending);
            }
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
        let first_layer = scene.layer_at(lowest.place).settings().identity.number();
        let clock = self.history.record(View { camera: view.camera, first_layer });
        self.art.begin_draw(clock, view.time, gpu);
        let mut context =
            MeshContext { art: &mut self.art, shared: &mut self.shared, gpu, is_lowest: false };
        for &LinkedPlan { layers: ref range, is_interleaved, .. } in self.sets.iter().rev() {
            let set = Linked { scene, members: &self.layers[range.clone()], is_interleaved };
            context.is_lowest = range.start == 0;
            for (rank, LayerPlan { material, mesh }) in self.plans[range.clone()].iter().enumerate()
            {
                let (mesh, link) = (&mut self.meshes.meshes[mesh.0], set.link(rank));
                let job = Job { view: &set.members[rank].view, material, link: link.as_ref() };
                mesh.clear();
                set.layer(rank).mesh(&job, mesh, &mut context)?;
            }
        }
        self.art.end_draw(gpu)
    }
}

//! What layers hand to a renderer: vertices, templates and batches, all as plain data.

mod batch;
mod material;
mod runs;
mod scratch_vec;
mod sort;
mod templates;
mod vertex;

use std::any::Any;
use std::ops::Range;

use nalgebra_glm::DVec2;

use crate::base::Image;
use crate::tileset::atlas::Atlas;
pub(crate) use batch::{Batch, CellLattice, Draw, Patch};
pub use material::{Blend, Filter};
pub(crate) use material::{Blending, Material, Sampler, Shader, Trim};
pub(crate) use runs::Runs;
pub(crate) use scratch_vec::ScratchVec;
pub(crate) use sort::Sorter;
pub(crate) use templates::{QuadTemplate, TemplateTable};
pub(crate) use vertex::{CellQuad, CellVertex, Format, Quad, QuadIndices, Sprite, quad_indices};

/// One layer, as one renderer has it for the view being drawn.
#[derive(Default)]
pub(crate) struct Mesh {
    /// Whatever the layer wants to remember from one draw to the next.
    pub state: MesherState,
    /// The layer point that coordinates count from. It is near the view, so they fit in `f32`.
    pub origin: DVec2,
    pub batches: Vec<Batch>,
    pub templates: TemplateTable,
    /// What [`Draw::Patch`] batches are cut from.
    pub image: Option<Image>,
    pub shadows: Option<Silhouettes>,
    /// Rows of the picture that this layer and those above it hide from side to side.
    pub hidden_rows: Range<f64>,
}

#[derive(Default)]
pub(crate) struct MesherState(Option<Box<dyn Any + Send>>);

/// Silhouettes to be merged, blurred and laid down before a layer's other batches.
#[derive(Clone, Debug)]
pub(crate) struct Silhouettes {
    /// How many of the mesh's batches, from the first, draw them.
    pub batches: usize,
    /// Premultiplied.
    pub color: [f32; 4],
    /// The radius of the blur in physical pixels.
    pub blur: f32,
}

/// The vertex shader's view of a layer. `shaders/layer.vert` explains each field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    pub translation: [f32; 2],
    pub parallax: [f32; 2],
    pub offset: [f32; 2],
    pub scale: [f32; 2],
    pub snap: [f32; 2],
    pub clip: [f32; 6],
}

/// What all of a renderer's meshes share.
pub(crate) struct Workspace {
    pub atlas: Atlas,
    pub uploads: Uploads,
    pub largest_texture: u32,
    /// Scratch: the meshes of this draw so far.
    pub above: Vec<Mesh>,
}

/// Changes to one layer's buffers, waiting to be sent. The vectors keep their room between layers.
#[derive(Default)]
pub(crate) struct Uploads {
    /// Start the vertex buffer afresh, with room for so many [`CellQuad`]s.
    pub cell_capacity: Option<usize>,
    pub cells: Vec<CellQuad>,
    /// For each successive stretch of `cells`: where it goes in the buffer, and its length.
    pub cell_writes: Vec<(usize, usize)>,
    /// The list that `indices` replaces.
    pub list: Option<usize>,
    pub indices: Vec<QuadIndices>,
    /// Each replaces the whole vertex buffer. At most one is in use.
    pub sprites: ScratchVec<Sprite>,
    pub quads: Vec<Quad>,
}

impl Mesh {
    /// Forgets the last view, for a layer that lies under the meshes `above`, topmost first.
    pub fn begin(&mut self, above: &[Self]) {
        self.batches.clear();
        self.shadows = None;
        self.hidden_rows = above.last().map(|mesh| mesh.hidden_rows.clone()).unwrap_or_default();
    }
}

impl MesherState {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    pub fn get_or_default<T: Any + Default + Send>(&mut self) -> &mut T {
        let memory = self.0.get_or_insert_with(|| Box::new(T::default()));
        memory.downcast_mut().expect("a mesh serves one layer, which keeps one type in it")
    }
}

impl Workspace {
    pub fn new(largest_texture: u32) -> Self {
        Self { atlas: Atlas::default(), uploads: Uploads::default(), largest_texture, above: Vec::new() }
    }
}

impl Uploads {
    /// One template at the whole of a large map should not cost its staging memory for good.
    pub const MOST_QUADS_KEPT: usize = 1 << 18;

    pub fn clear(&mut self) {
        (self.cell_capacity, self.list) = (None, None);
        self.cell_writes.clear();
        self.sprites.clear();
        self.quads.clear();
        self.cells.clear();
        self.cells.shrink_to(Self::MOST_QUADS_KEPT);
        self.indices.clear();
        self.indices.shrink_to(Self::MOST_QUADS_KEPT);
    }
}

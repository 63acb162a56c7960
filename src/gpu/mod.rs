//! What layers hand to a renderer: vertices, templates, styles and batches, all as plain data.

pub(crate) mod atlas;
mod batch;
mod cell_texture;
mod context;
mod glyph_cache;
mod mark;
mod mark_table;
mod material;
mod runs;
mod scratch_vec;
mod sort;
mod style;
mod template;
mod template_table;
#[cfg(test)]
pub(crate) mod testing;
mod uploader;
mod vertex;

use std::ops::Range;

use nalgebra_glm::DVec2;

pub(crate) use batch::{Batch, CellLattice, Draw, Patch, Swarm};
pub(crate) use cell_texture::{
    CellSteps, CellWindow, Coloring, FarMethod, FarQuad, TexelKind, TexelRows,
};
pub(crate) use context::{GpuAssets, TypeMap};
pub(crate) use glyph_cache::{GlyphLoader, LoadedGlyph};
pub(crate) use mark::{QuadKind, SdfQuad, ShapeQuad};
pub(crate) use mark_table::{QuadSlot, QuadSpan, QuadTable};
pub use material::{Blend, Filter};
pub(crate) use material::{Blending, Material, Output, Sampler, Trim};
pub(crate) use runs::Runs;
pub(crate) use scratch_vec::ScratchVec;
pub(crate) use sort::Sorter;
pub(crate) use style::{DataTexel, DrawData, SpriteEffects, SpriteParams, SpriteRef};
pub(crate) use template::{Corners, QuadTemplate};
pub(crate) use template_table::{Layout, TemplateKey, TemplateTable};
pub(crate) use uploader::Uploader;
pub(crate) use vertex::{
    CellContent, CellQuad, CellVertex, Format, MarkNeeds, QuadIndices, Sprite, quad_indices,
};

/// Names a layer's mesh, and its buffers. It is reused once the layer has been dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DrawsId(pub usize);

/// One layer, as one renderer has it for the view being drawn.
#[derive(Default)]
pub(crate) struct LayerDraws {
    pub id: DrawsId,
    /// Whatever the layer wants to remember from one draw to the next.
    pub state: TypeMap,
    /// The layer point that coordinates count from. It is near the view, so they fit in `f32`.
    pub origin: DVec2,
    pub batches: Vec<Batch>,
    /// If there are any, the first batch draws their silhouettes.
    pub shadows: Option<ShadowCasters>,
    /// The quads of its other batches by rising depth, if its layer is linked.
    pub depth_runs: Vec<DepthRun>,
}

/// Quads that sort as if their feet were all at one y.
#[derive(Clone, Debug)]
pub(crate) struct DepthRun {
    pub depth: f64,
    pub quads: Range<u32>,
}

/// How silhouettes are merged, blurred and laid down before a layer's other batches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShadowCasters {
    /// Premultiplied.
    pub color: [f32; 4],
    /// The radius of the blur in physical pixels.
    pub blur: f32,
    /// How many physical pixels a floor that they fall on may be lifted by.
    pub relief: f32,
}

impl ShadowCasters {
    /// From how many physical pixels outside the picture they may come into it.
    pub fn margin(&self) -> u32 {
        (self.blur.ceil() + self.relief.ceil()) as u32
    }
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

impl Projection {
    /// Whether snapped edges come so close to pixels' centres that rounding to 16ths would reach them.
    pub fn is_snapped_finely(&self) -> bool {
        self.snap.iter().any(|&spacing| 0.0 < spacing && spacing < 1.0 / 8.0)
    }
}

impl LayerDraws {
    pub fn new(id: DrawsId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Forgets the last view.
    pub fn clear(&mut self) {
        self.batches.clear();
        self.shadows = None;
        self.depth_runs.clear();
    }
}

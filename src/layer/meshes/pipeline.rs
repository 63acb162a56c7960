//! The shaders that draw meshes, and what they read.

use bytemuck::{Pod, Zeroable};

use crate::gpu::{
    DataTexel, Features, Pipeline, TEMPLATE_BITS, UniformBlock, VertexLayout, glsl, layer_fragment,
    uniforms,
};
use crate::layer::shadows::ShadowLight;

/// A vertex in the layer's buffer. All that changes as a part bends is in the layer's [table](super::table) instead.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    pub uv: [f32; 2],
    /// Premultiplied.
    pub color: [u8; 4],
    /// The index of its [`PartRecord`], and perhaps [`IS_OUTER`](Self::IS_OUTER).
    pub record: u32,
    /// Where its position is among the table's geometry, in halves of a texel.
    pub position: u32,
    /// Where its [`Mitre`] is there, in texels, if the layer has fringes.
    pub mitre: u32,
}

/// How a vertex moves to antialias the [rim](super::rim).
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mitre {
    /// The step that takes both of its edges one pixel outwards.
    pub step: [f32; 2],
    /// These are [short floats](short_float). This is what that step adds to the UV.
    pub uv_step: [u16; 2],
    /// How many steps it may take inwards.
    pub room: u16,
    /// That of its part, near it.
    pub half_width: u16,
}

/// All of a part but its triangles, in the layer's table. Moving a mesh rewrites only these.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PartRecord {
    pub linear: [[f32; 2]; 2],
    /// The low 32 bits of the whole pixels of its position. The shader takes those of the origin from them, so distance costs
    /// no precision, and the record stays as it is when the camera moves.
    pub whole_position: [u32; 2],
    pub fraction: [f32; 2],
    /// Premultiplied.
    pub tint: [u8; 4],
    /// The template of its tile, or 0, under the flags below.
    pub art: u32,
    pub glow: f32,
    pub lift: f32,
    pub shader_params: [f32; 4],
}

impl GpuVertex {
    /// Marks the transparent side of a fringe.
    pub const IS_OUTER: u32 = 1 << 31;
}

/// The high half of a float.
pub(super) fn short_float(value: f32) -> u16 {
    (value.to_bits().wrapping_add(0x8000) >> 16) as u16
}

impl PartRecord {
    pub const TEXELS: usize = size_of::<Self>() / size_of::<DataTexel>();
    /// Its texture is the call's image.
    pub const HAS_IMAGE: u32 = 1 << TEMPLATE_BITS;
    pub const WRAPS: [u32; 2] = [2 << TEMPLATE_BITS, 4 << TEMPLATE_BITS];
    pub const CASTS_SHADOW: u32 = 8 << TEMPLATE_BITS;
    /// Its [`PartBlend`](super::PartBlend) is in the bits from here up.
    pub const BLEND_AT: u32 = TEMPLATE_BITS + 4;
}

uniforms! {
    struct MeshUniforms {
        shadow_light: ShadowLight,
        /// The address of the geometry in the layer's table.
        first_geometry: u32,
        /// The vertices' origin, as a [`PartRecord`] has a position.
        origin: [u32; 2],
        /// On a layer that repeats, the way from the records' positions to the copy that is drawn.
        copy_shift: [f32; 2],
        /// 1 if edges are antialiased, or else 0.
        fringe: f32,
        /// 1 unless the filter is the nearest.
        is_filtered: f32,
    }
}

pub(super) static MESHES: Pipeline = Pipeline {
    name: "meshes",
    vertex: glsl!(
        "common/mip_levels.glsl",
        "common/templates.glsl",
        "common/draw_data.glsl",
        "common/silhouette.glsl",
        "common/project.vert",
        "common/feet.vert",
        "common/mipmaps.vert",
        "common/picture.vert",
        "meshes/flags.glsl",
        "meshes/meshes.vert",
    ),
    fragment: layer_fragment!(
        "common/atlas.frag",
        "common/mipmaps.frag",
        "common/picture.frag",
        "meshes/flags.glsl",
        "meshes/meshes.frag"
    ),
    vertex_layout: VertexLayout { attributes: 2, words_each: 3 },
    uniforms: MeshUniforms::LAYOUT,
    own_features: &[],
    variants: &[Features::all([
        Features::ANY_LAYER,
        Features::SILHOUETTE,
        Features::MULTI_PAGE,
        Features::COARSE,
    ])],
    specializations: Features::SPECIALIZATIONS,
};

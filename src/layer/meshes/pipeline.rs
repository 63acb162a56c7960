//! The shaders that draw meshes, and what they read.

use bytemuck::{Pod, Zeroable};

use crate::gpu::{
    DataTexel, Features, Pipeline, TEMPLATE_BITS, UniformBlock, VertexLayout, glsl, layer_fragment,
    uniforms,
};
use crate::layer::shadows::ShadowLight;

/// A vertex in the layer's vertex buffer. Whatever changes as a part bends is in the layer's
/// [table](super::table) instead.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    pub uv: [f32; 2],
    /// The vertex's colour, premultiplied.
    pub color: [u8; 4],
    /// The index of the part's [`PartRecord`], with the flag [`IS_OUTER`](Self::IS_OUTER) if that
    /// applies.
    pub record: u32,
    /// The address of the vertex's position in the table's geometry, in half texels.
    pub position: u32,
    /// The address of the vertex's [`Mitre`] in the table's geometry, in texels, if the layer has
    /// fringes.
    pub mitre: u32,
}

/// How a vertex moves to antialias the [rim](super::rim).
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mitre {
    /// The step that moves both of the vertex's edges one pixel outwards.
    pub step: [f32; 2],
    /// What that step adds to the UV. This field and those after it are [short
    /// floats](short_float).
    pub uv_step: [u16; 2],
    /// How many steps the vertex may move inwards.
    pub room: u16,
    /// Half the width of the part near this vertex.
    pub half_width: u16,
}

/// Everything about a part but its triangles, in the layer's table. Moving a mesh rewrites only its
/// parts' records.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PartRecord {
    pub linear: [[f32; 2]; 2],
    /// The low 32 bits of the whole pixels of the mesh's position. The shader subtracts those of
    /// the origin, so distance costs no precision, and the record does not change when the camera
    /// moves.
    pub whole_position: [u32; 2],
    pub fraction: [f32; 2],
    /// The mesh's tint and opacity, premultiplied.
    pub tint: [u8; 4],
    /// The template of the part's tile, or 0, in the low bits. The flags below are in the high
    /// bits.
    pub art: u32,
    pub glow: f32,
    pub lift: f32,
    pub shader_params: [f32; 4],
}

impl GpuVertex {
    /// Marks the transparent side of a fringe.
    pub const IS_OUTER: u32 = 1 << 31;
}

/// Rounds a float to its high 16 bits, as a bfloat16.
pub(super) fn short_float(value: f32) -> u16 {
    (value.to_bits().wrapping_add(0x8000) >> 16) as u16
}

impl PartRecord {
    pub const TEXELS: usize = size_of::<Self>() / size_of::<DataTexel>();
    /// The part's texture is the draw call's image.
    pub const HAS_IMAGE: u32 = 1 << TEMPLATE_BITS;
    pub const WRAPS: [u32; 2] = [2 << TEMPLATE_BITS, 4 << TEMPLATE_BITS];
    pub const CASTS_SHADOW: u32 = 8 << TEMPLATE_BITS;
    /// The first bit of the part's [`PartBlend`](super::PartBlend).
    pub const BLEND_AT: u32 = TEMPLATE_BITS + 4;
}

uniforms! {
    struct MeshUniforms {
        shadow_light: ShadowLight,
        /// The address of the geometry in the layer's table.
        first_geometry: u32,
        /// The vertices' origin: the low 32 bits of its whole pixels, as in a [`PartRecord`].
        origin: [u32; 2],
        /// On a layer that repeats, the offset from the records' positions to the copy that is
        /// drawn.
        copy_shift: [f32; 2],
        /// 1 if edges are antialiased, or else 0.
        fringe: f32,
        /// 0 for the `Nearest` filter, or else 1.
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

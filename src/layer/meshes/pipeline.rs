//! The shaders that draw meshes, and what they read.

use bytemuck::{Pod, Zeroable};

use crate::gpu::{
    DataTexel, Features, Pipeline, TEMPLATE_BITS, UniformBlock, VertexLayout, glsl, layer_fragment,
    uniforms,
};
use crate::layer::shadows::ShadowLight;

/// A vertex in the layer's buffer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuVertex {
    pub position: [f32; 2],
    pub uv: [f32; 2],
    /// Premultiplied.
    pub color: [u8; 4],
    /// The index of its [`PartRecord`] in 22 bits, under [half of the part's width](Self::set_half_width) and
    /// [`IS_OUTER`](Self::IS_OUTER).
    pub record: u32,
    /// On a part's [rim](super::rim): the step that takes both of its edges one pixel outwards, in 64ths. Otherwise zero.
    mitre: [i8; 2],
    /// These are [short floats](short_float): how many mitres it may move inwards, and what one adds to the UV.
    room: u16,
    mitre_uv: [u16; 2],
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

    #[inline(always)]
    pub fn new(position: [f32; 2], uv: [f32; 2], color: [u8; 4], record: u32) -> Self {
        Self { position, uv, color, record, mitre: [0; 2], room: 0, mitre_uv: [0; 2] }
    }

    pub fn set_mitre(&mut self, mitre: [f32; 2], room: f32) {
        self.mitre = mitre.map(|length| (length * 64.0 + 0.5_f32.copysign(length)) as i8);
        self.room = short_float(room);
    }

    pub fn set_mitre_uv(&mut self, step: [f32; 2]) {
        self.mitre_uv = step.map(short_float);
    }

    /// It takes nine bits: the low five of a float's exponent, counted from 2⁻¹⁶, and the high four of its mantissa.
    pub fn set_half_width(&mut self, half_width: f32) {
        const LEAST: f32 = 1.0 / 65536.0;
        let bits = (if half_width > LEAST { half_width.min(32768.0) } else { LEAST }).to_bits()
            - LEAST.to_bits();
        self.record |= ((bits + (1 << 18)) >> 19) << 22;
    }
}

/// The high half of a float.
fn short_float(value: f32) -> u16 {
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
        /// The vertices' origin, as a [`PartRecord`] has a position.
        origin: [u32; 2],
        /// On a layer that repeats, the way from the records' positions to the copy that is drawn.
        copy_shift: [f32; 2],
        /// In physical pixels: 1 if edges are antialiased, or else 0.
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
    vertex_layout: VertexLayout { attributes: 2, words_each: 4 },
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

//! What layers hand to a renderer, all as plain data: draw calls, the pipelines that they name, and
//! the art that they read. Nothing here makes an OpenGL call, or knows a kind of layer.

mod assets;
pub(crate) mod atlas;
mod data_texture;
mod draw_call;
mod draw_data;
mod glyph_cache;
mod layer_draws;
mod material;
mod pipeline;
mod runs;
mod scratch_vec;
mod shared_uniforms;
mod sort;
mod template;
mod template_table;
mod template_texture;
#[cfg(test)]
pub(crate) mod testing;
mod type_map;
mod uniforms;
mod uploader;

pub(crate) use assets::{Asset, GpuAssets};
pub(crate) use data_texture::{Band, DataTexel, DataTexture, TEXEL_BYTES, Upload};
pub(crate) use draw_call::{DrawCall, Geometry, TargetId, TextureSource};
pub(crate) use draw_data::DrawData;
pub(crate) use glyph_cache::{GlyphLoader, LoadedGlyph};
pub(crate) use layer_draws::{DepthRun, LayerDraws, OwnedTextures, ShadowCasters};
pub use material::{Blend, Filter};
pub(crate) use material::{Blending, Material, Output, Sampler, Trim};
pub(crate) use pipeline::{Features, Pipeline, VertexLayout, glsl, layer_fragment};
pub(crate) use runs::Runs;
pub(crate) use scratch_vec::ScratchVec;
pub(crate) use shared_uniforms::{
    EmissionUniforms, FIXED_LIGHT_RANGE, LightUniforms, Paint, Projection, RedrawUniforms,
    SHARED_BLOCKS, ShaderFrame, ShadowUniforms,
};
pub(crate) use sort::Sorter;
#[cfg(test)]
pub(crate) use template::Corners;
pub(crate) use template::QuadTemplate;
pub(crate) use template_table::{Layout, TEMPLATE_BITS, TemplateKey, TemplateTable};
pub(crate) use type_map::TypeMap;
pub(crate) use uniforms::{BlockLayout, Field, GlslType, UniformBlock, UniformType, uniforms};
pub(crate) use uploader::{
    DrawsId, PageCopy, QuadIndices, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader,
    quad_indices,
};

//! Carries out the uploads that planning a frame asks for.

use super::context::Gl;
use super::objects::texture::{TexelFormat, Texture};
use super::objects::texture_copy::{copy_pages, copy_texels};
use super::objects::vertex_array::VertexArray;
use super::resources::{PlannedTexture, Resources};
use super::state::State;
use crate::base::Result;
use crate::gpu::{
    DrawsId, PageCopy, QuadIndices, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader,
};

pub(super) struct GlUploader<'a, 'gl> {
    pub state: &'a mut State<'gl>,
    pub resources: &'a mut Resources,
}

impl Uploader for GlUploader<'_, '_> {
    fn create_texture(&mut self, spec: TextureSpec) -> Result<TextureId> {
        let format = match spec.format {
            TextureFormat::Rgba8 => TexelFormat::RGBA8,
            TextureFormat::R32Uint => TexelFormat::R32UI,
            TextureFormat::Rgba32Uint => TexelFormat::RGBA32UI,
        };
        let texture = Texture::new(self.state, format, spec.size, spec.pages, spec.levels)?;
        let Resources { textures, free_texture_ids, .. } = self.resources;
        let id = free_texture_ids.pop().unwrap_or(TextureId(textures.len()));
        *place(textures, id.0) =
            Some(PlannedTexture { texture, is_streamed: spec.is_streamed, framebuffer: None });
        Ok(id)
    }

    fn write_texture(&mut self, id: TextureId, rect: TexelRect, texels: &[u8]) {
        let planned = self.resources.planned(id);
        let stats = &mut self.state.stats;
        *(if planned.is_streamed { &mut stats.vertex_bytes } else { &mut stats.texture_bytes }) +=
            texels.len() as u64;
        planned.texture.write(self.state, rect.slice, rect.corner, rect.size, texels);
    }

    fn copy_pages(&mut self, from: TextureId, to: TextureId, copies: &[PageCopy]) -> Result<()> {
        let [from, to] = [from, to].map(|id| &self.resources.planned(id).texture);
        copy_pages(self.state, from, to, copies)
    }

    fn copy_texels(&mut self, from: TextureId, to: TextureId, rects: &[TexelRect]) -> Result<()> {
        let [from, to] = [from, to].map(|id| &self.resources.planned(id).texture);
        copy_texels(self.state, from, to, rects)
    }

    fn delete_texture(&mut self, id: TextureId) {
        if let Some(texture) = self.resources.textures[id.0].take() {
            texture.delete(self.state);
            self.resources.free_texture_ids.push(id);
        }
    }

    fn reserve_vertices(&mut self, layer: DrawsId, bytes: usize) -> Result<()> {
        let gl = self.state.gl;
        let buffer = &mut vertex_array(gl, &mut self.resources.vertex_arrays, layer)?.vertices;
        self.resources.staging.flush_if_waiting_for(gl, buffer);
        buffer.reserve(gl, glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW)
    }

    fn write_vertices(&mut self, layer: DrawsId, offset: usize, bytes: &[u8]) -> Result<()> {
        let buffer =
            &vertex_array(self.state.gl, &mut self.resources.vertex_arrays, layer)?.vertices;
        self.resources.staging.write(self.state, buffer, offset, bytes)
    }

    fn stream_instances(&mut self, layer: DrawsId, bytes: &[u8]) -> Result<()> {
        vertex_array(self.state.gl, &mut self.resources.vertex_arrays, layer)?
            .stream_instances(self.state, bytes)
    }

    fn write_indices(
        &mut self,
        layer: DrawsId,
        list: usize,
        indices: &[QuadIndices],
    ) -> Result<()> {
        vertex_array(self.state.gl, &mut self.resources.vertex_arrays, layer)?
            .write_indices(self.state, list, indices)
    }

    fn delete_buffers(&mut self, layer: DrawsId) {
        if let Some(vertex_array) = place(&mut self.resources.vertex_arrays, layer.0).take() {
            vertex_array.delete(self.state);
        }
    }
}

/// Returns a layer's vertex array, creating it if necessary.
fn vertex_array<'a>(
    gl: &Gl,
    all: &'a mut Vec<Option<VertexArray>>,
    layer: DrawsId,
) -> Result<&'a mut VertexArray> {
    Ok(match place(all, layer.0) {
        Some(vertex_array) => vertex_array,
        empty => empty.insert(VertexArray::new(gl)?),
    })
}

fn place<T>(all: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    all.resize_with(all.len().max(index + 1), || None);
    &mut all[index]
}

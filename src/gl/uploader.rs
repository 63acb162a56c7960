//! Carries out the uploads that planning a frame asks for.

use super::context::Gl;
use super::objects::atlas;
use super::objects::texture::{TexelFormat, Texture};
use super::objects::vertex_array::VertexArray;
use super::resources::Resources;
use super::state::{State, Unit};
use crate::base::Result;
use crate::gpu::atlas::{Destination, PageCopy, TextureId, TextureUploader};
use crate::gpu::{
    CellQuad, Corners, DataTexel, DrawData, DrawsId, QuadIndices, TemplateTable, TexelKind,
    TexelRows, Uploader,
};

/// Styles lie to the right of these.
const TEMPLATE_COLUMNS: u32 = 4 * TemplateTable::ROW as u32;

pub(super) struct GlUploader<'a, 'gl> {
    pub state: &'a mut State<'gl>,
    pub resources: &'a mut Resources,
}

impl Uploader for GlUploader<'_, '_> {
    fn reserve_cells(&mut self, draws: DrawsId, quads: usize) -> Result<()> {
        let gl = self.state.gl;
        let buffer = &mut vertex_array(gl, &mut self.resources.vertex_arrays, draws)?.vertices;
        self.resources.staging.flush_if_waiting_for(gl, buffer);
        buffer.reserve(gl, glow::ARRAY_BUFFER, quads * size_of::<CellQuad>(), glow::STATIC_DRAW)
    }

    fn write_cells(&mut self, draws: DrawsId, first: usize, quads: &[CellQuad]) -> Result<()> {
        let buffer =
            &vertex_array(self.state.gl, &mut self.resources.vertex_arrays, draws)?.vertices;
        self.resources.staging.write(
            self.state,
            buffer,
            first * size_of::<CellQuad>(),
            bytemuck::cast_slice(quads),
        )
    }

    fn write_indices(
        &mut self,
        draws: DrawsId,
        list: usize,
        indices: &[QuadIndices],
    ) -> Result<()> {
        vertex_array(self.state.gl, &mut self.resources.vertex_arrays, draws)?
            .write_indices(self.state, list, indices)
    }

    fn write_sprites(&mut self, draws: DrawsId, records: &[u8]) -> Result<()> {
        vertex_array(self.state.gl, &mut self.resources.vertex_arrays, draws)?
            .write_sprites(self.state, records)
    }

    fn replace_cell_texture(
        &mut self,
        draws: DrawsId,
        index: usize,
        kind: TexelKind,
        size: [u32; 2],
    ) -> Result<()> {
        self.delete_cell_texture(draws, index);
        let format = match kind {
            TexelKind::Colors | TexelKind::MipColors => TexelFormat::RGBA8,
            TexelKind::Contents => TexelFormat::R32UI,
            TexelKind::Marks => TexelFormat::RGBA32UI,
        };
        let texture =
            Texture::with_levels(self.state, Unit::Picture, format, size, 0, kind.levels())?;
        self.resources.cell_textures.insert((draws, index), texture);
        Ok(())
    }

    fn write_cell_texels(&mut self, draws: DrawsId, index: usize, rows: &TexelRows<'_>) {
        let TexelRows { level, corner, size, texels } = *rows;
        let texture = &self.resources.cell_textures[&(draws, index)];
        texture.write(self.state, level, corner, size, bytemuck::cast_slice(texels));
        self.state.stats.texture_bytes += size_of_val(texels) as u64;
    }

    fn delete_cell_texture(&mut self, draws: DrawsId, index: usize) {
        if let Some(texture) = self.resources.cell_textures.remove(&(draws, index)) {
            texture.delete(self.state);
        }
    }

    fn delete_mesh(&mut self, draws: DrawsId) {
        for (_, texture) in self.resources.cell_textures.extract_if(|(owner, _), _| *owner == draws)
        {
            texture.delete(self.state);
        }
        if let Some(vertex_array) = place(&mut self.resources.vertex_arrays, draws.0).take() {
            vertex_array.delete(self.state);
        }
    }

    fn replace_template_table(&mut self, rows: u32, has_styles: bool) -> Result<()> {
        if let Some(old) = self.resources.templates.take() {
            old.delete(self.state);
        }
        let size = [TEMPLATE_COLUMNS + if has_styles { DrawData::ROW as u32 } else { 0 }, rows];
        self.resources.templates =
            Some(Texture::new(self.state, Unit::Templates, TexelFormat::RGBA32UI, size, 0)?);
        Ok(())
    }

    fn write_templates(&mut self, first: usize, templates: &[Corners]) {
        let texture =
            self.resources.templates.as_ref().expect("the table is made before it is written");
        let corner =
            [4 * (first % TemplateTable::ROW), first / TemplateTable::ROW].map(|at| at as u32);
        texture.write(
            self.state,
            0,
            corner,
            [4 * templates.len() as u32, 1],
            bytemuck::cast_slice(templates),
        );
        self.state.stats.texture_bytes += size_of_val(templates) as u64;
    }

    fn write_styles(&mut self, texels: &[DataTexel]) {
        let texture =
            self.resources.templates.as_ref().expect("the table is made before it is written");
        self.state.stats.vertex_bytes += size_of_val(texels) as u64;
        let (rows, rest) = texels.as_chunks::<{ DrawData::ROW }>();
        for (top, size, texels) in [
            (0, [DrawData::ROW, rows.len()], rows.as_flattened()),
            (rows.len(), [rest.len(), 1], rest),
        ] {
            if !texels.is_empty() {
                let (corner, size) = ([TEMPLATE_COLUMNS, top as u32], size.map(|side| side as u32));
                texture.write(self.state, 0, corner, size, bytemuck::cast_slice(texels));
            }
        }
    }
}

impl TextureUploader for GlUploader<'_, '_> {
    fn replace_atlas(&mut self, pages: u32, copies: &[PageCopy]) -> Result<()> {
        atlas::replace(self.state, &mut self.resources.atlas, pages, copies)
    }

    fn create_texture(&mut self, id: TextureId, size: [u32; 2]) -> Result<()> {
        let texture = Texture::new(self.state, Unit::Picture, TexelFormat::RGBA8, size, 0)?;
        *place(&mut self.resources.images, id.0) = Some(texture);
        Ok(())
    }

    fn delete_texture(&mut self, id: TextureId) {
        if let Some(framebuffer) = self.resources.framebuffers.remove(&id.0) {
            framebuffer.delete(self.state.gl);
        }
        if let Some(texture) = self.resources.images[id.0].take() {
            texture.delete(self.state);
        }
    }

    fn write_pixels(
        &mut self,
        to: Destination,
        corner: [u32; 2],
        size: [u32; 2],
        pixels: &[[u8; 4]],
    ) {
        let (texture, page) = match to {
            Destination::Page(page) => (&self.resources.atlas, page),
            Destination::Texture(id) => (&self.resources.images[id.0], 0),
        };
        let texture = texture.as_ref().expect("a texture is made before it is written");
        texture.write(self.state, page, corner, size, pixels.as_flattened());
        self.state.stats.texture_bytes += size_of_val(pixels) as u64;
    }
}

/// Makes it if need be.
fn vertex_array<'a>(
    gl: &Gl,
    all: &'a mut Vec<Option<VertexArray>>,
    draws: DrawsId,
) -> Result<&'a mut VertexArray> {
    Ok(match place(all, draws.0) {
        Some(vertex_array) => vertex_array,
        empty => empty.insert(VertexArray::new(gl)?),
    })
}

fn place<T>(all: &mut Vec<Option<T>>, index: usize) -> &mut Option<T> {
    all.resize_with(all.len().max(index + 1), || None);
    &mut all[index]
}

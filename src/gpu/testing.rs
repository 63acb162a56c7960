//! Buffers with no GPU, for unit tests.

use rustc_hash::FxHashMap;

use super::atlas::testing::FakeTextures;
use super::atlas::{Destination, PageCopy, TextureId, TextureUploader};
use super::{
    CellContent, CellQuad, CellVertex, Corners, DataTexel, DrawsId, QuadIndices, Sprite,
    TemplateTable, TexelKind, TexelRows, Uploader,
};
use crate::base::Result;

#[derive(Default)]
pub(crate) struct FakeGpu {
    pub textures: FakeTextures,
    pub all_draws: FxHashMap<DrawsId, Buffers>,
    pub templates: Vec<Corners>,
    pub templates_written: usize,
    pub draw_data: Vec<DataTexel>,
    pub sprite_writes: usize,
    pub cell_writes: usize,
    pub index_writes: usize,
}

#[derive(Default)]
pub(crate) struct Buffers {
    pub cells: Vec<CellQuad>,
    pub lists: FxHashMap<usize, Vec<QuadIndices>>,
    pub sprites: Vec<Sprite>,
    /// The size of each.
    pub cell_textures: FxHashMap<usize, [u32; 2]>,
}

impl Uploader for FakeGpu {
    fn reserve_cells(&mut self, draws: DrawsId, quads: usize) -> Result<()> {
        self.all_draws.entry(draws).or_default().cells =
            vec![[CellVertex::new([0, 0], CellContent(u32::MAX)); 4]; quads];
        Ok(())
    }

    fn write_cells(&mut self, draws: DrawsId, first: usize, quads: &[CellQuad]) -> Result<()> {
        self.all_draws.entry(draws).or_default().cells[first..][..quads.len()]
            .copy_from_slice(quads);
        self.cell_writes += 1;
        Ok(())
    }

    fn write_indices(
        &mut self,
        draws: DrawsId,
        list: usize,
        indices: &[QuadIndices],
    ) -> Result<()> {
        self.all_draws.entry(draws).or_default().lists.insert(list, indices.to_vec());
        self.index_writes += 1;
        Ok(())
    }

    fn write_sprites(&mut self, draws: DrawsId, records: &[u8]) -> Result<()> {
        self.all_draws.entry(draws).or_default().sprites = bytemuck::cast_slice(records).to_vec();
        self.sprite_writes += 1;
        Ok(())
    }

    fn replace_cell_texture(
        &mut self,
        draws: DrawsId,
        index: usize,
        _: TexelKind,
        size: [u32; 2],
    ) -> Result<()> {
        self.all_draws.entry(draws).or_default().cell_textures.insert(index, size);
        Ok(())
    }

    fn write_cell_texels(&mut self, draws: DrawsId, index: usize, rows: &TexelRows<'_>) {
        let TexelRows { level, corner, size: [width, height], .. } = *rows;
        let size = self.all_draws[&draws].cell_textures[&index].map(|side| side >> level);
        assert!(corner[0] + width <= size[0] && corner[1] + height <= size[1]);
    }

    fn delete_cell_texture(&mut self, draws: DrawsId, index: usize) {
        self.all_draws.entry(draws).or_default().cell_textures.remove(&index);
    }

    fn delete_mesh(&mut self, draws: DrawsId) {
        self.all_draws.remove(&draws);
    }

    fn replace_template_table(&mut self, rows: u32, _: bool) -> Result<()> {
        self.templates = vec![Corners::default(); rows as usize * TemplateTable::ROW];
        Ok(())
    }

    fn write_templates(&mut self, first: usize, templates: &[Corners]) {
        self.templates[first..][..templates.len()].copy_from_slice(templates);
        self.templates_written += templates.len();
    }

    fn write_styles(&mut self, texels: &[DataTexel]) {
        self.draw_data = texels.to_vec();
    }
}

impl TextureUploader for FakeGpu {
    fn replace_atlas(&mut self, pages: u32, copies: &[PageCopy]) -> Result<()> {
        self.textures.replace_atlas(pages, copies)
    }

    fn create_texture(&mut self, id: TextureId, size: [u32; 2]) -> Result<()> {
        self.textures.create_texture(id, size)
    }

    fn delete_texture(&mut self, id: TextureId) {
        self.textures.delete_texture(id);
    }

    fn write_pixels(
        &mut self,
        to: Destination,
        corner: [u32; 2],
        size: [u32; 2],
        pixels: &[[u8; 4]],
    ) {
        self.textures.write_pixels(to, corner, size, pixels);
    }
}

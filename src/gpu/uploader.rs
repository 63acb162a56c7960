use super::atlas::TextureUploader;
use super::{CellQuad, Corners, DataTexel, DrawsId, QuadIndices, TexelKind, TexelRows};
use crate::base::Result;

/// Owns the buffers and textures that a frame's passes will read. A mesh has none until it is
/// written to.
pub(crate) trait Uploader: TextureUploader {
    /// Starts a mesh's vertex buffer afresh, with room for so many quads.
    fn reserve_cells(&mut self, draws: DrawsId, quads: usize) -> Result<()>;

    /// Replaces at most a chunk's worth of quads, from the one numbered `first`.
    fn write_cells(&mut self, draws: DrawsId, first: usize, quads: &[CellQuad]) -> Result<()>;

    /// Replaces one of a mesh's index lists.
    fn write_indices(&mut self, draws: DrawsId, list: usize, indices: &[QuadIndices])
    -> Result<()>;

    /// Replaces a mesh's vertices with sprites, particles or spans of marks.
    fn write_sprites(&mut self, draws: DrawsId, records: &[u8]) -> Result<()>;

    /// Starts one of a mesh's cell textures afresh.
    fn replace_cell_texture(
        &mut self,
        draws: DrawsId,
        index: usize,
        kind: TexelKind,
        size: [u32; 2],
    ) -> Result<()>;

    fn write_cell_texels(&mut self, draws: DrawsId, index: usize, rows: &TexelRows<'_>);

    fn delete_cell_texture(&mut self, draws: DrawsId, index: usize);

    fn delete_mesh(&mut self, draws: DrawsId);

    /// Starts the table of templates afresh, with or without as many rows of styles beside it.
    fn replace_template_table(&mut self, rows: u32, has_styles: bool) -> Result<()>;

    /// Replaces templates of one row of the table, from the id `first`.
    fn write_templates(&mut self, first: usize, templates: &[Corners]);

    /// Replaces the styles, from the first.
    fn write_styles(&mut self, texels: &[DataTexel]);
}

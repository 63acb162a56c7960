//! What a renderer holds on the GPU for one layer.

use super::state::{State, Unit};
use super::texture::{TexelFormat, Texture};
use super::vertex_array::{Staging, VertexArray};
use crate::base::{Error, ErrorKind, Image, Result};
use crate::mesh::{Draw, Mesh, TemplateTable, Uploads};
use crate::tileset::{Picture, TexelRect};

#[derive(Default)]
pub(super) struct GpuLayer {
    /// An image has none.
    pub vertex_array: Option<VertexArray>,
    pub templates: Option<Texture>,
    /// The parts of an image that have been seen.
    pieces: Vec<(TexelRect, Texture)>,
}

impl GpuLayer {
    /// Sends all that the mesh's batches will read, but for the atlas.
    pub fn upload(
        &mut self,
        state: &mut State<'_>,
        mesh: &mut Mesh,
        uploads: &Uploads,
        staging: &mut Staging,
    ) -> Result<()> {
        let Some(image) = &mesh.image else {
            let vertex_array = match &mut self.vertex_array {
                Some(vertex_array) => vertex_array,
                empty => empty.insert(VertexArray::new(state)?),
            };
            vertex_array.upload(state, uploads, staging)?;
            return self.upload_templates(state, &mut mesh.templates);
        };
        for batch in &mesh.batches {
            if let Draw::Patch(patch) = &batch.draw
                && self.piece(&patch.piece).is_none()
            {
                self.pieces.push((patch.piece, upload_piece(state, image, &patch.piece)?));
            }
        }
        Ok(())
    }

    pub fn piece(&mut self, texels: &TexelRect) -> Option<&mut Texture> {
        self.pieces.iter_mut().find(|(known, _)| known == texels).map(|(_, texture)| texture)
    }

    pub fn delete(self, state: &mut State<'_>) {
        self.vertex_array.into_iter().for_each(|vertex_array| vertex_array.delete(state));
        self.pieces
            .into_iter()
            .map(|(_, texture)| texture)
            .chain(self.templates)
            .for_each(|texture| texture.delete(state));
    }

    fn upload_templates(&mut self, state: &mut State<'_>, table: &mut TemplateTable) -> Result<()> {
        const ROW: usize = TemplateTable::ROW;
        let (mut changed, templates) = (table.take_changed(), table.all());
        if changed.is_empty() {
            return Ok(());
        }
        let rows = (templates.len() / ROW) as u32;
        if rows > state.gl.largest_texture {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("a layer has too many distinct tiles: {}", templates.len()),
            ));
        }
        self.templates.take_if(|old| old.size[1] < rows).into_iter().for_each(|old| old.delete(state));
        let texture = match &mut self.templates {
            Some(texture) => texture,
            empty => {
                changed = 0..templates.len();
                let size = [4 * ROW as u32, rows.next_power_of_two().min(state.gl.largest_texture)];
                empty.insert(Texture::new(state, Unit::Templates, TexelFormat::RGBA32UI, size, 0)?)
            }
        };
        // A part of one row, or else whole rows.
        let rows = changed.start / ROW..changed.end.div_ceil(ROW);
        let sent = if rows.len() == 1 { changed } else { rows.start * ROW..rows.end * ROW };
        let corner = [4 * (sent.start % ROW), rows.start].map(|at| at as u32);
        let size = [4 * sent.len().min(ROW), rows.len()].map(|side| side as u32);
        texture.write(state, 0, corner, size, bytemuck::cast_slice(&templates[sent]));
        Ok(())
    }
}

#[cold]
fn upload_piece(state: &mut State<'_>, image: &Image, piece: &TexelRect) -> Result<Texture> {
    /// Staging a few rows at a time keeps a large image from being in memory once more.
    const ROWS: u32 = 128;
    let texture = Texture::new(state, Unit::Picture, TexelFormat::RGBA8, piece.size, 0)?;
    let mut pixels = Vec::new();
    for top in (0..piece.size[1]).step_by(ROWS as usize) {
        let size = [piece.size[0], ROWS.min(piece.size[1] - top)];
        let strip = TexelRect { corner: [piece.corner[0], piece.corner[1] + top as i32], size, ..*piece };
        Picture::whole(image).read(&strip, &mut pixels);
        texture.write(state, 0, [0, top], size, pixels.as_flattened());
    }
    Ok(texture)
}

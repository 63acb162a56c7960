//! Buffers and textures with no GPU, for unit tests.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{
    DrawsId, PageCopy, QuadIndices, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader,
};
use crate::base::Result;

#[derive(Default)]
pub(crate) struct FakeGpu {
    /// By [`TextureId`]. Arrays do not have their content kept.
    pub textures: Vec<Option<(TextureSpec, Vec<u32>)>>,
    /// The length of the last array texture.
    pub pages: u32,
    /// Each rectangle that has been written to that: its corner, its size and its first pixel.
    pub on_pages: Vec<([u32; 3], [u32; 2], [u8; 4])>,
    /// The texture of each write, and of each copy of texels.
    pub written: Vec<TextureId>,
    pub texels_copied: usize,
    pub pixels_written: usize,
    pub table_bytes_written: usize,
    /// Those of them that went to a [streamed](TextureSpec::is_streamed) texture.
    pub streamed_bytes: usize,
    pub buffers: FxHashMap<DrawsId, Buffers>,
    pub cell_writes: usize,
    pub index_writes: usize,
}

#[derive(Default)]
pub(crate) struct Buffers {
    words: Vec<u32>,
    pub lists: FxHashMap<usize, Vec<QuadIndices>>,
}

impl Buffers {
    pub fn vertices<T: bytemuck::Pod>(&self) -> &[T] {
        bytemuck::cast_slice(&self.words)
    }
}

impl FakeGpu {
    /// How many textures there are, other than arrays.
    pub fn image_count(&self) -> usize {
        self.textures.iter().flatten().filter(|(spec, _)| spec.pages == 0).count()
    }

    /// The words of a rectangle of a 2D texture, row by row.
    pub fn texels(&self, id: TextureId, rect: TexelRect) -> Vec<u32> {
        let (spec, words) = self.textures[id.0].as_ref().unwrap();
        rows(spec, rect).map(|row| &words[row]).collect::<Vec<_>>().concat()
    }

    fn store(&mut self, id: TextureId, rect: TexelRect, texels: &[u8]) {
        let (spec, words) = self.textures[id.0].as_mut().unwrap();
        let lines = texels.chunks(texels.len() / rect.size[1] as usize);
        for (row, bytes) in rows(spec, rect).zip(lines) {
            bytemuck::cast_slice_mut(&mut words[row]).copy_from_slice(bytes);
        }
    }
}

fn words_to_a_row(spec: &TextureSpec, texels: u32) -> usize {
    texels as usize * if spec.format == TextureFormat::Rgba32Uint { 4 } else { 1 }
}

/// Where each row of a rectangle is among a 2D texture's words. Every mip level has the room of the first.
fn rows(spec: &TextureSpec, rect: TexelRect) -> impl Iterator<Item = Range<usize>> {
    let top = rect.slice * spec.size[1] + rect.corner[1];
    (top..top + rect.size[1]).map(move |y| {
        let start =
            y as usize * words_to_a_row(spec, spec.size[0]) + words_to_a_row(spec, rect.corner[0]);
        start..start + words_to_a_row(spec, rect.size[0])
    })
}

impl Uploader for FakeGpu {
    fn create_texture(&mut self, spec: TextureSpec) -> Result<TextureId> {
        if spec.pages > 0 {
            self.pages = spec.pages;
        }
        let rows = if spec.pages == 0 { spec.levels * spec.size[1] } else { 0 };
        let words = rows as usize * words_to_a_row(&spec, spec.size[0]);
        self.textures.push(Some((spec, vec![0; words])));
        Ok(TextureId(self.textures.len() - 1))
    }

    fn write_texture(&mut self, id: TextureId, rect: TexelRect, texels: &[u8]) {
        let TexelRect { corner, size, slice } = rect;
        self.written.push(id);
        let spec = self.textures[id.0].as_ref().unwrap().0;
        assert!(slice < spec.pages.max(spec.levels));
        let level = if spec.pages == 0 { slice } else { 0 };
        assert!((0..2).all(|axis| corner[axis] + size[axis] <= spec.size[axis] >> level));
        if spec.pages == 0 {
            self.store(id, rect, texels);
        }
        if spec.format == TextureFormat::Rgba32Uint {
            assert!(size[1] == 1 || size[0] == spec.size[0]);
            self.table_bytes_written += texels.len();
            self.streamed_bytes += if spec.is_streamed { texels.len() } else { 0 };
            return;
        }
        self.pixels_written += texels.len() / 4;
        if spec.pages > 0 {
            self.on_pages.retain(|(other, other_size, _)| {
                let apart = |axis: usize| {
                    corner[axis] + size[axis] <= other[axis]
                        || other[axis] + other_size[axis] <= corner[axis]
                };
                other[2] != slice || apart(0) || apart(1)
            });
            self.on_pages.push(([corner[0], corner[1], slice], size, texels.as_chunks().0[0]));
        }
    }

    fn copy_pages(&mut self, _: TextureId, _: TextureId, copies: &[PageCopy]) -> Result<()> {
        self.on_pages.retain_mut(|(corner, size, _)| {
            let is_copied = |copy: &&PageCopy| {
                let spans = |axis: usize| {
                    copy.from[axis] <= corner[axis]
                        && corner[axis] + size[axis] <= copy.from[axis] + copy.size[axis]
                };
                copy.from[2] == corner[2] && spans(0) && spans(1)
            };
            let Some(copy) = copies.iter().find(is_copied) else { return false };
            *corner = [0, 1, 2].map(|axis| corner[axis] - copy.from[axis] + copy.to[axis]);
            true
        });
        Ok(())
    }

    fn copy_texels(&mut self, from: TextureId, to: TextureId, rects: &[TexelRect]) -> Result<()> {
        assert_ne!(from, to);
        self.written.push(to);
        for &rect in rects {
            let texels = self.texels(from, rect);
            self.texels_copied += texels.len();
            self.store(to, rect, bytemuck::cast_slice(&texels));
        }
        Ok(())
    }

    fn delete_texture(&mut self, id: TextureId) {
        self.textures[id.0].take().unwrap();
    }

    fn reserve_vertices(&mut self, layer: DrawsId, bytes: usize) -> Result<()> {
        self.buffers.entry(layer).or_default().words = vec![u32::MAX; bytes / 4];
        Ok(())
    }

    fn write_vertices(&mut self, layer: DrawsId, offset: usize, bytes: &[u8]) -> Result<()> {
        let words = &mut self.buffers.entry(layer).or_default().words;
        bytemuck::cast_slice_mut(words)[offset..][..bytes.len()].copy_from_slice(bytes);
        self.cell_writes += 1;
        Ok(())
    }

    fn stream_instances(&mut self, layer: DrawsId, bytes: &[u8]) -> Result<()> {
        self.buffers.entry(layer).or_default().words = bytemuck::cast_slice(bytes).to_vec();
        Ok(())
    }

    fn write_indices(
        &mut self,
        layer: DrawsId,
        list: usize,
        indices: &[QuadIndices],
    ) -> Result<()> {
        self.buffers.entry(layer).or_default().lists.insert(list, indices.to_vec());
        self.index_writes += 1;
        Ok(())
    }

    fn delete_buffers(&mut self, layer: DrawsId) {
        self.buffers.remove(&layer);
    }
}

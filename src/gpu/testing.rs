//! Buffers and textures with no GPU, for unit tests.

use rustc_hash::FxHashMap;

use super::{
    DrawsId, PageCopy, QuadIndices, TexelRect, TextureFormat, TextureId, TextureSpec, Uploader,
};
use crate::base::Result;

#[derive(Default)]
pub(crate) struct FakeGpu {
    /// By [`TextureId`]. Only those of integers have their content kept.
    pub textures: Vec<Option<(TextureSpec, Vec<u32>)>>,
    /// The length of the last array texture.
    pub pages: u32,
    /// Each rectangle that has been written to that: its corner, its size and its first pixel.
    pub on_pages: Vec<([u32; 3], [u32; 2], [u8; 4])>,
    /// The texture of each write.
    pub written: Vec<TextureId>,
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
}

impl Uploader for FakeGpu {
    fn create_texture(&mut self, spec: TextureSpec) -> Result<TextureId> {
        if spec.pages > 0 {
            self.pages = spec.pages;
        }
        let words = if spec.format == TextureFormat::Rgba32Uint {
            4 * spec.size[0] * spec.size[1]
        } else {
            0
        };
        self.textures.push(Some((spec, vec![0; words as usize])));
        Ok(TextureId(self.textures.len() - 1))
    }

    fn write_texture(
        &mut self,
        id: TextureId,
        TexelRect { corner, size, slice }: TexelRect,
        texels: &[u8],
    ) {
        self.written.push(id);
        let (spec, words) = self.textures[id.0].as_mut().unwrap();
        assert!(slice < spec.pages.max(spec.levels));
        let level = if spec.pages == 0 { slice } else { 0 };
        assert!((0..2).all(|axis| corner[axis] + size[axis] <= spec.size[axis] >> level));
        if spec.format == TextureFormat::Rgba32Uint {
            assert!(size[1] == 1 || size[0] == spec.size[0]);
            let start = 16 * (corner[1] * spec.size[0] + corner[0]) as usize;
            bytemuck::cast_slice_mut(words)[start..][..texels.len()].copy_from_slice(texels);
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

//! How planning gets its data to the GPU.

use crate::base::Result;

/// Identifies a texture. An id is reused once its texture has been deleted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureId(pub usize);

/// Identifies a layer's draws, and its vertex and index buffers. An id is reused once its layer has
/// been dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DrawsId(pub usize);

/// Creates, writes and deletes the buffers and textures that a frame's passes will read. A layer
/// has no buffers until they are written to.
pub(crate) trait Uploader {
    /// The new texture's content is undefined until it is written.
    fn create_texture(&mut self, spec: TextureSpec) -> Result<TextureId>;

    /// `texels` are the rectangle's rows, with no gaps.
    fn write_texture(&mut self, id: TextureId, rect: TexelRect, texels: &[u8]);

    /// Copies rectangles between two array textures, on the GPU.
    fn copy_pages(&mut self, from: TextureId, to: TextureId, copies: &[PageCopy]) -> Result<()>;

    /// Copies rectangles of a 2D texture to the same positions in another texture of the same spec,
    /// on the GPU.
    fn copy_texels(&mut self, from: TextureId, to: TextureId, rects: &[TexelRect]) -> Result<()>;

    fn delete_texture(&mut self, id: TextureId);

    /// Reallocates a layer's vertex buffer as a static buffer of the given size.
    fn reserve_vertices(&mut self, layer: DrawsId, bytes: usize) -> Result<()>;

    /// Replaces up to 256 KiB of a static vertex buffer.
    fn write_vertices(&mut self, layer: DrawsId, offset: usize, bytes: &[u8]) -> Result<()>;

    /// Replaces a layer's whole vertex buffer with instance data, as a dynamic buffer.
    fn stream_instances(&mut self, layer: DrawsId, bytes: &[u8]) -> Result<()>;

    /// Replaces one of a layer's index buffers.
    fn write_indices(&mut self, layer: DrawsId, list: usize, indices: &[QuadIndices])
    -> Result<()>;

    fn delete_buffers(&mut self, layer: DrawsId);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TextureFormat {
    Rgba8,
    R32Uint,
    Rgba32Uint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextureSpec {
    pub format: TextureFormat,
    pub size: [u32; 2],
    /// The number of pages in an array texture, or 0 for a 2D texture.
    pub pages: u32,
    /// The number of mip levels, which is 1 for an array texture.
    pub levels: u32,
    /// Whether the texture is one of a ring, and is written only when no recent frame has read it.
    /// The bytes uploaded to it count as vertex data.
    pub is_streamed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TexelRect {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The page of an array texture, or the mip level of any other.
    pub slice: u32,
}

/// A rectangle that the GPU copies from one array texture to another. Each corner is x, y and page.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PageCopy {
    pub from: [u32; 3],
    pub to: [u32; 3],
    pub size: [u32; 2],
}

pub(crate) type QuadIndices = [u32; 6];

impl TextureSpec {
    /// A 2D texture with one mip level.
    pub fn new(format: TextureFormat, size: [u32; 2]) -> Self {
        Self { format, size, pages: 0, levels: 1, is_streamed: false }
    }
}

/// The two triangles of a quad whose vertices go top left, top right, bottom left, bottom right.
#[inline]
pub(crate) fn quad_indices(quad: u32) -> QuadIndices {
    [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)
}

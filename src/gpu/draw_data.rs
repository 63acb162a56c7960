//! Numbers that shaders look up, and that last for one draw: sprites' parameters, shapes, lamps and their walls.
//!
//! They are sent as one texture. Writing to a texture that the GPU is still reading makes a driver wait or copy it,
//! so several take turns.

use super::atlas::Limits;
use super::{TexelRect, TextureFormat, TextureId, TextureSpec, Uploader};
use crate::base::{DrawClock, Error, ErrorKind, Result};

pub(crate) type DataTexel = [u32; 4];

#[derive(Default)]
pub(crate) struct DrawData {
    texels: Vec<DataTexel>,
    /// The one that was written last is at the end.
    ring: Vec<TextureId>,
    /// The height of each.
    rows: usize,
}

impl DrawData {
    /// Texels to a row of the texture. `shaders/common/draw_data.glsl` has it too.
    const ROW: usize = 1024;

    pub fn texels(&self) -> &[DataTexel] {
        &self.texels
    }

    /// The texture that holds them, once they have been uploaded.
    pub fn texture(&self) -> Option<TextureId> {
        self.ring.last().copied().filter(|_| !self.texels.is_empty())
    }

    pub fn clear(&mut self) {
        self.texels.clear();
    }

    /// Takes back all from an address on.
    pub fn truncate(&mut self, address: u32) {
        self.texels.truncate(address as usize);
    }

    /// The address that the next texel will have.
    #[inline]
    pub fn end(&self) -> u32 {
        self.texels.len() as u32
    }

    /// Whether so many more texels would allocate nothing.
    #[inline]
    pub fn has_room_for(&self, texels: usize) -> bool {
        self.texels.capacity().wrapping_sub(self.texels.len()) >= texels
    }

    /// Whether the upload is going to refuse them.
    pub fn is_past(&self, limits: &Limits) -> bool {
        self.texels.len() > Self::ROW * limits.largest_texture as usize
    }

    /// Returns the address of the first.
    #[inline]
    pub fn add(&mut self, texels: &[DataTexel]) -> u32 {
        let address = self.end();
        self.texels.extend_from_slice(texels);
        address
    }

    #[inline]
    pub fn upload(
        &mut self,
        clock: DrawClock,
        limits: &Limits,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        if self.texels.is_empty() {
            return Ok(());
        }
        let count = clock.textures_in_turn();
        if self.texels.len() > self.rows * Self::ROW || self.ring.len() < count {
            self.grow(count, limits, gpu)?;
        }
        self.ring.rotate_left(1);
        let texture = self.ring[self.ring.len() - 1];
        let (whole_rows, rest) = self.texels.as_chunks::<{ Self::ROW }>();
        for (top, texels) in [(0, whole_rows.as_flattened()), (whole_rows.len(), rest)] {
            if !texels.is_empty() {
                let size = [texels.len().min(Self::ROW), texels.len().div_ceil(Self::ROW)];
                let rect = TexelRect {
                    corner: [0, top as u32],
                    size: size.map(|side| side as u32),
                    slice: 0,
                };
                gpu.write_texture(texture, rect, bytemuck::cast_slice(texels));
            }
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, count: usize, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        if self.is_past(limits) {
            let cause = "there are too many styled sprites, shapes, or lamps and walls, in view";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        let rows = self.texels.len().div_ceil(Self::ROW);
        if rows > self.rows {
            self.rows = rows.next_power_of_two().min(limits.largest_texture as usize);
            self.ring.drain(..).for_each(|texture| gpu.delete_texture(texture));
        }
        let size = [Self::ROW, self.rows].map(|side| side as u32);
        let spec =
            TextureSpec { is_streamed: true, ..TextureSpec::new(TextureFormat::Rgba32Uint, size) };
        while self.ring.len() < count {
            self.ring.insert(0, gpu.create_texture(spec)?);
        }
        Ok(())
    }
}

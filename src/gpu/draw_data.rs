//! *Draw data*: a table of numbers that shaders look up, such as shapes and lamps. It is rebuilt
//! for each draw.

use super::atlas::Limits;
use super::{Band, DataTexel, DataTexture, OwnedTextures, TextureId, Upload, Uploader};
use crate::base::{DrawClock, Result};

#[derive(Default)]
pub(crate) struct DrawData {
    texels: Vec<DataTexel>,
    texture: DataTexture,
    owner: OwnedTextures,
    uploaded: Option<TextureId>,
}

impl DrawData {
    pub fn texels(&self) -> &[DataTexel] {
        &self.texels
    }

    /// The texture that holds the texels, once they have been uploaded.
    pub fn texture(&self) -> Option<TextureId> {
        self.uploaded
    }

    pub fn clear(&mut self) {
        self.texels.clear();
        self.uploaded = None;
    }

    /// Removes the texels from `address` on.
    pub fn truncate(&mut self, address: u32) {
        self.texels.truncate(address as usize);
    }

    /// The address that the next texel will have.
    #[inline]
    pub fn end(&self) -> u32 {
        self.texels.len() as u32
    }

    /// Appends texels, and returns the address of the first.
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
        if !self.texels.is_empty() {
            self.texture.outdate(0..self.texels.len());
            let upload = &mut Upload { clock, limits, owner: &mut self.owner, gpu };
            self.uploaded = Some(self.texture.update(&[Band::of(&self.texels)], upload)?);
        }
        Ok(())
    }
}

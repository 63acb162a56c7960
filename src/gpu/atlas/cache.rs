//! Keeps the atlas and the images' textures within one budget.
//!
//! A steady frame does not look up the pictures that it draws, since its buffers already say where
//! they are. So the cache cannot tell what is in use. When it is over budget it *sweeps*: it starts
//! a new generation, which makes layers look up everything that they draw again. Whatever has not
//! been looked up by the next sweep can be evicted.

use super::{Atlas, ImageTextures, Limits};
use crate::art::Picture;
use crate::base::{Area, DrawClock, Identity, Result};
use crate::gpu::Uploader;

/// The least number of draws between sweeps, unless the cache is at over twice its budget.
const DRAWS_BETWEEN_SWEEPS: u64 = 120;

#[derive(Default)]
pub(crate) struct TextureCache {
    pub atlas: Atlas,
    pub images: ImageTextures,
    generation: u64,
    packing: u64,
    last_sweep: u64,
}

impl TextureCache {
    /// A counter that invalidates the atlas's entries. A picture's region and coverage stay valid
    /// until this changes, or the picture's source is dropped.
    #[inline]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// A counter that invalidates only regions in the atlas. Unlike the generation, it does not
    /// change when a picture is written to.
    #[inline]
    pub fn packing(&self) -> u64 {
        self.packing
    }

    pub fn bytes(&self) -> u64 {
        self.atlas.bytes() + self.images.bytes()
    }

    pub fn start_generation(&mut self) {
        self.generation += 1;
    }

    /// Frees the textures and pictures of dropped art. Repacks the atlas if that, or eviction, has
    /// left it mostly holes.
    #[inline]
    pub fn free_dropped(&mut self, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        self.atlas.free_dropped();
        self.images.free_dropped(gpu);
        if self.atlas.is_fragmented() {
            self.atlas.repack(limits, gpu)?;
            self.start_packing();
        }
        Ok(())
    }

    /// Sweeps if the cache is over budget, and enough draws have passed since the last sweep.
    pub fn begin_draw(&mut self, clock: DrawClock, limits: &Limits, gpu: &mut dyn Uploader) {
        let bytes = self.bytes();
        let interval = if bytes / 2 > limits.budget {
            clock.window
        } else {
            clock.window.max(DRAWS_BETWEEN_SWEEPS)
        };
        if bytes > limits.budget && clock.now - self.last_sweep >= interval {
            self.evict(bytes - limits.budget, gpu);
            self.last_sweep = clock.now;
            self.start_packing();
        }
    }

    /// Updates areas of a picture in the atlas. Call this before any picture is looked up in a
    /// draw.
    pub fn rewrite(&mut self, source: &Identity, index: u32, picture: &Picture, areas: Vec<Area>) {
        self.generation += u64::from(self.atlas.rewrite(source, index, picture, areas));
    }

    /// Uploads the pictures that this draw has packed.
    pub fn end_draw(&mut self, limits: &Limits, gpu: &mut dyn Uploader) -> Result<()> {
        self.atlas.upload(limits, gpu)
    }

    fn start_packing(&mut self) {
        self.packing += 1;
        self.start_generation();
    }

    /// Frees `excess` bytes, least recently used first. It frees less if it runs out of art that
    /// has gone unused since the last sweep.
    #[cold]
    fn evict(&mut self, excess: u64, gpu: &mut dyn Uploader) {
        let mut usage: Vec<_> = self.atlas.usage().chain(self.images.usage()).collect();
        usage.sort_unstable();
        let mut freed = 0;
        let mut cutoff = 0;
        for (last_used, bytes) in usage {
            if freed >= excess || last_used >= self.last_sweep {
                break;
            }
            freed += bytes;
            cutoff = last_used + 1;
        }
        self.atlas.evict_unused_since(cutoff);
        self.images.evict_unused_since(cutoff, gpu);
    }
}

//! [`GpuAssets`]: the atlas, templates, glyphs and draw data that all layers share.

use super::atlas::{Limits, TextureCache};
use super::glyph_cache::{GlyphCache, GlyphLoader};
use super::template::PackedFrame;
use super::{
    DrawData, Filter, Layout, OwnedTextures, QuadTemplate, TemplateKey, TemplateTable, TextureId,
    Trim, Upload, Uploader,
};
use crate::art::{Image, Tile, TileKey};
use crate::base::math::Affine;
use crate::base::{DrawClock, Result};
use crate::text::{Face, Raster};

/// The art that one renderer has on the GPU, for the draw that is being planned.
pub(crate) struct GpuAssets {
    pub textures: TextureCache,
    pub templates: TemplateTable,
    pub draw_data: DrawData,
    pub glyphs: GlyphCache,
    pub limits: Limits,
    pub clock: DrawClock,
    /// The time on the scene's clock, in seconds.
    pub time: f64,
}

/// Art that a loading screen can upload ahead.
#[derive(Clone, Debug)]
pub(crate) enum Asset {
    Tile(Tile),
    /// An image that gets a [texture of its own](GpuAssets::image_for).
    Image(Image),
}

impl Asset {
    /// A key that the asset shares only with its clones.
    pub fn key(&self) -> (Option<TileKey>, u64) {
        match self {
            Self::Tile(tile) => (Some(tile.key()), 0),
            Self::Image(image) => (None, image.identity().number()),
        }
    }

    pub fn pixel_count(&self) -> u64 {
        match self {
            Self::Tile(tile) => {
                tile.frames().map(|frame| tile.rect_of(frame).size().product() as u64).sum()
            }
            Self::Image(image) => image.size().product().into(),
        }
    }
}

impl From<&Tile> for Asset {
    fn from(tile: &Tile) -> Self {
        Self::Tile(tile.clone())
    }
}

impl GpuAssets {
    pub fn new(limits: Limits) -> Self {
        Self {
            textures: TextureCache::default(),
            templates: TemplateTable::new(),
            draw_data: DrawData::default(),
            glyphs: GlyphCache::default(),
            limits,
            clock: DrawClock { now: 0, window: 0, views: 1, view: 0 },
            time: 0.0,
        }
    }

    #[inline]
    pub fn free_dropped(&mut self, gpu: &mut dyn Uploader) -> Result<()> {
        self.templates.free_dropped();
        self.textures.free_dropped(&self.limits, gpu)
    }

    pub fn begin_draw(&mut self, clock: DrawClock, time: f64, gpu: &mut dyn Uploader) {
        self.clock = clock;
        self.time = time;
        self.draw_data.clear();
        self.glyphs.begin_draw(clock, &mut self.templates);
        self.textures.begin_draw(clock, &self.limits, gpu);
        self.templates.follow_writes(&mut self.textures);
    }

    /// Loads a template, and returns it with its id. The template can be drawn until the textures'
    /// generation changes. `place` gives the transform from a frame's pixels to the layer's, and
    /// must agree with the key's layout.
    pub fn load(
        &mut self,
        key: TemplateKey,
        tile: &Tile,
        place: impl Fn(u32) -> Affine,
    ) -> (u32, &QuadTemplate) {
        let id = self.templates.id(key, tile);
        let generation = self.textures.generation();
        let build = |table: &mut TemplateTable| {
            let atlas = &mut self.textures.atlas;
            QuadTemplate::new(tile, place, key.trim, atlas, self.clock.now, |places| {
                let id = table.new_id();
                table.set(id, places);
                id
            })
        };
        (id, self.templates.load(id, generation, self.time, build))
    }

    #[inline]
    pub fn strike<'a>(&'a mut self, face: &'a Face, raster: Raster) -> GlyphLoader<'a> {
        self.glyphs.loader(face, raster, &mut self.textures, &mut self.templates, self.clock.now)
    }

    /// Finds or uploads a texture that holds a whole image, with no mip levels.
    pub fn whole_image(&mut self, image: &Image, gpu: &mut dyn Uploader) -> Result<TextureId> {
        self.image_for(image, Filter::Linear, gpu)
    }

    /// Finds or uploads a texture that holds a whole image. It has mip levels if `filter` is
    /// `Painted`, and the draw call's sampler must then have `has_mips` set.
    pub fn image_for(
        &mut self,
        image: &Image,
        filter: Filter,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureId> {
        let has_mips = filter == Filter::Painted;
        self.textures.images.whole(image, has_mips, self.clock.now, &self.limits, gpu)
    }

    /// The context that a layer needs to update a [`DataTexture`](super::DataTexture) of its own in
    /// this draw.
    #[inline]
    pub fn upload_to<'a>(
        &'a self,
        owner: &'a mut OwnedTextures,
        gpu: &'a mut dyn Uploader,
    ) -> Upload<'a> {
        Upload { clock: self.clock, limits: &self.limits, owner, gpu }
    }

    /// Uploads art until the memory budget is reached. Each asset comes with the filter that it
    /// will be drawn with.
    pub fn upload_ahead(
        &mut self,
        assets: &[(Asset, Filter)],
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        for (asset, filter) in assets {
            if self.textures.bytes() >= self.limits.budget {
                break;
            }
            match asset {
                Asset::Tile(tile) => self.pack_frames(tile, *filter),
                Asset::Image(image) => _ = self.image_for(image, *filter, gpu)?,
            }
        }
        self.textures.end_draw(&self.limits, gpu)
    }

    fn pack_frames(&mut self, tile: &Tile, filter: Filter) {
        // Register a template, since later pixel writes reach the atlas only for tilesets that have
        // one.
        self.templates
            .id(TemplateKey { tile: tile.key(), layout: Layout::Panel, trim: Trim::None }, tile);
        for frame in tile.frames() {
            PackedFrame::new(
                tile,
                frame,
                filter == Filter::Painted,
                &mut self.textures.atlas,
                self.clock.now,
            );
        }
    }

    pub fn end_draw(&mut self, gpu: &mut dyn Uploader) -> Result<()> {
        self.templates.upload(&self.limits, gpu)?;
        self.draw_data.upload(self.clock, &self.limits, gpu)?;
        self.textures.end_draw(&self.limits, gpu)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::art::Tileset;
    use crate::art::testing::plain_image;
    use crate::gpu::testing::FakeGpu;
    use crate::gpu::{Layout, Trim};

    #[test]
    fn animation_sends_just_the_templates_whose_frames_change() {
        let frames = [(0, 1.0), (1, 1.0)];
        let set = Tileset::sheet(plain_image([900, 1]), [1, 1]).unwrap();
        let set = set.with_animation(0, frames).unwrap().with_animation(899, frames).unwrap();
        let mut assets = GpuAssets::new(Limits::LEAST);
        let mut gpu = FakeGpu::default();
        let sent = [0.0, 0.5, 1.5].map(|time| {
            assets.begin_draw(DrawClock { now: 1, window: 8, views: 1, view: 0 }, time, &mut gpu);
            for tile in (0..900).map(|index| set.tile(index).unwrap()) {
                let key = TemplateKey {
                    tile: tile.key(),
                    layout: Layout::Anchored([0; 2]),
                    trim: Trim::All,
                };
                assets.load(key, &tile, |frame| tile.in_box(frame));
            }
            assets.end_draw(&mut gpu).unwrap();
            std::mem::take(&mut gpu.table_bytes_written) / 64
        });
        // The table has three copies, which take turns.
        assert_eq!(sent, [3 * 901, 0, 2]);
    }
}

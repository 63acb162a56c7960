use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::character::Pose;
use super::packed_aabb::PackedAabb;
use crate::base::math;
use crate::mesh::{TemplateTable, Trim};
use crate::tileset::atlas::Atlas;
use crate::tileset::{Tile, TileKey};

/// The templates that a layer's characters have been seen in. Each is made the first time that it is needed.
#[derive(Default)]
pub(super) struct SpriteCache {
    sprites: FxHashMap<(TileKey, Pose), CachedSprite>,
    /// Empty, or [`BUCKETS`] long. Each cached has one bucket that it can hang on, so finding it takes no search.
    buckets: Vec<((TileKey, Pose), CachedSprite)>,
    trim: Trim,
    evictions: u64,
}

const BUCKETS: usize = 512;

/// One tile in one pose.
#[derive(Clone, Copy, Default)]
pub(super) struct CachedSprite {
    /// As a [`Sprite`](crate::mesh::Sprite) has it.
    pub template: f32,
    /// The box around its paint, from its anchor.
    pub bounds: PackedAabb,
    /// Its tile, as flipped.
    pub size: [f32; 2],
    /// How far below its anchor the bottom of the tile is.
    pub drop_to_feet: f32,
}

/// A sprite_cache with the table and the atlas that new sprites go into.
pub(super) struct SpriteLookup<'a> {
    buckets: &'a mut [((TileKey, Pose), CachedSprite); BUCKETS],
    builder: SpriteBuilder<'a>,
}

struct SpriteBuilder<'a> {
    sprites: &'a mut FxHashMap<(TileKey, Pose), CachedSprite>,
    trim: Trim,
    table: &'a mut TemplateTable,
    atlas: &'a mut Atlas,
}

impl SpriteCache {
    pub fn open<'a>(
        &'a mut self,
        trim: Trim,
        table: &'a mut TemplateTable,
        atlas: &'a mut Atlas,
    ) -> SpriteLookup<'a> {
        // Starting again when any tileset is dropped is what keeps the table from growing for ever.
        if (trim, atlas.evictions()) != (self.trim, self.evictions) {
            (self.trim, self.evictions) = (trim, atlas.evictions());
            self.sprites.clear();
            self.buckets.clear();
            table.clear();
        }
        // No tile has the default key.
        self.buckets.resize(BUCKETS, Default::default());
        let buckets = &mut self.buckets.as_chunks_mut().0[0];
        SpriteLookup { buckets, builder: SpriteBuilder { sprites: &mut self.sprites, trim, table, atlas } }
    }
}

impl SpriteLookup<'_> {
    /// `None` if the pose is not plain. No such pose is ever on a bucket, so a plain one is spared the test.
    #[inline]
    pub fn get(&mut self, tile: &Tile, pose: Pose) -> Option<&CachedSprite> {
        let (key, cached) = &mut self.buckets[tile.key().bucket(BUCKETS) ^ usize::from(pose.0)];
        if *key != (tile.key(), pose) {
            (*key, *cached) = ((tile.key(), pose), self.builder.find_or_build(tile, pose)?);
        }
        Some(cached)
    }
}

impl SpriteBuilder<'_> {
    #[cold]
    fn find_or_build(&mut self, tile: &Tile, pose: Pose) -> Option<CachedSprite> {
        if !pose.is_plain() {
            return None;
        }
        let template = self.sprites.len() as u32 + 1;
        Some(*self.sprites.entry((tile.key(), pose)).or_insert_with(|| {
            let flipped = tile.clone().flipped(pose.flip());
            let size: DVec2 = flipped.size().cast();
            let anchor = pose.anchor().component_mul(&size);
            let place = |frame| flipped.in_box(frame).moved(-anchor);
            let bounds = self.table.set(template, &flipped, place, self.trim, self.atlas).bounds;
            CachedSprite {
                template: template as f32,
                bounds: PackedAabb::of(&bounds),
                size: math::to_f32(size),
                drop_to_feet: (size.y - anchor.y) as f32,
            }
        }))
    }
}

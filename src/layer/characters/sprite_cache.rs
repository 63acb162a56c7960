//! Finds a character's template without a search.
//!
//! The plain way is a hash map, which would cost more than all the rest of packing a sprite. Here
//! each tile and pose has one bucket that it can be in, and the map is asked only when it is not
//! there.

use nalgebra_glm::DVec2;

use super::character::Pose;
use super::packed_aabb::PackedAabb;
use crate::base::{Rect, math};
use crate::mesh::{Art, Layout, TemplateKey, Trim};
use crate::tileset::{Flip, Tile, TileKey};

const BUCKETS: usize = 512;

type Bucket = ((TileKey, Pose), CachedSprite);

/// All layers of characters with one [`Trim`] share it.
#[derive(Default)]
pub(super) struct SpriteCache {
    /// Empty, or [`BUCKETS`] long.
    buckets: Vec<Bucket>,
    /// Buckets whose templates must be loaded again for each layer, since their frames change.
    animated: Vec<usize>,
    generation: u64,
}

/// One tile in one pose.
#[derive(Clone, Copy, Default)]
pub(super) struct CachedSprite {
    /// As a [`Sprite`](crate::mesh::Sprite) has it, or 0 until it is loaded.
    pub template: f32,
    /// The box around its paint, from its anchor. It is loose until the template is loaded.
    pub bounds: PackedAabb,
    /// Its tile, as flipped.
    pub size: [f32; 2],
    /// How far below its anchor the bottom of the tile is.
    pub drop_to_feet: f32,
}

/// A cache, with the art that fills it.
pub(super) struct SpriteLookup<'a> {
    buckets: &'a mut [Bucket; BUCKETS],
    animated: &'a mut Vec<usize>,
    trim: Trim,
    art: &'a mut Art,
}

impl SpriteCache {
    pub fn open<'a>(&'a mut self, trim: Trim, art: &'a mut Art) -> SpriteLookup<'a> {
        for bucket in self.animated.drain(..) {
            self.buckets[bucket].1.template = 0.0;
        }
        if self.generation != art.textures.generation() {
            self.generation = art.textures.generation();
            self.buckets.clear();
        }
        // No tile has the default key.
        self.buckets.resize(BUCKETS, Bucket::default());
        SpriteLookup {
            buckets: &mut self.buckets.as_chunks_mut().0[0],
            animated: &mut self.animated,
            trim,
            art,
        }
    }
}

impl CachedSprite {
    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.template.to_bits() != 0
    }

    fn new(tile: &Tile, pose: Pose, template: u32, bounds: &Rect) -> Self {
        let size = flipped_size(tile, pose);
        Self {
            template: template as f32,
            bounds: PackedAabb::of(bounds),
            size: math::to_f32(size),
            drop_to_feet: (size.y - pose.anchor().y * size.y) as f32,
        }
    }
}

impl SpriteLookup<'_> {
    /// `None` if the pose is not plain. No such pose is ever in a bucket, so a plain one is spared
    /// the test.
    #[inline]
    pub fn get(&mut self, tile: &Tile, pose: Pose) -> Option<&CachedSprite> {
        let (key, cached) = &mut self.buckets[bucket_of(tile, pose)];
        if *key != (tile.key(), pose) {
            *cached = find(self.art, tile, pose, self.trim)?;
            *key = (tile.key(), pose);
        }
        Some(cached)
    }

    /// Uploads the art of a character that has come near the view. The pose must be plain.
    #[cold]
    pub fn load(&mut self, tile: &Tile, pose: Pose) -> &CachedSprite {
        let anchor = pose.anchor().component_mul(&flipped_size(tile, pose));
        let place = |frame| tile.clone().flipped(pose.flip()).in_box(frame).moved(-anchor);
        let (id, template) = self.art.load(template_key(tile, pose, self.trim), tile, place);
        let bucket = bucket_of(tile, pose);
        if template.is_animated() {
            self.animated.push(bucket);
        }
        self.buckets[bucket] =
            ((tile.key(), pose), CachedSprite::new(tile, pose, id, &template.bounds));
        &self.buckets[bucket].1
    }
}

#[cold]
fn find(art: &Art, tile: &Tile, pose: Pose, trim: Trim) -> Option<CachedSprite> {
    pose.is_plain().then(|| {
        match art.templates.find(&template_key(tile, pose, trim), &art.textures) {
            Some((id, template)) if !template.is_animated() => {
                CachedSprite::new(tile, pose, id, &template.bounds)
            }
            _ => CachedSprite::new(
                tile,
                pose,
                0,
                &Rect::around(DVec2::zeros(), DVec2::repeat(tile.span())),
            ),
        }
    })
}

#[inline]
fn bucket_of(tile: &Tile, pose: Pose) -> usize {
    tile.key().bucket(BUCKETS) ^ usize::from(pose.0)
}

fn template_key(tile: &Tile, pose: Pose, trim: Trim) -> TemplateKey {
    TemplateKey { tile: tile.key(), layout: Layout::Pose(pose.0), trim }
}

fn flipped_size(tile: &Tile, pose: Pose) -> DVec2 {
    let size = tile.size().cast();
    if pose.flip().contains(Flip::DIAGONAL) { size.yx() } else { size }
}

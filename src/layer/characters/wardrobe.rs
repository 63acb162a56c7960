use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::character::Pose;
use super::rough::Rough;
use crate::base::math;
use crate::mesh::LookTable;
use crate::tileset::atlas::Atlas;
use crate::tileset::{Tile, TileKey};

/// The looks that a layer's characters have been seen in. Each is made the first time that it is needed.
#[derive(Default)]
pub(super) struct Wardrobe {
    outfits: FxHashMap<(TileKey, Pose), Outfit>,
    /// Empty, or [`PEGS`] long. Each outfit has one peg that it can hang on, so finding it takes no search.
    pegs: Vec<((TileKey, Pose), Outfit)>,
    blurs: bool,
    evictions: u64,
}

const PEGS: usize = 512;

/// One tile in one pose.
#[derive(Clone, Copy, Default)]
pub(super) struct Outfit {
    /// As a [`Sprite`](crate::mesh::Sprite) has it.
    pub look: f32,
    /// The box around its paint, from its anchor.
    pub bounds: Rough,
    /// Its tile, as flipped.
    pub size: [f32; 2],
    /// How far below its anchor the bottom of the tile is.
    pub drop_to_feet: f32,
}

/// A wardrobe with the table and the atlas that new outfits go into.
pub(super) struct Dresser<'a> {
    pegs: &'a mut [((TileKey, Pose), Outfit); PEGS],
    tailor: Tailor<'a>,
}

struct Tailor<'a> {
    outfits: &'a mut FxHashMap<(TileKey, Pose), Outfit>,
    blurs: bool,
    table: &'a mut LookTable,
    atlas: &'a mut Atlas,
}

impl Wardrobe {
    pub fn open<'a>(
        &'a mut self,
        blurs: bool,
        table: &'a mut LookTable,
        atlas: &'a mut Atlas,
    ) -> Dresser<'a> {
        // Starting again when any tileset is dropped is what keeps the table from growing for ever.
        if (blurs, atlas.evictions()) != (self.blurs, self.evictions) {
            (self.blurs, self.evictions) = (blurs, atlas.evictions());
            self.outfits.clear();
            self.pegs.clear();
            table.clear();
        }
        // No tile has the default key.
        self.pegs.resize(PEGS, Default::default());
        let pegs = &mut self.pegs.as_chunks_mut().0[0];
        Dresser { pegs, tailor: Tailor { outfits: &mut self.outfits, blurs, table, atlas } }
    }
}

impl Dresser<'_> {
    /// `None` if the pose is not plain. No such pose is ever on a peg, so a plain one is spared the test.
    #[inline]
    pub fn outfit(&mut self, tile: &Tile, pose: Pose) -> Option<&Outfit> {
        let (key, outfit) = &mut self.pegs[tile.key().bucket(PEGS) ^ usize::from(pose.0)];
        if *key != (tile.key(), pose) {
            (*key, *outfit) = ((tile.key(), pose), self.tailor.find_or_sew(tile, pose)?);
        }
        Some(outfit)
    }
}

impl Tailor<'_> {
    #[cold]
    fn find_or_sew(&mut self, tile: &Tile, pose: Pose) -> Option<Outfit> {
        if !pose.is_plain() {
            return None;
        }
        let look = self.outfits.len() as u32 + 1;
        Some(*self.outfits.entry((tile.key(), pose)).or_insert_with(|| {
            let flipped = tile.clone().flipped(pose.flip());
            let size: DVec2 = flipped.size().cast();
            let anchor = pose.anchor().component_mul(&size);
            let place = |frame| flipped.in_box(frame).moved(-anchor);
            let bounds = self.table.set(look, &flipped, place, self.blurs, self.atlas).bounds;
            Outfit {
                look: look as f32,
                bounds: Rough::of(&bounds),
                size: math::single(size),
                drop_to_feet: (size.y - anchor.y) as f32,
            }
        }))
    }
}

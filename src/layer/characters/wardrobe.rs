use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::character::Pose;
use crate::base::Rect;
use crate::mesh::LookTable;
use crate::tileset::atlas::Atlas;
use crate::tileset::{Tile, TileKey};

/// The looks that a layer's characters have been seen in. Each is made the first time that it is needed.
#[derive(Default)]
pub(super) struct Wardrobe {
    outfits: FxHashMap<(TileKey, Pose), Outfit>,
    blurs: bool,
    evictions: u64,
}

/// One tile in one pose.
#[derive(Clone, Copy)]
pub(super) struct Outfit {
    pub look: u32,
    /// The box around its paint, from its anchor.
    pub bounds: Rect,
    /// The tile's size, as flipped.
    pub size: DVec2,
    /// How far below its anchor the bottom of the tile is.
    pub drop_to_feet: f64,
}

/// A wardrobe with the table and the atlas that new outfits go into.
pub(super) struct Dresser<'a> {
    wardrobe: &'a mut Wardrobe,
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
            table.clear();
        }
        Dresser { wardrobe: self, table, atlas }
    }
}

impl Dresser<'_> {
    #[inline]
    pub fn outfit(&mut self, tile: &Tile, pose: Pose) -> Outfit {
        self.wardrobe.outfits.get(&(tile.key(), pose)).copied().unwrap_or_else(|| self.sew(tile, pose))
    }

    #[cold]
    fn sew(&mut self, tile: &Tile, pose: Pose) -> Outfit {
        let flipped = tile.clone().flipped(pose.flip());
        let size = flipped.size().cast::<f64>();
        let anchor = pose.anchor().component_mul(&size);
        let place = |frame| flipped.in_box(frame).moved(-anchor);
        let look = self.wardrobe.outfits.len() as u32 + 1;
        let bounds = self.table.set(look, &flipped, place, self.wardrobe.blurs, self.atlas).bounds;
        let outfit = Outfit { look, bounds, size, drop_to_feet: size.y - anchor.y };
        self.wardrobe.outfits.insert((tile.key(), pose), outfit);
        outfit
    }
}

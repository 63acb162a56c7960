//! The [distance fields](super::distance_field) of the pictures that have wide outlines in one layer.
//!
//! A field is made when its picture is first outlined near a view, and serves all widths up to the next power of two. The
//! shader reads it from the layer's table. A copy is kept here, since that table often starts afresh.

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::distance_field::distance_field;
use crate::art::{Tile, WeakTileset, revision_of_all_tilesets};
use crate::base::Area;
use crate::gpu::{DataTexel, Trim};
use crate::layer::sprite::ArtTable;

/// A larger picture's field might not fit the table.
const MAX_SIDE: u32 = 2048;
/// With more than this in all, fields that are out of use are dropped. It is 32 MiB.
const MAX_KEPT_TEXELS: usize = 1 << 21;

#[derive(Default)]
pub(super) struct OutlineFields {
    fields: FxHashMap<Key, Field>,
    /// How many texels of the table they take.
    placed_texels: usize,
    seen_writes: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    tileset: u64,
    frame: u32,
    range: u32,
    trim: Trim,
}

struct Field {
    texels: Vec<DataTexel>,
    tileset: WeakTileset,
    revision: u64,
    /// Where it is in the table, if it is.
    address: Option<u32>,
}

impl OutlineFields {
    /// The address of the field of a tile's frame, for an outline that reaches so many texels. It is 0 if the picture is
    /// too large to have one.
    pub fn address(
        &mut self,
        tile: &Tile,
        frame: u32,
        border: u32,
        trim: Trim,
        table: &mut ArtTable,
    ) -> u32 {
        if tile.rect_of(frame).size().max() > MAX_SIDE.into() {
            return 0;
        }
        let tileset = tile.tileset();
        let range = (border + 1).next_power_of_two();
        let key = Key { tileset: tileset.identity().number(), frame, range, trim };
        let field = self.fields.entry(key).or_insert_with(|| {
            let revision = tileset.revision();
            let picture = tile.picture(frame);
            // The shader counts from the corner of the template, so this is trimmed as that is.
            let fringe = DVec2::repeat(trim.fringe().into());
            let drawn = picture.painted_bounds().grown(fringe).intersection(&picture.rect());
            let area = Area::from_axes(|axis| drawn.min[axis] as i64..drawn.max[axis] as i64);
            let texels = distance_field(&picture, &area, range);
            Field { texels, tileset: tileset.downgrade(), revision, address: None }
        });
        *field.address.get_or_insert_with(|| {
            self.placed_texels += field.texels.len();
            table.extend(&field.texels)
        })
    }

    pub fn placed_texels(&self) -> usize {
        self.placed_texels
    }

    /// Drops those whose tilesets have been written to, and returns whether there were any.
    #[inline]
    pub fn drop_outdated(&mut self) -> bool {
        let count = self.fields.len();
        if count > 0 {
            let writes = revision_of_all_tilesets();
            if std::mem::replace(&mut self.seen_writes, writes) != writes {
                self.fields.retain(|_, field| field.is_current());
            }
        }
        self.fields.len() < count
    }

    /// For when the table has been emptied.
    pub fn restart(&mut self) {
        let kept_texels: usize = self.fields.values().map(|field| field.texels.len()).sum();
        self.fields.retain(|_, field| {
            let was_placed = field.address.take().is_some();
            field.is_current() && (was_placed || kept_texels <= MAX_KEPT_TEXELS)
        });
        self.placed_texels = 0;
    }
}

impl Field {
    fn is_current(&self) -> bool {
        self.tileset.upgrade().is_some_and(|tileset| tileset.revision() == self.revision)
    }
}

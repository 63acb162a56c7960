//! The [distance fields](super::distance_field) of the pictures that have wide outlines in one layer.
//!
//! A field is made when its picture is first outlined near a view, and serves all widths up to the next power of two. The
//! shader reads it from the layer's table. A copy is kept here, since that table often starts afresh. The copies are then put
//! back first, so that they have the addresses that they had, and need not be sent again.

use std::ops::Range;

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
/// With no more than this in all, fields stay in the table whether or not they are in use. It is 4 MiB.
const MAX_RESIDENT_TEXELS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct OutlineFields {
    fields: FxHashMap<Key, Field>,
    /// Those that are in the table, by rising address, and how many texels they take.
    placed: Vec<Key>,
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
    /// Whether the GPU has been told of it at that address.
    is_sent: bool,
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
            Field { texels, tileset: tileset.downgrade(), revision, address: None, is_sent: false }
        });
        *field.address.get_or_insert_with(|| {
            self.placed.push(key);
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
    pub fn restart(&mut self, table: &mut ArtTable) {
        self.fields.retain(|_, field| field.is_current());
        let kept_texels: usize = self.fields.values().map(|field| field.texels.len()).sum();
        if kept_texels > MAX_KEPT_TEXELS {
            self.fields.retain(|_, field| field.address.is_some());
        }
        let stay = self.placed_texels <= MAX_RESIDENT_TEXELS;
        self.placed_texels = 0;
        if !self.placed.is_empty() {
            // Address 0 stands for no field.
            table.extend(&[DataTexel::default()]);
        }
        self.placed.retain(|key| {
            let Some(field) = self.fields.get_mut(key) else { return false };
            let address = stay.then(|| table.extend(&field.texels));
            field.is_sent &= std::mem::replace(&mut field.address, address) == address;
            self.placed_texels += if stay { field.texels.len() } else { 0 };
            stay
        });
    }

    /// Tells of the parts of a range of the table that are not fields which the GPU has, and takes those as sent.
    #[inline]
    pub fn for_each_unsent(&mut self, mut range: Range<usize>, mut tell: impl FnMut(Range<usize>)) {
        if range.is_empty() {
            return;
        }
        for key in &self.placed {
            let Some(field) = self.fields.get_mut(key) else { continue };
            let start = field.address.unwrap_or(0) as usize;
            if std::mem::replace(&mut field.is_sent, true) && start >= range.start {
                tell(range.start..start);
                range.start = start + field.texels.len();
            }
        }
        tell(range);
    }
}

impl Field {
    fn is_current(&self) -> bool {
        self.tileset.upgrade().is_some_and(|tileset| tileset.revision() == self.revision)
    }
}

//! The [distance fields](super::distance_field) of the pictures that have wide outlines in one
//! layer.
//!
//! A field is made when its picture is first outlined near a view, and serves all widths up to the
//! next power of two. The shader reads the field from the layer's table. That table restarts often,
//! so a copy of each field is kept here. After a restart the copies go back in first, so that they
//! keep their addresses and need not be uploaded again.

use std::ops::Range;

use nalgebra_glm::DVec2;
use rustc_hash::FxHashMap;

use super::distance_field::distance_field;
use crate::art::{Tile, WeakTileset, revision_of_all_tilesets};
use crate::base::Area;
use crate::gpu::{DataTexel, Trim};
use crate::layer::sprite::ArtTable;

/// The longest side of a picture that gets a field. A larger field might not fit in the table.
const MAX_SIDE: u32 = 2048;
/// Once the fields total more texels than this, which is 32 MiB, the unused ones are dropped.
const MAX_KEPT_TEXELS: usize = 1 << 21;
/// While the fields in the table total no more texels than this, which is 4 MiB, they stay there
/// whether or not they are used.
const MAX_RESIDENT_TEXELS: usize = 1 << 18;

#[derive(Default)]
pub(super) struct OutlineFields {
    fields: FxHashMap<Key, Field>,
    /// The keys of the fields that are in the table, by rising address, and the texels that those
    /// fields take.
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
    /// The field's address, if it is in the table.
    address: Option<u32>,
    /// Whether the field has been uploaded at that address.
    is_sent: bool,
}

impl OutlineFields {
    /// The address of the field of a tile's frame, for an outline that extends `border` texels.
    /// Returns 0 if the picture is too large to have a field.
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
            // The shader counts from the corner of the template, so trim the field as the template
            // is trimmed.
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

    /// Drops the fields whose tilesets have been written to or dropped, and returns whether there
    /// were any.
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

    /// Refills a table that has just been emptied with the fields that stay resident.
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

    /// Calls `tell` with each part of `range` that needs uploading, which is all but the fields
    /// that the GPU already has. Every field in the table is then marked as sent.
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

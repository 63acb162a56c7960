//! Textures that have one texel for each cell around a view.
//!
//! A texture is allocated for a box of cells, its *frame*, which has room to spare. It is filled
//! only where a view has been. A view that leaves the frame is given another texture.

mod changes;
mod copies;
mod coverage;
#[cfg(test)]
mod tests;
mod texels;
mod writer;

use super::data::plane::RepeatRanges;
use super::pipeline::CellWindow;
use crate::art::TileKey;
use crate::base::{Area, DrawClock, Result};
use crate::gpu::{OwnedTextures, TextureId, Uploader};
use changes::Changes;
use copies::Copies;
pub(super) use coverage::Coverage;
use coverage::{centred, frame_around, whole_chunks};
pub(super) use texels::{ColorTexels, TexelKind, Texels};
pub(super) use writer::{CellTextureScratch, CellTextureWriter};

/// The longest side, in cells, of a colour texture in which few cells have a colour.
const SPARSE_SIDE: i64 = 4096;
/// A texture that no view has used in this many draws is deleted.
const DRAWS_KEPT: u64 = 120;

/// A texture that is up to date for some cells.
#[derive(Clone, Copy)]
pub(crate) struct CoveredCells {
    pub texture: TextureId,
    pub size: [f32; 2],
    pub window: CellWindow,
}

/// All of one grid's cell textures. The entry of a deleted texture stays, with no key, so that the
/// next texture reuses its allocations.
#[derive(Default)]
pub(super) struct CellTextures(Vec<CellTexture>);

#[derive(Default)]
struct CellTexture {
    copies: Copies,
    key: Option<Key>,
    frame: Area,
    /// The part of the frame that is filled. Both areas are whole chunks.
    filled: Area,
    seen_cells: u64,
    seen_colors: u64,
    last_used: u64,
}

/// What a whole texture depends on: its kind, how the grid repeats, and the tile for empty cells.
type Key = (TexelKind, RepeatRanges, Option<TileKey>);

impl CellTextures {
    /// Brings a texture up to date for some cells, and says how to read it from the cell `origin`.
    pub fn cover<T: Texels>(
        &mut self,
        cells: &Area,
        origin: [i64; 2],
        texels: &mut T,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<CoveredCells> {
        let plane = writer.plane;
        let Coverage { wanted, bounds, wraps } = Coverage::new(plane, T::KIND, cells);
        let mut longest = writer.limits.largest_texture.into();
        // Two colours that are far apart should not cost all the cells between them.
        if T::KIND == TexelKind::Colors
            && wanted.count() > (SPARSE_SIDE * SPARSE_SIDE) as u64 + 8 * plane.colors.stored()
        {
            longest = SPARSE_SIDE.min(longest);
        }
        let wanted = centred(&wanted, longest);
        let index = self.pick(T::KIND, &wanted, &bounds, writer)?;
        let entry = &mut self.0[index];
        entry.last_used = writer.clock.now;

        let held = entry.filled;
        let stale = &mut writer.scratch.stale;
        stale.clear();
        let mut changes = Changes { plane, filled: held, stale };
        if T::KIND != TexelKind::Contents {
            let seen = std::mem::replace(&mut entry.seen_colors, plane.colors.journal.revision());
            changes.add_colors_since(seen);
        }
        if T::KIND != TexelKind::Colors {
            let seen = std::mem::replace(&mut entry.seen_cells, plane.cells.journal.revision());
            changes.add_edits(seen);
        }
        let filled = held.union(&wanted);
        stale.extend(filled.without(&held));
        entry.filled = filled;
        if T::KIND.levels() > 1 {
            stale.iter_mut().for_each(|area| *area = whole_chunks(area));
        }
        if !stale.is_empty() {
            writer.update(&mut entry.copies, &entry.frame, &held, texels)?;
        }

        let in_frame = |cell: [i64; 2]| {
            [0, 1].map(|axis| (cell[axis] - entry.frame.min[axis]).clamp(-1 << 22, 1 << 22) as f32)
        };
        let periods = wraps.map(|wrap| wrap.map_or(0.0, |(_, period)| period as f32));
        Ok(CoveredCells {
            texture: entry.copies.read(writer.clock),
            size: [0, 1].map(|axis| entry.frame.length(axis) as f32),
            window: CellWindow {
                origin: in_frame(origin),
                first: in_frame(filled.min),
                last: in_frame(filled.max.map(|end| end - 1)),
                wrap_start: in_frame(wraps.map(|wrap| wrap.map_or(0, |(first, _)| first))),
                periods,
                frequencies: periods.map(|period| if period > 0.0 { period.recip() } else { 0.0 }),
            },
        })
    }

    /// Marks every texture as empty, so that it is refilled. Call this when tiles' templates or
    /// mean colours have changed.
    pub fn forget(&mut self) {
        for entry in &mut self.0 {
            entry.filled = Area::default();
            entry.copies.forget();
        }
    }

    /// Deletes the textures that no view uses, and the spare copies of large textures that have
    /// stopped changing.
    #[inline]
    pub fn free_unused(
        &mut self,
        clock: DrawClock,
        textures: &mut OwnedTextures,
        gpu: &mut dyn Uploader,
    ) {
        for entry in &mut self.0 {
            if entry.last_used + DRAWS_KEPT < clock.recent() {
                entry.copies.keep_newest(0, textures, gpu);
                entry.key = None;
            } else {
                entry.copies.free_spares(clock, textures, gpu);
            }
        }
    }

    /// Returns the index of a texture whose frame holds `wanted`, making one if there is none.
    fn pick(
        &mut self,
        kind: TexelKind,
        wanted: &Area,
        bounds: &Area,
        writer: &mut CellTextureWriter<'_>,
    ) -> Result<usize> {
        let blank = writer.plane.cells.blank_key().filter(|_| kind != TexelKind::Colors);
        let key = Some((kind, writer.plane.repeat_ranges, blank));
        let suits = |entry: &CellTexture| {
            entry.key == key
                && entry.frame.encloses(wanted)
                && entry.filled.union(wanted).count() <= entry.filled.count() + 2 * wanted.count()
        };
        if let Some(index) = self.0.iter().position(suits) {
            return Ok(index);
        }
        let is_spare = |entry: &CellTexture| entry.last_used < writer.clock.recent();
        let index = self.0.iter().position(is_spare).unwrap_or_else(|| {
            self.0.push(CellTexture::default());
            self.0.len() - 1
        });
        let frame = frame_around(wanted, bounds, writer.limits.largest_texture.into());
        let mut copies = std::mem::take(&mut self.0[index]).copies;
        writer.restart(&mut copies, kind, &frame)?;
        self.0[index] = CellTexture { copies, key, frame, ..CellTexture::default() };
        Ok(index)
    }
}

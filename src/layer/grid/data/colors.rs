//! The colour of each cell. Colours are stored apart from tiles, since they reach the GPU as a
//! texture.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cells;
use super::cells::CHUNK_CELLS;
use crate::base::{Area, Color, Journal};

/// With more edits than this between two draws, the edited chunks are uploaded whole.
const ITEMISED_EDITS: usize = 1024;

#[derive(Clone)]
pub(crate) struct CellColors {
    chunks: FxHashMap<[i64; 2], Box<Chunk>>,
    /// The colour of the cells that have not been given one.
    pub base: Color,
    /// A box, in cells, around every chunk.
    pub extent: Area,
    pub journal: Journal<Area>,
    /// The journal's revision after the last reset.
    reset: u64,
    /// The journal's revision when a chunk was last removed. `spare` keeps that chunk for reuse.
    last_removal: u64,
    spare: Option<Box<Chunk>>,
    /// Whether any cell may have been translucent since the last reset.
    pub is_translucent: bool,
    /// Whether any chunk has [opacities](Chunk::opacities).
    has_opacities: bool,
}

#[derive(Clone)]
struct Chunk {
    colors: [Color; CHUNK_CELLS],
    /// The opacity that a level editor gave each cell's tile, out of 255. An opacity multiplies the
    /// cell's colour but belongs to the tile, so it stays when the game changes the colour.
    opacities: Option<Box<[u8; CHUNK_CELLS]>>,
    /// The journal's revision after the chunk's last edit.
    revision: u64,
}

impl Chunk {
    /// Whether all cells have one colour. Comparing each with the next takes a single `memcmp`.
    fn is_one_color(&self) -> bool {
        let bytes = bytemuck::cast_slice::<Color, u8>;
        bytes(&self.colors[1..]) == bytes(&self.colors[..CHUNK_CELLS - 1])
    }
}

impl Default for CellColors {
    fn default() -> Self {
        Self {
            chunks: FxHashMap::default(),
            base: Color::WHITE,
            extent: Area::default(),
            journal: Journal::new(ITEMISED_EDITS),
            reset: 0,
            last_removal: 0,
            spare: None,
            is_translucent: false,
            has_opacities: false,
        }
    }
}

impl CellColors {
    /// Whether every cell is known to be white.
    pub fn is_plain(&self) -> bool {
        self.chunks.is_empty() && self.base == Color::WHITE
    }

    /// How many cells have memory allocated for them.
    pub fn stored(&self) -> u64 {
        (self.chunks.len() * CHUNK_CELLS) as u64
    }

    pub fn get(&self, cell: [i64; 2]) -> Color {
        let chunk = self.chunks.get(&cells::chunk_of(cell));
        chunk.map_or(self.base, |chunk| chunk.colors[cells::place_in_chunk(cell)])
    }

    /// The cells whose colour is not the base, in no particular order.
    pub fn colored(&self) -> impl Iterator<Item = ([i64; 2], Color)> {
        let chunks = self.chunks.iter();
        let cells =
            chunks.flat_map(|(key, chunk)| cells::cells_of(*key).points().zip(chunk.colors));
        cells.filter(|(_, color)| *color != self.base)
    }

    #[inline]
    pub fn opacity(&self, cell: [i64; 2]) -> u8 {
        if !self.has_opacities {
            return u8::MAX;
        }
        let opacities =
            self.chunks.get(&cells::chunk_of(cell)).and_then(|chunk| chunk.opacities.as_ref());
        opacities.map_or(u8::MAX, |opacities| opacities[cells::place_in_chunk(cell)])
    }

    #[inline]
    pub fn set_opacity(&mut self, cell: [i64; 2], opacity: u8) {
        if opacity != self.opacity(cell) {
            self.change_opacity(cell, opacity);
        }
    }

    /// Resets the opacities of the tiles in an area to 255.
    pub fn clear_opacities(&mut self, area: &Area) {
        if !self.has_opacities {
            return;
        }
        let keys: Vec<_> = self.chunks.keys().copied().collect();
        for cell in
            keys.into_iter().flat_map(|key| cells::cells_of(key).intersection(area).points())
        {
            self.set_opacity(cell, u8::MAX);
        }
    }

    /// What a cell's tile is multiplied by: its colour and its opacity.
    pub fn shown(&self, cell: [i64; 2]) -> Color {
        faded(self.get(cell), self.opacity(cell))
    }

    /// A copy of the colours without the tiles' opacities, for a tier that has no tiles yet.
    #[cfg(feature = "loading")]
    pub fn without_opacities(&self) -> Self {
        let mut plain = Self::default();
        plain.reset(self.base);
        for (key, chunk) in &self.chunks {
            if chunk.colors.iter().any(|color| *color != self.base) {
                plain.set(&cells::cells_of(*key), &chunk.colors, cells::SIDE as usize);
            }
        }
        plain
    }

    /// Sets the colours of an area, from rows that start `stride` colours apart. A chunk that is
    /// left with only the base colour is removed.
    #[inline]
    pub fn set(&mut self, area: &Area, colors: &[Color], stride: usize) {
        if area.is_empty() {
            return;
        }
        self.write(area, colors, stride);
        for key in cells::chunks_over(area).points() {
            if let Entry::Occupied(entry) = self.chunks.entry(key) {
                let chunk = entry.get();
                let written = cells::cells_of(key).intersection(area).middle();
                // Testing one of the cells just written usually avoids scanning the whole chunk.
                if chunk.colors[cells::place_in_chunk(written)] == self.base
                    && chunk.opacities.is_none()
                    && chunk.is_one_color()
                {
                    self.spare = Some(entry.remove());
                    self.last_removal = self.journal.revision();
                }
            }
        }
    }

    #[inline]
    fn write(&mut self, area: &Area, colors: &[Color], stride: usize) {
        self.journal.record(*area);
        let common_bits = |all, &Color { r, g, b, a }| all & u32::from_le_bytes([r, g, b, a]);
        self.is_translucent |= colors.iter().fold(u32::MAX, common_bits) >> 24 < 255;
        for key in cells::chunks_over(area).points() {
            let chunk = self.chunks.entry(key).or_insert_with(|| {
                self.extent = self.extent.union(&cells::cells_of(key));
                self.spare.take().unwrap_or_else(|| {
                    Box::new(Chunk {
                        colors: [self.base; CHUNK_CELLS],
                        opacities: None,
                        revision: 0,
                    })
                })
            });
            chunk.revision = self.journal.revision();
            let part = cells::cells_of(key).intersection(area);
            let left = (part.min[0] - area.min[0]) as usize;
            let width = part.length(0) as usize;
            for y in part.range(1) {
                let row = &colors[(y - area.min[1]) as usize * stride + left..][..width];
                chunk.colors[cells::place_in_chunk([part.min[0], y])..][..width]
                    .copy_from_slice(row);
            }
        }
    }

    pub fn reset(&mut self, base: Color) {
        self.base = base;
        self.spare = None;
        self.extent = Area::default();
        self.chunks.retain(|_, chunk| chunk.opacities.is_some());
        for (key, chunk) in &mut self.chunks {
            chunk.colors.fill(base);
            self.extent = self.extent.union(&cells::cells_of(*key));
        }
        self.journal.record_all();
        self.reset = self.journal.revision();
        self.is_translucent = base.a < 255 || self.has_opacities;
    }

    /// The areas that have changed since revision `seen`, or `None` if the journal has dropped
    /// them.
    pub fn areas_changed_since(&self, seen: u64) -> Option<impl Iterator<Item = Area>> {
        self.journal.since(seen)
    }

    pub fn was_reset_since(&self, seen: u64) -> bool {
        seen < self.reset
    }

    pub fn has_chunk_changed_since(&self, chunk: [i64; 2], seen: u64) -> bool {
        self.chunks.get(&chunk).map_or(self.last_removal, |chunk| chunk.revision) > seen
    }

    /// The colours of a chunk, if it is stored and none of its tiles has an opacity.
    pub fn unfaded(&self, chunk: [i64; 2]) -> Option<&[Color; CHUNK_CELLS]> {
        let stored = self.chunks.get(&chunk)?;
        stored.opacities.is_none().then_some(&stored.colors)
    }

    /// Fills `out` with the colours of a stored chunk, multiplied by its tiles' opacities.
    pub fn read(&self, chunk: [i64; 2], out: &mut [Color; CHUNK_CELLS]) {
        let Some(stored) = self.chunks.get(&chunk) else { return out.fill(self.base) };
        *out = stored.colors;
        for (color, opacity) in out.iter_mut().zip(stored.opacities.iter().flat_map(|all| **all)) {
            *color = faded(*color, opacity);
        }
    }

    #[cold]
    fn change_opacity(&mut self, cell: [i64; 2], opacity: u8) {
        // Writing the cell's current colour creates its chunk, and records the change for
        // renderers.
        self.write(&Area::single(cell), &[self.get(cell)], 1);
        if let Some(chunk) = self.chunks.get_mut(&cells::chunk_of(cell)) {
            let opacities = chunk.opacities.get_or_insert_with(|| Box::new([u8::MAX; CHUNK_CELLS]));
            opacities[cells::place_in_chunk(cell)] = opacity;
        }
        self.has_opacities = true;
        self.is_translucent = true;
    }
}

fn faded(color: Color, opacity: u8) -> Color {
    Color { a: ((u16::from(color.a) * u16::from(opacity) + 127) / 255) as u8, ..color }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_is_kept_for_as_long_as_any_one_cell_has_a_colour() {
        for cell in [[0, 0], [7, 9], [cells::SIDE - 1; 2]] {
            let mut colors = CellColors::default();
            colors.set(&Area::single(cell), &[Color::rgb(255, 254, 255)], 1);
            colors.set(&Area::single([3, 3]), &[Color::WHITE], 1);
            assert!(!colors.is_plain(), "{cell:?}");
            colors.set(&Area::single(cell), &[Color::WHITE], 1);
            assert!(colors.is_plain(), "{cell:?}");
        }
    }
}

//! Sparse storage for a grid's cells, in square chunks.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::area::Area;
use super::palette::Palette;
use crate::base::Journal;
use crate::tileset::Tile;

/// Cells to a side of a chunk. One row of a chunk has a bit each in a `u32`.
pub(crate) const SIDE: i64 = 32;
pub(super) const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

/// Up to this many edits between two draws are uploaded cell by cell; more, chunk by chunk.
const ITEMISED_EDITS: usize = 256;

#[derive(Clone)]
pub(super) struct Cells {
    /// In no order, each with its coordinates.
    chunks: Vec<([i64; 2], Box<Chunk>)>,
    places: FxHashMap<[i64; 2], usize>,
    /// The place of the chunk that was edited last, where the next edit is likely to be too.
    latest: usize,
    pub palette: Palette,
    pub journal: Journal<[i64; 2]>,
    /// The box around every chunk painted since the grid was last empty.
    pub extent: Area,
    /// The box around the cells that are filled now. Few grids are asked for it.
    span: OnceLock<Area>,
}

#[derive(Clone)]
pub(super) struct Chunk {
    /// Palette numbers, row by row.
    pub numbers: [u32; CHUNK_CELLS],
    filled: u32,
    /// The journal's revision after its last edit.
    pub revision: u64,
}

#[inline]
pub(super) fn chunk_of(cell: [i64; 2]) -> [i64; 2] {
    cell.map(|at| at.div_euclid(SIDE))
}

#[inline]
pub(super) fn place_in_chunk([x, y]: [i64; 2]) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}

pub(super) fn cells_of(chunk: [i64; 2]) -> Area {
    Area::from_axes(|axis| chunk[axis] * SIDE..(chunk[axis] + 1) * SIDE)
}

pub(super) fn chunks_over(cells: &Area) -> Area {
    Area::from_axes(|axis| cells.min[axis].div_euclid(SIDE)..(cells.max[axis] + SIDE - 1).div_euclid(SIDE))
}

impl Default for Cells {
    fn default() -> Self {
        let (chunks, places, palette, extent, span) = Default::default();
        Self { chunks, places, latest: 0, palette, extent, span, journal: Journal::new(ITEMISED_EDITS) }
    }
}

impl Cells {
    pub fn chunk(&self, chunk: [i64; 2]) -> Option<&Chunk> {
        self.places.get(&chunk).map(|&place| &*self.chunks[place].1)
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    #[inline]
    pub fn number(&self, cell: [i64; 2]) -> u32 {
        self.chunk(chunk_of(cell)).map_or(0, |chunk| chunk.numbers[place_in_chunk(cell)])
    }

    pub fn tile(&self, cell: [i64; 2]) -> Option<&Tile> {
        self.palette.tile(self.number(cell))
    }

    /// The filled cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = ([i64; 2], &Tile)> {
        let cells = self.chunks.iter().flat_map(|(key, chunk)| cells_of(*key).points().zip(&chunk.numbers));
        cells.filter_map(|(cell, &number)| Some((cell, self.palette.tile(number)?)))
    }

    pub fn span(&self) -> Area {
        *self.span.get_or_init(|| {
            self.iter().fold(Area::default(), |span, (cell, _)| span.union(&Area::single(cell)))
        })
    }

    #[inline]
    pub fn set(&mut self, cell: [i64; 2], tile: &Tile) {
        let place = self.find(chunk_of(cell)).unwrap_or_else(|| self.add_chunk(chunk_of(cell)));
        let chunk = &mut self.chunks[place].1;
        let new = self.palette.acquire(tile);
        let old = std::mem::replace(&mut chunk.numbers[place_in_chunk(cell)], new);
        self.palette.release(old);
        if old != new {
            self.journal.record(cell);
            chunk.revision = self.journal.revision();
            chunk.filled += u32::from(old == 0);
            self.span.get_mut().into_iter().for_each(|span| *span = span.union(&Area::single(cell)));
        }
    }

    pub fn clear(&mut self, cell: [i64; 2]) {
        let Some(place) = self.find(chunk_of(cell)) else { return };
        let chunk = &mut self.chunks[place].1;
        let old = std::mem::take(&mut chunk.numbers[place_in_chunk(cell)]);
        if old == 0 {
            return;
        }
        self.palette.release(old);
        self.journal.record(cell);
        chunk.revision = self.journal.revision();
        let is_outermost =
            |span: &Area| (0..2).any(|axis| cell[axis] == span.min[axis] || cell[axis] + 1 == span.max[axis]);
        if self.span.get().is_some_and(is_outermost) {
            self.span.take();
        }
        chunk.filled -= 1;
        if chunk.filled == 0 {
            self.remove_chunk(place);
        }
    }

    /// Costs no more for an area that is mostly empty.
    pub fn clear_area(&mut self, area: &Area) {
        let touched: Vec<_> =
            self.places.keys().copied().filter(|&chunk| cells_of(chunk).overlaps(area)).collect();
        for chunk in touched {
            cells_of(chunk).intersection(area).points().for_each(|cell| self.clear(cell));
        }
    }

    #[inline]
    fn find(&mut self, chunk: [i64; 2]) -> Option<usize> {
        if self.chunks.get(self.latest).is_none_or(|(key, _)| (key[0], key[1]) != (chunk[0], chunk[1])) {
            self.latest = *self.places.get(&chunk)?;
        }
        Some(self.latest)
    }

    #[cold]
    fn add_chunk(&mut self, chunk: [i64; 2]) -> usize {
        self.extent = self.extent.union(&cells_of(chunk));
        self.places.insert(chunk, self.chunks.len());
        self.chunks.push((chunk, Box::new(Chunk { numbers: [0; CHUNK_CELLS], filled: 0, revision: 0 })));
        self.chunks.len() - 1
    }

    fn remove_chunk(&mut self, place: usize) {
        self.places.remove(&self.chunks.swap_remove(place).0);
        self.places.extend(self.chunks.get(place).map(|(moved, _)| (*moved, place)));
        if self.chunks.is_empty() {
            self.extent = Area::default();
        }
    }
}

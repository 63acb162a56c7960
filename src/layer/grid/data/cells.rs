//! Sparse storage for a grid's cells, in square chunks.

use std::ops::Range;
use std::sync::OnceLock;

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::overhang::Overhang;
use super::palette::Palette;
use super::span::Span;
use crate::art::{Tile, TileKey};
use crate::base::{Area, Journal};

/// The side of a chunk, in cells. At 32, a `u32` holds one bit for each cell of a row.
pub(crate) const SIDE: i64 = 32;
pub(crate) const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

/// One bit for each cell of a chunk, with one word for each row.
pub(crate) type Bits = [u32; SIDE as usize];

/// How many edits between two draws are uploaded cell by cell. A grid that has more chunks than
/// this is allowed one edit for each chunk. Beyond that, the edited chunks are uploaded whole.
const ITEMISED_EDITS: usize = 256;

#[derive(Clone)]
pub(crate) struct Cells {
    /// The chunks with their coordinates, in no particular order.
    chunks: Vec<([i64; 2], Box<Chunk>)>,
    places: FxHashMap<[i64; 2], usize>,
    /// The index of the chunk that was edited last, where the next edit is likely to be too.
    latest: usize,
    pub palette: Palette,
    /// The palette number of the tile that empty cells are drawn with, or 0.
    pub blank: u32,
    /// Each cell whose tile or lift has changed, with its palette number after the change.
    pub journal: Journal<([i32; 2], u32)>,
    /// The journal's revision when a chunk was last removed.
    pub last_removal: u64,
    /// The bounding box, in cells, of every chunk that has existed since the grid was last empty.
    pub extent: Area,
    /// One bit for each row of a chunk, set if any chunk has had a tile or a lift in that row.
    used_rows: u32,
    /// The least and the greatest lift that any cell has had since the grid was last empty. The
    /// range includes 0.
    pub lifts: [i16; 2],
    /// The bounding box of the filled cells. Few grids need it, so it is computed on first use.
    span: OnceLock<Span>,
}

#[derive(Clone)]
pub(crate) struct Chunk {
    /// Palette numbers, row by row.
    pub numbers: [u32; CHUNK_CELLS],
    /// The cells' lifts, row by row. Allocated when a cell of the chunk is first lifted.
    pub lifts: Option<Box<[i16; CHUNK_CELLS]>>,
    /// The number of tiles plus the number of lifts that are not 0. The chunk is removed at 0.
    filled: u32,
    pub overhang: Overhang,
    /// The journal's revision after the chunk's last edit.
    pub revision: u64,
}

#[inline]
pub(crate) fn chunk_of(cell: [i64; 2]) -> [i64; 2] {
    cell.map(|at| at.div_euclid(SIDE))
}

#[inline]
pub(crate) fn place_in_chunk([x, y]: [i64; 2]) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}

pub(crate) fn cells_of(chunk: [i64; 2]) -> Area {
    Area::from_axes(|axis| chunk[axis] * SIDE..(chunk[axis] + 1) * SIDE)
}

pub(crate) fn chunks_over(cells: &Area) -> Area {
    Area::from_axes(|axis| {
        cells.min[axis].div_euclid(SIDE)..(cells.max[axis] + SIDE - 1).div_euclid(SIDE)
    })
}

impl Chunk {
    /// Updates the chunk's overhang after a cell has changed from palette number `old` to `new`.
    #[inline]
    fn count_overhang(&mut self, palette: &Palette, old: u32, new: u32) {
        if palette.overhang.is_none() {
            return;
        }
        if palette.overhang_of(old).is_some() {
            self.overhang.remove();
        }
        if let Some(bounds) = palette.overhang_of(new) {
            self.overhang.add(bounds);
        }
    }
}

impl Cells {
    pub fn new(cell_size: UVec2) -> Self {
        Self {
            chunks: Vec::new(),
            places: FxHashMap::default(),
            latest: 0,
            blank: 0,
            palette: Palette::new(cell_size),
            journal: Journal::new(ITEMISED_EDITS),
            last_removal: 0,
            extent: Area::default(),
            used_rows: 0,
            lifts: [0; 2],
            span: OnceLock::new(),
        }
    }

    pub fn chunk(&self, chunk: [i64; 2]) -> Option<&Chunk> {
        self.places.get(&chunk).map(|&place| &*self.chunks[place].1)
    }

    /// Whether there is nothing to draw.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.blank == 0
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// The range of indices within a chunk, in whole rows, that any chunk has ever used.
    pub fn used_places(&self) -> Range<usize> {
        let end = u32::BITS - self.used_rows.leading_zeros();
        let start = self.used_rows.trailing_zeros().min(end);
        start as usize * SIDE as usize..end as usize * SIDE as usize
    }

    #[inline]
    pub fn number(&self, cell: [i64; 2]) -> u32 {
        self.chunk(chunk_of(cell)).map_or(0, |chunk| chunk.numbers[place_in_chunk(cell)])
    }

    #[inline]
    pub fn lift(&self, cell: [i64; 2]) -> i16 {
        if self.lifts == [0; 2] {
            return 0;
        }
        let lifts = self.chunk(chunk_of(cell)).and_then(|chunk| chunk.lifts.as_ref());
        lifts.map_or(0, |lifts| lifts[place_in_chunk(cell)])
    }

    pub fn tile(&self, cell: [i64; 2]) -> Option<&Tile> {
        self.palette.tile(self.number(cell))
    }

    /// The filled cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = ([i64; 2], &Tile)> {
        let cells =
            self.chunks.iter().flat_map(|(key, chunk)| cells_of(*key).points().zip(&chunk.numbers));
        cells.filter_map(|(cell, &number)| Some((cell, self.palette.tile(number)?)))
    }

    /// The cells whose lift is not 0, in no particular order.
    pub fn lifted(&self) -> impl Iterator<Item = ([i64; 2], i16)> {
        let chunks =
            self.chunks.iter().filter_map(|(key, chunk)| Some((key, chunk.lifts.as_ref()?)));
        let cells = chunks.flat_map(|(key, lifts)| cells_of(*key).points().zip(**lifts));
        cells.filter(|(_, lift)| *lift != 0)
    }

    /// The bounding box of the filled cells.
    pub fn span(&self) -> Area {
        self.span.get_or_init(|| self.count_lines()).area()
    }

    /// The chunks that exist within a box of chunk coordinates. The cost grows with the size of the
    /// box or with the number of stored chunks, whichever is less.
    pub fn chunks_in(&self, area: Area) -> impl Iterator<Item = ([i64; 2], &Chunk)> {
        let is_small = area.count() <= self.chunks.len() as u64;
        let (to_look_up, to_filter) =
            if is_small { (area, &[][..]) } else { (Area::default(), &self.chunks[..]) };
        let looked_up = to_look_up.points().filter_map(|key| Some((key, self.chunk(key)?)));
        let filtered = to_filter.iter().filter(move |(key, _)| area.contains(*key));
        looked_up.chain(filtered.map(|(key, chunk)| (*key, &**chunk)))
    }

    #[inline]
    pub fn set(&mut self, cell: [i64; 2], tile: &Tile) {
        let place = self.find(chunk_of(cell)).unwrap_or_else(|| self.add_chunk(chunk_of(cell)));
        let chunk = &mut self.chunks[place].1;
        let new = self.palette.acquire(tile);
        let old = std::mem::replace(&mut chunk.numbers[place_in_chunk(cell)], new);
        if old != new {
            self.journal.record((cell.map(|at| at as i32), new));
            chunk.revision = self.journal.revision();
            chunk.count_overhang(&self.palette, old, new);
        }
        if old != 0 {
            self.palette.release(old);
            return;
        }
        chunk.filled += 1;
        self.used_rows |= 1 << cell[1].rem_euclid(SIDE);
        if let Some(span) = self.span.get_mut() {
            span.add(cell);
        }
    }

    pub fn clear(&mut self, cell: [i64; 2]) {
        let Some(place) = self.find(chunk_of(cell)) else { return };
        let chunk = &mut self.chunks[place].1;
        let old = std::mem::take(&mut chunk.numbers[place_in_chunk(cell)]);
        if old == 0 {
            return;
        }
        self.journal.record((cell.map(|at| at as i32), 0));
        chunk.revision = self.journal.revision();
        chunk.count_overhang(&self.palette, old, 0);
        self.palette.release(old);
        if let Some(span) = self.span.get_mut() {
            span.remove(cell);
        }
        chunk.filled -= 1;
        if chunk.filled == 0 {
            self.remove_chunk(place);
        }
    }

    pub fn set_blank(&mut self, tile: Option<Tile>) {
        let new = tile.map_or(0, |tile| self.palette.acquire(&tile));
        match std::mem::replace(&mut self.blank, new) {
            0 => {}
            old => self.palette.release(old),
        }
    }

    #[inline]
    pub fn blank_key(&self) -> Option<TileKey> {
        self.palette.tile(self.blank).map(Tile::key)
    }

    /// The palette number that a cell is drawn with: its own, or the blank tile's if it is empty.
    #[inline]
    pub fn shown(&self, number: u32) -> u32 {
        if number == 0 { self.blank } else { number }
    }

    pub fn set_lift(&mut self, cell: [i64; 2], lift: i16) {
        if self.lift(cell) == lift {
            return;
        }
        let place = self.find(chunk_of(cell)).unwrap_or_else(|| self.add_chunk(chunk_of(cell)));
        let chunk = &mut self.chunks[place].1;
        let lifts = chunk.lifts.get_or_insert_with(|| Box::new([0; CHUNK_CELLS]));
        let old = std::mem::replace(&mut lifts[place_in_chunk(cell)], lift);
        self.journal.record((cell.map(|at| at as i32), chunk.numbers[place_in_chunk(cell)]));
        chunk.revision = self.journal.revision();
        self.lifts = [self.lifts[0].min(lift), self.lifts[1].max(lift)];
        self.used_rows |= 1 << cell[1].rem_euclid(SIDE);
        chunk.filled = chunk.filled + u32::from(old == 0) - u32::from(lift == 0);
        if chunk.filled == 0 {
            self.remove_chunk(place);
        }
    }

    pub fn clear_area(&mut self, area: &Area) {
        if area.count() <= CHUNK_CELLS as u64 {
            return self.clear_each(area);
        }
        let touched: Vec<_> = self.chunks_in(chunks_over(area)).map(|(key, _)| key).collect();
        for chunk in touched {
            self.clear_each(&cells_of(chunk).intersection(area));
        }
    }

    fn clear_each(&mut self, area: &Area) {
        for cell in area.points() {
            self.clear(cell);
        }
    }

    fn count_lines(&self) -> Span {
        let mut span = Span::default();
        for (key, chunk) in &self.chunks {
            let mut counts = [[0; SIDE as usize]; 2];
            for (index, &number) in chunk.numbers.iter().enumerate() {
                counts[0][index % SIDE as usize] += u64::from(number != 0);
                counts[1][index / SIDE as usize] += u64::from(number != 0);
            }
            for (axis, counts) in counts.into_iter().enumerate() {
                for (line, cells) in cells_of(*key).range(axis).zip(counts) {
                    span.add_to_line(axis, line, cells);
                }
            }
        }
        span
    }

    #[inline]
    fn find(&mut self, chunk: [i64; 2]) -> Option<usize> {
        if self
            .chunks
            .get(self.latest)
            .is_none_or(|(key, _)| (key[0], key[1]) != (chunk[0], chunk[1]))
        {
            self.latest = *self.places.get(&chunk)?;
        }
        Some(self.latest)
    }

    #[cold]
    fn add_chunk(&mut self, chunk: [i64; 2]) -> usize {
        self.extent = self.extent.union(&cells_of(chunk));
        self.places.insert(chunk, self.chunks.len());
        self.journal.grow_to(self.chunks.len());
        self.chunks.push((
            chunk,
            Box::new(Chunk {
                numbers: [0; CHUNK_CELLS],
                lifts: None,
                filled: 0,
                overhang: Overhang::NONE,
                revision: 0,
            }),
        ));
        self.chunks.len() - 1
    }

    fn remove_chunk(&mut self, place: usize) {
        self.last_removal = self.journal.revision();
        self.places.remove(&self.chunks.swap_remove(place).0);
        self.places.extend(self.chunks.get(place).map(|(moved, _)| (*moved, place)));
        if self.chunks.is_empty() {
            self.extent = Area::default();
            self.lifts = [0; 2];
        }
    }
}

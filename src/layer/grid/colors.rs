//! The colour of each cell. It is kept apart from the tiles, since it reaches the GPU as a texture.

use rustc_hash::FxHashMap;

use super::cells::{self, CHUNK_CELLS};
use super::plane::Plane;
use super::window::{Changes, Texels};
use crate::base::{Area, Color, Journal};
use crate::mesh::TexelKind;

/// Past so many edits between two draws, whole chunks are uploaded.
const ITEMISED_EDITS: usize = 1024;

#[derive(Clone)]
pub(super) struct CellColors {
    chunks: FxHashMap<[i64; 2], Box<Chunk>>,
    /// The colour of the cells that have not been given one.
    base: Color,
    /// The box around every chunk.
    pub extent: Area,
    pub journal: Journal<Area>,
    /// The journal's revision after the last reset.
    reset: u64,
    /// Whether any cell has been since then.
    pub is_translucent: bool,
}

#[derive(Clone)]
struct Chunk {
    colors: [Color; CHUNK_CELLS],
    /// The journal's revision after its last edit.
    revision: u64,
}

impl Default for CellColors {
    fn default() -> Self {
        Self {
            chunks: FxHashMap::default(),
            base: Color::WHITE,
            extent: Area::default(),
            journal: Journal::new(ITEMISED_EDITS),
            reset: 0,
            is_translucent: false,
        }
    }
}

impl CellColors {
    /// Whether every cell is known to be white.
    pub fn is_plain(&self) -> bool {
        self.chunks.is_empty() && self.base == Color::WHITE
    }

    /// How many cells it has memory for.
    pub fn stored(&self) -> u64 {
        (self.chunks.len() * CHUNK_CELLS) as u64
    }

    pub fn get(&self, cell: [i64; 2]) -> Color {
        let chunk = self.chunks.get(&cells::chunk_of(cell));
        chunk.map_or(self.base, |chunk| chunk.colors[cells::place_in_chunk(cell)])
    }

    /// Colours an area from rows that start `stride` apart.
    #[inline]
    pub fn set(&mut self, area: &Area, colors: &[Color], stride: usize) {
        if area.is_empty() {
            return;
        }
        self.journal.record(*area);
        let common_bits = |all, &Color { r, g, b, a }| all & u32::from_le_bytes([r, g, b, a]);
        self.is_translucent |= colors.iter().fold(u32::MAX, common_bits) >> 24 < 255;
        for key in cells::chunks_over(area).points() {
            let chunk = self.chunks.entry(key).or_insert_with(|| {
                self.extent = self.extent.union(&cells::cells_of(key));
                Box::new(Chunk { colors: [self.base; CHUNK_CELLS], revision: 0 })
            });
            chunk.revision = self.journal.revision();
            let part = cells::cells_of(key).intersection(area);
            let (left, width) = ((part.min[0] - area.min[0]) as usize, part.length(0) as usize);
            for y in part.range(1) {
                let row = &colors[(y - area.min[1]) as usize * stride + left..][..width];
                chunk.colors[cells::place_in_chunk([part.min[0], y])..][..width]
                    .copy_from_slice(row);
            }
        }
    }

    pub fn reset(&mut self, base: Color) {
        self.chunks.clear();
        self.base = base;
        self.extent = Area::default();
        self.journal.record_all();
        self.reset = self.journal.revision();
        self.is_translucent = base.a < 255;
    }

    /// Reports what has changed after a revision.
    pub fn report(&self, seen: u64, changes: &mut Changes<'_>) {
        if let Some(areas) = self.journal.since(seen) {
            for area in areas {
                changes.add(&area);
            }
        } else if seen < self.reset {
            changes.add_all();
        } else {
            changes.add_chunks(|key| self.chunks.get(&key).is_some_and(|it| it.revision > seen));
        }
    }

    /// The colours of a chunk of the plane.
    pub fn read(&self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [Color; CHUNK_CELLS]) {
        if plane.repeats() {
            for (color, cell) in out.iter_mut().zip(cells::cells_of(chunk).points()) {
                *color = self.get(plane.stored(cell));
            }
        } else if let Some(stored) = self.chunks.get(&chunk) {
            *out = stored.colors;
        } else {
            out.fill(self.base);
        }
    }
}

/// A plane's colours, with straight alpha.
pub(super) struct ColorTexels;

impl Texels for ColorTexels {
    const KIND: TexelKind = TexelKind::Colors;

    fn read(&mut self, plane: &Plane<'_>, chunk: [i64; 2], out: &mut [u32; CHUNK_CELLS]) {
        plane.colors.read(plane, chunk, &mut bytemuck::cast_slice_mut(out).as_chunks_mut().0[0]);
    }
}

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::overhang::Overhang;
use crate::art::{MapKind, Tile, TileKey, revision_of_all_tilesets};
use crate::base::{Journal, Rect};

/// Numbers the distinct tiles of a grid, so that a cell is four bytes.
///
/// Number 0 is the empty cell. A tile that no cell holds any more is let go, and its number reused.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub cell_size: UVec2,
    entries: Vec<Entry>,
    numbers: FxHashMap<TileKey, u32>,
    /// By [`TileKey::bucket`]: the number last found there, which is worth trying before a search.
    /// Its length is a power of two, and grows with the palette.
    hints: Vec<u32>,
    free: Vec<u32>,
    pub overhang: Overhang,
    /// How many of its tiles are.
    pub animated: u32,
    /// The most texels to a pixel, along an axis, of any tile that it has had.
    pub texel_density: f64,
    /// The numbers that have been given to a tile, or taken from one.
    pub journal: Journal<u32>,
    emission: KnownEmission,
}

/// In its lowest bit, whether any tile has an emission map. Above that, the revision at which that was found.
#[derive(Debug, Default)]
struct KnownEmission(AtomicU64);

impl Clone for KnownEmission {
    fn clone(&self) -> Self {
        Self::default()
    }
}

const MAX_HINTS: usize = 512;

#[derive(Clone, Debug, Default)]
struct Entry {
    tile: Option<Tile>,
    cells: u64,
    /// The box around its tile, from the foot of its cell, if that sticks out of the cell.
    overhang: Option<Rect>,
    /// The journal's revision after it was last given or taken.
    revision: u64,
}

impl Palette {
    pub fn new(cell_size: UVec2) -> Self {
        Self {
            cell_size,
            entries: vec![Entry::default()],
            numbers: FxHashMap::default(),
            hints: vec![0; 2],
            free: Vec::new(),
            overhang: Overhang::NONE,
            animated: 0,
            texel_density: 1.0,
            journal: Journal::new(1024),
            emission: KnownEmission::default(),
        }
    }

    /// It leaves out the later frames of animated tiles.
    pub fn has_emission_map(&self) -> bool {
        // Both only grow, so their sum changes whenever either does.
        let revision = self.journal.revision() + revision_of_all_tilesets();
        let mut known = self.emission.0.load(Relaxed);
        if known >> 1 != revision {
            let mut tiles = self.entries.iter().filter_map(|entry| entry.tile.as_ref());
            let has_map = tiles.any(|tile| tile.tileset().has_map(tile.index(), MapKind::Emission));
            known = revision << 1 | u64::from(has_map);
            self.emission.0.store(known, Relaxed);
        }
        known & 1 == 1
    }

    /// All numbers are less than this.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn tile(&self, number: u32) -> Option<&Tile> {
        self.entries[number as usize].tile.as_ref()
    }

    /// The box around a tile that sticks out of its cell, from the cell's foot.
    #[inline]
    pub fn overhang_of(&self, number: u32) -> Option<&Rect> {
        self.entries[number as usize].overhang.as_ref()
    }

    /// For a reader that has fallen too far behind the journal.
    pub fn changed_since(&self, number: u32, revision: u64) -> bool {
        self.entries[number as usize].revision > revision
    }

    /// The box around a cell, from its foot.
    pub fn cell_box(&self) -> Rect {
        Rect::new([0.0, -f64::from(self.cell_size.y)], [f64::from(self.cell_size.x), 0.0])
    }

    /// Counts one more cell as holding a tile.
    #[inline]
    pub fn acquire(&mut self, tile: &Tile) -> u32 {
        let bucket = tile.key().bucket(self.hints.len());
        let mut number = self.hints[bucket];
        if self.tile(number).map(Tile::key) != Some(tile.key()) {
            number = self.numbers.get(&tile.key()).copied().unwrap_or_else(|| self.insert(tile));
            self.hints[bucket] = number;
        }
        self.entries[number as usize].cells += 1;
        number
    }

    /// Counts one cell less as holding a tile. The number must not be 0.
    #[inline]
    pub fn release(&mut self, number: u32) {
        let entry = &mut self.entries[number as usize];
        entry.cells -= 1;
        if entry.cells == 0 {
            self.remove(number);
        }
    }

    #[cold]
    fn insert(&mut self, tile: &Tile) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        let bounds = tile.bounds_in_cell(self.cell_size);
        let overhang = (!self.cell_box().encloses(&bounds)).then_some(bounds);
        if overhang.is_some() {
            self.overhang.add(&bounds);
        }
        let texel = tile.in_cell(tile.index(), self.cell_size).linear;
        // Rounding must not make a turned tile seem shrunk.
        let density = 1.0 / texel.column(0).norm().min(texel.column(1).norm()) - 1e-9;
        self.texel_density = self.texel_density.max(density);
        self.animated += u32::from(tile.animation().is_some());
        self.journal.record(number);
        let revision = self.journal.revision();
        self.entries[number as usize] =
            Entry { tile: Some(tile.clone()), cells: 0, overhang, revision };
        self.numbers.insert(tile.key(), number);
        self.hints.resize((4 * self.entries.len()).next_power_of_two().min(MAX_HINTS), 0);
        number
    }

    #[cold]
    fn remove(&mut self, number: u32) {
        self.journal.record(number);
        let vacant = Entry { revision: self.journal.revision(), ..Entry::default() };
        let entry = std::mem::replace(&mut self.entries[number as usize], vacant);
        if let Some(tile) = entry.tile {
            self.numbers.remove(&tile.key());
            self.animated -= u32::from(tile.animation().is_some());
        }
        if entry.overhang.is_some() {
            self.overhang.remove();
        }
        self.free.push(number);
    }
}

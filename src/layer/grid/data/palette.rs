//! The table of the distinct tiles that a grid uses.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::overhang::Overhang;
use crate::art::{MapKind, Tile, TileKey, revision_of_all_tilesets};
use crate::base::{Journal, Rect};

/// Numbers the distinct tiles of a grid, so that a cell takes four bytes.
///
/// Number 0 is the empty cell. When no cell holds a tile any more, the tile is dropped and its
/// number is reused.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub cell_size: UVec2,
    entries: Vec<Entry>,
    numbers: FxHashMap<TileKey, u32>,
    /// A cache in front of `numbers`: for each [`TileKey::bucket`], the number last found there.
    /// Its length is a power of two, and grows with the palette.
    hints: Vec<u32>,
    free: Vec<u32>,
    pub overhang: Overhang,
    /// How many of the palette's tiles are animated.
    pub animated: u32,
    /// The most texels per layer pixel, along either axis, of any tile that the palette has held.
    pub texel_density: f64,
    /// The numbers that have been assigned to a tile or freed.
    pub journal: Journal<u32>,
    emission: KnownEmission,
}

/// The cached result of `has_emission_map`, in the lowest bit. The other bits hold the revision at
/// which it was computed.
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
    /// The tile's bounding box relative to its cell's foot, if the tile sticks out of the cell.
    overhang: Option<Rect>,
    /// The journal's revision after this number was last assigned or freed.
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

    /// Whether any tile has an emission map. The later frames of animated tiles are not checked.
    pub fn has_emission_map(&self) -> bool {
        // Both revisions only grow, so their sum changes whenever either does.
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

    /// An upper bound on the palette's numbers: all are less than this.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn tile(&self, number: u32) -> Option<&Tile> {
        self.entries[number as usize].tile.as_ref()
    }

    /// A tile's bounding box relative to its cell's foot, if the tile sticks out of the cell.
    #[inline]
    pub fn overhang_of(&self, number: u32) -> Option<&Rect> {
        self.entries[number as usize].overhang.as_ref()
    }

    /// Whether a number has been assigned or freed since a revision. This is for a reader that has
    /// fallen too far behind to use the journal.
    pub fn changed_since(&self, number: u32, revision: u64) -> bool {
        self.entries[number as usize].revision > revision
    }

    /// A cell's bounding box, relative to its foot.
    pub fn cell_box(&self) -> Rect {
        Rect::new([0.0, -f64::from(self.cell_size.y)], [f64::from(self.cell_size.x), 0.0])
    }

    /// Returns a tile's number, adding the tile if it is new, and counts one more cell as holding
    /// it.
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

    /// Counts one cell fewer as holding a tile. The number must not be 0.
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
        // The small margin keeps rounding from making a rotated tile seem shrunk.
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

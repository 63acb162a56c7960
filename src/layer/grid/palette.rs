use rustc_hash::FxHashMap;

use crate::tileset::{Tile, TileKey};

/// Numbers the distinct tiles of a grid, so that a cell is four bytes. The number is also the tile's template.
///
/// Number 0 is the empty cell. A tile that no cell holds any more is let go, and its number reused.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    entries: Vec<Entry>,
    numbers: FxHashMap<TileKey, u32>,
    /// By [`TileKey::bucket`]: the number last found there, which is worth trying before a search.
    hints: Box<[u32; HINTS]>,
    free: Vec<u32>,
    revision: u64,
}

const HINTS: usize = 512;

#[derive(Clone, Debug, Default)]
struct Entry {
    tile: Option<Tile>,
    cells: u64,
    revision: u64,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            entries: vec![Entry::default()],
            numbers: FxHashMap::default(),
            hints: Box::new([0; HINTS]),
            free: Vec::new(),
            revision: 0,
        }
    }
}

impl Palette {
    #[inline]
    pub fn tile(&self, number: u32) -> Option<&Tile> {
        self.entries[number as usize].tile.as_ref()
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.entries.iter().filter_map(|entry| entry.tile.as_ref())
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn changed_since(&self, revision: u64) -> impl Iterator<Item = (u32, Option<&Tile>)> {
        let changed = (0..).zip(&self.entries).filter(move |(_, entry)| entry.revision > revision);
        changed.map(|(number, entry)| (number, entry.tile.as_ref()))
    }

    /// Counts one more cell as holding a tile.
    #[inline]
    pub fn acquire(&mut self, tile: &Tile) -> u32 {
        let bucket = tile.key().bucket(HINTS);
        if self.tile(self.hints[bucket]) != Some(tile) {
            self.hints[bucket] = self.numbers.get(&tile.key()).copied().unwrap_or_else(|| self.insert(tile));
        }
        let number = self.hints[bucket];
        self.entries[number as usize].cells += 1;
        number
    }

    #[inline]
    pub fn release(&mut self, number: u32) {
        let entry = &mut self.entries[number as usize];
        let Some(tile) = &entry.tile else { return };
        entry.cells -= 1;
        if entry.cells == 0 {
            self.numbers.remove(&tile.key());
            self.free.push(number);
            self.revision += 1;
            (entry.tile, entry.revision) = (None, self.revision);
        }
    }

    #[cold]
    fn insert(&mut self, tile: &Tile) -> u32 {
        let number = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry::default());
            self.entries.len() as u32 - 1
        });
        self.revision += 1;
        self.entries[number as usize] = Entry { tile: Some(tile.clone()), cells: 0, revision: self.revision };
        self.numbers.insert(tile.key(), number);
        number
    }
}

//! Stores the pixels and maps that a game has written into tiles, and tells renderers what changed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use nalgebra_glm::{IVec2, UVec2};

use super::{Image, MapKind, Picture};
use crate::base::{Area, Journal};

/// The numbers of the tilesets that have been written to, across the whole process. A renderer
/// reads this one journal, instead of asking each of its tilesets in every draw.
static WRITTEN: Mutex<Journal<u64>> = Mutex::new(Journal::new(1024));
/// The revision of [`WRITTEN`], which can be read without taking the lock.
static WRITTEN_REVISION: AtomicU64 = AtomicU64::new(Journal::<u64>::FIRST_REVISION);

/// The edits of one tileset. Reading them takes no lock until the first write.
#[derive(Default)]
pub(super) struct Edits(OnceLock<Box<Mutex<Written>>>);

#[derive(Clone)]
struct Written {
    /// The edited pictures and the maps, by [key](MapKind::key). An edited tile has its own copy of
    /// its pixels, so that a write does not change other tiles that overlap it in the sheet.
    images: BTreeMap<u32, Image>,
    journal: Journal<(u32, Area)>,
    /// The journal's revision at each picture's last write, by [key](MapKind::key).
    revisions: BTreeMap<u32, u64>,
}

/// A tile's current picture, and the areas of it that have changed since the reader last looked.
pub(crate) struct TileEdit {
    pub index: u32,
    pub picture: Picture,
    pub areas: Vec<Area>,
    /// Whether the game has set this picture as a normal or emission map. If so, the tile may not
    /// have had such a map before.
    pub is_new_map: bool,
}

impl Edits {
    pub fn image(&self, index: u32) -> Option<Image> {
        lock(self.0.get()?).images.get(&index).cloned()
    }

    /// Every picture that has been written and every map, by [key](MapKind::key).
    #[cfg(feature = "loading")]
    pub fn images(&self) -> BTreeMap<u32, Image> {
        self.0.get().map(|written| lock(written).images.clone()).unwrap_or_default()
    }

    /// Writes `pixels` into a tile. `original` gives the tile's unedited picture, which the first
    /// write copies.
    pub fn write(
        &self,
        tileset: u64,
        index: u32,
        original: impl FnOnce() -> Picture,
        corner: IVec2,
        pixels: &Image,
    ) {
        self.change(tileset, index, |images| {
            images.entry(index).or_insert_with(|| original().to_image()).write(corner, pixels)
        });
    }

    pub fn replace(&self, tileset: u64, index: u32, image: Image) {
        self.change(tileset, index, |images| {
            let area = Area::sized(UVec2::zeros(), image.size());
            images.insert(index, image);
            Some(area)
        });
    }

    pub fn revision(&self) -> u64 {
        self.0
            .get()
            .map_or(Journal::<()>::FIRST_REVISION, |written| lock(written).journal.revision())
    }

    /// The revision at which one picture was last written, or 0.
    pub fn revision_of(&self, index: u32) -> u64 {
        self.0.get().and_then(|written| lock(written).revisions.get(&index).copied()).unwrap_or(0)
    }

    /// Returns the edits made after revision `seen`, and brings `seen` up to date.
    pub fn since(&self, seen: &mut u64) -> Vec<TileEdit> {
        let Some(written) = self.0.get().map(|written| lock(written)) else { return Vec::new() };
        let picture = |index| Picture::whole(written.images[&index].clone());
        let mut by_index = BTreeMap::<u32, Vec<Area>>::new();
        match written.journal.since(*seen) {
            Some(writes) => {
                for (index, area) in writes {
                    by_index.entry(index).or_default().push(area);
                }
            }
            None => by_index
                .extend(written.images.keys().map(|&index| (index, vec![picture(index).area()]))),
        }
        *seen = written.journal.revision();
        by_index
            .into_iter()
            .map(|(index, areas)| TileEdit {
                index,
                picture: picture(index),
                areas,
                is_new_map: MapKind::split(index).1.is_some(),
            })
            .collect()
    }

    /// Applies and records an edit. `change` returns the area that it has changed, if any.
    fn change(
        &self,
        tileset: u64,
        index: u32,
        change: impl FnOnce(&mut BTreeMap<u32, Image>) -> Option<Area>,
    ) {
        let new = || {
            Box::new(Mutex::new(Written {
                images: BTreeMap::new(),
                journal: Journal::new(4096),
                revisions: BTreeMap::new(),
            }))
        };
        let mut written = lock(self.0.get_or_init(new));
        if let Some(area) = change(&mut written.images) {
            written.journal.record((index, area));
            let revision = written.journal.revision();
            written.revisions.insert(index, revision);
            let mut journal = lock(&WRITTEN);
            journal.record(tileset);
            WRITTEN_REVISION.store(journal.revision(), Ordering::Release);
        }
    }
}

impl Clone for Edits {
    fn clone(&self) -> Self {
        let copy = self.0.get().map(|written| Box::new(Mutex::new(lock(written).clone())));
        Self(copy.map(OnceLock::from).unwrap_or_default())
    }
}

/// A counter that grows whenever any tileset has pixels written or a map set.
pub(crate) fn revision_of_all_tilesets() -> u64 {
    WRITTEN_REVISION.load(Ordering::Acquire)
}

/// The numbers of the tilesets written to after revision `seen`, or `None` if the journal does not
/// reach back that far. Brings `seen` up to date.
pub(crate) fn tilesets_written_since(seen: &mut u64) -> Option<Vec<u64>> {
    if *seen == revision_of_all_tilesets() {
        return Some(Vec::new());
    }
    let journal = lock(&WRITTEN);
    Some(journal.since(std::mem::replace(seen, journal.revision()))?.collect())
}

/// Locks a mutex and ignores poisoning, since a panic cannot leave the guarded data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

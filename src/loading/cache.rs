use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// An unused entry is kept for at least this many loads, in case the player returns to a room.
const GRACE: u64 = 8;

/// Lets several [`Loader`](super::Loader)s share tilesets and images, as the loads of a single
/// loader do. Shared art is decoded once and uploaded once to each renderer, and its tiles are
/// equal in every map. Clones refer to the same cache, and can be sent to other threads.
///
/// The cache keeps the art that is in use, and whatever the last eight loads have used. If a file
/// has been saved since it was cached, the next load that needs the file reads it again. The new
/// pixels then show in all the tiles that came from that file.
///
/// ```no_run
/// use multiplane::loading::{Cache, Loader};
///
/// let cache = Cache::new();
/// let hall = Loader::new().with_cache(&cache).open("hall.tmx")?;
/// let cellar = Loader::new().with_cache(&cache).open("cellar.tmx")?;
/// assert_eq!(hall.tilesets()[0].tileset(), cellar.tilesets()[0].tileset());
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Cache(Arc<Mutex<Entries>>);

/// A value that a cache can hold.
pub(crate) trait Shared: Any + Send {
    /// Whether anything other than this cache entry holds a reference to the value.
    fn is_in_use(&self) -> bool;
}

#[derive(Default)]
struct Entries {
    /// The entries by type and key, each with the number of the last load that used it.
    all: BTreeMap<(TypeId, String), (Box<dyn Shared>, u64)>,
    loads: u64,
    next_sweep: u64,
}

impl Cache {
    /// Creates an empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `work` on the entry with this type and key, while holding the cache's lock.
    pub(super) fn with<T: Shared, R>(
        &self,
        key: &str,
        work: impl FnOnce(&mut Option<T>) -> R,
    ) -> R {
        let mut entries = self.lock();
        let key = (TypeId::of::<T>(), key.to_owned());
        let found = entries.all.remove(&key).map(|(found, _)| found as Box<dyn Any>);
        let mut entry = found.and_then(|found| found.downcast().ok()).map(|found| *found);
        let result = work(&mut entry);
        if let Some(entry) = entry {
            let loads = entries.loads;
            entries.all.insert(key, (Box::new(entry), loads));
        }
        result
    }

    /// Counts a load, and periodically evicts the entries that have been unused for [`GRACE`]
    /// loads.
    pub(super) fn begin_load(&self) {
        let Entries { all, loads, next_sweep } = &mut *self.lock();
        *loads += 1;
        if loads < next_sweep {
            return;
        }
        // Repeat until nothing is evicted, since one entry may be the only user of another.
        let mut before = usize::MAX;
        while all.len() < before {
            before = all.len();
            all.retain(|_, (entry, used)| *used + GRACE >= *loads || entry.is_in_use());
        }
        *next_sweep = *loads + 1 + all.len() as u64 / 64;
    }

    /// Ignores poisoning. An entry is taken out of the table while it is worked on, so a panic
    /// cannot leave a half-changed entry behind.
    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cache({} entries)", self.lock().all.len())
    }
}

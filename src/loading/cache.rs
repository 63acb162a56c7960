use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What is out of use is kept for at least so many loads, for the room that is entered again.
const GRACE: u64 = 8;

/// Lets several [`Loader`](super::Loader)s share tilesets and images, as the loads of one loader do. They
/// are then read, decoded and uploaded once, and their tiles are equal. Clones are the same cache, and can
/// go to other threads.
///
/// It keeps what is in use, and what the last few loads have used. A file that has been saved since
/// is read again, and its new pixels then show in all the tiles that came from it.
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

/// What a cache can hold.
pub(crate) trait Shared: Any + Send {
    /// Whether something else has a hold on it.
    fn is_in_use(&self) -> bool;
}

#[derive(Default)]
struct Entries {
    /// Each with the number of the last load that used it.
    all: BTreeMap<(TypeId, String), (Box<dyn Shared>, u64)>,
    loads: u64,
    next_sweep: u64,
}

impl Cache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works on the entry of one type and key. No other thread can use the cache meanwhile.
    pub(super) fn with<T: Shared, R>(
        &self,
        key: &str,
        work: impl FnOnce(&mut Option<T>) -> R,
    ) -> R {
        let (mut entries, key) = (self.lock(), (TypeId::of::<T>(), key.to_owned()));
        let found = entries.all.remove(&key).map(|(found, _)| found as Box<dyn Any>);
        let mut entry = found.and_then(|found| found.downcast().ok()).map(|found| *found);
        let result = work(&mut entry);
        if let Some(entry) = entry {
            let loads = entries.loads;
            entries.all.insert(key, (Box::new(entry), loads));
        }
        result
    }

    /// Counts a load, and now and then lets go of what has long been out of use.
    pub(super) fn begin_load(&self) {
        let Entries { all, loads, next_sweep } = &mut *self.lock();
        *loads += 1;
        if loads < next_sweep {
            return;
        }
        // One entry may be all that uses another.
        let mut before = usize::MAX;
        while all.len() < before {
            before = all.len();
            all.retain(|_, (entry, used)| *used + GRACE >= *loads || entry.is_in_use());
        }
        *next_sweep = *loads + 1 + all.len() as u64 / 64;
    }

    /// An entry is out of the table while it is worked on, so a panic leaves none half changed.
    fn lock(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cache({} entries)", self.lock().all.len())
    }
}

//! Loads things so that they can be watched.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::Freshness;
use super::stamps::Watch;
use super::{Cache, Files, Loader, Options};
use crate::base::{Error, ErrorKind, Result};

/// What [`Loader::reload`] can bring up to date: a map, a level, a sprite sheet or an
/// [`Asset`](super::Asset). It is sealed.
#[expect(private_bounds, reason = "this is the seal")]
pub trait Reloadable: Reload {}

impl<T: Reload> Reloadable for T {}

pub(crate) trait Reload {
    /// It has one if it is being watched.
    fn origin(&mut self) -> Option<&mut Origin>;

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()>;
}

/// A file that something was loaded from, and all that that used.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(super) path: PathBuf,
    cache: Cache,
    pub(super) watch: Watch,
    /// The files that the last good load did without.
    lacking: BTreeMap<PathBuf, Error>,
    /// Why the last save could not be loaded.
    pub(super) fault: Option<Error>,
}

impl Loader<'_> {
    /// Brings something up to date, if a file that it uses has been saved, and returns whether one has.
    /// Call it once a frame. It must have been loaded [with watching](Self::with_watching).
    ///
    /// Only what has changed in the files changes in the game. So handles and tiles stay good, and what
    /// the game has added or changed stays as it is. After a broken save all stays as it was, and the
    /// error is returned once.
    ///
    /// ```no_run
    /// let mut loader = multiplane::loading::Loader::new().with_watching(true);
    /// let mut map = loader.open("level.tmx")?;
    ///
    /// // On every frame:
    /// if let Err(error) = loader.reload(&mut map) {
    ///     eprintln!("{error}");
    /// }
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn reload(&mut self, loaded: &mut impl Reloadable) -> Result<bool> {
        if !loaded.origin().ok_or_else(unwatched)?.watch.has_changed(&mut *self.stamper) {
            return Ok(false);
        }
        loaded.reload(self).map(|()| true)
    }

    /// Runs a load. There is an origin if the loader is watching, whether or not that has failed.
    pub(crate) fn watched<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Files<'_>, &mut Options<'_>) -> T,
    ) -> (T, Option<Origin>) {
        let cache = self.is_watching.then(|| self.cache.clone());
        self.load(|files, options| {
            let read = read(files, options);
            let (watch, lacking) = (Watch::new(files.take_stamps()), files.take_lacking());
            (
                read,
                cache.map(|cache| Origin { path: path.into(), cache, watch, lacking, fault: None }),
            )
        })
    }

    /// Runs a load again. From now on the origin watches the files that this one has used.
    ///
    /// It fails if a file has broken since the last good load, even one that a first load would only
    /// warn of. Otherwise an image that is half written would take its characters out of the game.
    pub(crate) fn refresh<T>(
        &mut self,
        origin: &mut Origin,
        read: impl FnOnce(&Path, &mut Files<'_>, &mut Options<'_>) -> Result<T>,
    ) -> Result<T> {
        let own_cache = std::mem::replace(&mut self.cache, origin.cache.clone());
        let own_freshness = std::mem::replace(&mut self.freshness, Freshness::ByStamper);
        let read = self.load(|files, options| {
            files.used_before = origin.watch.paths();
            let read = read(&origin.path, files, options);
            origin.watch = Watch::new(files.take_stamps());
            let (read, lacking) = (read?, files.take_lacking());
            match lacking.iter().find(|(file, _)| !origin.lacking.contains_key(*file)) {
                Some((_, fault)) => return Err(fault.clone()),
                None => origin.lacking = lacking,
            }
            Ok(read)
        });
        self.cache = own_cache;
        self.freshness = own_freshness;
        origin.fault = read.as_ref().err().cloned();
        read
    }
}

pub(super) fn unwatched() -> Error {
    Error::new(ErrorKind::Argument, "only what was loaded with watching can be reloaded")
}

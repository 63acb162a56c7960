//! Records which files a load has used, so that they can be watched and loaded again.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::Freshness;
use super::stamps::Watch;
use super::{Cache, Files, Loader, Options};
use crate::base::{Error, ErrorKind, Result};

/// A value that [`Loader::reload`] can update: a map, a level, a sprite sheet or an
/// [`Asset`](super::Asset). The trait is sealed.
#[expect(private_bounds, reason = "this is the seal")]
pub trait Reloadable: Reload {}

impl<T: Reload> Reloadable for T {}

pub(crate) trait Reload {
    /// Where the value was loaded from, or `None` if it is not being watched.
    fn origin(&mut self) -> Option<&mut Origin>;

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()>;
}

/// The file that a value was loaded from, and all the other files that the load used.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(super) path: PathBuf,
    cache: Cache,
    pub(super) watch: Watch,
    /// The missing or broken files that the last successful load went on without.
    lacking: BTreeMap<PathBuf, Error>,
    /// The error of the last reload, if that failed.
    pub(super) fault: Option<Error>,
}

impl Loader<'_> {
    /// Updates a map, a level, a sprite sheet or an asset if one of its files has been saved, and
    /// returns whether it did so. The value must have been loaded [with
    /// watching](Self::with_watching). Call this once a frame: each call checks up to 64 of the
    /// value's files, taking them in turn.
    ///
    /// A reload changes in the game only what has changed in the files. Handles and tiles stay
    /// valid. Whatever the game has added stays, and so does whatever it has changed, unless the
    /// save changes the same thing.
    ///
    /// After a broken save, the error is returned once, and the value keeps its old layers and
    /// data. Its tiles may still get new pixels from an image that was saved at the same time.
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

    /// Runs a load. If the loader is watching, it also returns the load's origin, even if the load
    /// has failed.
    pub(crate) fn watched<T>(
        &mut self,
        path: &Path,
        read: impl FnOnce(&mut Files<'_>, &mut Options<'_>) -> T,
    ) -> (T, Option<Origin>) {
        let cache = self.is_watching.then(|| self.cache.clone());
        self.load(|files, options| {
            let read = read(files, options);
            let watch = Watch::new(files.take_stamps());
            let lacking = files.take_lacking();
            (
                read,
                cache.map(|cache| Origin { path: path.into(), cache, watch, lacking, fault: None }),
            )
        })
    }

    /// Repeats a load, after which `origin` watches the files that the new load has used.
    ///
    /// The load fails if any file has broken since the last successful load, even a file that a
    /// first load would only warn of. Otherwise a half-written image would remove its characters
    /// from the game.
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
            let read = read?;
            let lacking = files.take_lacking();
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

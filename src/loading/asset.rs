//! Images, tilesets and fonts that are opened through a loader, and so can be reloaded.

use std::fmt;
use std::ops::Deref;
use std::path::Path;

use super::origin::{Origin, Reload, unwatched};
use super::versions::Versions;
use super::{Files, Loader};
use crate::art::{Image, Tileset};
use crate::base::Result;
use crate::text::Font;

type Read<T> = dyn FnMut(&Path, &mut Files<'_>) -> Result<T> + Send;

/// An image, tileset or font that [`Loader::reload`] replaces when its file is saved. An asset
/// derefs to the loaded value.
///
/// ```no_run
/// use multiplane::{Tileset, loading::Loader};
///
/// let mut loader = Loader::new().with_watching(true);
/// let mut ground = loader.open_tiles("ground.png", |image| Tileset::sheet(image, [16, 16]))?;
/// let grass = ground.tile(0)?;
///
/// // On every frame. New pixels show wherever `grass` is.
/// loader.reload(&mut ground)?;
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Asset<T> {
    value: T,
    origin: Option<Origin>,
    read: Box<Read<T>>,
}

impl Loader<'_> {
    /// Loads an image that can be [reloaded](Self::reload). After a reload, give the new image to
    /// the layers that show the old one.
    pub fn open_image(&mut self, path: impl AsRef<Path>) -> Result<Asset<Image>> {
        self.open_asset(path.as_ref(), Box::new(read_image))
    }

    /// Loads an image, and calls `cut` to make a tileset from it.
    ///
    /// A [reload](Self::reload) calls `cut` again. Tiles that the game has already taken then show
    /// the new pixels, and stay equal to the matching tiles of the new tileset.
    pub fn open_tiles(
        &mut self,
        path: impl AsRef<Path>,
        mut cut: impl FnMut(Image) -> Result<Tileset> + Send + 'static,
    ) -> Result<Asset<Tileset>> {
        let mut versions = Versions::default();
        let read = move |path: &Path, files: &mut Files<'_>| {
            let tileset = cut(read_image(path, files)?);
            versions.merge(tileset.map_err(|error| error.in_file(path, None))?)
        };
        self.open_asset(path.as_ref(), Box::new(read))
    }

    /// Loads a font that can be [reloaded](Self::reload), with the page images of a bitmap font.
    /// After a reload, give the new font to the labels that use the old one.
    pub fn open_font(&mut self, path: impl AsRef<Path>) -> Result<Asset<Font>> {
        let read = |path: &Path, files: &mut Files<'_>| {
            Font::open_with(path, |file| files.read_bytes(file))
        };
        self.open_asset(path.as_ref(), Box::new(read))
    }

    fn open_asset<T>(&mut self, path: &Path, mut read: Box<Read<T>>) -> Result<Asset<T>> {
        let (value, origin) = self.watched(path, |files, _| read(path, files));
        Ok(Asset { value: value?, origin, read })
    }
}

fn read_image(path: &Path, files: &mut Files<'_>) -> Result<Image> {
    files.image(path, None)?.get().cloned()
}

impl<T> Reload for Asset<T> {
    fn origin(&mut self) -> Option<&mut Origin> {
        self.origin.as_mut()
    }

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()> {
        let origin = self.origin.as_mut().ok_or_else(unwatched)?;
        self.value = loader.refresh(origin, |path, files, _| (self.read)(path, files))?;
        Ok(())
    }
}

impl<T> Deref for Asset<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Asset<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Asset").field(&self.value).finish()
    }
}

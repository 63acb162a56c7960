use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::Cache;
use super::files::{Files, Freshness, Lister, Reader};
use super::stamps::{VersionFn, Watch, stamp_on_disk};
use crate::base;
use crate::base::file::read_file;
use crate::base::{FileKind, Rect};
use crate::text::Font;

/// Loads maps, levels and sprites with options, or from somewhere other than the file system.
///
/// All that one loader loads shares its tilesets and images, so their tiles are equal.
///
/// ```
/// use std::collections::HashMap;
/// use std::{io, path::Path};
///
/// let level = br#"<map width="4" height="3" tilewidth="16" tileheight="16"/>"#;
/// let archive = HashMap::from([(Path::new("maps/level.tmx"), level.to_vec())]);
///
/// let read = |path: &Path| archive.get(path).cloned().ok_or(io::ErrorKind::NotFound.into());
/// let map = multiplane::loading::Loader::new().with_reader(read).open("maps/level.tmx")?;
/// assert_eq!(map.bounds().max.x, 64.0);
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Loader<'a> {
    reader: Box<Reader<'a>>,
    lister: Box<Lister<'a>>,
    pub(super) stamper: Box<VersionFn<'a>>,
    pub(super) cache: Cache,
    pub(super) freshness: Freshness,
    pub(super) is_watching: bool,
    /// The maps and levels that could not be loaded while it was watching.
    pub(super) failures: BTreeMap<(PathBuf, String), Watch>,
    options: Options<'a>,
    /// The file that [`kind_of`](Self::kind_of) has read, with its stamp then, for the next load.
    read_ahead: Option<(PathBuf, u64, Vec<u8>)>,
}

/// Those that say what to make of the files.
pub(crate) struct Options<'a> {
    pub bounds_check: Box<BoundsCheck<'a>>,
    /// `None` leaves it to each map.
    pub flips_parallax_origin: Option<bool>,
    /// Each with all the others to fall back on.
    pub fonts: Vec<Font>,
    pub project: Option<PathBuf>,
    /// The identifiers or numbers of the values that stop light, by the names of LDtk's IntGrid layers.
    pub int_grid_walls: BTreeMap<String, Vec<String>>,
}

type BoundsCheck<'a> = dyn FnMut(Rect) -> Result<(), String> + 'a;

impl<'a> Loader<'a> {
    /// A loader that reads from the file system.
    pub fn new() -> Self {
        Self::on_files(Box::new(read_file), Box::new(list_files), Box::new(stamp_on_disk))
    }

    pub(crate) fn on_files(
        reader: Box<Reader<'a>>,
        lister: Box<Lister<'a>>,
        stamper: Box<VersionFn<'a>>,
    ) -> Self {
        Self {
            reader,
            stamper,
            lister,
            cache: Cache::new(),
            freshness: Freshness::ByContent,
            is_watching: false,
            failures: BTreeMap::new(),
            read_ahead: None,
            options: Options {
                bounds_check: Box::new(|_| Ok(())),
                flips_parallax_origin: None,
                fonts: Vec::new(),
                project: None,
                int_grid_walls: BTreeMap::new(),
            },
        }
    }

    /// Reads every file through a function. A file that another names is asked for by its path from
    /// where the map's path starts, with `.` and `..` worked out.
    #[must_use]
    pub fn with_reader(self, reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { reader: Box::new(reader), ..self }
    }

    /// Asks a function for the names of the files in a folder. They are needed for a world's patterns, and
    /// to find the Tiled project that a map is in.
    #[must_use]
    pub fn with_lister(self, list: impl FnMut(&Path) -> io::Result<Vec<String>> + 'a) -> Self {
        Self { lister: Box::new(list), ..self }
    }

    /// Whether what it loads can be [reloaded](Self::reload). Each map then keeps a second copy of its
    /// cells.
    #[must_use]
    pub fn with_watching(self, is_watching: bool) -> Self {
        let freshness = if is_watching { Freshness::ByStamper } else { self.freshness };
        Self { is_watching, freshness, ..self }
    }

    /// Shares tilesets and images with other loaders that use this cache, and not only among its own
    /// loads. Files that have kept their [stamps](Self::with_stamps) are then not read again.
    #[must_use]
    pub fn with_cache(self, cache: &Cache) -> Self {
        Self { cache: cache.clone(), freshness: Freshness::ByStamper, ..self }
    }

    /// Asks a function for a number that changes whenever a file does, such as a count of its saves.
    ///
    /// Only a [shared cache](Self::with_cache) and [reloading](Self::reload) need one. By default it is made from the file system's
    /// time and length, so a file that only a [reader](Self::with_reader) has is taken never to change.
    #[must_use]
    pub fn with_stamps(self, stamp: impl FnMut(&Path) -> u64 + 'a) -> Self {
        Self { stamper: Box::new(stamp), freshness: Freshness::ByStamper, ..self }
    }

    /// Says whether the parallax origin has the opposite sign to that in Tiled's manual, in every map.
    ///
    /// By default that goes by the editor that saved each map: Tiled has had the opposite sign since
    /// 1.10.91.
    #[must_use]
    pub fn with_flipped_parallax_origin(mut self, flipped: bool) -> Self {
        self.options.flips_parallax_origin = Some(flipped);
        self
    }

    /// Draws each text object in the font of its family, or else in the first. Of several of one family
    /// it takes the nearest in boldness and slant, and a letter that one lacks comes from another.
    ///
    /// With no fonts, text is drawn in the [built-in one](Font::default).
    #[must_use]
    pub fn with_fonts(mut self, fonts: &[Font]) -> Self {
        let chain = |first: &Font| {
            fonts.iter().filter(|other| *other != first).fold(first.clone(), Font::with_fallback)
        };
        self.options.fonts = fonts.iter().map(chain).collect();
        self
    }

    /// Gives maps and tilesets the defaults of the classes in this `.tiled-project` file.
    ///
    /// By default each takes the nearest project, in its own folder or one above that, whose folders hold
    /// it.
    #[cfg(feature = "tiled-core")]
    #[must_use]
    pub fn with_tiled_project(mut self, path: impl AsRef<Path>) -> Self {
        self.options.project = Some(path.as_ref().to_owned());
        self
    }

    /// Has the cells of an LDtk IntGrid layer stop light where they have one of these values, in every
    /// level that it loads or reloads. A value is given by its identifier or its number, and 0 is an empty cell.
    ///
    /// ```no_run
    /// use multiplane::loading::Loader;
    ///
    /// let mut loader = Loader::new().with_int_grid_walls("Collisions", ["stone", "earth"]);
    /// let level = loader.open_ldtk("game.ldtk", "Crypt")?;
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    ///
    /// The walls are [a hidden grid](crate::formats::ldtk::LevelLayer::walls) of the level. Call it once for each
    /// layer: a second call for one layer replaces its values. A level that lacks the layer, or whose project
    /// does not define a value, fails to load with an [`Argument`](crate::ErrorKind::Argument) error.
    #[cfg(feature = "ldtk")]
    #[must_use]
    pub fn with_int_grid_walls(
        mut self,
        layer: &str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.options.int_grid_walls.insert(layer.into(), values);
        self
    }

    /// Refuses maps by their size, as early as that is known.
    ///
    /// ```
    /// use multiplane::{ErrorKind, loading::Loader};
    ///
    /// let level = r#"<map width="1000" height="3" tilewidth="16" tileheight="16"/>"#;
    /// let mut loader = Loader::new().with_reader(|_| Ok(level.into())).with_bounds_check(|bounds| {
    ///     if bounds.size().max() > 4096.0 { Err("too large for a thumbnail".into()) } else { Ok(()) }
    /// });
    /// let error = loader.open("level.tmx").unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::TooLarge);
    /// assert_eq!(error.to_string(), "level.tmx: too large for a thumbnail");
    /// ```
    ///
    /// `check` is called once for each map, with what will be its [bounds](crate::tiled::MapData::bounds). Its
    /// [`export_bounds`](crate::tiled::MapData::export_bounds) are never smaller. An `Err` ends the load, as the
    /// cause of a [`TooLarge`](crate::ErrorKind::TooLarge) error that names the map.
    ///
    /// A finite map is checked once its own file is parsed, before any cell is decoded or any other
    /// file is read. An infinite map's bounds depend on its cells, so it is checked after its
    /// layers are read.
    #[must_use]
    pub fn with_bounds_check(mut self, check: impl FnMut(Rect) -> Result<(), String> + 'a) -> Self {
        self.options.bounds_check = Box::new(check);
        self
    }

    /// Tells what a file is, for a program that opens whatever it is given. It goes by the content or,
    /// where that is damaged past telling, by the name.
    ///
    /// If the loader's next load is of this file, it does not read it again.
    pub fn kind_of(&mut self, path: impl AsRef<Path>) -> base::Result<Option<FileKind>> {
        let path = path.as_ref();
        let stamp = (self.stamper)(path);
        let bytes = self.load(|files, _| files.read(path))?;
        let kind = FileKind::of(&bytes).or_else(|| FileKind::by_name(path));
        self.read_ahead = Some((path.into(), stamp, bytes));
        Ok(kind)
    }

    /// Runs one load.
    pub(crate) fn load<T>(
        &mut self,
        read: impl FnOnce(&mut Files<'_>, &mut Options<'_>) -> T,
    ) -> T {
        let read_ahead = self.read_ahead.take();
        let read_ahead = read_ahead.filter(|(path, stamp, _)| (self.stamper)(path) == *stamp);
        let mut files = Files::new(
            &mut *self.reader,
            &mut *self.lister,
            &mut *self.stamper,
            self.cache.clone(),
            self.freshness,
        );
        if let Some((path, _, bytes)) = read_ahead {
            files.put_back(path, bytes);
        }
        read(&mut files, &mut self.options)
    }
}

impl Default for Loader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader")
            .field("flips_parallax_origin", &self.options.flips_parallax_origin)
            .finish_non_exhaustive()
    }
}

pub(crate) fn list_files(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let kind = entry.file_type()?;
        let is_file = kind.is_file() || (kind.is_symlink() && entry.path().is_file());
        names.extend(entry.file_name().into_string().ok().filter(|_| is_file));
    }
    Ok(names)
}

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

/// Loads maps, levels and sprites. Use a loader to set options, to share art between loads, to
/// reload saved files, or to read from somewhere other than the file system.
///
/// Everything that one loader loads shares its tilesets and images, so the same tile is equal in
/// two maps.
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
    /// The maps and levels that failed to load while watching was on, by path and level.
    pub(super) failures: BTreeMap<(PathBuf, String), Watch>,
    options: Options<'a>,
    /// The path, stamp and content of the file that [`kind_of`](Self::kind_of) has just read, kept
    /// for the next load.
    read_ahead: Option<(PathBuf, u64, Vec<u8>)>,
}

/// The loader's options that affect how files are interpreted.
pub(crate) struct Options<'a> {
    pub bounds_check: Box<BoundsCheck<'a>>,
    /// `None` goes by the version of Tiled that saved each map.
    pub flips_parallax_origin: Option<bool>,
    /// The fonts for text objects. Each font has all the others as fallbacks.
    pub fonts: Vec<Font>,
    pub project: Option<PathBuf>,
    /// For each named LDtk IntGrid layer, the identifiers or numbers of the values that block
    /// light.
    pub int_grid_walls: BTreeMap<String, Vec<String>>,
}

type BoundsCheck<'a> = dyn FnMut(Rect) -> Result<(), String> + 'a;

impl<'a> Loader<'a> {
    /// Creates a loader that reads from the file system.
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

    /// Reads every file through `reader`, for example from an archive.
    ///
    /// When one file refers to another, the loader joins that reference to the first file's folder
    /// and resolves `.` and `..`. So a reference to `../art/a.png` in `maps/level.tmx` reaches
    /// `reader` as `art/a.png`.
    #[must_use]
    pub fn with_reader(self, reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + 'a) -> Self {
        Self { reader: Box::new(reader), ..self }
    }

    /// Calls `list` to get the names of the files in a folder. The loader needs those names to
    /// match the patterns of a Tiled world, and to find the Tiled project that a map belongs to. By
    /// default it lists the file system, even if it has a [reader](Self::with_reader).
    #[must_use]
    pub fn with_lister(self, list: impl FnMut(&Path) -> io::Result<Vec<String>> + 'a) -> Self {
        Self { lister: Box::new(list), ..self }
    }

    /// Sets whether what the loader loads can be [reloaded](Self::reload). Watching is off by
    /// default, because each watched map keeps a second copy of its cells and objects.
    #[must_use]
    pub fn with_watching(self, is_watching: bool) -> Self {
        let freshness = if is_watching { Freshness::ByStamper } else { self.freshness };
        Self { is_watching, freshness, ..self }
    }

    /// Shares tilesets and images with the other loaders that use this cache.
    ///
    /// The loader then does not read a cached file again unless its [stamp](Self::with_stamps) has
    /// changed. Files are cached by path, so loaders that share a cache must agree on what each
    /// path holds.
    #[must_use]
    pub fn with_cache(self, cache: &Cache) -> Self {
        Self { cache: cache.clone(), freshness: Freshness::ByStamper, ..self }
    }

    /// Calls `stamp` to tell whether a file has changed. The function must return a number that
    /// changes whenever the file does, such as a count of its saves.
    ///
    /// Only a [shared cache](Self::with_cache) and [reloading](Self::reload) need stamps. The
    /// default stamp is a hash of the file's modification time and length on disk, so a file that
    /// exists only in a [reader](Self::with_reader) is assumed never to change.
    #[must_use]
    pub fn with_stamps(self, stamp: impl FnMut(&Path) -> u64 + 'a) -> Self {
        Self { stamper: Box::new(stamp), freshness: Freshness::ByStamper, ..self }
    }

    /// Sets, for every Tiled map, whether the parallax origin has the opposite sign to the one in
    /// Tiled's manual.
    ///
    /// By default the sign depends on the version of Tiled that saved each map. The editor has used
    /// the opposite sign since 1.10.91.
    #[must_use]
    pub fn with_flipped_parallax_origin(mut self, flipped: bool) -> Self {
        self.options.flips_parallax_origin = Some(flipped);
        self
    }

    /// Supplies the fonts for Tiled's text objects.
    ///
    /// Each text object is drawn in the font of its family, or else in the family of the first
    /// font. If a family has several fonts, the object gets the closest in boldness and slant. A
    /// letter that one font lacks is taken from the others.
    ///
    /// With no fonts, text is drawn in the [built-in font](Font::default).
    #[must_use]
    pub fn with_fonts(mut self, fonts: &[Font]) -> Self {
        let chain = |first: &Font| {
            fonts.iter().filter(|other| *other != first).fold(first.clone(), Font::with_fallback)
        };
        self.options.fonts = fonts.iter().map(chain).collect();
        self
    }

    /// Takes the defaults of classes, for all maps and tilesets, from this `.tiled-project` file.
    ///
    /// By default the loader searches the folder of each map or tileset, and then the folders
    /// above. It takes the nearest project whose own list of folders includes that file.
    #[cfg(feature = "tiled-core")]
    #[must_use]
    pub fn with_tiled_project(mut self, path: impl AsRef<Path>) -> Self {
        self.options.project = Some(path.as_ref().to_owned());
        self
    }

    /// Makes the cells of an LDtk IntGrid layer block light where they have one of these values.
    /// This applies to every level that the loader loads or reloads. Give each value by its
    /// identifier or its number. The number 0 means an empty cell.
    ///
    /// ```no_run
    /// use multiplane::loading::Loader;
    ///
    /// let mut loader = Loader::new().with_int_grid_walls("Collisions", ["stone", "earth"]);
    /// let level = loader.open_ldtk("game.ldtk", "Crypt")?;
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    ///
    /// The walls are [a hidden grid](crate::formats::ldtk::LevelLayer::walls) in the level's scene.
    /// Call this method once for each layer: a second call for the same layer replaces its values.
    /// If a level lacks the layer, or its project does not define one of the values, the load fails
    /// with an [`Argument`](crate::ErrorKind::Argument) error.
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

    /// Lets `check` refuse a map or a level by its size, as soon as that size is known.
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
    /// `check` is called once in each load or reload, with what will be the map's
    /// [bounds](crate::tiled::MapData::bounds), in pixels. A Tiled map's
    /// [`export_bounds`](crate::tiled::MapData::export_bounds) may be larger than those. An `Err`
    /// ends the load with a [`TooLarge`](crate::ErrorKind::TooLarge) error, which has your message
    /// and names the file.
    ///
    /// A finite Tiled map is checked once its own file is parsed, before any cell is decoded or any
    /// other file is read. An infinite map's bounds depend on its cells, so that map is checked
    /// after its layers are read. An LDtk level is checked once its project file is parsed.
    #[must_use]
    pub fn with_bounds_check(mut self, check: impl FnMut(Rect) -> Result<(), String> + 'a) -> Self {
        self.options.bounds_check = Box::new(check);
        self
    }

    /// Identifies what kind of file this is, for a program that opens whatever it is given. The
    /// loader goes by the file's content or, if the content is not recognised, by the file's name.
    ///
    /// If the loader's next load is of this file, the file is not read a second time.
    pub fn kind_of(&mut self, path: impl AsRef<Path>) -> base::Result<Option<FileKind>> {
        let path = path.as_ref();
        let stamp = (self.stamper)(path);
        let bytes = self.load(|files, _| files.read(path))?;
        let kind = FileKind::of(&bytes).or_else(|| FileKind::by_name(path));
        self.read_ahead = Some((path.into(), stamp, bytes));
        Ok(kind)
    }

    /// Runs one load, giving `read` access to the files and the options.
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

//! Reads a game's assets from a folder on disk or embedded in the program, so that the same code
//! works on every platform.
//!
//! ```no_run
//! let assets = multiplane::assets::folder!("assets/island");
//! let hero = multiplane::Tileset::sheet(assets.image("hero.png")?, [16, 24])?;
//! let map = assets.loader().open("island.tmx")?;
//! # Ok::<(), multiplane::Error>(())
//! ```

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::{fmt, io};

#[doc(hidden)]
pub use rust_embed;
use rust_embed::{Embed, EmbeddedFile};

use crate::art::Image;
use crate::base::file::read_file;
use crate::base::paths::tidy;
use crate::base::{Error, Result};
#[doc(inline)]
pub use crate::{__embed as embed, __folder as folder};

/// Opens a folder of the game's crate as a [`Folder`], in the way that suits the platform. The path
/// is relative to the crate's `Cargo.toml`.
///
/// On the web and on Android, the folder is [embedded](crate::assets::embed). On the desktop, it is
/// read from [beside the executable](Folder::beside_executable). If it is not there, as under
/// `cargo run`, it is read from the crate's source directory.
#[doc(hidden)]
#[macro_export]
macro_rules! __folder {
    ($path:tt) => {{
        #[cfg(any(target_arch = "wasm32", target_os = "android"))]
        let folder = $crate::assets::embed!($path);
        #[cfg(not(any(target_arch = "wasm32", target_os = "android")))]
        let folder =
            $crate::assets::Folder::shipped_or_in_crate($path, option_env!("CARGO_MANIFEST_DIR"));
        folder
    }};
}

/// Embeds a folder of the game's crate in the program, and returns it as a [`Folder`]. The path is
/// relative to the crate's `Cargo.toml`.
///
/// Cargo rebuilds when an embedded file changes, but not when a file is added. To rebuild then too,
/// print `cargo::rerun-if-changed=assets` from a `build.rs`.
#[doc(hidden)]
#[macro_export]
macro_rules! __embed {
    ($path:tt) => {{
        use $crate::assets::rust_embed;
        #[derive(rust_embed::Embed)]
        #[folder = $path]
        struct Files;
        $crate::assets::Folder::embedded::<Files>()
    }};
}

/// A folder of assets, on disk or embedded in the program. Paths to its files are relative to the
/// folder.
#[derive(Clone)]
pub struct Folder(Place);

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// An embedded folder. Its paths use `/` as the separator on every system.
    Program {
        file: fn(&str) -> Option<EmbeddedFile>,
        #[cfg_attr(
            not(feature = "loading"),
            expect(dead_code, reason = "only a loader lists files")
        )]
        paths: fn() -> Vec<Cow<'static, str>>,
    },
}

impl Folder {
    /// Refers to a folder on disk. The folder is not checked until a file is read.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Place::Disk(path.into()))
    }

    /// Refers to a folder by its path relative to the running executable's directory, whatever the
    /// working directory is.
    pub fn beside_executable(path: impl AsRef<Path>) -> Result<Self> {
        let program = std::env::current_exe()
            .map_err(|cause| Error::from_io("cannot find the program's own folder", cause))?;
        Ok(Self::new(program.with_file_name("").join(path)))
    }

    /// Reads a whole file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = path.as_ref();
        self.bytes(path).map_err(|cause| Error::unreadable(path, cause))
    }

    /// Reads an image file, in any format that [`Image::decode`] accepts.
    pub fn image(&self, path: impl AsRef<Path>) -> Result<Image> {
        let path = path.as_ref();
        Image::decode(&self.read(path)?).map_err(|error| error.in_file(path, None))
    }

    #[doc(hidden)]
    pub fn embedded<Files: Embed>() -> Self {
        Self(Place::Program { file: Files::get, paths: || Files::iter().collect() })
    }

    #[doc(hidden)]
    pub fn shipped_or_in_crate(path: &str, crate_folder: Option<&str>) -> Self {
        let shipped = Self::beside_executable(path).unwrap_or_else(|_| Self::new(path));
        let is_shipped = matches!(&shipped.0, Place::Disk(root) if root.is_dir());
        let in_crate = crate_folder.map(|folder| Path::new(folder).join(path));
        in_crate.filter(|root| !is_shipped && root.is_dir()).map_or(shipped, Self::new)
    }

    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let outcome = match &self.0 {
            Place::Disk(root) => read_file(&root.join(path)),
            Place::Program { file, .. } => file(&with_slashes(path))
                .map(|file| file.data.into())
                .ok_or(io::ErrorKind::NotFound.into()),
        };
        outcome.map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => {
                io::Error::new(cause.kind(), format!("it is not in {self:?}"))
            }
            _ => cause,
        })
    }
}

#[cfg(feature = "loading")]
impl Folder {
    /// Creates a loader for maps, levels, sprites and fonts that reads from this folder. If the
    /// folder is on disk, its files can be [reloaded](crate::loading::Loader::reload) as usual.
    pub fn loader(&self) -> crate::loading::Loader<'static> {
        let [to_read, to_list, to_stamp] = [(); 3].map(|()| self.clone());
        crate::loading::Loader::on_files(
            Box::new(move |path| to_read.bytes(path)),
            Box::new(move |path| to_list.names_in(path)),
            Box::new(move |path| match &to_stamp.0 {
                Place::Disk(root) => crate::loading::stamp_on_disk(&root.join(path)),
                Place::Program { .. } => 0,
            }),
        )
    }

    /// The names of the files in a subfolder.
    fn names_in(&self, folder: &Path) -> io::Result<Vec<String>> {
        match &self.0 {
            Place::Disk(root) => crate::loading::list_files(&root.join(folder)),
            Place::Program { paths, .. } => {
                let folder = with_slashes(folder);
                let name_of = |path: &Cow<'_, str>| {
                    let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
                    (parent == folder).then(|| name.to_owned())
                };
                Ok(paths().iter().filter_map(name_of).collect())
            }
        }
    }
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Place::Disk(root) => write!(f, "the folder {}", root.display()),
            Place::Program { .. } => f.write_str("the embedded folder"),
        }
    }
}

fn with_slashes(path: &Path) -> String {
    tidy(path).to_string_lossy().replace('\\', "/")
}

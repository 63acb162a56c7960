//! A game's folder of files, wherever the game is shipped.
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

/// Gives a folder of the game's crate as a [`Folder`], in the way that suits the platform. The path is from the crate's
/// `Cargo.toml`.
///
/// For the web and for Android, the folder is [embedded](crate::assets::embed). On the desktop it is read from
/// [beside the executable](Folder::beside_executable) or, if it is not there, as under `cargo run`, from the crate.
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

/// Builds a folder of the game's crate into the program, and gives it as a [`Folder`]. The path is from the crate's
/// `Cargo.toml`.
///
/// Cargo notices when one of its files changes, but not when one is added. To have it do so, print
/// `cargo::rerun-if-changed=assets` from a `build.rs`.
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

/// A folder on disk or inside the program. Its files are named by their paths within it.
#[derive(Clone)]
pub struct Folder(Place);

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    /// Paths here have `/` between their parts, on every system.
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
    /// A folder on disk.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Place::Disk(path.into()))
    }

    /// A folder by its path from that of the running program, whatever the working directory is.
    pub fn beside_executable(path: impl AsRef<Path>) -> Result<Self> {
        let program = std::env::current_exe()
            .map_err(|cause| Error::from_io("cannot find the program's own folder", cause))?;
        Ok(Self::new(program.with_file_name("").join(path)))
    }

    /// The bytes of a file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Vec<u8>> {
        let path = path.as_ref();
        self.bytes(path).map_err(|cause| Error::unreadable(path, cause))
    }

    /// Reads an image file, as [`Image::decode`] does.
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
    /// A loader of maps, levels, sprites and fonts that reads from this folder. If that is on disk, what it loads can
    /// be [reloaded](crate::loading::Loader::reload) as usual.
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

    /// The names of the files in one of its folders.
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

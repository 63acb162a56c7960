//! A folder of files that a test saves, as a designer would.

use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

use multiplane::Image;

use super::fixture;

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// It starts with `art.png`, a sheet of 32x16 pixels.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.save("art.png", fs::read(fixture("inputs/reference/tiles.png")).unwrap());
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Each save is a second after the last, however coarse the file system's clock is.
    pub fn save(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        static SAVES: AtomicU64 = AtomicU64::new(1 << 30);
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        let time =
            SystemTime::UNIX_EPOCH + Duration::from_secs(SAVES.fetch_add(1, Ordering::Relaxed));
        File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
        path
    }

    pub fn save_image(&self, name: &str, image: &Image) -> PathBuf {
        image.save_png(self.path(name)).unwrap();
        self.save(name, fs::read(self.path(name)).unwrap())
    }
}

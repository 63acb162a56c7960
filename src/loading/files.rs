//! Finds and reads the files of one load, and collects its warnings.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;
use std::hash::BuildHasher;
use std::io;
use std::panic::UnwindSafe;
use std::path::{Path, PathBuf};

use nalgebra_glm::UVec2;
use rustc_hash::FxBuildHasher;

use super::cache::{Cache, Shared};
use super::stamps::{FileVersions, VersionFn};
use super::versions::Versions;
use super::warnings::Warnings;
use crate::art::{Image, LazyImage, Tileset};
use crate::base::file::check_file_size;
use crate::base::{Color, Error, ErrorKind, FileKind, Result};

const MAX_PIXELS: u64 = 1 << 29;

pub(super) type Reader<'a> = dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a;

pub(super) type Lister<'a> = dyn FnMut(&Path) -> io::Result<Vec<String>> + 'a;

pub(crate) struct Files<'a> {
    reader: &'a mut Reader<'a>,
    lister: &'a mut Lister<'a>,
    stamper: &'a mut VersionFn<'a>,
    cache: Cache,
    freshness: Freshness,
    /// How many nested calls of [`cached`](Self::cached) are building their values.
    nesting: usize,
    /// The stamps taken so far. A load stamps each file once, so that all its uses of the file
    /// agree.
    stamps: FileVersions,
    /// The images opened so far, by path and colour key.
    images: HashMap<(PathBuf, Option<Color>), Result<LazyImage>>,
    /// The contents of files that were read early, kept for the next read of each path.
    in_hand: HashMap<PathBuf, io::Result<Vec<u8>>>,
    pub(super) used_before: Vec<PathBuf>,
    /// The images that the game has supplied for a sprite sheet's pages, in order.
    pub given_images: Vec<Image>,
    pixels: u64,
    notes: Notes,
}

/// How a load tells whether a file has changed since a value was cached from it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    /// Read the file, and use a hash of its content as its stamp. This works with any reader.
    ByContent,
    /// Ask the loader's stamp function, and read only the files that have changed.
    ByStamper,
}

/// The side results of a load, or of a cached part of one: the files used, and the warnings.
#[derive(Clone, Default)]
struct Notes {
    used: FileVersions,
    warnings: Warnings,
    /// The missing or broken files that the load went on without, each with its error.
    lacking: BTreeMap<PathBuf, Error>,
}

#[derive(Clone)]
struct Entry<T> {
    value: T,
    notes: Notes,
}

impl<T: Shared> Shared for Entry<T> {
    fn is_in_use(&self) -> bool {
        self.value.is_in_use()
    }
}

#[derive(Clone)]
struct Listing {
    stamp: u64,
    names: Vec<String>,
}

impl Shared for Listing {
    fn is_in_use(&self) -> bool {
        false
    }
}

impl Shared for LazyImage {
    fn is_in_use(&self) -> bool {
        self.is_shared()
    }
}

impl<'a> Files<'a> {
    pub(super) fn new(
        reader: &'a mut Reader<'a>,
        lister: &'a mut Lister<'a>,
        stamper: &'a mut VersionFn<'a>,
        cache: Cache,
        freshness: Freshness,
    ) -> Self {
        cache.begin_load();
        Self {
            reader,
            lister,
            stamper,
            cache,
            freshness,
            nesting: 0,
            stamps: FileVersions::new(),
            images: HashMap::new(),
            in_hand: HashMap::new(),
            used_before: Vec::new(),
            given_images: Vec::new(),
            pixels: 0,
            notes: Notes::default(),
        }
    }

    /// Returns the value cached under `key`. Calls `make` if there is none, or if a file that the
    /// cached value was made from has changed.
    pub fn cached<T: Shared + Clone>(
        &mut self,
        key: impl Debug,
        make: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let cache = self.cache.clone();
        let key = format!("{key:?}");
        let known = cache.with(&key, |entry: &mut Option<Entry<T>>| entry.clone());
        let is_current = |entry: &Entry<T>| {
            entry.notes.used.iter().all(|(path, stamp)| self.stamp(path) == *stamp)
        };
        let (value, notes) = match known.filter(is_current) {
            Some(Entry { value, notes }) => (Ok(value), notes),
            None => {
                let outer = std::mem::take(&mut self.notes);
                self.nesting += 1;
                let made = make(self);
                self.nesting -= 1;
                let notes = std::mem::replace(&mut self.notes, outer);
                // If another thread has cached the same version meanwhile, use that thread's value.
                let keep = |value| {
                    cache.with(&key, |entry: &mut Option<Entry<T>>| {
                        entry.take_if(|entry| entry.notes.used != notes.used);
                        entry
                            .get_or_insert_with(|| Entry { value, notes: notes.clone() })
                            .value
                            .clone()
                    })
                };
                (made.map(keep), notes)
            }
        };
        self.notes.used.extend(notes.used);
        self.notes.lacking.extend(notes.lacking);
        self.notes.warnings.append(notes.warnings);
        value
    }

    /// Updates the tileset that earlier loads shared under `key` from a freshly read one, and
    /// returns the shared tileset.
    pub fn share(&mut self, key: impl Debug, tileset: Tileset) -> Result<Tileset> {
        self.cache.with(&format!("{key:?}"), |versions: &mut Option<Versions>| {
            versions.get_or_insert_default().merge(tileset)
        })
    }

    /// Whether the files may be read again after a save, so that it is worth computing the
    /// fingerprints that speed up a reload.
    #[cfg(any(feature = "aseprite", feature = "sheets"))]
    pub fn expects_saves(&self) -> bool {
        self.freshness == Freshness::ByStamper
    }

    /// Records that the value being built depends on a file.
    pub fn depend_on(&mut self, path: &Path) {
        if self.freshness == Freshness::ByStamper || self.nesting > 0 {
            let stamp = self.stamp(path);
            self.notes.used.insert(path.to_owned(), stamp);
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.read_bytes(path).map_err(|cause| Error::unreadable(path, cause))
    }

    /// Like [`read`](Self::read), but returns the reader's own error.
    pub(super) fn read_bytes(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.depend_on(path);
        self.fetch(path)
    }

    /// Keeps a file's content for the next [`read`](Self::read) of its path.
    pub(super) fn put_back(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.in_hand.insert(path, Ok(bytes));
    }

    /// Lists the names of the files in a folder, in no particular order.
    pub fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.depend_on(folder);
        (self.lister)(folder)
    }

    /// Lists the files in a folder that have an extension, sorted by name. The list is empty if the
    /// folder cannot be read. The folder is not watched, since unrelated files may be saved there.
    pub fn names_with_extension(&mut self, folder: &Path, extension: &str) -> Vec<String> {
        /// The listing of a folder with more files than this is cached. Listing such a folder again
        /// for each of its maps would take quadratic time.
        const MAX_LISTED_AGAIN: usize = 64;
        let key = format!("{:?}", (folder, extension));
        let stamp = (self.stamper)(folder);
        let known = self.cache.with(&key, |listing: &mut Option<Listing>| listing.clone());
        if let Some(listing) = known.filter(|listing| listing.stamp == stamp) {
            return listing.names;
        }
        let mut names = (self.lister)(folder).unwrap_or_default();
        let is_large = names.len() > MAX_LISTED_AGAIN;
        names.retain(|name| has_extension(Path::new(name), extension));
        names.sort();
        if is_large {
            self.cache
                .with(&key, |listing| *listing = Some(Listing { stamp, names: names.clone() }));
        }
        names
    }

    /// In a reload, the files with this extension that the previous load used.
    pub fn used_before_with_extension(&self, extension: &str) -> Vec<PathBuf> {
        self.used_before.iter().filter(|path| has_extension(path, extension)).cloned().collect()
    }

    /// Takes the stamps of all the files that the load has used so far.
    pub(super) fn take_stamps(&mut self) -> FileVersions {
        std::mem::take(&mut self.notes.used)
    }

    pub fn warn(&mut self, warning: Error) {
        self.notes.warnings.add(warning);
    }

    /// Warns of a missing or broken file that the load can go on without. A reload still fails if
    /// the previous load was able to read that file.
    pub fn do_without(&mut self, fault: Error) {
        self.note_lack(&fault);
        self.warn(fault);
    }

    /// Like [`do_without`](Self::do_without), but gives no warning.
    pub fn note_lack(&mut self, fault: &Error) {
        let file = fault.file().unwrap_or(Path::new(""));
        self.notes.lacking.entry(file.to_owned()).or_insert_with(|| fault.clone());
    }

    /// Returns the value. On an error, calls [`do_without`](Self::do_without) and returns `None`.
    pub fn or_do_without<T>(&mut self, value: Result<Option<T>>) -> Option<T> {
        value.map_err(|fault| self.do_without(fault)).ok().flatten()
    }

    /// Takes the list of files that the load has gone on without, each with its error.
    pub(super) fn take_lacking(&mut self) -> BTreeMap<PathBuf, Error> {
        std::mem::take(&mut self.notes.lacking)
    }

    /// Returns the value. On an error, warns and returns `None`. Use this for values that the
    /// editor also ignores when they are invalid.
    pub fn or_warn<T>(&mut self, value: Result<Option<T>>) -> Option<T> {
        value.map_err(|warning| self.warn(warning)).ok().flatten()
    }

    /// Takes the warnings and logs them. `file` is the file that the load began with.
    pub fn take_warnings(&mut self, file: &Path) -> Vec<Error> {
        let warnings = std::mem::take(&mut self.notes.warnings).finish(file);
        warnings.iter().for_each(|warning| log::warn!("{warning}"));
        warnings
    }

    /// Discards the warnings so far, before a load is repeated.
    pub fn forget_warnings(&mut self) {
        self.notes.warnings = Warnings::default();
    }

    /// Opens an image. Pixels of the colour `key` become transparent.
    pub fn image(&mut self, path: &Path, key: Option<Color>) -> Result<LazyImage> {
        self.depend_on(path);
        if let Some(known) = self.images.get(&(path.to_owned(), key)) {
            return known.clone();
        }
        let image = self.cached((path, key), |files| {
            let bytes = files.read(path)?;
            let file = path.to_owned();
            if FileKind::by_signature(&bytes) == Some(FileKind::Aseprite) {
                // Keep the bytes, since `frames` may want the file's other frames next.
                files.put_back(file.clone(), bytes.clone());
            }
            files.embedded_image(bytes, key, move |error| error.in_file(&file, None))
        });
        self.images.insert((path.to_owned(), key), image.clone());
        image
    }

    /// Like [`image`](Self::image). If the file is an Aseprite animation whose frames are smaller
    /// than `size`, the frames are laid out row by row in an image of that size.
    pub fn frames(&mut self, path: &Path, size: UVec2) -> Result<LazyImage> {
        let first = self.image(path, None)?;
        #[cfg(feature = "aseprite")]
        if size != first.size() && size >= first.size() && matches!(first, LazyImage::Ready(_)) {
            return self.cached((path, size), |files| {
                let bytes = files.read(path)?;
                if FileKind::by_signature(&bytes) != Some(FileKind::Aseprite) {
                    return Ok(first);
                }
                let sheet = files
                    .count_pixels(size)
                    .and_then(|()| crate::art::aseprite::Document::decode_sheet(bytes, size));
                sheet.map(LazyImage::Ready).map_err(|error| error.in_file(path, None))
            });
        }
        _ = size;
        Ok(first)
    }

    /// Makes an image from encoded bytes. A complete PNG is decoded lazily, on first use. Any other
    /// image is decoded at once, so that damage is found during the load.
    pub fn embedded_image(
        &mut self,
        bytes: Vec<u8>,
        key: Option<Color>,
        blame: impl Fn(Error) -> Error + Send + UnwindSafe + 'static,
    ) -> Result<LazyImage> {
        const END_OF_PNG: &[u8] = b"IEND\xAE\x42\x60\x82";
        let size = Image::size_in_header(&bytes).map_err(&blame)?;
        self.count_pixels(size).map_err(&blame)?;
        let is_whole_png = bytes.ends_with(END_OF_PNG);
        let decode = move || {
            Ok(key.into_iter().fold(Image::decode(&bytes).map_err(blame)?, Image::with_color_key))
        };
        Ok(if is_whole_png {
            LazyImage::deferred(size, None, decode)
        } else {
            LazyImage::Ready(decode()?)
        })
    }

    fn count_pixels(&mut self, size: UVec2) -> Result<()> {
        if self.pixels >= MAX_PIXELS {
            let cause = "the images are past the limit of 512 M pixels in all";
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        self.pixels += u64::from(size.x) * u64::from(size.y);
        Ok(())
    }

    fn fetch(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.in_hand.remove(path).unwrap_or_else(|| (self.reader)(path))?;
        check_file_size(bytes.len() as u64).map(|()| bytes)
    }

    fn stamp(&mut self, path: &Path) -> u64 {
        if let Some(known) = self.stamps.get(path) {
            return *known;
        }
        let stamp = match self.freshness {
            Freshness::ByStamper => (self.stamper)(path),
            Freshness::ByContent => {
                let bytes = self.fetch(path);
                let hash = FxBuildHasher.hash_one(bytes.as_ref().ok());
                self.in_hand.insert(path.to_owned(), bytes);
                hash
            }
        };
        self.stamps.insert(path.to_owned(), stamp);
        stamp
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

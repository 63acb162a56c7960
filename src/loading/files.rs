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
    /// How many calls of [`cached`](Self::cached) are making their values.
    nesting: usize,
    /// Each file is stamped once, so that all that is read from it agrees.
    stamps: FileVersions,
    /// By path and colour key.
    images: HashMap<(PathBuf, Option<Color>), Result<LazyImage>>,
    /// Files that have been read, and will be asked for again.
    in_hand: HashMap<PathBuf, io::Result<Vec<u8>>>,
    pub(super) used_before: Vec<PathBuf>,
    /// What the game has passed in for a sheet's images, in order.
    pub given_images: Vec<Image>,
    pixels: u64,
    notes: Notes,
}

/// How a load tells whether a file is still as it was when something was cached.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freshness {
    /// It reads the file, and takes a hash for its stamp. That is right for any reader.
    ByContent,
    /// It asks the stamper, and reads only what has changed.
    ByStamper,
}

/// What a part of a load leaves beside its result.
#[derive(Clone, Default)]
struct Notes {
    used: FileVersions,
    warnings: Warnings,
    /// Why the load has had to do without each of some files.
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

    /// What `make` made under this key before, unless a file that it used has changed.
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
                // Another thread may have been quicker.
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

    /// The tileset that earlier loads had under this key, brought up to date with one that has just been
    /// read.
    pub fn share(&mut self, key: impl Debug, tileset: Tileset) -> Result<Tileset> {
        self.cache.with(&format!("{key:?}"), |versions: &mut Option<Versions>| {
            versions.get_or_insert_default().merge(tileset)
        })
    }

    /// Whether a later save of the files is expected, and so whether what speeds up a reload is worth making.
    #[cfg(any(feature = "aseprite", feature = "sheets"))]
    pub fn expects_saves(&self) -> bool {
        self.freshness == Freshness::ByStamper
    }

    /// Notes that what is being made depends on a file.
    pub fn depend_on(&mut self, path: &Path) {
        if self.freshness == Freshness::ByStamper || self.nesting > 0 {
            let stamp = self.stamp(path);
            self.notes.used.insert(path.to_owned(), stamp);
        }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        self.read_bytes(path).map_err(|cause| Error::unreadable(path, cause))
    }

    /// As [`read`](Self::read), with the reader's own error.
    pub(super) fn read_bytes(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.depend_on(path);
        self.fetch(path)
    }

    /// Takes a file that has been read already, for the next [`read`](Self::read) of its path.
    pub(super) fn put_back(&mut self, path: PathBuf, bytes: Vec<u8>) {
        self.in_hand.insert(path, Ok(bytes));
    }

    /// The names of the files in a folder, in no order.
    pub fn list(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.depend_on(folder);
        (self.lister)(folder)
    }

    /// The names of some of the files in a folder, sorted. A folder that cannot be listed has none. It is
    /// not watched, since anything may be saved there.
    pub fn names_with_extension(&mut self, folder: &Path, extension: &str) -> Vec<String> {
        /// Listing a larger folder for each of its maps would take time in the square of their number.
        const MAX_LISTED_AGAIN: usize = 64;
        let (key, stamp) = (format!("{:?}", (folder, extension)), (self.stamper)(folder));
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

    /// In a reload, some of the files that the last load used.
    pub fn used_before_with_extension(&self, extension: &str) -> Vec<PathBuf> {
        self.used_before.iter().filter(|path| has_extension(path, extension)).cloned().collect()
    }

    /// All the files that have been used so far.
    pub(super) fn take_stamps(&mut self) -> FileVersions {
        std::mem::take(&mut self.notes.used)
    }

    pub fn warn(&mut self, warning: Error) {
        self.notes.warnings.add(warning);
    }

    /// Warns of a file that is missing or broken, where the load can go on without it. A reload does not
    /// go on without a file that it has had.
    pub fn do_without(&mut self, fault: Error) {
        self.note_lack(&fault);
        self.warn(fault);
    }

    /// As [`do_without`](Self::do_without), for a file that is not worth a warning.
    pub fn note_lack(&mut self, fault: &Error) {
        let file = fault.file().unwrap_or(Path::new(""));
        self.notes.lacking.entry(file.to_owned()).or_insert_with(|| fault.clone());
    }

    /// A value, or else none and a call of [`do_without`](Self::do_without).
    pub fn or_do_without<T>(&mut self, value: Result<Option<T>>) -> Option<T> {
        value.map_err(|fault| self.do_without(fault)).ok().flatten()
    }

    /// The files that the load has done without so far, each with the reason.
    pub(super) fn take_lacking(&mut self) -> BTreeMap<PathBuf, Error> {
        std::mem::take(&mut self.notes.lacking)
    }

    /// For a value that the editor also does without when it makes no sense.
    pub fn or_warn<T>(&mut self, value: Result<Option<T>>) -> Option<T> {
        value.map_err(|warning| self.warn(warning)).ok().flatten()
    }

    /// `file` is the one that the load began with.
    pub fn take_warnings(&mut self, file: &Path) -> Vec<Error> {
        let warnings = std::mem::take(&mut self.notes.warnings).finish(file);
        warnings.iter().for_each(|warning| log::warn!("{warning}"));
        warnings
    }

    /// For a load that will be made again.
    pub fn forget_warnings(&mut self) {
        self.notes.warnings = Warnings::default();
    }

    /// Pixels of the colour `key` become transparent.
    pub fn image(&mut self, path: &Path, key: Option<Color>) -> Result<LazyImage> {
        self.depend_on(path);
        if let Some(known) = self.images.get(&(path.to_owned(), key)) {
            return known.clone();
        }
        let image = self.cached((path, key), |files| {
            let (bytes, file) = (files.read(path)?, path.to_owned());
            if FileKind::by_signature(&bytes) == Some(FileKind::Aseprite) {
                // Its other frames may be wanted next.
                files.put_back(file.clone(), bytes.clone());
            }
            files.embedded_image(bytes, key, move |error| error.in_file(&file, None))
        });
        self.images.insert((path.to_owned(), key), image.clone());
        image
    }

    /// As [`image`](Self::image). If that is smaller than `size` and an animation, its frames are laid out
    /// row by row to fill it.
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

    /// A PNG that is not cut off is decoded only when it is needed. Damage to anything else is
    /// found now.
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

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::draft::Draft;
use super::{Frame, Slice};
use crate::art::{Clip, Image, Tile};
use crate::base::paths::normalized;
use crate::base::{Error, Result};
use crate::loading::{Files, Loader, Origin, Reload};

/// The frames of an Aseprite file, a GIF or a packed sheet, with their clips and slices.
///
/// A frame of an Aseprite file or a packed sheet is flattened or unpacked when its pixels are first
/// needed, usually to draw it. A GIF is decoded whole when it is loaded.
#[derive(Clone)]
pub struct SpriteSheet {
    pub(super) frames: Vec<Frame>,
    /// The frames' numbers, by name.
    pub(super) numbers: HashMap<String, usize>,
    /// The named clips, after a first clip that loops over all the frames.
    pub(super) clips: Vec<(String, Clip)>,
    /// The clips that `clip_from_prefix` has made, by prefix.
    pub(super) by_prefix: Arc<Mutex<HashMap<String, Option<Clip>>>>,
    pub(super) slices: Vec<(String, Keys)>,
    /// The parsed file. Holding it keeps it in the loader's cache.
    pub(super) draft: Arc<Draft>,
    pub(super) warnings: Vec<Error>,
    pub(super) origin: Option<(Origin, Choices)>,
}

/// The layers or images that the game chose when it opened a sheet, kept for reloading.
#[derive(Clone, Default)]
pub(super) struct Choices {
    layers: Option<Vec<String>>,
    images: Vec<Image>,
}

/// The keyframes of one slice, in order. Each applies from its frame number on, and `None` hides
/// the slice.
type Keys = Vec<(usize, Option<Slice>)>;

impl SpriteSheet {
    /// Loads a sheet from the file system. For options, use [`Loader::open_sprites`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open_sprites(path)
    }

    /// All the frames, in the order of the file. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The first frame with this name. You may leave out a file extension that the packer has kept
    /// in the name.
    pub fn frame(&self, name: &str) -> Option<&Frame> {
        self.numbers.get(name).map(|&number| &self.frames[number])
    }

    /// The frame that a tile shows, however the tile is flipped. Returns `None` if the tile is not
    /// one of this sheet's frames.
    pub fn frame_of(&self, tile: &Tile) -> Option<&Frame> {
        self.frames.get(self.frames[0].tile.tileset().index_of(tile)? as usize)
    }

    /// The clip of the first Aseprite tag or packer's animation with this name. A tag's clip has
    /// the tag's direction and repeats.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips().find(|(own, _)| *own == name).map(|(_, clip)| clip)
    }

    /// The names and clips of all the tags and animations, in the order of the file.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip)> {
        self.clips[1..].iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// Returns a looping clip of the frames whose names start with `prefix`, or `None` if there are
    /// none. The frames are in natural order, so `run2` comes before `run10`. Each call with one
    /// prefix returns the same clip, so you can [play](crate::Character::play) the result on every
    /// frame without restarting it.
    ///
    /// If any name has a digit straight after the prefix, or after separators such as `_`, only
    /// such names are used. So `"run"` leaves out `run_left_1` if there is a `run_1`.
    pub fn clip_from_prefix(&self, prefix: &str) -> Option<Clip> {
        let mut known = self.by_prefix.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(clip) = known.get(prefix) {
            return clip.clone();
        }
        let is_numbered = |frame: &&Frame| {
            let rest =
                frame.name[prefix.len()..].trim_start_matches([' ', '_', '-', '/', '.', '(']);
            rest.starts_with(|letter: char| letter.is_ascii_digit())
        };
        let named = |frame: &&Frame| !frame.name.is_empty() && frame.name.starts_with(prefix);
        let mut frames: Vec<_> = self.frames.iter().filter(named).collect();
        if frames.iter().any(is_numbered) {
            frames.retain(is_numbered);
        }
        frames.sort_by(|one, other| alphanumeric_sort::compare_str(&one.name, &other.name));
        let clip =
            Clip::looping(frames.iter().map(|frame| (frame.tile.clone(), frame.duration))).ok();
        known.entry(prefix.to_owned()).or_insert(clip).clone()
    }

    /// A looping clip of all the frames.
    pub fn all_frames(&self) -> &Clip {
        &self.clips[0].1
    }

    /// Finds the first slice with this name in the frame that `tile` shows. Pass a frame's
    /// [tile](Frame::tile), or the tile that a [character is showing](crate::Character::tile).
    pub fn slice(&self, name: &str, tile: &Tile) -> Option<&Slice> {
        self.slices(tile).find(|(own, _)| *own == name).map(|(_, slice)| slice)
    }

    /// All the slices in the frame that `tile` shows, with their names.
    pub fn slices(&self, tile: &Tile) -> impl Iterator<Item = (&str, &Slice)> + use<'_> {
        let frame = self.frame_of(tile).map(|frame| frame.tile.index() as usize);
        self.slices
            .iter()
            .filter_map(move |(name, keys)| Some((name.as_str(), slice_in(keys, frame?)?)))
    }

    /// The paths of an Aseprite file's layers and groups, such as `"Arms/Sword"`, from the bottom
    /// up. For other formats the list is empty.
    pub fn layers(&self) -> &[String] {
        &self.draft.layers
    }

    /// The faults in the files that did not stop the load.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn read(path: &Path, choices: &Choices, files: &mut Files<'_>) -> Result<Self> {
        let layers = choices.layers.as_deref();
        let given: Vec<_> = choices.images.iter().map(|image| image.identity().number()).collect();
        files.given_images.clone_from(&choices.images);
        let mut read = || {
            let draft = Draft::read(path, layers, files)?;
            draft.finish((normalized(path), layers, &given), path, files)
        };
        read().map_err(|error| error.in_file(path, None))
    }
}

fn slice_in(keys: &Keys, frame: usize) -> Option<&Slice> {
    keys[..keys.partition_point(|(from, _)| *from <= frame)].last()?.1.as_ref()
}

impl Loader<'_> {
    /// Loads an Aseprite file with its visible layers, an animated GIF, or a packed sheet with its
    /// images. The format is detected from the file's content, or failing that from its name.
    pub fn open_sprites(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.open_sheet(path.as_ref(), Choices::default())
    }

    /// Loads a packed sheet with these images in place of the ones that the sheet names. Give the
    /// images in the order of the sheet's pages.
    #[cfg(feature = "sheets")]
    pub fn open_sprites_with_images(
        &mut self,
        path: impl AsRef<Path>,
        images: impl IntoIterator<Item = Image>,
    ) -> Result<SpriteSheet> {
        self.open_sheet(
            path.as_ref(),
            Choices { layers: None, images: images.into_iter().collect() },
        )
    }

    /// Loads only some layers or groups of an Aseprite file, given their names or paths. Use this,
    /// for example, to load a body and each thing that it can wear as separate sheets.
    ///
    /// A layer or group that you name is drawn even if it is hidden in the file. Within a named
    /// group, hidden layers stay hidden. An unknown name is an error.
    #[cfg(feature = "aseprite")]
    pub fn open_sprite_layers(
        &mut self,
        path: impl AsRef<Path>,
        layers: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<SpriteSheet> {
        let layers = Some(layers.into_iter().map(Into::into).collect());
        self.open_sheet(path.as_ref(), Choices { layers, images: Vec::new() })
    }

    fn open_sheet(&mut self, path: &Path, choices: Choices) -> Result<SpriteSheet> {
        let (sheet, origin) =
            self.watched(path, |files, _| SpriteSheet::read(path, &choices, files));
        Ok(SpriteSheet { origin: origin.map(|origin| (origin, choices)), ..sheet? })
    }
}

impl Reload for SpriteSheet {
    fn origin(&mut self) -> Option<&mut Origin> {
        self.origin.as_mut().map(|(origin, _)| origin)
    }

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()> {
        let Some((origin, choices)) = &mut self.origin else { return Ok(()) };
        let mut fresh =
            loader.refresh(origin, |path, files, _| Self::read(path, choices, files))?;
        // Keep the old clip if it has not changed, so that playing it again does not restart it.
        let earlier: HashMap<_, _> =
            self.clips.iter().rev().map(|(name, clip)| (name, clip)).collect();
        for (name, clip) in &mut fresh.clips {
            if let Some(old) = earlier.get(name).filter(|old| old.plays_like(clip)) {
                clip.clone_from(old);
            }
        }
        let asked = self.by_prefix.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let is_unchanged = |(prefix, old): &(String, Option<Clip>)| {
            fresh
                .clip_from_prefix(prefix)
                .zip(old.as_ref())
                .is_some_and(|(new, old)| new.plays_like(old))
        };
        fresh.by_prefix = Arc::new(Mutex::new(asked.into_iter().filter(is_unchanged).collect()));
        *self = Self { origin: self.origin.take(), ..fresh };
        Ok(())
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SpriteSheet({} frames)", self.frames.len())
    }
}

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
/// A frame is flattened or unpacked when it is first drawn.
#[derive(Clone)]
pub struct SpriteSheet {
    pub(super) frames: Vec<Frame>,
    /// By name.
    pub(super) numbers: HashMap<String, usize>,
    /// The first is that of all the frames.
    pub(super) clips: Vec<(String, Clip)>,
    /// Those that have been asked for.
    pub(super) by_prefix: Arc<Mutex<HashMap<String, Option<Clip>>>>,
    pub(super) slices: Vec<(String, Keys)>,
    /// A cache keeps it for as long as this does.
    pub(super) draft: Arc<Draft>,
    pub(super) warnings: Vec<Error>,
    pub(super) origin: Option<(Origin, Choices)>,
}

/// What the game has said of a sheet, beside its path.
#[derive(Clone, Default)]
pub(super) struct Choices {
    layers: Option<Vec<String>>,
    images: Vec<Image>,
}

/// One slice from each of some frames on, in order. A key with none hides it.
type Keys = Vec<(usize, Option<Slice>)>;

impl SpriteSheet {
    /// Loads one from the file system, as [`Loader::open_sprites`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Loader::new().open_sprites(path)
    }

    /// All of them, in the order of the file. There is at least one.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    /// The first frame with this name. Any extension that a packer has left on it may be left out.
    pub fn frame(&self, name: &str) -> Option<&Frame> {
        self.numbers.get(name).map(|&number| &self.frames[number])
    }

    /// The frame that a tile shows, if that is one of its own, however it is flipped.
    pub fn frame_of(&self, tile: &Tile) -> Option<&Frame> {
        self.frames.get(self.frames[0].tile.tileset().index_of(tile)? as usize)
    }

    /// The clip of the first tag or animation with this name, with its direction and its repeats.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips().find(|(own, _)| *own == name).map(|(_, clip)| clip)
    }

    /// Those of all tags and animations with their names, in the order of the file.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip)> {
        self.clips[1..].iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// A loop of the frames whose names start with a prefix, in natural order, so that `run2` comes
    /// before `run10`. It is the same clip each time, and so can be [played](crate::Character::play) on
    /// every frame.
    ///
    /// If some names have only a number after the prefix, it takes just those. So `"run"` leaves out
    /// `run_left_1` where there is a `run_1`.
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
        let clip = Clip::looping(frames.iter().map(|it| (it.tile.clone(), it.duration))).ok();
        known.entry(prefix.to_owned()).or_insert(clip).clone()
    }

    /// A loop of all the frames.
    pub fn all_frames(&self) -> &Clip {
        &self.clips[0].1
    }

    /// The first slice with this name that shows in a frame, given that frame's [tile](Frame::tile), as a
    /// [character shows it](crate::Character::tile).
    pub fn slice(&self, name: &str, tile: &Tile) -> Option<&Slice> {
        self.slices(tile).find(|(own, _)| *own == name).map(|(_, slice)| slice)
    }

    /// All slices that show in the frame of a tile, with their names.
    pub fn slices(&self, tile: &Tile) -> impl Iterator<Item = (&str, &Slice)> + use<'_> {
        let frame = self.frame_of(tile).map(|frame| frame.tile.index() as usize);
        self.slices
            .iter()
            .filter_map(move |(name, keys)| Some((name.as_str(), slice_in(keys, frame?)?)))
    }

    /// The paths of an Aseprite file's layers and groups, such as `"Arms/Sword"`, from the bottom up.
    pub fn layers(&self) -> &[String] {
        &self.draft.layers
    }

    /// What was wrong in the files but did not stop the load.
    pub fn warnings(&self) -> &[Error] {
        &self.warnings
    }

    fn read(path: &Path, choices: &Choices, files: &mut Files<'_>) -> Result<Self> {
        let layers = choices.layers.as_deref();
        let given: Vec<_> = choices.images.iter().map(|it| it.identity().number()).collect();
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
    /// images. The content tells which.
    pub fn open_sprites(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.open_sheet(path.as_ref(), Choices::default())
    }

    /// Loads a packed sheet with these images, in the order of its pages, in place of those that it names.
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

    /// Loads just some layers or groups of an Aseprite file, by their names or paths, whether or not they
    /// are visible in it: a body, say, and then each thing that it can wear.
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
        // A clip that has not changed stays the same one, so that playing it does not start it again.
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

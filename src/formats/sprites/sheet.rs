use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use super::{Frame, Slice};
use crate::base::paths::normalized;
use crate::base::{Error, Result};
use crate::loading::{Files, Loader, Origin, Reload};
use crate::tileset::{Clip, Tile};

/// The frames of an Aseprite file or of a packed sheet, with their clips and slices.
///
/// A frame is flattened or unpacked when it is first drawn.
#[derive(Clone)]
pub struct SpriteSheet {
    pub(super) frames: Vec<Frame>,
    /// By name.
    pub(super) numbers: HashMap<String, usize>,
    /// The first is that of all the frames.
    pub(super) clips: Vec<(String, Clip)>,
    pub(super) slices: Vec<(String, Keys)>,
    /// A cache keeps it for as long as this does.
    pub(super) draft: Arc<Draft>,
    pub(super) warnings: Vec<Error>,
    /// With the layers that were chosen.
    pub(super) origin: Option<(Origin, Option<Vec<String>>)>,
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

    fn read(path: &Path, layers: Option<&[String]>, files: &mut Files<'_>) -> Result<Self> {
        let mut read = || {
            let draft = Draft::read(path, layers, files)?;
            draft.finish((normalized(path), layers), path, files)
        };
        read().map_err(|error| error.in_file(path, None))
    }
}

pub(super) fn slice_in(keys: &Keys, frame: usize) -> Option<&Slice> {
    keys[..keys.partition_point(|(from, _)| *from <= frame)].last()?.1.as_ref()
}

impl Loader<'_> {
    /// Loads an Aseprite file with its visible layers, or the JSON of a packed sheet with its images. The
    /// content tells which.
    pub fn open_sprites(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        self.open_sheet(path.as_ref(), None)
    }

    /// Loads just some layers or groups of an Aseprite file, by their names or paths, whether or not they
    /// are visible in it: a body, say, and then each thing that it can wear.
    #[cfg(feature = "aseprite")]
    pub fn open_sprite_layers(
        &mut self,
        path: impl AsRef<Path>,
        layers: impl IntoIterator<Item = impl Into<String>>,
    ) -> Result<SpriteSheet> {
        self.open_sheet(path.as_ref(), Some(layers.into_iter().map(Into::into).collect()))
    }

    fn open_sheet(&mut self, path: &Path, layers: Option<Vec<String>>) -> Result<SpriteSheet> {
        let (sheet, origin) =
            self.watched(path, |files, _| SpriteSheet::read(path, layers.as_deref(), files));
        Ok(SpriteSheet { origin: origin.map(|origin| (origin, layers)), ..sheet? })
    }
}

impl Reload for SpriteSheet {
    fn origin(&mut self) -> Option<&mut Origin> {
        self.origin.as_mut().map(|(origin, _)| origin)
    }

    fn reload(&mut self, loader: &mut Loader<'_>) -> Result<()> {
        let Some((origin, layers)) = &mut self.origin else { return Ok(()) };
        let mut fresh =
            loader.refresh(origin, |path, files, _| Self::read(path, layers.as_deref(), files))?;
        // A clip that has not changed stays the same one, so that playing it does not start it again.
        let earlier: HashMap<_, _> =
            self.clips.iter().rev().map(|(name, clip)| (name, clip)).collect();
        for (name, clip) in &mut fresh.clips {
            if let Some(old) = earlier.get(name).filter(|old| old.plays_like(clip)) {
                clip.clone_from(old);
            }
        }
        *self = Self { origin: self.origin.take(), ..fresh };
        Ok(())
    }
}

impl fmt::Debug for SpriteSheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SpriteSheet({} frames)", self.frames.len())
    }
}

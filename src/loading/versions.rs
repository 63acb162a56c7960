//! Keeps one tileset the same one from load to load, and through saves of its art.

use super::cache::Shared;
use crate::base::Result;
use crate::tileset::{Source, Tileset};

/// All the forms of one tileset that are still in use. It gets another when its tiles change in number,
/// size or animation, since renderers count on those staying as they are.
#[derive(Default)]
pub(super) struct Versions(Vec<Version>);

struct Version {
    tileset: Tileset,
    /// Where the pictures that it now shows are from.
    shown: Source,
}

impl Versions {
    /// Gives the pictures of a tileset that has just been read to all versions, and returns the one that
    /// is like it. If an image cannot be decoded, nothing changes.
    pub fn merge(&mut self, read: Tileset) -> Result<Tileset> {
        let source = read.source();
        if self.0.iter().any(|version| !version.shown.has_images_of(source)) {
            source.decode()?;
        }
        self.0.retain_mut(|Version { tileset, shown }| {
            if !shown.has_images_of(source) {
                if shown.decode().is_err() {
                    return false;
                }
                tileset.follow_art(shown, source);
                *shown = source.clone();
            }
            tileset.is_shared() || tileset.has_layout_of(&read)
        });
        if let Some(known) = self.0.iter().find(|it| it.tileset.has_layout_of(&read)) {
            return Ok(known.tileset.clone());
        }
        let shown = source.clone();
        let tileset = match self.0.first() {
            Some(first) => read.descended_from(&first.tileset),
            None => read,
        };
        self.0.push(Version { tileset: tileset.clone(), shown });
        Ok(tileset)
    }
}

impl Shared for Versions {
    fn is_in_use(&self) -> bool {
        self.0.iter().any(|version| version.tileset.is_shared())
    }
}

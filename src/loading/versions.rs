//! Keeps a tileset's identity from load to load, and through saves of its art.

use super::cache::Shared;
use super::tileset_diff::{has_damage, have_one_layout, redrawn};
use crate::art::{Source, Tileset};
use crate::base::Result;

/// All the versions of one tileset that are still in use, with the latest last.
///
/// A new version is made when the tiles change in number, size or animation, because renderers rely
/// on those staying fixed for the life of a tileset.
#[derive(Default)]
pub(super) struct Versions(Vec<Version>);

struct Version {
    tileset: Tileset,
    /// The source of the pixels that this version currently shows.
    shown: Source,
}

impl Versions {
    /// Copies the pixels of a freshly read tileset into every version, and returns the version with
    /// the same layout, which may be a new one. If an image cannot be decoded, no version changes.
    pub fn merge(&mut self, read: Tileset) -> Result<Tileset> {
        let source = read.source();
        let redrawn =
            self.0.iter().map(|version| redrawn(&version.tileset, &version.shown, source));
        let redrawn = redrawn.collect::<Result<Vec<_>>>()?;
        for (version, pictures) in self.0.iter_mut().zip(redrawn) {
            version.tileset.redraw(pictures);
            version.shown = source.clone();
        }
        let is_alike = |version: &Version| {
            have_one_layout(&version.tileset, &read) && !has_damage(version.tileset.source())
        };
        let current = match self.0.iter().position(is_alike) {
            Some(known) => self.0.remove(known),
            None => Version {
                shown: source.clone(),
                tileset: match self.0.last() {
                    Some(latest) => read.descended_from(&latest.tileset),
                    None => read,
                },
            },
        };
        let tileset = current.tileset.clone();
        self.0.retain(|version| version.tileset.is_shared());
        self.0.push(current);
        Ok(tileset)
    }
}

impl Shared for Versions {
    fn is_in_use(&self) -> bool {
        self.0.iter().any(|version| version.tileset.is_shared())
    }
}

//! Keeps one tileset the same one from load to load, and through saves of its art.

use super::cache::Shared;
use super::tileset_diff::{has_damage, have_one_layout, redrawn};
use crate::art::{Source, Tileset};
use crate::base::Result;

/// All the forms of one tileset that are still in use, with the latest last. It gets another when its tiles change in number,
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

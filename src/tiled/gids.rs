//! Finds the tile that a gid (Tiled's global tile id, with its flip flags) stands for.

use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra_glm::DVec2;

use super::MapTileset;
use super::cells::MINUS_ONE;
use super::document::Element;
use crate::art::{Flip, Tile};
use crate::base::{Error, Result};
use crate::loading::Files;

/// The bits of a gid that are not flags.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

#[derive(Clone)]
pub(super) struct Set {
    pub public: MapTileset,
    pub alignment: Option<DVec2>,
    /// The errors of a collection's tiles whose images could not be read, by tile id.
    pub faults: Arc<BTreeMap<u32, Error>>,
}

/// The tilesets of one file, by their first gids.
#[derive(Default)]
pub(super) struct Gids(pub BTreeMap<u32, Result<Set>>);

/// Why a gid has no tile.
pub(super) enum Missing {
    /// The gid is past the end of its tileset, which is only ever a warning.
    Tile,
    Tileset,
    Fault(Error),
}

impl Gids {
    pub fn tile(&self, gid: u32, is_hexagonal: bool) -> Result<Option<(Tile, &Set)>, Missing> {
        let [horizontal, vertical, diagonal, turned] =
            [31, 30, 29, 28].map(|bit| gid >> bit & 1 == 1);
        let id = gid & ID_BITS;
        if id == 0 {
            return Ok(None);
        } else if gid == MINUS_ONE {
            return Err(Missing::Tile);
        }
        let (first, set) = self.0.range(..=id).next_back().ok_or(Missing::Tileset)?;
        let set = set.as_ref().map_err(|fault| Missing::Fault(fault.clone()))?;
        if let Some(fault) = set.faults.get(&(id - first)) {
            return Err(Missing::Fault(fault.clone()));
        }
        if !set.public.tileset.contains(id - first) {
            return Err(Missing::Tile);
        }
        let tile = set.public.tileset.tile(id - first).map_err(Missing::Fault)?;
        let flips = [
            (horizontal, Flip::HORIZONTAL),
            (vertical, Flip::VERTICAL),
            (diagonal && !is_hexagonal, Flip::DIAGONAL),
        ];
        let flip = flips
            .iter()
            .filter(|(is_set, _)| *is_set)
            .fold(Flip::NONE, |all, (_, flip)| all | *flip);
        let sixths = if is_hexagonal { i32::from(diagonal) + 2 * i32::from(turned) } else { 0 };
        Ok(Some((tile.flipped(flip).turned(sixths), set)))
    }
}

impl Missing {
    pub fn is_fatal(&self, is_shown: bool) -> bool {
        match self {
            Self::Tile => false,
            Self::Tileset => true,
            Self::Fault(_) => is_shown,
        }
    }

    /// Returns `Err` if the map cannot be drawn without the tile, and otherwise `Ok` with a
    /// warning.
    pub fn judge(
        self,
        gid: u32,
        user: Element<'_>,
        is_shown: bool,
        files: &mut Files<'_>,
    ) -> Result<Error> {
        let id = gid & ID_BITS;
        let is_fatal = self.is_fatal(is_shown);
        let error = match self {
            Self::Tile if gid == MINUS_ONE => user.malformed("gid -1 is taken to be no tile"),
            Self::Tile => user
                .malformed(format_args!("gid {id} is not a tile of its tileset, and is left out")),
            Self::Tileset => user.malformed(format_args!("gid {id} belongs to no tileset")),
            Self::Fault(fault) => {
                files.note_lack(&fault);
                fault
            }
        };
        if is_fatal { Err(error) } else { Ok(error) }
    }
}

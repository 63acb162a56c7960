//! A tile's *maps*: further pictures of the same size, which say how each of its texels takes the light.

use std::ops::{BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::UVec2;

use super::{Image, Picture, Tileset};
use crate::base::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapKind {
    Normals,
}

/// A set of [`MapKind`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MapKinds(u8);

impl MapKind {
    pub const COUNT: usize = 1;
    pub const ALL: [Self; Self::COUNT] = [Self::Normals];

    /// The bit of a key that marks it as a map's. The kind is in the bit below.
    const IS_MAP: u32 = 1 << 31;
    const KIND_AT: u32 = 30;

    /// What this map of a tile is known by, among its tileset's edits and in the atlas. The key of
    /// the tile's own picture is its index.
    pub fn key(self, index: u32) -> u32 {
        Self::IS_MAP | (self as u32) << Self::KIND_AT | index
    }

    /// The index of the tile that a key belongs to, and the kind of map, unless it is the tile's own picture.
    pub fn split(key: u32) -> (u32, Option<Self>) {
        if key < Self::IS_MAP {
            return (key, None);
        }
        let kind = Self::ALL[(key >> Self::KIND_AT & 1) as usize];
        (key & ((1 << Self::KIND_AT) - 1), Some(kind))
    }

    /// Fails unless a map is of the size of its art.
    pub fn check_size(self, map: &Image, art: UVec2) -> Result<()> {
        let size = map.size();
        if size == art {
            return Ok(());
        }
        let name = match self {
            Self::Normals => "normal",
        };
        let cause =
            format!("the {name} map is {}x{}, but its art is {}x{}", size.x, size.y, art.x, art.y);
        Err(Error::new(ErrorKind::Argument, cause))
    }
}

impl MapKinds {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn has(self, kind: MapKind) -> bool {
        self.0 & Self::from(kind).0 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }
}

impl From<MapKind> for MapKinds {
    #[inline]
    fn from(kind: MapKind) -> Self {
        Self(1 << kind as u8)
    }
}

impl BitOr for MapKinds {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for MapKinds {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Tileset {
    pub(crate) fn has_map(&self, index: u32, kind: MapKind) -> bool {
        self.0.edits.image(kind.key(index)).is_some()
    }

    /// A map of a tile, as the atlas holds it. The tile must [have](Self::has_map) it.
    pub(crate) fn map(&self, index: u32, kind: MapKind) -> Picture {
        Picture::whole(self.0.edits.image(kind.key(index)).expect("a map is never taken away"))
    }

    pub(super) fn set_tile_map(&self, index: u32, kind: MapKind, map: &Image) -> Result<()> {
        kind.check_size(map, self.size_of(index))?;
        self.set_maps(kind, &[(index, map.clone())]);
        Ok(())
    }

    /// Cuts a map for every tile from an image that is laid out as the sheet is.
    pub(super) fn set_sheet_map(&self, kind: MapKind, sheet: &Image) -> Result<()> {
        let source = &self.0.source;
        let cut = |index| {
            let (image, corner, size) = source.part(index);
            kind.check_size(sheet, image.size())?;
            Ok((index, sheet.part(corner, size)))
        };
        self.set_maps(kind, &source.indices().into_iter().map(cut).collect::<Result<Vec<_>>>()?);
        Ok(())
    }
}

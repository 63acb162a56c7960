//! A tile's normal map and emission map: extra pictures of the tile's size, for lighting.

use std::ops::{BitOr, BitOrAssign};

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::UVec2;

use super::edits::TileEdit;
use super::picture::premultiply;
use super::{Image, Picture, Tileset};
use crate::base::{Color, Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum MapKind {
    Normals,
    Emission,
}

/// A set of [`MapKind`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MapKinds(u8);

impl MapKind {
    pub const COUNT: usize = 2;
    pub const ALL: [Self; Self::COUNT] = [Self::Normals, Self::Emission];

    /// The bit of a key that marks it as a map's. The kind is in the bit below.
    const IS_MAP: u32 = 1 << 31;
    const KIND_AT: u32 = 30;

    /// The key of a tile's map of this kind, in its tileset's edits and in the atlas. The key of
    /// the tile's own picture is simply its index.
    pub fn key(self, index: u32) -> u32 {
        Self::IS_MAP | (self as u32) << Self::KIND_AT | index
    }

    /// Splits a key into the tile's index and the kind of map, which is `None` for the tile's own
    /// picture.
    pub fn split(key: u32) -> (u32, Option<Self>) {
        if key < Self::IS_MAP {
            return (key, None);
        }
        let kind = Self::ALL[(key >> Self::KIND_AT & 1) as usize];
        (key & ((1 << Self::KIND_AT) - 1), Some(kind))
    }

    /// Fails unless a map is the same size as its art.
    pub fn check_size(self, map: &Image, art: UVec2) -> Result<()> {
        let size = map.size();
        if size == art {
            return Ok(());
        }
        let name = match self {
            Self::Normals => "normal",
            Self::Emission => "emission",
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

    /// A tile's map, in the form that the atlas stores. The tile must [have](Self::has_map) the
    /// map.
    pub(crate) fn map(&self, index: u32, kind: MapKind) -> Picture {
        let map = self.0.edits.image(kind.key(index)).expect("a map is never taken away");
        match kind {
            MapKind::Normals => Picture::whole(map),
            MapKind::Emission => Picture::whole(with_alpha_of(&map, &self.0.picture(index))),
        }
    }

    /// Returns the changes to the pictures and [maps](Self::map) after revision `seen`, and brings
    /// `seen` up to date. An emission map has its art's alpha, so it changes when the art does.
    pub(crate) fn edits_since(&self, seen: &mut u64) -> Vec<TileEdit> {
        let mut edits = self.0.edits.since(seen);
        let mut followers = Vec::new();
        for edit in &mut edits {
            match MapKind::split(edit.index) {
                (index, Some(kind)) => edit.picture = self.map(index, kind),
                (index, None) if self.has_map(index, MapKind::Emission) => {
                    followers.push(TileEdit {
                        index: MapKind::Emission.key(index),
                        picture: self.map(index, MapKind::Emission),
                        areas: edit.areas.clone(),
                        is_new_map: false,
                    })
                }
                _ => {}
            }
        }
        edits.append(&mut followers);
        edits
    }

    pub(super) fn set_tile_map(&self, index: u32, kind: MapKind, map: &Image) -> Result<()> {
        kind.check_size(map, self.size_of(index))?;
        self.set_maps(kind, &[(index, map.clone())]);
        Ok(())
    }

    /// Cuts a map for every tile from an image that has the same layout as the tileset's sheet.
    pub(super) fn set_sheet_map(&self, kind: MapKind, sheet: &Image) -> Result<()> {
        let source = &self.0.source;
        let cut = |index| {
            let (image, corner, size) = source.part(index);
            kind.check_size(sheet, image.size())?;
            Ok((index, sheet.part(corner, size)))
        };
        let mut maps = source.indices().into_iter().map(cut).collect::<Result<Vec<_>>>()?;
        // Most tiles of a sheet emit nothing. Without a map, they take no room in the atlas and can
        // use a cheaper shader.
        maps.retain(|(index, map)| {
            kind != MapKind::Emission || !is_dark(map) || self.has_map(*index, kind)
        });
        self.set_maps(kind, &maps);
        Ok(())
    }
}

/// Composites an emission map over black, and gives it the alpha of its art. Texture filtering then
/// fades the map and the art alike at the art's edges.
fn with_alpha_of(map: &Image, art: &Picture) -> Image {
    let pixel = |x: u32, y: u32| {
        let [r, g, b, _] =
            map.pixel([x, y]).map_or([0; 4], |color| premultiply(bytemuck::cast(color)));
        Color { r, g, b, a: art.row(y)[x as usize][3] }
    };
    Image::from_fn(art.size, pixel).expect("the art is an image of that size")
}

fn is_dark(map: &Image) -> bool {
    map.rgba().as_chunks().0.iter().all(|&pixel| premultiply(pixel)[..3] == [0; 3])
}

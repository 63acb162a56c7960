//! Where the pictures of a tileset are cut from.

use std::collections::BTreeMap;

use nalgebra_glm::UVec2;

use super::LazyImage;
use crate::base::{Error, ErrorKind, Image, Picture, Result};

#[derive(Clone)]
pub(crate) enum Source {
    Sheet {
        image: LazyImage,
        tile_size: UVec2,
        margin: u32,
        spacing: u32,
        grid: UVec2,
    },
    /// By index, which must be under 2²⁸.
    Collection(BTreeMap<u32, Part>),
}

/// A rectangle inside an image, which is not empty.
#[derive(Clone)]
pub(crate) struct Part {
    pub image: LazyImage,
    pub corner: UVec2,
    pub size: UVec2,
}

impl Part {
    pub fn whole(image: Image) -> Self {
        Self { corner: UVec2::zeros(), size: image.size(), image: LazyImage::Ready(image) }
    }
}

impl Source {
    pub fn sheet(image: LazyImage, tile_size: UVec2, margin: u32, spacing: u32) -> Result<Self> {
        let size = image.size();
        let tiles = format!("{}x{}", tile_size.x, tile_size.y);
        if tile_size.min() == 0 {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("the tile size cannot be {tiles}"),
            ));
        }
        let grid = size.zip_map(&tile_size, |sheet, tile| {
            let after_first = sheet.checked_sub(margin.saturating_add(tile));
            after_first.map_or(0, |room| 1 + room / tile.saturating_add(spacing))
        });
        if grid.min() == 0 {
            let cause = format!(
                "a sheet of {}x{} pixels has no room for a tile of {tiles}",
                size.x, size.y
            );
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        Ok(Self::Sheet { image, tile_size, margin, spacing, grid })
    }

    pub(super) fn count(&self) -> u32 {
        match self {
            Self::Sheet { grid, .. } => grid.product(),
            Self::Collection(parts) => parts.len() as u32,
        }
    }

    /// Columns and rows. A collection is one row.
    pub(super) fn grid(&self) -> UVec2 {
        match self {
            Self::Sheet { grid, .. } => *grid,
            Self::Collection(parts) => {
                UVec2::new(parts.keys().next_back().map_or(0, |last| last + 1), 1)
            }
        }
    }

    /// `None` if there is no such tile.
    pub(super) fn image(&self, index: u32) -> Option<&LazyImage> {
        match self {
            Self::Sheet { image, grid, .. } => (index < grid.product()).then_some(image),
            Self::Collection(parts) => parts.get(&index).map(|part| &part.image),
        }
    }

    /// The tile must exist.
    #[inline]
    pub(super) fn size_of(&self, index: u32) -> UVec2 {
        match self {
            Self::Sheet { tile_size, .. } => *tile_size,
            Self::Collection(parts) => parts[&index].size,
        }
    }

    pub(super) fn indices(&self) -> Vec<u32> {
        match self {
            Self::Sheet { grid, .. } => (0..grid.product()).collect(),
            Self::Collection(parts) => parts.keys().copied().collect(),
        }
    }

    /// A tile's image, with its corner and size there. The tile must exist.
    pub(super) fn part(&self, index: u32) -> (&LazyImage, UVec2, UVec2) {
        match self {
            Self::Sheet { image, tile_size, margin, spacing, grid } => {
                let place = UVec2::new(index % grid.x, index / grid.x);
                let corner =
                    place.zip_map(tile_size, |place, size| margin + place * size + place * spacing);
                (image, corner, *tile_size)
            }
            Self::Collection(parts) => {
                let part = &parts[&index];
                (&part.image, part.corner, part.size)
            }
        }
    }

    /// The tile must exist, and its image have been decoded.
    pub(super) fn picture(&self, index: u32) -> Picture {
        let (image, corner, size) = self.part(index);
        Picture {
            image: image.get().expect("a tile is made only once its frames are decoded").clone(),
            corner,
            size,
        }
    }
}

//! Where the pictures of a tileset are cut from.

use std::collections::BTreeMap;

use nalgebra_glm::UVec2;
use rustc_hash::FxHashMap;

use super::{Flip, LazyImage, Picture};
use crate::base::{Error, ErrorKind, Result};

#[derive(Clone)]
pub(crate) enum Source {
    Sheet {
        image: LazyImage,
        tile_size: UVec2,
        margin: u32,
        spacing: u32,
        grid: UVec2,
    },
    Collection {
        /// The tiles by index. An index must be under 2²⁸.
        parts: BTreeMap<u32, Part>,
        /// The index of each part that has a name, by that name.
        by_name: FxHashMap<u64, u32>,
        /// Whether any part's stance differs from [`Stance::PLAIN`].
        has_stances: bool,
    },
}

/// A non-empty rectangle of an image, which is one tile of a collection.
#[derive(Clone)]
pub(crate) struct Part {
    pub image: LazyImage,
    pub corner: UVec2,
    pub size: UVec2,
    /// The part's [name](Source::name_of), or `None` if its name is its index.
    pub name: Option<u64>,
    /// Set if the part is only a piece of the named picture: its top left corner in that picture.
    pub inset: Option<UVec2>,
    pub stance: Stance,
}

/// The pivot and scale that a sprite file gives to one of its frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stance {
    /// The pivot, as fractions of the frame's size from its top left.
    pub pivot: Option<[f32; 2]>,
    /// The scale at which the frame is drawn. It is 2 in a sheet that was packed at half size.
    pub pixel_size: f32,
}

impl Stance {
    pub const PLAIN: Self = Self { pivot: None, pixel_size: 1.0 };
    /// The pivot of a frame that has none: the middle of its bottom edge.
    pub const FEET: [f32; 2] = [0.5, 1.0];

    /// The stance of the flipped picture, whose pivot stays on the same pixel of the art.
    pub fn flipped(self, flip: Flip) -> Self {
        let follow = |[x, y]: [f32; 2]| {
            let [x, y] = if flip.contains(Flip::DIAGONAL) { [y, x] } else { [x, y] };
            let mirrored = |at: f32, way| if flip.contains(way) { 1.0 - at } else { at };
            [mirrored(x, Flip::HORIZONTAL), mirrored(y, Flip::VERTICAL)]
        };
        Self { pivot: self.pivot.map(follow), ..self }
    }

    /// How far a picture may reach from its pivot, as a multiple of its span.
    pub fn spread(self) -> f32 {
        let lever = |[x, y]: [f32; 2]| (x - 0.5).abs().max((y - 0.5).abs()) + 0.5;
        self.pivot.map_or(1.0, lever).max(1.0) * self.pixel_size
    }
}

impl Part {
    pub fn new(image: LazyImage, corner: UVec2, size: UVec2) -> Self {
        Self { image, corner, size, name: None, inset: None, stance: Stance::PLAIN }
    }

    pub fn whole(image: LazyImage) -> Self {
        let size = image.size();
        Self::new(image, UVec2::zeros(), size)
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

    pub fn collection(parts: BTreeMap<u32, Part>) -> Self {
        let by_name = parts.iter().filter_map(|(index, part)| Some((part.name?, *index))).collect();
        let has_stances = parts.values().any(|part| part.stance != Stance::PLAIN);
        Self::Collection { parts, by_name, has_stances }
    }

    /// A stable id for a tile's picture, which lasts when a reload changes the tile's index. In a
    /// sheet, the name is the tile's row and column. The tile must exist.
    pub fn name_of(&self, index: u32) -> u64 {
        match self {
            Self::Sheet { grid, .. } => u64::from(index / grid.x) << 32 | u64::from(index % grid.x),
            Self::Collection { parts, .. } => parts[&index].name.unwrap_or(index.into()),
        }
    }

    /// The index of the tile that has a [name](Self::name_of).
    pub fn index_of(&self, name: u64) -> Option<u32> {
        match self {
            Self::Sheet { grid, .. } => {
                let row = (name >> 32) as u32;
                let column = name as u32;
                (row < grid.y && column < grid.x).then(|| row * grid.x + column)
            }
            Self::Collection { parts, by_name, .. } => by_name.get(&name).copied().or_else(|| {
                let index = u32::try_from(name).ok()?;
                parts.get(&index)?.name.is_none().then_some(index)
            }),
        }
    }

    /// Whether a tile is only a piece of its named picture.
    pub(super) fn is_cut(&self, index: u32) -> bool {
        self.listed(index).is_some_and(|part| part.inset.is_some())
    }

    /// A tile's top left corner within its named picture.
    pub(super) fn inset_of(&self, index: u32) -> UVec2 {
        self.listed(index).and_then(|part| part.inset).unwrap_or_default()
    }

    #[inline]
    pub(super) fn has_stances(&self) -> bool {
        matches!(self, Self::Collection { has_stances: true, .. })
    }

    /// The stance of a tile that has these flips.
    #[inline(never)]
    pub(super) fn stance_of(&self, index: u32, flip: Flip) -> Stance {
        self.listed(index).map_or(Stance::PLAIN, |part| part.stance.flipped(flip))
    }

    /// A tile's part, if this is a collection and has the tile.
    pub(super) fn listed(&self, index: u32) -> Option<&Part> {
        if let Self::Collection { parts, .. } = self { parts.get(&index) } else { None }
    }

    pub(super) fn count(&self) -> u32 {
        match self {
            Self::Sheet { grid, .. } => grid.product(),
            Self::Collection { parts, .. } => parts.len() as u32,
        }
    }

    /// The number of columns and rows. A collection is one row.
    pub(super) fn grid(&self) -> UVec2 {
        match self {
            Self::Sheet { grid, .. } => *grid,
            Self::Collection { parts, .. } => {
                UVec2::new(parts.keys().next_back().map_or(0, |last| last + 1), 1)
            }
        }
    }

    /// The image that a tile is cut from, or `None` if there is no such tile.
    pub(super) fn image(&self, index: u32) -> Option<&LazyImage> {
        match self {
            Self::Sheet { image, grid, .. } => (index < grid.product()).then_some(image),
            Self::Collection { parts, .. } => parts.get(&index).map(|part| &part.image),
        }
    }

    /// A tile's size in pixels. The tile must exist.
    #[inline]
    pub(super) fn size_of(&self, index: u32) -> UVec2 {
        match self {
            Self::Sheet { tile_size, .. } => *tile_size,
            Self::Collection { parts, .. } => parts[&index].size,
        }
    }

    pub fn indices(&self) -> Vec<u32> {
        match self {
            Self::Sheet { grid, .. } => (0..grid.product()).collect(),
            Self::Collection { parts, .. } => parts.keys().copied().collect(),
        }
    }

    /// The image that a tile is cut from, with the tile's corner and size there. The tile must
    /// exist.
    pub fn part(&self, index: u32) -> (&LazyImage, UVec2, UVec2) {
        match self {
            Self::Sheet { image, tile_size, margin, spacing, grid } => {
                let place = UVec2::new(index % grid.x, index / grid.x);
                let corner =
                    place.zip_map(tile_size, |place, size| margin + place * size + place * spacing);
                (image, corner, *tile_size)
            }
            Self::Collection { parts, .. } => {
                let part = &parts[&index];
                (&part.image, part.corner, part.size)
            }
        }
    }

    /// A tile's unedited picture. The tile must exist, and its image must decode without error.
    pub(super) fn picture(&self, index: u32) -> Picture {
        let (image, corner, size) = self.part(index);
        Picture {
            image: image.get().expect("a tile is made only once its frames are decoded").clone(),
            corner,
            size,
        }
    }
}

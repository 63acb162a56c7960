use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Occluder;
use crate::art::{PictureId, Tile, Tileset};
use crate::base::unique_number;

/// Says which tiles of a grid block light, and with what shapes. Pass it to
/// [`GridLayer::set_walls`](crate::GridLayer::set_walls).
///
/// Tiles are matched by their picture, so a flipped tile counts as the same tile. The default has
/// no walls. Clones are cheap.
///
/// ```
/// use multiplane::lighting::{Occluder, Walls};
/// # use multiplane::*;
/// # let set = Tileset::sheet(Image::from_fn([48, 16], |_, _| Color::WHITE)?, [16, 16])?;
/// # let (brick, rock, post) = (set.tile(0)?, set.tile(1)?, set.tile(2)?);
///
/// let foot = Occluder::rect(Rect::new([5.0, 10.0], [11.0, 16.0]));
/// let walls = Walls::tiles([&brick, &rock]).with_shapes(&post, [foot]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Walls {
    is_every_cell: bool,
    /// The shapes of each picture that blocks light. `None` means the whole cell.
    shapes: Arc<FxHashMap<PictureId, Option<Shapes>>>,
    /// The furthest that any shape sticks out of its tile's picture, in pixels. `None` if there are
    /// no shapes.
    overhang: Option<f64>,
    /// An identifier. Two `Walls` with the same number block the same light.
    number: u64,
}

type Shapes = Arc<[Occluder]>;

/// What stops light in one cell.
pub(crate) enum Wall<'a> {
    Cell,
    Shapes(&'a [Occluder]),
}

impl Walls {
    /// Makes a wall of every cell that has a tile.
    pub fn cells() -> Self {
        Self { is_every_cell: true, number: u64::MAX, ..Self::default() }
    }

    /// Makes a wall of every cell that has one of these tiles.
    pub fn tiles<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> Self {
        let shapes = tiles.into_iter().map(|tile| (tile.picture_id(), None));
        Self { shapes: Arc::new(shapes.collect()), number: unique_number(), ..Self::default() }
    }

    /// Returns the walls changed so that `tile` blocks light only with these shapes, and not with
    /// its whole cell. The shapes are in pixels from the top left of the tile's unflipped picture,
    /// and they flip with the tile.
    #[must_use]
    pub fn with_shapes(self, tile: &Tile, shapes: impl IntoIterator<Item = Occluder>) -> Self {
        self.with_shapes_at(tile.tileset(), tile.index(), shapes.into_iter().collect())
    }

    /// Like [`with_shapes`](Self::with_shapes), for a tile given by its index. The tile must exist,
    /// but its image need not have been decoded.
    pub(crate) fn with_shapes_at(mut self, tileset: &Tileset, index: u32, shapes: Shapes) -> Self {
        for bounds in shapes.iter().map(Occluder::bounds) {
            let past = (bounds.max - tileset.size_of(index).cast()).sup(&-bounds.min);
            self.overhang = Some(self.overhang.unwrap_or(0.0).max(past.max()));
        }
        Arc::make_mut(&mut self.shapes).insert(tileset.picture_id(index), Some(shapes));
        Self { number: unique_number(), ..self }
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    pub(crate) fn overhang(&self) -> Option<f64> {
        self.overhang
    }

    pub(crate) fn of(&self, tile: &Tile) -> Wall<'_> {
        match self.shapes.get(&tile.picture_id()) {
            Some(Some(shapes)) => Wall::Shapes(shapes),
            None if !self.is_every_cell => Wall::Shapes(&[]),
            _ => Wall::Cell,
        }
    }
}

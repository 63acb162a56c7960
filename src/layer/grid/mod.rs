//! [`GridLayer`], the tile map layer.
//!
//! `data` stores the cells and knows their geometry. `emit` turns a grid into draw calls: `method`
//! chooses between a quad for each cell (`near`) and one quad for the whole grid (`far`).

mod cell_texture;
mod coloring;
mod cover;
mod data;
mod depth;
mod drawable;
mod emit;
mod far;
mod method;
mod near;
mod picking;
mod pipeline;
mod templates;
#[cfg(test)]
mod tests;
mod to_characters;
mod vertex;
mod view;
mod walls;

use std::borrow::Borrow;
use std::fmt;

use nalgebra_glm::{DVec2, IVec2, UVec2};

use super::{Layer, Settings};
use crate::art::Tile;
#[cfg(feature = "tiled-core")]
use crate::base::Rect;
use crate::base::{Area, Error, ErrorKind, Result, Vec2Like};
use crate::lighting::Walls;
#[cfg(any(feature = "tiled-core", feature = "ldtk"))]
pub(crate) use data::cells::SIDE as CHUNK_SIDE;
pub(crate) use data::lattice::Lattice;
pub use data::lattice::RenderOrder;
use data::lattice::widen;
pub use data::lattice::{Orientation, Stagger};
use data::tier_cells::TierCells;
use vertex::CellContent;

/// A tile map: a layer of tiles, laid out in a grid of cells.
///
/// A cell is given as `[column, row]`. The grid has no fixed size, so you can set any cell,
/// including negative ones. Memory is allocated in chunks of 32x32 cells, and only where a cell is
/// in use. One grid can mix tiles from any number of tilesets.
///
/// A tile's bottom left corner is placed on the bottom left corner of its cell, so a tile that is
/// larger than its cell reaches up and to the right.
///
/// ```
/// use multiplane::{GridLayer, Image, Tileset};
///
/// # let terrain = Tileset::sheet(Image::from_rgba([32, 16], vec![255; 2048])?, [16, 16])?;
/// let (grass, rock) = (terrain.tile(0)?, terrain.tile(1)?);
/// let mut ground = GridLayer::new([16, 16])?;
/// ground.fill([-50, -50], [100, 100], &grass)?;
/// ground.set([3, 2], &rock);
/// assert_eq!(ground.get(ground.cell_at([50.0, 40.0])), Some(&rock));
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone)]
pub struct GridLayer {
    settings: Settings,
    lattice: Lattice,
    render_order: RenderOrder,
    ground: TierCells,
    /// The tiers above the ground tier, lowest first.
    above: Vec<TierCells>,
    has_smooth_colors: bool,
    walls: Option<Walls>,
}

impl GridLayer {
    /// Creates an empty orthogonal grid. `cell_size` is in pixels.
    ///
    /// Returns an error if the width or the height is 0.
    pub fn new(cell_size: impl Vec2Like<u32>) -> Result<Self> {
        Self::oriented(cell_size, Orientation::Orthogonal)
    }

    /// Creates an empty grid of any orientation. `cell_size` is the size of a cell's bounding box,
    /// in pixels.
    ///
    /// Returns an error if the cells would have no area, as when the width or the height is 0.
    pub fn oriented(cell_size: impl Vec2Like<u32>, orientation: Orientation) -> Result<Self> {
        Lattice::new(cell_size.into_glm(), orientation).map(Self::on)
    }

    /// The size of a cell's bounding box, in pixels.
    pub fn cell_size(&self) -> UVec2 {
        self.lattice.cell_size
    }

    /// How the cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.lattice.orientation
    }

    /// The order in which tiles are drawn, which decides which of two overlapping tiles is on top.
    /// [`RenderOrder::RightDown`] by default.
    pub fn render_order(&self) -> RenderOrder {
        self.render_order
    }

    /// Sets the [render order](Self::render_order).
    pub fn set_render_order(&mut self, order: RenderOrder) {
        self.render_order = order;
    }

    /// The tile in a cell, or `None` if the cell is empty. If the cell has [several
    /// tiles](Self::tiles_in), this returns the top one.
    pub fn get(&self, cell: impl Vec2Like<i32>) -> Option<&Tile> {
        self.stack(widen(cell.into_glm())).next_back()
    }

    /// All the tiles in a cell, from the bottom up. Only a grid that was loaded from an LDtk level
    /// can have several tiles in one cell.
    pub fn tiles_in(&self, cell: impl Vec2Like<i32>) -> impl DoubleEndedIterator<Item = &Tile> {
        self.stack(widen(cell.into_glm()))
    }

    /// Puts a tile in a cell, replacing any tiles that were there.
    pub fn set(&mut self, cell: impl Vec2Like<i32>, tile: &Tile) {
        let cell = widen(cell.into_glm());
        self.ground.cells.set(cell, tile);
        self.unstack(cell);
    }

    /// Removes the tiles from a cell. The cell keeps its [lift](Self::lift) and its
    /// [colour](Self::color).
    pub fn clear_cell(&mut self, cell: impl Vec2Like<i32>) {
        let cell = widen(cell.into_glm());
        self.ground.cells.clear(cell);
        self.unstack(cell);
    }

    /// Puts a tile in every cell of a rectangular block. `first` is the block's lowest column and
    /// row, and `size` is its width and height in cells.
    ///
    /// Returns an error, and changes nothing, if the block has more than 2³¹ cells, which would
    /// take over 8 GiB. For this limit, the block is rounded out to whole chunks of 32x32 cells.
    pub fn fill(
        &mut self,
        first: impl Vec2Like<i32>,
        size: impl Vec2Like<u32>,
        tile: &Tile,
    ) -> Result<()> {
        const MAX_CHUNKS: u64 = 1 << 21;
        let area = block(first.into_glm(), size.into_glm());
        if !area.is_empty() && data::cells::chunks_over(&area).count() > MAX_CHUNKS {
            let size = format!("{}x{}", area.length(0), area.length(1));
            let cause = format!(
                "a block of {size} is past the limit of 2^31 cells, counted in squares of 32x32"
            );
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        for cell in area.points() {
            self.ground.cells.set(cell, tile);
            self.unstack(cell);
        }
        Ok(())
    }

    /// Removes the tiles from a rectangular block of cells. `first` is the block's lowest column
    /// and row, and `size` is its width and height in cells. The cells keep their lifts and
    /// colours.
    pub fn clear_block(&mut self, first: impl Vec2Like<i32>, size: impl Vec2Like<u32>) {
        let area = block(first.into_glm(), size.into_glm());
        for tier in self.tiers_mut() {
            tier.cells.clear_area(&area);
            tier.colors.clear_opacities(&area);
        }
    }

    /// Empties each cell for which `keep` returns false. `keep` is called once for each filled
    /// cell, with the cell and its [top tile](Self::get).
    pub fn retain(&mut self, mut keep: impl FnMut(IVec2, &Tile) -> bool) {
        let mut refused = Vec::new();
        for (height, tier) in self.tiers().enumerate() {
            let is_top =
                |cell| self.above[height..].iter().all(|over| over.cells.number(cell) == 0);
            let tiles =
                tier.cells.iter().filter(|&(cell, tile)| is_top(cell) && !keep(narrow(cell), tile));
            refused.extend(tiles.map(|(cell, _)| narrow(cell)));
        }
        for cell in refused {
            self.clear_cell(cell);
        }
    }

    /// Removes every tile. The cells keep their [lifts](Self::lift) and [colours](Self::color).
    pub fn clear(&mut self) {
        for tier in self.tiers_mut() {
            let area = tier.cells.extent;
            tier.cells.clear_area(&area);
            tier.colors.clear_opacities(&area);
        }
    }

    /// How many pixels higher than usual a cell's tile is drawn, as for raised ground. 0 by
    /// default.
    pub fn lift(&self, cell: impl Vec2Like<i32>) -> i32 {
        self.ground.cells.lift(widen(cell.into_glm())).into()
    }

    /// Sets a cell's [lift](Self::lift), which is clamped to ±1023 pixels.
    ///
    /// The lift belongs to the cell, so it stays when the tile is replaced or removed. A lift does
    /// not change the cell's place in the drawing order.
    pub fn set_lift(&mut self, cell: impl Vec2Like<i32>, pixels: i32) {
        let lift = pixels.clamp(-CellContent::MAX_LIFT, CellContent::MAX_LIFT);
        let cell = widen(cell.into_glm());
        for tier in self.tiers_mut() {
            tier.cells.set_lift(cell, lift as i16);
        }
    }

    /// Each cell whose [lift](Self::lift) is not 0, with that lift, in no particular order.
    pub fn lifts(&self) -> impl Iterator<Item = (IVec2, i32)> {
        self.ground.cells.lifted().map(|(cell, lift)| (narrow(cell), lift.into()))
    }

    /// Every tile in the grid, with its cell, in no particular order. A cell that has [several
    /// tiles](Self::tiles_in) is listed once for each.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.tiers().flat_map(|tier| tier.cells.iter()).map(|(cell, tile)| (narrow(cell), tile))
    }

    /// Converts fractional cell coordinates to a point in the layer, in pixels. For example, `[3.5,
    /// 2.5]` gives the middle of the cell `[3, 2]`. Lifts are ignored.
    ///
    /// On staggered and hexagonal grids, the fractions run across the cell's bounding box.
    #[inline]
    pub fn cell_to_point(&self, cell: impl Vec2Like) -> DVec2 {
        self.lattice.cell_to_point(cell.into_glm())
    }

    /// Converts a point in the layer, in pixels, to fractional cell coordinates. This is the
    /// inverse of [`cell_to_point`](Self::cell_to_point). For a whole cell, use
    /// [`cell_at`](Self::cell_at).
    pub fn point_to_cell(&self, point: impl Vec2Like) -> DVec2 {
        self.lattice.point_to_cell(point.into_glm())
    }

    /// The corners of a cell, in order around its edge, as points in the layer. A hexagon has six
    /// corners and any other cell has four. The cell's lift is ignored.
    pub fn cell_outline(&self, cell: impl Vec2Like<i32>) -> impl Iterator<Item = DVec2> {
        let corners = self.lattice.corners(cell.into_glm().cast().into());
        (0..6).filter(move |&at| corners[at] != corners[(at + 1) % 6]).map(move |at| corners[at])
    }

    /// The top tile in a cell, and the transform from the pixels of its picture to layer points.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn placed_tile(&self, cell: IVec2) -> Option<(&Tile, crate::base::math::Affine)> {
        let tile = self.get(cell)?;
        let foot = self.lattice.foot(cell.cast().into());
        Some((tile, tile.in_cell(tile.index(), self.cell_size()).moved(foot)))
    }

    pub(crate) fn on(lattice: Lattice) -> Self {
        Self {
            settings: Settings::default(),
            lattice,
            render_order: RenderOrder::default(),
            ground: TierCells::new(lattice.cell_size),
            above: Vec::new(),
            has_smooth_colors: false,
            walls: None,
        }
    }

    /// The tiles in a cell, from the bottom up.
    pub(crate) fn stack(&self, cell: [i64; 2]) -> impl DoubleEndedIterator<Item = &Tile> {
        self.tiers().filter_map(move |tier| tier.cells.tile(cell))
    }

    /// The bounding box of the filled cells, in cell coordinates.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn painted_cells(&self) -> Rect {
        let span @ Area { min, max } = self.span();
        if span.is_empty() {
            Rect::EMPTY
        } else {
            Rect::new(min.map(|at| at as f64), max.map(|at| at as f64))
        }
    }
}

/// Puts each tile in its cell, as [`set`](GridLayer::set) does.
impl<Cell: Vec2Like<i32>, T: Borrow<Tile>> Extend<(Cell, T)> for GridLayer {
    fn extend<I: IntoIterator<Item = (Cell, T)>>(&mut self, added: I) {
        for (cell, tile) in added {
            self.set(cell, tile.borrow());
        }
    }
}

impl fmt::Debug for GridLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("GridLayer");
        fields.field("name", &self.name()).field("cell_size", &self.cell_size());
        fields.field("orientation", &self.orientation()).finish_non_exhaustive()
    }
}

/// A block of cells as an area, clipped to the coordinates that fit in an `i32`.
fn block(first: IVec2, size: UVec2) -> Area {
    let first = widen(first);
    Area::from_axes(|axis| first[axis]..(first[axis] + i64::from(size[axis])).min(1 << 31))
}

fn narrow(cell: [i64; 2]) -> IVec2 {
    cell.map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
}

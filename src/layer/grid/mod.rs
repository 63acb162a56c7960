//! [`GridLayer`]: its cells, their geometry, and (in `emit`) how they reach a renderer.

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

use super::grid::vertex::CellContent;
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

/// A layer of tiles in cells.
///
/// It has no size: any cell can be set, negative ones too, and empty regions cost nothing. Tiles
/// may come from any tilesets. A tile stands on the bottom left corner of its cell, so one that is
/// larger than the cell reaches up and to the right.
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
    /// The tiers over the ground, from the lowest.
    above: Vec<TierCells>,
    has_smooth_colors: bool,
    walls: Option<Walls>,
}

impl GridLayer {
    /// An empty orthogonal grid. The size of a cell is in pixels, and must not be 0.
    pub fn new(cell_size: impl Vec2Like<u32>) -> Result<Self> {
        Self::oriented(cell_size, Orientation::Orthogonal)
    }

    /// An empty grid of any orientation. `cell_size` is that of the box around a cell.
    pub fn oriented(cell_size: impl Vec2Like<u32>, orientation: Orientation) -> Result<Self> {
        Lattice::new(cell_size.into_glm(), orientation).map(Self::on)
    }

    /// The size of a cell in pixels.
    pub fn cell_size(&self) -> UVec2 {
        self.lattice.cell_size
    }

    /// How the cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.lattice.orientation
    }

    /// Which of two overlapping tiles is on top.
    pub fn render_order(&self) -> RenderOrder {
        self.render_order
    }

    /// Sets the [render order](Self::render_order).
    pub fn set_render_order(&mut self, order: RenderOrder) {
        self.render_order = order;
    }

    /// The tile in a cell, which is given as column and row. Of [several](Self::tiles_in), it is the top
    /// one.
    pub fn get(&self, cell: impl Vec2Like<i32>) -> Option<&Tile> {
        self.stack(widen(cell.into_glm())).next_back()
    }

    /// All the tiles in a cell, from the bottom up. Only a cell from an LDtk level can have several.
    pub fn tiles_in(&self, cell: impl Vec2Like<i32>) -> impl DoubleEndedIterator<Item = &Tile> {
        self.stack(widen(cell.into_glm()))
    }

    /// Puts a tile in a cell, in place of all that it has.
    pub fn set(&mut self, cell: impl Vec2Like<i32>, tile: &Tile) {
        let cell = widen(cell.into_glm());
        self.ground.cells.set(cell, tile);
        self.unstack(cell);
    }

    /// Empties a cell.
    pub fn clear_cell(&mut self, cell: impl Vec2Like<i32>) {
        let cell = widen(cell.into_glm());
        self.ground.cells.clear(cell);
        self.unstack(cell);
    }

    /// Puts a tile in every cell of a block, given by its first cell and its size in cells.
    ///
    /// It refuses at once a block that would take over 8 GiB: 2³¹ cells, counted in whole squares of
    /// 32x32.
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

    /// Empties a block, given by its first cell and its size in cells.
    pub fn clear_block(&mut self, first: impl Vec2Like<i32>, size: impl Vec2Like<u32>) {
        let area = block(first.into_glm(), size.into_glm());
        for tier in self.tiers_mut() {
            tier.cells.clear_area(&area);
            tier.colors.clear_opacities(&area);
        }
    }

    /// Empties the cells for which `keep` returns false. It is given each filled cell and the [tile](Self::get) there.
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

    /// Empties every cell.
    pub fn clear(&mut self) {
        for tier in self.tiers_mut() {
            let area = tier.cells.extent;
            tier.cells.clear_area(&area);
            tier.colors.clear_opacities(&area);
        }
    }

    /// How many pixels higher than its cell a tile is drawn. 0 by default.
    pub fn lift(&self, cell: impl Vec2Like<i32>) -> i32 {
        self.ground.cells.lift(widen(cell.into_glm())).into()
    }

    /// Sets a cell's [lift](Self::lift), within ±1023. The cell keeps it whatever tile it has, or
    /// none, and keeps its place in the drawing order.
    pub fn set_lift(&mut self, cell: impl Vec2Like<i32>, pixels: i32) {
        let lift = pixels.clamp(-CellContent::MAX_LIFT, CellContent::MAX_LIFT);
        let cell = widen(cell.into_glm());
        for tier in self.tiers_mut() {
            tier.cells.set_lift(cell, lift as i16);
        }
    }

    /// The cells whose [lift](Self::lift) is not 0, in no particular order.
    pub fn lifts(&self) -> impl Iterator<Item = (IVec2, i32)> {
        self.ground.cells.lifted().map(|(cell, lift)| (narrow(cell), lift.into()))
    }

    /// Every tile with its cell, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, &Tile)> {
        self.tiers().flat_map(|tier| tier.cells.iter()).map(|(cell, tile)| (narrow(cell), tile))
    }

    /// The layer point at fractional cell coordinates: `[3.5, 2.5]` is the middle of cell `[3, 2]`.
    ///
    /// On staggered and hexagonal grids the fractions run across the box around the cell.
    #[inline]
    pub fn cell_to_point(&self, cell: impl Vec2Like) -> DVec2 {
        self.lattice.cell_to_point(cell.into_glm())
    }

    /// The fractional cell coordinates of a layer point.
    pub fn point_to_cell(&self, point: impl Vec2Like) -> DVec2 {
        self.lattice.point_to_cell(point.into_glm())
    }

    /// The corners of a cell in turn: four, or six of a hexagon.
    pub fn cell_outline(&self, cell: impl Vec2Like<i32>) -> impl Iterator<Item = DVec2> {
        let corners = self.lattice.corners(cell.into_glm().cast().into());
        (0..6).filter(move |&at| corners[at] != corners[(at + 1) % 6]).map(move |at| corners[at])
    }

    /// The tile in a cell, and what takes the pixels of its picture to the layer.
    #[cfg(feature = "tiled-core")]
    pub(crate) fn placed_tile(&self, cell: IVec2) -> Option<(&Tile, crate::base::math::Affine)> {
        let (tile, foot) = (self.get(cell)?, self.lattice.foot(cell.cast().into()));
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

    /// The box, in cells, around all that are filled.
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

/// Puts tiles in cells.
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

/// Cut off where cell coordinates end.
fn block(first: IVec2, size: UVec2) -> Area {
    let first = widen(first);
    Area::from_axes(|axis| first[axis]..(first[axis] + i64::from(size[axis])).min(1 << 31))
}

fn narrow(cell: [i64; 2]) -> IVec2 {
    cell.map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32).into()
}

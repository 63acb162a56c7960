//! The part of [`GridLayer`] that gives cells colours.

use nalgebra_glm::{IVec2, UVec2};

use super::data::blank::blank_tile;
use super::data::lattice::widen;
use super::{GridLayer, block, narrow};
use crate::base::{Area, Color, Vec2Like};

impl GridLayer {
    /// A cell's colour, which multiplies the colour and the alpha of its tile. White by default.
    pub fn color(&self, cell: impl Vec2Like<i32>) -> Color {
        self.ground.colors.get(widen(cell.into_glm()))
    }

    /// Sets a cell's [colour](Self::color). The colour belongs to the cell, so it stays when the
    /// tile is replaced or removed.
    #[inline]
    pub fn set_color(&mut self, cell: impl Vec2Like<i32>, color: Color) {
        self.color_area(&Area::single(widen(cell.into_glm())), &[color], 1);
    }

    /// Sets the [colours](Self::color) of a rectangular block of cells. `first` is the block's
    /// lowest column and row, and `width` is its width in cells.
    ///
    /// `colors` lists the cells row by row, and its last row may be incomplete. If `width` is 0,
    /// nothing changes.
    pub fn set_colors(&mut self, first: impl Vec2Like<i32>, width: usize, colors: &[Color]) {
        let Some(rows) = colors.len().checked_div(width) else { return };
        let first = first.into_glm();
        let (whole, rest) = colors.split_at(rows * width);
        let sized = |size: [usize; 2]| block(first, UVec2::from(size.map(|side| side as u32)));
        self.color_area(&sized([width, rows]), whole, width);
        let last = sized([rest.len(), rows + 1]);
        self.color_area(&Area { min: [last.min[0], last.min[1] + rows as i64], ..last }, rest, 0);
    }

    /// Each cell whose colour differs from the [base colour](Self::base_color), with its colour, in
    /// no particular order.
    pub fn colors(&self) -> impl Iterator<Item = (IVec2, Color)> {
        self.ground.colors.colored().map(|(cell, color)| (narrow(cell), color))
    }

    /// The colour of every cell that has not been given its own. It is white until
    /// [`reset_colors`](Self::reset_colors) changes it.
    pub fn base_color(&self) -> Color {
        self.ground.colors.base
    }

    /// Sets every cell of the endless grid to one colour, which becomes the [base
    /// colour](Self::base_color).
    pub fn reset_colors(&mut self, color: Color) {
        for tier in self.tiers_mut() {
            tier.colors.reset(color);
        }
    }

    /// Whether colours are interpolated from the middle of each cell to the middles of its
    /// neighbours. Off by default, so that each cell has one flat colour.
    pub fn has_smooth_colors(&self) -> bool {
        self.has_smooth_colors
    }

    /// Turns [smooth colours](Self::has_smooth_colors) on or off.
    pub fn set_smooth_colors(&mut self, smooth: bool) {
        self.has_smooth_colors = smooth;
    }

    /// Whether each empty cell is filled with its [colour](Self::color), as if it held a white tile
    /// in the shape of the cell. Off by default.
    ///
    /// Turn this on for an overlay, such as fog of war. [`pick`](Self::pick) still misses empty
    /// cells.
    ///
    /// ```
    /// use multiplane::{Color, GridLayer};
    ///
    /// let mut fog = GridLayer::new([16, 16])?;
    /// fog.set_paints_empty_cells(true);
    /// fog.reset_colors(Color::BLACK);
    /// fog.set_colors([10, 4], 3, &[Color::TRANSPARENT; 9]);
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn paints_empty_cells(&self) -> bool {
        self.ground.cells.blank != 0
    }

    /// Sets whether the grid [paints its empty cells](Self::paints_empty_cells).
    pub fn set_paints_empty_cells(&mut self, paints: bool) {
        if paints != self.paints_empty_cells() {
            self.ground.cells.set_blank(paints.then(|| blank_tile(&self.lattice)));
        }
    }

    #[inline]
    fn color_area(&mut self, area: &Area, colors: &[Color], stride: usize) {
        for tier in self.tiers_mut() {
            tier.colors.set(area, colors, stride);
        }
    }
}

//! The part of [`GridLayer`] that gives cells colours.

use nalgebra_glm::{IVec2, UVec2};

use super::data::blank::blank_tile;
use super::data::lattice::widen;
use super::{GridLayer, block, narrow};
use crate::base::{Area, Color, Vec2Like};

impl GridLayer {
    /// The colour that multiplies a cell's tile, alpha too. White by default.
    pub fn color(&self, cell: impl Vec2Like<i32>) -> Color {
        self.ground.colors.get(widen(cell.into_glm()))
    }

    /// Sets a cell's [colour](Self::color). The cell keeps it whatever tile it has, or none.
    #[inline]
    pub fn set_color(&mut self, cell: impl Vec2Like<i32>, color: Color) {
        self.color_area(&Area::single(widen(cell.into_glm())), &[color], 1);
    }

    /// Sets the colours of a block, given by its first cell and its width, row by row. The last row
    /// may be short.
    pub fn set_colors(&mut self, first: impl Vec2Like<i32>, width: usize, colors: &[Color]) {
        let Some(rows) = colors.len().checked_div(width) else { return };
        let (first, (whole, rest)) = (first.into_glm(), colors.split_at(rows * width));
        let sized = |size: [usize; 2]| block(first, UVec2::from(size.map(|side| side as u32)));
        self.color_area(&sized([width, rows]), whole, width);
        let last = sized([rest.len(), rows + 1]);
        self.color_area(&Area { min: [last.min[0], last.min[1] + rows as i64], ..last }, rest, 0);
    }

    /// The cells whose colour is not the [base colour](Self::base_color), in no particular order.
    pub fn colors(&self) -> impl Iterator<Item = (IVec2, Color)> {
        self.ground.colors.colored().map(|(cell, color)| (narrow(cell), color))
    }

    /// The colour of the cells that have been given none: white, or the last one given to
    /// [`reset_colors`](Self::reset_colors).
    pub fn base_color(&self) -> Color {
        self.ground.colors.base
    }

    /// Gives every cell, without end, one colour.
    pub fn reset_colors(&mut self, color: Color) {
        for tier in self.tiers_mut() {
            tier.colors.reset(color);
        }
    }

    /// Whether colours blend from the middle of each cell to the middles of its neighbours, rather
    /// than being flat. Off by default.
    pub fn has_smooth_colors(&self) -> bool {
        self.has_smooth_colors
    }

    /// Sets whether it [has smooth colours](Self::has_smooth_colors).
    pub fn set_smooth_colors(&mut self, smooth: bool) {
        self.has_smooth_colors = smooth;
    }

    /// Whether an empty cell is filled with its [colour](Self::color), as if it had a white tile of
    /// its own shape. Off by default. [`pick`](Self::pick) still misses it.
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

    /// Sets whether it [paints empty cells](Self::paints_empty_cells).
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

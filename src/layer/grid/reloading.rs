//! Brings a grid that is in play up to date with a save of its file.

use super::GridLayer;
use super::data::lattice::Lattice;

impl GridLayer {
    /// Makes the changes by which two saves of its file differ. Other cells stay as the game has them.
    pub(crate) fn follow_file(&mut self, before: &Self, after: &Self) {
        if self.lattice != after.lattice {
            self.move_to(after.lattice);
        }
        if before.render_order != after.render_order {
            self.render_order = after.render_order;
        }
        let emptied = before.filled_cells().filter(|cell| after.stack(*cell).next().is_none());
        for cell in emptied.chain(after.filled_cells()) {
            let is_saved_anew = !before.stack(cell).eq(after.stack(cell));
            let is_the_games = !self.stack(cell).eq(before.stack(cell));
            // Equal tiles are taken too, since they may have moved, faded or gained an animation.
            if is_saved_anew || !is_the_games {
                self.copy_cell(after, cell);
            }
        }
    }

    /// Each cell that has a tile in any tier, once.
    fn filled_cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.tiers().enumerate().flat_map(move |(height, tier)| {
            let is_lowest =
                move |cell| !(0..height).any(|below| self.is_filled_in_tier(below, cell));
            tier.cells.iter().map(|(cell, _)| cell).filter(move |cell| is_lowest(*cell))
        })
    }

    fn copy_cell(&mut self, from: &Self, cell: [i64; 2]) {
        for (height, tier) in self.tiers_mut().enumerate() {
            if !from.is_filled_in_tier(height, cell) {
                tier.cells.clear(cell);
            }
        }
        for (height, tier) in from.tiers().enumerate() {
            if let Some(tile) = tier.cells.tile(cell) {
                self.set_in_tier(height, cell, tile, tier.colors.opacity(cell));
            }
        }
    }

    /// Gives its cells another size or shape, and keeps all that is in them.
    fn move_to(&mut self, lattice: Lattice) {
        let paints_empty_cells = self.paints_empty_cells();
        for tier in self.tiers_mut() {
            let mut moved = tier.emptied(lattice.cell_size);
            for (cell, tile) in tier.cells.iter() {
                moved.cells.set(cell, tile);
                moved.colors.set_opacity(cell, tier.colors.opacity(cell));
            }
            *tier = moved;
        }
        self.lattice = lattice;
        self.set_paints_empty_cells(paints_empty_cells);
    }
}

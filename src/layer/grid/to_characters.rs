//! Turns a grid's tiles into characters.

use nalgebra_glm::DVec2;

use super::GridLayer;
use super::data::plane::Plane;
use crate::layer::{Character, CharactersLayer, Layer, Repeat, Sealed, Sort};

impl GridLayer {
    /// Makes a layer that has one character for each of the grid's tiles, so that the tiles can
    /// move freely. To have characters walk among tiles that stay in a grid, use
    /// [`Scene::link`](crate::Scene::link) instead.
    ///
    /// The new layer has the grid's [settings](Layer), and is sorted by [feet](Sort::Feet). Each
    /// character takes its cell's lift, and has the cell's colour as its tint. Walls and [painted
    /// empty cells](Self::paints_empty_cells) are not carried over. Like tiles in a grid, the
    /// characters do not [snap](Character::snaps) to pixels individually.
    ///
    /// If cells have no level front edge, as on an isometric grid, each character's
    /// [`z`](Character::z) is set so that it sorts by the middle of its cell.
    ///
    /// Characters cannot repeat along slanted axes, so a layer made from an isometric or oblique
    /// grid does not repeat.
    pub fn to_characters(&self) -> CharactersLayer {
        let plane = Plane::of(self.tier(0));
        let mut cells = Vec::new();
        for tier in self.tiers() {
            let start = cells.len();
            let stored = tier.cells.iter().filter(|(cell, _)| plane.stored(*cell) == *cell);
            cells.extend(stored.map(|(cell, tile)| (cell, tile, tier.colors.shown(cell))));
            cells[start..].sort_by_key(|(cell, ..)| plane.rank(*cell));
        }

        let mut layer = CharactersLayer::new().with_sort(Sort::Feet);
        *layer.settings_mut() = self.settings.clone();
        let periods =
            [0, 1].map(|axis| plane.repeat_ranges[axis].map_or(0, |(_, period)| period) as f64);
        let is_upright = (self.lattice.basis.m12, self.lattice.basis.m21) == (0.0, 0.0);
        let period = self.lattice.pitch().component_mul(&DVec2::from(periods));
        layer.set_repeat(if plane.repeats() && is_upright {
            self.repeat().every(period)
        } else {
            Repeat::NONE
        });
        for (cell, tile, color) in cells {
            // Find the scale and the anchor that put the character's picture where the cell draws
            // it.
            let own = tile.in_box(tile.index());
            let wanted = tile.in_cell(tile.index(), self.cell_size());
            let scale = (wanted.linear * own.linear.try_inverse().unwrap_or_default()).diagonal();
            let anchor =
                (own.shift - wanted.shift.component_div(&scale)).component_div(&tile.size().cast());
            let character = Character::new(tile.clone()).with_position(self.lattice.foot(cell));
            let character = character.with_anchor(anchor).with_scale(scale);
            let character =
                character.with_lift(self.ground.cells.lift(cell).into()).with_tint(color);
            layer.add(character.with_z(self.lattice.depth_from_foot()).with_snaps(false));
        }
        layer
    }
}

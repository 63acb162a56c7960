//! Updates a grid or an image layer in the game's scene from a new save of its file.

use crate::art::Image;
use crate::base::Color;
use crate::layer::{GridLayer, ImageLayer};

/// A normal map's colour for a surface that faces the viewer.
const FLAT: Color = Color::rgb(128, 128, 255);

/// Applies the differences between two saves of a grid. Other cells stay as the game has them.
pub(super) fn merge_grid(grid: &mut GridLayer, before: &GridLayer, after: &GridLayer) {
    if grid.lattice() != after.lattice() {
        grid.set_lattice(after.lattice());
    }
    if before.render_order() != after.render_order() {
        grid.set_render_order(after.render_order());
    }
    // Only cells in which the grid differs from the new save can need copying.
    for cell in [filled_unlike(grid, after), filled_unlike(after, grid)].concat() {
        let is_saved_anew = !before.stack(cell).eq(after.stack(cell));
        let is_the_games = !grid.stack(cell).eq(before.stack(cell));
        // Tiles that compare equal are copied too, since they may have moved, faded or gained an
        // animation.
        if is_saved_anew || !is_the_games {
            copy_cell(after, grid, cell);
        }
    }
}

/// Gives a layer the newly saved image. The layer keeps its normal map, which is padded with flat
/// normals where the image has grown.
pub(super) fn merge_image(layer: &mut ImageLayer, image: Image) {
    let normals = layer.normal_map().cloned();
    let size = image.size();
    layer.set_image(image);
    if let Some(normals) = normals.filter(|normals| normals.size() != size) {
        _ = layer.set_normal_map(
            Image::from_fn(size, |x, y| normals.pixel([x, y]).unwrap_or(FLAT)).ok(),
        );
    }
}

/// The cells in which a tier of `grid` has a tile, and the same tier of `other` does not have an
/// identical one. A cell may be listed more than once.
fn filled_unlike(grid: &GridLayer, other: &GridLayer) -> Vec<[i64; 2]> {
    let mut its_tiers = other.tiers();
    grid.tiers().flat_map(|tier| tier.filled_unlike(its_tiers.next())).collect()
}

fn copy_cell(from: &GridLayer, to: &mut GridLayer, cell: [i64; 2]) {
    for (height, tier) in to.tiers_mut().enumerate() {
        if !from.is_filled_in_tier(height, cell) {
            tier.cells.clear(cell);
        }
    }
    for (height, tier) in from.tiers().enumerate() {
        if let Some(tile) = tier.cells.tile(cell) {
            to.set_in_tier(height, cell, tile, tier.colors.opacity(cell));
        }
    }
}

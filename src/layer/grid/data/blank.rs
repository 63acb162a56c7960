//! The white tile that a grid draws in its empty cells, if it paints them.

use nalgebra_glm::DVec2;

use crate::art::{Image, Sizing, Tile, Tileset};
use crate::base::{Color, math};
use crate::layer::grid::{Lattice, Orientation};

/// The longest side of the tile's image, in pixels. A larger cell stretches the image.
const MAX_SIDE: f64 = 2048.0;

/// Makes a white tile in the shape of one cell. Unless the image is stretched, a pixel is white
/// only if [`Lattice::cell_at`] puts it in the cell, so neighbouring tiles meet with no gap or
/// overlap.
pub(crate) fn blank_tile(lattice: &Lattice) -> Tile {
    let outline = lattice.outline;
    let min = outline.min.map(f64::floor);
    let max = outline.max.map(f64::ceil);
    let is_rectangle = lattice.orientation == Orientation::Orthogonal;
    let is_stretched = is_rectangle || (max - min).max() > MAX_SIDE;
    let size =
        if is_rectangle { DVec2::repeat(1.0) } else { (max - min).inf(&DVec2::repeat(MAX_SIDE)) };

    let corner = lattice.foot([0, 0]) + min;
    let step = (max - min).component_div(&size);
    let image = Image::from_fn(size.map(|side| side as u32), |x, y| {
        // The small bias gives a pixel whose centre is on an edge to only one of the two cells.
        let center = DVec2::new(f64::from(x) + 0.5 + 1e-3, f64::from(y) + 0.5 + 1e-6);
        let is_inside = lattice.cell_at(corner + center.component_mul(&step)) == [0, 0];
        if is_inside { Color::WHITE } else { Color::TRANSPARENT }
    });
    let set = Tileset::collection([image.expect("its size is within an image's limits")]);
    let set = if is_stretched {
        set.with_sizing(Sizing { fills_cell: true, keeps_aspect: false })
    } else {
        set.with_offset([min.x, max.y].map(|at| math::floor(at) as i32))
    };
    set.tile(0).expect("it has one tile")
}

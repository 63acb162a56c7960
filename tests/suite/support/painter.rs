//! The plain way to draw: one picture after another, pixel by pixel, at zoom 1.

use multiplane::*;

use super::art::painted;
use super::gpu::SIZE;
use super::pictures::*;

/// A picture in its place, with what it shows.
pub struct Stamp<T> {
    pub image: Image,
    pub corner: [i32; 2],
    pub what: T,
}

/// Flips are left to other tests.
pub fn cell_stamp(grid: &GridLayer, cell: glm::IVec2) -> Stamp<glm::IVec2> {
    let (image, foot) = (grid.get(cell).unwrap().image(), foot_of(grid, cell));
    let image = painted(image.size().into(), |x, y| {
        let (texel, color) = (channels(at(&image, x, y)), channels(grid.color(cell)));
        let [r, g, b, a] = [0, 1, 2, 3]
            .map(|it| (f64::from(texel[it]) * f64::from(color[it]) / 255.0).round() as u8);
        Color { r, g, b, a }
    });
    let corner = [foot[0], foot[1] - image.size().y as i32 - grid.lift(cell)];
    Stamp { image, corner, what: cell }
}

/// The bottom left corner of the box around a cell whose sides are even.
pub fn foot_of(grid: &GridLayer, cell: glm::IVec2) -> [i32; 2] {
    let (middle, size) =
        (grid.cell_to_point(cell.cast().add_scalar(0.5)), grid.cell_size().cast::<f64>());
    let skew = match grid.orientation() {
        Orientation::Oblique { skew } => skew.map(f64::from),
        _ => [0.0; 2],
    };
    [middle.x + (skew[0] - size.x) / 2.0, middle.y + (size.y - skew[1]) / 2.0].map(|at| at as i32)
}

/// A grid's cells in Tiled's default order.
pub fn cells_in_order(grid: &GridLayer) -> Vec<glm::IVec2> {
    let mut cells: Vec<_> = grid.iter().map(|(cell, _)| cell).collect();
    cells.sort_by_key(|&cell| match grid.orientation() {
        Orientation::Orthogonal | Orientation::Oblique { .. } => [cell.y, cell.x],
        _ => [1, 0].map(|axis| foot_of(grid, cell)[axis]),
    });
    cells
}

/// For one that stands on a whole pixel, with the default anchor and an even width.
pub fn character_stamp<T>(character: &Character, what: T) -> Stamp<T> {
    let image = character.tile(0.0).image();
    let (at, size) = (character.position(), image.size().cast::<f64>());
    let corner = [at.x - size.x / 2.0, at.y - size.y - character.lift()].map(|at| at as i32);
    Stamp { image, corner, what }
}

/// The premultiplied picture from the origin, and for each pixel what is on top.
pub fn paint<T: Copy>(stamps: &[Stamp<T>]) -> (Image, Vec<Option<T>>) {
    let mut colors = vec![[0.0; 4]; (SIZE[0] * SIZE[1]) as usize];
    let mut tops = vec![None; colors.len()];
    for stamp in stamps {
        for (at, color) in pixels(&premultiplied(&stamp.image)).filter(|(_, color)| color.a > 0) {
            let [x, y] = [0, 1].map(|axis| (stamp.corner[axis] + at[axis] as i32) as u32);
            if x < SIZE[0] && y < SIZE[1] {
                let (index, kept) = ((y * SIZE[0] + x) as usize, 1.0 - f64::from(color.a) / 255.0);
                for (below, above) in colors[index].iter_mut().zip(channels(color)) {
                    *below = (f64::from(above) + *below * kept).round();
                }
                tops[index] = Some(stamp.what);
            }
        }
    }
    let picture = painted(SIZE, |x, y| {
        let [r, g, b, a] = colors[(y * SIZE[0] + x) as usize].map(|channel| channel as u8);
        Color { r, g, b, a }
    });
    (picture, tops)
}

/// Every seventh pixel's centre, with what is on top there.
pub fn probes<T: Copy>(tops: &[Option<T>]) -> impl Iterator<Item = ([f64; 2], Option<T>)> {
    let center = |at: u32| [at % SIZE[0], at / SIZE[0]].map(|at| f64::from(at) + 0.5);
    (0..).zip(tops).step_by(7).map(move |(at, top)| (center(at), *top))
}

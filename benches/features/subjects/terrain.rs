//! Every cell of a square of ground, painted once with a random terrain.

use fastrand::Rng;
use multiplane::GridLayer;
use multiplane::terrain::{Kind, WangSet};

use crate::Result;
use crate::stage::{TILE, tiles};
use crate::table::Row;
use crate::timing::{Seconds, median, once};

const SIZES: [usize; 2] = [20 * 20, 150 * 150];

pub fn rows() -> Vec<Row> {
    vec![
        Row::new("terrain: paint corners", "cell", SIZES, corners),
        Row::new("terrain: connect walls", "cell", SIZES, walls),
    ]
}

/// Grass, sand and water. No tile has both grass and water, so painting must put sand between them.
fn corners(cells: usize) -> Result<Seconds> {
    let shore = |low: u8| {
        (0..16).map(move |bits: u8| {
            [0, 1, 2, 3, 4, 5, 6, 7].map(|spot| low + (bits >> (spot / 2) & 1))
        })
    };
    let set = wang_set(Kind::Corner, shore(1).chain(shore(2)))?;
    time_strokes(cells, |grid, cell, random| set.paint_cell(grid, cell, random.u8(1..=3)))
}

/// The 47 tiles of a wall in which a corner is filled only between two sides that are.
fn walls(cells: usize) -> Result<Seconds> {
    let all = (0..=255).map(|bits: u8| [0, 1, 2, 3, 4, 5, 6, 7].map(|spot| bits >> spot & 1));
    let is_whole = |spots: &[u8; 8]| {
        [1, 3, 5, 7].into_iter().all(|at| spots[at] <= spots[at - 1] & spots[(at + 1) % 8])
    };
    let set = wang_set(Kind::Mixed, all.filter(is_whole))?;
    time_strokes(cells, |grid, cell, random| set.connect(grid, cell, random.u8(0..4).min(1)))
}

fn wang_set(kind: Kind, terrains: impl Iterator<Item = [u8; 8]>) -> Result<WangSet> {
    let sheet = tiles()?;
    let tiles = (0..).zip(terrains).map(|(index, spots)| Ok((sheet.tile(index)?, spots, 1.0)));
    Ok(WangSet::new(kind, tiles.collect::<Result<Vec<_>>>()?))
}

fn time_strokes<T>(
    cells: usize,
    stroke: impl Fn(&mut GridLayer, [i32; 2], &mut Rng) -> T,
) -> Result<Seconds> {
    let side = cells.isqrt() as i32;
    let mut grid = GridLayer::new([TILE; 2])?;
    let mut random = Rng::with_seed(1);
    median(|_| {
        once(|| {
            for at in 0..side * side {
                stroke(&mut grid, [at % side, at / side], &mut random);
            }
            Ok(())
        })
    })
}

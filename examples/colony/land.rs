//! Makes up an island of terraces.

use multiplane::glm::{self, IVec2, vec2};
use multiplane::{GridLayer, Orientation, Result, Tile, Tileset};

pub const SIDE: i32 = 512;
/// The height of a terrace in pixels.
const STEP: i32 = 12;
/// Levels below this one are water, and it is the beach.
const BEACH: i32 = 2;
const HIGHEST: i32 = 6;
/// The sheets of ground have a row for each kind. In it are four variants, and those again with a rim
/// along the upper left edge, the upper right, and both.
const COLUMNS: u32 = 16;

/// The grids that the island is drawn with.
pub struct Land {
    pub ground: GridLayer,
    /// Trees, rocks and buildings.
    pub props: GridLayer,
}

pub fn grid() -> Result<GridLayer> {
    GridLayer::oriented([32, 16], Orientation::Isometric)
}

pub fn sheet(name: &str, tile_size: [u32; 2]) -> Result<Tileset> {
    Tileset::open(format!("{}/assets/colony/{name}.png", env!("CARGO_MANIFEST_DIR")), tile_size)
}

/// From 0 to 1, and always the same for the same arguments.
pub fn chance(at: IVec2, seed: u32) -> f64 {
    let mut hash =
        (at.x as u32).wrapping_mul(0x9E37_79B1) ^ (at.y as u32).wrapping_mul(0x85EB_CA77);
    for _ in 0..2 {
        hash = (hash ^ hash >> 15).wrapping_add(seed).wrapping_mul(0xC2B2_AE3D);
    }
    f64::from(hash >> 8) / f64::from(1 << 24)
}

/// Smooth, from 0 to 1, with hills about `size` cells wide.
fn noise(cell: IVec2, size: f64, seed: u32) -> f64 {
    let [x, y] = [cell.x, cell.y].map(|at| f64::from(at) / size);
    let [across, down] = [x, y].map(|at| glm::smoothstep(0.0, 1.0, at.fract()));
    let corner = |right, below| chance(vec2(x as i32 + right, y as i32 + below), seed);
    let row = |y| glm::lerp_scalar(corner(0, y), corner(1, y), across);
    glm::lerp_scalar(row(0), row(1), down)
}

/// It is gentle enough that neighbours differ by one at most, which is what a cliff's tile covers.
fn level(cell: IVec2) -> i32 {
    let outwards: f64 = [cell.x, cell.y]
        .map(|at| (f64::from(2 * at - SIDE) / f64::from(SIDE)).powi(4))
        .iter()
        .sum();
    let hills = 5.0 * noise(cell, 64.0, 1) + 3.4 * noise(cell, 17.0, 2) + 1.1 * noise(cell, 6.0, 3);
    let height = hills - 1.0 - 12.0 * outwards * outwards;
    // The beach is half as wide as a terrace.
    ((height + (height - 2.0).clamp(0.0, 0.5)) as i32).clamp(0, HIGHEST)
}

pub fn is_dry(ground: &GridLayer, cell: IVec2) -> bool {
    ground.get(cell).is_some_and(|tile| tile.index() >= COLUMNS * BEACH as u32)
}

impl Land {
    pub fn new() -> Result<Self> {
        let mut flat = sheet("ground", [32, 16])?;
        for index in (0..4).chain(COLUMNS..COLUMNS + 4) {
            let frames = (0..4).map(|frame| (index / 4 * 4 + (index + frame) % 4, 0.3));
            flat = flat.with_animation(index, frames)?;
        }
        let cliffs = sheet("cliffs", [32, 28])?.with_offset([0, STEP]);
        let props = sheet("props", [32, 48])?;

        let mut land = Self { ground: grid()?, props: grid()? };
        let cell_at = |index: i32| vec2(index % SIDE, index / SIDE);
        let levels: Vec<i32> = (0..SIDE * SIDE).map(|index| level(cell_at(index))).collect();
        for (index, &own) in (0..).zip(&levels) {
            let cell = cell_at(index);
            let drops_to = |x, y: i32| own > BEACH && levels[(index + y * SIDE + x) as usize] < own;
            let put = |grid: &mut GridLayer, tile: Tile| {
                grid.set(cell, &tile);
                grid.set_lift(cell, STEP * (own - BEACH).max(0));
            };

            let set = if drops_to(1, 0) || drops_to(0, 1) { &cliffs } else { &flat };
            let row = [0, 1, 2, 3, 4, 3, 5][own as usize];
            let rims = u32::from(drops_to(-1, 0)) + 2 * u32::from(drops_to(0, -1));
            let variant = (chance(cell, 4).powi(3) * 4.0) as u32;
            put(&mut land.ground, set.tile_at([4 * rims + variant, row])?);
            if let Some(index) = prop_at(cell, own) {
                put(&mut land.props, props.tile(index)?);
            }
        }
        Ok(land)
    }
}

/// Woods of leafy trees low down and of pines higher up, with bushes and rocks between.
fn prop_at(cell: IVec2, level: i32) -> Option<u32> {
    if level <= BEACH {
        return None;
    }
    let woods = glm::smoothstep(0.55, 0.75, 0.7 * noise(cell, 26.0, 5) + 0.3 * noise(cell, 6.0, 6));
    let (luck, kind) = (chance(cell, 7), chance(cell, 8));
    if luck > 0.03 + 0.4 * woods {
        None
    } else if level == HIGHEST {
        (luck < 0.05).then_some([5, 6, 3][(kind * 3.0) as usize])
    } else if luck < 0.02 {
        Some(4 + (kind * 4.0) as u32)
    } else {
        Some((kind * 2.0) as u32 + if level >= 5 { 2 } else { 0 })
    }
}

//! The endless ground, and the scenery that stands on it. Both are made once and repeat.

use multiplane::{GridLayer, ImageLayer, Layer, Repeat, Result};

use crate::art::Art;

pub fn ground(art: &Art) -> ImageLayer {
    ImageLayer::new(art.ground.clone()).with_repeat(Repeat::BOTH)
}

pub fn props(art: &Art) -> Result<GridLayer> {
    let mut grid = GridLayer::new([16, 16])?.with_repeat(Repeat::BOTH);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..220 {
        let cell = [random.i32(0..96), random.i32(0..96)];
        grid.set(cell, &art.props.tile(random.u32(..art.props.tile_count()))?);
    }
    Ok(grid)
}

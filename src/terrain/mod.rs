//! Autotiling with Wang tiles: paint terrain on a grid, and the cells around take tiles that fit.
//!
//! ```
//! use multiplane::terrain::{Kind, Spot, WangSet};
//! # use multiplane::*;
//! # let sheet = Tileset::sheet(Image::from_fn([64, 64], |_, _| Color::WHITE)?, [16, 16])?;
//!
//! const GRASS: u8 = 1;
//! const WATER: u8 = 2;
//! // Each bit of a tile's index says that one of its corners is water.
//! let mut tiles = Vec::new();
//! for index in 0..16 {
//!     let [a, b, c, d] = [1, 2, 4, 8].map(|bit| if index & bit == 0 { GRASS } else { WATER });
//!     tiles.push((sheet.tile(index)?, [0, a, 0, b, 0, c, 0, d], 1.0));
//! }
//! let shores = WangSet::new(Kind::Corner, tiles);
//!
//! let mut ground = GridLayer::new([16, 16])?;
//! ground.fill([0, 0], [8, 8], &sheet.tile(0)?)?;
//! shores.paint(&mut ground, [3, 3], Spot::TopLeft, WATER);
//! assert_eq!(shores.terrain_at(&ground, [2, 2], Spot::BottomRight), Some(WATER));
//! # Ok::<(), Error>(())
//! ```

mod painter;
mod spot;
mod wang_set;

#[cfg(feature = "tiled-core")]
pub(crate) use spot::flipped;
pub use spot::{Kind, Spot};
pub use wang_set::WangSet;

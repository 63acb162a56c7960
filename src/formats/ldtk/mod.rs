//! Loads levels made in [LDtk](https://ldtk.io) 0.9 to 1.5, as a [`Scene`](crate::Scene) and the
//! data that a game needs.
//!
//! ```no_run
//! use multiplane::formats::ldtk;
//!
//! let level = ldtk::open("game.ldtk", "Meadow")?;
//! let start = level.entity("Start").expect("an entity").position();
//! let walls = level.layer("Walls").expect("an IntGrid layer");
//! let is_blocked = walls.value_at(start) != 0;
//! # Ok::<(), multiplane::Error>(())
//! ```

mod art;
mod background;
mod builder;
mod entities;
mod entity;
mod fields;
mod info;
mod layer;
mod level;
mod open;
mod project;
mod schema;
mod stacking;
mod tileset;
mod walls;

pub use entity::Entity;
pub use info::{Direction, LevelInfo, Neighbour};
pub use layer::LevelLayer;
pub use level::{Level, LevelData};
pub use open::open;
pub use tileset::{LevelTileset, TileData};

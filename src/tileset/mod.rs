//! Art: tilesets, and their tiles and animations.

mod clip;
mod edits;
mod flip;
mod set;
mod tile;
mod timeline;

pub use clip::Clip;
pub(crate) use edits::tilesets_written_since;
pub use flip::Flip;
#[cfg(feature = "tiled")]
pub(crate) use set::Sizing;
pub use set::Tileset;
pub(crate) use set::WeakTileset;
pub use tile::Tile;
pub(crate) use tile::TileKey;
pub(crate) use timeline::Timeline;

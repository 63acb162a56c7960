//! Art: tilesets, their tiles and animations, and the atlas that a renderer packs them into.

pub(crate) mod atlas;
mod clip;
mod flip;
mod picture;
mod set;
mod tile;
mod timeline;

pub use clip::Clip;
pub use flip::Flip;
pub(crate) use picture::{Picture, TexelRect};
#[cfg(feature = "tiled")]
pub(crate) use set::Sizing;
pub use set::Tileset;
pub use tile::Tile;
pub(crate) use tile::TileKey;
pub(crate) use timeline::Timeline;

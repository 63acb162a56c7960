//! Art: tilesets, and their tiles and animations.

mod clip;
mod edits;
mod flip;
mod frame_table;
mod lazy_image;
mod lineage;
mod reloading;
mod set;
mod source;
mod tile;
mod timeline;

pub use clip::Clip;
pub(crate) use edits::{NORMAL_MAP, tilesets_written_since};
pub use flip::Flip;
pub(crate) use lazy_image::LazyImage;
pub(crate) use lineage::PictureId;
pub(crate) use set::Sizing;
pub use set::Tileset;
pub(crate) use set::WeakTileset;
pub(crate) use source::{Part, Source, Stance};
pub use tile::Tile;
pub(crate) use tile::TileKey;
pub(crate) use timeline::Timeline;

//! Art: images, tilesets, tiles and clips, and the Aseprite codec.

#[cfg(feature = "aseprite")]
pub(crate) mod aseprite;
mod clip;
mod edits;
mod flip;
mod image;
mod lazy_image;
mod lineage;
mod maps;
#[cfg(any(feature = "aseprite", feature = "sheets"))]
pub(crate) mod markers;
mod picture;
mod set;
mod source;
#[cfg(test)]
pub(crate) mod testing;
mod tile;
mod timeline;

pub use self::image::Image;
pub use clip::Clip;
pub(crate) use edits::{revision_of_all_tilesets, tilesets_written_since};
pub use flip::Flip;
pub(crate) use lazy_image::LazyImage;
pub(crate) use lineage::PictureId;
pub(crate) use maps::{MapKind, MapKinds};
pub(crate) use picture::{Coverage, Picture};
pub(crate) use set::Sizing;
pub use set::Tileset;
pub(crate) use set::WeakTileset;
pub(crate) use source::{Part, Source, Stance};
pub use tile::Tile;
pub(crate) use tile::TileKey;
pub(crate) use timeline::Timeline;

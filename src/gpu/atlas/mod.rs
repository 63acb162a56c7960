//! Decides which pixels are on the GPU, and where. It knows of pictures and images, but not of
//! tiles.
//!
//! Small art shares the pages of the [`Atlas`], while a backdrop has [`ImageTextures`] of its own.
//! Both are uploaded on first use, and freed when their source is dropped. Art that has long gone
//! unused is evicted when the [`TextureCache`] is over its budget.

mod cache;
mod image_textures;
mod limits;
mod mipmaps;
mod packer;
mod pictures;
#[cfg(test)]
mod tests;
mod upload;

pub(crate) use cache::TextureCache;
pub(crate) use image_textures::ImageTextures;
pub(crate) use limits::Limits;
pub(crate) use mipmaps::Mipmaps;
pub(crate) use packer::{PAGE, Region};
pub(crate) use pictures::{Atlas, Entry};
pub(crate) use upload::Piece;
use upload::{Destination, Texels};

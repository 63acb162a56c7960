//! The small types that every other module shares.

mod area;
mod color;
mod error;
pub(crate) mod file;
mod identity;
mod image;
mod journal;
pub(crate) mod math;
mod rect;
#[cfg(test)]
pub(crate) mod testing;

pub use self::image::Image;
pub(crate) use area::Area;
pub use color::Color;
pub use error::{Error, ErrorKind, Result};
pub(crate) use identity::{Identity, WeakIdentity, unique_number};
pub(crate) use journal::Journal;
pub use math::PerAxis;
pub use rect::Rect;

//! Art and levels as their editors save them. Each format is a Cargo feature, and is read through a
//! [`Loader`](crate::loading::Loader), as Tiled's maps are.

#[cfg(any(feature = "sheets", feature = "ldtk"))]
mod json;
#[cfg(feature = "ldtk")]
pub mod ldtk;
#[cfg(any(feature = "sheets", feature = "ldtk"))]
mod lenient;
#[cfg(any(feature = "aseprite", feature = "sheets"))]
pub mod sprites;

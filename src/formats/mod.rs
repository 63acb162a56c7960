//! Loads LDtk levels and animated sprites, in the formats that their editors save. Each format has
//! a Cargo feature, and is read through a [`Loader`](crate::loading::Loader), as Tiled maps are.

#[cfg(any(feature = "sheets", feature = "ldtk"))]
mod json;
#[cfg(feature = "ldtk")]
pub mod ldtk;
#[cfg(any(feature = "sheets", feature = "ldtk"))]
mod lenient;
#[cfg(any(feature = "aseprite", feature = "sheets"))]
pub mod sprites;

//! Fonts and text labels. To draw text, add a [`Label`] to a
//! [`ShapesLayer`](crate::shapes::ShapesLayer).

mod bidi;
mod bitmap;
mod bmfont;
#[cfg(feature = "text")]
mod chords;
mod coverage;
mod distance_field;
mod face;
mod font;
mod glyph;
mod glyph_tiles;
mod grid_font;
mod icons;
mod label;
mod layout;
mod letters;
mod numerals;
#[cfg(feature = "text")]
mod open_type;
#[cfg(feature = "text")]
mod outline;
mod overwriting;
mod pixel_font;
#[cfg(feature = "text")]
mod pixel_grid;
mod shaper;
mod spans;
mod style;
mod unicode;

pub(crate) use face::Face;
pub use font::Font;
pub(crate) use glyph::{Glyph, Raster};
pub use grid_font::Pitch;
pub use label::Label;
pub use layout::Align;
pub(crate) use letters::Letters;
pub use letters::{Letter, LetterAt};
pub use style::Style;

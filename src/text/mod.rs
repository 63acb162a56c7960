//! Fonts, and labels to put in a [`ShapesLayer`](crate::shapes::ShapesLayer).

mod bidi;
mod bitmap;
mod bmfont;
mod face;
mod font;
mod label;
mod layout;
mod numerals;
#[cfg(feature = "text")]
mod outline;
mod overwriting;
mod pixel_font;
mod shaper;
#[cfg(feature = "text")]
mod stroke;
mod style;

pub use bitmap::Pitch;
pub(crate) use face::{Face, Raster};
pub use font::Font;
pub use label::Label;
pub use layout::Align;
pub(crate) use layout::Glyph;
pub use style::Style;

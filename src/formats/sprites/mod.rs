//! Animated sprites: Aseprite files, and packed sheets with JSON from Aseprite or TexturePacker.
//!
//! ```no_run
//! use multiplane::formats::sprites::SpriteSheet;
//! use multiplane::*;
//!
//! let knight = SpriteSheet::open("knight.aseprite")?;
//! let mut actors = CharactersLayer::new();
//! let hero = actors.add(Character::from_clip(knight.clip("idle").expect("a tag"), 0.0));
//! # Ok::<(), Error>(())
//! ```

#[cfg(feature = "aseprite")]
mod aseprite;
mod draft;
mod frame;
#[cfg(feature = "sheets")]
mod packed;
mod sheet;

pub use frame::{Frame, Slice};
pub use sheet::SpriteSheet;

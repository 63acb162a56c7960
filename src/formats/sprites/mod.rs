//! Loads animated sprites: Aseprite files, animated GIFs, and packed sheets in JSON, XML or
//! `.atlas` files.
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
#[cfg(feature = "sheets")]
mod cutting;
mod draft;
#[cfg(feature = "sheets")]
mod exported_tags;
mod finish;
mod frame;
#[cfg(feature = "sheets")]
mod gif;
#[cfg(feature = "sheets")]
mod json_sheet;
#[cfg(feature = "sheets")]
mod pages;
mod play_order;
mod sheet;
#[cfg(feature = "sheets")]
mod text_atlas;
#[cfg(feature = "sheets")]
mod xml_atlas;

pub use frame::{Frame, Slice};
pub use sheet::SpriteSheet;

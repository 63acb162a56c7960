//! The small types that every other module shares.

mod area;
mod box_index;
mod builders;
mod color;
mod draw_clock;
mod error;
pub(crate) mod file;
mod file_kind;
mod identity;
mod journal;
mod list;
pub(crate) mod math;
pub(crate) mod paths;
mod placement;
mod rect;
mod revised;
#[cfg(any(feature = "tiled-core", feature = "sheets"))]
pub(crate) mod text;
mod usage;
mod vector;

pub(crate) use area::Area;
pub(crate) use box_index::{BoxIndex, BoxList, found_or_all};
pub(crate) use builders::field_builders;
pub use color::Color;
pub(crate) use draw_clock::DrawClock;
pub use error::{Error, ErrorKind, Result};
pub use file_kind::FileKind;
#[cfg(feature = "tiled-core")]
pub(crate) use file_kind::json_in;
pub(crate) use identity::{Identity, Watchlist, unique_number};
pub(crate) use journal::Journal;
pub(crate) use list::LISTS_USED;
pub use list::{Handle, List, ListKey};
pub(crate) use placement::{Placement, placement_methods, properties};
pub use rect::Rect;
pub(crate) use revised::Revised;
pub(crate) use usage::Usage;
pub use vector::{Convert, PerAxis, Vec2Like};

//! Loading for all formats: the [`Loader`] and its [`Cache`], streaming a [`World`] of maps, live
//! reload, and custom [`Properties`].
// Each format uses only part of this module, so dead code can be found only in a build with all the
// formats.
#![cfg_attr(
    not(all(feature = "tiled-core", feature = "ldtk", feature = "aseprite", feature = "sheets")),
    allow(dead_code, unused_imports)
)]

mod asset;
mod baseline;
mod cache;
mod files;
mod layout;
mod level_format;
mod loader;
mod members;
mod merge_layers;
mod origin;
mod place;
mod properties;
mod reload;
mod reload_state;
mod room;
mod stamps;
mod tile_keys;
mod tileset_diff;
mod versions;
mod warnings;
mod world;
mod world_reload;

pub use asset::Asset;
pub(crate) use baseline::{Keys, Renumbering};
pub use cache::Cache;
pub(crate) use cache::Shared;
pub(crate) use files::Files;
pub use level_format::LevelFormat;
pub(crate) use level_format::RoomData;
pub use loader::Loader;
pub(crate) use loader::Options;
pub use origin::Reloadable;
pub(crate) use origin::{Origin, Reload};
pub use place::Place;
pub use properties::{EntityRef, Properties, Value};
pub(crate) use properties::{Property, Table};
pub(crate) use reload_state::ReloadState;
pub use room::Room;
pub(crate) use tile_keys::TileKeys;
pub use world::World;
pub use world_reload::Changes;
#[cfg(feature = "assets")]
pub(crate) use {loader::list_files, stamps::stamp_on_disk};

pub use crate::base::FileKind;

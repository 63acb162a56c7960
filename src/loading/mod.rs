//! What the loaders of all formats share: where files come from, a cache, worlds that stream, live
//! reload, and custom properties.

mod baseline;
mod cache;
mod files;
mod layout;
mod level;
mod loader;
mod members;
mod place;
mod properties;
mod reload;
mod room;
mod stamps;
mod versions;
mod warnings;
mod world;

pub(crate) use baseline::{Keys, Renumbering};
pub use cache::Cache;
pub(crate) use cache::Shared;
pub(crate) use files::{Files, local_path};
pub use level::Level;
pub(crate) use level::LevelData;
pub use loader::Loader;
pub(crate) use loader::Options;
pub use place::Place;
pub use properties::{Properties, Value};
pub(crate) use properties::{Property, Table};
pub(crate) use reload::Record;
pub use room::Room;
pub use world::World;

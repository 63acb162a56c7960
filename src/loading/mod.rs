//! What the loaders of all formats share: where files come from, and custom properties.

mod cache;
mod files;
mod loader;
mod properties;
mod stamps;
mod versions;
mod warnings;

pub use cache::Cache;
pub(crate) use cache::Shared;
pub(crate) use files::{Files, local_path};
pub use loader::Loader;
pub(crate) use loader::Options;
pub use properties::{Properties, Value};
pub(crate) use properties::{Property, Table};

//! What the loaders of all formats share: where files come from, and custom properties.

mod files;
mod loader;
mod properties;
mod warnings;

pub(crate) use files::{Files, local_path};
pub use loader::Loader;
pub(crate) use loader::Options;
pub use properties::{Properties, Value};
pub(crate) use properties::{Property, Table};

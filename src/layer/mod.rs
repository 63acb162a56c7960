//! The facade trait [`Layer`], and the kinds of layer behind it.

mod characters;
mod facade;
mod grid;
mod image;
mod options;
mod periods;
mod settings;
pub mod swarm;
#[cfg(test)]
pub(crate) mod testing;
mod texel_snap;
mod view;

pub use self::image::{Fill, ImageLayer};
pub use characters::{Character, CharacterId, CharactersLayer, Light, Shadows, Sort};
pub(crate) use facade::Sealed;
pub use facade::{AnyLayer, Layer};
#[cfg(feature = "tiled")]
pub(crate) use grid::{CHUNK_SIDE, Lattice};
pub use grid::{GridLayer, Orientation, RenderOrder, Stagger};
pub use options::{Repeat, ViewAnchor};
pub(crate) use settings::Settings;
pub use view::LayerView;
pub(crate) use view::SceneView;

//! The facade trait [`Layer`], and the kinds of layer behind it.

mod canvas;
mod characters;
mod facade;
mod grid;
mod image;
mod link;
mod options;
mod periods;
mod settings;
mod shadows;
pub mod shapes;
mod store;
pub mod swarm;
#[cfg(test)]
pub(crate) mod testing;
mod texel_snap;
mod view;

pub use self::image::{Fill, ImageLayer};
pub(crate) use canvas::Canvas;
pub use characters::{Character, CharacterId, CharactersLayer, Sort};
pub use facade::{AnyLayer, Layer};
pub(crate) use facade::{DrawInput, Sealed};
pub(crate) use grid::{CHUNK_SIDE, Lattice};
pub use grid::{GridLayer, Orientation, RenderOrder, Stagger};
pub use link::Role;
pub(crate) use link::{Floors, Interleaving, Link};
pub use options::{Repeat, ViewAnchor};
pub(crate) use settings::Settings;
pub use shadows::{Light, Shadows};
pub use view::LayerView;
pub(crate) use view::SceneView;

//! The facade trait [`Layer`], and the kinds of layer behind it.

mod canvas;
mod characters;
mod drawable;
mod facade;
mod grid;
mod image;
mod link;
pub mod meshes;
mod occlusion;
mod options;
mod periods;
mod settings;
mod shadows;
pub mod shapes;
mod sprite;
mod store;
pub mod swarm;
#[cfg(test)]
pub(crate) mod testing;
mod texel_snap;
mod view;

pub use self::image::{Fill, ImageLayer};
pub(crate) use canvas::Canvas;
pub use characters::{Character, CharacterId, CharactersLayer, Socket};
pub(crate) use drawable::{DrawInput, Drawable, EmitContext, Plan, PlanInput};
pub(crate) use facade::Sealed;
use facade::impl_layer;
pub use facade::{AnyLayer, Layer, LinkHost, Linkable};
#[cfg(any(feature = "tiled-core", feature = "ldtk"))]
pub(crate) use grid::CHUNK_SIDE;
#[cfg(feature = "tiled-core")]
pub(crate) use grid::Lattice;
pub use grid::{GridLayer, Orientation, RenderOrder, Stagger};
pub use link::Role;
pub(crate) use link::{DepthSorted, Floor, Floors, Interleaving, Link, Picked};
pub(crate) use occlusion::Occlusion;
pub(crate) use options::{Framing, ViewSize};
pub use options::{Repeat, ViewAnchor};
pub(crate) use settings::Settings;
pub use shadows::{ShadowSource, Shadows};
pub use sprite::Sort;
pub use view::LayerView;
pub(crate) use view::SceneView;

//! Draws 2D worlds through raw OpenGL, inside a game loop that someone else owns.
//!
//! A [`Scene`] is a stack of layers with parallax, behind the facade trait [`Layer`]:
//!
//! - a [`GridLayer`] holds tiles in cells,
//! - a [`CharactersLayer`] holds sprites that move freely,
//! - an [`ImageLayer`] holds a backdrop,
//! - a [`SwarmLayer`] holds bullets, rain or sparks by the million,
//! - a [`MeshLayer`] holds textured triangles, for rigs, ropes and trails,
//! - a [`ShapesLayer`] holds [`text`], shapes and panels.
//!
//! Art comes from a [`Tileset`] or an [`Image`]. A [`Camera`] says which part of the scene is seen,
//! and where on the screen. [`lighting`] has lamps and walls, and [`effects`] has groups and
//! shaders. All of those are plain data. A [`Renderer`] draws them in your OpenGL context, or a
//! [`Window`] opens a context for you. The repository's `docs` folder has a tutorial and a manual.
//!
//! Lengths are in pixels with y going down, times are in seconds, and angles are in radians,
//! clockwise. Vectors are returned as [`glm`]'s, which [convert](Convert) to a game's own types.
//! Arguments can also be arrays, tuples and [other forms](Vec2Like).
//!
//! # Features
//!
//! Every feature is on by default, except `glam` and `mint`. With none, the library depends on no
//! windowing crate, map parser or C code. `docs/embedding.md` says what each feature adds.

mod art;
#[cfg(feature = "assets")]
pub mod assets;
mod base;
mod camera;
mod effect;
#[cfg(any(feature = "aseprite", feature = "sheets", feature = "ldtk"))]
pub mod formats;
mod frame;
mod gl;
mod gpu;
mod host;
pub mod input;
mod layer;
pub mod lighting;
#[cfg(feature = "loading")]
pub mod loading;
mod scene;
pub mod terrain;
pub mod text;
#[cfg(feature = "tiled-core")]
pub mod tiled;

/// Characters among tiles: see [`Scene::link`].
pub mod depth {
    pub use crate::layer::{LinkHost, Linkable, Role};
    pub use crate::scene::Hit;
}

/// Groups of layers, shaders, effects, and textures to draw into.
pub mod effects {
    pub use crate::base::{Handle, List, ListKey};
    pub use crate::effect::{Bloom, Effect, Grade, Mask, RenderTexture, Shader, Uniform};
    pub use crate::scene::Group;
}

pub use nalgebra_glm as glm;

pub use art::{Clip, Flip, Image, Tile, Tileset};
pub use base::{Color, Convert, Error, ErrorKind, PerAxis, Rect, Result, Vec2Like};
pub use camera::{Camera, Scaling, Viewport};
pub use frame::Preparation;
pub use gl::{Driver, Renderer, Stats};
pub use gpu::{Blend, Filter};
#[cfg(offscreen)]
pub use host::Offscreen;
#[cfg(feature = "window")]
pub use host::Window;
#[cfg(all(feature = "window", target_os = "android"))]
pub use host::android;
pub use input::{Button, Input, Key};
pub use layer::{
    AnyLayer, Character, CharacterId, CharactersLayer, Fill, GridLayer, ImageLayer, Layer,
    LayerView, Orientation, RenderOrder, Repeat, ShadowSource, Shadows, Socket, Sort, Stagger,
    ViewAnchor,
};
pub use layer::{meshes, shapes, swarm};
pub use scene::{LayerId, Scene};
#[doc(inline)]
pub use {meshes::MeshLayer, shapes::ShapesLayer, swarm::SwarmLayer};

/// Has the code in the README and the manual compiled and run with the other examples.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/camera.md")]
#[doc = include_str!("../docs/characters.md")]
#[doc = include_str!("../docs/coordinates.md")]
#[doc = include_str!("../docs/depth.md")]
#[doc = include_str!("../docs/effects.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/layers.md")]
#[doc = include_str!("../docs/ldtk.md")]
#[doc = include_str!("../docs/lighting.md")]
#[doc = include_str!("../docs/loading.md")]
#[doc = include_str!("../docs/meshes.md")]
#[doc = include_str!("../docs/painted-art.md")]
#[doc = include_str!("../docs/shaders.md")]
#[doc = include_str!("../docs/shipping.md")]
#[doc = include_str!("../docs/sprites.md")]
#[doc = include_str!("../docs/swarms.md")]
#[doc = include_str!("../docs/text.md")]
#[doc = include_str!("../docs/tiled.md")]
#[doc = include_str!("../docs/troubleshooting.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/window.md")]
struct Manual;

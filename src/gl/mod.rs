//! [`Renderer`], and every OpenGL call in the crate.
//!
//! All of the `unsafe` here rests on one promise, made when a renderer is created: its context is
//! current whenever it is used. "The context is current" in a `SAFETY` line refers to that promise.
#![allow(unsafe_code)]

mod atlas;
mod backdrop;
mod batch_runner;
mod buffer;
mod context;
mod custom_source;
mod custom_uniforms;
mod framebuffer;
#[cfg(not(target_arch = "wasm32"))]
mod host_state;
#[cfg(feature = "offscreen")]
mod offscreen_target;
#[cfg(any(feature = "window", feature = "offscreen"))]
mod own_framebuffer;
mod pass_runner;
mod program;
mod programs;
mod renderer;
mod resources;
mod shading;
mod staging;
mod state;
mod stats;
mod targets;
mod texture;
mod unit_square;
mod uploader;
mod variant;
mod vertex_array;

#[cfg(any(feature = "window", feature = "offscreen"))]
pub(crate) use context::ADVICE;
#[cfg(feature = "offscreen")]
pub(crate) use offscreen_target::OffscreenTarget;
pub use renderer::Renderer;
pub use stats::Stats;

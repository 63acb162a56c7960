//! [`Renderer`], and every OpenGL call in the library.
//!
//! All of the `unsafe` here rests on one promise, made when a renderer is created: its context is
//! current whenever it is used. "The context is current" in a `SAFETY` line refers to that promise.
#![allow(unsafe_code)]

mod baseline;
mod blending;
mod cache;
mod call_runner;
mod context;
mod driver;
mod guest;
mod objects;
mod pass_runner;
mod program;
mod renderer;
mod resources;
mod state;
mod stats;
mod targets;
mod unit;
mod uploader;

#[cfg(all(any(feature = "window", offscreen), not(target_arch = "wasm32")))]
pub(crate) use context::ADVICE;
pub use driver::Driver;
#[cfg(offscreen)]
pub(crate) use guest::offscreen_target::OffscreenTarget;
pub use renderer::Renderer;
pub use stats::Stats;

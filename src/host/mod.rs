//! Somewhere to draw, for games that have no context of their own.
#![allow(unsafe_code)]

mod context;
#[cfg(all(feature = "offscreen", not(target_vendor = "apple")))]
mod egl_context;
#[cfg(feature = "window")]
mod event_loop;
#[cfg(feature = "offscreen")]
mod headless;
#[cfg(feature = "window")]
mod input;
#[cfg(feature = "window")]
mod key;
#[cfg(feature = "offscreen")]
mod offscreen;
#[cfg(feature = "window")]
mod pacing;
#[cfg(feature = "offscreen")]
mod previous_context;
#[cfg(all(feature = "offscreen", windows))]
mod wgl_context;
#[cfg(feature = "window")]
mod window;
#[cfg(feature = "window")]
mod window_context;

#[cfg(feature = "offscreen")]
pub use offscreen::Offscreen;
#[cfg(feature = "window")]
pub use {
    input::Input,
    key::{Button, Key},
    window::Window,
};

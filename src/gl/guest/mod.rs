//! The host's state and the host's framebuffer.

pub(super) mod backdrop;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod host_state;
#[cfg(feature = "offscreen")]
pub(super) mod offscreen_target;
#[cfg(any(feature = "window", feature = "offscreen"))]
pub(super) mod own_framebuffer;

//! Working as a guest in the host's context: saving its state, and reading its framebuffer.

pub(super) mod host_copy;
pub(super) mod host_format;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod host_state;
#[cfg(offscreen)]
pub(super) mod offscreen_target;
#[cfg(any(feature = "window", offscreen))]
pub(super) mod own_framebuffer;
#[cfg(target_arch = "wasm32")]
pub(super) mod provoking_vertex;

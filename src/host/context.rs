//! The context attributes and error messages that `Window` and `Offscreen` share.
#![cfg_attr(
    all(target_vendor = "apple", not(feature = "window")),
    expect(dead_code, reason = "no EGL device, no window")
)]

use std::fmt;

use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};

use crate::base::{Error, ErrorKind};
use crate::gl::ADVICE;

/// The kinds of context to ask glutin for, best first: OpenGL 3.3 core, then OpenGL ES 3.0.
pub(super) fn requests() -> [ContextAttributesBuilder; 2] {
    let request = |api| ContextAttributesBuilder::new().with_context_api(api);
    [
        request(ContextApi::OpenGl(Some(Version::new(3, 3)))).with_profile(GlProfile::Core),
        request(ContextApi::Gles(Some(Version::new(3, 0)))),
    ]
}

pub(super) fn no_context(cause: impl fmt::Display) -> Error {
    Error::new(
        ErrorKind::Graphics,
        format_args!("cannot get an OpenGL context ({cause}); {ADVICE}"),
    )
}

pub(super) fn lost_context(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Graphics, format_args!("the OpenGL context has stopped working: {cause}"))
}

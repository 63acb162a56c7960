//! A context with no visible window: on an EGL device if possible, or else on a hidden window.

use std::ffi::{CStr, c_void};

#[cfg(not(target_vendor = "apple"))]
use super::egl_context::EglContext;
#[cfg(windows)]
use super::wgl_context::WglContext;
use crate::base::Result;
use crate::gl::Renderer;
#[cfg(all(feature = "window", not(windows)))]
use crate::host::window::{event_loop::Events, native::Surface};

pub(super) enum Headless {
    #[cfg(not(target_vendor = "apple"))]
    Egl(EglContext),
    #[cfg(windows)]
    Wgl(WglContext),
    #[cfg(all(feature = "window", not(windows)))]
    Hidden { surface: Box<Surface>, _events: Events },
}

impl Headless {
    /// Opens a context, and leaves it current.
    #[cfg(windows)]
    pub fn open() -> Result<(Self, Renderer)> {
        // Windows has EGL only if the game ships it, so EGL's error is not worth reporting.
        Self::on_device().or_else(|_| {
            WglContext::open().map(|(context, renderer)| (Self::Wgl(context), renderer))
        })
    }

    /// Opens a context, and leaves it current.
    #[cfg(all(target_vendor = "apple", feature = "window"))]
    pub fn open() -> Result<(Self, Renderer)> {
        Self::in_hidden_window()
    }

    #[cfg(all(target_vendor = "apple", not(feature = "window")))]
    pub fn open() -> Result<(Self, Renderer)> {
        let cause = "on macOS an Offscreen opens a hidden window, so it needs the `window` feature";
        Err(crate::base::Error::new(crate::base::ErrorKind::Graphics, cause))
    }

    /// Opens a context, and leaves it current.
    #[cfg(not(any(windows, target_vendor = "apple")))]
    pub fn open() -> Result<(Self, Renderer)> {
        let opened = Self::on_device();
        #[cfg(feature = "window")]
        let opened = opened.or_else(|error| {
            Self::in_hidden_window().map_err(|cause| {
                let both = format_args!("{error}. Nor would a hidden window do: {cause}");
                crate::base::Error::new(error.kind(), both)
            })
        });
        opened
    }

    pub fn make_current(&self) -> Result<()> {
        match *self {
            #[cfg(not(target_vendor = "apple"))]
            Self::Egl(ref context) => context.make_current(),
            #[cfg(windows)]
            Self::Wgl(ref context) => context.make_current(),
            #[cfg(all(feature = "window", not(windows)))]
            Self::Hidden { ref surface, .. } => surface.make_current(),
        }
    }

    #[cfg_attr(
        all(target_vendor = "apple", not(feature = "window")),
        expect(unused_variables, reason = "there is no context")
    )]
    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        match *self {
            #[cfg(not(target_vendor = "apple"))]
            Self::Egl(ref context) => context.get_proc_address(name),
            #[cfg(windows)]
            Self::Wgl(ref context) => context.get_proc_address(name),
            #[cfg(all(feature = "window", not(windows)))]
            Self::Hidden { ref surface, .. } => surface.get_proc_address(name),
        }
    }

    #[cfg(not(target_vendor = "apple"))]
    fn on_device() -> Result<(Self, Renderer)> {
        EglContext::open().map(|(context, renderer)| (Self::Egl(context), renderer))
    }

    #[cfg(all(feature = "window", not(windows)))]
    fn in_hidden_window() -> Result<(Self, Renderer)> {
        let events = Events::deaf()?;
        let surface = Box::new(events.inside(Surface::hidden)?);
        let renderer = surface.new_renderer()?;
        Ok((Self::Hidden { surface, _events: events }, renderer))
    }
}

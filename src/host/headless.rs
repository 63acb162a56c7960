//! A context with no window: from an EGL device, which needs no display, or else from a hidden
//! window.

use super::context::no_context;
#[cfg(feature = "window")]
use super::window_context::WindowContext;
use crate::base::Result;
#[cfg(feature = "window")]
use crate::base::{Error, ErrorKind};
use crate::gl::Renderer;

pub(super) enum Headless {
    #[cfg(not(target_vendor = "apple"))]
    Device(glutin::api::egl::context::PossiblyCurrentContext),
    #[cfg(feature = "window")]
    Hidden(Box<WindowContext>),
}

impl Headless {
    /// Leaves it current.
    pub fn open() -> Result<(Self, Renderer)> {
        let opened = Self::on_device();
        #[cfg(feature = "window")]
        let opened = opened.or_else(|error| {
            let both = |cause| {
                Error::new(
                    ErrorKind::Graphics,
                    format_args!("{error}. Nor would a hidden window do: {cause}"),
                )
            };
            let (context, renderer) =
                WindowContext::open("multiplane", [1, 1].into(), false).map_err(both)?;
            Ok((Self::Hidden(Box::new(context)), renderer))
        });
        opened
    }

    pub fn make_current(&self) -> Result<()> {
        match *self {
            #[cfg(not(target_vendor = "apple"))]
            Self::Device(ref context) => {
                context.make_current_surfaceless().map_err(super::context::lost_context)
            }
            #[cfg(feature = "window")]
            Self::Hidden(ref context) => context.make_current(),
        }
    }

    #[cfg(target_vendor = "apple")]
    fn on_device() -> Result<(Self, Renderer)> {
        Err(no_context(
            "this platform has no EGL, so it takes the `window` feature and a hidden window",
        ))
    }

    #[cfg(not(target_vendor = "apple"))]
    fn on_device() -> Result<(Self, Renderer)> {
        use glutin::api::egl::{device::Device, display::Display};
        use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
        use glutin::prelude::*;

        let open = |device: Device| {
            // SAFETY: no native display or window is involved, so there is no handle to keep alive.
            let context = unsafe {
                let display = Display::with_device(&device, None).map_err(no_context)?;
                let mut context = Err(no_context("EGL has no configuration"));
                for (api, request) in
                    [Api::OPENGL, Api::GLES3].into_iter().zip(super::context::requests())
                {
                    let template = ConfigTemplateBuilder::new()
                        .with_api(api)
                        .with_surface_type(ConfigSurfaceTypes::empty());
                    let config = display
                        .find_configs(template.build())
                        .ok()
                        .and_then(|mut found| found.next());
                    if let Some(config) = config
                        && context.is_err()
                    {
                        context = display
                            .create_context(&config, &request.build(None))
                            .map_err(no_context);
                    }
                }
                context?.make_current_surfaceless().map_err(no_context)?
            };
            let display = glutin::display::GetGlDisplay::display(&context);
            // SAFETY: it is current, and `Offscreen` makes it so again before each use.
            let renderer = unsafe { Renderer::new(|name| display.get_proc_address(name)) }?;
            Ok((Self::Device(context), renderer))
        };
        let mut opened = Err(no_context("EGL has no device"));
        for device in Device::query_devices().map_err(no_context)? {
            opened = open(device);
            if opened.is_ok() {
                break;
            }
        }
        opened
    }
}

/// EGL frees a context, and all that is in it, only once it is no longer current.
#[cfg(not(target_vendor = "apple"))]
impl Drop for Headless {
    fn drop(&mut self) {
        use glutin::prelude::*;
        match self {
            Self::Device(context) if context.is_current() => {
                _ = context.make_not_current_in_place()
            }
            _ => {}
        }
    }
}

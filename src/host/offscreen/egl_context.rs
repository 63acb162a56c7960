//! A context on an EGL device, which needs no display.

use std::ffi::{CStr, c_void};

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::ContextAttributesBuilder;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;

use crate::base::Result;
use crate::gl::Renderer;
use crate::host::context;
use crate::host::context::{lost_context, no_context};

pub(super) struct EglContext(PossiblyCurrentContext);

impl EglContext {
    /// Opens a context on the first EGL device that supports the renderer, and leaves it current.
    pub fn open() -> Result<(Self, Renderer)> {
        let mut error = no_context("EGL has no device");
        for device in Device::query_devices().map_err(no_context)? {
            for (api, request) in [Api::OPENGL, Api::GLES3].into_iter().zip(context::requests()) {
                match Self::on(&device, api, request) {
                    Ok(opened) => return Ok(opened),
                    Err(cause) => error = cause,
                }
            }
        }
        Err(error)
    }

    pub fn make_current(&self) -> Result<()> {
        self.0.make_current_surfaceless().map_err(lost_context)
    }

    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.0.display().get_proc_address(name)
    }

    fn on(
        device: &Device,
        api: Api,
        request: ContextAttributesBuilder,
    ) -> Result<(Self, Renderer)> {
        let template = ConfigTemplateBuilder::new()
            .with_api(api)
            .with_surface_type(ConfigSurfaceTypes::empty());
        // SAFETY: no native display or window is involved, so there is no handle to keep alive. The
        // context is current, and `Offscreen` makes it so again before each use.
        unsafe {
            let display = Display::with_device(device, None).map_err(no_context)?;
            let config = display.find_configs(template.build()).map_err(no_context)?.next();
            let config = config.ok_or_else(|| no_context("EGL has no configuration"))?;
            let context =
                display.create_context(&config, &request.build(None)).map_err(no_context)?;
            let context = Self(context.make_current_surfaceless().map_err(no_context)?);
            Ok((context, Renderer::new(|name| display.get_proc_address(name))?))
        }
    }
}

/// Releases the context, since EGL does not free a context or its objects while it is current.
impl Drop for EglContext {
    fn drop(&mut self) {
        if self.0.is_current() {
            _ = self.0.make_not_current_in_place();
        }
    }
}

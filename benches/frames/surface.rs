//! The host: an EGL pbuffer, with no event loop.

use std::time::Duration;

use glow::HasContext;
use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, Version};
use glutin::display::{AsRawDisplay, RawDisplay};
use glutin::prelude::*;
use glutin::surface::{AsRawSurface, PbufferSurface, RawSurface, SurfaceAttributesBuilder};
use multiplane::Renderer;

use crate::Result;

pub const SIZE: [u32; 2] = [1280, 720];

pub struct Surface {
    pub renderer: Renderer,
    gl: glow::Context,
    timer: glow::Query,
    is_hardware: bool,
    display: Display,
    _context: PossiblyCurrentContext,
    pbuffer: glutin::api::egl::surface::Surface<PbufferSurface>,
}

#[allow(unsafe_code)]
impl Surface {
    pub fn open() -> Result<Self> {
        let device = Device::query_devices()?.next().ok_or("EGL has no device")?;
        let template = ConfigTemplateBuilder::new()
            .with_api(Api::OPENGL)
            .with_surface_type(ConfigSurfaceTypes::PBUFFER);
        let template = template.with_depth_size(0).with_stencil_size(0).build();
        let request = ContextAttributesBuilder::new()
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))));
        let size = SurfaceAttributesBuilder::<PbufferSurface>::new()
            .build(SIZE[0].try_into()?, SIZE[1].try_into()?);
        // SAFETY: no native handle is involved, and this context stays current until the process
        // ends.
        unsafe {
            let display = Display::with_device(&device, None)?;
            let config = display
                .find_configs(template)?
                .find(|config| config.alpha_size() == 8)
                .ok_or("EGL has no pbuffers")?;
            let pbuffer = display.create_pbuffer_surface(&config, &size)?;
            let context =
                display.create_context(&config, &request.build(None))?.make_current(&pbuffer)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            let renderer = Renderer::new(|name| display.get_proc_address(name))?;
            let timer = gl.create_query()?;
            let is_hardware = !device.extensions().contains("EGL_MESA_device_software");
            Ok(Self { renderer, gl, timer, is_hardware, display, _context: context, pbuffer })
        }
    }

    pub fn clear(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.clear(glow::COLOR_BUFFER_BIT) };
    }

    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.gl.finish() };
    }

    /// Calls `eglSwapBuffers` and nothing else, since the probe stands in for that alone. glutin's
    /// own swap first asks EGL which API is bound, and that costs a system call.
    pub fn swap(&self) -> Result<()> {
        let (RawDisplay::Egl(display), RawSurface::Egl(pbuffer)) =
            (self.display.raw_display(), self.pbuffer.raw_surface())
        else {
            unreachable!("both were made by EGL")
        };
        // SAFETY: both handles are live, and the context is current.
        match unsafe { self.display.egl().SwapBuffers(display, pbuffer) } {
            0 => Err("eglSwapBuffers failed".into()),
            _ => Ok(()),
        }
    }

    /// Whether the device says that it is a GPU, and not a rasteriser in software.
    pub fn is_hardware(&self) -> bool {
        self.is_hardware
    }

    /// Runs `work` inside a timer query. Its result waits for the GPU, and so is fetched later.
    pub fn timed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        // SAFETY: the context is current.
        unsafe { self.gl.begin_query(glow::TIME_ELAPSED, self.timer) };
        let outcome = work(self);
        // SAFETY: the context is current.
        unsafe { self.gl.end_query(glow::TIME_ELAPSED) };
        outcome
    }

    /// How long the GPU took over the last work that was [timed](Self::timed).
    pub fn gpu_time(&self) -> Duration {
        // SAFETY: the context is current.
        Duration::from_nanos(
            unsafe { self.gl.get_query_parameter_u32(self.timer, glow::QUERY_RESULT) }.into(),
        )
    }

    pub fn driver(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.gl.get_parameter_string(glow::RENDERER) }
    }
}

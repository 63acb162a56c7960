//! A winit window with a glutin context on it.

use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use nalgebra_glm::UVec2;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::context;
use super::context::{lost_context, no_context};
use super::event_loop::Events;
use crate::base::{Error, ErrorKind, Result};
use crate::gl::Renderer;

/// The fields are dropped in this order, each before what it was made from.
pub(super) struct WindowContext {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
    events: Events,
}

impl WindowContext {
    /// Leaves its context current.
    pub fn open(title: &str, size: UVec2, is_visible: bool) -> Result<(Self, Renderer)> {
        const ADVICE: &str = if cfg!(any(windows, target_vendor = "apple")) {
            "it must be opened on the main thread"
        } else {
            "it must be opened on the main thread, and needs libxkbcommon-x11 or Wayland"
        };
        if size.min() == 0 || size.max() > 16_384 {
            let cause = format!("a window cannot be {}x{} pixels", size.x, size.y);
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_visible(is_visible)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        // winit panics off the main thread, and where one of the libraries that it loads is missing.
        let opened = panic::catch_unwind(AssertUnwindSafe(|| Self::with_attributes(attributes)))
            .map_err(|_| {
            Error::new(ErrorKind::NoDisplay, format_args!("cannot open a window: {ADVICE}"))
        })??;
        // SAFETY: the context is current, and both hosts make it so again before each use.
        let renderer = unsafe { Renderer::new(|name| opened.get_proc_address(name)) }?;
        Ok((opened, renderer))
    }

    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.context.display().get_proc_address(name)
    }

    pub fn make_current(&self) -> Result<()> {
        if self.context.is_current() {
            Ok(())
        } else {
            self.context.make_current(&self.surface).map_err(lost_context)
        }
    }

    pub fn is_on_wayland(&self) -> bool {
        self.window
            .window_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
    }

    /// Waits up to `timeout` for events, and handles those that have come. Returns whether the
    /// system still wants the program to run.
    pub fn pump(&self, timeout: Duration, on_event: impl FnMut(WindowEvent)) -> bool {
        self.events.pump(self.window.id(), timeout, on_event)
    }

    /// Gives the framebuffer the window's size, and returns that in physical pixels.
    pub fn fit_surface(&self) -> UVec2 {
        let size = self.window.inner_size();
        if let (Some(width), Some(height)) =
            (NonZeroU32::new(size.width), NonZeroU32::new(size.height))
        {
            self.surface.resize(&self.context, width, height);
        }
        UVec2::new(size.width, size.height)
    }

    /// Sets whether [`present`](Self::present) waits for the screen's refresh.
    pub fn set_swap_waits(&self, waits: bool) {
        let interval =
            if waits { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        // A driver may have the last word on this, and the window works either way.
        if self.make_current().is_ok() {
            _ = self.surface.set_swap_interval(&self.context, interval);
        }
    }

    pub fn present(&self) -> Result<()> {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context).map_err(lost_context)
    }

    fn with_attributes(attributes: WindowAttributes) -> Result<Self> {
        let events = Events::new(attributes.visible)?;
        let made = events.inside(|active| make_window(active, attributes));
        let (window, config) = made.ok_or_else(|| no_context("the event loop did not start"))??;

        let display = config.display();
        let handle = window.window_handle().map_err(no_context)?.as_raw();
        let surface =
            window.build_surface_attributes(SurfaceAttributesBuilder::new()).map_err(no_context)?;
        let [best, other] = context::requests().map(|request| request.build(Some(handle)));
        // SAFETY: the window outlives both, by the order of the fields.
        unsafe {
            let context = display
                .create_context(&config, &best)
                .or_else(|_| display.create_context(&config, &other))
                .map_err(no_context)?;
            let surface = display.create_window_surface(&config, &surface).map_err(no_context)?;
            let context = context.make_current(&surface).map_err(no_context)?;
            Ok(Self { context, surface, window, events })
        }
    }
}

/// EGL and GLX free a context and its surface only once they are no longer current.
impl Drop for WindowContext {
    fn drop(&mut self) {
        if self.context.is_current() {
            _ = self.context.make_not_current_in_place();
        }
    }
}

fn make_window(active: &ActiveEventLoop, attributes: WindowAttributes) -> Result<(Window, Config)> {
    let template =
        ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
        configs.min_by_key(extras).expect("glutin reports an error rather than no configuration")
    };
    // A thread can switch between an `Offscreen` and a window only if both use EGL.
    let preference =
        if cfg!(windows) { ApiPreference::FallbackEgl } else { ApiPreference::PreferEgl };
    let builder =
        DisplayBuilder::new().with_preference(preference).with_window_attributes(Some(attributes));
    let (window, config) = builder.build(active, template, plainest).map_err(no_context)?;
    Ok((window.ok_or_else(|| no_context("no window was made"))?, config))
}

/// What a configuration has beyond 8 bits of red, green and blue, worst first. Drivers list those
/// with deeper colours before the others.
fn extras(config: &Config) -> (bool, bool, u8, u8, u8) {
    let is_plain = matches!(
        config.color_buffer_type(),
        Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 })
    );
    let is_software = !config.hardware_accelerated();
    (is_software, !is_plain, config.num_samples(), config.alpha_size(), config.depth_size())
}

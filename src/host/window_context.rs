//! A winit window with a glutin context on it.

use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use nalgebra_glm::UVec2;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes, WindowId};

use super::context::{self, lost_context, no_context};
use crate::base::{Error, ErrorKind, Result};
use crate::gl::Renderer;

/// The fields are dropped in this order, each before what it was made from.
pub(super) struct WindowContext {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub window: Window,
    events: EventLoop<()>,
}

/// Hands winit's calls to two closures.
struct Handler<Resumed, Event>(Resumed, Event);

impl WindowContext {
    /// Leaves its context current.
    pub fn open(title: &str, size: UVec2, is_visible: bool) -> Result<(Self, Renderer)> {
        if size.min() == 0 || size.max() > 16_384 {
            return Err(Error::new(
                ErrorKind::Argument,
                format!("a window cannot be {}x{} pixels", size.x, size.y),
            ));
        }
        let attributes = Window::default_attributes().with_title(title).with_visible(is_visible);
        let attributes = attributes.with_inner_size(LogicalSize::new(size.x, size.y));
        // winit panics off the main thread, and where one of the libraries that it loads is
        // missing.
        let opened = panic::catch_unwind(AssertUnwindSafe(|| Self::with_attributes(&attributes)))
            .unwrap_or_else(|_| {
                let advice =
                    "it must be opened on the main thread and, on Linux, needs libxkbcommon-x11 or Wayland";
                Err(Error::new(ErrorKind::NoDisplay, format_args!("cannot open a window: {advice}")))
            })?;
        let display = opened.context.display();
        // SAFETY: the context is current, and both hosts make it so again before each use.
        let renderer = unsafe { Renderer::new(|name| display.get_proc_address(name)) }?;
        Ok((opened, renderer))
    }

    pub fn make_current(&self) -> Result<()> {
        if self.context.is_current() {
            Ok(())
        } else {
            self.context.make_current(&self.surface).map_err(lost_context)
        }
    }

    /// Handles the events that are waiting. Returns whether the system still wants the program to
    /// run.
    pub fn pump(&mut self, on_event: impl FnMut(WindowEvent)) -> bool {
        let mut handler = Handler(|_: &ActiveEventLoop| {}, on_event);
        matches!(
            self.events.pump_app_events(Some(Duration::ZERO), &mut handler),
            PumpStatus::Continue
        )
    }

    pub fn resize(&self, size: UVec2) {
        if let (Some(width), Some(height)) = (NonZeroU32::new(size.x), NonZeroU32::new(size.y)) {
            self.surface.resize(&self.context, width, height);
        }
    }

    pub fn set_vsync(&self, waits: bool) {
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

    fn with_attributes(attributes: &WindowAttributes) -> Result<Self> {
        let mut events = EventLoop::new().map_err(|cause| match cause {
            EventLoopError::RecreationAttempt => {
                Error::new(ErrorKind::Argument, "a program can open only one window")
            }
            _ => Error::new(ErrorKind::NoDisplay, "there is no display to open a window on"),
        })?;
        // Some platforms allow a window to be made only once the loop is running.
        let mut made = None;
        for _ in 0..100 {
            let on_resume = |active: &ActiveEventLoop| made = Some(make_window(active, attributes));
            events.pump_app_events(Some(Duration::from_millis(10)), &mut Handler(on_resume, drop));
            if made.is_some() {
                break;
            }
        }
        let (window, config) = made.ok_or_else(|| no_context("the event loop did not start"))??;

        let display = config.display();
        let handle = window.window_handle().map_err(no_context)?.as_raw();
        let surface = window.build_surface_attributes(Default::default()).map_err(no_context)?;
        // SAFETY: the window outlives both, by the order of the fields.
        let (context, surface) = unsafe {
            let [best, other] = context::requests().map(|request| request.build(Some(handle)));
            let context = display
                .create_context(&config, &best)
                .or_else(|_| display.create_context(&config, &other));
            (
                context.map_err(no_context)?,
                display.create_window_surface(&config, &surface).map_err(no_context)?,
            )
        };
        Ok(Self {
            context: context.make_current(&surface).map_err(no_context)?,
            surface,
            window,
            events,
        })
    }
}

fn make_window(
    active: &ActiveEventLoop,
    attributes: &WindowAttributes,
) -> Result<(Window, Config)> {
    let template =
        ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
        let extras =
            |config: &Config| (config.num_samples(), config.alpha_size(), config.depth_size());
        configs.min_by_key(extras).expect("glutin reports an error rather than no configuration")
    };
    // A thread can switch between an `Offscreen` and a window only if both use EGL.
    let preference =
        if cfg!(windows) { ApiPreference::FallbackEgl } else { ApiPreference::PreferEgl };
    let builder = DisplayBuilder::new()
        .with_preference(preference)
        .with_window_attributes(Some(attributes.clone()));
    let (window, config) = builder.build(active, template, plainest).map_err(no_context)?;
    Ok((window.ok_or_else(|| no_context("no window was made"))?, config))
}

impl<Resumed: FnMut(&ActiveEventLoop), Event: FnMut(WindowEvent)> ApplicationHandler
    for Handler<Resumed, Event>
{
    fn resumed(&mut self, active: &ActiveEventLoop) {
        self.0(active);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.1(event);
    }
}

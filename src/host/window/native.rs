//! A winit window with a glutin context, on the desktop and on Android.
//!
//! Android destroys the drawable while a game is suspended, but the context survives. After a long
//! sleep the context may be lost too, which shows as an error the next time that it is used.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::num::NonZeroU32;

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use nalgebra_glm::UVec2;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{CursorGrabMode, Icon, Window, WindowAttributes};

use crate::art::Image;
use crate::base::{Rect, Result};
use crate::gl::Renderer;
use crate::host::context::{self, lost_context, no_context};
use crate::input::Event;

type Drawable = glutin::surface::Surface<WindowSurface>;

/// The order of the fields is their drop order: each must be dropped before what it was made from.
pub(in crate::host) struct Surface {
    context: PossiblyCurrentContext,
    /// `None` while the game is suspended.
    drawable: Option<Drawable>,
    config: Config,
    pub window: Window,
    pub(super) health: Cell<Health>,
    holds_pointer: bool,
    text_caret: Option<Rect>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Health {
    /// The context has not presented a frame yet. A failure in this state is reported as an error,
    /// since a new context would fail in the same way.
    Unproven,
    Working,
    Lost,
}

impl Surface {
    /// Opens a visible window, and leaves its context current. `size` is in logical pixels.
    pub(super) fn open(active: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let size = LogicalSize::new(size.x, size.y);
        Self::with(
            active,
            Window::default_attributes().with_title(title.replace('\0', " ")).with_inner_size(size),
        )
    }

    /// Opens a hidden window, and leaves its context current.
    #[cfg(all(offscreen, not(windows)))]
    pub fn hidden(active: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_inner_size(LogicalSize::new(1, 1));
        Self::with(active, attributes.with_visible(false))
    }

    /// The context must be current.
    pub fn new_renderer(&self) -> Result<Renderer> {
        // SAFETY: the context is current, and `Window` and `Offscreen` make it so again before each
        // use.
        unsafe { Renderer::new(|name| self.get_proc_address(name)) }
    }

    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.config.display().get_proc_address(name)
    }

    pub fn make_current(&self) -> Result<()> {
        let drawable = self.drawable.as_ref().ok_or_else(|| lost_context("it is suspended"))?;
        if self.context.is_current() {
            return Ok(());
        }
        self.context.make_current(drawable).map_err(|cause| self.note_failure(cause))
    }

    pub(super) fn present(&self) -> Result<()> {
        let Some(drawable) = self.drawable.as_ref().filter(|_| !self.is_lost()) else {
            return Ok(());
        };
        let shown = self.make_current().and_then(|()| {
            self.window.pre_present_notify();
            drawable.swap_buffers(&self.context).map_err(|cause| self.note_failure(cause))
        });
        match shown {
            Ok(()) => self.health.set(Health::Working),
            Err(error) if !self.is_lost() => return Err(error),
            Err(error) => log::warn!("{error}"),
        }
        Ok(())
    }

    pub(super) fn is_lost(&self) -> bool {
        self.health.get() == Health::Lost
    }

    /// Replaces a lost context, and returns a renderer for the new one.
    pub(super) fn restore(&mut self) -> Result<Option<Renderer>> {
        self.suspend();
        self.context = new_context(&self.config, &self.window)?;
        self.health.set(Health::Unproven);
        self.resume()?;
        self.make_current()?;
        self.new_renderer().map(Some)
    }

    pub(super) fn is_suspended(&self) -> bool {
        self.drawable.is_none()
    }

    pub(super) fn suspend(&mut self) {
        self.release_context();
        self.drawable = None;
    }

    pub(super) fn resume(&mut self) -> Result<()> {
        if self.drawable.is_none() {
            let attributes = self.window.build_surface_attributes(SurfaceAttributesBuilder::new());
            let attributes = attributes.map_err(no_context)?;
            // SAFETY: the window outlives the drawable, by the order of the fields.
            let drawable =
                unsafe { self.config.display().create_window_surface(&self.config, &attributes) };
            self.drawable = Some(drawable.map_err(no_context)?);
        }
        Ok(())
    }

    pub(super) fn is_on_wayland(&self) -> bool {
        self.window
            .window_handle()
            .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
    }

    pub(super) fn set_pointer(&mut self, is_visible: bool, is_held: bool) {
        self.window.set_cursor_visible(is_visible && !is_held);
        // Each platform supports at least one of the two grab modes. A refused grab is tried again
        // at the next click.
        let modes: &[_] = if is_held {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            &[CursorGrabMode::None]
        };
        let is_granted = modes.iter().any(|&mode| self.window.set_cursor_grab(mode).is_ok());
        self.holds_pointer = is_held && is_granted;
    }

    /// The factor for raw mouse motion. X11 reports each movement twice to a window that has
    /// grabbed the pointer.
    pub(super) fn motion_scale(&self) -> f64 {
        let handle = self.window.window_handle().map(|handle| handle.as_raw());
        if self.holds_pointer && matches!(handle, Ok(RawWindowHandle::Xlib(_))) { 0.5 } else { 1.0 }
    }

    /// Resizes the framebuffer to the window, and returns the size in physical pixels.
    pub(super) fn fit(&self) -> UVec2 {
        let size = self.window.inner_size();
        if let Some(drawable) = &self.drawable
            && let Some(width) = NonZeroU32::new(size.width)
            && let Some(height) = NonZeroU32::new(size.height)
        {
            drawable.resize(&self.context, width, height);
        }
        UVec2::new(size.width, size.height)
    }

    /// Sets whether [`present`](Self::present) waits for the screen's refresh.
    pub(super) fn set_swap_waits(&self, waits: bool) {
        let interval =
            if waits { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        // The driver may refuse, and the window works either way.
        if let (Ok(()), Some(drawable)) = (self.make_current(), &self.drawable) {
            _ = drawable.set_swap_interval(&self.context, interval);
        }
    }

    pub(super) fn set_title(&self, title: &str) {
        // winit panics at a NUL on X11.
        self.window.set_title(&title.replace('\0', " "));
    }

    pub(super) fn set_icon(&self, icon: &Image) {
        let icon = Icon::from_rgba(icon.rgba().to_vec(), icon.size().x, icon.size().y);
        self.window.set_window_icon(icon.ok());
    }

    pub(super) fn set_size(&self, size: UVec2) {
        _ = self.window.request_inner_size(LogicalSize::new(size.x, size.y));
    }

    pub(super) fn set_min_size(&self, size: UVec2) {
        self.window.set_min_inner_size(Some(LogicalSize::new(size.x, size.y)));
    }

    pub(super) fn set_text_caret(&mut self, caret: Option<Rect>) {
        let before = std::mem::replace(&mut self.text_caret, caret);
        if before.is_some() != caret.is_some() {
            self.window.set_ime_allowed(caret.is_some());
        }
        if let Some(caret) = caret.filter(|_| before != caret) {
            let corner = PhysicalPosition::new(caret.min.x, caret.min.y);
            self.window
                .set_ime_cursor_area(corner, PhysicalSize::new(caret.size().x, caret.size().y));
        }
    }

    /// Always false: only a web page moves the focus to a separate text field.
    pub(super) fn has_lent_focus(&self) -> bool {
        false
    }

    /// Does nothing: a native window's typing arrives with its other events.
    pub(super) fn take_typing(&self, _: impl FnMut(Event)) {}

    fn with(active: &ActiveEventLoop, attributes: WindowAttributes) -> Result<Self> {
        let (window, config) = make_window(active, attributes)?;
        let mut surface = Self {
            context: new_context(&config, &window)?,
            drawable: None,
            config,
            window,
            health: Cell::new(Health::Unproven),
            holds_pointer: false,
            text_caret: None,
        };
        surface.resume()?;
        surface.make_current()?;
        Ok(surface)
    }

    fn note_failure(&self, cause: glutin::error::Error) -> crate::base::Error {
        if self.health.get() == Health::Working {
            self.health.set(Health::Lost);
        }
        lost_context(cause)
    }

    /// Makes the context not current. EGL and GLX do not free a context or its drawable while they
    /// are current.
    fn release_context(&self) {
        if self.context.is_current() {
            _ = self.context.make_not_current_in_place();
        }
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        self.release_context();
    }
}

fn new_context(config: &Config, window: &Window) -> Result<PossiblyCurrentContext> {
    let display = config.display();
    let handle = window.window_handle().map_err(no_context)?.as_raw();
    let [best, other] = context::requests().map(|request| request.build(Some(handle)));
    // SAFETY: the window outlives the context, by the order of a surface's fields.
    let context = unsafe {
        display.create_context(config, &best).or_else(|_| display.create_context(config, &other))
    };
    Ok(context.map_err(no_context)?.treat_as_possibly_current())
}

fn make_window(active: &ActiveEventLoop, attributes: WindowAttributes) -> Result<(Window, Config)> {
    let template =
        ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    #[cfg(target_os = "android")]
    let template = template.with_api(glutin::config::Api::GLES3);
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

/// A sort key that prefers a hardware configuration with plain 8-bit RGB and nothing extra. The
/// driver's own order will not do, since it lists deeper colours first.
fn extras(config: &Config) -> (bool, bool, u8, u8, u8) {
    let is_plain = matches!(
        config.color_buffer_type(),
        Some(ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 })
    );
    let is_software = !config.hardware_accelerated();
    (is_software, !is_plain, config.num_samples(), config.alpha_size(), config.depth_size())
}

//! A WGL context for `Offscreen` on Windows, where a context needs a window even if it never draws
//! there.
//!
//! The hidden window is made with Win32 calls, since winit would tie it to the main thread.

use std::ffi::{CStr, c_void};
use std::num::{NonZeroIsize, NonZeroU32};
use std::sync::{Mutex, PoisonError};
use std::{io, ptr};

use glutin::api::wgl::context::PossiblyCurrentContext;
use glutin::api::wgl::display::Display;
use glutin::api::wgl::surface::Surface;
use glutin::config::ConfigTemplateBuilder;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging as win32;

use crate::base::Result;
use crate::gl::Renderer;
use crate::host::context;
use crate::host::context::{lost_context, no_context};

/// The order of the fields is their drop order: each must be dropped before what it was made from.
pub(super) struct WglContext {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

struct HiddenWindow(Win32WindowHandle);

impl WglContext {
    /// Opens a context, and leaves it current.
    pub fn open() -> Result<(Self, Renderer)> {
        // Some drivers are not safe to initialise on two threads at once.
        static OPENING: Mutex<()> = Mutex::new(());
        let _turn = OPENING.lock().unwrap_or_else(PoisonError::into_inner);

        let window = HiddenWindow::new().map_err(no_context)?;
        let handle = RawWindowHandle::Win32(window.0);
        let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle);
        let attributes = SurfaceAttributesBuilder::<WindowSurface>::new().build(
            handle,
            NonZeroU32::MIN,
            NonZeroU32::MIN,
        );
        let [request, _] = context::requests();
        // SAFETY: the window outlives the surface and the context, by the order of the fields. The
        // context is current, and `Offscreen` makes it so again before each use.
        unsafe {
            let display = Display::new(WindowsDisplayHandle::new().into(), Some(handle))
                .map_err(no_context)?;
            let config = display.find_configs(template.build()).map_err(no_context)?.next();
            let config = config.ok_or_else(|| no_context("WGL has no pixel format"))?;
            let surface =
                display.create_window_surface(&config, &attributes).map_err(no_context)?;
            let context = display
                .create_context(&config, &request.build(Some(handle)))
                .map_err(no_context)?;
            let context = context.make_current(&surface).map_err(no_context)?;
            let renderer = Renderer::new(|name| display.get_proc_address(name))?;
            Ok((Self { context, surface, _window: window }, renderer))
        }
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
}

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let name = windows_sys::w!("multiplane offscreen");
        // SAFETY: zero is a valid value of each field of the class, and the name is static.
        unsafe {
            let instance = GetModuleHandleW(ptr::null());
            // This fails, harmlessly, for every window but the first.
            win32::RegisterClassW(&win32::WNDCLASSW {
                style: win32::CS_OWNDC,
                lpfnWndProc: Some(win32::DefWindowProcW),
                hInstance: instance,
                lpszClassName: name,
                ..std::mem::zeroed()
            });
            let window = win32::CreateWindowExW(
                0,
                name,
                name,
                win32::WS_POPUP,
                0,
                0,
                1,
                1,
                0,
                0,
                instance,
                ptr::null(),
            );
            let mut handle = Win32WindowHandle::new(
                NonZeroIsize::new(window).ok_or_else(io::Error::last_os_error)?,
            );
            handle.hinstance = NonZeroIsize::new(instance);
            Ok(Self(handle))
        }
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: a context is not `Send`, so this is the thread that made the window.
        unsafe { win32::DestroyWindow(self.0.hwnd.get()) };
    }
}

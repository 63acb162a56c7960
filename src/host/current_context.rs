//! Finds the OpenGL context that is current on this thread, to draw in it or to restore it later.
//!
//! Anyone may have made that context, so this module asks EGL, GLX, WGL or CGL directly. It never
//! loads one of those libraries, since a library that is not loaded cannot have made a context.
#![cfg_attr(not(offscreen), expect(dead_code, reason = "only an `Offscreen` switches contexts"))]

use std::ffi::{CStr, c_void};
use std::ptr::null_mut;
use std::sync::OnceLock;

use libloading::Library;

use crate::base::Result;
use crate::gl::Renderer;

type Handle = *mut c_void;

/// A context, with the display and surfaces that it is bound to.
#[derive(Clone, Copy, PartialEq)]
enum Binding {
    /// The number is the client API that `eglBindAPI` has selected.
    Egl(Surfaces, u32),
    Glx(Surfaces),
    Wgl {
        device: Handle,
        context: Handle,
    },
    Cgl(Handle),
}

#[derive(Clone, Copy, PartialEq)]
struct Surfaces {
    display: Handle,
    draw: Handle,
    read: Handle,
    context: Handle,
}

/// The library of a window system.
struct System {
    name: &'static str,
    library: OnceLock<Library>,
}

static EGL: System = System::new(if cfg!(windows) {
    "libEGL.dll"
} else if cfg!(target_os = "android") {
    "libEGL.so"
} else {
    "libEGL.so.1"
});
static GLX: System = System::new("libGLX.so.0");
static WGL: System = System::new("opengl32.dll");
static CGL: System = System::new("/System/Library/Frameworks/OpenGL.framework/OpenGL");

const EGL_DRAW: i32 = 0x3059;
const EGL_READ: i32 = 0x305A;

/// Calls a function of a window system, if its library is loaded.
macro_rules! call {
    ($system:ident.$name:ident($($argument:expr),*) -> $result:ty) => {
        $system.library().and_then(|library| {
            // SAFETY: each use gives the types that the function is specified to have.
            unsafe {
                let function = library.get::<unsafe extern "system" fn($(call!(@any $argument)),*) -> $result>(concat!(stringify!($name), "\0").as_bytes());
                function.ok().map(|function| function($($argument),*))
            }
        })
    };
    (@any $argument:expr) => { _ };
}

impl Renderer {
    /// Makes a renderer for the current OpenGL context, without a loader function. Use this under a
    /// framework that does not expose one, such as macroquad.
    ///
    /// The context may come from EGL, GLX, WGL or macOS's CGL. The errors are those of
    /// [`new`](Self::new).
    ///
    /// # Safety
    ///
    /// The context that is current during this call must be current on the calling thread whenever
    /// a method of the renderer is called.
    pub unsafe fn for_current_context() -> Result<Self> {
        let binding = Binding::current();
        let find = |name: &CStr| binding.and_then(|binding| binding.function(name));
        // SAFETY: the functions are those of the current context, and the caller makes the other
        // promise.
        unsafe { Self::new(|name| find(name).unwrap_or(null_mut()).cast_const()) }
    }
}

/// A guard that, when dropped, restores the context that was current when the guard was made. If no
/// context was current then, the guard does nothing, which saves a context switch next time.
pub(super) struct PreviousContext(Option<Binding>);

impl PreviousContext {
    pub fn leave() -> Self {
        let previous = Binding::current();
        // EGL refuses to bind a context while GLX has one.
        if let Some(Binding::Glx(surfaces)) = previous {
            Binding::Glx(surfaces.released()).bind();
        }
        Self(previous)
    }
}

impl Drop for PreviousContext {
    fn drop(&mut self) {
        let Some(previous) = self.0 else { return };
        match (Binding::current(), previous) {
            (Some(current), _) if current == previous => return,
            (Some(Binding::Egl(surfaces, api)), Binding::Glx(_) | Binding::Wgl { .. }) => {
                Binding::Egl(surfaces.released(), api).bind();
            }
            _ => {}
        }
        previous.bind();
    }
}

impl Binding {
    fn current() -> Option<Self> {
        if cfg!(target_vendor = "apple") {
            return non_null(call!(CGL.CGLGetCurrentContext() -> Handle)).map(Self::Cgl);
        }
        Self::of_egl().or_else(if cfg!(windows) { Self::of_wgl } else { Self::of_glx })
    }

    fn of_egl() -> Option<Self> {
        let surfaces = Surfaces {
            context: non_null(call!(EGL.eglGetCurrentContext() -> Handle))?,
            display: call!(EGL.eglGetCurrentDisplay() -> Handle)?,
            draw: call!(EGL.eglGetCurrentSurface(EGL_DRAW) -> Handle)?,
            read: call!(EGL.eglGetCurrentSurface(EGL_READ) -> Handle)?,
        };
        Some(Self::Egl(surfaces, call!(EGL.eglQueryAPI() -> u32)?))
    }

    fn of_glx() -> Option<Self> {
        Some(Self::Glx(Surfaces {
            context: non_null(call!(GLX.glXGetCurrentContext() -> Handle))?,
            display: call!(GLX.glXGetCurrentDisplay() -> Handle)?,
            draw: call!(GLX.glXGetCurrentDrawable() -> Handle)?,
            read: call!(GLX.glXGetCurrentReadDrawable() -> Handle)?,
        }))
    }

    fn of_wgl() -> Option<Self> {
        let context = non_null(call!(WGL.wglGetCurrentContext() -> Handle))?;
        Some(Self::Wgl { device: call!(WGL.wglGetCurrentDC() -> Handle)?, context })
    }

    /// The address of one of OpenGL's functions.
    fn function(self, name: &CStr) -> Option<Handle> {
        let text = name.as_ptr();
        match self {
            Self::Egl(..) => call!(EGL.eglGetProcAddress(text) -> Handle),
            Self::Glx(_) => call!(GLX.glXGetProcAddressARB(text) -> Handle),
            // `wglGetProcAddress` does not find the functions of OpenGL 1.1. It reports failure
            // with any number from -1 to 3.
            Self::Wgl { .. } => call!(WGL.wglGetProcAddress(text) -> Handle)
                .filter(|address| !(-1..=3).contains(&(*address as isize)))
                .or_else(|| WGL.symbol(name)),
            Self::Cgl(_) => CGL.symbol(name),
        }
    }

    fn bind(self) {
        match self {
            Self::Egl(Surfaces { display, draw, read, context }, api) => {
                call!(EGL.eglBindAPI(api) -> i32);
                call!(EGL.eglMakeCurrent(display, draw, read, context) -> i32)
            }
            Self::Glx(Surfaces { display, draw, read, context }) => {
                call!(GLX.glXMakeContextCurrent(display, draw, read, context) -> i32)
            }
            Self::Wgl { device, context } => call!(WGL.wglMakeCurrent(device, context) -> i32),
            Self::Cgl(context) => call!(CGL.CGLSetCurrentContext(context) -> i32),
        };
    }
}

impl Surfaces {
    fn released(self) -> Self {
        Self { draw: null_mut(), read: null_mut(), context: null_mut(), ..self }
    }
}

impl System {
    const fn new(name: &'static str) -> Self {
        Self { name, library: OnceLock::new() }
    }

    fn symbol(&self, name: &CStr) -> Option<Handle> {
        // SAFETY: the symbol is only read as an address, and is not called here.
        unsafe { self.library()?.get(name.to_bytes_with_nul()).ok().map(|address| *address) }
    }

    fn library(&self) -> Option<&Library> {
        self.library.get().or_else(|| {
            open_if_loaded(self.name).map(|library| self.library.get_or_init(|| library))
        })
    }
}

#[cfg(windows)]
fn open_if_loaded(name: &str) -> Option<Library> {
    libloading::os::windows::Library::open_already_loaded(name).ok().map(Library::from)
}

#[cfg(not(windows))]
fn open_if_loaded(name: &str) -> Option<Library> {
    // SAFETY: a library that is loaded already runs no code on being opened.
    unsafe { libloading::os::unix::Library::open(Some(name), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }
        .ok()
        .map(Library::from)
}

fn non_null(handle: Option<Handle>) -> Option<Handle> {
    handle.filter(|handle| !handle.is_null())
}

//! Loads the functions of the host's context, checks its version, and records its limits.

use std::fmt;
use std::ops::Deref;

use glow::HasContext;

#[cfg(target_arch = "wasm32")]
use super::guest::provoking_vertex::ProvokingVertex;
use crate::base::{Error, ErrorKind, Result};

/// What to tell someone whose OpenGL is missing or too old.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const ADVICE: &str = if cfg!(windows) {
    "multiplane needs OpenGL 3.3: install the graphics driver from the maker of the GPU. Remote \
    Desktop and virtual machines may have none"
} else if cfg!(target_vendor = "apple") {
    "multiplane needs OpenGL 3.3, which on macOS only a context of the core profile has"
} else if cfg!(target_os = "linux") {
    "multiplane needs OpenGL 3.3 or OpenGL ES 3.0: update the graphics driver, or install Mesa (on \
    Debian and Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri)"
} else {
    "multiplane needs OpenGL 3.3 or OpenGL ES 3.0: update the graphics driver"
};

/// Extensions that let OpenGL ES render to half-float textures. Either is enough.
const FLOAT_TARGETS: [&str; 2] = ["EXT_color_buffer_float", "EXT_color_buffer_half_float"];

pub(super) struct Gl {
    functions: glow::Context,
    /// Whether this is OpenGL ES or WebGL, rather than desktop OpenGL.
    pub is_embedded: bool,
    /// Whether this is a desktop context with `PRIMITIVE_RESTART_FIXED_INDEX`, which macOS lacks.
    pub can_switch_restart: bool,
    pub largest_texture: u32,
    pub largest_viewport: u32,
    pub most_pages: u32,
    /// Whether the rasteriser has only 4 sub-pixel bits, the fewest that OpenGL allows.
    pub is_coarse: bool,
    /// Whether the context can render to half-float textures, with blending.
    pub has_float_targets: bool,
    /// Whether the context has `glInvalidateFramebuffer`.
    pub can_invalidate: bool,
    /// Whether a program's link status can be polled without blocking.
    pub links_in_parallel: bool,
    /// The raw context, for objects that glow did not create and so cannot bind, such as the host's
    /// framebuffers.
    #[cfg(target_arch = "wasm32")]
    pub web: web_sys::WebGl2RenderingContext,
    #[cfg(target_arch = "wasm32")]
    pub provoking_vertex: Option<ProvokingVertex>,
}

impl Gl {
    /// # Safety
    ///
    /// As for [`Renderer::new`](super::Renderer::new).
    #[cfg(not(target_arch = "wasm32"))]
    pub unsafe fn load(
        mut loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        type GetString = unsafe extern "system" fn(u32) -> *const std::ffi::c_char;
        // SAFETY: the caller promises that the loader gives each function by its name, or null, and
        // that the context is current. `glGetString` returns null or a string that lasts as long as
        // the context.
        let version = unsafe {
            let get_string: Option<GetString> = std::mem::transmute(loader(c"glGetString"));
            let version =
                get_string.map(|get| get(glow::VERSION)).filter(|version| !version.is_null());
            version.map(|version| std::ffi::CStr::from_ptr(version).to_string_lossy())
        };
        // glow would panic at a missing or garbled version, so this comes first.
        let version = version
            .ok_or_else(|| refused(format_args!("no OpenGL context is current; {ADVICE}")))?;
        let is_embedded = check_version(&version)?;
        // SAFETY: as above.
        let functions = unsafe { glow::Context::from_loader_function_cstr(loader) };
        let has = |name: &str| functions.supported_extensions().contains(&format!("GL_{name}"));
        let can_switch_restart = has("ARB_ES3_compatibility");
        let can_invalidate = is_embedded || has("ARB_invalidate_subdata");
        let links_in_parallel =
            has("KHR_parallel_shader_compile") || has("ARB_parallel_shader_compile");
        let has_float_targets = !is_embedded || FLOAT_TARGETS.into_iter().any(has);
        Ok(Self {
            functions,
            is_embedded,
            has_float_targets,
            can_switch_restart,
            can_invalidate,
            links_in_parallel,
            largest_texture: 0,
            largest_viewport: 0,
            most_pages: 0,
            is_coarse: false,
        }
        .with_limits())
    }

    #[cfg(target_arch = "wasm32")]
    pub fn load(web: web_sys::WebGl2RenderingContext) -> Result<Self> {
        check_not_lost(&web)?;
        let functions = glow::Context::from_webgl2_context(web.clone());
        let has = |name| matches!(web.get_extension(name), Ok(Some(_)));
        Ok(Self {
            functions,
            is_embedded: true,
            has_float_targets: FLOAT_TARGETS.into_iter().any(has),
            can_invalidate: true,
            links_in_parallel: has("KHR_parallel_shader_compile"),
            can_switch_restart: false,
            largest_texture: 0,
            largest_viewport: 0,
            most_pages: 0,
            is_coarse: false,
            provoking_vertex: ProvokingVertex::find(&web),
            web,
        }
        .with_limits())
    }

    pub fn integer(&self, name: u32) -> i32 {
        // SAFETY: the context is current, and callers name only parameters that have one value.
        unsafe { self.get_parameter_i32(name) }
    }

    /// Enables or disables a capability.
    pub fn switch(&self, capability: u32, is_on: bool) {
        // SAFETY: the context is current.
        unsafe { if is_on { self.enable(capability) } else { self.disable(capability) } }
    }

    /// Makes a call that allocates `bytes` of GPU memory, and fails if OpenGL reports that it is
    /// out of memory.
    pub fn allocate(&self, bytes: u64, call: impl FnOnce()) -> Result<()> {
        if self.errors_of(call).contains(&glow::OUT_OF_MEMORY) {
            Err(out_of_memory(bytes))
        } else {
            Ok(())
        }
    }

    /// The errors that `calls` raise, padded with `NO_ERROR`. Reading errors may stall the driver,
    /// so use this only when an object is created or grows.
    pub fn errors_of(&self, calls: impl FnOnce()) -> [u32; 8] {
        // A driver may keep only its first error, so an error left by the host would hide ours.
        self.take_errors();
        calls();
        self.take_errors()
    }

    /// Reads and clears the error flags. OpenGL has at most one flag for each kind of error.
    fn take_errors(&self) -> [u32; 8] {
        let mut errors = [glow::NO_ERROR; 8];
        for error in &mut errors {
            // SAFETY: the context is current.
            *error = unsafe { self.get_error() };
            if *error == glow::NO_ERROR {
                break;
            }
        }
        errors
    }

    fn with_limits(self) -> Self {
        let largest_texture = self.integer(glow::MAX_TEXTURE_SIZE).max(2048) as u32;
        let mut viewport = [0; 2];
        // SAFETY: the context is current, and the parameter has two values.
        unsafe { self.get_parameter_i32_slice(glow::MAX_VIEWPORT_DIMS, &mut viewport) };
        Self {
            largest_texture,
            largest_viewport: (viewport[0].min(viewport[1]) as u32).max(largest_texture),
            // A template has 12 bits for its page.
            most_pages: self.integer(glow::MAX_ARRAY_TEXTURE_LAYERS).min(1 << 12) as u32,
            is_coarse: self.integer(glow::SUBPIXEL_BITS) <= 4,
            ..self
        }
    }
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}

/// An error for a request that OpenGL cannot carry out.
pub(super) fn refused(cause: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Graphics, cause)
}

const OUT_OF_MEMORY: &str = "OpenGL is out of memory";

pub(super) fn is_out_of_memory(error: &Error) -> bool {
    error.to_string().starts_with(OUT_OF_MEMORY)
}

pub(super) fn out_of_memory(bytes: u64) -> Error {
    refused(format_args!(
        "{OUT_OF_MEMORY}: it has no room for {} MiB in one piece",
        bytes.div_ceil(1 << 20)
    ))
}

#[cfg(target_arch = "wasm32")]
pub(super) fn check_not_lost(web: &web_sys::WebGl2RenderingContext) -> Result<()> {
    if web.is_context_lost() {
        Err(refused("the WebGL context is lost; make a new renderer once it is restored"))
    } else {
        Ok(())
    }
}

/// Fails if the version is too old. Otherwise returns whether it is a version of OpenGL ES.
#[cfg(not(target_arch = "wasm32"))]
fn check_version(text: &str) -> Result<bool> {
    let (numbers, is_embedded) =
        text.strip_prefix("OpenGL ES ").map_or((text, false), |rest| (rest, true));
    let mut numbers = numbers.split(['.', ' ']).map(|number| number.parse().unwrap_or(0));
    let version: [u32; 2] = [(); 2].map(|()| numbers.next().unwrap_or(0));
    match version >= if is_embedded { [3, 0] } else { [3, 3] } {
        true => Ok(is_embedded),
        false => Err(refused(format_args!("this context's version is \"{text}\"; {ADVICE}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_and_garbled_versions_are_refused_with_advice() {
        assert_eq!(check_version("3.3 (Core Profile) Mesa 22.3.6"), Ok(false));
        assert_eq!(check_version("4.6.0 NVIDIA 550.54"), Ok(false));
        assert_eq!(check_version("OpenGL ES 3.0 Mesa"), Ok(true));
        for version in ["3.2 Mesa", "2.1", "OpenGL ES 2.0", "OpenGL ES-CM 1.1", ""] {
            assert!(check_version(version).unwrap_err().to_string().contains(ADVICE), "{version}");
        }
    }

    #[test]
    fn a_loader_that_finds_nothing_is_an_error() {
        // SAFETY: null is never called.
        let error = unsafe { Gl::load(|_| std::ptr::null()) }.err().unwrap();
        assert!(error.to_string().contains("no OpenGL context"));
    }
}

//! What a context says of itself, for bug reports.

use std::fmt;

use glow::HasContext;

use super::context::Gl;

/// The driver behind a renderer, and its limits. It prints as a few lines that are fit for a bug report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Driver {
    /// The GPU, or the software that stands in for one.
    pub name: String,
    /// Who made the driver.
    pub vendor: String,
    /// The version of OpenGL, and often that of the driver.
    pub version: String,
    /// Whether it is OpenGL ES or WebGL, rather than desktop OpenGL.
    pub is_embedded: bool,
    /// The longest side of a texture, in pixels.
    pub max_texture_size: u32,
    /// The longest side of a viewport, in pixels.
    pub max_viewport_size: u32,
    /// How many pages the atlas can have.
    pub max_atlas_pages: u32,
    /// To how many bits within a pixel it places a vertex.
    pub subpixel_bits: u32,
    /// Whether it can draw into half floats, which light maps use where they can.
    pub has_float_targets: bool,
    /// Whether it links programs on threads of its own.
    pub links_in_parallel: bool,
}

impl Driver {
    /// Whether it is one of the well-known drivers that draw on the CPU, and so are slow.
    pub fn is_software(&self) -> bool {
        const SOFTWARE: [&str; 5] =
            ["llvmpipe", "softpipe", "SwiftShader", "Microsoft Basic Render", "Software Renderer"];
        SOFTWARE.iter().any(|name| self.name.contains(name))
    }

    /// Asks a context, and logs what it finds.
    pub(super) fn of(gl: &Gl) -> Self {
        // SAFETY: the context is current, and callers name only parameters that are strings.
        let text = |name| unsafe { gl.get_parameter_string(name) };
        let driver = Self {
            #[cfg(not(target_arch = "wasm32"))]
            name: text(glow::RENDERER),
            #[cfg(target_arch = "wasm32")]
            name: unmasked_name(gl, text(glow::RENDERER)),
            vendor: text(glow::VENDOR),
            version: text(glow::VERSION),
            is_embedded: gl.is_embedded,
            max_texture_size: gl.largest_texture,
            max_viewport_size: gl.largest_viewport,
            max_atlas_pages: gl.most_pages,
            subpixel_bits: gl.integer(glow::SUBPIXEL_BITS) as u32,
            has_float_targets: gl.has_float_targets,
            links_in_parallel: gl.links_in_parallel,
        };
        log::info!("drawing with {} ({})", driver.name, driver.version);
        if driver.is_software() {
            log::warn!("{} draws on the CPU, so frames will be slow", driver.name);
        }
        driver
    }
}

/// Chromium and Safari give every GPU one name, unless they are asked through an extension.
#[cfg(target_arch = "wasm32")]
fn unmasked_name(gl: &Gl, name: String) -> String {
    const UNMASKED_RENDERER: u32 = 0x9246;
    let can_ask = name == "WebKit WebGL"
        && matches!(gl.web.get_extension("WEBGL_debug_renderer_info"), Ok(Some(_)));
    let unmasked = can_ask.then(|| gl.web.get_parameter(UNMASKED_RENDERER).ok()?.as_string());
    unmasked.flatten().unwrap_or(name)
}

impl fmt::Display for Driver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let yes_or_no = |is_so| if is_so { "yes" } else { "no" };
        writeln!(f, "renderer          {}", self.name)?;
        writeln!(f, "vendor            {}", self.vendor)?;
        writeln!(f, "version           {}", self.version)?;
        writeln!(f, "largest texture   {}", self.max_texture_size)?;
        writeln!(f, "largest viewport  {}", self.max_viewport_size)?;
        writeln!(f, "atlas pages       {}", self.max_atlas_pages)?;
        writeln!(f, "sub-pixel bits    {}", self.subpixel_bits)?;
        writeln!(f, "float targets     {}", yes_or_no(self.has_float_targets))?;
        write!(f, "parallel linking  {}", yes_or_no(self.links_in_parallel))
    }
}

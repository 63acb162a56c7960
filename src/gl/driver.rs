//! The OpenGL driver's name and limits.

use std::fmt;

use glow::HasContext;

use super::context::Gl;

/// The name and limits of the OpenGL driver that a renderer uses. Print it with `{}` to get a few
/// lines for a bug report.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Driver {
    /// The name of the GPU or of the software renderer: `GL_RENDERER`.
    pub name: String,
    /// The driver's maker: `GL_VENDOR`.
    pub vendor: String,
    /// The OpenGL version, often followed by the driver's own: `GL_VERSION`.
    pub version: String,
    /// Whether the context is OpenGL ES or WebGL, rather than desktop OpenGL.
    pub is_embedded: bool,
    /// The largest width or height of a texture, in pixels. It is at least 2048.
    pub max_texture_size: u32,
    /// The largest width or height of a viewport, in pixels.
    pub max_viewport_size: u32,
    /// The most pages that the texture atlas can have. A page is 2048x2048 pixels.
    pub max_atlas_pages: u32,
    /// The rasteriser's precision: vertices are placed to 1/2ⁿ of a pixel, where n is this number.
    pub subpixel_bits: u32,
    /// Whether the driver can render to half-float textures. Without them, lighting uses 10 bits a
    /// channel.
    pub has_float_targets: bool,
    /// Whether the driver offers to link shader programs in the background, which
    /// [`Renderer::prepare`](crate::Renderer::prepare) makes use of.
    pub links_in_parallel: bool,
}

impl Driver {
    /// Whether this is a well-known software renderer, such as llvmpipe or SwiftShader. Those draw
    /// on the CPU, and are slow.
    pub fn is_software(&self) -> bool {
        const SOFTWARE: [&str; 5] =
            ["llvmpipe", "softpipe", "SwiftShader", "Microsoft Basic Render", "Software Renderer"];
        SOFTWARE.iter().any(|name| self.name.contains(name))
    }

    /// Queries a context, and logs the driver's name and version.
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

/// The GPU's real name. Chromium and Safari report "WebKit WebGL" for every GPU, unless they are
/// asked through an extension.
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

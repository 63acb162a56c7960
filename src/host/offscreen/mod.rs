//! [`Offscreen`], and the contexts that it can draw in with no display.

#[cfg(not(target_vendor = "apple"))]
mod egl_context;
mod headless;
#[cfg(windows)]
mod wgl_context;

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::fmt;
use std::ops::RangeBounds;
use std::time::Duration;

use super::current_context::PreviousContext;
use crate::art::Image;
use crate::base::{Color, Result, Vec2Like};
use crate::camera::{Camera, Viewport};
use crate::effect::RenderTexture;
use crate::frame::Preparation;
use crate::gl::{Driver, OffscreenTarget, Renderer, Stats};
use crate::scene::Scene;
use headless::Headless;

/// Draws scenes into an [`Image`] without showing a window: for tests, thumbnails and servers.
///
/// An `Offscreen` owns an OpenGL context and a framebuffer. Each method that uses the context makes
/// it current, and afterwards restores the context that was current before, if there was one.
///
/// A program can make any number of them, on any threads, with no display. The exceptions are
/// macOS, and Linux without EGL. There an `Offscreen` opens a hidden window, so it needs a display,
/// the `window` feature and the main thread.
///
/// ```no_run
/// use multiplane::{Camera, Offscreen, Scene};
///
/// # let scene = Scene::new();
/// let mut offscreen = Offscreen::new([640, 360])?;
/// offscreen.draw(&scene, &Camera::new(offscreen.viewport()))?;
/// offscreen.take_image()?.save_png("scene.png")?;
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Offscreen {
    renderer: Renderer,
    target: OffscreenTarget,
    context: Headless,
    /// Whether the game has been given access to the context, and so may have changed any OpenGL
    /// state.
    is_context_shared: Cell<bool>,
}

impl Offscreen {
    /// Makes a context with a transparent framebuffer of `size` pixels.
    ///
    /// Fails if no suitable OpenGL driver is found, or if the size is zero or too large. The
    /// longest side allowed is [`Driver::max_texture_size`], and the size must also be valid for an
    /// [`Image`].
    pub fn new(size: impl Vec2Like<u32>) -> Result<Self> {
        let _previous = PreviousContext::leave();
        let (context, renderer) = Headless::open()?;
        Ok(Self {
            target: OffscreenTarget::new(&renderer, size.into_glm())?,
            renderer,
            context,
            is_context_shared: Cell::new(false),
        })
    }

    /// A viewport that covers the whole framebuffer. Pass it to [`Camera::new`].
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.target.size())
    }

    /// Replaces the framebuffer with a transparent one of `size` pixels. On an error, the old
    /// framebuffer and its contents are kept.
    pub fn resize(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let _previous = self.enter()?;
        self.target.resize(&self.renderer, size.into_glm())
    }

    /// Draws a scene over what the framebuffer already holds. See [`Renderer::draw`].
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws only the layers whose orders are in a range. See [`Renderer::draw_range`].
    pub fn draw_range(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.draw_range(scene, &camera.in_framebuffer(self.target.size()), orders)
    }

    /// Draws a scene into a render texture. See [`Renderer::draw_to_texture`].
    pub fn draw_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        self.draw_range_to_texture(scene, camera, .., texture)
    }

    /// Draws a range of layers into a render texture. See [`Renderer::draw_range_to_texture`].
    pub fn draw_range_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.draw_range_to_texture(scene, camera, orders, texture)
    }

    /// Links shaders and uploads art ahead of a scene's first draw. See [`Renderer::prepare`].
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.prepare(
            scene,
            &camera.in_framebuffer(self.target.size()),
            preparation,
            budget,
        )
    }

    /// Sets how many bytes of art stay cached on the GPU. See [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.renderer.set_memory_budget(bytes);
    }

    /// Sets whether a draw links all the shader programs that its scene could need later, or only
    /// the programs that it draws with.
    ///
    /// The default is `true`, which keeps later frames from stalling. Turn it off to draw a single
    /// still image sooner.
    pub fn set_links_ahead(&mut self, links_ahead: bool) {
        self.renderer.set_links_ahead(links_ahead);
    }

    /// Returns everything drawn so far as an image with straight alpha, and clears the framebuffer
    /// to transparent.
    pub fn take_image(&mut self) -> Result<Image> {
        let _previous = self.enter()?;
        let image = self.target.read(&self.renderer);
        self.renderer.clear(Color::TRANSPARENT);
        image
    }

    /// The OpenGL driver's name and limits.
    pub fn driver(&self) -> &Driver {
        self.renderer.driver()
    }

    /// Calls `work` with the OpenGL context current, so that you can make OpenGL calls of your own.
    ///
    /// When `work` starts, the offscreen framebuffer is bound, the viewport covers all of it, and
    /// the scissor test is off. Calling [`draw`](Self::draw) inside `work` resets those three
    /// again.
    ///
    /// ```no_run
    /// use glow::HasContext;
    ///
    /// let mut offscreen = multiplane::Offscreen::new([64, 64])?;
    /// // SAFETY: the context is current for as long as `gl` is used.
    /// offscreen.with_context(|offscreen| unsafe {
    ///     let gl = glow::Context::from_loader_function_cstr(|name| offscreen.get_proc_address(name));
    ///     gl.clear_color(1.0, 0.0, 0.0, 1.0);
    ///     gl.clear(glow::COLOR_BUFFER_BIT);
    /// })?;
    /// # Ok::<(), multiplane::Error>(())
    /// ```
    pub fn with_context<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T> {
        self.is_context_shared.set(true);
        let _previous = self.enter()?;
        Ok(work(self))
    }

    /// Looks up an OpenGL function by name. Pass this to your OpenGL loader, inside
    /// [`with_context`](Self::with_context).
    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.is_context_shared.set(true);
        self.context.get_proc_address(name)
    }

    /// Makes the offscreen context current. Dropping the result restores the previous context.
    fn enter(&self) -> Result<PreviousContext> {
        let previous = PreviousContext::leave();
        self.context.make_current()?;
        if self.is_context_shared.get() {
            self.target.bind_afresh(&self.renderer);
        }
        Ok(previous)
    }
}

impl fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Offscreen").field("size", &self.target.size()).finish_non_exhaustive()
    }
}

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

/// Draws into an [`Image`], with no display: for tests, thumbnails and servers.
///
/// It has a context of its own. Each method makes that current, and then gives back the context that
/// was current before, if there was one. A program can have any number, on any threads.
/// The exceptions are macOS, and Linux with no EGL: there each
/// opens a hidden window, which takes the `window` feature and the main thread.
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
    /// The game has asked for OpenGL's functions, so it may have changed any state.
    is_context_shared: Cell<bool>,
}

impl Offscreen {
    /// A transparent picture of this size. Every OpenGL allows 2048 pixels a side, and most allow
    /// more.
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

    /// The whole picture.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.target.size())
    }

    /// Starts a new, transparent picture of another size. On an error, the old one stays.
    pub fn resize(&mut self, size: impl Vec2Like<u32>) -> Result<()> {
        let _previous = self.enter()?;
        self.target.resize(&self.renderer, size.into_glm())
    }

    /// Draws a scene over what is there, as [`Renderer::draw`] does.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws some of a scene's layers, as [`Renderer::draw_range`] does.
    pub fn draw_range(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.draw_range(scene, &camera.in_framebuffer(self.target.size()), orders)
    }

    /// As [`Renderer::draw_to_texture`].
    pub fn draw_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        self.draw_range_to_texture(scene, camera, .., texture)
    }

    /// As [`Renderer::draw_range_to_texture`].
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

    /// As [`Renderer::prepare`].
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        let _previous = self.enter()?;
        self.renderer.prepare(scene, camera, preparation, budget)
    }

    /// As [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.renderer.set_memory_budget(bytes);
    }

    /// Sets whether a scene's first draw links every program that the scene could come to need, as it does by
    /// default. A program that draws one still picture has no later frames to protect, and is quicker without.
    pub fn set_links_ahead(&mut self, links_ahead: bool) {
        self.renderer.set_links_ahead(links_ahead);
    }

    /// Returns all that has been drawn, and starts a new, transparent picture.
    pub fn take_image(&mut self) -> Result<Image> {
        let _previous = self.enter()?;
        let image = self.target.read(&self.renderer);
        self.renderer.clear(Color::TRANSPARENT);
        image
    }

    /// As [`Renderer::driver`].
    pub fn driver(&self) -> &Driver {
        self.renderer.driver()
    }

    /// Calls a function with its context current, for drawing of your own. The picture is then the framebuffer that
    /// is bound, with a viewport of all of it and no scissor.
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

    /// Finds an OpenGL function by name. Give it to your loader inside [`with_context`](Self::with_context).
    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.is_context_shared.set(true);
        self.context.get_proc_address(name)
    }

    /// Makes its context current, until the result is dropped.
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

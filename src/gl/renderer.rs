use std::fmt;
use std::ops::RangeBounds;
use std::time::Duration;

use super::cache::Cache;
use super::context::Gl;
use super::driver::Driver;
use super::state::State;
use super::stats::Stats;
use crate::base::Result;
use crate::camera::Camera;
use crate::effect::RenderTexture;
use crate::frame::{Preparation, Request};
use crate::scene::Scene;

/// Draws scenes in an OpenGL 3.3, OpenGL ES 3.0 or WebGL2 context that your game or its framework
/// owns.
///
/// The renderer draws into whichever framebuffer is bound, and respects the scissor test. It draws
/// over what is there, so clear the framebuffer yourself, or give the scene a background.
///
/// Each draw sets the OpenGL state that it needs. The section "State" in the manual's
/// `docs/embedding.md` lists the state that a draw leaves behind. On native platforms, the renderer
/// can [restore the previous state](Self::set_restores_state) instead.
///
/// ```no_run
/// use multiplane::{Camera, Renderer, Scene, Viewport};
///
/// # fn get_proc_address(_: &std::ffi::CStr) -> *const std::ffi::c_void { std::ptr::null() }
/// # let scene = Scene::new();
/// // SAFETY: the context is current, here and wherever the renderer is used.
/// let mut renderer = unsafe { Renderer::new(get_proc_address) }?;
/// let stats = renderer.draw(&scene, &Camera::new(Viewport::new([1280, 720])))?;
/// println!("{} draw calls", stats.draw_calls);
/// renderer.destroy();
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Renderer {
    pub(super) gl: Gl,
    driver: Driver,
    cache: Cache,
    is_host_opaque: bool,
    #[cfg(not(target_arch = "wasm32"))]
    restores_state: bool,
}

impl Renderer {
    /// Makes a renderer for the current OpenGL context. `loader` looks up an OpenGL function by
    /// name, as `SDL_GL_GetProcAddress` and `glfwGetProcAddress` do.
    ///
    /// Fails if no context is current, or if the context is older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    ///
    /// `loader` must return the address of the named function, or null. The context that is current
    /// during this call must be current on the calling thread whenever a method of the renderer is
    /// called.
    #[cfg(not(target_arch = "wasm32"))]
    pub unsafe fn new(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        // SAFETY: the caller makes the same promises.
        let gl = unsafe { Gl::load(loader) }?;
        Ok(Self::with(gl))
    }

    /// Makes a renderer for a WebGL2 context. Fails while the context is lost. Once the browser has
    /// restored a lost context, make a new renderer for it.
    #[cfg(target_arch = "wasm32")]
    pub fn new(context: web_sys::WebGl2RenderingContext) -> Result<Self> {
        let gl = Gl::load(context)?;
        Ok(Self::with(gl))
    }

    /// The OpenGL driver's name and limits, which are useful in a bug report.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// Whether the renderer restores the OpenGL state after each draw. See
    /// [`set_restores_state`](Self::set_restores_state).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn restores_state(&self) -> bool {
        self.restores_state
    }

    /// Sets whether the renderer restores the OpenGL state after each draw. Turn this on if your
    /// framework caches OpenGL state.
    ///
    /// It is off by default, since it costs about fifty OpenGL queries a draw. OpenGL's error flags
    /// are not restored: a draw that allocates GPU memory clears them.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_restores_state(&mut self, restores: bool) {
        self.restores_state = restores;
    }

    /// Promises that every pixel of the framebuffer is opaque whenever the renderer draws, as it is
    /// after a clear to an opaque colour. The default is `false`.
    ///
    /// With that promise, the blend modes [`Multiply`](crate::Blend::Multiply) and
    /// [`Exclusion`](crate::Blend::Exclusion) are faster, since they need no copy of the
    /// framebuffer.
    pub fn set_framebuffer_opaque(&mut self, is_opaque: bool) {
        self.is_host_opaque = is_opaque;
    }

    /// Does part of the work that would otherwise slow down a scene's first draws, and draws
    /// nothing. Call this once in each frame of a loading screen, until the [`Preparation`] is
    /// done.
    ///
    /// The work has three stages: linking the shader programs that the scene and the camera may
    /// need, uploading the layers' art up to the [memory budget](Self::set_memory_budget), and
    /// uploading the data for the camera's view.
    ///
    /// The work is done in steps, and no further step starts once `budget` is spent. So a call can
    /// overrun its budget by one step, and makes progress even with a budget of zero. A driver that
    /// [links in parallel](Driver::links_in_parallel) keeps working between the calls.
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        let request =
            Request { is_host_opaque: self.is_host_opaque, ..Request::new(scene, camera) };
        self.with_state(|state, cache| cache.prepare(state, request, preparation, budget))
    }

    /// Sets how many bytes of art the renderer keeps cached on the GPU. The default is 256 MiB.
    ///
    /// Over the budget, the renderer evicts art that has been out of view for a while, oldest
    /// first. Art in view is not evicted, so a small budget causes more uploads but leaves nothing
    /// out of the picture.
    ///
    /// The budget covers the atlas and the textures of images. On top of that, each grid caches the
    /// vertices of cells that are out of view, in up to 1/64 of the budget.
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.cache.planner.limits_mut().budget = bytes;
    }

    /// Draws a scene through a camera, and returns what the draw cost. Call this once for each view
    /// in a frame, such as each half of a split screen.
    ///
    /// # Errors
    ///
    /// - If the GPU runs out of memory, the renderer frees its caches and render textures, and
    ///   tries again with only what this view needs. If that fails too, nothing is drawn. The
    ///   renderer can still be used. A retry that works is counted in [`Stats::memory_resets`].
    /// - If a custom shader does not compile, the scene is drawn without that shader, and the
    ///   error's kind is [`Shader`](crate::ErrorKind::Shader).
    /// - A viewport larger than [`Driver::max_viewport_size`] is refused. So is an sRGB framebuffer
    ///   on OpenGL ES or WebGL.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws only the layers whose [orders](crate::Layer::order) are in a range. Use two ranges to
    /// draw something of your own between layers.
    ///
    /// The scene's background is drawn only for a range with no lower bound, such as `..0`.
    /// Otherwise this behaves as [`draw`](Self::draw) does.
    pub fn draw_range(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
    ) -> Result<Stats> {
        let orders = (orders.start_bound().cloned(), orders.end_bound().cloned());
        let request =
            Request { orders, is_host_opaque: self.is_host_opaque, ..Request::new(scene, camera) };
        self.with_state(|state, cache| cache.draw(state, request))
    }

    /// Draws a scene into a render texture, replacing the pixels that the camera's picture covers.
    ///
    /// The camera's viewport is in the texture's pixels: use `Viewport::new(texture.size())`, or a
    /// part of that. If the scene itself shows the texture, it shows the contents from before this
    /// draw.
    pub fn draw_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        self.draw_range_to_texture(scene, camera, .., texture)
    }

    /// Draws only the layers whose orders are in a range into a render texture. See
    /// [`draw_range`](Self::draw_range) and [`draw_to_texture`](Self::draw_to_texture).
    pub fn draw_range_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        let orders = (orders.start_bound().cloned(), orders.end_bound().cloned());
        let request = Request { orders, texture: Some(texture), ..Request::new(scene, camera) };
        self.with_state(|state, cache| cache.draw(state, request))
    }

    /// Deletes the renderer's OpenGL objects. Call this if the context will outlive the renderer.
    ///
    /// Dropping a renderer makes no OpenGL calls, so its objects then stay allocated until the
    /// context is destroyed.
    pub fn destroy(mut self) {
        _ = self.with_state(|state, cache| {
            cache.delete(state);
            Ok(())
        });
    }

    #[cfg(offscreen)]
    pub(crate) fn set_links_ahead(&mut self, links_ahead: bool) {
        self.cache.links_ahead = links_ahead;
    }

    fn with(gl: Gl) -> Self {
        Self {
            driver: Driver::of(&gl),
            cache: Cache::new(&gl),
            gl,
            is_host_opaque: false,
            #[cfg(not(target_arch = "wasm32"))]
            restores_state: false,
        }
    }

    fn with_state(
        &mut self,
        work: impl FnOnce(&mut State<'_>, &mut Cache) -> Result<()>,
    ) -> Result<Stats> {
        #[cfg(target_arch = "wasm32")]
        super::context::check_not_lost(&self.gl.web)?;
        #[cfg(target_arch = "wasm32")]
        let mut state = State::begin(&self.gl);
        #[cfg(not(target_arch = "wasm32"))]
        let mut state = if self.restores_state {
            State::begin_to_restore(&self.gl)
        } else {
            State::begin(&self.gl)
        };

        let outcome = work(&mut state, &mut self.cache);
        let stats = state.end();
        outcome.map(|()| stats)
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("layers", &self.cache.planner.layer_count())
            .finish_non_exhaustive()
    }
}

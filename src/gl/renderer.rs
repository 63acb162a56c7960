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

/// Draws scenes in an OpenGL 3.3, OpenGL ES 3.0 or WebGL2 context that someone else owns.
///
/// It draws into the framebuffer that is bound, within the host's scissor, and never clears it. It
/// sets up the state that it needs, and leaves it as "State" in the manual's `docs/embedding.md`
/// lists. On native platforms it can [put back what it found](Self::set_restores_state) instead.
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
    /// Makes a renderer for the current context, given a function that finds OpenGL's functions by
    /// name.
    ///
    /// It fails if there is no context, or one older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    ///
    /// `loader` must return the address of the function that is named, or null. The context that is
    /// current now must be current on the calling thread whenever a method of the renderer is
    /// called.
    #[cfg(not(target_arch = "wasm32"))]
    pub unsafe fn new(
        loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void,
    ) -> Result<Self> {
        // SAFETY: the caller makes the same promises.
        let gl = unsafe { Gl::load(loader) }?;
        Ok(Self::with(gl))
    }

    /// Makes a renderer for a WebGL2 context. When a lost context is restored, make a new one.
    #[cfg(target_arch = "wasm32")]
    pub fn new(context: web_sys::WebGl2RenderingContext) -> Result<Self> {
        let gl = Gl::load(context)?;
        Ok(Self::with(gl))
    }

    /// The driver's name and limits, for a bug report.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// Whether it leaves the context's state exactly as it found it. That takes some fifty queries
    /// a draw, so it is off by default.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn restores_state(&self) -> bool {
        self.restores_state
    }

    /// Sets whether it [restores state](Self::restores_state).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_restores_state(&mut self, restores: bool) {
        self.restores_state = restores;
    }

    /// Tells it whether every pixel of the framebuffer is opaque whenever it draws, as after a clear to an opaque
    /// colour. [`Multiply`](crate::Blend::Multiply) and [`Exclusion`](crate::Blend::Exclusion) then need no copy of
    /// the framebuffer. By default it assumes nothing.
    pub fn set_framebuffer_opaque(&mut self, is_opaque: bool) {
        self.is_host_opaque = is_opaque;
    }

    /// Does some of the work that the first draws of a scene would otherwise do, and draws nothing. Call it once in
    /// each frame of a loading screen, until the [`Preparation`] is done.
    ///
    /// It links the programs that the scene and the camera may need, uploads the tiles of all layers within the
    /// [memory budget](Self::set_memory_budget), and lastly readies the camera's view. It takes at least one step, and
    /// starts no other once `budget` is spent. A driver that links in parallel does so between the calls.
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

    /// Sets how many bytes of art it keeps on the GPU for later. The default is 256 MiB.
    ///
    /// Past that, art that has long been out of view is evicted, oldest first. What is in view is
    /// always kept, so a small budget costs uploads but leaves nothing out. Each grid also keeps
    /// the vertices of ground that is out of view, in up to a 64th as much.
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.cache.planner.limits_mut().budget = bytes;
    }

    /// Draws a scene as a camera sees it. Call it once for each view in a frame.
    ///
    /// If OpenGL runs out of memory, it lets go of all that it has kept and tries again with what
    /// this view needs. If that fails too, it draws nothing and returns an error, and can go on
    /// being used.
    ///
    /// If a game's own shader does not compile, it draws everything as it would be without that, and
    /// returns an error of [that kind](crate::ErrorKind::Shader).
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws the layers whose [orders](crate::Layer::order) are in a range, so that the game can
    /// draw something of its own between two ranges. The scene's background goes with a range that
    /// has no lower end.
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

    /// Draws a scene into a texture, where it replaces all of the camera's picture. The camera's
    /// viewport is of the texture: `Viewport::new(texture.size())`, or a part of that.
    ///
    /// A scene that shows the same texture shows it as it was before.
    pub fn draw_to_texture(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        texture: &RenderTexture,
    ) -> Result<Stats> {
        self.draw_range_to_texture(scene, camera, .., texture)
    }

    /// Draws [a range of layers](Self::draw_range) [into a texture](Self::draw_to_texture).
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

    /// Deletes its OpenGL objects. Dropping it makes no OpenGL call, and leaves them to go with the
    /// context.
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

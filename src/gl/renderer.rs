use std::fmt;
use std::ops::{Bound, RangeBounds};

use super::context::Gl;
use super::gpu_layer::GpuLayer;
use super::painter::Painter;
use super::state::State;
use super::{Stats, atlas};
use crate::base::Result;
use crate::camera::Camera;
use crate::layer::{Layer, LayerView, SceneView};
use crate::mesh::{Mesh, Workspace};
use crate::scene::Scene;

/// Draws scenes in an OpenGL 3.3, OpenGL ES 3.0 or WebGL2 context that someone else owns.
///
/// It draws into the framebuffer that is bound, within the host's scissor, and never clears it. It
/// assumes only that no clip distance or sample mask is enabled. A draw leaves:
///
/// - the viewport at the [camera's picture](Camera::picture);
/// - blending on, adding `ONE` of the source to `ONE_MINUS_SRC_ALPHA` of the destination;
/// - the depth and stencil tests, culling and dithering off, and all channels writable;
/// - on the desktop, sRGB conversion and primitive restart off;
/// - no vertex array bound, and texture unit 0 active;
/// - perhaps its own program, array and copy-read buffers, and textures on units 0 to 2, with no samplers there;
/// - perhaps the default unpack settings, and no pixel unpack buffer.
///
/// On native platforms it can [put back what it found](Self::set_restores_state) instead.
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
    cache: Cache,
    #[cfg(not(target_arch = "wasm32"))]
    restores_state: bool,
}

/// All that is kept from one draw to the next. The scene alone is enough to rebuild it.
struct Cache {
    painter: Painter,
    work: Workspace,
    /// In step with `gpu_layers`. The layers of the last draw come first, from the top down.
    meshes: Vec<Mesh>,
    gpu_layers: Vec<GpuLayer>,
    /// Scratch: the layers of this draw, by their places in the scene.
    places: Vec<usize>,
    views: Vec<(usize, LayerView)>,
}

impl Renderer {
    /// Makes a renderer for the current context, given a function that finds OpenGL's functions by name.
    ///
    /// It fails if there is no context, or one older than OpenGL 3.3 or OpenGL ES 3.0.
    ///
    /// # Safety
    ///
    /// `loader` must return the address of the function that is named, or null. The context that is
    /// current now must be current on the calling thread whenever a method of the renderer is called.
    #[cfg(not(target_arch = "wasm32"))]
    pub unsafe fn new(loader: impl FnMut(&std::ffi::CStr) -> *const std::ffi::c_void) -> Result<Self> {
        // SAFETY: the caller makes the same promises.
        let gl = unsafe { Gl::load(loader) }?;
        Ok(Self { cache: Cache::new(&gl), gl, restores_state: false })
    }

    /// Makes a renderer for a WebGL2 context. When a lost context is restored, make a new one.
    #[cfg(target_arch = "wasm32")]
    pub fn new(context: web_sys::WebGl2RenderingContext) -> Result<Self> {
        let gl = Gl::load(context)?;
        Ok(Self { cache: Cache::new(&gl), gl })
    }

    /// Whether it leaves the context's state exactly as it found it. That takes some fifty queries a
    /// draw, so it is off by default.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn restores_state(&self) -> bool {
        self.restores_state
    }

    /// Sets whether it [restores state](Self::restores_state).
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_restores_state(&mut self, restores: bool) {
        self.restores_state = restores;
    }

    /// Draws a scene as a camera sees it. Call it once for each view in a frame.
    pub fn draw(&mut self, scene: &Scene, camera: &Camera) -> Result<Stats> {
        self.draw_range(scene, camera, ..)
    }

    /// Draws the layers whose [orders](Layer::order) are in a range, so that the game can draw
    /// something of its own between two ranges. The scene's background goes with a range that has no
    /// lower end.
    pub fn draw_range(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        orders: impl RangeBounds<i32>,
    ) -> Result<Stats> {
        let orders = (orders.start_bound().cloned(), orders.end_bound().cloned());
        self.with_state(|state, cache| {
            let drawn = cache.draw(state, scene, &scene.seen_by(camera), orders);
            if drawn.is_err() {
                // Meshes may now believe in uploads that never happened.
                cache.empty(state);
            }
            drawn
        })
    }

    /// Deletes its OpenGL objects. Dropping it makes no OpenGL call, and leaves them to go with the context.
    pub fn destroy(mut self) {
        _ = self.with_state(|state, cache| {
            cache.empty(state);
            Ok(())
        });
    }

    /// Fills the framebuffer of a context that this crate owns.
    #[cfg(any(feature = "window", feature = "offscreen"))]
    pub(crate) fn clear(&self, color: crate::base::Color) {
        super::framebuffer::clear(&self.gl, color.premultiplied(1.0));
    }

    fn with_state(&mut self, work: impl FnOnce(&mut State<'_>, &mut Cache) -> Result<()>) -> Result<Stats> {
        #[cfg(target_arch = "wasm32")]
        super::context::check_not_lost(&self.gl.web)?;
        #[cfg(not(target_arch = "wasm32"))]
        let host = self.restores_state.then(|| super::host_state::HostState::save(&self.gl));

        let mut state = State::begin(&self.gl);
        let outcome = work(&mut state, &mut self.cache);
        let stats = state.end();

        #[cfg(not(target_arch = "wasm32"))]
        if let Some(host) = host {
            host.restore(&self.gl);
        }
        outcome.map(|()| stats)
    }
}

impl Cache {
    fn new(gl: &Gl) -> Self {
        let (painter, meshes, gpu_layers, places, views) = Default::default();
        Self { painter, work: Workspace::new(gl.largest_texture), meshes, gpu_layers, places, views }
    }

    fn empty(&mut self, state: &mut State<'_>) {
        let Self { painter, gpu_layers, .. } = std::mem::replace(self, Self::new(state.gl));
        gpu_layers.into_iter().for_each(|gpu_layer| gpu_layer.delete(state));
        painter.delete(state);
    }

    fn draw(
        &mut self,
        state: &mut State<'_>,
        scene: &Scene,
        scene_view: &SceneView,
        orders: (Bound<i32>, Bound<i32>),
    ) -> Result<()> {
        self.free_dropped(state);
        if scene_view.camera.picture.size().min() == 0 {
            return Ok(());
        }

        // From the top down, so that each layer knows what those above it hide.
        scene.stack(&orders, &mut self.places);
        self.views.clear();
        for at in (0..self.places.len()).rev() {
            let (place, layer) = (self.places[at], scene.layer_at(self.places[at]));
            if let Some(view) =
                layer.settings().is_shown().then(|| scene_view.view_of(layer)).filter(LayerView::is_drawable)
            {
                self.prepare(state, layer, &view)?;
                self.views.push((place, view));
            }
        }
        atlas::update(state, &mut self.painter.atlas, &mut self.work.atlas)?;

        state.viewport(scene_view.camera.picture.to_gl());
        if let Some(color) = scene.background().filter(|_| orders.0 == Bound::Unbounded) {
            self.painter.paint_background(state, color)?;
        }
        for (depth, (place, view)) in self.views.iter().enumerate().rev() {
            let settings = scene.layer_at(*place).settings();
            self.painter.paint_layer(
                state,
                settings,
                view,
                &self.meshes[depth],
                &mut self.gpu_layers[depth],
            )?;
        }
        Ok(())
    }

    /// Meshes the next layer down, and uploads what has changed in it.
    fn prepare(&mut self, state: &mut State<'_>, layer: &dyn Layer, view: &LayerView) -> Result<()> {
        let (depth, number) = (self.views.len(), layer.settings().identity.number());
        let found = (depth..self.gpu_layers.len()).find(|&at| self.gpu_layers[at].layer.number == number);
        let at = found.unwrap_or(self.gpu_layers.len());
        if found.is_none() {
            self.gpu_layers.push(GpuLayer::new(layer));
            self.meshes.push(Mesh::default());
        }
        if at != depth {
            self.gpu_layers.swap(depth, at);
            self.meshes.swap(depth, at);
        }

        let (above, rest) = self.meshes.split_at_mut(depth);
        let mesh = &mut rest[0];
        mesh.begin(above);
        layer.mesh(view, above, mesh, &mut self.work);
        mesh.templates.animate(view.scene.time);
        self.gpu_layers[depth].upload(state, mesh, &self.work.uploads, &mut self.painter.staging)?;
        self.work.uploads.clear();
        Ok(())
    }

    fn free_dropped(&mut self, state: &mut State<'_>) {
        for at in (0..self.gpu_layers.len()).rev() {
            if self.gpu_layers[at].layer.is_dropped() {
                self.meshes.swap_remove(at);
                self.gpu_layers.swap_remove(at).delete(state);
            }
        }
        self.work.atlas.evict_dropped();
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("layers", &self.cache.gpu_layers.len()).finish_non_exhaustive()
    }
}

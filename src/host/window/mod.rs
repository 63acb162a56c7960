//! [`Window`], and the two kinds of game loop that drive it.
//!
//! Both loops take the same three steps, which are in `frames.rs`: handle events, begin a frame and
//! present it. In `pump.rs` the game drives those steps, and in `run.rs` winit does. `Surface`
//! hides the differences between a native window and a browser's canvas.

#[cfg(target_os = "android")]
pub mod android;
mod controls;
#[cfg(desktop)]
pub(super) mod event_loop;
mod frames;
#[cfg(not(target_arch = "wasm32"))]
pub(super) mod native;
mod pacing;
#[cfg(desktop)]
mod pump;
mod run;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod translate;
#[cfg(target_arch = "wasm32")]
mod web;

use std::cell::Cell;
use std::fmt;
use std::ops::RangeBounds;
use std::time::Duration;

use nalgebra_glm::UVec2;
use web_time::Instant;

use crate::art::Image;
use crate::base::Result;
use crate::camera::{Camera, Viewport};
use crate::effect::RenderTexture;
use crate::frame::Preparation;
use crate::gl::{Driver, Renderer, Stats};
use crate::input::Input;
use crate::scene::Scene;
#[cfg(not(target_arch = "wasm32"))]
use native::Surface;
use pacing::Pacing;
use translate::Translator;
#[cfg(target_arch = "wasm32")]
use web::Surface;

/// A window with an OpenGL context, a renderer and input, for a game that has none of its own. On
/// the web it is a canvas, and on Android it is the whole screen.
///
/// A program can have one window at a time, on the main thread. [`run`](Self::run) calls the game
/// once a frame, and works on every platform. On the desktop, a game can write its own loop
/// instead:
///
/// ```no_run
/// use multiplane::{Camera, Key, Scene, Window};
///
/// # let mut scene = Scene::new();
/// let mut window = Window::open("My game", [1280, 720])?;
/// let camera = Camera::new(window.viewport());
/// while let Some(input) = window.next_frame()? && !input.was_pressed(Key::Escape) {
///     scene.advance(input.dt());
///     window.draw(&scene, &camera)?;
/// }
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Window {
    renderer: Renderer,
    surface: Surface,
    /// The handle to the shared event loop, if the window came from [`open`](Self::open). It must
    /// be dropped after the surface.
    #[cfg(desktop)]
    events: Option<event_loop::Events>,
    viewport: Viewport,
    /// Whether the size or the density has changed since `viewport` was made.
    is_resized: bool,
    input: Input,
    translator: Translator,
    pacing: Pacing,
    /// When the latest frame began.
    frame_start: Option<Instant>,
    is_closing: bool,
    is_pointer_visible: bool,
    is_pointer_captured: bool,

    /// Whether the game has asked for OpenGL's functions, and so may have changed any OpenGL state.
    is_context_shared: Cell<bool>,
    contexts_lost: u64,
    /// The budget that the game has set, if any. It is applied again after a lost context.
    memory_budget: Option<u64>,
}

impl Window {
    /// Draws a scene over what this frame already holds. See [`Renderer::draw`].
    ///
    /// A [lost context](Self::contexts_lost) is not an error here: the draw shows nothing, and
    /// succeeds.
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
        self.render_view(camera, |renderer, camera| renderer.draw_range(scene, camera, orders))
    }

    /// Sets the renderer and a camera up for the framebuffer that is bound, and calls `work` with
    /// both.
    fn render_view(
        &mut self,
        camera: &Camera,
        work: impl FnOnce(&mut Renderer, &Camera) -> Result<Stats>,
    ) -> Result<Stats> {
        let is_shared = self.is_context_shared.get();
        let size = self.size();
        self.render(|renderer| {
            let draws_to_window = !is_shared || renderer.draws_to_window();
            renderer.set_framebuffer_opaque(draws_to_window);
            if draws_to_window {
                work(renderer, &camera.in_framebuffer(size))
            } else {
                work(renderer, camera)
            }
        })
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
        self.render(|renderer| renderer.draw_range_to_texture(scene, camera, orders, texture))
    }

    /// Links shaders and uploads art ahead of a scene's first draw. See [`Renderer::prepare`].
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        self.render_view(camera, |renderer, camera| {
            renderer.prepare(scene, camera, preparation, budget)
        })
    }

    /// Sets how many bytes of art stay cached on the GPU. See [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.memory_budget = Some(bytes);
        self.renderer.set_memory_budget(bytes);
    }

    /// The OpenGL driver's name and limits.
    pub fn driver(&self) -> &Driver {
        self.renderer.driver()
    }

    /// How many times the OpenGL context has been lost and replaced, as happens on phones and in
    /// browsers.
    ///
    /// The window replaces a lost context by itself, and scenes go on drawing. But render textures
    /// become blank, and any OpenGL objects that the game made are gone. A game that keeps either
    /// should recreate them when this number changes.
    pub fn contexts_lost(&self) -> u64 {
        self.contexts_lost
    }

    /// Returns an opaque image of what has been drawn in this frame, in physical pixels. Call it
    /// after drawing and before the next frame begins.
    ///
    /// Fails while the window's size is zero, as it may be when minimised.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.surface.make_current()?;
        self.renderer.read_window(self.size())
    }

    /// Looks up an OpenGL function by name, so that you can make OpenGL calls of your own. Pass
    /// this to your OpenGL loader. It is not available on the web.
    ///
    /// The context is OpenGL 3.3 core or later or, failing that, OpenGL ES 3.0. It is current after
    /// this call, at the start of each frame, and after each draw.
    ///
    /// Each frame begins with the window's framebuffer (0) bound, a viewport that covers it, and
    /// the scissor test off. That framebuffer may have no depth or stencil buffer.
    /// [`draw`](Self::draw) draws into whichever framebuffer is bound, as a [`Renderer`] does.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn get_proc_address(&self, name: &std::ffi::CStr) -> *const std::ffi::c_void {
        self.is_context_shared.set(true);
        // WGL finds functions only for the current context.
        match self.surface.make_current() {
            Ok(()) => self.surface.get_proc_address(name),
            Err(_) => std::ptr::null(),
        }
    }

    /// A viewport that covers the whole window, in physical pixels and with the screen's density.
    /// It may be empty while the window is minimised.
    ///
    /// A camera with this viewport keeps filling the window when the window is resized.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    fn size(&self) -> UVec2 {
        self.viewport.size()
    }

    /// Runs `work` with the context current. If the context is lost, errors are ignored: the game
    /// is not at fault, and the frame will not be seen.
    fn render(&mut self, work: impl FnOnce(&mut Renderer) -> Result<Stats>) -> Result<Stats> {
        let outcome = self.surface.make_current().and_then(|()| work(&mut self.renderer));
        outcome
            .or_else(|error| if self.surface.is_lost() { Ok(Stats::default()) } else { Err(error) })
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("size", &self.size()).finish_non_exhaustive()
    }
}

//! [`Window`]: a surface to draw on that comes and goes, and the two loops that drive it.
//!
//! Both loops take the same three steps, which are in `frames.rs`: they hand the window its events, begin a frame and
//! present it. `pump.rs` takes them when the game calls, and `run.rs` when winit does. A `Surface` is all that
//! differs between a native window and a canvas.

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

/// A resizable window, a page's canvas or a phone's screen, for a game that has no context of its own.
///
/// A program can have one at a time, on the main thread. [`run`](Self::run) gives a game its frames on any platform. On
/// the desktop the loop can stay the game's:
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
    /// A window that is [opened](Self::open) has a share of the event loop. It is dropped after the surface.
    #[cfg(desktop)]
    events: Option<event_loop::Events>,
    viewport: Viewport,
    /// The size or the density has changed since `viewport` was made.
    is_resized: bool,
    input: Input,
    translator: Translator,
    pacing: Pacing,
    /// When the latest frame began.
    frame_start: Option<Instant>,
    is_closing: bool,
    is_pointer_visible: bool,
    is_pointer_captured: bool,

    /// The game has asked for OpenGL's functions, so it may have changed any state.
    is_context_shared: Cell<bool>,
    contexts_lost: u64,
    /// The game's own, for the renderer of a new context.
    memory_budget: Option<u64>,
}

impl Window {
    /// Draws a scene over what this frame has so far, as [`Renderer::draw`] does.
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
        let is_shared = self.is_context_shared.get();
        let size = self.size();
        self.render(|renderer| {
            let draws_to_window = !is_shared || renderer.draws_to_window();
            renderer.set_framebuffer_opaque(draws_to_window);
            if draws_to_window {
                renderer.draw_range(scene, &camera.in_framebuffer(size), orders)
            } else {
                renderer.draw_range(scene, camera, orders)
            }
        })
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
        self.render(|renderer| renderer.draw_range_to_texture(scene, camera, orders, texture))
    }

    /// As [`Renderer::prepare`].
    pub fn prepare(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        preparation: &mut Preparation,
        budget: Duration,
    ) -> Result<Stats> {
        self.render(|renderer| renderer.prepare(scene, camera, preparation, budget))
    }

    /// As [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.memory_budget = Some(bytes);
        self.renderer.set_memory_budget(bytes);
    }

    /// As [`Renderer::driver`].
    pub fn driver(&self) -> &Driver {
        self.renderer.driver()
    }

    /// How often the system has taken the OpenGL context away, as phones and browsers do.
    ///
    /// The window then makes another, in which scenes draw as before. But render textures are blank, and OpenGL objects
    /// of the game's own are gone, so a game that keeps either makes them again when this number changes.
    pub fn contexts_lost(&self) -> u64 {
        self.contexts_lost
    }

    /// A copy of what this frame has so far. Call it after drawing, and before the next frame.
    ///
    /// It fails while the window has no area.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.surface.make_current()?;
        self.renderer.read_window(self.size())
    }

    /// Finds an OpenGL function by name, for drawing of your own. Give it to your loader. The web has no such thing.
    ///
    /// The context is OpenGL 3.3 core or later or, failing that, OpenGL ES 3.0. It is current after
    /// this and after any method here that returns a `Result`.
    ///
    /// A frame begins with framebuffer 0 bound, which is the window's and may have no depth or stencil, with a viewport
    /// of all of it and no scissor. [`draw`](Self::draw) draws into whichever is bound, as a [`Renderer`] does.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn get_proc_address(&self, name: &std::ffi::CStr) -> *const std::ffi::c_void {
        self.is_context_shared.set(true);
        // Windows finds functions only for the context that is current.
        match self.surface.make_current() {
            Ok(()) => self.surface.get_proc_address(name),
            Err(_) => std::ptr::null(),
        }
    }

    /// All of the window in this frame, in physical pixels and with the screen's density. It may be empty while
    /// minimised.
    ///
    /// A camera that is given this goes on filling the window when that is resized.
    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    fn size(&self) -> UVec2 {
        self.viewport.size()
    }

    /// What is drawn as the context is lost goes unseen, which is no fault of the game's.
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

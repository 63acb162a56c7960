use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::fmt;
use std::ops::RangeBounds;
use std::time::{Duration, Instant};

use nalgebra_glm::UVec2;
use winit::event::WindowEvent;
use winit::window::Fullscreen;

use super::Input;
use super::pacing::Pacing;
use super::window_context::WindowContext;
use crate::art::Image;
use crate::base::{Color, Result, Vec2Like};
use crate::camera::{Camera, Viewport};
use crate::effect::RenderTexture;
use crate::frame::Preparation;
use crate::gl::{Renderer, Stats};
use crate::scene::Scene;

/// A resizable desktop window, for a game that has none of its own. The loop stays the game's.
///
/// A program can have one at a time, on the main thread.
///
/// ```no_run
/// use multiplane::{Camera, Key, Scene, Window};
///
/// # let mut scene = Scene::new();
/// let mut window = Window::open("My game", [1280, 720])?;
/// let mut camera = Camera::new(window.viewport());
/// while let Some(input) = window.next_frame()? && !input.was_pressed(Key::Escape) {
///     camera.set_viewport(window.viewport());
///     scene.advance(input.dt());
///     window.draw(&scene, &camera)?;
/// }
/// # Ok::<(), multiplane::Error>(())
/// ```
pub struct Window {
    renderer: Renderer,
    context: WindowContext,
    size: UVec2,
    input: Input,
    pacing: Pacing,
    /// When the frame that is being drawn began.
    frame_start: Option<Instant>,
    is_occluded: bool,
    is_closing: bool,
    /// The game has asked for OpenGL's functions, so it may have changed any state.
    is_context_shared: Cell<bool>,
}

impl Window {
    /// Opens a window, with vsync on. Its size is in logical pixels, which a HiDPI screen
    /// multiplies.
    ///
    /// With no display to open it on, the error's kind is
    /// [`NoDisplay`](crate::ErrorKind::NoDisplay).
    pub fn open(title: &str, size: impl Vec2Like<u32>) -> Result<Self> {
        let (context, renderer) = WindowContext::open(title, size.into_glm(), true)?;
        let mut window = Self {
            renderer,
            size: context.fit_surface(),
            input: Input::default(),
            pacing: Pacing::new(context.is_on_wayland()),
            context,
            frame_start: None,
            is_occluded: false,
            is_closing: false,
            is_context_shared: Cell::new(false),
        };
        window.set_vsync(true);
        if window.pacing.is_on_wayland {
            window.learn_scale()?;
        }
        Ok(window)
    }

    /// Shows what has been drawn, begins a black frame, and returns the input for it.
    ///
    /// It returns `None` when the user asks to close the window, which closes when it is dropped. A
    /// game that would rather ask "Are you sure?" can go on calling this. While the window is
    /// minimised, it returns about 60 times a second.
    pub fn next_frame(&mut self) -> Result<Option<Input>> {
        self.context.make_current()?;
        let last_start = self.frame_start.take();
        match last_start {
            Some(start) => self.end_frame(start)?,
            None => self.handle_events(Duration::ZERO),
        }
        if std::mem::take(&mut self.is_closing) {
            return Ok(None);
        }
        let now = Instant::now();
        self.frame_start = Some(now);
        if self.is_context_shared.get() {
            self.renderer.reset_window(self.size);
        }
        self.renderer.clear(Color::BLACK);
        Ok(Some(self.input.take_frame(last_start.map_or(0.0, |last| (now - last).as_secs_f64()))))
    }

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
        self.context.make_current()?;
        let is_opaque = !self.is_context_shared.get() || self.renderer.draws_to_window();
        self.renderer.set_framebuffer_opaque(is_opaque);
        self.renderer.draw_range(scene, camera, orders)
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
        self.context.make_current()?;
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
        self.context.make_current()?;
        self.renderer.prepare(scene, camera, preparation, budget)
    }

    /// As [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.renderer.set_memory_budget(bytes);
    }

    /// A copy of what this frame has so far. Call it after drawing, and before the next frame.
    ///
    /// It fails while the window has no area.
    pub fn screenshot(&mut self) -> Result<Image> {
        self.context.make_current()?;
        self.renderer.read_window(self.size)
    }

    /// Finds an OpenGL function by name, for drawing of your own. Give it to your loader.
    ///
    /// The context is OpenGL 3.3 core or later or, failing that, OpenGL ES 3.0. It is current after
    /// this and after any method here that returns a `Result`, until an `Offscreen` is used.
    ///
    /// [`next_frame`](Self::next_frame) leaves framebuffer 0 bound, which is the window's and may
    /// have no depth or stencil, with a viewport of all of it and no scissor.
    /// [`draw`](Self::draw) draws into whichever is bound, as a [`Renderer`] does.
    pub fn get_proc_address(&self, name: &CStr) -> *const c_void {
        self.is_context_shared.set(true);
        // Windows finds functions only for the context that is current.
        match self.context.make_current() {
            Ok(()) => self.context.get_proc_address(name),
            Err(_) => std::ptr::null(),
        }
    }

    /// All of the window in this frame, in physical pixels. It may be empty while minimised.
    pub fn viewport(&self) -> Viewport {
        Viewport::new(self.size)
    }

    /// Physical pixels to a logical one: 2 on many HiDPI screens. Multiply a zoom by it to keep art
    /// the same size on every screen.
    pub fn scale_factor(&self) -> f64 {
        self.context.window.scale_factor()
    }

    /// Sets whether [`next_frame`](Self::next_frame) waits for the screen's refresh, if the driver
    /// lets it.
    pub fn set_vsync(&mut self, waits: bool) {
        self.pacing.has_vsync = waits;
        self.context.set_swap_waits(self.pacing.swap_waits());
    }

    /// Sets the text in the title bar.
    pub fn set_title(&mut self, title: &str) {
        self.context.window.set_title(title);
    }

    /// Whether it fills its screen. A change can take a few frames to show here.
    pub fn is_fullscreen(&self) -> bool {
        self.context.window.fullscreen().is_some()
    }

    /// Makes it fill the screen that it is on, with no border and at the screen's own resolution, or
    /// go back to what it was.
    pub fn set_fullscreen(&mut self, is_fullscreen: bool) {
        self.context.window.set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
    }

    /// Sets whether the system draws the pointer while it is over the window, as it does by default.
    pub fn set_pointer_visible(&mut self, is_visible: bool) {
        self.context.window.set_cursor_visible(is_visible);
    }

    /// On Wayland a window learns which screen it is on only once it has shown something.
    fn learn_scale(&mut self) -> Result<()> {
        const LONGEST_WAIT: Duration = Duration::from_secs(1);
        let start = Instant::now();
        self.handle_events(Duration::ZERO);
        self.renderer.clear(Color::BLACK);
        self.end_frame(start)?;
        while !self.pacing.is_answered() && !self.is_closing && start.elapsed() < LONGEST_WAIT {
            self.handle_events(LONGEST_WAIT / 50);
        }
        Ok(())
    }

    /// Shows a frame if anyone will see it, and waits until the next is due.
    fn end_frame(&mut self, frame_start: Instant) -> Result<()> {
        if !self.pacing.is_seen(Instant::now()) {
            // The frame may only have been slow, and the compositor's answer be waiting.
            self.handle_events(Duration::ZERO);
        }
        if self.pacing.is_seen(Instant::now()) {
            self.context.present()?;
            self.pacing.note_present(Instant::now());
            if self.pacing.is_on_wayland {
                self.context.window.request_redraw();
            }
        }
        loop {
            let wait = self.pacing.time_to_wait(frame_start, Instant::now());
            self.handle_events(wait);
            if self.is_closing || self.pacing.time_to_wait(frame_start, Instant::now()).is_zero() {
                break;
            }
        }
        Ok(())
    }

    fn handle_events(&mut self, timeout: Duration) {
        let mut is_resized = false;
        let is_running = self.context.pump(timeout, |event| match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closing = true,
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => is_resized = true,
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => self.pacing.note_redraw_request(),
            event => self.input.record(&event),
        });
        self.is_closing |= !is_running;
        if is_resized {
            self.size = self.context.fit_surface();
        }
        self.pacing.is_hidden = self.is_occluded || self.size.min() == 0;
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("size", &self.size).finish_non_exhaustive()
    }
}

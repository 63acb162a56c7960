use std::ops::RangeBounds;
use std::time::{Duration, Instant};
use std::{fmt, thread};

use nalgebra_glm::UVec2;
use winit::event::WindowEvent;

use super::Input;
use super::window_context::WindowContext;
use crate::base::{Color, Result};
use crate::camera::{Camera, Viewport};
use crate::gl::{Renderer, Stats};
use crate::scene::Scene;

/// A resizable desktop window, for a game that has none of its own. The loop stays the game's.
///
/// A program can open one in its life, on the main thread.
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
    /// When the frame that is being drawn began.
    frame_start: Option<Instant>,
    is_hidden: bool,
}

impl Window {
    /// Opens a window, with vsync on. Its size is in logical pixels, which a HiDPI screen
    /// multiplies.
    ///
    /// With no display to open it on, the error's kind is
    /// [`NoDisplay`](crate::ErrorKind::NoDisplay).
    pub fn open(title: &str, size: impl Into<UVec2>) -> Result<Self> {
        let (context, mut renderer) = WindowContext::open(title, size.into(), true)?;
        renderer.is_host_opaque = true;
        context.set_vsync(true);
        let size = physical_size(&context);
        Ok(Self {
            renderer,
            context,
            size,
            input: Input::default(),
            frame_start: None,
            is_hidden: false,
        })
    }

    /// Shows what has been drawn, begins a black frame, and returns the input for it.
    ///
    /// It returns `None` when the user asks to close the window, which closes when it is dropped. A
    /// game that would rather ask "Are you sure?" can go on calling this.
    pub fn next_frame(&mut self) -> Result<Option<Input>> {
        self.context.make_current()?;
        if self.is_hidden || self.size.min() == 0 {
            // There is no vsync to wait for, and on some systems a swap would never return.
            thread::sleep(Duration::from_millis(16));
        } else if self.frame_start.is_some() {
            self.context.present()?;
        }
        let now = Instant::now();
        self.input.begin_frame(
            self.frame_start.replace(now).map_or(0.0, |last| (now - last).as_secs_f64()),
        );

        let mut is_closing = false;
        let mut is_resized = false;
        let is_running = self.context.pump(|event| match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => is_closing = true,
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => is_resized = true,
            WindowEvent::Occluded(is_hidden) => self.is_hidden = is_hidden,
            event => self.input.record(&event),
        });
        if is_closing || !is_running {
            self.frame_start = None;
            return Ok(None);
        }
        if is_resized {
            self.size = physical_size(&self.context);
            self.context.resize(self.size);
        }
        self.renderer.clear(Color::BLACK);
        Ok(Some(self.input.clone()))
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
        self.renderer.draw_range(scene, camera, orders)
    }

    /// As [`Renderer::set_memory_budget`].
    pub fn set_memory_budget(&mut self, bytes: u64) {
        self.renderer.set_memory_budget(bytes);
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
        self.context.set_vsync(waits);
    }

    /// Sets the text in the title bar.
    pub fn set_title(&mut self, title: &str) {
        self.context.window.set_title(title);
    }
}

fn physical_size(context: &WindowContext) -> UVec2 {
    <[u32; 2]>::from(context.window.inner_size()).into()
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").field("size", &self.size).finish_non_exhaustive()
    }
}

//! The steps that `Window::next_frame` and `Window::run` share: creating the window, handling its
//! events, beginning a frame and presenting it.

use std::cell::Cell;
use std::time::Duration;

use nalgebra_glm::{DVec2, UVec2};
use web_time::Instant;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;

use super::{Pacing, Surface, Translator, Window};
use crate::base::{Color, Error, ErrorKind, Result};
use crate::camera::Viewport;
use crate::input::{Event, Input};

const MAX_SIDE: u32 = 16_384;

pub(super) fn check_size(size: UVec2) -> Result<()> {
    if size.min() == 0 || size.max() > MAX_SIDE {
        let cause = format!("a window cannot be {}x{} pixels", size.x, size.y);
        return Err(Error::new(ErrorKind::Argument, cause));
    }
    Ok(())
}

impl Window {
    pub(super) fn create(active: &ActiveEventLoop, title: &str, size: UVec2) -> Result<Self> {
        let surface = Surface::open(active, title, size)?;
        let mut window = Self {
            renderer: surface.new_renderer()?,
            pacing: Pacing::new(surface.is_on_wayland()),
            surface,
            #[cfg(desktop)]
            events: None,
            viewport: Viewport::new([0, 0]),
            is_resized: false,
            input: Input::default(),
            translator: Translator::default(),
            frame_start: None,
            is_closing: false,
            is_pointer_visible: true,
            is_pointer_captured: false,
            is_context_shared: Cell::new(false),
            contexts_lost: 0,
            memory_budget: None,
        };
        window.fit_viewport();
        window.set_vsync(true);
        Ok(window)
    }

    pub(super) fn handle_event(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_closing = true,
            WindowEvent::Resized(size) => {
                self.is_resized = true;
                self.pacing.has_area = size.width.min(size.height) > 0;
            }
            WindowEvent::ScaleFactorChanged { .. } => self.is_resized = true,
            WindowEvent::Occluded(is_occluded) => self.pacing.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => self.pacing.note_redraw_request(),
            WindowEvent::Focused(false) if self.surface.has_lent_focus() => return,
            _ => {}
        }
        self.surface.take_typing(|event| self.input.record(event));
        self.translator.translate(event, self.viewport.density(), &mut self.input);
        // Losing the focus releases the pointer, and a browser grants capture only just after a
        // click.
        if self.is_pointer_captured
            && matches!(event, WindowEvent::Focused(_) | WindowEvent::MouseInput { .. })
        {
            self.apply_pointer();
        }
    }

    /// Records raw mouse motion, but only while the window has the focus. Some systems report it to
    /// every window.
    pub(super) fn handle_motion(&mut self, (x, y): (f64, f64)) {
        if self.input.has_focus() {
            self.input.record(Event::Motion(DVec2::new(x, y) * self.surface.motion_scale()));
        }
    }

    /// Clears the window to black and returns the frame's input. Returns `None` while the window is
    /// suspended or its context is lost.
    pub(super) fn begin_frame(&mut self) -> Result<Option<Input>> {
        if !self.ready_context()? {
            return Ok(None);
        }
        // Resizing a canvas blanks it, so the resize waits until a frame is about to be drawn.
        if self.is_resized {
            self.fit_viewport();
        }
        if self.is_context_shared.get() {
            self.renderer.reset_window(self.size());
        }
        self.renderer.clear(Color::BLACK);
        self.surface.take_typing(|event| self.input.record(event));
        // X11 sends no event when a window is minimised.
        self.pacing.is_minimized =
            !self.input.has_focus() && self.surface.window.is_minimized() == Some(true);
        let now = Instant::now();
        let dt = self.frame_start.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        Ok(Some(self.input.take_frame(dt)))
    }

    /// Presents the frame, unless the window is hidden.
    pub(super) fn present(&mut self) -> Result<()> {
        if self.pacing.is_seen(Instant::now()) {
            self.surface.present()?;
            self.pacing.note_present(Instant::now());
            if self.pacing.is_on_wayland {
                self.surface.window.request_redraw();
            }
        }
        Ok(())
    }

    pub(super) fn time_to_next_frame(&self) -> Duration {
        let wait = |start| self.pacing.time_to_wait(start, Instant::now());
        self.frame_start.map_or(Duration::ZERO, wait)
    }

    pub(super) fn fit_viewport(&mut self) {
        let size = self.surface.fit();
        self.viewport = Viewport::of_resized_window(size, self.surface.window.scale_factor());
        self.pacing.has_area = size.min() > 0;
        self.is_resized = false;
    }

    /// Makes the context current, first replacing it if it was lost. Returns whether there is a
    /// context to draw in.
    fn ready_context(&mut self) -> Result<bool> {
        if self.surface.is_suspended() {
            return Ok(false);
        }
        let made_current = self.surface.make_current();
        if !self.surface.is_lost() {
            return made_current.map(|()| true);
        }
        let Some(renderer) = self.surface.restore()? else { return Ok(false) };
        log::warn!("the OpenGL context was lost, and has been made again");
        self.renderer = renderer;
        self.contexts_lost += 1;
        if let Some(bytes) = self.memory_budget {
            self.renderer.set_memory_budget(bytes);
        }
        self.set_vsync(self.pacing.has_vsync);
        self.is_resized = true;
        Ok(true)
    }
}

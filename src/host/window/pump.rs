//! The game loop that the game drives: each call of [`Window::next_frame`] pumps winit's event
//! loop.

use std::time::{Duration, Instant};

use super::Window;
use super::event_loop::{Events, Queued};
use super::frames::check_size;
use crate::base::{Color, Error, ErrorKind, Result, Vec2Like};
use crate::input::Input;

impl Window {
    /// Opens a resizable window on the desktop, with vsync on. Drive it with
    /// [`next_frame`](Self::next_frame).
    ///
    /// `size` is in logical pixels, so the window has more physical pixels on a high-density
    /// screen. Each side must be from 1 to 16,384.
    ///
    /// Fails if another window is open, or if there is no suitable OpenGL driver. If there is no
    /// display, the error's kind is [`NoDisplay`](crate::ErrorKind::NoDisplay).
    pub fn open(title: &str, size: impl Vec2Like<u32>) -> Result<Self> {
        let size = size.into_glm();
        check_size(size)?;
        let events = Events::listening()?;
        let mut window = events.inside(|active| Self::create(active, title, size))?;
        window.events = Some(events);
        if window.pacing.is_on_wayland {
            window.learn_scale()?;
        }
        Ok(window)
    }

    /// Presents the previous frame, clears the window to black, and returns the input for the new
    /// frame.
    ///
    /// Returns `None` when the player or [`close`](Self::close) asks to close the window. The
    /// window stays open until it is dropped, so a game that wants to ask "Are you sure?" can keep
    /// calling this. While the window is minimised, this returns about 60 times a second.
    ///
    /// Fails if the window belongs to [`run`](Self::run).
    pub fn next_frame(&mut self) -> Result<Option<Input>> {
        if self.events.is_none() {
            let cause = "`Window::run` gives a game its frames, so it cannot call `next_frame`";
            return Err(Error::new(ErrorKind::Argument, cause));
        }
        match self.frame_start {
            Some(_) => self.end_frame()?,
            None => self.pump(Duration::ZERO),
        }
        if std::mem::take(&mut self.is_closing) {
            self.frame_start = None;
            return Ok(None);
        }
        self.begin_frame()
    }

    /// Presents a black frame and waits for the compositor. On Wayland, a window learns its
    /// screen's scale only after it has shown something.
    fn learn_scale(&mut self) -> Result<()> {
        const LONGEST_WAIT: Duration = Duration::from_secs(1);
        let start = Instant::now();
        self.pump(Duration::ZERO);
        self.fit_viewport();
        self.renderer.clear(Color::BLACK);
        self.present()?;
        while !self.pacing.is_answered() && !self.is_closing && start.elapsed() < LONGEST_WAIT {
            self.pump(LONGEST_WAIT / 50);
        }
        self.fit_viewport();
        Ok(())
    }

    /// Shows the frame, and waits until the next is due.
    fn end_frame(&mut self) -> Result<()> {
        if !self.pacing.is_seen(Instant::now()) {
            // The frame may only have been slow, with the compositor's callback already in the
            // queue.
            self.pump(Duration::ZERO);
        }
        self.present()?;
        loop {
            self.pump(self.time_to_next_frame());
            if self.is_closing || self.time_to_next_frame().is_zero() {
                return Ok(());
            }
        }
    }

    /// Waits up to `timeout` for events, and handles those that have come.
    fn pump(&mut self, timeout: Duration) {
        let id = self.surface.window.id();
        let is_running = Events::pump(timeout, |queued| match queued {
            Queued::Window(target, event) if target == id => self.handle_event(&event),
            Queued::Window(..) => {}
            Queued::Motion(step) => self.handle_motion(step),
        });
        self.is_closing |= !is_running;
    }
}

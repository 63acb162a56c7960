//! The loop that stays the game's: each call of [`Window::next_frame`] runs winit's for a moment.

use std::time::{Duration, Instant};

use super::Window;
use super::event_loop::{Events, Queued};
use super::frames::check_size;
use crate::base::{Color, Error, ErrorKind, Result, Vec2Like};
use crate::input::Input;

impl Window {
    /// Opens a window on the desktop, with vsync on. Its size is in logical pixels, which a dense screen
    /// multiplies.
    ///
    /// With no display to open it on, the error's kind is
    /// [`NoDisplay`](crate::ErrorKind::NoDisplay).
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

    /// Shows what has been drawn, begins a black frame, and returns the input for it.
    ///
    /// It returns `None` when the user asks to close the window, which closes when it is dropped. A
    /// game that would rather ask "Are you sure?" can go on calling this. While the window is
    /// minimised, it returns about 60 times a second.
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

    /// On Wayland a window learns which screen it is on only once it has shown something.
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
            // The frame may only have been slow, and the compositor's answer be waiting.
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

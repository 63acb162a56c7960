//! The game loop that winit drives, which is the only kind that a browser or a phone allows.
//!
//! A visible window plays a frame for each redraw event, and requests the next redraw. A timer
//! paces the frames instead where redraw events are missing or unreliable: for a hidden window, and
//! on Wayland. A browser or a phone has no such timer, since a hidden game should pause there.

use std::fmt::Display;

use nalgebra_glm::UVec2;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::Window;
#[cfg(target_os = "android")]
use super::android as platform;
#[cfg(desktop)]
use super::event_loop as platform;
use super::frames::check_size;
#[cfg(target_arch = "wasm32")]
use super::web as platform;
use crate::base::{Error, Vec2Like};
use crate::input::{Event, Input};

const RESTS_WHILE_HIDDEN: bool = !cfg!(desktop);

type Step<E> = dyn FnMut(&mut Window, &Input) -> Result<(), E>;

pub(super) struct Runner<E> {
    title: String,
    size: UVec2,
    /// The closure that owns the game and plays one frame. `None` once the game has ended.
    step: Option<Box<Step<E>>>,
    pub window: Option<Window>,
    pub outcome: Result<(), E>,
}

impl Window {
    /// Opens a window and runs a game in it, on the desktop, in a browser or on Android.
    ///
    /// `set_up` is called once, and returns the game's state. `frame` is then called with that
    /// state for every frame, until the window is [closed](Self::close) or either function returns
    /// an error. Each frame starts black, and is presented when `frame` returns.
    ///
    /// ```no_run
    /// use multiplane::*;
    ///
    /// fn main() -> Result<()> {
    ///     let set_up = |window: &mut Window| Ok((Scene::new(), Camera::new(window.viewport())));
    ///     Window::run("My game", [1280, 720], set_up, |(scene, camera), window, input| {
    ///         scene.advance(input.dt());
    ///         window.draw(scene, camera)?;
    ///         Ok(())
    ///     })
    /// }
    /// ```
    ///
    /// `size` is in logical pixels, and applies only on the desktop. Elsewhere the game fills its
    /// page or its screen.
    ///
    /// Call `run` only once, as the last thing in `main`. In a browser it returns at once while the
    /// game keeps running, so an error from the game is shown on the page instead of being
    /// returned.
    pub fn run<Game: 'static, E: From<Error> + Display + 'static>(
        title: &str,
        size: impl Vec2Like<u32>,
        set_up: impl FnOnce(&mut Window) -> Result<Game, E> + 'static,
        mut frame: impl FnMut(&mut Game, &mut Window, &Input) -> Result<(), E> + 'static,
    ) -> Result<(), E> {
        let size = size.into_glm();
        check_size(size)?;
        let mut set_up = Some(set_up);
        let mut game = None;
        // A canvas has no size until its first frame, so the game is set up then.
        let step = move |window: &mut Window, input: &Input| {
            if let Some(set_up) = set_up.take() {
                game = Some(set_up(window)?);
                window.frame_start = Some(Instant::now());
            }
            game.as_mut().map_or(Ok(()), |game| frame(game, window, input))
        };
        let ended = platform::run(Runner::new(title, size, Box::new(step)))?;
        ended.map_or(Ok(()), |runner| runner.outcome)
    }
}

impl<E: From<Error> + Display> Runner<E> {
    pub fn new(title: &str, size: UVec2, step: Box<Step<E>>) -> Self {
        Self { title: title.into(), size, step: Some(step), window: None, outcome: Ok(()) }
    }

    fn play_frame(&mut self, active: &ActiveEventLoop) {
        let (Some(window), Some(step)) = (&mut self.window, &mut self.step) else { return };
        let play = || {
            let Some(input) = window.begin_frame()? else { return Ok(()) };
            step(window, &input)?;
            Ok(window.present()?)
        };
        #[cfg(desktop)]
        let play = || platform::while_active(active, play);
        let outcome: Result<(), E> = { play }();
        if outcome.is_err() || window.is_closing {
            self.end(active, outcome);
        }
    }

    /// Plays one more frame, with the focus reported as lost, before the game is paused. The system
    /// may kill the process without giving it another.
    fn play_frame_before_rest(&mut self, active: &ActiveEventLoop) {
        let Some(window) = self.window.as_mut().filter(|window| window.frame_start.is_some())
        else {
            return;
        };
        window.input.record(Event::Focus(false));
        self.play_frame(active);
        if let Some(window) = &mut self.window {
            window.frame_start = None;
        }
    }

    /// Drops the game and then the window, in that order because the game may own OpenGL objects in
    /// the window's context.
    fn end(&mut self, active: &ActiveEventLoop, outcome: Result<(), E>) {
        if self.step.take().is_some() {
            self.window = None;
            #[cfg(target_arch = "wasm32")]
            platform::report_end(outcome.as_ref().err().map(|error| error as _));
            self.outcome = outcome;
            active.exit();
        }
    }
}

impl Window {
    fn is_resting(&self) -> bool {
        self.surface.is_suspended() || (RESTS_WHILE_HIDDEN && !self.pacing.is_seen(Instant::now()))
    }

    fn is_paced_by_redraws(&self) -> bool {
        !self.pacing.is_on_wayland && self.pacing.is_seen(Instant::now())
    }

    /// Reports the focus as regained after [`Runner::play_frame_before_rest`], if the window has
    /// it.
    fn wake(&mut self) {
        let has_focus = self.surface.window.has_focus() || self.surface.has_lent_focus();
        if has_focus && !self.input.has_focus() {
            self.input.record(Event::Focus(true));
        }
    }
}

impl<E: From<Error> + Display> ApplicationHandler for Runner<E> {
    fn resumed(&mut self, active: &ActiveEventLoop) {
        let outcome = match &mut self.window {
            Some(window) => window.surface.resume().map(|()| {
                window.set_vsync(window.pacing.has_vsync);
                window.is_resized = true;
                window.wake();
            }),
            None if self.step.is_none() => Ok(()),
            None => Window::create(active, &self.title, self.size)
                .map(|window| self.window = Some(window)),
        };
        if let Err(error) = outcome {
            self.end(active, Err(error.into()));
        }
    }

    fn suspended(&mut self, active: &ActiveEventLoop) {
        self.play_frame_before_rest(active);
        if let Some(window) = &mut self.window {
            window.surface.suspend();
        }
    }

    fn window_event(&mut self, active: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.as_mut().filter(|window| window.surface.window.id() == id)
        else {
            return;
        };
        window.handle_event(&event);
        match event {
            WindowEvent::RedrawRequested if window.is_paced_by_redraws() => {
                // While the user drags a window's edge on Windows, only redraw events arrive.
                if !window.is_resting() {
                    window.surface.window.request_redraw();
                }
                self.play_frame(active);
            }
            WindowEvent::Occluded(true) if RESTS_WHILE_HIDDEN => {
                self.play_frame_before_rest(active)
            }
            // Android stops sending redraws when it pauses a game, which may be long before it
            // suspends the game.
            WindowEvent::Focused(false) if cfg!(target_os = "android") => {
                self.play_frame_before_rest(active)
            }
            WindowEvent::Occluded(false) => window.wake(),
            _ => {}
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (Some(window), DeviceEvent::MouseMotion { delta }) = (&mut self.window, event) {
            window.handle_motion(delta);
        }
    }

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        active.set_control_flow(ControlFlow::Wait);
        #[cfg(target_os = "android")]
        if self.window.as_ref().is_none_or(|window| window.surface.is_suspended())
            && platform::is_destroyed()
        {
            return self.end(active, Ok(()));
        }
        let Some(window) = self.window.as_ref().filter(|window| !window.is_resting()) else {
            return;
        };
        if window.is_paced_by_redraws() {
            return window.surface.window.request_redraw();
        }
        if window.time_to_next_frame().is_zero() {
            self.play_frame(active);
        }
        if let Some(window) = &self.window {
            active.set_control_flow(ControlFlow::wait_duration(window.time_to_next_frame()));
        }
    }

    fn exiting(&mut self, active: &ActiveEventLoop) {
        // If the system is ending the program, as for Quit on macOS, the game has not had its last
        // frame yet.
        if let Some(window) = &mut self.window {
            window.is_closing = true;
            self.play_frame(active);
        }
        self.end(active, Ok(()));
    }
}

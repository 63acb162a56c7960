//! winit's event loop on the desktop. A process can create only one.
//!
//! `Window::open` and the hidden windows of `Offscreen` share the loop, and pump it briefly when
//! they need events. [`run`] takes the loop permanently.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

use crate::base::{Error, ErrorKind, Result};
use crate::host::context::no_context;

thread_local! {
    /// The shared loop is never dropped, since some platforms fail if that happens while the
    /// process is exiting.
    static SHARED: ManuallyDrop<RefCell<Option<Shared>>> = const { ManuallyDrop::new(RefCell::new(None)) };
    static IS_LISTENED_TO: Cell<bool> = const { Cell::new(false) };
}

// The loop that `run` has taken, set during each frame. An `Offscreen` may need it to open a hidden
// window.
scoped_tls::scoped_thread_local!(static ACTIVE: ActiveEventLoop);

const TAKEN: &str = "winit's event loop is not to be had: the program has made one of its own, has \
    called `Window::run` before, or has tried to open a window and failed";

struct Shared {
    events: EventLoop<()>,
    /// Events that have arrived and have not been handled yet.
    queue: Vec<Queued>,
}

pub(super) enum Queued {
    Window(WindowId, WindowEvent),
    Motion((f64, f64)),
}

/// One window's handle to the shared event loop.
pub(in crate::host) struct Events {
    is_listening: bool,
    /// The event loop belongs to the main thread.
    _not_send: PhantomData<*const ()>,
}

struct Pumped<'a, OnActive> {
    queue: &'a mut Vec<Queued>,
    on_active: OnActive,
}

impl Events {
    /// A handle for a hidden window, which receives no events.
    pub fn deaf() -> Result<Self> {
        if !ACTIVE.is_set() && SHARED.with(|shared| shared.borrow().is_none()) {
            let events = new_loop()?;
            SHARED.with(|shared| shared.replace(Some(Shared { events, queue: Vec::new() })));
        }
        Ok(Self { is_listening: false, _not_send: PhantomData })
    }

    /// The handle for the visible window. Fails if there is already such a window.
    pub(super) fn listening() -> Result<Self> {
        refuse_second_window()?;
        let mut events = Self::deaf()?;
        events.is_listening = true;
        IS_LISTENED_TO.set(true);
        Ok(events)
    }

    /// Calls `make` from inside the running loop, as some platforms require for making a window.
    pub fn inside<T>(&self, make: impl FnOnce(&ActiveEventLoop) -> Result<T>) -> Result<T> {
        if ACTIVE.is_set() {
            return ACTIVE.with(|active| catching(|| make(active)));
        }
        let mut make = Some(make);
        let mut made = None;
        for _ in 0..100 {
            pump(Duration::from_millis(1), |active| {
                if let Some(make) = make.take() {
                    made = Some(catching(|| make(active)));
                }
            });
            if let Some(made) = made {
                return made;
            }
        }
        Err(no_context("the event loop did not start"))
    }

    /// Waits up to `timeout` for events, and passes each to `on_event`. Returns false if the system
    /// has asked the program to quit.
    pub(super) fn pump(timeout: Duration, on_event: impl FnMut(Queued)) -> bool {
        let is_running = pump(timeout, |_| {});
        with_shared(|shared| shared.queue.drain(..).for_each(on_event));
        is_running
    }
}

/// Pumps the loop once more, since a dropped window may stay on the screen until the loop has run.
impl Drop for Events {
    fn drop(&mut self) {
        IS_LISTENED_TO.set(IS_LISTENED_TO.get() && !self.is_listening);
        if !std::thread::panicking() {
            pump(Duration::ZERO, |_| {});
        }
    }
}

/// Runs the event loop until the game ends, and returns the game.
pub(super) fn run<Game: ApplicationHandler>(mut game: Game) -> Result<Option<Game>> {
    refuse_second_window()?;
    // A loop that has been pumped must be stopped before it is run.
    pump(Duration::ZERO, ActiveEventLoop::exit);
    let mut events = match SHARED.with(|shared| shared.take()) {
        Some(shared) => shared.events,
        None => new_loop()?,
    };
    events.run_app_on_demand(&mut game).map_err(|cause| {
        Error::new(ErrorKind::Graphics, format_args!("the display has gone: {cause}"))
    })?;
    Ok(Some(game))
}

pub(super) fn while_active<T>(active: &ActiveEventLoop, work: impl FnOnce() -> T) -> T {
    ACTIVE.set(active, work)
}

/// Calls `make`, and turns a panic into an error. winit panics off the main thread, and when a
/// library that it loads is missing.
fn catching<T>(make: impl FnOnce() -> Result<T>) -> Result<T> {
    const ADVICE: &str = if cfg!(any(windows, target_vendor = "apple")) {
        "it must be opened on the main thread"
    } else {
        "it must be opened on the main thread, and needs libxkbcommon-x11 or Wayland"
    };
    panic::catch_unwind(AssertUnwindSafe(make)).map_err(|_| {
        Error::new(ErrorKind::NoDisplay, format_args!("cannot open a window: {ADVICE}"))
    })?
}

fn refuse_second_window() -> Result<()> {
    if IS_LISTENED_TO.get() || ACTIVE.is_set() {
        return Err(Error::new(
            ErrorKind::Argument,
            "a program can have only one window at a time",
        ));
    }
    Ok(())
}

fn new_loop() -> Result<EventLoop<()>> {
    catching(|| {
        EventLoop::new().map_err(|cause| match cause {
            EventLoopError::RecreationAttempt => Error::new(ErrorKind::Argument, TAKEN),
            _ => Error::new(ErrorKind::NoDisplay, "there is no display to open a window on"),
        })
    })
}

/// Pumps the shared loop for up to `timeout`. Returns false if there is no shared loop, or if the
/// system has asked the program to quit.
fn pump(timeout: Duration, on_active: impl FnMut(&ActiveEventLoop)) -> bool {
    let status = with_shared(|Shared { events, queue }| {
        if !IS_LISTENED_TO.get() {
            queue.clear();
        }
        events.pump_app_events(Some(timeout), &mut Pumped { queue, on_active })
    });
    matches!(status, Some(PumpStatus::Continue))
}

fn with_shared<T>(work: impl FnOnce(&mut Shared) -> T) -> Option<T> {
    SHARED.with(|shared| shared.borrow_mut().as_mut().map(work))
}

impl<OnActive: FnMut(&ActiveEventLoop)> ApplicationHandler for Pumped<'_, OnActive> {
    fn resumed(&mut self, active: &ActiveEventLoop) {
        (self.on_active)(active);
    }

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        (self.on_active)(active);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.queue.push(Queued::Window(id, event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.queue.push(Queued::Motion(delta));
        }
    }
}
